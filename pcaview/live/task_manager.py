"""The Snapshot on screen, and the background work that views and panels ask for."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from pcaview.live.cached_result import CachedResult, Outcome
from pcaview.live.tasks import Tasks
from pcaview.live.worker import Worker
from pcaview.model.snapshot import Snapshot
from pcaview.runtime import child_process
from pcaview.runtime.errors import explain

T = TypeVar("T")


class TaskManager(QObject):
    redraw = Signal()  # the Snapshot, or anything else that a plot shows
    progressed = Signal()
    failed = Signal(str, object)  # a sentence, and the Document that could not be worked out

    def __init__(self, snapshot: Snapshot | None, inline: bool) -> None:
        super().__init__()
        self._snapshot, self._inline = snapshot, inline
        self._main = self._worker()  # which makes the next Snapshot
        self._preview = self._worker()  # which meanwhile applies a new Scene to the last one
        self._replaceable: dict[str, Worker] = {}
        self._cached: dict[str, CachedResult] = {}
        self.tasks = Tasks(self)

    @property
    def ready(self) -> bool:
        """Whether there is a Snapshot yet."""
        return self._snapshot is not None

    @property
    def snapshot(self) -> Snapshot:
        """The last that was worked out. It lags behind the Document while the worker is busy."""
        assert self._snapshot
        return self._snapshot

    @property
    def busy_worker(self) -> Worker | None:
        """A worker that is busy, with a task or with anything else."""
        return self.computing or next(iter(self.tasks.workers), None)

    @property
    def computing(self) -> Worker | None:
        """Of the workers that Cancel stops, the one that has been at its job the longest."""
        busy = (worker for worker in self._workers() if worker.busy)
        return min(busy, key=lambda worker: worker.began, default=None)

    @property
    def stopped(self) -> bool:
        """Whether Cancel has left a cached result uncomputed."""
        return any(job.stopped and not job.long for job in [*self._cached.values()])

    def cached(
        self,
        name: str,
        basis: object,
        key: Hashable,
        work: Callable[[], T],
        ended: Callable[[], None] | None = None,
        long: bool = False,
    ) -> Outcome[T]:
        """The result of `work`, which runs on a worker when `basis` or `key` is new.

        Meanwhile the value is the last one if only the key has changed, and otherwise None.
        A panel gives its own `ended`, which spares the plot a redraw. `long` work is stopped by a
        new key or another view, and the view reports its failure.
        """
        if name not in self._cached:
            report = partial(self._report_end, ended or self.redraw.emit)
            self._cached[name] = CachedResult(self._worker(), report, long)
        self._cached[name].ask(basis, key, work, self._inline)
        return self._cached[name].outcome(basis, key)

    def forget(self, name: str) -> None:
        """Stop the work on a cached result, and free its memory."""
        if name in self._cached:
            self._cached[name].forget()

    def rerun(self) -> None:
        """Every job that was stopped, or that failed."""
        for job in self._cached.values():
            if job.error:
                job.forget()
        self.redraw.emit()

    def run_task(self, name: str, work: Callable[[], T], done: Callable[[T], None]) -> None:
        """Run `work` once. Unlike those in `tasks`, it is replaced by the next of this name."""
        if name not in self._replaceable:
            self._replaceable[name] = self._worker()
        self._replaceable[name].request(work, done, self._report_error)

    def close(self) -> None:
        workers = [*self._workers(), *self.tasks.workers]
        for worker in workers:
            worker.cancel()
        for worker in workers:
            worker.close()
        child_process.shutdown()

    def _stop(self) -> None:
        for job in self._cached.values():
            job.stop()
        child_process.shutdown()
        for worker in self._workers():
            worker.cancel()

    def _set_snapshot(self, snapshot: Snapshot) -> None:
        old, self._snapshot = self._snapshot, snapshot
        refitted = old and snapshot.analysis is not old.analysis
        left = old and snapshot.scene.view != old.scene.view
        for job in self._cached.values():
            if refitted or (left and job.worker.busy if job.long else job.stopped):
                job.forget()

    def _report_end(self, ended: Callable[[], None], job: CachedResult) -> None:
        if job.error and not job.long:
            self.failed.emit(job.error, None)
        ended()

    def _report_error(self, error: Exception) -> None:
        self.failed.emit(explain(error), None)

    def _worker(self) -> Worker:
        worker = Worker(self)
        worker.progressed.connect(self.progressed)
        return worker

    def _workers(self) -> list[Worker]:
        jobs = (job.worker for job in self._cached.values())
        return [self._main, self._preview, *self._replaceable.values(), *jobs]
