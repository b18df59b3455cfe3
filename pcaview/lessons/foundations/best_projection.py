"""A teapot and its shadow: the plane of PC1 and PC2 is the projection with the most variance."""

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.lessons.dataset import Dataset, grey_style
from pcaview.lessons.geometry import mix
from pcaview.lessons.lesson import Lesson, Question, Slide
from pcaview.lessons.pictures.scatter import draw_label, draw_vector
from pcaview.lessons.pictures.space import add_orbit_handle, orientation
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_bare_plot
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.layout import beside, stacked
from pcaview.plotting.points.coordinates import Points

_VIEWPOINT = np.array([-38, 24])
_CAMERA = orientation(_VIEWPOINT)[:2]
_DEPTH = -4.4  # of the wall
_WALL = np.array([[-2.25, 2.25, 2.25, -2.25, -2.25], [-1.7, -1.7, 1.7, 1.7, -1.7], [_DEPTH] * 5])
_FRONT, _ABOVE, _SIDE = np.array([[90.0, 0], [0, 90], [0, 0]])
_START = np.array([58.0, -14])


def _teapot() -> Matrix:
    """Points on its surface, (rows, 3), in the coordinates of its own principal components."""
    random = np.random.default_rng(0)

    def tube(path: Matrix, radius: Vector | float) -> Matrix:
        around = random.normal(size=path.shape)
        return path + around / np.linalg.norm(around, axis=0) * radius

    t = np.linspace(0, 1, 230)
    arc = np.pi * (0.42 + 1.16 * t)
    body = tube(np.zeros((3, 900)), 1) * [[1.1], [0.92], [0.72]]
    body[1] = body[1].clip(-0.76)
    spout = tube(np.array([0.95 + 0.95 * t, -0.3 + 0.95 * t**1.6, 0 * t]), 0.24 - 0.15 * t)
    handle = tube(np.array([-1.1 + 0.65 * np.cos(arc), 0.05 + 0.5 * np.sin(arc), 0 * t]), 0.07)
    knob = tube(np.tile([[0], [1.07], [0]], 50), 0.15)
    teapot = Dataset(np.hstack([body, spout, handle, knob]).T)
    return teapot.pca.transform(teapot.x)


class BestProjection(Lesson):
    name, view = "best-shadow", "3d"
    angles = _START

    def prepare(self) -> None:
        self.data = Dataset(_teapot(), levels=["teapot"])
        self.shadow_style = grey_style(self.data.rows)
        self.views = _FRONT, _ABOVE, _SIDE
        self.shares = [self.data.share_along(orientation(each)[:2]) for each in self.views]
        self.tips = self.data.z.argmax(axis=1).tolist() + self.data.z.argmin(axis=1).tolist()

    def slides(self) -> list[Slide]:
        question = Question("guess", int(np.argmax(self.shares)))
        return [
            self.animated("projection", self.draw_projecting),
            Slide("guess", self.draw_choices, question),
            Slide(
                "rotate",
                self.draw_rotating,
                None,
                lambda t: self.rotate(_START + np.array([-100, 50]) * t),
                5,
            ),
            Slide(
                "answer", self.draw_components, question, lambda t: self.rotate(_START * (1 - t)), 4
            ),
            self.animated("flatten", self.draw_flattening, seconds=6),
            Slide("takeaway", self.draw_components),
        ]

    def rotate(self, angles: Vector) -> None:
        self.angles = angles

    @property
    def share(self) -> float:
        return self.data.share_along(orientation(self.angles)[:2])

    def draw_scene(
        self, canvas: Canvas, area: QRectF, lines: float = 1, slid: float = 0, faced: float = 0
    ) -> Plot:
        """Three shares: of the projection lines, of the points' way, and of facing the wall."""
        theme, points = canvas.theme, orientation(self.angles) @ self.data.z
        camera, shadow = (
            orientation(_VIEWPOINT * (1 - faced))[:2],
            np.vstack([points[:2], 0 * points[2] + _DEPTH]),
        )
        wall = camera @ _WALL
        bounds = bounds_of(np.column_stack([wall, (-1.9, -1.7)]), 0.01)
        plot = add_bare_plot(canvas, "space", area, bounds, equal=True)
        plot.curve(wall, theme.border, 1.3, fill=theme.panel)
        if lines == 1 and slid < 1:
            plot.points(Points(camera @ shadow), self.shadow_style, 0.8)
        points = mix(points, shadow, slid)
        starts, ends = (
            camera @ each[:, self.tips] for each in (points, mix(points, shadow, lines))
        )
        plot.segments(starts, ends, theme.muted, 1.3)
        plot.points(Points(camera @ points), self.data.style, 0.8)
        return plot

    def draw_projecting(self, canvas: Canvas, area: QRectF) -> None:
        self.draw_scene(canvas, area, lines=self.phase(0, 0.8))

    def draw_flattening(self, canvas: Canvas, area: QRectF) -> None:
        self.draw_scene(canvas, area, slid=self.phase(0, 0.55), faced=self.phase(0.6, 1))

    def draw_rotating(self, canvas: Canvas, area: QRectF) -> None:
        self.draw_scene(canvas, area)
        add_orbit_handle(canvas, area, self.angles, self.rotate)

    def draw_components(self, canvas: Canvas, area: QRectF) -> None:
        plot, axes = self.draw_scene(canvas, area), _CAMERA @ orientation(self.angles)
        for at, length in enumerate((2.3, 1.7, 1.7)):
            tip = axes[:, at] * length
            draw_vector(plot, tip, canvas.theme.contrast, f"PC{at + 1}", 2.6, (0, tip[1]))

    def draw_choices(self, canvas: Canvas, area: QRectF) -> None:
        top, bottom = stacked(area, 1, 1.15, gap=4)
        cells = (
            *beside(top, 1, 2, gap=4),
            bottom.adjusted(top.width() / 6, 0, -top.width() / 6, 0),
        )
        for name, angles, cell in zip("ABC", self.views, cells, strict=True):
            unit = min(top.width() / 6.4, top.height() / 2.5)
            x, y = cell.width() / unit / 2, cell.height() / unit / 2
            plot = add_bare_plot(canvas, "shadow", cell, (-x, x, -y, y))
            plot.curve(
                [[-x, x, x, -x, -x], [-y, -y, y, y, -y]],
                canvas.theme.border,
                fill=canvas.theme.panel,
            )
            plot.points(Points(orientation(angles)[:2] @ self.data.z), self.shadow_style, 0.9)
            draw_label(plot, (-x, y), name)
