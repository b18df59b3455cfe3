"""Save and Save as, with the question to ask if the project has changed on disk."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pcaview.data.phrases import quoted
from pcaview.data.source import PROJECT
from pcaview.export.files import ChangedOnDisk, save_project
from pcaview.live.request import FutureSnapshot
from pcaview.model.document import Document
from pcaview.model.snapshot import Snapshot
from pcaview.ui.dialogs.question import Question
from pcaview.ui.persistence.autosave import Work
from pcaview.ui.widgets import row

if TYPE_CHECKING:
    from pcaview.ui.window import Window

Started = Callable[[], object] | None  # called when a file has been chosen and the task has begun


class Saving:
    def __init__(self, window: "Window") -> None:
        self._window, self._keeper = window, window.autosave

    def save(self, started: Started = None) -> None:
        work, future = self._current()
        if path := work.saving_to or work.path:
            self._write(work, future, path, started, replace=False)
        else:
            self._choose(work, future, started)

    def save_as(self) -> None:
        self._choose(*self._current(), None)

    def _current(self) -> tuple[Work, FutureSnapshot]:
        self._window.stop_motion()
        assert self._keeper.current
        return self._keeper.work, self._keeper.current

    def _choose(self, work: Work, future: FutureSnapshot, started: Started) -> None:
        stem = work.path.stem if work.path else future.document.source.stem
        kinds = {PROJECT: "pcaview project"}
        if path := self._window.files.choose_target("Save the project", stem, kinds):
            self._write(work, future, path, started, replace=True)

    def _write(
        self, work: Work, future: FutureSnapshot, path: Path, started: Started, replace: bool
    ) -> None:
        """`replace` says that the user has already agreed to replace whatever is at `path`."""

        def write(snapshot: Snapshot) -> tuple[Document, int]:
            # The checksum is read only now, because an earlier save may just have changed it.
            expected = None if replace or path != work.path else work.checksum
            return snapshot.document, save_project(snapshot, path, expected)

        def done(written: tuple[Document, int]) -> None:
            end()
            self._keeper.mark_saved(work, path, future.document, *written)

        def handled(error: BaseException) -> bool:
            end()
            if isinstance(error, ChangedOnDisk):
                self._ask(work, future, path, started)
            return isinstance(error, ChangedOnDisk)

        def end() -> None:
            if work.saving_to is path:
                work.saving_to = None

        work.saving_to = path
        self._window.outputs.save(path, future, write, done, handled)
        if started:
            started()

    def _ask(self, work: Work, future: FutureSnapshot, path: Path, started: Started) -> None:
        question = Question(self._window, "The project has changed")
        question.ask(
            f"{quoted(path.name)} has changed since you opened or saved it.",
            "Another window or another program has written to this file. If you replace it, "
            "those changes are lost. To keep both versions, save yours under another name.",
            row(
                question.answer("Replace", partial(self._write, work, future, path, started, True)),
                None,
                question.answer("Cancel"),
                question.answer("Save as…", partial(self._choose, work, future, started), True),
            ),
        )
