"""The File menu."""

from typing import TYPE_CHECKING

from pcaview.ui.menus.action import Action, Menu

if TYPE_CHECKING:
    from pcaview.ui.window import Window


def menu(window: "Window") -> Menu:
    space, files = window.workspace, window.files
    return [
        Action("open", "&Open a table…", files.open, "Ctrl+O"),
        Action("paste", "&Paste a table", files.paste, "Ctrl+V"),
        Action(
            "reload",
            "&Reload",
            files.reload,
            "Ctrl+R",
            lambda: space.has_table() and space.document.source.path,
        ),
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
