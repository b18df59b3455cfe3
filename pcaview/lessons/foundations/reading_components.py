"""The arrows of a biplot, a name for a component, and feature extraction against selection."""

from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.lessons.dataset import example
from pcaview.lessons.geometry import rotated_plane
from pcaview.lessons.lesson import PROGRESS_SLIDER, Lesson, Question, Slide, Slider, percentages
from pcaview.lessons.pictures.charts import draw_bar_chart
from pcaview.lessons.pictures.scatter import draw_biplot, draw_scatter, score_titles
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.canvas import Canvas


class ReadingComponents(Lesson):
    name, view = "reading-components", "loadings"
    feature = 0
    largest = 40  # penguins that are marked for a feature

    def prepare(self) -> None:
        self.penguins, self.tumors = example("penguins"), example("breast-cancer")
        r = np.cov(self.tumors.z)

        def explained(pair: list[int]) -> float:
            """The share of all the variance that a regression on these two features explains."""
            return np.trace(np.linalg.solve(r[np.ix_(pair, pair)], r[pair] @ r[pair].T)) / len(r)

        self.pair = max(map(list, combinations(range(len(r)), 2)), key=explained)
        self.selection, self.extraction = explained(self.pair), self.tumors.pca.cumulative[1]

    def slides(self) -> list[Slide]:
        name, share = Question("name", 1), Question("guess", self.extraction, percentages())
        return [
            self.animated("biplot", self.draw_growing, seconds=2),
            Slide("arrow", self.draw_feature, Slider("feature", [1, 3, 0, 2])),
            Slide("angles", partial(self.draw_biplot, marked=(2, 3))),
            Slide("name", self.draw_biplot, name),
            self.animated("loadings", self.draw_loadings, name, 1.5),
            Slide("sign", self.draw_flipping, PROGRESS_SLIDER),
            Slide("guess", partial(self.draw_tumors, still=True), share),
            self.animated("answer", self.draw_tumors, share, 5),
            Slide("selection", self.draw_selection),
            Slide("takeaway", self.draw_biplot),
        ]

    @property
    def feature_name(self) -> str:
        return self.label("features")[self.feature]

    def draw_biplot(self, canvas: Canvas, area: QRectF, **options: Any) -> Plot:
        return draw_biplot(canvas, area, self.penguins, self.label("features"), **options)

    def draw_growing(self, canvas: Canvas, area: QRectF) -> None:
        self.draw_biplot(canvas, area, growth=self.progress)

    def draw_flipping(self, canvas: Canvas, area: QRectF) -> None:
        self.draw_biplot(canvas, area, flip=np.cos(np.pi * self.progress))

    def draw_feature(self, canvas: Canvas, area: QRectF) -> None:
        plot = self.draw_biplot(canvas, area, marked=[self.feature])
        rows = np.argsort(self.penguins.x[:, self.feature])[-self.largest :]
        plot.dots(
            self.penguins.scores[:, rows], 3.2, canvas.theme.contrast, canvas.theme.background, "s"
        )

    def draw_loadings(self, canvas: Canvas, area: QRectF) -> None:
        names, loadings = self.label("features"), self.penguins.pca.components[0]
        draw_bar_chart(canvas, area, self.label("loadings"), names, loadings, growth=self.progress)

    def draw_tumors(self, canvas: Canvas, area: QRectF, still: bool = False) -> None:
        data, share = self.tumors, 0 if still else self.progress
        plane = rotated_plane(np.eye(data.features)[:2], data.pca.components[:2], share)
        titles = {0.0: self.label("first-two"), 1.0: score_titles(data)}.get(
            share, self.label("rotating")
        )
        draw_scatter(canvas, area, plane @ data.z, titles, data)

    def draw_selection(self, canvas: Canvas, area: QRectF) -> None:
        titles = [self.tumors.names[at] for at in self.pair]
        draw_scatter(canvas, area, self.tumors.z[self.pair], titles, self.tumors)
