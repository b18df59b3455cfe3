"""The current Document and its Frame. Views and panels read this, and send it new Documents."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import replace
from enum import Enum, StrEnum
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from pcaview.core import child
from pcaview.core.problem import explain
from pcaview.data.source import Source
from pcaview.live.history import History
from pcaview.live.job import Job, Outcome
from pcaview.live.worker import Worker
from pcaview.model.document import Document
from pcaview.model.frame import Frame, at_once, work_out

T = TypeVar("T")


class Step(Enum):
    """What a change is to undo."""

    WHOLE = "a step of its own"
    MOVING = "the middle of a drag, which becomes one step when it ends"
    QUIET = "no step: a zoom, or another view"

    @staticmethod
    def of_drag(done: bool) -> "Step":
        return Step.WHOLE if done else Step.MOVING


class Tool(StrEnum):
    """What dragging the background of a plot does."""

    MOVE = "move"
    BOX = "box"
    LASSO = "lasso"


class _Held(threading.local):
    frame: Frame | None = None


class Workspace(QObject):
    changed = Signal()  # the Document or the Frame
    redraw = Signal()  # the Frame, or anything else that a picture shows
    progressed = Signal()
    failed = Signal(str, object)  # a sentence, and the Document that could not be worked out
    _relayed = Signal(object)  # a call for the GUI thread to make

    def __init__(self, frame: Frame | None = None, *, inline: bool = False) -> None:
        """An `inline` workspace has no threads: it is for drawing to a file."""
        super().__init__()
        self.tool = Tool.MOVE
        self.history = History()
        self._inline = inline
        self._frame, self._document = frame, frame.document if frame else None
        if frame:
            self.history.push(frame.document)
        self._good_history = self.history.copy()
        self._main = self._worker()
        self._held = _Held()
        self._errands: dict[str, Worker] = {}
        self._jobs: dict[str, Job] = {}
        self._sides: dict[tuple[object, ...], Document] = {}
        self._relayed.connect(self._call)

    @property
    def ready(self) -> bool:
        """Whether there is a Frame yet."""
        return self._frame is not None

    @property
    def frame(self) -> Frame:
        """The last that was worked out. It lags behind `document` while the worker is busy."""
        assert self._frame
        return self._held.frame or self._frame

    @property
    def document(self) -> Document:
        assert self._document
        return self._document

    def has_table(self) -> bool:
        """Whether there is a table on screen, fully opened and not about to be replaced."""
        frame = self._frame
        return bool(
            frame and self.document.source == frame.document.source and not frame.provisional
        )

    @property
    def at_work(self) -> Worker | None:
        """The worker that has been at its job the longest."""
        busy = (worker for worker in self._workers() if worker.busy)
        return min(busy, key=lambda worker: worker.began, default=None)

    def open(self, source: Source) -> None:
        self._sides = {}
        if source.names_a_project and (path := source.path):
            from pcaview.model.project import read_project

            self.begin(lambda: work_out(read_project(path), hasty=True), Document(source))
            return
        view = self._document.scene.view if self._document else "overview"
        if self._frame and source.path:  # it may be the file on screen, changed since it was read
            source = replace(source, reloads=self._frame.document.source.reloads + 1)
        self.submit(Document.of(source).with_scene(view=view))

    def begin(self, work: Callable[[], Frame], document: Document) -> None:
        """Open whatever `work` makes, of which `document` is as much as is known beforehand."""
        self.history.push(document)
        self._document = document
        self._await(work, document, Step.WHOLE)

    def show(self, step: Step = Step.WHOLE, **scene: Any) -> None:
        self.change(lambda document: document.with_scene(**scene), step)

    def change(self, edit: Callable[[Document], Document], step: Step = Step.WHOLE) -> None:
        # A gesture on the old picture means nothing to the table that is being read.
        if self.has_table():
            document = edit(self.document)
            if document.source.opening != self.document.source.opening:
                # Coming back to a sheet, or turning the table back, finds the work as it was left.
                self._sides[self._side(self.document)] = self.document
                document = self._sides.get(self._side(document), document)
            self.submit(document, step)

    def submit(self, document: Document, step: Step = Step.WHOLE) -> None:
        if step is Step.WHOLE:
            self.history.push(document)
        elif step is Step.QUIET:
            self.history.amend(document)
        self._request(document, step, steady=True)

    def travel(self, by: int) -> None:
        """Undo (-1) or redo (1)."""
        if self.history.can_step(by):
            self._request(self.history.step(by), Step.WHOLE, steady=False)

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

    def rerun(self, name: str) -> None:
        """A job that was stopped, or that failed."""
        self._jobs[name].forget()
        self.redraw.emit()

    def errand(
        self, name: str, work: Callable[[], T], done: Callable[[T], None], interrupt: bool = True
    ) -> None:
        """Run `work` once on a worker, in place of any earlier errand of this name."""
        if name not in self._errands:
            self._errands[name] = self._worker()
        self._errands[name].request(work, done, self._complain, interrupt)

    def holding_frame(self, work: Callable[[], T]) -> Callable[[], T]:
        """For a worker that draws: to `work`, the Frame stays the one of this moment."""
        frame = self.frame

        def held() -> T:
            self._held.frame = frame
            try:
                return work()
            finally:
                self._held.frame = None

        return held

    def cancel(self) -> None:
        """Stop all work, and go back to the choices that the picture shows."""
        reverting = self._main.busy
        for job in self._jobs.values():
            job.stop()
        child.dismiss()
        for worker in self._workers():
            worker.cancel()
        if reverting:
            self._revert()
        self.redraw.emit()

    def close(self) -> None:
        for worker in self._workers():
            worker.cancel()
        for worker in self._workers():
            worker.close()
        child.dismiss()

    def _ask(
        self,
        name: str,
        basis: object,
        key: Hashable,
        work: Callable[[], T],
        ended: Callable[[], None],
        long: bool,
    ) -> Outcome[T]:
        frame = self.frame

        def ask() -> None:
            if frame is self._frame:
                if name not in self._jobs:
                    self._jobs[name] = Job(self._worker(), partial(self._end_job, ended), long)
                self._jobs[name].ask(basis, key, work, self._inline)

        if self._held.frame:
            self._relayed.emit(ask)
        else:
            ask()
        return job.outcome(basis, key) if (job := self._jobs.get(name)) else Outcome(working=True)

    def _call(self, function: Callable[[], None]) -> None:
        function()

    def _end_job(self, ended: Callable[[], None], job: Job) -> None:
        if job.trouble and not job.long:
            self.failed.emit(job.trouble, None)
        ended()

    def _side(self, document: Document) -> tuple[object, ...]:
        source, reading = document.source, document.source.reading
        sheet = reading.sheet or self.frame.table.reading.sheet
        return source.path, source.sample, source.pasted, sheet, reading.transpose

    def _request(self, document: Document, step: Step, steady: bool) -> None:
        self._document, previous = document, self._frame
        if frame := at_once(document, previous):
            self._main.cancel()
            self._arrive(frame, document, step)
        elif self._inline:
            self._arrive(work_out(document, previous, steady), document, step)
        else:
            self._await(lambda: work_out(document, previous, steady, hasty=True), document, step)

    def _await(self, work: Callable[[], Frame], document: Document, step: Step) -> None:
        self._main.request(
            work,
            lambda frame: self._arrive(frame, document, step),
            lambda error: self._fail(error, document),
            interrupt=step is not Step.MOVING,
        )
        self.changed.emit()

    def _arrive(self, frame: Frame, asked: Document, step: Step) -> None:
        opened = not self._frame or frame.document.source != self._frame.document.source
        refitted = self._frame and frame.analysis is not self._frame.analysis
        left = self._frame and frame.scene.view != self._frame.scene.view
        for job in self._jobs.values():
            if refitted or (left and job.worker.busy if job.long else left and job.trouble):
                job.forget()
        self._frame = frame
        if asked is self._document:
            self._document = frame.document
            if step is not Step.MOVING:
                self.history.amend(frame.document)
                self._good_history = self.history.copy()
        self.redraw.emit()
        self.changed.emit()
        if frame.provisional and opened and self._document is frame.document:
            self._request(frame.document, Step.QUIET, steady=False)

    def _fail(self, error: Exception, document: Document) -> None:
        self._main.cancel()
        self._revert()
        self.failed.emit(explain(error), document)

    def _complain(self, error: Exception) -> None:
        self.failed.emit(explain(error), None)

    def _revert(self) -> None:
        self._document = self._frame.document if self._frame else None
        self.history = self._good_history.copy()
        if self._frame and self._frame.provisional:  # then make do with the components in hand
            self.submit(self.document.with_scene(keep=self._frame.k), Step.QUIET)
        self.changed.emit()

    def _worker(self) -> Worker:
        worker = Worker(self)
        worker.progressed.connect(self.progressed)
        return worker

    def _workers(self) -> list[Worker]:
        return [self._main, *self._errands.values(), *(job.worker for job in self._jobs.values())]
