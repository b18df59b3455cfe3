"""The banners above the view: errors with a way to fix them, and other messages."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from pcaview.data.picture_files import holds_pictures
from pcaview.live.workspace import Workspace
from pcaview.model.document import Document
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.formatting import counted, listed
from pcaview.ui.widgets import column
from pcaview.ui.widgets.banner import Banner


class MessageArea(QWidget):
    retry_requested = Signal(Document)  # to read its file with other settings
    status_changed = Signal(str)  # a short message that belongs in the status line

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self.banner, self.notice = workspace, Banner(), Banner(calm=True)
        self.setLayout(column(self.banner, self.notice, gap=0))
        self._about: Document | None = None
        self._unexpected = ""
        self._copy_details: tuple[str, Callable[[], object]] | None = None
        workspace.changed.connect(self._follow)
        workspace.failed.connect(self._report_error)

    def report_exception(self, message: str, details: str) -> None:
        """An unexpected error."""
        self._about, self._unexpected = self._shown(), message
        self._copy_details = None
        if details:
            short = message if len(message) < 160 else f"{message[:160]}…"
            self._copy_details = (
                "Copy details",
                lambda: QGuiApplication.clipboard().setText(details),
            )
            self.banner.show_message(f"{short} Your work is still here.", self._copy_details)
        else:
            self.banner.show_message(message)

    def report_failure(self, what: str, why: str) -> None:
        """Of a task. The message stays, because the user may have gone on to something else."""
        fix = self._copy_details if why == self._unexpected else None
        self.banner.show_message(f"{what} {why}", fix, lasting=True)

    def _shown(self) -> Document | None:
        return self._workspace.snapshot.document if self._workspace.ready else None

    def _follow(self) -> None:
        if self._shown() is not self._about:
            before, self._about = self._about, self._shown()
            self.banner.expire()
            self.notice.expire()
            if before and self._about and (lost := _lost(before, self._workspace.snapshot)):
                self.banner.show_message(lost, lasting=True)

    def _report_error(self, message: str, document: Document | None) -> None:
        self._about = shown = self._shown()
        if message == self._unexpected:  # a worker's, and on show already with its details
            return
        source, now = document.source if document else None, shown.source if shown else None
        if (
            not document
            or not source
            or source.names_a_project
            or (now and (now.path, now.pasted) == (source.path, source.pasted))
        ):
            self.banner.show_message(message)
        else:
            about = f"{source.path.name} was not opened. " if source.path else ""
            readable = bool(source.pasted) or bool(
                source.path and source.path.is_file() and not holds_pictures(source.path)
            )
            fix = ("Change how it is read…", lambda: self.retry_requested.emit(document))
            self.banner.show_message(about + message, fix if readable else None)


def _lost(before: Document, snapshot: Snapshot) -> str:
    """Sentences about the user's choices that do not apply to a new reading of the file."""
    after = snapshot.document
    if before.source == after.source or before.source.opening != after.source.opening:
        return ""
    lost = [f"“{name}”" for name in after.recipe.roles if name not in snapshot.table.roles]
    sets = ([each.recipe.left_out, *each.groups.values()] for each in (before, after))
    if (rows := sum(map(len, next(sets))) - sum(map(len, next(sets)))) > 0:
        lost.append(f"{counted(rows, 'row')} that you had left out or grouped")
    sentences = [f"The file no longer has {listed(lost)}. Check your options."] if lost else []
    if (edits := len(before.recipe.edits) - len(after.recipe.edits)) > 0:
        sentences.append(
            f"{counted(edits, 'edit')} of yours could not be kept, because the row or column was "
            "not found, or because the file now has a different value there."
        )
    return " ".join(sentences)
