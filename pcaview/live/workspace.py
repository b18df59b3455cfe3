"""The current Document and its Frame. Views and panels read this, and send it new Documents."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, StrEnum
from typing import Any

from PySide6.QtCore import Signal

from pcaview.core.problem import explain
from pcaview.data.source import Source
from pcaview.live.history import History
from pcaview.live.request import (
    FutureFrame,
    Request,
    Result,
    differ_only_in_scene,
    with_scene_changes,
)
from pcaview.live.workshop import Workshop
from pcaview.model.document import Document
from pcaview.model.frame import Frame, at_once, needs_fit, work_out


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
        self._pending: Request | None = None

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

    def has_document(self) -> bool:
        """Like `has_table`, but also while the table is read again or its fit is completed."""
        shown = self._frame and self._frame.document.source.opening
        return bool(shown) and (self.has_table() or self.document.source.opening == shown)

    def future_frame(self) -> FutureFrame:
        """For whatever is saved, exported or copied, since `frame` may be out of date."""
        return FutureFrame(self.document, self.frame, self._pending)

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
        elif self.has_document() and differ_only_in_scene(
            new := edit(self.document), self.document
        ):
            self.submit(new, step)

    def submit(self, document: Document, step: Step = Step.WHOLE) -> None:
        _record(self.history, document, step)
        self._request(document, step, steady=True)

    def travel(self, by: int) -> None:
        """Undo (-1) or redo (1)."""
        if self.history.can_step(by):
            self._request(self.history.step(by), Step.WHOLE, steady=False)

    def cancel(self) -> None:
        """Stop all work but the tasks, and go back to the choices that the picture shows."""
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
        before, self._document, previous = self._document, document, self._frame
        if frame := at_once(document, previous):
            self._end_request(None)
            self._main.cancel()
            self._arrive(frame)
        elif self._inline:
            self._pending = Request(document)
            self._finish(self._pending, work_out(document, previous, steady))
        elif not (before and self._follow_request(before, step)):
            self._await(lambda: work_out(document, previous, steady, hasty=True), document, step)

    def _follow_request(self, before: Document, step: Step) -> bool:
        """If only the Scene has changed, show that on the old Frame and let the worker go on."""
        request, frame, document = self._pending, self._frame, self.document
        if not (request and frame and differ_only_in_scene(document, request.document)):
            return False
        shown = with_scene_changes(request.preview or frame.document, before.scene, document.scene)
        if shown == document and not frame.provisional:
            return False  # the new change replaces the very one that the worker is busy with
        request.followers.append(document)

        def show(preview: Frame) -> None:
            _record(self._good_history, preview.document, step)
            self._display(preview)

        if ready := at_once(shown, frame, hasty=True):
            request.preview = shown
            self._preview.cancel()
            show(ready)
            return True
        if not needs_fit(shown, frame):
            request.preview = shown
            # If this fails, so will the request, which says why.
            self._preview.request(
                lambda: work_out(shown, frame), show, lambda _: None, step is not Step.MOVING
            )
        self.changed.emit()
        return True

    def _await(self, work: Callable[[], Frame], document: Document, step: Step) -> None:
        self._end_request(None)
        self._pending = request = Request(document)
        self._main.request(
            work,
            lambda frame: self._finish(request, frame),
            lambda error: self._fail(error, document),
            interrupt=step is not Step.MOVING,
        )
        self.changed.emit()

    def _finish(self, request: Request, frame: Frame) -> None:
        if request is not self._pending:  # an earlier moment of a drag
            self._display(frame)
            return
        self._end_request(Result(frame))
        asked = [request.document, *request.followers]
        adjusted = {id(each): request.adjusted(each, frame) for each in asked}
        self.history.revise(adjusted)
        self._document = document = adjusted[id(self.document)]
        if ready := frame if document is frame.document else at_once(document, frame, hasty=True):
            self._arrive(ready)
        else:
            self._await(lambda: work_out(document, frame, steady=True), document, Step.WHOLE)

    def _arrive(self, frame: Frame) -> None:
        """`frame` is that of the current Document."""
        opened = not self._frame or frame.document.source != self._frame.document.source
        self._good_history = self.history.copy()
        self._display(frame)
        if frame.provisional and opened and self._document is frame.document:
            self._request(frame.document, Step.QUIET, steady=False)

    def _display(self, frame: Frame) -> None:
        self._put_up(frame)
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
        self._end_request(Result(self._frame, reverted=True) if self._frame else None)
        self._document = self._frame.document if self._frame else None
        self.history = self._good_history.copy()
        if self._frame and self._frame.provisional:  # then make do with the components in hand
            self.submit(self.document.with_scene(keep=self._frame.k), Step.QUIET)
        self.changed.emit()


def _record(history: History, document: Document, step: Step) -> None:
    if step is Step.WHOLE:
        history.push(document)
    elif step is Step.QUIET:
        history.amend(document)
