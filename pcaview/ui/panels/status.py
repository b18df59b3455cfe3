"""The status line with its progress bars. It names every step that was applied to the table."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QStatusBar

from pcaview.live.worker import Worker
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.scene import Scene
from pcaview.plotting.theme import GAP
from pcaview.runtime.formatting import counted
from pcaview.ui.widgets import ElidedLabel, button, frame, label, row
from pcaview.ui.widgets.progress import ProgressBar, task_progress


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(sizeGripEnabled=False)
        self._workspace = workspace
        self._components: object = None
        self._own_summary = ""
        self._other_summary: str | None = None
        self.summary, self.news = ElidedLabel("muted"), label(style="news")
        self.reading_notes = button(
            "", lambda: workspace.update(Scene, UndoStep.QUIET, view="table"), "link"
        )
        self._stale = QTimer(self, singleShot=True, interval=5000)
        self._stale.timeout.connect(self.news.clear)
        self.progress = ProgressBar(self._computing, workspace.progressed, workspace.cancel)
        self.bar, self.cancel = self.progress.bar, self.progress.cancel
        self.task = task_progress(workspace.tasks)
        for progress in (self.progress, self.task):
            progress.bar.setMaximumWidth(120)
            progress.bar.setMinimumWidth(40)
        layout = row(self.summary, self.news, self.reading_notes, self.task, self.progress)
        layout.setContentsMargins(GAP, 0, GAP, 0)
        (line := frame(layout)).setFixedHeight(24)
        self.addWidget(line, 1)
        self.reading_notes.hide()
        self.reading_notes.setToolTip("Open the Data tab, which lists these notes under the table.")
        workspace.changed.connect(self._describe)

    def show_message(self, news: str) -> None:
        self.news.setText(self.fontMetrics().elidedText(news, Qt.TextElideMode.ElideMiddle, 320))
        self._stale.start()

    def describe_instead(self, summary: str | None) -> None:
        """While other analyses hide the work. None goes back to the work's own summary."""
        self._other_summary = summary
        self.summary.set_text(self._own_summary if summary is None else summary)

    def _describe(self) -> None:
        if self._workspace.ready and self._workspace.snapshot.components is not self._components:
            snapshot = self._workspace.snapshot
            self._components, analysis = snapshot.components, snapshot.analysis
            self._own_summary = snapshot.summary()
            self.describe_instead(self._other_summary)
            self.reading_notes.setText(
                f"{counted(len(analysis.table.notes), 'note')} about the file"
            )
            self.reading_notes.setVisible(bool(analysis.table.notes))

    def _computing(self) -> tuple[str, Worker] | None:
        worker = self._workspace.computing
        return (worker.doing, worker) if worker and worker.doing else None
