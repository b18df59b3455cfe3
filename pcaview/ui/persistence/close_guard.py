"""Before the window closes, it waits for whatever is being saved."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from pcaview.live.tasks import Tasks
from pcaview.ui.dialogs.message_dialog import MessageDialog
from pcaview.ui.widgets import row
from pcaview.ui.widgets.progress import task_progress


class CloseGuard(QObject):
    def __init__(self, window: QWidget, tasks: Tasks) -> None:
        super().__init__(window)
        self._window, self._tasks = window, tasks
        self._dialog: MessageDialog | None = None
        self._then: Callable[[], object] | None = None
        tasks.finished.connect(self._go_on)

    def may_close(self) -> bool:
        """If not, this closes the window once the tasks have finished."""
        if self._tasks.unfinished:
            self.wait(self._window.close)
        return not self._tasks.unfinished

    def wait(self, then: Callable[[], object]) -> None:
        """Show the tasks' progress, and call `then` if they all succeed."""
        if self._dialog:
            return
        self._then, self._dialog = then, (dialog := MessageDialog(self._window, "Quit"))
        dialog.finished.connect(self._forget_dialog)
        dialog.rejected.connect(self._forget_next_step)
        dialog.ask(
            "pcaview will close when it has finished saving.",
            "If you stop it now, nothing is written and any older file stays as it is.",
            task_progress(self._tasks, in_dialog=True),
            row(
                dialog.answer("Stop and quit", self._stop),
                None,
                dialog.answer("Do not quit", primary=True),
            ),
        )

    def stay_open(self) -> None:
        """There is a message that the user has to read."""
        if self._dialog:
            self._dialog.reject()

    def _stop(self) -> None:
        self._then = self._window.close
        for task in self._tasks.unfinished[::-1]:
            self._tasks.cancel(task)

    def _go_on(self) -> None:
        then, self._then = self._then, None
        if self._dialog:
            self._dialog.accept()
        if then:
            then()

    def _forget_dialog(self) -> None:
        self._dialog = None

    def _forget_next_step(self) -> None:
        self._then = None
