"""One outlier can rotate PC1, and the largest component need not be the useful one."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Vector
from pcaview.lessons.dataset import Dataset, simulated
from pcaview.lessons.geometry import angle_between, direction, mix, projected, rotation
from pcaview.lessons.lesson import Question, Slide
from pcaview.lessons.pictures.charts import draw_histograms
from pcaview.lessons.pictures.line import (
    LineLesson,
    add_point_handle,
    add_rotation_handles,
    draw_line,
)
from pcaview.lessons.pictures.scatter import add_axes, draw_label, draw_scatter
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.layout import stacked

_FAR = np.array([4.0, 13.0])
_BOUNDS = (-8, 8, -3.4, 14)
_ALONG, _ACROSS = 6.5, 4.5  # where the animation takes the point that T² and Q measure


class OutliersAndStrips(LineLesson):
    name, view = "outliers", "outliers"

    def prepare(self) -> None:
        self.cloud = simulated([[6, 1.5], [1.5, 1.2]], 30, seed=2)
        self.point = self.start = self.cloud.x[np.hypot(*self.cloud.z).argmin()]
        self.others = self.cloud.x[(self.cloud.x != self.start).any(axis=1)]
        random, upper = np.random.default_rng(0), np.arange(200) % 2
        x = np.column_stack([random.normal(0, 2.4, 200), 1.8 * upper + random.normal(0, 0.25, 200)])
        self.data = Dataset(x, labels=upper, levels=self.label("groups"))

    def slides(self) -> list[Slide]:
        question = Question("guess", self.rotation_by(_FAR), range(91), "{:.0f}°")
        return [
            Slide("guess", self.draw_question, question),
            Slide("answer", self.draw_cloud, question, self.move_away, 4),
            Slide("drag", self.draw_dragging, None, self.move_around, 6),
            Slide("distances", self.draw_distances, None, self.move_along_and_across, 6),
            self.rotating("strips", self.draw_rotating, self.data.angle, 90),
            Slide(
                "small", self.draw_components, None, lambda t: self.rotate(self.data.angle + 90 * t)
            ),
            Slide("takeaway", self.draw_cloud, enter=partial(self.move, _FAR)),
        ]

    def with_point(self, point: Vector) -> Dataset:
        return Dataset(np.vstack([self.others, point]))

    def rotation_by(self, point: Vector) -> float:
        return abs(angle_between(self.cloud.angle, self.with_point(point).angle))

    @property
    def rotation(self) -> float:
        return self.rotation_by(self.point)

    @property
    def t2(self) -> float:
        return self.cloud.pca.transform(self.point[None])[0, 0] ** 2 / self.cloud.pca.eigenvalues[0]

    @property
    def q(self) -> float:
        return self.cloud.pca.transform(self.point[None])[0, 1] ** 2

    def move(self, to: Vector) -> None:
        self.point = to

    def move_away(self, share: float) -> None:
        self.move(mix(self.start, _FAR, share))

    def move_around(self, share: float) -> None:
        self.move(mix(_FAR, np.array([-7, 12]), share))

    def move_along_and_across(self, share: float) -> None:
        scores = mix(np.array([_ALONG, 1.5]), np.array([1.5, _ACROSS]), share)
        self.move(rotation(self.cloud.angle) @ scores)

    def draw_cloud(self, canvas: Canvas, area: QRectF) -> Plot:
        data, theme = self.with_point(self.point), canvas.theme
        plot = draw_scatter(canvas, area, data.x.T, ("x", "y"), bounds=_BOUNDS)
        if self.point is not self.start:
            draw_line(plot, self.cloud.angle, theme.foreground, self.label("before"), dashed=True)
        draw_line(plot, data.angle, theme.accent, "PC1", through=data.pca.mean)
        plot.dots(self.point, 5, theme.contrast)
        return plot

    def draw_question(self, canvas: Canvas, area: QRectF) -> None:
        plot = self.draw_cloud(canvas, area)
        plot.overlay.arrow(plot.pixel(*self.start), plot.pixel(*_FAR), canvas.theme.contrast, 1.8)

    def draw_dragging(self, canvas: Canvas, area: QRectF) -> None:
        add_point_handle(
            self.draw_cloud(canvas, area), 0, self.point, self.move, canvas.theme.contrast
        )

    def draw_distances(self, canvas: Canvas, area: QRectF) -> None:
        theme, angle = canvas.theme, self.cloud.angle
        plot = add_axes(canvas, area, (-6, 7.5, -5, 7), ("x", "y"))
        plot.dots(self.cloud.z, 3, theme.border)
        draw_line(plot, angle, theme.muted, "PC1", dashed=True)
        foot = projected(self.point[:, None], angle)[:, 0]
        plot.curve(np.column_stack([(0, 0), foot]), theme.accent, 3.5)
        plot.curve(np.column_stack([foot, self.point]), theme.contrast, 3.5)
        draw_label(plot, foot / 2, "T²", theme.accent, direction(angle - 90))
        draw_label(
            plot,
            (foot + self.point) / 2 + 0.2 * direction(angle),
            "Q",
            theme.contrast,
            direction(angle),
        )
        add_point_handle(plot, 0, self.point, self.move, theme.foreground)

    def draw_strips(self, canvas: Canvas, area: QRectF, name: str = "") -> Plot:
        above, below = stacked(area, 2.3, 1, gap=4)
        plot = draw_scatter(
            canvas, above, self.data.z, ("", ""), self.data, (-6.5, 6.5, -3, 3), ticks=None
        )
        draw_line(plot, self.angle, canvas.theme.foreground, name)
        heading = direction(
            angle_between(45, self.angle) + 45
        )  # so that the groups keep their sides
        draw_histograms(canvas, below, heading @ self.data.z, self.data, self.label("histogram"))
        return plot

    def draw_rotating(self, canvas: Canvas, area: QRectF) -> None:
        add_rotation_handles(self.draw_strips(canvas, area), self.angle, self.rotate)

    def draw_components(self, canvas: Canvas, area: QRectF) -> None:
        arrived = abs(angle_between(self.angle, self.data.angle)) > 89.99
        plot = self.draw_strips(canvas, area, "PC2" * arrived)
        draw_line(plot, self.data.angle, canvas.theme.foreground, "PC1", dashed=True)
