"""Save and Save as, with the question to ask if the project has changed on disk."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pcaview.data.phrases import quoted
from pcaview.data.source import PROJECT
from pcaview.export.files import ChangedOnDisk, save_project
from pcaview.live.request import FutureSnapshot
from pcaview.model.document import Document
from pcaview.model.snapshot import Snapshot
from pcaview.ui.dialogs.message_dialog import MessageDialog
from pcaview.ui.panels.view_host import ViewHost
from pcaview.ui.persistence.autosave import Autosave, SaveState
from pcaview.ui.persistence.files import FileChooser
from pcaview.ui.persistence.outputs import OutputTasks
from pcaview.ui.widgets import row

Started = Callable[[], object] | None  # called when a file has been chosen and the task has begun


class ProjectSaver:
    def __init__(
        self, view_host: ViewHost, autosave: Autosave, files: FileChooser, outputs: OutputTasks
    ) -> None:
        self._view_host, self._autosave = view_host, autosave
        self._files, self._outputs = files, outputs

    def save(self, started: Started = None) -> None:
        state, future = self._current()
        if path := state.saving_to or state.path:
            self._write(state, future, path, started, replace=False)
        else:
            self._choose(state, future, started)

    def save_as(self) -> None:
        self._choose(*self._current(), None)

    def _current(self) -> tuple[SaveState, FutureSnapshot]:
        self._view_host.stop_motion()
        assert self._autosave.current
        return self._autosave.state, self._autosave.current

    def _choose(self, state: SaveState, future: FutureSnapshot, started: Started) -> None:
        stem = state.path.stem if state.path else future.document.source.stem
        kinds = {PROJECT: "pcaview project"}
        if path := self._files.choose_target("Save the project", stem, kinds):
            self._write(state, future, path, started, replace=True)

    def _write(
        self, state: SaveState, future: FutureSnapshot, path: Path, started: Started, replace: bool
    ) -> None:
        """`replace` says that the user has already agreed to replace whatever is at `path`."""

        def write(snapshot: Snapshot) -> tuple[Document, int]:
            # The checksum is read only now, because an earlier save may just have changed it.
            expected = None if replace or path != state.path else state.checksum
            return snapshot.document, save_project(snapshot, path, expected)

        def done(written: tuple[Document, int]) -> None:
            end()
            self._autosave.mark_saved(state, path, future.document, *written)

        def handled(error: BaseException) -> bool:
            end()
            if isinstance(error, ChangedOnDisk):
                self._ask(state, future, path, started)
            return isinstance(error, ChangedOnDisk)

        def end() -> None:
            if state.saving_to is path:
                state.saving_to = None

        state.saving_to = path
        self._outputs.save(path, future, write, done, handled)
        if started:
            started()

    def _ask(self, state: SaveState, future: FutureSnapshot, path: Path, started: Started) -> None:
        question = MessageDialog(self._view_host.window(), "The project has changed")
        question.ask(
            f"{quoted(path.name)} has changed since you opened or saved it.",
            "Another window or another program has written to this file. If you replace it, "
            "those changes are lost. To keep both versions, save yours under another name.",
            row(
                question.answer(
                    "Replace", partial(self._write, state, future, path, started, True)
                ),
                None,
                question.answer("Cancel"),
                question.answer("Save as…", partial(self._choose, state, future, started), True),
            ),
        )
