"""Variance as squares, covariance as signed rectangles, and the matrix that holds both."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.lessons.geometry import mix
from pcaview.lessons.lesson import Lesson, Question, Slide, Slider
from pcaview.lessons.pictures.line import add_point_handle
from pcaview.lessons.pictures.scatter import add_axes, draw_label, draw_points
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import TextStyle, faded
from pcaview.runtime.formatting import fixed

_POINTS = np.array([[2.0, 3.5, 4.5, 7, 8], [3.0, 2, 6.5, 6, 7.5]])
_MOVED = np.array([9.0, 0.5])  # where the last point goes in the question
_MOST, _BOUNDS = 12, (0, 10, 0, 10)
_STAGES = ((0, 0), (1, 1), (0, 1))  # the cells of the matrix, in the order of filling


class CovarianceMatrix(Lesson):
    name, view = "covariance", "axis"
    points = _POINTS
    stage = 0

    def slides(self) -> list[Slide]:
        after = np.cov(self.moved(_MOVED))[0, 1]
        question = Question("guess", 0 if after > np.cov(_POINTS)[0, 1] else 1 if after > 0 else 2)
        squares, rectangles = (partial(self.draw_products, cell=(0, at)) for at in (0, 1))
        fixed_rectangles = partial(rectangles, editable=False)
        return [
            Slide("deviation", self.draw_deviations),
            Slide("variance", squares, animation=partial(self.move, np.array([9.7, 5]))),
            Slide("covariance", rectangles, animation=partial(self.move, np.array([9.5, 9.5]))),
            Slide("guess", self.draw_question, question, enter=partial(self.move, _MOVED, 0)),
            Slide("answer", fixed_rectangles, question, partial(self.move, _MOVED), 4),
            Slide(
                "matrix",
                self.draw_stage,
                Slider("stage", range(3)),
                enter=partial(self.move, _MOVED, 0),
            ),
            Slide("correlation", rectangles, animation=self.line_up),
            Slide("takeaway", fixed_rectangles, enter=partial(self.move, _MOVED, 0)),
        ]

    @property
    def count(self) -> int:
        return self.points.shape[1]

    @property
    def matrix(self) -> Matrix:
        return np.cov(self.points)

    @property
    def cells(self) -> list[str]:
        """Those of the matrix that have been filled in so far."""
        return [
            fixed(self.matrix[cell], 1) if at <= self.stage else "?"
            for at, cell in enumerate(_STAGES)
        ]

    @property
    def stage_name(self) -> str:
        return self.label("stages")[self.stage]

    @property
    def correlation(self) -> str:
        spread = np.sqrt(self.matrix.diagonal().prod())
        return fixed(self.matrix[0, 1] / spread) if spread > 1e-9 else self.label("undefined")

    def moved(self, to: Vector) -> Matrix:
        return np.column_stack([_POINTS[:, :-1], to])

    def move(self, to: Vector, share: float) -> None:
        self.points = mix(_POINTS, self.moved(to), share)

    def line_up(self, share: float) -> None:
        self.points = mix(_POINTS, _POINTS[[0, 0]], share)

    def place(self, index: int, at: Vector) -> None:
        """Move a point, or add one after the last."""
        if index < _MOST:
            self.points = np.column_stack([self.points[:, :index], at, self.points[:, index + 1 :]])

    def draw_means(self, plot: Plot, features: Sequence[int]) -> None:
        mean = self.points.mean(axis=1)
        for at in set(features):
            plot.line(mean, 90 - 90 * at, plot.canvas.theme.foreground, 1.3, dashed=True)
            place = (plot.left, mean[1]) if at else (mean[0], plot.top)
            draw_label(plot, place, self.label("means")[at], away=(0, at))

    def draw_deviations(self, canvas: Canvas, area: QRectF) -> None:
        plot, (x, y) = add_axes(canvas, area, _BOUNDS, ("x", "y")), self.points
        self.draw_means(plot, [0])
        plot.segments(self.points, np.array([0 * x + x.mean(), y]), canvas.theme.accent, 2.4)
        draw_points(plot, self.points)
        for point in self.points.T:
            deviation = point[0] - x.mean()
            draw_label(plot, point, f"{deviation:+.1f}".replace("-", "−"), away=(deviation, 0))

    def draw_products(
        self, canvas: Canvas, area: QRectF, cell: tuple[int, int], editable: bool = True
    ) -> Plot:
        """A rectangle for each point, whose sides are its deviations in these two features."""
        theme, plot = canvas.theme, add_axes(canvas, area, _BOUNDS, ("x", "y"))
        deviations = self.points.T - self.points.mean(axis=1)
        for point, deviation in zip(self.points.T, deviations, strict=True):
            product, sides = deviation[list(cell)].prod(), deviation[list(cell)]
            color = theme.accent if product >= 0 else theme.contrast
            place = QRectF(plot.pixel(*point), plot.pixel(*(point - sides))).normalized()
            plot.overlay.box(place, faded(color, 0.16), color)
            if cell == (0, 1) and min(place.width(), place.height()) > 9:
                sign = plot.pixel(*(point - np.sign(sides) * np.minimum(abs(sides) / 2, 0.6)))
                plot.overlay.text(sign, "+" if product > 0 else "−", color, TextStyle.FIGURE, 0.5)
        self.draw_means(plot, cell)
        for point in self.points.T:
            plot.overlay.circle(plot.pixel(*point), 4.5, theme.foreground)
        if editable:
            plot.add_gestures(click=lambda pointer: self.place(self.count, plot.data(pointer.at)))
            for index, point in enumerate(self.points.T):
                add_point_handle(plot, index, point, partial(self.place, index), theme.foreground)
        return plot

    def draw_question(self, canvas: Canvas, area: QRectF) -> None:
        plot = self.draw_products(canvas, area, (0, 1), editable=False)
        plot.overlay.arrow(
            plot.pixel(*_POINTS[:, -1]), plot.pixel(*_MOVED), canvas.theme.foreground, 2.2
        )

    def draw_stage(self, canvas: Canvas, area: QRectF) -> None:
        self.draw_products(canvas, area, _STAGES[self.stage])
