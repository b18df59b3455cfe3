"""Ten houses: PC1 is the line along which the projections have the most variance."""

from functools import partial
from string import ascii_uppercase

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Vector
from pcaview.lessons.dataset import example
from pcaview.lessons.lesson import Slide, Slider
from pcaview.lessons.pictures.charts import draw_table
from pcaview.lessons.pictures.line import (
    LineLesson,
    add_rotation_handles,
    draw_line,
    draw_projections,
)
from pcaview.lessons.pictures.scatter import (
    add_axes,
    draw_label,
    draw_points,
    draw_ring,
    draw_scatter,
    draw_vector,
)
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.canvas import Canvas
from pcaview.runtime.formatting import fixed

_BOUNDS = (-2.3, 2.3, -2.3, 2.3)


class BestLine(LineLesson):
    name, view = "best-line", "axis"
    house = 0

    def prepare(self) -> None:
        self.data = example("houses")
        self.loadings = self.data.pca.components[0]

    def slides(self) -> list[Slide]:
        guess, answer = self.guessing(self.draw_line)
        return [
            Slide("table", self.draw_table),
            Slide("standardise", self.draw_houses),
            self.animated("projection", self.draw_projecting),
            guess,
            self.rotating("rotate", self.draw_rotating),
            answer,
            Slide("score", self.draw_score, Slider("house", [9, 6, 3, 0])),
            Slide("size", partial(self.draw_table, scores=True)),
            Slide("takeaway", self.draw_result),
        ]

    @property
    def letter(self) -> str:
        return ascii_uppercase[self.house]

    @property
    def values(self) -> Vector:
        return self.data.z[:, self.house]

    @property
    def score(self) -> float:
        return self.data.scores[0, self.house]

    def draw_table(self, canvas: Canvas, area: QRectF, scores: bool = False) -> None:
        data, columns = self.data, 3 + scores
        rows = [
            [
                ascii_uppercase[at],
                f"{data.x[at, 0]:,.0f}",
                f"{data.x[at, 1]:.0f}",
                fixed(data.scores[0, at]),
            ]
            for at in (np.argsort(data.scores[0]) if scores else range(data.rows))
        ]
        draw_table(canvas, area, self.label("table")[:columns], rows, marked=3)

    def draw_houses(self, canvas: Canvas, area: QRectF) -> None:
        plot = draw_scatter(canvas, area, self.data.z, self.label("axes"), bounds=_BOUNDS)
        for letter, point in zip(ascii_uppercase, self.data.z.T, strict=False):
            draw_label(plot, point + np.array([0, 0.06]), letter, away=(0, 1))

    def draw_line(self, canvas: Canvas, area: QRectF, angle: float, slid: float = 1) -> Plot:
        plot = add_axes(canvas, area, _BOUNDS, self.label("axes"))
        draw_line(plot, angle, canvas.theme.accent)
        draw_projections(plot, self.data.z, angle, slid)
        draw_points(plot, self.data.z)
        return plot

    def draw_projecting(self, canvas: Canvas, area: QRectF) -> None:
        self.draw_line(canvas, area, 165, self.progress)

    def draw_rotating(self, canvas: Canvas, area: QRectF) -> None:
        add_rotation_handles(self.draw_line(canvas, area, self.angle), self.angle, self.rotate)

    def draw_result(self, canvas: Canvas, area: QRectF) -> None:
        angle = self.data.angle
        draw_line(self.draw_line(canvas, area, angle), angle, canvas.theme.accent, "PC1")

    def draw_score(self, canvas: Canvas, area: QRectF) -> None:
        plot, color = self.draw_line(canvas, area, self.data.angle), canvas.theme.contrast
        foot = self.score * self.loadings
        draw_vector(plot, foot, color, width=3)
        side = np.sign(self.values - foot)  # of the line, on which the house lies
        draw_label(plot, foot * 0.3, self.label("score"), color, -side)
        draw_ring(plot, self.values)
        draw_label(plot, self.values + 0.08 * side, self.letter, away=side)
