"""The line with the most variance has the smallest residuals, and is not the regression line."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.lessons.dataset import simulated
from pcaview.lessons.geometry import angle_of, direction, mix, projected
from pcaview.lessons.lesson import Slide
from pcaview.lessons.pictures.line import LineLesson, add_rotation_handles, draw_line
from pcaview.lessons.pictures.scatter import add_axes, draw_label, draw_points
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.canvas import Canvas

_COVARIANCE = [[42, 39], [39, 100]]  # PC1 is far from 45°, which standardising would always give


class KeptAndLost(LineLesson):
    name, view = "kept-and-lost", "axis"

    def prepare(self) -> None:
        self.data = simulated(_COVARIANCE, 24, seed=101)
        self.total = self.data.pca.total_variance
        self.regression = angle_of(np.cov(self.data.z)[0])
        self.point = self.data.z[:, np.argmax(self.data.z.sum(axis=0))]
        self.distance = round(float(self.point @ self.point))

    def slides(self) -> list[Slide]:
        guess, answer = self.guessing(self.draw_residuals)
        return [
            self.animated("residual", self.draw_growing),
            guess,
            self.rotating("pythagoras", self.draw_triangle, start=10, by=90),
            self.rotating("balance", self.draw_rotating),
            answer,
            self.animated("regression", self.draw_regression),
            Slide("takeaway", partial(self.draw_residuals, angle=self.data.angle)),
        ]

    # In whole numbers, so that the sums on the slides add up as they are written.
    @property
    def squares(self) -> tuple[int, int]:
        along = round(float(direction(self.angle) @ self.point) ** 2)
        return along, self.distance - along

    @property
    def variances(self) -> tuple[int, int]:
        kept = round(self.total * self.share)
        return kept, round(self.total) - kept

    def add_axes(self, canvas: Canvas, area: QRectF) -> Plot:
        reach = 1.08 * np.hypot(*self.data.z).max()
        return add_axes(canvas, area, (-reach, reach, -reach, reach), self.label("axes"))

    def draw_residuals(self, canvas: Canvas, area: QRectF, angle: float, grown: float = 1) -> Plot:
        plot, points = self.add_axes(canvas, area), self.data.z
        plot.segments(
            points, mix(points, projected(points, angle), grown), canvas.theme.contrast, 1.6
        )
        draw_line(plot, angle, canvas.theme.accent)
        draw_points(plot, points)
        return plot

    def draw_growing(self, canvas: Canvas, area: QRectF) -> None:
        self.draw_residuals(canvas, area, 15, self.progress)

    def draw_rotating(self, canvas: Canvas, area: QRectF) -> None:
        add_rotation_handles(self.draw_residuals(canvas, area, self.angle), self.angle, self.rotate)

    def draw_triangle(self, canvas: Canvas, area: QRectF) -> None:
        theme, point = canvas.theme, self.point
        bounds = (point / 2).repeat(2) + np.hypot(*point) * np.array([-0.7, 0.7, -0.7, 0.7])
        plot = add_axes(canvas, area, bounds, self.label("axes"))
        corners = np.column_stack([(0, 0), projected(point[:, None], self.angle), point])
        plot.line((0, 0), self.angle, theme.accent, 1.3)
        for at, (name, color) in enumerate(
            zip("abc", (theme.accent, theme.contrast, theme.foreground), strict=True)
        ):
            side = corners[:, [at, (at + 1) % 3]]
            plot.curve(side, color, 3.5)
            draw_label(
                plot, side.mean(axis=1), name, color, side.mean(axis=1) - corners.mean(axis=1)
            )
        sides = corners[:, [0, 2]] - corners[:, [1]]
        u, v = (sides / np.maximum(np.hypot(*sides), 1.5) * 1.5).T
        plot.curve(corners[:, [1]] + np.array([u, u + v, v]).T, theme.foreground, 1.3)
        draw_points(plot, point[:, None])
        draw_label(plot, (0, -0.6), self.label("mean"), away=(0, -1))
        add_rotation_handles(plot, self.angle, self.rotate)

    def draw_regression(self, canvas: Canvas, area: QRectF) -> None:
        """The residuals swing to the vertical, and the line follows."""
        theme, plot, points = canvas.theme, self.add_axes(canvas, area), self.data.z
        angle = mix(self.data.angle, self.regression, self.progress)
        heading, normal = (
            direction(mix(self.data.angle + 90, 90, self.progress)),
            direction(angle + 90),
        )
        feet = points - np.outer(heading, normal @ points / (normal @ heading))
        plot.segments(points, feet, theme.contrast, 1.6)
        draw_points(plot, points)
        draw_line(plot, self.data.angle, theme.accent, "PC1", dashed=True)
        draw_line(plot, angle, theme.foreground, self.label("regression") * (self.progress == 1))
