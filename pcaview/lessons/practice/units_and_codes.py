"""Without scaling the result depends on the units, and a code is taken for a measurement."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.scaling import Scaling
from pcaview.lessons.dataset import Dataset, example
from pcaview.lessons.geometry import angle_between, facing
from pcaview.lessons.lesson import Lesson, Question, Slide, Slider, percentages
from pcaview.lessons.pictures.charts import draw_bar_chart
from pcaview.lessons.pictures.line import draw_line
from pcaview.lessons.pictures.scatter import (
    add_axes,
    draw_group_legend,
    draw_points,
    draw_scatter,
    score_titles,
)
from pcaview.plotting.axes.axis_item import NUMBERS, WHOLE_NUMBERS
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.rendering.animation import Tween

_DIVISORS = (1, 10, 100, 1000)
_CODES = np.array([(1, 2, 3), (2, 1, 3), (3, 1, 2), (3, 2, 1)])  # for the three species


class UnitsAndCodes(Lesson):
    name, view = "units-and-codes", "loadings"
    unit = order = 0

    def prepare(self) -> None:
        self.standardized = replace(example("wine"), levels=self.label("grapes"))
        self.iris = example("iris")
        x, is_proline = self.standardized.x, np.array(self.standardized.names) == "proline"
        self.by_unit = [
            replace(
                self.standardized, x=x / np.where(is_proline, divisor, 1), scaling=Scaling.CENTER
            )
            for divisor in _DIVISORS
        ]
        self.raw = self.by_unit[0]
        self.by_order = [
            replace(
                self.iris,
                x=np.column_stack([self.iris.x[:, 2], codes[self.iris.groups]]),
                scaling=Scaling.CENTER,
            )
            for codes in _CODES
        ]
        self._points, self._angle = Tween(0.9), Tween(0.9)

    def slides(self) -> list[Slide]:
        question = Question("guess", self.raw.shares[0], percentages(), "{:.1%}")
        return [
            Slide("spreads", self.draw_deviations),
            Slide("guess", self.draw_deviations, question),
            self.animated("answer", partial(self.draw_loadings, data=self.raw), question, 1.5),
            Slide("unit", self.draw_in_unit, Slider("unit", range(len(_DIVISORS)))),
            self.animated("standardise", self.draw_standardizing, seconds=4),
            Slide("codes", self.draw_coded, Slider("order", range(len(_CODES)))),
            Slide("takeaway", partial(self.draw_loadings, data=self.standardized)),
        ]

    @property
    def wines(self) -> Dataset:
        return self.by_unit[self.unit]

    @property
    def divisor(self) -> int:
        return _DIVISORS[self.unit]

    @property
    def dominant(self) -> str:
        return self.wines.names[np.abs(self.wines.pca.components[0]).argmax()]

    @property
    def codes(self) -> list[int]:
        return _CODES[self.order].tolist()

    @property
    def coded(self) -> Dataset:
        return self.by_order[self.order]

    @property
    def slope(self) -> float:
        return angle_between(0, self.coded.angle)

    def draw_deviations(self, canvas: Canvas, area: QRectF) -> None:
        deviations = self.standardized.pca.scale
        order = np.argsort(-deviations)
        names = [self.raw.names[at] for at in order]
        draw_bar_chart(
            canvas, area, self.label("deviations"), names, deviations[order], "{:.1f}".format
        )

    def draw_loadings(self, canvas: Canvas, area: QRectF, data: Dataset) -> None:
        order = np.argsort(-np.abs(loadings := data.pca.components[0]))
        title = self.label("unscaled" if data is self.raw else "standardised")
        draw_bar_chart(
            canvas,
            area,
            title,
            [data.names[at] for at in order],
            loadings[order],
            growth=self.progress,
        )

    def draw_in_unit(self, canvas: Canvas, area: QRectF) -> None:
        points = self._points.toward(canvas, self.wines.scores)
        draw_scatter(canvas, area, points, score_titles(self.wines), self.wines, equal=False)

    def draw_standardizing(self, canvas: Canvas, area: QRectF) -> None:
        """Every frame is a PCA, of the features over a power of their standard deviations."""
        end = self.standardized
        data = replace(self.raw, x=end.x / end.pca.scale**self.progress)
        draw_scatter(
            canvas, area, facing(data.scores, end.scores), score_titles(data), data, equal=False
        )

    def draw_coded(self, canvas: Canvas, area: QRectF) -> None:
        data = self.coded
        points = self._points.toward(canvas, data.z) + data.pca.mean[:, None]
        area = draw_group_legend(canvas, area, data)
        plot = add_axes(
            canvas, area, (0.6, 7.3, 0.5, 3.5), self.label("coded"), False, (NUMBERS, WHOLE_NUMBERS)
        )
        draw_points(plot, points, data)
        angle = self._angle.toward(canvas, np.array([self.slope]))[0]
        draw_line(plot, angle, canvas.theme.foreground, "PC1", through=points.mean(axis=1))
