"""Groups that overlap in the score plot can be far apart in another direction."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Matrix
from pcaview.lessons.dataset import Dataset, example
from pcaview.lessons.geometry import rotated_plane
from pcaview.lessons.lesson import PROGRESS_SLIDER, Lesson, Question, Slide, percentages
from pcaview.lessons.pictures.scatter import COMPONENTS, draw_neighbors, draw_scatter, neighborhood
from pcaview.plotting.canvas import Canvas

_PAIRS = ((8, 9), (8, 5))


class _DigitPair:
    """Two digits, in the PCA of all ten."""

    def __init__(self, digits: Dataset, pair: tuple[int, int]) -> None:
        rows = np.isin(digits.groups, pair)
        second = (digits.groups[rows] == pair[1]).astype(np.intp)
        self.data = Dataset(digits.z.T[rows], labels=second, levels=[*map(str, pair)])
        self.start = digits.pca.components[:2]
        # Fisher's discriminant. The ridge keeps it from resting on pixels that are rarely used.
        a, b = (self.data.x[second == code] for code in (0, 1))
        within = np.cov(a.T) + np.cov(b.T) + np.eye(digits.features)
        apart = np.linalg.solve(within, b.mean(axis=0) - a.mean(axis=0))
        self.end = np.array(
            [apart * np.sign(apart @ self.start[0]) / np.linalg.norm(apart), self.start[1]]
        )
        self.in_plot, self.in_full = (
            self.data.neighbor_accuracy(x) for x in (self.points(0), self.data.z)
        )

    def points(self, share: float) -> Matrix:
        return rotated_plane(self.start, self.end, share) @ self.data.x.T


class Overlap(Lesson):
    name, view = "flat-pictures", "pairs"

    def prepare(self) -> None:
        self.digits = example("digits")
        self.pair, self.other = (_DigitPair(self.digits, pair) for pair in _PAIRS)
        self.chosen = neighborhood(self.pair.points(0), self.pair.data)

    def slides(self) -> list[Slide]:
        question = Question("guess", self.pair.in_full, percentages(50))
        still = partial(self.draw_pair, pair=self.pair, share=0)
        rotating = partial(self.draw_pair, pair=self.pair)
        return [
            Slide("overlap", still),
            self.animated("neighbours", self.draw_neighbors),
            Slide("guess", still, question),
            self.animated("answer", rotating, question, 5),
            Slide("other", partial(self.draw_pair, pair=self.other), PROGRESS_SLIDER, seconds=5),
            Slide("takeaway", rotating),
        ]

    def draw_neighbors(self, canvas: Canvas, area: QRectF) -> None:
        draw_neighbors(
            canvas, area, self.pair.points(0), self.pair.data, self.chosen, self.progress
        )

    def draw_pair(
        self, canvas: Canvas, area: QRectF, pair: _DigitPair, share: float | None = None
    ) -> None:
        share = self.progress if share is None else share
        titles = self.label("rotated") if share else COMPONENTS
        draw_scatter(canvas, area, pair.points(share), titles, pair.data, equal=False)
