"""Taking the work away, from the File menu. Each export is imported when first asked for."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QSettings
from PySide6.QtGui import QGuiApplication, QImage

from pcaview.core.problem import Problem
from pcaview.data.source import PROJECT
from pcaview.model.frame import Frame
from pcaview.model.misfits import frame_of_new_rows

if TYPE_CHECKING:
    from pcaview.export.figure import Figure
    from pcaview.export.paper import Paper
    from pcaview.ui.window import Window

TABLES = {
    "scores": "Scores",
    "loadings": "Loadings",
    "variance": "Variance",
    "diagnostics": "Diagnostics",
    "rebuilt": "Rebuilt data",
}
_MOST_COPIED = 5_000_000  # cells


class Exports:
    def __init__(self, window: "Window", settings: QSettings) -> None:
        self._window, self._workspace, self._settings = window, window.workspace, settings
        window.keeper.saved.connect(lambda path: window.status.flash(f"Saved {path.name}"))

    def save(self, then: Callable[[], object] | None = None) -> None:
        if path := self._window.keeper.path:
            self._window.keeper.save(self._frame(), path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        frame = self._frame()
        if path := self._choose(frame, "Save the project", "", {PROJECT: "pcaview project"}):
            self._window.keeper.save(frame, path, then)

    def figure(self) -> None:
        from pcaview.ui.figure_dialog import FigureDialog

        screen, frame = self._screen(), self._frame()
        FigureDialog(
            self._window, frame, screen, self._settings, self._save_figure, self._copy_figure
        ).open()

    def copy_figure(self) -> None:
        from pcaview.export.figure import Figure

        self._copy_figure(Figure(self._frame()), self._screen())

    def tables(self, only: str | None = None) -> None:
        from pcaview.export.tables import save_tables

        kinds = {".csv": "CSV"} if only else {}
        kinds[".xlsx"] = "Excel workbook"
        self._export(only or "tables", kinds, lambda frame, path: save_tables(frame, path, only))

    def new_scores(self) -> None:
        from pcaview.export.delimited import write_csv
        from pcaview.export.tables import scores

        def write(frame: Frame, path: Path) -> None:
            write_csv(frame, scores(frame_of_new_rows(frame)), path)

        self._export("new scores", {".csv": "CSV"}, write)

    def copy_table(self, name: str) -> None:
        from pcaview.export import tables
        from pcaview.export.delimited import delimited

        # A spreadsheet reads pasted numbers with the system's own decimal mark.
        frame, decimal = self._frame(), "," if QLocale().decimalPoint() == "," else "."

        def cells() -> str:
            if (table := tables.TABLES[name](frame)).size > _MOST_COPIED:
                raise Problem("That table is too large for the clipboard. Export it instead.")
            return "".join(delimited(table, "\t", decimal))

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._window.status.flash(f"Copied the {TABLES[name].lower()}")

        self._workspace.errand("copy", cells, done)

    def report(self) -> None:
        from pcaview.export.report import save_report

        self._export("report", {".html": "Web page", ".pdf": "PDF"}, save_report)

    def script(self) -> None:
        from pcaview.export.script import save_script

        kinds = {".py": "Python", ".ipynb": "Jupyter notebook", ".R": "R"}
        self._export("script", kinds, save_script)

    def _save_figure(self, figure: "Figure", paper: "Paper", suffix: str) -> None:
        from pcaview.export.figure import FORMATS, save_figure

        kinds = {each: each[1:].upper() for each in (suffix, *FORMATS)}
        if path := self._choose(figure.frame, "Export the figure", f"-{figure.view}", kinds):
            self._write(path, lambda: save_figure(figure, path, paper))

    def _copy_figure(self, figure: "Figure", paper: "Paper") -> None:
        from pcaview.export.paper import as_image

        def done(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._window.status.flash("Copied the figure")

        self._workspace.errand("copy", lambda: as_image(paper, figure.draw), done)

    def _export(
        self, what: str, kinds: dict[str, str], write: Callable[[Frame, Path], str | None]
    ) -> None:
        frame = self._frame()
        if path := self._choose(frame, "Export", f"-{what}", kinds):
            self._write(path, lambda: write(frame, path))

    def _write(self, path: Path, work: Callable[[], str | None]) -> None:
        def done(remark: str | None) -> None:
            if remark:
                self._window.notice.say(f"Saved {path.name}. {remark}")
            else:
                self._window.status.flash(f"Saved {path.name}")

        self._workspace.errand(f"write {path}", work, done)

    def _choose(self, frame: Frame, title: str, tag: str, kinds: dict[str, str]) -> Path | None:
        file = frame.document.source.file
        stem = file.stem if file else frame.document.source.sample or "pasted"
        return self._window.files.choose_target(title, stem + tag, kinds)

    def _screen(self) -> "Paper":
        from pcaview.ui.figure_dialog import screen_paper

        board = self._window.stage.board
        return screen_paper(board.size().toSizeF() / board.magnification)

    def _frame(self) -> Frame:
        """What is on screen, with any spin or tour stopped where it is."""
        if view := self._window.stage.view:
            view.settle()
        return self._workspace.frame
