"""The File menu."""

from functools import partial
from typing import TYPE_CHECKING

from pcaview.ui.menus.action import Action, Menu, Submenu
from pcaview.ui.persistence.exports import TABLES

if TYPE_CHECKING:
    from pcaview.ui.window import Window


def menu(window: "Window") -> Menu:
    space, files, exports = window.workspace, window.files, window.exports

    def savable() -> bool:
        return space.has_document() and not window.lesson_page.name

    def ready() -> bool:
        return savable() and not space.snapshot.provisional

    exported = (
        Action(f"export_{name}", f"&{title}…", partial(exports.tables, name), "", ready)
        for name, title in TABLES.items()
    )
    copied = (
        Action(f"copy_{name}", f"&{title}", partial(exports.copy_table, name), "", ready)
        for name, title in TABLES.items()
    )
    workbook = Action("export_tables", "&All, as one workbook…", exports.tables, "", ready)
    figure = Action("copy_figure", "&Figure", exports.copy_figure, "Ctrl+Shift+C", ready)
    return [
        Action("open", "&Open a table or project…", files.open, "Ctrl+O"),
        Action("paste", "&Paste a table", files.paste, "Ctrl+V"),
        Action(
            "reload",
            "&Reload",
            files.reload,
            "Ctrl+R",
            lambda: space.has_table() and ((s := space.document.source).path or s.joined),
        ),
        Action(
            "unsaved",
            "&Unsaved work…",
            window.unsaved.show_list,
            "",
            lambda: window.autosave.others,
        ),
        None,
        Action("save", "&Save the project", window.saving.save, "Ctrl+S", savable),
        Action("save_as", "Save the project &as…", window.saving.save_as, "Ctrl+Shift+S", savable),
        None,
        Action("export_figure", "Export the &figure…", exports.figure, "Ctrl+E", ready),
        Submenu("Export &tables", [workbook, None, *exported]),
        Action("export_report", "&Export a report…", exports.report, "", ready),
        Action("export_script", "Export a P&ython or R script…", exports.script, "", ready),
        Submenu("&Copy", [figure, None, *copied]),
        None,
        Action("join", "&Join sample information…", files.join, "", space.has_table),
        Action(
            "unjoin",
            "Remove the joined table",
            lambda: space.submit(space.document.with_source(joined=None)),
            "",
            lambda: space.has_table() and space.document.source.joined,
        ),
        None,
        Action("quit", "&Quit", window.close, "Ctrl+Q"),
    ]
