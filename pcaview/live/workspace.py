"""The current Document and its Frame. Views and panels read this, and send it new Documents."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, StrEnum
from typing import Any

from PySide6.QtCore import Signal

from pcaview.core.problem import explain
from pcaview.data.source import Source
from pcaview.live.history import History
from pcaview.live.workshop import Workshop
from pcaview.model.document import Document
from pcaview.model.frame import Frame, at_once, work_out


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


class Workspace(Workshop):
    changed = Signal()  # the Document or the Frame

    def __init__(self, frame: Frame | None = None, *, inline: bool = False) -> None:
        """An `inline` workspace has no threads: it is for drawing to a file."""
        super().__init__(frame, inline)
        self.tool = Tool.MOVE
        self.history = History()
        self._document = frame.document if frame else None
        if frame:
            self.history.push(frame.document)
        self._good_history = self.history.copy()
        self._sides: dict[tuple[object, ...], Document] = {}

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

    def cancel(self) -> None:
        """Stop all work, and go back to the choices that the picture shows."""
        reverting = self._main.busy
        self._stop()
        if reverting:
            self._revert()
        self.redraw.emit()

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
        self._put_up(frame)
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

    def _revert(self) -> None:
        self._document = self._frame.document if self._frame else None
        self.history = self._good_history.copy()
        if self._frame and self._frame.provisional:  # then make do with the components in hand
            self.submit(self.document.with_scene(keep=self._frame.k), Step.QUIET)
        self.changed.emit()
