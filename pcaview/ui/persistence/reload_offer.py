"""A banner that offers Reload when the open table's file, or the joined one, changes on disk."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import cast

from PySide6.QtCore import QFileSystemWatcher, QTimer
from PySide6.QtGui import QGuiApplication

from pcaview.data.phrases import named
from pcaview.data.source import Source
from pcaview.data.table import Table
from pcaview.live.workspace import Workspace
from pcaview.ui.widgets.banner import Banner

_SETTLING = 300  # milliseconds without a change, since a program saves a file in several steps

Stamps = dict[Path, tuple[int, int] | None]  # the time and the size; None for a missing file


class ReloadOffer(Banner):
    def __init__(self, workspace: Workspace, reload: Callable[[], object]) -> None:
        super().__init__(calm=True)
        self._workspace, self._reload = workspace, reload
        # The source that was last asked for and the one on screen, with their files at that time.
        self._asked: tuple[Source | None, Stamps] = None, {}
        self._shown: tuple[Source | None, Stamps] = None, {}
        self._offered: Stamps = {}
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLING)
        self._timer.timeout.connect(self._check)
        # A network drive may report no changes, so look also when the user comes back.
        application = cast(QGuiApplication, QGuiApplication.instance())
        returned = application.applicationStateChanged
        for signal in (self._watcher.fileChanged, self._watcher.directoryChanged, returned):
            signal.connect(self._check_soon)
        workspace.changed.connect(self._follow)

    def _follow(self) -> None:
        workspace = self._workspace
        if not workspace.ready:
            return
        asked, shown = workspace.document.source, workspace.snapshot.document.source
        if shown != self._shown[0]:
            self._shown = self._asked if shown == self._asked[0] else (shown, _stamps(shown))
            if shown.embedded:
                outdated = _outdated(shown, workspace.snapshot.analysis.table)
                self._shown = shown, self._shown[1] | dict.fromkeys(outdated)
            self._offered = {}
            self.hide()
            self._check()
        # Before the file is read, so that a change during the reading is noticed too.
        if asked != self._asked[0]:
            self._asked = asked, _stamps(asked)

    def _check_soon(self) -> None:
        self._timer.start()

    def _check(self) -> None:
        source, read = self._shown
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        # A file that is saved by renaming is a new file, which has to be watched again.
        for path in read:
            if not self._watcher.addPath(str(path)):
                self._watcher.addPath(str(path.parent))
        now = _stamps(source)
        changed = [path.name for path in read if now[path] not in (None, read[path])]
        if changed and now != self._offered:
            self._offered = now
            verb = "has" if len(changed) == 1 else "have"
            message = f"{named(changed)} {verb} changed on disk. Reloading keeps your choices."
            self.show_message(message, ("Reload", self._reload))


def _outdated(source: Source, table: Table) -> list[Path]:
    """The files that have changed since a project's table was read from them."""
    then, now = table.fingerprints, source.fingerprints()
    return [getattr(source, name) for name in then.keys() & now if then[name] != now[name]]


def _stamps(source: Source | None) -> Stamps:
    # The folder around some chosen pictures changes for other reasons too.
    paths = (None if source.pictures else source.path, source.joined) if source else ()
    stamps: Stamps = dict.fromkeys(filter(None, paths))
    for path in stamps:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
    return stamps
