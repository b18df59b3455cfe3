"""Choosing files and getting a table in: dialogs, drops, the clipboard, a second try."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QSettings, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from pcaview.data.picture_files import SUFFIXES
from pcaview.data.source import Reading, Source
from pcaview.live.workspace import Workspace
from pcaview.model.document import Document
from pcaview.plotting.theme import ROOM
from pcaview.ui.dialogs.save_dialog import choose_file
from pcaview.ui.panels.reading import ReadingForm
from pcaview.ui.settings import setting
from pcaview.ui.widgets import column, label

_TABLES = (
    "Tables, pictures and projects (*.pcaview *.csv *.tsv *.txt *.tab *.dat *.data *.gz *.xlsx "
    "*.xlsm *.xls *.ods *.npy *.sav *.dta *.parquet *.sas7bdat *.xpt *.rds *.rda *.RData *.mat "
    "*.mtx *.arff *.json *.jsonl *.ndjson *.bz2 *.xz "
    f"{' '.join(f'*{it} *{it.upper()}' for it in SUFFIXES)});;All files (*)"
)


def source_in(data: QMimeData) -> Source | None:
    """A file, some pictures, or cells copied from a spreadsheet."""
    if data.hasUrls():
        files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
        return Source.of([*map(Path, files)]) if files else None
    return Source(pasted=data.text()) if data.hasText() else None


class FileChooser:
    def __init__(self, window: QWidget, workspace: Workspace, settings: QSettings) -> None:
        self._window, self._workspace, self._settings = window, workspace, settings
        self._last_target = ""  # the folder

    def open(self) -> None:
        folder, title = setting(self._settings, "folder", ""), "Open a table, pictures or a project"
        if names := QFileDialog.getOpenFileNames(self._window, title, folder, _TABLES)[0]:
            self._open([*map(Path, names)])

    def open_folder(self) -> None:
        folder, title = setting(self._settings, "folder", ""), "Open a folder of pictures"
        if name := QFileDialog.getExistingDirectory(self._window, title, folder):
            self._open([Path(name)])

    def _open(self, paths: list[Path]) -> None:
        self._settings.setValue("folder", str(paths[0].parent))
        self._workspace.open(Source.of(paths))

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        self._workspace.open((data and source_in(data)) or Source(pasted=""))

    def reload(self) -> None:
        if self._workspace.has_document():
            document = self._workspace.document
            self._workspace.submit(document.with_source(reloads=document.source.reloads + 1))

    def join(self) -> None:
        if path := self.choose("Join a table of sample information"):
            self._workspace.submit(self._workspace.document.with_source(joined=path))

    def retry(self, document: Document) -> QDialog:
        """Try each correction as it is made, and close when one opens the file."""
        dialog, form, workspace = QDialog(self._window), ReadingForm(), self._workspace
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("How the file is read")
        dialog.setLayout(
            column(
                label("pcaview tries to open the file again after each change."), form, margin=ROOM
            )
        )
        dialog.setMinimumWidth(360)

        def attempt(reading: Reading) -> None:
            form.show_reading(reading, None)
            workspace.submit(document.with_source(reading=reading))

        def close_if_open() -> None:
            if workspace.has_table():
                source = workspace.snapshot.document.source
                if (source.path, source.pasted) == (document.source.path, document.source.pasted):
                    dialog.close()

        form.show_reading(document.source.reading, None)
        form.chosen.connect(attempt)
        workspace.changed.connect(close_if_open)
        dialog.finished.connect(lambda: workspace.changed.disconnect(close_if_open))
        dialog.show()
        return dialog

    def choose_target(self, title: str, stem: str, kinds: dict[str, str]) -> Path | None:
        """A name to write to. `kinds` names each suffix, the usual one first."""
        file = self._workspace.snapshot.document.source.file
        folder = setting(self._settings, "folder", "")
        folder = str(file.parent) if file and file.parent.is_dir() else folder
        path = choose_file(self._window, title, Path(self._last_target or folder, stem), kinds)
        if path:
            self._last_target = str(path.parent)
        return path

    def choose(self, title: str, kinds: str = _TABLES) -> Path | None:
        folder = setting(self._settings, "folder", "")
        name, _ = QFileDialog.getOpenFileName(self._window, title, folder, kinds)
        if name:
            self._settings.setValue("folder", str(Path(name).parent))
        return Path(name) if name else None
