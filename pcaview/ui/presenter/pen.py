"""The pen with which a presenter draws over a slide."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF

from pcaview.plotting.annotations.layer import polyline
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Cursor, Drag, Handle

_INK = {False: "#d4007a", True: "#ff6ec0"}  # by whether the theme is dark. No group has this colour
_WIDTH = 1 / 130  # of the slide's height


class Pen:
    def __init__(self) -> None:
        self.active = False
        self.strokes: list[Sequence[QPointF]] = []
        self._unfinished: Sequence[QPointF] = ()

    def erase(self) -> None:
        self.strokes, self._unfinished = [], ()

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        """After the slide, whose own handles rest while the pen is active."""
        ink, width = _INK[canvas.theme.dark], area.height() * _WIDTH
        for stroke in filter(None, [*self.strokes, self._unfinished]):
            canvas.path(polyline(*stroke), None, ink, width)
            for end in (stroke[0], stroke[-1]):
                canvas.circle(end, width / (1 if len(stroke) == 1 else 2), ink)
        if self.active:
            canvas.handles = [
                Handle(
                    "pen",
                    lambda _: True,
                    Cursor.CrossCursor,
                    drag=self._drag,
                    click=lambda pointer: self.strokes.append([pointer.at]),
                    wheel=lambda *_: None,  # a zoom would move the plot from under the strokes
                )
            ]

    def _drag(self, drag: Drag) -> None:
        self._unfinished = () if drag.done else drag.path
        self.strokes += [drag.path] * drag.done
