"""A message across the top of the window, with a button that acts on it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel

from pcaview.plotting.theme import GAP, ROOM
from pcaview.ui.style import icon
from pcaview.ui.widgets import button, icon_button, label, row


class Banner(QFrame):
    """For an error, or for information if it is `calm`."""

    def __init__(self, calm: bool = False) -> None:
        super().__init__()
        self.setObjectName("notice" if calm else "banner")
        self._lasting = False
        self._fix: Callable[[], object] = self.hide
        sign, self.message = QLabel(), label(wrap=True)
        sign.setPixmap((icon("note") if calm else icon("caution", "#c77700")).pixmap(16))
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.fix = button("", lambda: self._fix())
        self.setLayout(
            layout := row(
                sign, self.message, self.fix, icon_button("close", "Close this message", self.hide)
            )
        )
        layout.setContentsMargins(ROOM, 6, GAP, 6)
        layout.setStretch(1, 1)
        self.hide()

    def expire(self) -> None:
        """The user has moved on."""
        if not self._lasting:
            self.hide()

    def withdraw(self, *starts: str) -> None:
        """Hide a message that begins with one of `starts`, because it is no longer true."""
        if self.message.text().startswith(starts):
            self.hide()

    def show_message(
        self,
        message: str,
        fix: tuple[str, Callable[[], object]] | None = None,
        lasting: bool = False,
    ) -> None:
        self._lasting = lasting
        self.message.setText(message[:600])
        self.fix.setVisible(fix is not None)
        if fix:
            self.fix.setText(fix[0])
            self._fix = fix[1]
        self.show()
