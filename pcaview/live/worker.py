"""A thread on which the latest request wins."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from pcaview.runtime import progress
from pcaview.runtime.errors import UserError

T = TypeVar("T")


def wait_for(future: Future[T], doing: str) -> T:
    """Wait on a worker, in a way that can be cancelled."""
    while not wait([future], 0.05).done:
        progress.report(doing)
    return future.result()


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    done: Callable[[Any], None]
    failed: Callable[[Exception], None]
    cancelled: bool = False
    interrupted: bool = False


class Worker(QObject):
    """Runs one job at a time and keeps only the newest waiting. Callbacks run on the GUI thread."""

    progressed = Signal()
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.doing = ""
        self.fraction: float | None = None
        self._thread = ThreadPoolExecutor(1)
        self._running: _Job | None = None
        self._waiting: _Job | None = None
        self.began = self._reported = 0.0
        self._ended.connect(self._end, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._waiting or (self._running and not self._running.cancelled))

    def request(
        self,
        work: Callable[[], Any],
        done: Callable[[Any], None],
        failed: Callable[[Exception], None],
        interrupt: bool = True,
    ) -> None:
        """Without `interrupt` the running job still reports, which keeps a drag moving."""
        if interrupt and self._running:
            self._running.cancelled = True
        self._waiting = _Job(work, done, failed)
        self._start()

    def cancel(self) -> None:
        self._waiting = None
        if self._running:
            self._running.cancelled = True
            self.progressed.emit()

    def interrupt(self) -> None:
        """Unlike `cancel`, this still reports the job's end: it may be too late to stop it."""
        if self._running:
            self._running.interrupted = True

    def close(self) -> None:
        self.cancel()
        self._thread.shutdown()

    def _start(self) -> None:
        if self._waiting and not self._running:
            self._running, self._waiting = self._waiting, None
            self.doing, self.fraction, self.began = "Working", None, time.monotonic()
            self._thread.submit(self._run, self._running)
        self.progressed.emit()

    def _run(self, job: _Job) -> None:
        def listen(doing: str, fraction: float | None) -> None:
            if job.cancelled or job.interrupted:
                raise progress.Cancelled
            self.doing, self.fraction = doing, fraction
            if time.monotonic() - self._reported > 0.05:
                self._reported = time.monotonic()
                self.progressed.emit()

        try:
            with progress.watched_by(listen):
                self._ended.emit(job, job.work(), None)
        except (Exception, progress.Cancelled) as error:
            if not isinstance(error, UserError | progress.Cancelled):
                logging.getLogger(__name__).exception("A job failed")
            self._ended.emit(job, None, error)

    def _end(self, job: _Job, result: Any, error: Exception | None) -> None:
        self._running = None
        if not job.cancelled:
            if error:
                job.failed(error)
            else:
                job.done(result)
        self._start()
