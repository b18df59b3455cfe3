"""Passes the clicks and drags of a pyqtgraph scene, and the keys, to a drawing's handles."""

import sys
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, ParamSpec

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from pcaview.plotting.interaction.handle import Cursor, Drag, Handle, Pointer, Tooltip

P = ParamSpec("P")

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


def report_exceptions(handler: Callable[P, None]) -> Callable[P, None]:
    """pyqtgraph hides an exception that escapes an event handler, and PySide6 can crash on it."""

    @wraps(handler)
    def guarded(*arguments: P.args, **options: P.kwargs) -> None:
        try:
            handler(*arguments, **options)
        except Exception:
            sys.excepthook(*sys.exc_info())

    return guarded


class Gestures(pg.GraphicsWidget):
    """It lies over all the other items. An event that no handle takes goes on to them."""

    def __init__(self) -> None:
        super().__init__()
        self.handles: list[Handle] = []
        self.pointer: QPointF | None = None
        self.focused: Hashable = None  # key of the handle that has the keyboard
        self.held: Handle | None = None
        self._path: list[QPointF] = []
        self._press = Pointer(QPointF())  # where a button last went down, and with which keys
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        self.setZValue(1e9)

    @property
    def hot(self) -> Handle | None:
        return self.held or self.under(self.pointer, "cursor") or self.handle(self.focused)

    @property
    def shown_cursor(self) -> Cursor:
        handle = self.held or self.under(self.pointer, "cursor")
        cursor = handle.cursor if handle and handle.cursor else Cursor.ArrowCursor
        return Cursor.ClosedHandCursor if self.held and cursor is Cursor.OpenHandCursor else cursor

    def note_press(self, at: QPointF, held: Qt.KeyboardModifier) -> None:
        modifier, self.focused = Qt.KeyboardModifier, None
        if not self.held:
            self._press = Pointer(
                at, modifier.ShiftModifier in held, modifier.ControlModifier in held
            )

    def handle(self, key: Hashable) -> Handle | None:
        return next((handle for handle in self.handles if handle.key == key), None)

    def under(self, point: QPointF | None, *offers: str) -> Handle | None:
        if point is None:
            return None
        offering = (h for h in reversed(self.handles) if any(getattr(h, o) for o in offers))
        return next((handle for handle in offering if handle.holds(point)), None)

    def tip(self) -> Tooltip | None:
        handle = self.under(self.pointer, "tip")
        if not handle or not handle.tip or self.pointer is None:
            return None
        return Tooltip(handle.tip) if isinstance(handle.tip, str) else handle.tip(self.pointer)

    @report_exceptions
    def mouseDragEvent(self, event: Any, key: Hashable = None) -> None:
        """`key` is given by an item that is its handle's own."""
        if event.isStart() and event.button() == Qt.MouseButton.LeftButton:
            press = self._press
            handle = self.handle(key) if key else self.under(press.at, "drag")
            self.held = handle if handle and handle.grabs(press) else None
            self._path = [press.at]
        if held := self.held:
            event.accept()
            self._path = [*self._path, QPointF(event.scenePos())]
            self.held = None if event.isFinish() else held
            if held.drag:
                held.drag(Drag(self._press, self._path, event.isFinish()))

    @report_exceptions
    def mouseClickEvent(self, event: Any) -> None:
        pointer = self._press
        twice = self.under(pointer.at, "double_click", "click") if event.double() else None
        if event.button() == Qt.MouseButton.RightButton:
            if (handle := self.under(pointer.at, "right_click")) and handle.right_click:
                handle.right_click(pointer)
        elif event.button() != Qt.MouseButton.LeftButton:
            return
        elif twice and twice.double_click:
            twice.double_click()
        elif (handle := self.under(pointer.at, "click", "drag")) and handle.click:
            handle.click(pointer)
        event.accept()

    def press_key(self, event: QKeyEvent) -> bool:
        """Space goes from handle to handle; arrows drag it, Enter clicks it, + and - zoom.

        Returns whether the key was one of these.
        """
        reachable = [handle for handle in self.handles if handle.anchor is not None]
        keys = [handle.key for handle in reachable]
        at = keys.index(self.focused) if self.focused in keys else -1
        key, shift = Qt.Key(event.key()), Qt.KeyboardModifier.ShiftModifier in event.modifiers()
        usual = [h for h in reachable if h.zoom] or [h for h in reachable if h.drag]
        first = next(iter(usual), None)
        handle = reachable[at] if at >= 0 else first
        if key == Qt.Key.Key_Space and reachable:
            self.focused = keys[(max(at, 0) - 1 if shift else at + 1) % len(keys)]
        elif not handle or handle.anchor is None:
            return False
        elif key in _ARROWS and handle.drag:
            self.focused = handle.key
            end = handle.anchor + QPointF(*_ARROWS[key]) * handle.step * (5 if shift else 1)
            handle.drag(Drag(Pointer(handle.anchor), [handle.anchor, end], done=True))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and handle.click:
            handle.click(Pointer(handle.anchor))
        elif (
            key in _ZOOM_KEYS and (plot := self.under(handle.anchor, "zoom") or first) and plot.zoom
        ):
            plot.zoom(_ZOOM_KEYS[key])
        else:
            return False
        return True
