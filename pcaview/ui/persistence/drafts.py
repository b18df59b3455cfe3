"""Copies of unsaved work on disk. Each is a project, locked for as long as its window lives."""

import logging
import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal

from pcaview.data.source import PROJECT
from pcaview.export.files import remove_stale_parts, save_project
from pcaview.live.request import FutureSnapshot
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError, explain


@dataclass(frozen=True)
class Draft:
    path: Path  # the opening that it belongs to, a space, and the table's title
    lock: QLockFile

    @property
    def title(self) -> str:
        return self.path.stem.partition(" ")[2]

    @property
    def pending(self) -> Path:
        """The same work with a change that was still being fitted, and so may fail."""
        return self.path.with_stem(self.path.stem.partition(" ")[0])


class Drafts(QObject):
    """Has a thread of its own, so that Cancel stops no draft and none shows a progress bar."""

    failed = Signal(str)

    def __init__(self, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.held: dict[str, Draft] = {}  # by opening, oldest first
        self._folder, self._thread = folder, ThreadPoolExecutor(1)
        self._unwritten: dict[Draft, FutureSnapshot] = {}  # only the thread uses this
        self._closed = False

    def write(self, future: FutureSnapshot) -> None:
        snapshot, opening = future.shown, future.document.source.opening
        if opening not in self.held:
            title = re.sub(r'[\0-\x1f<>:"/\\|?*\ud800-\udfff]', "_", snapshot.table.title)[:50]
            self._make_folder()
            self.held[opening] = draft = _draft(self._folder / f"{opening} {title}{PROJECT}")
            draft.lock.tryLock(0)
        self._queue(partial(self._write, self.held[opening], future))

    def written(self) -> Future[bool]:
        """Whether all drafts so far are on disk, after another try at any that failed."""

        def retry() -> None:
            for draft, future in list(self._unwritten.items()):
                self._write(draft, future)

        return self._queue(retry)

    def discard(self, opening: str) -> None:
        if draft := self.held.pop(opening, None):
            draft.lock.unlock()
            self._queue(partial(self._remove, draft))

    def adopt(self) -> None:
        """Take over the drafts that no running copy holds."""
        with suppress(OSError):
            for path in sorted(self._folder.glob(f"* *{PROJECT}"), key=lambda p: p.stat().st_mtime):
                if (draft := _draft(path)).lock.tryLock(0):
                    self.held[path.name.partition(" ")[0]] = draft
        self._queue(partial(remove_stale_parts, self._folder))

    def close(self) -> None:
        """Whatever is still held stays, for the next launch."""
        self._closed = True
        self._thread.shutdown()
        while self.held:
            self.held.popitem()[1].lock.unlock()

    def _write(self, draft: Draft, future: FutureSnapshot) -> None:
        self._unwritten[draft] = future
        shown, document = future.shown, future.document
        self._make_folder()
        save_project(shown, draft.path)
        sources = [(each.source, each.new_rows) for each in (shown.document, document)]
        if future.request and sources[0] == sources[1]:
            # A project holds no results, so it need not wait for the fit.
            save_project(replace(shown, document=document), draft.pending)
        else:
            draft.pending.unlink(missing_ok=True)
            if future.request:
                save_project(future.result().snapshot, draft.path)
        del self._unwritten[draft]

    def _make_folder(self) -> None:
        with suppress(OSError):  # the write will fail too, and say why
            self._folder.mkdir(0o700, parents=True, exist_ok=True)

    def _remove(self, draft: Draft) -> None:
        self._unwritten.pop(draft, None)
        for path in (draft.pending, draft.path):
            with suppress(FileNotFoundError, NotADirectoryError):
                path.unlink()

    def _queue(self, work: Callable[[], object]) -> Future[bool]:
        def stop_if_closed(doing: str, fraction: float | None) -> None:
            if self._closed:  # closing has already waited for the drafts that are to be kept
                raise progress.Cancelled

        def run() -> bool:
            try:
                with progress.watched_by(stop_if_closed):
                    work()
            except progress.Cancelled:
                pass
            except (UserError, OSError, MemoryError) as error:
                self.failed.emit(explain(error))
            except Exception:
                logging.getLogger(__name__).exception("A draft failed")
            else:
                return True
            return False

        return self._thread.submit(run)


def _draft(path: Path) -> Draft:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale when its process has died, and never by age
    return Draft(path, lock)
