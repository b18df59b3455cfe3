from itertools import combinations

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.lessons.lesson import Figures, Knob, Lesson, Slide, SlideKind, percent_guess
from pcaview.lessons.tables import classes, sample, scaled
from pcaview.model.document.scene import Scene
from pcaview.model.snapshot import resolve
from pcaview.plotting.annotations.formula import FormulaPart
from pcaview.plotting.axes.axis_item import WHOLE_NUMBERS
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.canvas import Canvas
from pcaview.runtime.formatting import fixed, percent
from pcaview.views.score_plot import ScorePlotView


class ReadingComponents(Lesson):
    name, title = "reading-components", "Reading components"
    question = "What is a score made of?"
    yours = ("loadings", "Your table's loadings. Which columns does each component lean on?")

    def prepare(self) -> None:
        snapshot = resolve(sample("breast-cancer"))
        self.z, self.weights = scaled(snapshot), snapshot.components.loadings[0]
        self.two = float(snapshot.analysis.pca.cumulative[1])
        r = self.z.T @ self.z / len(self.z)

        def rebuilds(pair: list[int]) -> float:
            return float(
                np.trace(np.linalg.solve(r[np.ix_(pair, pair)], r[pair] @ r[pair].T)) / len(r)
            )

        self.pair = max(map(list, combinations(range(len(r)), 2)), key=rebuilds)
        self.selection, self.selected = rebuilds(self.pair), self.z[:, self.pair].T

    def steps(self) -> list[Slide]:
        score_map, guess, count = ScorePlotView(self.workspace), percent_guess(), len(self.weights)
        return [
            Slide(
                SlideKind.PREDICT,
                f"{len(self.z)} tumours, {count} measurements each, two of them drawn. What share "
                "can two components keep?",
                lambda canvas, area: self.plot(canvas, area, self.z.T[:2], self.titles([0, 1])),
                f"Two of {count} unrelated columns would keep {percent(2 / count)}. These columns "
                "are related.",
                knob=guess,
                enter=lambda: self.use(sample("breast-cancer")),
            ),
            Slide(
                SlideKind.REVEAL,
                "Two components keep most of it, and largely part the diagnoses, which PCA never "
                "saw.",
                score_map.draw,
                "The colours were added afterwards. PCA saw only the measurements.",
                knob=guess.beside(self.two),
            ),
            Slide(
                SlideKind.TRY,
                "Build the first tumour's score on PC1: add each standardised value times its "
                "loading.",
                self.draw_sum,
                "Every column takes part. A component is a recipe, not a choice among the columns.",
                lambda: [("Score so far", fixed(self.sums[self.terms], 3))],
                knob=Knob("terms", 1, count, 1, lambda n: f"{n:.0f} of {count}"),
                formula=self.term,
            ),
            Slide(
                SlideKind.TRY,
                "Click the title of PC1 to flip it. The picture is mirrored, and nothing else "
                "changes.",
                score_map.draw,
                "Signs are arbitrary, so programs differ. Never read “positive” as “good”.",
                self.sorted_by_sign,
                demo=self.flip,
            ),
            Slide(
                SlideKind.REVEAL,
                "The best two columns rebuild less of the table than two components, but are "
                "easier to explain.",
                lambda canvas, area: self.plot(canvas, area, self.selected, self.titles(self.pair)),
                "Extraction against selection. Both figures are the share of all columns that "
                "can be rebuilt.",
                lambda: [
                    ("From two PCs", percent(self.two)),
                    ("From two columns", percent(self.selection)),
                ],
            ),
        ]

    def titles(self, features: list[int]) -> list[str]:
        return [f"{self.snapshot.features[at]} (scaled)" for at in features]

    @property
    def terms(self) -> int:
        return int(self.values["terms"])

    @property
    def sums(self) -> list[float]:
        return [0, *np.cumsum(self.z[0] * self.weights).tolist()]

    def flip(self, _: float) -> bool:
        self.workspace.update(Scene, flips=frozenset({0}))
        return True

    def term(self, canvas: Canvas) -> list[FormulaPart]:
        at = self.terms - 1
        value, weight = self.z[0, at], self.weights[at]
        product = (fixed(value * weight), canvas.theme.accent)
        return [f"{self.snapshot.features[at]}:", f"{fixed(value)} × {fixed(weight)} =", product]

    def sorted_by_sign(self) -> Figures:
        right = int(np.sum((self.snapshot.components.ready[0] > 0) == classes(self.snapshot)))
        side = "right" if right > len(self.z) / 2 else "left"
        count = max(right, len(self.z) - right)
        return [("Malignant lies", side), ("PC1's sign sorts", f"{count} of {len(self.z)}")]

    def draw_sum(self, canvas: Canvas, area: QRectF) -> None:
        sums, theme = self.sums, canvas.theme
        bounds = (0.4, len(sums) - 0.4, 0, max(sums) * 1.1)
        zoom, titles = self.zoom("sum"), ("column", "running total")
        plot = add_plot(canvas, zoom, area, bounds, titles, x_ticks=WHOLE_NUMBERS, limits=bounds)
        totals = np.array(sums[: self.terms + 1])
        rising = np.diff(totals) >= 0
        for which, color in ((rising, theme.accent), (~rising, theme.contrast)):
            at = np.flatnonzero(which) + 1
            plot.bars([at - 0.42, totals[at - 1]], [at + 0.42, totals[at]], color)
