"""The pyqtgraph view that shows a drawing in the window, in a lesson or on a projector."""

import time
from collections.abc import Hashable

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)

from pcaview.plotting.annotations.tooltip import draw_tooltip
from pcaview.plotting.canvas import Canvas, Drawing, Pending
from pcaview.plotting.interaction.gestures import Gestures, report_exceptions
from pcaview.plotting.interaction.handle import Handle, Tooltip
from pcaview.plotting.points.rasteriser import Rasteriser
from pcaview.plotting.rendering.item_pool import ItemPool
from pcaview.plotting.theme import GAP, LIGHT, ROOM, brush

# At 720 lines this much room makes text 28 pixels high, and tick labels 26.
PROJECTOR = (436, 306)
_FRAME = 16  # milliseconds


class PlotWidget(pg.GraphicsView):
    painted = Signal()
    zooms_changed = Signal()  # which plots are in the drawing
    term_clicked = Signal(str)

    def __init__(self, draw: Drawing, largest: float = 1) -> None:
        """The drawing is magnified up to `largest` times, as long as it has a projector's room."""
        self._largest, self._room = largest, PROJECTOR
        super().__init__(useOpenGL=False)
        self.draw, self.theme, self.animated = draw, LIGHT, True
        self.gestures, self.rasteriser = Gestures(), Rasteriser(self)
        self.rasteriser.finished.connect(self._resume, Qt.ConnectionType.QueuedConnection)
        self.tip: Tooltip | None = None
        self.zooms: set[str] = set()
        self.axis_names: list[str] = []  # of the last drawing
        self._items = ItemPool(self.addItem)
        self._skipped: QMouseEvent | None = None  # the last move of a drag that had to wait
        self._subject: tuple[object, ...] = ()
        self._finished: object = None  # the drawing that was last drawn to its end
        self._outdated, self._hovering = True, False
        self._next_frame = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._next_frame.timeout.connect(self.refresh)
        self.setCentralItem(self.gestures)
        # Items change only while a frame is drawn, so they need not ask for repaints of their own.
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setAcceptDrops(False)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.scene().setItemIndexMethod(self.scene().ItemIndexMethod.NoIndex)
        self.scene().setClickRadius(4)
        self.scene().setMoveDistance(3)
        pg.setConfigOption("mouseRateLimit", 0)  # it would drop the last move of a quick gesture

    @property
    def magnification(self) -> float:
        fits = min(self.width() / self._room[0], self.height() / self._room[1])
        return min(max(fits, 1), self._largest)

    def magnify_up_to(self, largest: float) -> None:
        if largest != self._largest:
            self._largest = largest
            self.resizeEvent(None)

    @property
    def handles(self) -> list[Handle]:
        return self.gestures.handles

    def handle(self, key: Hashable) -> Handle | None:
        return self.gestures.handle(key)

    def set_room(self, room: tuple[int, int]) -> None:
        """The least width and height that magnification leaves to the drawing."""
        if room != self._room:
            self._room = room
            self.resizeEvent(None)

    def shows(self, drawing: object = None, data: object = None) -> None:
        """When either of these changes, the old handles, a drag and a tooltip mean nothing."""
        if (drawing, data) != self._subject:
            self._subject, self._hovering, self.tip = (drawing, data), False, None
            self.gestures.handles, self.gestures.held = [], None

    def refresh(self) -> None:
        """Draw the drawing again before it is next painted."""
        self._outdated = True
        if not self.rasteriser.blocking:
            self.viewport().update()

    def clear(self) -> None:
        """Hide every item, so that none keeps a table in memory."""
        self.shows()
        self._items.begin().end()

    @report_exceptions
    def paintEvent(self, event: QPaintEvent) -> None:
        began, moving = time.monotonic(), False
        try:
            if self._outdated or self._next_frame.isActive():
                self._outdated = False
                moving = self._draw()
        finally:
            super().paintEvent(event)
        if moving:
            self._next_frame.start(max(1, int(_FRAME - 1000 * (time.monotonic() - began))))
        self.painted.emit()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        scale = self.magnification
        self.range = QRectF(0, 0, (self.width() - 1) / scale, (self.height() - 1) / scale)
        self.centralWidget.setGeometry(self.range)
        self.setSceneRect(self.range)
        self.setTransform(QTransform.fromScale(scale, scale))
        self.sigDeviceTransformChanged.emit(self)
        self._outdated = True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.gestures.note_press(event.position() / self.magnification, event.modifiers())
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.gestures.note_press(event.position() / self.magnification, event.modifiers())
        super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._skipped = event.clone() if self.gestures.held and self.rasteriser.blocking else None
        if not self._skipped:
            super().mouseMoveEvent(event)
            self._follow(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._skipped = None
        super().mouseReleaseEvent(event)
        self._follow(event)

    @report_exceptions
    def wheelEvent(self, event: QWheelEvent) -> None:
        at, self._hovering = event.position() / self.magnification, False
        if (handle := self.gestures.under(at, "wheel")) and handle.wheel:
            handle.wheel(at, event.angleDelta().y() / 120)
        elif not self.gestures.held:
            super().wheelEvent(event)
        self.refresh()

    @report_exceptions
    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.gestures.press_key(event))
        if event.isAccepted():
            self._outdated = True
            self.viewport().repaint()  # at once: the next key must find the handle in its new place

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.gestures.pointer = None
        self.refresh()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.gestures.focused = None
        self.refresh()

    def _resume(self) -> None:
        self.rasteriser.collect()
        if self._skipped:
            self.mouseMoveEvent(self._skipped)
        self.refresh()

    @report_exceptions
    def _follow(self, event: QMouseEvent) -> None:
        self.gestures.pointer = event.position() / self.magnification
        self._hovering = not event.buttons()
        self.viewport().setCursor(self.gestures.shown_cursor)
        self.refresh()

    def _draw(self) -> bool:
        """Returns whether the drawing is in motion."""
        gestures, scale, theme = self.gestures, self.magnification, self.theme
        page, hot = QRectF(QPointF(), self.size().toSizeF() / scale), gestures.hot
        canvas = Canvas(
            self._items.begin(),
            theme,
            live=True,
            animated=self.animated,
            hot=hot.key if hot else None,
            dragging=bool(gestures.held),
            magnification=scale,
            density=scale * self.devicePixelRatioF(),
            explain=self.term_clicked.emit,
        )
        if self.backgroundBrush() != brush(theme.background):  # setting it asks for another paint
            self.setBackground(theme.background)
        self._next_frame.stop()
        self.rasteriser.collect()
        try:
            self.draw(canvas, page.adjusted(ROOM, ROOM - 4, -ROOM, -GAP))
            self._finished = self._subject[:1]
        except Pending as pending:
            if self._finished == self._subject[:1] and not str(pending):
                return False  # the last drawing stays until the next one is ready
            self._finished = None
            canvas.paragraph(page, str(pending) or "Drawing…", centred=True)
        except Exception:
            canvas.finish()  # or the last drawing would show through what there is of this one
            raise
        gestures.handles, self.axis_names = canvas.handles, canvas.axis_names
        if self.zooms != canvas.zooms:
            self.zooms = canvas.zooms
            self.zooms_changed.emit()
        if (focused := self.handle(gestures.focused)) and focused.anchor is not None:
            canvas.circle(focused.anchor, 14, None, theme.accent, 1.5, dashed=True)
        self.tip = gestures.tip() if self._hovering and not canvas.moving else None
        if self.tip and gestures.pointer is not None:
            draw_tooltip(canvas, page, gestures.pointer, self.tip)
        canvas.finish()
        if canvas.outdated:
            self.rasteriser.start(canvas.outdated)
        return canvas.moving
