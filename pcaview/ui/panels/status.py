"""The status line with its progress bars, and the banner that says what needs attention."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QStatusBar

from pcaview.live.worker import Worker
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.scene import Scene
from pcaview.plotting.theme import GAP, ROOM
from pcaview.runtime.formatting import counted
from pcaview.ui.panels.progress import Progress, task_progress
from pcaview.ui.style import icon
from pcaview.ui.widgets import Line, button, holding, icon_button, label, row


class Status(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(sizeGripEnabled=False)
        self._workspace = workspace
        self._analysis: object = None
        self.summary, self.news = Line("muted"), label(style="news")
        self.guesses = button(
            "", lambda: workspace.update(Scene, UndoStep.QUIET, view="table"), "link"
        )
        self._stale = QTimer(self, singleShot=True, interval=5000)
        self._stale.timeout.connect(self.news.clear)
        self.progress = Progress(self._computing, workspace.progressed, workspace.cancel)
        self.bar, self.cancel = self.progress.bar, self.progress.cancel
        self.task = task_progress(workspace.tasks)
        for progress in (self.progress, self.task):
            progress.bar.setMaximumWidth(120)
            progress.bar.setMinimumWidth(40)
        layout = row(self.summary, self.news, self.guesses, self.task, self.progress)
        layout.setContentsMargins(GAP, 0, GAP, 0)
        (line := holding(layout)).setFixedHeight(24)
        self.addWidget(line, 1)
        self.guesses.hide()
        workspace.changed.connect(self._describe)

    def flash(self, news: str) -> None:
        self.news.setText(self.fontMetrics().elidedText(news, Qt.TextElideMode.ElideMiddle, 320))
        self._stale.start()

    def _describe(self) -> None:
        if (
            self._workspace.ready
            and (analysis := self._workspace.snapshot.analysis) is not self._analysis
        ):
            self._analysis = analysis
            self.summary.say(analysis.summary())
            self.guesses.setText(
                f"{counted(len(analysis.table.notes), 'note')} on reading the file"
            )
            self.guesses.setVisible(bool(analysis.table.notes))

    def _computing(self) -> tuple[str, Worker] | None:
        worker = self._workspace.computing
        return (worker.doing, worker) if worker and worker.doing else None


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

    def withdraw(self, *starts: str) -> None:
        """Hide a message that begins with one of `starts`, because it is no longer true."""
        if self.message.text().startswith(starts):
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
