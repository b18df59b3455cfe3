"""Points in three dimensions, which a drag rotates."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.lessons.dataset import Dataset
from pcaview.lessons.geometry import rotation
from pcaview.lessons.pictures.scatter import draw_group_legend, draw_points, draw_vector
from pcaview.plotting.axes.view_box import add_bare_plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Cursor, Drag, Handle

_DEGREES_A_PIXEL = 0.7


def orientation(angles: Sequence[float] | Vector) -> Matrix:
    """A rotation about the vertical axis, and then one about the horizontal axis."""
    yaw, pitch = np.eye(3), np.eye(3)
    yaw[::2, ::2], pitch[1:, 1:] = rotation(-angles[0]), rotation(angles[1])
    return pitch @ yaw


def add_orbit_handle(
    canvas: Canvas, area: QRectF, angles: Vector, rotate: Callable[[Vector], object]
) -> None:
    def drag(drag: Drag) -> None:
        rotate(angles + _DEGREES_A_PIXEL * np.array(drag.moved.toTuple()))

    canvas.add_handle(Handle("orbit", area, Cursor.OpenHandCursor, drag=drag, anchor=area.center()))


def draw_space(
    canvas: Canvas,
    area: QRectF,
    points: Matrix,
    angles: Vector,
    data: Dataset | None = None,
    names: Sequence[str] = (),
) -> None:
    """`points` is (3, rows), around the origin. `names` are for the three axes."""
    reach, matrix = np.linalg.norm(points, axis=0).max(), orientation(angles)
    bounds = (-reach, reach, -reach, reach)
    plot = add_bare_plot(canvas, "space", draw_group_legend(canvas, area, data), bounds, equal=True)
    draw_points(plot, matrix @ points, data)
    for name, axis in zip(names, matrix.T, strict=False):
        draw_vector(
            plot, axis[:2] * reach * 0.85, canvas.theme.accent, name, 1.8, (0, axis[1] or -1)
        )
