"""Every action, declared once. The menus and the shortcuts are made from this list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from pcaview import __version__
from pcaview.live.workspace import Step, Tool
from pcaview.model.rows import NO_ROWS
from pcaview.ui import selection
from pcaview.ui.tabs import TABS

if TYPE_CHECKING:
    from pcaview.ui.window import Window


@dataclass(frozen=True)
class Action:
    name: str
    text: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[], bool] = lambda: True
    checked: Callable[[], bool] | None = None


Menus = dict[str, list[Action | None]]  # None is a separator


def declare(window: "Window") -> Menus:
    space, files = window.workspace, window.files

    def ready() -> bool:
        return not space.opening

    def selected() -> bool:
        return ready() and bool(space.document.scene.selection)

    def ghosts() -> bool:
        return ready() and bool(space.document.recipe.left_out)

    def flip(which: int) -> None:
        space.show(flips=space.document.scene.flips ^ {space.frame.axes[which]})

    def use(tool: Tool) -> None:
        space.tool = tool
        space.redraw.emit()

    def on(name: str) -> bool:
        return space.ready and space.frame.scene.view == name

    tools = {
        Tool.MOVE: "Drag to move",
        Tool.BOX: "Drag a box to select",
        Tool.LASSO: "Draw a lasso to select",
    }
    themes = {"system": "Follow the system's theme", "light": "Light theme", "dark": "Dark theme"}
    return {
        "&File": [
            Action("open", "&Open a table…", files.open, ("Ctrl+O",)),
            Action("paste", "&Paste a table", files.paste, ("Ctrl+V",)),
            Action(
                "reload",
                "&Reload",
                files.reload,
                ("Ctrl+R",),
                lambda: ready() and bool(space.document.source.path),
            ),
            None,
            Action("join", "&Join sample information…", files.join, (), ready),
            Action(
                "unjoin",
                "Remove the joined table",
                lambda: space.submit(space.document.with_source(joined=None)),
                enabled=lambda: ready() and bool(space.document.source.joined),
            ),
            None,
            Action("quit", "&Quit", window.close, ("Ctrl+Q",)),
        ],
        "&Edit": [
            Action(
                "undo",
                "&Undo",
                partial(space.travel, -1),
                ("Ctrl+Z",),
                lambda: space.history.can_step(-1),
            ),
            Action(
                "redo",
                "&Redo",
                partial(space.travel, 1),
                ("Ctrl+Shift+Z", "Ctrl+Y"),
                lambda: space.history.can_step(1),
            ),
            None,
            Action("find", "&Find rows", window.find_rows, ("Ctrl+F",), ready),
            Action(
                "invert",
                "&Invert the selection",
                partial(selection.invert, space),
                ("Ctrl+I",),
                ready,
            ),
            Action(
                "deselect",
                "&Clear the selection",
                lambda: space.show(selection=NO_ROWS),
                ("Esc",),
                selected,
            ),
            None,
            Action(
                "leave_out",
                "&Leave the selection out",
                partial(selection.leave_out, space),
                ("Del",),
                selected,
            ),
            Action(
                "bring_back",
                "&Bring the selection back",
                partial(selection.bring_back, space),
                (),
                lambda: selected() and ghosts(),
            ),
            Action(
                "bring_back_all",
                "Bring &all rows back",
                partial(selection.bring_back, space, True),
                (),
                ghosts,
            ),
            Action(
                "group",
                "Make the selection a &group…",
                partial(selection.make_group, space, window),
                ("Ctrl+G",),
                selected,
            ),
            None,
            Action("flip_x", "Flip the &horizontal axis", partial(flip, 0), (), ready),
            Action("flip_y", "Flip the &vertical axis", partial(flip, 1), (), ready),
            Action(
                "tidy",
                "Put &moved labels back",
                lambda: space.show(moved={}),
                (),
                lambda: ready() and bool(space.document.scene.moved),
            ),
        ],
        "&View": [
            *(
                Action(
                    name,
                    title,
                    partial(window.show_view, name),
                    (f"Ctrl+{at}",) * (at < 10),
                    ready,
                    partial(on, name),
                )
                for at, (name, title) in enumerate(TABS.items(), 1)
            ),
            Action(
                "map",
                "The map alone",
                partial(window.show_view, "map"),
                ("Ctrl+M",),
                ready,
                partial(on, "map"),
            ),
            None,
            *(
                Action(
                    tool,
                    text,
                    partial(use, tool),
                    (tool[0].upper(),),
                    checked=partial(lambda t: space.tool is t, tool),
                )
                for tool, text in tools.items()
            ),
            Action(
                "unzoom", "Reset &zoom", lambda: space.show(Step.QUIET, zoom={}), ("Ctrl+0",), ready
            ),
            None,
            Action(
                "panels",
                "Side &panels",
                window.toggle_panels,
                ("F9",),
                checked=lambda: window.panels_shown,
            ),
            None,
            *(
                Action(
                    choice,
                    text,
                    partial(window.look.choose, choice),
                    checked=partial(lambda c: window.look.choice == c, choice),
                )
                for choice, text in themes.items()
            ),
        ],
        "&Help": [Action("about", "&About pcaview", partial(_about, window))],
    }


def install(window: "Window", menus: Menus) -> dict[str, QAction]:
    made: dict[str, QAction] = {}
    declared = [action for actions in menus.values() for action in actions if action]

    def refresh() -> None:
        for action in declared:
            made[action.name].setEnabled(action.enabled())
            if action.checked:
                made[action.name].setChecked(action.checked())

    for title, actions in menus.items():
        window.menuBar().addMenu(menu := QMenu(title, window))
        for action in actions:
            if not action:
                menu.addSeparator()
                continue
            made[action.name] = each = QAction(action.text, window, checkable=bool(action.checked))
            each.setShortcuts([QKeySequence(keys) for keys in action.keys])
            each.triggered.connect(lambda _=False, action=action: action.run())
            each.triggered.connect(refresh)
            menu.addAction(each)
    window.workspace.redraw.connect(refresh)
    refresh()
    return made


def _about(window: "Window") -> None:
    QMessageBox.about(
        window,
        "About pcaview",
        f"pcaview {__version__}\n\n"
        "See the principal component analysis of any table, and take hold of it.\n\n"
        "MIT licence. Built on Qt (LGPL), NumPy, pandas, pyqtgraph and scikit-learn.",
    )
