"""What a worker is doing, with a progress bar and a button that cancels it."""

import time
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, SignalInstance
from PySide6.QtWidgets import QFrame, QProgressBar

from pcaview.live.tasks import Tasks
from pcaview.live.worker import Worker
from pcaview.ui.widgets import icon_button, label, row

_DELAY = 0.2  # seconds: work that ends sooner would only make the bar flicker
_WIDEST_TEXT = 220  # pixels


class ProgressBar(QFrame):
    def __init__(
        self,
        current: Callable[[], tuple[str, Worker] | None],
        progressed: SignalInstance,
        cancel: Callable[[], object],
        delay: float = _DELAY,
    ) -> None:
        """`current` gives the text to show and the worker to follow, or None if there is none."""
        super().__init__()
        self._current, self._delay = current, delay
        self.doing, self.bar = label(style="muted"), QProgressBar(textVisible=False)
        self.cancel = icon_button("close", "Cancel the calculation", cancel)
        self.setLayout(row(self.doing, self.bar, self.cancel))
        if delay:
            self.hide()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._follow)
        # Queued: a paint can start work, and the bar repaints at once when it is set.
        progressed.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        self._timer.start(0)

    def _follow(self) -> None:
        if not (current := self._current()):
            self._timer.stop()
            self.hide()
            return
        text, worker = current
        fraction, elide = worker.fraction, Qt.TextElideMode.ElideMiddle
        self.doing.setText(self.fontMetrics().elidedText(f"{text}…", elide, _WIDEST_TEXT))
        self.bar.setMaximum(0 if fraction is None else 100)
        self.bar.setValue(round(100 * min(max(fraction or 0, 0), 1)))
        early = worker.began + self._delay - time.monotonic()
        self.setVisible(early <= 0)
        if early > 0:
            self._timer.start(round(1000 * early) + 1)


def task_progress(tasks: Tasks, in_dialog: bool = False) -> ProgressBar:
    """The progress of the oldest task."""

    def current() -> tuple[str, Worker] | None:
        return next(((task.title, task.worker) for task in tasks.unfinished if task.worker), None)

    def cancel() -> None:
        if tasks.unfinished:
            tasks.cancel(tasks.unfinished[0])

    progress = ProgressBar(current, tasks.progressed, cancel, 0 if in_dialog else _DELAY)
    progress.cancel.setToolTip("Stop saving or copying")
    progress.cancel.setAccessibleName(progress.cancel.toolTip())
    progress.cancel.setVisible(not in_dialog)
    return progress
