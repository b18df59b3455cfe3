"""The real window, worked through real mouse and key events."""

import time
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGraphicsSimpleTextItem

from pcaview.data.source import Source
from pcaview.live.workspace import Workspace
from pcaview.plotting.axes.axis_item import ThemedAxisItem
from pcaview.ui.panels.tabs import TABS
from pcaview.ui.window import MainWindow

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


class Driver:
    def __init__(self, settings, size=(1280, 800)):
        settings.setValue("animation", "off")
        self.workspace = Workspace()
        self.window = MainWindow(self.workspace, settings)
        self.window.resize(*size)
        self.window.show()
        self.window.activateWindow()

    def close(self):
        self.window.autosave.discard_all()
        self.window.close()
        self.window.deleteLater()
        self.workspace.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        # The next window is built three times faster without a style sheet.
        QApplication.instance().setStyleSheet("")

    @property
    def board(self):
        """Whichever is in front."""
        window = self.window
        if "presenter" in vars(window) and window.presenter.active:
            return window.presenter.plot_widget
        if window.pin_page.slide:
            return window.pin_page.plot_widget
        if window.view_host.data_page and not window.lesson_page.name:
            return window.view_host.data_page.plot_widget
        return (window.lesson_page if window.lesson_page.name else window.view_host).plot_widget

    @property
    def snapshot(self):
        return self.workspace.snapshot

    @property
    def scene(self):
        return self.workspace.snapshot.scene

    @property
    def view(self):
        return self.window.view_host.view

    @property
    def error(self):
        banner = self.window.messages.banner
        return banner.message.text() if banner.isVisible() else None

    @property
    def busy_worker(self):
        """On the open table, or on a slide's copy of it."""
        show = self.window.lesson_page.slide_show or self.window.pin_page.live
        own = show and any(workspace.busy_worker for workspace in show.workspaces)
        return self.workspace.busy_worker or own or self.board.rasteriser.busy

    def settle(self, seconds=120):
        """Until all work is done and painted. A paint can ask for more work."""
        deadline = time.monotonic() + seconds
        while True:
            QApplication.processEvents()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if not self.busy_worker:
                QApplication.processEvents()
                if not self.busy_worker:
                    return self
            assert time.monotonic() < deadline, "the workspace is still busy"
            time.sleep(0.001)

    def open(self, source, view=None):
        self.workspace.open(Source(source) if isinstance(source, Path) else Source(example=source))
        self.settle()
        return self.tab(view) if view else self

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        for event, at in ((QDragEnterEvent, QPoint(400, 300)), (QDropEvent, QPointF(400, 300))):
            made = event(at, Qt.DropAction.CopyAction, data, LEFT, PLAIN)
            QApplication.sendEvent(self.window, made)
        return self.settle()

    def tab(self, name):
        """Click a view's tab, or choose the view from the menu of the last tab."""
        bar, menu = self.window.tabs.bar, self.window.tabs.menu
        at = list(TABS).index(name) if name in TABS else len(TABS)
        QTest.mouseClick(bar, LEFT, PLAIN, bar.tabRect(at).center())
        if name not in TABS:
            entry = menu.actionGeometry(self.window.commands[name])
            QTest.mouseClick(menu, LEFT, PLAIN, entry.center())
            menu.close()
        return self.settle()

    def act(self, name):
        action = self.window.commands[name]
        assert action.isEnabled(), name
        action.trigger()
        return self.settle()

    def press(self, button):
        """A widget, or the label of a button under the view."""
        button = self.window.view_host.buttons[button] if isinstance(button, str) else button
        assert button.isVisible()
        QTest.mouseClick(button, LEFT, PLAIN, QPoint(8, button.height() // 2))
        return self.settle()

    def expand_options(self):
        for section in self.window.options.sections.values():
            section.set_expanded(True)
        return self

    def choose(self, control, text):
        """From a drop-down list, or the name of one in the options panel."""
        self.expand_options()
        control = self.window.options.controls[control] if isinstance(control, str) else control
        assert control.isVisible()
        at = control.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert at >= 0, text
        control.setCurrentIndex(at)
        control.activated.emit(at)
        return self.settle()

    def texts(self):
        """All that the picture writes, as one string."""
        self.board.refresh()
        self.board.viewport().repaint()
        texts = []
        for item in sorted(self.items(), key=lambda item: item.topLevelItem().zValue()):
            if isinstance(item, QGraphicsSimpleTextItem):
                texts.append(item.text())
            elif isinstance(item, ThemedAxisItem):
                texts += [*(text for _, text in item.labels), item.label.toPlainText()]
        return " ".join(texts)

    def items(self, kind=object):
        """Those that are shown, from back to front."""
        every = self.board.scene().items(Qt.SortOrder.AscendingOrder)
        return [item for item in every if item.isVisible() and isinstance(item, kind)]

    def place(self, target):
        """A point, or the key of a handle."""
        if not isinstance(target, QPointF):
            handle = self.board.handle(target)
            assert handle, f"no handle {target} among {[each.key for each in self.board.handles]}"
            target = handle.region.center() if handle.anchor is None else handle.anchor
        return target

    def hover(self, target):
        window = self.board.window()
        at = self.board.mapTo(window, self._pixel(target))
        for point in (at + QPoint(1, 0), at):  # Qt drops a move to where it thinks the pointer is
            QTest.mouseMove(window.windowHandle(), point)
        return self.settle().board.tip

    def click(self, target, held=PLAIN, button=LEFT):
        QTest.mouseClick(self.board.viewport(), button, held, self._pixel(target))
        return self.settle()

    def double_click(self, target):
        QTest.mouseDClick(self.board.viewport(), LEFT, PLAIN, at := self._pixel(target))
        QTest.mouseRelease(self.board.viewport(), LEFT, PLAIN, at)
        return self.settle()

    def drag(self, start, *path, held=PLAIN, steps=3):
        here = self.place(start)
        QTest.mousePress(self.board.viewport(), LEFT, held, self._pixel(here))
        for there in path:
            for step in range(1, steps + 1):
                QTest.mouseMove(
                    self.board.viewport(), self._pixel(here + (there - here) * (step / steps))
                )
                QApplication.processEvents()
            here = there
        QTest.mouseRelease(self.board.viewport(), LEFT, held, self._pixel(here))
        return self.settle()

    def wheel(self, target, notches):
        self.turn_wheel(target, notches)
        return self.settle()

    def turn_wheel(self, target, notches):
        at, phase = QPointF(self._pixel(target)), Qt.ScrollPhase.NoScrollPhase
        turn, buttons = QPoint(0, 120 * notches), Qt.MouseButton.NoButton
        event = QWheelEvent(
            at, self.board.mapToGlobal(at), QPoint(), turn, buttons, PLAIN, phase, False
        )
        QApplication.sendEvent(self.board.viewport(), event)

    def key(self, key, held=PLAIN):
        QTest.keyClick(QApplication.focusWidget() or self.board, key, held)
        return self.settle()

    def _pixel(self, target):
        return (self.place(target) * self.board.magnification).toPoint()
