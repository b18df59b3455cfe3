"""The File menu."""

from functools import partial
from typing import TYPE_CHECKING

from pcaview.ui.exports import TABLES
from pcaview.ui.menus.action import Action, Menu, Submenu

if TYPE_CHECKING:
    from pcaview.ui.window import Window


def menu(window: "Window") -> Menu:
    space, files, exports = window.workspace, window.files, window.exports
    ready = window.at_own_table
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
            lambda: space.has_table() and space.document.source.path,
        ),
        Action(
            "unsaved", "&Unsaved work…", window.unsaved.show_list, "", lambda: window.keeper.others
        ),
        None,
        Action("save", "&Save the project", exports.save, "Ctrl+S", ready),
        Action("save_as", "Save the project &as…", exports.save_as, "Ctrl+Shift+S", ready),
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
