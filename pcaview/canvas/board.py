"""The widget that shows a picture, and passes the mouse and keyboard to its handles."""

import sys
import time
from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from pcaview.canvas.canvas import LINE, Canvas, Drawing, text_width, wrapped
from pcaview.canvas.handle import Cursor, Drag, Handle, Pointer, Tip
from pcaview.canvas.theme import GAP, LIGHT, ROOM, Type, faded

# At 720 lines this much room makes captions 32 pixels high, and tick labels 24.
PROJECTOR = (467, 329)

Event = TypeVar("Event")

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


def _reported(handler: Callable[["Board", Event], None]) -> Callable[["Board", Event], None]:
    """PySide6 can crash on an exception that escapes an event handler, so none may."""

    @wraps(handler)
    def guarded(board: "Board", event: Event) -> None:
        try:
            handler(board, event)
        except Exception:
            board.let_go()
            sys.excepthook(*sys.exc_info())

    return guarded


class Board(QWidget):
    painted = Signal()
    term_clicked = Signal(str)

    def __init__(self, draw: Drawing, largest: float = 1) -> None:
        """The picture is magnified up to `largest` times, as long as it has a projector's room."""
        super().__init__()
        self.draw, self.theme, self.animated = draw, LIGHT, True
        self._largest = largest
        self.handles: list[Handle] = []
        self.tip: Tip | None = None
        self._pointer: QPointF | None = None
        self._press: Pointer | None = None
        self._held: Handle | None = None
        self._path: list[QPointF] = []
        self._focused: Hashable = None
        self._subject: object = None
        self._next_frame = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._next_frame.timeout.connect(self.update)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def magnification(self) -> float:
        fits = min(self.width() / PROJECTOR[0], self.height() / PROJECTOR[1])
        return min(max(fits, 1), self._largest)

    @property
    def pointer(self) -> QPointF | None:
        return self._pointer

    def handle(self, key: Hashable) -> Handle | None:
        return next((handle for handle in self.handles if handle.key == key), None)

    def shows(self, *subject: object) -> None:
        """When the subject changes, the old handles and any drag on them mean nothing."""
        if subject != self._subject:
            self._subject, self.handles = subject, []
            self.let_go()

    def let_go(self) -> None:
        self._press, self._held, self._path = None, None, []

    @_reported
    def paintEvent(self, event: QPaintEvent) -> None:
        began, dragging = time.monotonic(), self._held if self._path else None
        hot = dragging or self._under(self._pointer, "cursor") or self.handle(self._focused)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.theme.paper)
            painter.scale(self.magnification, self.magnification)
            area = QRectF(QPointF(), self.size().toSizeF() / self.magnification)
            key = hot.key if hot else None
            canvas = Canvas(painter, self.theme, True, self.animated, key, bool(dragging))
            canvas.explain = self.term_clicked.emit
            self.draw(canvas, area.adjusted(ROOM, ROOM - 4, -ROOM, -GAP))
            self.handles = canvas.handles
            if (focused := self.handle(self._focused)) and focused.anchor is not None:
                canvas.circle(focused.anchor, 14, None, self.theme.accent, 1.5, dashed=True)
            self.tip = None if dragging or canvas.moving else self._tip()
            if self.tip and self._pointer is not None:
                _draw_tip(canvas, area, self._pointer, self.tip)
        if canvas.moving:
            self._next_frame.start(max(1, int(16 - 1000 * (time.monotonic() - began))))
        self.painted.emit()

    @_reported
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press, self._focused = self._pointer_of(event), None
            self._held = self._under(self._press.at, "drag")

    @_reported
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = at = self._pointer_of(event).at
        press = self._press
        if press and (self._path or (at - press.at).manhattanLength() > 3):
            self._path = [*(self._path or [press.at]), at]
            self._drag(done=False)
        else:
            handle = self._under(at, "cursor")
            self.setCursor(handle.cursor if handle and handle.cursor else Cursor.ArrowCursor)
        self.update()

    @_reported
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self._press:
            return
        if self._path:
            self._drag(done=True)
        elif (handle := self._under(self._press.at, "click", "drag")) and handle.click:
            handle.click(self._press)
        self.let_go()
        self.mouseMoveEvent(event)

    @_reported
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        handle = self._under(self._pointer_of(event).at, "double_click", "click")
        if handle and handle.double_click:
            handle.double_click()
            self.update()
        else:
            self.mousePressEvent(event)

    @_reported
    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel(event.position() / self.magnification, event.angleDelta().y() / 120)

    @_reported
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space goes from handle to handle; arrows drag it, Enter clicks it, + and - zoom."""
        reachable = [handle for handle in self.handles if handle.anchor is not None]
        keys = [handle.key for handle in reachable]
        at = keys.index(self._focused) if self._focused in keys else -1
        key, shift = Qt.Key(event.key()), Qt.KeyboardModifier.ShiftModifier in event.modifiers()
        handle = reachable[at] if at >= 0 else next((h for h in reachable if h.drag), None)
        if key == Qt.Key.Key_Space and reachable:
            self._focused = keys[(max(at, 0) - 1 if shift else at + 1) % len(keys)]
        elif not handle or handle.anchor is None:
            event.ignore()
        elif key in _ARROWS and handle.drag:
            self._focused = handle.key
            end = handle.anchor + QPointF(*_ARROWS[key]) * handle.step * (5 if shift else 1)
            handle.drag(Drag(Pointer(handle.anchor), [handle.anchor, end], done=True))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and handle.click:
            handle.click(Pointer(handle.anchor))
        elif key in _ZOOM_KEYS:
            self._wheel(handle.anchor, _ZOOM_KEYS[key])
        else:
            event.ignore()
        if event.isAccepted():
            self.repaint()  # at once: the next key must find the handle in its new place

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._focused = None
        self.update()

    def _drag(self, done: bool) -> None:
        if self._held and self._held.drag and self._press:
            if self._held.cursor is Cursor.OpenHandCursor:
                self.setCursor(Cursor.ClosedHandCursor)
            self._held.drag(Drag(self._press, self._path, done))

    def _wheel(self, at: QPointF, notches: float) -> None:
        if (handle := self._under(at, "wheel")) and handle.wheel and not self._path:
            handle.wheel(at, notches)
            self.update()

    def _tip(self) -> Tip | None:
        handle = self._under(self._pointer, "tip")
        if not handle or not handle.tip or self._pointer is None:
            return None
        return Tip(handle.tip) if isinstance(handle.tip, str) else handle.tip(self._pointer)

    def _under(self, point: QPointF | None, *offers: str) -> Handle | None:
        if point is None:
            return None
        offering = (h for h in reversed(self.handles) if any(getattr(h, o) for o in offers))
        return next((handle for handle in offering if handle.holds(point)), None)

    def _pointer_of(self, event: QMouseEvent) -> Pointer:
        held = event.modifiers()
        return Pointer(
            event.position() / self.magnification,
            Qt.KeyboardModifier.ShiftModifier in held,
            Qt.KeyboardModifier.ControlModifier in held,
        )


def _draw_tip(canvas: Canvas, area: QRectF, pointer: QPointF, tip: Tip) -> None:
    theme, style = canvas.theme, Type.STRONG if tip.lines else Type.BODY
    if tip.ring is not None:
        canvas.circle(tip.ring, 8, None, theme.ink, 1.5)
    title = wrapped(tip.title, 260, style)[:6]
    names = min(max((text_width(name) for name, _ in tip.lines), default=0), 180)
    values = min(max((text_width(value) for _, value in tip.lines), default=0), 160)
    width = max(
        min(max(text_width(line, style) for line in title or [""]), 260), names + values + ROOM
    )
    card = QRectF(0, 0, width + 2 * GAP, (len(title) + len(tip.lines)) * LINE + 12)
    x, y = pointer.x() + ROOM, pointer.y() + ROOM
    card.moveTo(
        x if x + card.width() < area.right() else max(0, pointer.x() - ROOM - card.width()),
        y if y + card.height() < area.bottom() else max(0, pointer.y() - GAP - card.height()),
    )
    canvas.box(card.adjusted(-1, 0, 1, 3), faded("black", 0.08), radius=7)
    canvas.box(card, theme.panel if theme.dark else theme.paper, theme.border, radius=6)
    at = card.topLeft() + QPointF(GAP, 6 + LINE / 2)
    for line in title:
        canvas.text(at, line, type_=style, width=width)
        at += QPointF(0, LINE)
    for name, value in tip.lines:
        canvas.text(at, name, theme.muted, width=names)
        canvas.text(at + QPointF(width, 0), value, align=1, width=values)
        at += QPointF(0, LINE)
