"""The exports and copies of the File menu. Each export is imported when first asked for."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QMimeData, QSettings
from PySide6.QtGui import QGuiApplication, QImage

from pcaview.data.phrases import MinorNote
from pcaview.live.request import FutureSnapshot
from pcaview.live.workspace import Workspace
from pcaview.model.document.figure_style import FigureStyle
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.new_row_diagnostics import snapshot_of_new_rows
from pcaview.runtime.errors import UserError
from pcaview.ui.panels.view_host import ViewHost
from pcaview.ui.persistence.files import FileChooser
from pcaview.ui.persistence.outputs import OutputTasks

if TYPE_CHECKING:
    from pcaview.export.figure import Figure
    from pcaview.export.rendering import PageSize

TABLES = {
    "scores": "Scores",
    "loadings": "Loadings (eigenvectors)",
    "variance": "Explained variance (eigenvalues)",
    "diagnostics": "Outlier diagnostics",
    "rebuilt": "Reconstructed data",
    "data": "Original table with the scores",
}
_MOST_COPIED = 5_000_000  # cells


class Exporter:
    def __init__(
        self,
        workspace: Workspace,
        settings: QSettings,
        view_host: ViewHost,
        files: FileChooser,
        outputs: OutputTasks,
    ) -> None:
        self._workspace, self._settings, self._view_host = workspace, settings, view_host
        self._files, self._outputs = files, outputs
        workspace.table_requested.connect(self.paper_table)

    def figure(self) -> None:
        from pcaview.ui.dialogs.figure_dialog import FigureDialog

        def show(snapshot: Snapshot) -> None:
            save, copy = self._save_figure, self._copy_figure
            window, screen = self._view_host.window(), self._screen()
            dialog = FigureDialog(window, snapshot, screen, self._settings, save, copy)
            dialog.font_size_chosen.connect(
                lambda points: self._workspace.update(FigureStyle, font_size=points)
            )
            dialog.open()

        if (future := self._current()).request:
            self._workspace.run_task("figure", lambda: future.result().snapshot, show)
        else:
            show(future.shown)

    def copy_figure(self) -> None:
        from pcaview.export.figure import Figure

        self._copy_image(self._current(), Figure, self._screen())

    def animation(self) -> None:
        from pcaview.export.animation import gif_size, save_animation
        from pcaview.export.figure import Figure

        def write(snapshot: Snapshot, path: Path) -> None:
            save_animation(Figure(snapshot), path, gif_size())

        self.export(self._workspace.document.scene.view, {".gif": "Animated GIF"}, write)

    def can_animate(self) -> bool:
        return bool((view := self._view_host.view) and view.plays)

    def tables(self, only: str | None = None) -> None:
        from pcaview.export.tables import save_tables

        kinds = {".csv": "CSV"} if only else {}
        kinds[".xlsx"] = "Excel workbook"
        self.export(
            only or "tables", kinds, lambda snapshot, path: save_tables(snapshot, path, only)
        )

    def paper_table(self, name: str = "") -> None:
        from pcaview.ui.persistence.table_dialog import TableDialog

        name = name or {"groups": "groups", "predict": "prediction"}.get(
            self._workspace.document.scene.view, "loadings"
        )
        acts = self._copy_paper_table, self._save_paper_table
        TableDialog(self._view_host.window(), self._workspace, name, *acts).open()

    def new_scores(self) -> None:
        from pcaview.export.delimited import write_csv
        from pcaview.export.tables import scores

        def write(snapshot: Snapshot, path: Path) -> None:
            write_csv(snapshot, scores(snapshot_of_new_rows(snapshot)), path)

        self.export("new scores", {".csv": "CSV"}, write)

    def copy_table(self, name: str) -> None:
        from pcaview.export import tables
        from pcaview.export.delimited import delimited

        # A spreadsheet reads pasted numbers with the system's own decimal mark.
        decimal = "," if QLocale().decimalPoint() == "," else "."

        def cells(snapshot: Snapshot) -> str:
            if (table := tables.TABLES[name](snapshot)).size > _MOST_COPIED:
                raise UserError("That table is too large for the clipboard. Export it instead.")
            return "".join(delimited(table, "\t", decimal))

        put = QGuiApplication.clipboard().setText
        self._outputs.copy(TABLES[name].partition(" (")[0].lower(), self._current(), cells, put)

    def report(self) -> None:
        from pcaview.export.report import save_report

        self.export("report", {".html": "Web page", ".pdf": "PDF"}, save_report)

    def script(self) -> None:
        from pcaview.export.script import save_script

        kinds = {".py": "Python", ".ipynb": "Jupyter notebook", ".R": "R"}
        self.export("script", kinds, lambda snapshot, path: MinorNote(save_script(snapshot, path)))

    def _copy_paper_table(self, name: str, latex: bool) -> None:
        from pcaview.export.manuscript import clipboard_texts

        def put(texts: tuple[str, str]) -> None:
            data, (plain, rich) = QMimeData(), texts
            data.setText(plain)
            if rich:
                data.setHtml(rich)
            QGuiApplication.clipboard().setMimeData(data)

        what = "names" if name == "top" and not latex else "table"
        self._outputs.copy(what, self._current(), lambda it: clipboard_texts(it, name, latex), put)

    def _save_paper_table(self, name: str) -> None:
        from pcaview.export.manuscript import save_manuscript_table

        kinds = {".html": "Web page, for a word processor", ".tex": "LaTeX", ".txt": "Plain text"}
        self.export(name, kinds, lambda it, path: save_manuscript_table(it, path, name))

    def _save_figure(self, figure: "Figure", paper: "PageSize", suffix: str) -> None:
        from pcaview.export.figure import FORMATS, save_figure

        kinds = {each: each[1:].upper() for each in (suffix, *FORMATS) if each != ".tif"}
        self.export(
            figure.view,
            kinds,
            lambda _, path: save_figure(figure, path, paper),
            FutureSnapshot.of(figure.snapshot),
        )

    def _copy_figure(self, figure: "Figure", paper: "PageSize") -> None:
        self._copy_image(FutureSnapshot.of(figure.snapshot), lambda _: figure, paper)

    def _copy_image(
        self, future: FutureSnapshot, figure: Callable[[Snapshot], "Figure"], paper: "PageSize"
    ) -> None:
        from pcaview.export.rendering import as_image

        def image(snapshot: Snapshot) -> QImage:
            made = figure(snapshot)
            return as_image(made.page(paper), made.draw)

        self._outputs.copy("figure", future, image, QGuiApplication.clipboard().setImage)

    def export(
        self,
        what: str,
        kinds: dict[str, str],
        write: Callable[[Snapshot, Path], str | None],
        future: FutureSnapshot | None = None,
        stem: str = "",
    ) -> None:
        """The name that is suggested is `stem`, or else the table's name and `what`."""
        future = future or self._current()
        stem = stem or f"{future.document.source.stem}-{what}"
        if path := self._files.choose_target("Export", stem, kinds):
            self._outputs.save(path, future, lambda f: write(f, path), lambda remark: remark)

    def _screen(self) -> "PageSize":
        from pcaview.ui.dialogs.figure_dialog import screen_paper

        widget = self._view_host.plot_widget
        return screen_paper(widget.size().toSizeF(), widget.magnification)

    def _current(self) -> FutureSnapshot:
        self._view_host.stop_motion()
        return self._workspace.future_snapshot()
