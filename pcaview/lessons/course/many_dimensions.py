from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.core.learning.clustering import adjusted_rand_index, cluster
from pcaview.core.pca import fit
from pcaview.lessons.lesson import Knob, Lesson, Slide, SlideKind, percent_guess
from pcaview.lessons.tables import classes, neighbour_accuracy, sample, scaled
from pcaview.model.document.learning_states import ClusteringOptions
from pcaview.model.snapshot import resolve
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.rendering.animation import Tween
from pcaview.plotting.theme import faded
from pcaview.runtime.child_process import run_in_subprocess
from pcaview.runtime.formatting import fixed, percent

_NOISE, _WINE_NOISE = (0, 10, 30, 100, 300, 1000), 200
_EDGES = np.linspace(0, 2.5, 61)


@dataclass(frozen=True, eq=False)
class _Noisy:
    points: Matrix
    distances: Vector  # their histogram, in multiples of their mean
    every: float
    two: float


def _with_noise(z: Matrix, columns: int) -> Matrix:
    return np.hstack([z, np.random.default_rng(0).normal(size=(columns, len(z))).T])


def _measured(z: Matrix, columns: int, labels: Indices) -> _Noisy:
    x = _with_noise(z, columns)
    scores, squares = fit(x, keep=2).transform(x, 2), np.vecdot(x, x)
    distances = np.sqrt((squares[:, None] + squares - 2 * x @ x.T)[np.triu_indices(len(x), 1)])
    counts = np.histogram(distances / distances.mean(), _EDGES)[0]
    scores *= np.sign(scores.T @ fit(z).transform(z, 2)).diagonal()
    return _Noisy(
        scores.T, counts / counts.max(), *(neighbour_accuracy(a, labels) for a in (x, scores))
    )


class ManyDimensions(Lesson):
    name, title = "many-dimensions", "Many dimensions"
    question = "Can more columns make things worse?"
    yours = ("predict", "On your table: do a few components predict as well as all the columns?")

    def prepare(self) -> None:
        cancer, wine = resolve(sample("breast-cancer")), resolve(sample("wine"))
        self.noisy = [_measured(scaled(cancer), count, classes(cancer)) for count in _NOISE]
        x = _with_noise(scaled(wine), _WINE_NOISE)
        self.wine = fit(x, keep=2).transform(x, 2).T
        found = (
            run_in_subprocess(cluster, each, ClusteringOptions()).labels
            for each in (x, self.wine.T)
        )
        self.agreements = [
            run_in_subprocess(adjusted_rand_index, labels, classes(wine)) for labels in found
        ]

    def steps(self) -> list[Slide]:
        guess, (clean, *_, worst), titles = percent_guess(low=0.5), self.noisy, ("PC1", "PC2")
        noise = Knob("noise", 0, len(_NOISE) - 1, 1, lambda at: f"+{_NOISE[int(at)]:,} noise")
        self._heights = Tween()
        return [
            Slide(
                SlideKind.PREDICT,
                f"Nearest neighbours diagnose {percent(clean.every)} of these tumours. And with "
                f"{_NOISE[-1]:,} columns of noise added?",
                lambda canvas, area: self.plot(canvas, area, clean.points, titles),
                "No information is taken away, so many expect no harm.",
                knob=guess,
                enter=lambda: self.use(sample("breast-cancer")),
            ),
            Slide(
                SlideKind.TRY,
                "Add columns of noise. The distances bunch up, until “nearest” means very little.",
                self.draw_distances,
                "Every noise column adds about the same to every distance, which drowns the "
                "differences.",
                lambda: [("Diagnosed right", percent(self.now.every))],
                knob=noise,
            ),
            Slide(
                SlideKind.REVEAL,
                "Accuracy falls. Two components of the same noisy table win much of it back.",
                lambda canvas, area: self.plot(canvas, area, worst.points, titles),
                "The real columns vary together, so PCA finds them. Noise columns have no common "
                "direction.",
                lambda: [("Two components", percent(worst.two))],
                knob=guess.beside(worst.every),
            ),
            Slide(
                SlideKind.REVEAL,
                f"Clustering gains too. With {_WINE_NOISE} noise columns, K-means matches the "
                "cultivars better after PCA.",
                lambda canvas, area: self.plot(canvas, area, self.wine, titles),
                "The figures are adjusted Rand indices: 1 is the true cultivars, and 0 is chance.",
                lambda: list(
                    zip(
                        ("Match, all columns", "Match, two PCs"),
                        map(fixed, self.agreements),
                        strict=True,
                    )
                ),
                enter=lambda: self.use(sample("wine")),
            ),
        ]

    @property
    def now(self) -> _Noisy:
        return self.noisy[int(self.values["noise"])]

    def draw_distances(self, canvas: Canvas, area: QRectF) -> None:
        titles = ("distance between rows ÷ its mean", "pairs of rows")
        zoom, bounds, accent = (
            self.zoom("distances", y=""),
            (0, _EDGES[-1], 0, 1.08),
            canvas.theme.accent,
        )
        plot = add_plot(canvas, zoom, area, bounds, titles, y_ticks=None, limits=bounds)
        heights = self._heights.toward(canvas, self.now.distances)
        plot.steps(_EDGES, heights, faded(accent, 0.45), accent)
