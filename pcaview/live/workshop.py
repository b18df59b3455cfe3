"""The Frame on show, and the workers that pictures and panels set to work on it."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from pcaview.core import child
from pcaview.core.problem import explain
from pcaview.live.job import Job, Outcome
from pcaview.live.tasks import Tasks
from pcaview.live.worker import Worker
from pcaview.model.frame import Frame

T = TypeVar("T")


class Workshop(QObject):
    redraw = Signal()  # the Frame, or anything else that a picture shows
    progressed = Signal()
    failed = Signal(str, object)  # a sentence, and the Document that could not be worked out

    def __init__(self, frame: Frame | None, inline: bool) -> None:
        super().__init__()
        self._frame, self._inline = frame, inline
        self._main = self._worker()  # which makes the next Frame
        self._preview = self._worker()  # which meanwhile applies a new Scene to the last one
        self._errands: dict[str, Worker] = {}
        self._jobs: dict[str, Job] = {}
        self.tasks = Tasks(self)

    @property
    def ready(self) -> bool:
        """Whether there is a Frame yet."""
        return self._frame is not None

    @property
    def frame(self) -> Frame:
        """The last that was worked out. It lags behind the Document while the worker is busy."""
        assert self._frame
        return self._frame

    @property
    def at_work(self) -> Worker | None:
        """A worker that is busy, with a task or with anything else."""
        return self.computing or next(iter(self.tasks.workers), None)

    @property
    def computing(self) -> Worker | None:
        """Of the workers that Cancel stops, the one that has been at its job the longest."""
        busy = (worker for worker in self._workers() if worker.busy)
        return min(busy, key=lambda worker: worker.began, default=None)

    @property
    def stopped(self) -> bool:
        """Whether Cancel has left something that was derived undone."""
        return any(job.stopped and not job.long for job in [*self._jobs.values()])

    def derive(
        self,
        name: str,
        basis: object,
        key: Hashable,
        work: Callable[[], T],
        ended: Callable[[], None] | None = None,
    ) -> T | None:
        """The result of `work`, which runs on a worker when `basis` or `key` is new.

        Meanwhile this gives the last result if only the key has changed, and otherwise None.
        A panel gives its own `ended`, which spares the picture a redraw.
        """
        return self._ask(name, basis, key, work, ended or self.redraw.emit, long=False).value

    def job(self, name: str, basis: object, key: Hashable, work: Callable[[], T]) -> Outcome[T]:
        """Like `derive`, for long work: a new key or another view stops it, and its failure is
        for the picture to tell."""
        return self._ask(name, basis, key, work, self.redraw.emit, long=True)

    def rerun(self) -> None:
        """Every job that was stopped, or that failed."""
        for job in self._jobs.values():
            if job.trouble:
                job.forget()
        self.redraw.emit()

    def errand(
        self, name: str, work: Callable[[], T], done: Callable[[T], None], interrupt: bool = True
    ) -> None:
        """Run `work` once on a worker, in place of any earlier errand of this name."""
        if name not in self._errands:
            self._errands[name] = self._worker()
        self._errands[name].request(work, done, self._complain, interrupt)

    def close(self) -> None:
        workers = [*self._workers(), *self.tasks.workers]
        for worker in workers:
            worker.cancel()
        for worker in workers:
            worker.close()
        child.dismiss()

    def _stop(self) -> None:
        for job in self._jobs.values():
            job.stop()
        child.dismiss()
        for worker in self._workers():
            worker.cancel()

    def _put_up(self, frame: Frame) -> None:
        old, self._frame = self._frame, frame
        refitted = old and frame.analysis is not old.analysis
        left = old and frame.scene.view != old.scene.view
        for job in self._jobs.values():
            if refitted or (left and job.worker.busy if job.long else job.stopped):
                job.forget()

    def _ask(
        self,
        name: str,
        basis: object,
        key: Hashable,
        work: Callable[[], T],
        ended: Callable[[], None],
        long: bool,
    ) -> Outcome[T]:
        if name not in self._jobs:
            self._jobs[name] = Job(self._worker(), partial(self._end_job, ended), long)
        self._jobs[name].ask(basis, key, work, self._inline)
        return self._jobs[name].outcome(basis, key)

    def _end_job(self, ended: Callable[[], None], job: Job) -> None:
        if job.trouble and not job.long:
            self.failed.emit(job.trouble, None)
        ended()

    def _complain(self, error: Exception) -> None:
        self.failed.emit(explain(error), None)

    def _worker(self) -> Worker:
        worker = Worker(self)
        worker.progressed.connect(self.progressed)
        return worker

    def _workers(self) -> list[Worker]:
        jobs = (job.worker for job in self._jobs.values())
        return [self._main, self._preview, *self._errands.values(), *jobs]
