"""The current Document and its Snapshot. Views and panels read this, and send it new Documents."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, StrEnum
from typing import Any, ParamSpec

from PySide6.QtCore import Signal

from pcaview.data.source import Source
from pcaview.live.history import History
from pcaview.live.request import (
    FutureSnapshot,
    Request,
    Result,
    differ_only_in_scene,
    with_scene_changes,
)
from pcaview.live.task_manager import TaskManager
from pcaview.model.document import Document
from pcaview.model.snapshot import Snapshot, needs_fit, resolve, try_reuse
from pcaview.runtime.errors import explain

P = ParamSpec("P")


class UndoStep(Enum):
    """What a change is to undo."""

    WHOLE = "a step of its own"
    MOVING = "the middle of a drag, which becomes one step when it ends"
    QUIET = "no step: a zoom, or another view"

    @staticmethod
    def of_drag(done: bool) -> "UndoStep":
        return UndoStep.WHOLE if done else UndoStep.MOVING


class Tool(StrEnum):
    """What dragging the background of a plot does."""

    MOVE = "move"
    BOX = "box"
    LASSO = "lasso"


class Workspace(TaskManager):
    changed = Signal()  # the Document or the Snapshot
    table_requested = Signal(str)  # a view asks for the dialog of the table with this name

    def __init__(self, snapshot: Snapshot | None = None, *, inline: bool = False) -> None:
        """An `inline` workspace has no threads: it is for drawing to a file."""
        super().__init__(snapshot, inline)
        self.tool = Tool.MOVE
        self.history = History()
        self._document = snapshot.document if snapshot else None
        if snapshot:
            self.history.push(snapshot.document)
        self._good_history = self.history.copy()
        self._other_readings: dict[tuple[object, ...], Document] = {}
        self._pending: Request | None = None

    @property
    def document(self) -> Document:
        assert self._document
        return self._document

    def has_table(self) -> bool:
        """Whether there is a table on screen, fully opened and not about to be replaced."""
        snapshot = self._snapshot
        return bool(
            snapshot
            and self.document.source == snapshot.document.source
            and not snapshot.provisional
        )

    def has_document(self) -> bool:
        """Like `has_table`, but also while the table is read again or its fit is completed."""
        shown = self._snapshot and self._snapshot.document.source.opening
        return bool(shown) and (self.has_table() or self.document.source.opening == shown)

    def future_snapshot(self) -> FutureSnapshot:
        """For whatever is saved, exported or copied, since `snapshot` may be out of date."""
        return FutureSnapshot(self.document, self.snapshot, self._pending)

    def open(self, source: Source) -> None:
        self._other_readings = {}
        if source.names_a_project and (path := source.path):
            from pcaview.model.project import read_project

            self.begin(lambda: resolve(read_project(path), provisional=True), Document(source))
            return
        view = self._document.scene.view if self._document else "overview"
        if (
            self._snapshot and source.path
        ):  # it may be the file on screen, changed since it was read
            source = replace(source, reloads=self._snapshot.document.source.reloads + 1)
        self.submit(Document.of(source).with_scene(view=view))

    def begin(self, work: Callable[[], Snapshot], document: Document) -> None:
        """Open whatever `work` makes, of which `document` is as much as is known beforehand."""
        self.history.push(document)
        self._document = document
        self._await(work, document, UndoStep.WHOLE)

    def update(
        self,
        part: Callable[P, object],
        step: UndoStep = UndoStep.WHOLE,
        /,
        *_: P.args,
        **changes: P.kwargs,
    ) -> None:
        """Change some fields of one part of the Document, such as the Scene or a view's state."""
        self.change(lambda document: document.with_changes(part, *_, **changes), step)

    def set_options(self, step: UndoStep = UndoStep.WHOLE, /, **values: Any) -> None:
        self.change(lambda document: document.with_options(**values), step)

    def change(self, edit: Callable[[Document], Document], step: UndoStep = UndoStep.WHOLE) -> None:
        # A gesture on the old plot means nothing to the table that is being read.
        if self.has_table():
            document = edit(self.document)
            if document.source.opening != self.document.source.opening:
                # Coming back to a sheet, or transposing again, finds the work as it was left.
                transpose = self.snapshot.table.reading.transpose  # which may have been inferred
                for each in (self.document, self.document.with_reading(transpose=transpose)):
                    self._other_readings[self._reading_key(each)] = self.document
                document = self._other_readings.get(self._reading_key(document), document)
                document = replace(document, pins=self.document.pins)
            self.submit(document, step)
        elif self.has_document() and differ_only_in_scene(
            new := edit(self.document), self.document
        ):
            self.submit(new, step)

    def submit(self, document: Document, step: UndoStep = UndoStep.WHOLE) -> None:
        _record(self.history, document, step)
        self._request(document, step, keep_signs=True)

    def restore(self, document: Document) -> None:
        """Go back to earlier choices, with the signs that the components had then."""
        if document.source.opening != self.document.source.opening:
            self._other_readings[self._reading_key(self.document)] = self.document
        self.history.push(document)
        self._request(document, UndoStep.WHOLE, keep_signs=False)

    def step_history(self, by: int) -> None:
        """Undo (-1) or redo (1)."""
        if self.history.can_step(by):
            self._request(self.history.step(by), UndoStep.WHOLE, keep_signs=False)

    def cancel(self) -> None:
        """Stop all work but the tasks, and go back to the choices that the plot shows."""
        reverting = self._main.busy
        self._stop()
        if reverting:
            self._revert()
        self.redraw.emit()

    def _reading_key(self, document: Document) -> tuple[object, ...]:
        source, reading = document.source, document.source.reading
        sheet = reading.sheet or self.snapshot.table.reading.sheet
        return source.path, source.example, source.pasted, sheet, reading.transpose

    def _request(self, document: Document, step: UndoStep, keep_signs: bool) -> None:
        before, self._document, previous = self._document, document, self._snapshot
        if snapshot := try_reuse(document, previous):
            self._end_request(None)
            self._main.cancel()
            self._arrive(snapshot)
        elif self._inline:
            self._pending = Request(document)
            self._finish(self._pending, resolve(document, previous, keep_signs))
        elif not (before and self._follow_request(before, step)):
            self._await(
                lambda: resolve(document, previous, keep_signs, provisional=True), document, step
            )

    def _follow_request(self, before: Document, step: UndoStep) -> bool:
        """If only the Scene has changed, show that on the old Snapshot and let the worker go on."""
        request, snapshot, document = self._pending, self._snapshot, self.document
        if not (request and snapshot and differ_only_in_scene(document, request.document)):
            return False
        shown = with_scene_changes(request.preview or snapshot.document, before, document)
        if shown == document and not snapshot.provisional:
            return False  # the new change replaces the very one that the worker is busy with
        request.followers.append(document)

        def show(preview: Snapshot) -> None:
            _record(self._good_history, preview.document, step)
            self._display(preview)

        if ready := try_reuse(shown, snapshot, provisional=True):
            request.preview = shown
            self._preview.cancel()
            show(ready)
            return True
        if not needs_fit(shown, snapshot):
            request.preview = shown
            # If this fails, so will the request, which says why.
            self._preview.request(
                lambda: resolve(shown, snapshot), show, lambda _: None, step is not UndoStep.MOVING
            )
        self.changed.emit()
        return True

    def _await(self, work: Callable[[], Snapshot], document: Document, step: UndoStep) -> None:
        self._end_request(None)
        self._pending = request = Request(document)
        self._main.request(
            work,
            lambda snapshot: self._finish(request, snapshot),
            lambda error: self._fail(error, document),
            interrupt=step is not UndoStep.MOVING,
        )
        self.changed.emit()

    def _finish(self, request: Request, snapshot: Snapshot) -> None:
        if request is not self._pending:  # an earlier moment of a drag
            self._display(snapshot)
            return
        self._end_request(Result(snapshot))
        asked = [request.document, *request.followers]
        adjusted = {id(each): request.adjusted(each, snapshot) for each in asked}
        self.history.revise(adjusted)
        self._document = document = adjusted[id(self.document)]
        if (
            ready := snapshot
            if document is snapshot.document
            else try_reuse(document, snapshot, provisional=True)
        ):
            self._arrive(ready)
        else:
            self._await(
                lambda: resolve(document, snapshot, keep_signs=True), document, UndoStep.WHOLE
            )

    def _arrive(self, snapshot: Snapshot) -> None:
        """`snapshot` is that of the current Document."""
        opened = not self._snapshot or snapshot.document.source != self._snapshot.document.source
        self._good_history = self.history.copy()
        self._display(snapshot)
        if snapshot.provisional and opened and self._document is snapshot.document:
            self._request(snapshot.document, UndoStep.QUIET, keep_signs=False)

    def _display(self, snapshot: Snapshot) -> None:
        self._set_snapshot(snapshot)
        self.redraw.emit()
        self.changed.emit()

    def _end_request(self, result: Result | None) -> None:
        self._preview.cancel()
        request, self._pending = self._pending, None
        if request:
            request.outcome.set_result(result)

    def _fail(self, error: Exception, document: Document) -> None:
        self._main.cancel()
        self._revert()
        self.failed.emit(explain(error), document)

    def _revert(self) -> None:
        self._end_request(Result(self._snapshot, reverted=True) if self._snapshot else None)
        self._document = self._snapshot.document if self._snapshot else None
        self.history = self._good_history.copy()
        if (
            self._snapshot and self._snapshot.provisional
        ):  # then make do with the components in hand
            self.submit(self.document.with_scene(keep=self._snapshot.k), UndoStep.QUIET)
        self.changed.emit()


def _record(history: History, document: Document, step: UndoStep) -> None:
    if step is UndoStep.WHOLE:
        history.push(document)
    elif step is UndoStep.QUIET:
        history.amend(document)
