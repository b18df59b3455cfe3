"""Knows what is saved, and sees that work which is not has a draft on disk."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from pcaview.data.source import Source
from pcaview.export.files import save_project
from pcaview.live.workspace import Workspace
from pcaview.model.document import Document
from pcaview.model.frame import Frame, work_out
from pcaview.model.rows import NO_ROWS
from pcaview.ui.drafts import Draft, Drafts

_SOONEST = 2000  # milliseconds from a change to its draft
_BYTES_A_MILLISECOND = 5000  # a large table waits longer, since each draft holds all of it
_REMEMBERED = 3  # undo reaches no further back


@dataclass
class _Work:
    saved: Document | None  # as it was opened or last saved; None if it came from a draft
    path: Path | None


class Keeper(QObject):
    changed = Signal()
    set_aside = Signal(str)  # the opening whose unsaved work has just left the screen
    saved = Signal(Path)

    def __init__(self, workspace: Workspace, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.drafts, self._workspace = Drafts(folder, self), workspace
        self._works: dict[str, _Work] = {}
        self._frame: Frame | None = None
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self.write_draft)
        workspace.changed.connect(self._follow)

    @property
    def path(self) -> Path | None:
        """Where Save writes to."""
        return self._works[self._opening].path if self._frame else None

    @property
    def unsaved(self) -> bool:
        """Whether there are choices on screen, on the user's own data, that no file has."""
        if not self._frame or (self._frame.document.source.sample and not self.path):
            return False
        saved = self._works[self._opening].saved
        return saved is None or _choices(saved) != _choices(self._frame.document)

    @property
    def others(self) -> dict[str, Draft]:
        """Unsaved work that is not on screen, by opening, oldest first."""
        return {key: draft for key, draft in self.drafts.held.items() if key != self._opening}

    def save(self, frame: Frame, path: Path, then: Callable[[], object] | None = None) -> None:
        opening = frame.document.source.opening

        def done(_: int) -> None:
            self._works[opening] = _Work(frame.document, path)
            self._update()
            self.saved.emit(path)
            if then:
                then()

        self._workspace.errand(f"write {path}", lambda: save_project(frame, path), done)

    def resume(self, opening: str) -> None:
        if not (draft := self.others.get(opening)):
            return
        written, before = self.drafts.written(), self._works.get(opening)

        def work() -> Frame:
            from pcaview.model.project import read_project

            written.result()
            document = read_project(draft.path)
            project = before.path if before else None
            source = replace(document.source, project=project, opening=opening)
            return work_out(replace(document, source=source))

        self._works[opening] = _Work(None, before.path if before else None)
        self._workspace.begin(work, Document(Source(draft.path)))

    def write_draft(self) -> None:
        self._due.stop()
        if self._frame and self.unsaved:
            self.drafts.write(self._frame)

    def keep_all(self) -> bool:
        """For the next launch. Returns whether that could be done."""
        return not (self._frame and self.unsaved) or self.drafts.write(self._frame).result()

    def discard(self, opening: str) -> None:
        self.drafts.discard(opening)
        self.changed.emit()

    def discard_all(self) -> None:
        if self._frame:
            self._works[self._opening].saved = self._frame.document
        for opening in list(self.drafts.held):
            self.discard(opening)

    def close(self) -> None:
        self._due.stop()
        self.drafts.close()

    @property
    def _opening(self) -> str:
        return self._frame.document.source.opening if self._frame else ""

    def _follow(self) -> None:
        if not self._workspace.ready or (frame := self._workspace.frame) is self._frame:
            return
        source, left = frame.document.source, ""
        if source.opening != self._opening:
            left = self._opening * self.unsaved
            self.write_draft()
            first = None if source.opening in self.drafts.held else frame.document
            work = self._works.pop(source.opening, _Work(first, source.project))
            self._works = dict([*self._works.items(), (source.opening, work)][-_REMEMBERED:])
        self._frame = frame
        self._update()
        if left:
            self.set_aside.emit(left)

    def _update(self) -> None:
        if not self._frame or not self.unsaved:
            self.drafts.discard(self._opening)
        elif not self._due.isActive():
            self._due.start(_SOONEST + self._frame.table.numbers.nbytes // _BYTES_A_MILLISECOND)
        self.changed.emit()


def _choices(document: Document) -> Document:
    """Without what is only a way of looking, and not worth a question."""
    source = replace(document.source, reloads=0)
    looking = {"view": "", "zoom": {}, "camera": (0, 0), "selection": NO_ROWS}
    return replace(document, source=source).with_scene(**looking)
