"""The status line with its progress bar, and the banner that says what needs attention."""

import time
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QProgressBar, QStatusBar

from pcaview.canvas.theme import GAP, ROOM
from pcaview.core.words import counted
from pcaview.live.workspace import Step, Workspace
from pcaview.ui.style import icon
from pcaview.ui.widgets import Line, button, holding, icon_button, label, row

_PATIENCE = 0.2  # seconds: work that ends sooner would only make the bar flicker


class Status(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(sizeGripEnabled=False)
        self._workspace = workspace
        self._analysis: object = None
        self.summary, self.doing = Line("muted"), label(style="muted")
        self.guesses = button("", lambda: workspace.show(Step.QUIET, view="table"), "link")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(120)
        self.cancel = icon_button("close", "Cancel", workspace.cancel)
        self.news = label(style="news")
        self._stale = QTimer(self, singleShot=True, interval=5000)
        self._stale.timeout.connect(self.news.clear)
        self.progress = holding(row(self.doing, self.bar, self.cancel))
        line = holding(layout := row(self.summary, self.news, self.guesses, self.progress))
        layout.setContentsMargins(GAP, 0, GAP, 0)
        line.setFixedHeight(24)
        self.addWidget(line, 1)
        self.progress.hide()
        self.guesses.hide()
        self._patience = QTimer(self, singleShot=True)
        self._patience.timeout.connect(self._follow_work)
        workspace.changed.connect(self._describe)
        # Queued: a paint can start work, and the bar repaints at once when it is set.
        workspace.progressed.connect(self._follow_work, Qt.ConnectionType.QueuedConnection)

    def flash(self, news: str) -> None:
        self.news.setText(self.fontMetrics().elidedText(news, Qt.TextElideMode.ElideMiddle, 320))
        self._stale.start()

    def _describe(self) -> None:
        if (
            self._workspace.ready
            and (analysis := self._workspace.frame.analysis) is not self._analysis
        ):
            self._analysis = analysis
            self.summary.say(analysis.summary())
            self.guesses.setText(
                f"{counted(len(analysis.table.notes), 'note')} on reading the file"
            )
            self.guesses.setVisible(bool(analysis.table.notes))

    def _follow_work(self) -> None:
        if not (worker := self._workspace.at_work) or not worker.doing:
            self._patience.stop()
            self.progress.hide()
            return
        fraction = worker.fraction
        self.doing.setText(f"{worker.doing}…")
        self.bar.setMaximum(0 if fraction is None else 100)
        self.bar.setValue(round(100 * min(max(fraction or 0, 0), 1)))
        early = worker.began + _PATIENCE - time.monotonic()
        self.progress.setVisible(early <= 0)
        if early > 0:
            self._patience.start(round(1000 * early) + 1)


class Banner(QFrame):
    """For what went wrong; or, if it is `calm`, for what is only worth knowing."""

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
            layout := row(sign, self.message, self.fix, icon_button("close", "Dismiss", self.hide))
        )
        layout.setContentsMargins(ROOM, 6, GAP, 6)
        layout.setStretch(1, 1)
        self.hide()

    def expire(self) -> None:
        """The user has moved on."""
        if not self._lasting:
            self.hide()

    def say(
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
