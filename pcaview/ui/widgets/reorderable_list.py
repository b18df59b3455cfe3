"""A list in which one run of rows can be rearranged, with the mouse or the keyboard."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QListWidget


class ReorderableList(QListWidget):
    """It only makes requests, which count the `movable` rows from 0. Its owner fills it again."""

    move_requested = Signal(int, int)
    edit_requested = Signal(int)
    remove_requested = Signal(int)
    menu_requested = Signal(int, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.movable = range(0)
        self._press: QPoint | None = None  # on a movable row
        self._gap: int | None = None  # during a drag, how many of the rows are above the pointer

    def event(self, event: QEvent) -> bool:
        overriding = isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride
        if overriding and event.key() == Qt.Key.Key_Delete and self._current is not None:  # type: ignore[attr-defined]
            event.accept()  # or the window's own shortcut would take the key
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at, key = self._current, Qt.Key(event.key())
        steps = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
        if at is not None and key in steps and Qt.KeyboardModifier.AltModifier in event.modifiers():
            self._move(at, at + steps[key])
        elif at is not None and key is Qt.Key.Key_F2:
            self.edit_requested.emit(at)
        elif at is not None and key is Qt.Key.Key_Delete:
            self.remove_requested.emit(at)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() is QContextMenuEvent.Reason.Mouse
        row = self.indexAt(event.pos()).row() if by_mouse else self.currentRow()
        if row in self.movable:
            self.menu_requested.emit(self.movable.index(row), event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, left = event.position().toPoint(), event.button() is Qt.MouseButton.LeftButton
        self._press = at if left and self.indexAt(at).row() in self.movable else None
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self._press is None:
            super().mouseMoveEvent(event)
        elif (at - self._press).manhattanLength() > QApplication.startDragDistance():
            middles = (self.visualItemRect(self.item(row)).center().y() for row in self.movable)
            self._gap = sum(middle < at.y() for middle in middles)
            self.scrollToItem(self.item(self.movable[min(self._gap, len(self.movable) - 1)]))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at, gap, self._press, self._gap = self._current, self._gap, None, None
        if at is not None and gap is not None:
            self.viewport().update()
            self._move(at, gap - (gap > at))
        elif event.button() is Qt.MouseButton.LeftButton:  # Qt takes any button for a click
            super().mouseReleaseEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None and self.movable:
            row = self.visualItemRect(self.item(self.movable[max(self._gap - 1, 0)]))
            y = row.bottom() if self._gap else row.top()
            with QPainter(self.viewport()) as painter:
                painter.fillRect(row.left() + 4, y - 1, row.width() - 8, 2, self.palette().accent())

    @property
    def _current(self) -> int | None:
        return self.movable.index(self.currentRow()) if self.currentRow() in self.movable else None

    def _move(self, at: int, to: int) -> None:
        if at != to and 0 <= to < len(self.movable):
            self.move_requested.emit(at, to)
            self.setCurrentRow(self.movable[to])
