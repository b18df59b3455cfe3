"""A slider, drawn as part of a drawing."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRectF

from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Cursor, Drag, Handle
from pcaview.plotting.theme import Color


def draw_slider(
    canvas: Canvas,
    key: Hashable,
    track: QRectF,
    share: float,
    slide: Callable[[float, bool], None],
    steps: float,
    color: Color,
    tip: str = "Drag",
) -> None:
    """`slide` gets a new share of the track, and whether the drag is over."""
    start, length = QPointF(track.left(), track.center().y()), max(track.width(), 1)

    def to(at: QPointF, done: bool) -> None:
        slide(min(max((at.x() - start.x()) / length, 0), 1), done)

    def drag(drag: Drag) -> None:
        to(drag.at, drag.done)

    at = start + QPointF(length * share, 0)
    canvas.line(start, start + QPointF(length, 0), canvas.theme.border, 4)
    canvas.line(start, at, color, 4)
    cursor = Cursor.PointingHandCursor
    canvas.add_handle(
        Handle(("track", key), track, cursor, drag=drag, click=lambda p: to(p.at, True))
    )
    canvas.grip(key, at, drag, tip, color, Cursor.SizeHorCursor, length / steps)
