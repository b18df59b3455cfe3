"""A small modal dialog whose buttons close it and then act."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from pcaview.plotting.theme import ROOM
from pcaview.ui.widgets import Part, button, column, label

_WIDTH = 500


class MessageDialog(QDialog):
    def __init__(self, window: QWidget, title: str) -> None:
        """It takes the place of any open question with the same title."""
        for other in window.findChildren(MessageDialog):
            if other.isVisible() and other.windowTitle() == title:
                other.reject()
        super().__init__(window)
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.finished.connect(self.deleteLater)

    def answer(
        self, text: str, run: Callable[[], object] | None = None, primary: bool = False
    ) -> QPushButton:
        """A button. One with nothing to `run` does the same as Escape."""

        def press() -> None:
            self.done(bool(run))
            if run:
                run()

        made = button(text, press, "primary" * primary)
        made.setAutoDefault(True)
        made.setDefault(primary)
        return made

    def ask(self, heading: str, explanation: str, *parts: Part) -> None:
        words = label(heading, "heading", wrap=True), label(explanation, "muted", wrap=True)
        self.setLayout(column(*words, *parts, margin=ROOM, gap=12))
        for each in self.findChildren(QPushButton):
            if each.isDefault():
                each.setFocus()
        self.setFixedSize(_WIDTH, self.heightForWidth(_WIDTH))
        self.show()
