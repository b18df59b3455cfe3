"""Work that must finish, such as a save. No other work replaces it, and its end is always told."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from pcaview.live.worker import Worker
from pcaview.runtime.progress import Cancelled


@dataclass(eq=False)
class Task:
    title: str  # "Saving scores.csv"
    target: Hashable  # tasks with the same one run one after another
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[BaseException], object]  # with `Cancelled`, if the user stopped it
    worker: Worker | None = None  # once it has started


class Tasks(QObject):
    progressed = Signal()
    finished = Signal()  # the last task has ended, in whatever way

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.unfinished: list[Task] = []  # oldest first

    @property
    def workers(self) -> list[Worker]:
        return [task.worker for task in self.unfinished if task.worker]

    def start(self, task: Task) -> None:
        self.unfinished.append(task)
        self._start_next(task.target)

    def cancel(self, task: Task) -> None:
        if task.worker:
            task.worker.interrupt()
        else:
            self._end(task, task.failed, Cancelled())

    def _start_next(self, target: Hashable) -> None:
        task = next((each for each in self.unfinished if each.target == target), None)
        if task and not task.worker:
            task.worker = Worker(self)
            task.worker.progressed.connect(self.progressed)
            done, failed = (partial(self._end, task, tell) for tell in (task.done, task.failed))
            task.worker.request(task.work, done, failed)

    def _end(self, task: Task, tell: Callable[[Any], object], outcome: object) -> None:
        self.unfinished.remove(task)
        if task.worker:
            task.worker.close()
            task.worker.deleteLater()
        try:
            tell(outcome)
        finally:
            self._start_next(task.target)
            self.progressed.emit()
        if not self.unfinished:
            self.finished.emit()
