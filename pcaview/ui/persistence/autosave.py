"""Tracks what is saved, and keeps a draft on disk of the work that is not."""

from concurrent.futures import Future
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from pcaview.data.source import Source
from pcaview.live.request import FutureSnapshot
from pcaview.live.worker import wait_for
from pcaview.live.workspace import Workspace
from pcaview.model.document import Document
from pcaview.model.document.rows import NO_ROWS
from pcaview.model.snapshot import Snapshot, resolve
from pcaview.runtime.errors import UserError
from pcaview.ui.persistence.drafts import Draft, Drafts

_SOONEST = 2000  # milliseconds from a change to its draft
_BYTES_A_MILLISECOND = 5000  # a large table waits longer, since each draft holds all of it
_REMEMBERED = 3  # undo reaches no further back


@dataclass(eq=False)
class SaveState:
    """What is known of the files of one opened table."""

    saved: Document | None = None  # as it was opened or last saved; None if it came from a draft
    path: Path | None = None  # of its project
    checksum: int | None = None  # of that project, when it was opened or last saved
    saving_to: Path | None = None  # the file of a save that has not yet finished
    left: Document | None = None  # as it left the screen, if it has

    def lacks(self, document: Document) -> bool:
        """Whether `document` has pins, or choices on the user's own data, that no file has."""
        if document.source.example and not (self.path or self.saving_to or document.pins):
            return False
        return self.saved is None or self.choices(self.saved) != self.choices(document)

    def choices(self, document: Document) -> Document:
        """Without what is only a way of looking, and not worth a question."""
        # A project holds its table, so there a reloaded table is a change.
        source = document.source if self.path else replace(document.source, reloads=0)
        looking = {"view": "", "zoom": {}, "camera": (0, 0), "selection": NO_ROWS}
        return replace(document, source=source).with_options(**looking, data_plot=True)


class Autosave(QObject):
    changed = Signal()
    set_aside = Signal(str)  # the opening whose unsaved work has just left the screen
    saved = Signal(Path)
    reverted = Signal(str)  # why a draft was opened without its last change

    def __init__(self, workspace: Workspace, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.drafts, self._statespace = Drafts(folder, self), workspace
        self.current: FutureSnapshot | None = None  # the latest Document of the table on screen
        self._states: dict[str, SaveState] = {}
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self.write_draft)
        workspace.changed.connect(self._follow)

    @property
    def state(self) -> SaveState:
        return self._states[self._opening]

    @property
    def path(self) -> Path | None:
        """The project that the work on screen was opened from or last saved to."""
        return self.state.path if self.current else None

    @property
    def unsaved(self) -> bool:
        return bool(self.current and self.state.lacks(self.current.document))

    @property
    def others(self) -> dict[str, Draft]:
        """Unsaved work that is not on screen, by opening, oldest first."""
        return {key: draft for key, draft in self.drafts.held.items() if key != self._opening}

    def mark_saved(
        self, state: SaveState, path: Path, asked: Document, written: Document, checksum: int
    ) -> None:
        """`written` is `asked` after its fit, which may have changed the signs."""
        state.saved, state.path, state.checksum = written, path, checksum
        if state.left and state.choices(state.left) == state.choices(asked):
            self.drafts.discard(asked.source.opening)
        self._update()
        self.saved.emit(path)

    def resume(self, opening: str) -> None:
        if not (draft := self.others.get(opening)):
            return
        written, state = self.drafts.written(), self._states.setdefault(opening, SaveState())
        state.saved = None

        def snapshot_of(path: Path) -> Snapshot:
            from pcaview.model.project import read_project

            document = read_project(path)
            source = replace(document.source, project=state.path, opening=opening)
            return resolve(replace(document, source=source))

        def read() -> Snapshot:
            wait_for(written, "Opening")
            if draft.pending.exists():
                try:
                    return snapshot_of(draft.pending)
                except UserError as error:
                    self.reverted.emit(str(error))
            return snapshot_of(draft.path)

        self._statespace.begin(read, Document(Source(draft.path)))

    def write_draft(self) -> None:
        self._due.stop()
        if self.current and self.unsaved:
            self.drafts.write(self.current)

    def keep_all(self) -> Future[bool]:
        """Write all unsaved work for the next launch. The result says whether that succeeded."""
        self.write_draft()
        return self.drafts.written()

    def discard(self, opening: str) -> None:
        self.drafts.discard(opening)
        self.changed.emit()

    def discard_all(self) -> None:
        if self.current:
            self.state.saved = self.current.document
        for opening in list(self.drafts.held):
            self.discard(opening)

    def close(self) -> None:
        self._due.stop()
        self.drafts.close()

    @property
    def _opening(self) -> str:
        return self.current.document.source.opening if self.current else ""

    def _follow(self) -> None:
        if not self._statespace.ready:
            return
        latest = self._statespace.future_snapshot()
        source, left = latest.shown.document.source, ""
        if latest.document.source.opening != source.opening:  # another table is being opened
            if source.opening == self._opening:
                return
            latest = FutureSnapshot.of(latest.shown)
        if latest == self.current:
            return
        if source.opening != self._opening:
            if self.current and self.unsaved:
                self.state.left = self.current.document
                left = "" if self.state.saving_to else self._opening
            self.write_draft()
            first = None if source.opening in self.drafts.held else latest.shown.document
            if first and not source.project:  # the pins came along from another sheet
                first = replace(first, pins=())
            checksum = source.embedded.checksum if source.embedded else None
            state = self._states.pop(source.opening, SaveState(first, source.project, checksum))
            state.left = None
            self._states = dict([*self._states.items(), (source.opening, state)][-_REMEMBERED:])
        self.current = latest
        self._update()
        if left:
            self.set_aside.emit(left)

    def _update(self) -> None:
        if not self.current or not self.unsaved:
            self.drafts.discard(self._opening)
        elif not self._due.isActive():
            size = self.current.shown.table.numbers.nbytes
            self._due.start(_SOONEST + size // _BYTES_A_MILLISECOND)
        self.changed.emit()
