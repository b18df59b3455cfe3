"""Pictures of a large table are drawn on a worker. The last one finished shows meanwhile."""

import math
import time
from collections.abc import Callable, Hashable
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from pcaview.canvas.canvas import Canvas, Drawing
from pcaview.canvas.handle import Handle, Tip
from pcaview.canvas.theme import GAP, ROOM, faded
from pcaview.core import progress
from pcaview.live.workspace import Workspace
from pcaview.model.prepare import Prepared

# Up to these, any picture is drawn within a few frames' time.
MOST_ROWS, _MOST_CELLS = 200_000, 20_000_000
_FRAMES_A_SECOND = 60
_PATIENCE = 0.1  # seconds


class Easel:
    def __init__(self, workspace: Workspace, finished: Callable[[], object]) -> None:
        """`finished` must have the picture painted again."""
        self._workspace, self._finished = workspace, finished
        self._image: QImage | None = None
        self._drawn: Canvas | None = None  # the image's, as long as its handles mean something
        self._subject: tuple[Drawing, Prepared] | None = None
        self._since = 0.0
        self._asked: object = None
        self._tip: tuple[Hashable, Tip | None] = None, None
        workspace.redraw.connect(self._outdate)

    def draw(self, drawing: Drawing, canvas: Canvas, area: QRectF) -> None:
        data = self._workspace.frame.analysis.data
        if len(data.x) <= MOST_ROWS and data.x.size <= _MOST_CELLS:
            self._image = None
            drawing(canvas, area)
            return
        if (drawing, data) != self._subject:
            self._subject, self._drawn, self._asked = (drawing, data), None, None
            self._tip, self._since = (None, None), time.monotonic()
        if self._image:
            canvas.painter.drawImage(QPointF(), self._image)
        else:
            canvas.paragraph(area, "Drawing…", centred=True)
        if self._drawn:
            canvas.handles += self._drawn.handles
            canvas.moving |= self._moving
        elif self._image:
            self._veil(canvas, area)
        beat = int(time.monotonic() * _FRAMES_A_SECOND) * self._moving
        looks = canvas.theme, canvas.density, canvas.animated, canvas.hot, canvas.dragging
        if (asked := (QRectF(area), looks, beat)) != self._asked:
            self._asked = asked
            self._begin(drawing, canvas, area)

    @property
    def _moving(self) -> bool:
        return bool(self._drawn and self._drawn.moving)

    def _veil(self, canvas: Canvas, area: QRectF) -> None:
        """A picture of something else fades, unless its successor comes at once."""
        share = min(max((time.monotonic() - self._since) / _PATIENCE - 1, 0), 1)
        canvas.box(area.adjusted(-GAP, -GAP, GAP, GAP), faded(canvas.theme.paper, 0.6 * share))
        canvas.moving |= share < 1

    def _begin(self, drawing: Drawing, like: Canvas, area: QRectF) -> None:
        workspace, subject, density = self._workspace, self._subject, like.density
        in_motion = like.dragging or self._moving
        width, height = (math.ceil((end + ROOM) * density) for end in (area.right(), area.bottom()))

        def work() -> tuple[QImage, Canvas]:
            progress.report("" if in_motion else "Drawing")  # a bar for each frame would flicker
            image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
            image.setDevicePixelRatio(density)
            image.fill(Qt.GlobalColor.transparent)
            with QPainter(image) as painter, progress.unreported():
                drawing(canvas := replace(like, painter=painter, handles=[], moving=False), area)
            return image, canvas

        def done(drawn: tuple[QImage, Canvas]) -> None:
            if subject is self._subject:
                self._image, self._drawn = drawn
                self._drawn.handles = list(map(self._unhurried, self._drawn.handles))
                self._finished()

        workspace.errand(f"draw {id(self)}", workspace.holding_frame(work), done, interrupt=False)

    def _unhurried(self, handle: Handle) -> Handle:
        """With its tip found on a worker too, since that can mean a search through every row."""
        if not callable(find := handle.tip):
            return handle
        asked: QPointF | None = None

        def done(tip: Tip | None) -> None:
            self._tip = handle.key, tip
            self._finished()

        def last(at: QPointF) -> Tip | None:
            nonlocal asked
            if at != asked:
                asked = at
                self._workspace.errand("tip", lambda: find(at), done, interrupt=False)
            return self._tip[1] if self._tip[0] == handle.key else None

        return replace(handle, tip=last)

    def _outdate(self) -> None:
        self._asked = None
        if self._subject and self._subject[1] is not self._workspace.frame.analysis.data:
            self._subject = self._drawn = None  # they would keep the old rows in memory
