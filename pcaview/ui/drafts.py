"""Copies of unsaved work on disk. Each is a project, locked for as long as its window lives."""

import logging
import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal

from pcaview.core.problem import Problem, explain
from pcaview.data.source import PROJECT
from pcaview.export.files import remove_stale_parts, save_project
from pcaview.model.frame import Frame


@dataclass(frozen=True)
class Draft:
    path: Path  # the opening that it belongs to, a space, and the table's title
    lock: QLockFile

    @property
    def title(self) -> str:
        return self.path.stem.partition(" ")[2]


class Drafts(QObject):
    """Has a thread of its own, so that Cancel stops no draft and none shows a progress bar."""

    failed = Signal(str)

    def __init__(self, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.held: dict[str, Draft] = {}  # by opening, oldest first
        self._folder, self._thread = folder, ThreadPoolExecutor(1)

    def write(self, frame: Frame) -> Future[bool]:
        opening = frame.document.source.opening
        if opening not in self.held:
            title = re.sub(r'[\0-\x1f<>:"/\\|?*\ud800-\udfff]', "_", frame.table.title)[:50]
            with suppress(OSError):  # the write will fail too, and say why
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
            self.held[opening] = draft = _draft(self._folder / f"{opening} {title}{PROJECT}")
            draft.lock.tryLock(0)
        return self._queue(partial(save_project, frame, self.held[opening].path))

    def written(self) -> Future[bool]:
        """Done once all that was asked for so far is."""
        return self._queue(lambda: None)

    def discard(self, opening: str) -> None:
        if draft := self.held.pop(opening, None):
            draft.lock.unlock()
            self._queue(partial(draft.path.unlink, missing_ok=True))

    def adopt(self) -> None:
        """Take over the drafts that no running copy holds."""
        with suppress(OSError):
            for path in sorted(self._folder.glob(f"* *{PROJECT}"), key=lambda p: p.stat().st_mtime):
                if (draft := _draft(path)).lock.tryLock(0):
                    self.held[path.name.partition(" ")[0]] = draft
        self._queue(partial(remove_stale_parts, self._folder))

    def close(self) -> None:
        """Whatever is still held stays, for the next launch."""
        self._thread.shutdown()
        while self.held:
            self.held.popitem()[1].lock.unlock()

    def _queue(self, work: Callable[[], object]) -> Future[bool]:
        def run() -> bool:
            try:
                work()
            except (Problem, OSError, MemoryError) as error:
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
