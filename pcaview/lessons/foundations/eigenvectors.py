"""The covariance matrix stretches a circle into an ellipse, whose axes are the components."""

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Vector
from pcaview.lessons.dataset import simulated
from pcaview.lessons.geometry import angle_between, angle_of, direction, mix
from pcaview.lessons.lesson import Question, Slide
from pcaview.lessons.pictures.line import LineLesson, add_point_handle
from pcaview.lessons.pictures.scatter import add_axes, draw_label, draw_scatter, draw_vector
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.viewport import bounds_of, circle
from pcaview.plotting.canvas import Canvas

_COVARIANCE = [[1.7, 0.9], [0.9, 1.3]]
_BOUNDS = (-2.1, 2.2, -2.0, 2.1)


class Eigenvectors(LineLesson):
    name, view = "eigenvectors", "axis"

    def prepare(self) -> None:
        self.data = simulated(_COVARIANCE, 120, seed=5)
        self.matrix, self.eigenvalues = np.cov(self.data.z), self.data.pca.eigenvalues
        self.total = self.data.pca.total_variance

    def slides(self) -> list[Slide]:
        question = Question("guess", 1)
        return [
            Slide("matrix", self.draw_cloud),
            Slide("multiply", self.draw_product, animation=lambda t: self.rotate(170 - 85 * t)),
            Slide("guess", self.draw_candidates, question),
            self.animated("answer", self.draw_stretching, question, 4),
            Slide("eigenvalue", self.draw_product, animation=self.visit_eigenvectors, seconds=8),
            self.animated("variance", self.draw_components),
            Slide("takeaway", self.draw_stretching),
        ]

    def rotate(self, angle: float) -> None:
        """A vector near an eigenvector snaps to it, since no hand could find it exactly."""
        off = (angle - self.data.angle + 45) % 90 - 45
        self.angle = angle - off * (abs(off) < 2)

    def visit_eigenvectors(self, share: float) -> None:
        self.rotate(self.data.angle + np.interp(share, (0, 0.25, 0.6, 1), (130, 90, 90, 0)))

    @property
    def v(self) -> Vector:
        return direction(self.angle)

    @property
    def product(self) -> Vector:
        return self.matrix @ self.v

    @property
    def length(self) -> float:
        return float(np.hypot(*self.product))

    @property
    def deflection(self) -> float:
        return abs(angle_between(self.angle, angle_of(self.product)))

    def draw_cloud(self, canvas: Canvas, area: QRectF) -> Plot:
        return draw_scatter(canvas, area, self.data.z, ("x", "y"))

    def draw_product(self, canvas: Canvas, area: QRectF) -> None:
        theme, plot = canvas.theme, add_axes(canvas, area, _BOUNDS, ("x", "y"))
        plot.curve(circle(1), theme.border, 1.3, dashed=True)
        # Cv is the wider of the two, so that it shows even when it lies under v.
        side = direction(self.angle + 90) * (
            -1 if angle_between(self.angle, angle_of(self.product)) < 0 else 1
        )
        draw_vector(plot, self.product, theme.contrast, width=6)
        plot.overlay.line(plot.pixel(0, 0), plot.pixel(*self.v * 0.9), theme.background, 3)
        draw_vector(plot, self.v, theme.foreground, width=1.5)
        draw_label(plot, self.product + side * 0.1, "Cv", theme.contrast, side)
        draw_label(plot, self.v - side * 0.1, "v", theme.foreground, -side)
        add_point_handle(
            plot, "v", self.v * 1.1, lambda at: self.rotate(angle_of(at)), theme.foreground
        )

    def draw_candidates(self, canvas: Canvas, area: QRectF) -> None:
        plot = add_axes(canvas, area, bounds_of(self.data.z), ("x", "y"))
        plot.dots(self.data.z, 2.4, canvas.theme.border)
        for at, name in enumerate("1234"):
            draw_vector(
                plot, 2.3 * direction(self.data.angle + 45 * at), canvas.theme.foreground, name
            )

    def draw_stretching(self, canvas: Canvas, area: QRectF) -> None:
        theme, plot = canvas.theme, add_axes(canvas, area, _BOUNDS, ("x", "y"))
        matrix = mix(np.eye(2), self.matrix, self.phase(0.1, 1))
        plot.curve(circle(1), theme.border, 1.3, dashed=True)
        plot.curve(matrix @ circle(1), theme.muted, 1.6)
        for at in range(16):
            start = direction(self.data.angle + 22.5 * at)
            color, width = (theme.muted, 1.3) if at % 4 else (theme.accent, 2.8)
            draw_vector(plot, matrix @ start, color, width=width)
        for at, name in enumerate("1234"):
            tip = matrix @ direction(self.data.angle + 45 * at)
            draw_label(plot, tip, name, theme.muted if at % 2 else theme.accent, tip)

    def draw_components(self, canvas: Canvas, area: QRectF) -> None:
        plot = self.draw_cloud(canvas, area)
        for at, name in enumerate(self.label("components")):
            tip = direction(self.data.angle + 90 * at) * 2 * np.sqrt(self.eigenvalues[at])
            draw_vector(plot, tip * self.progress, canvas.theme.accent, name, 2.8, (at * -0.5, 1))
