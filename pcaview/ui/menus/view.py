"""The View menu."""

from functools import partial
from typing import TYPE_CHECKING

from pcaview.live.workspace import Tool, UndoStep
from pcaview.model.document.scene import Scene
from pcaview.ui.menus.action import Action, Menu
from pcaview.ui.panels.tabs import TABS

if TYPE_CHECKING:
    from pcaview.ui.window import Window

_TOOLS = {
    Tool.MOVE: "Drag to move",
    Tool.BOX: "Drag a box to select",
    Tool.LASSO: "Draw a lasso to select",
}
_THEMES = {"system": "Follow the system's theme", "light": "Light theme", "dark": "Dark theme"}


def menu(window: "Window") -> Menu:
    space, look = window.workspace, window.look

    def view(name: str, title: str, keys: str) -> Action:
        def shown() -> bool:
            return space.ready and space.snapshot.scene.view == name

        return Action(name, title, partial(window.show_view, name), keys, space.has_table, shown)

    def tool(which: Tool) -> Action:
        def use() -> None:
            space.tool = which
            space.redraw.emit()

        return Action(which, _TOOLS[which], use, which[0], checked=lambda: space.tool is which)

    def theme(choice: str) -> Action:
        choose = partial(look.choose, choice)
        return Action(choice, _THEMES[choice], choose, checked=lambda: look.choice == choice)

    return [
        *(view(*tab, f"Ctrl+{at}" * (at < 10)) for at, tab in enumerate(TABS.items(), 1)),
        view("map", "The map alone", "Ctrl+M"),
        None,
        *map(tool, _TOOLS),
        Action(
            "unzoom",
            "Reset &zoom",
            lambda: space.update(Scene, UndoStep.QUIET, zoom={}),
            "Ctrl+0",
            window.at_own_table,
        ),
        None,
        Action(
            "panels",
            "Side &panels",
            window.toggle_panels,
            "F9",
            checked=lambda: window.panels_shown,
        ),
        None,
        Action("animate", "&Animate changes", look.toggle_animation, checked=lambda: look.animated),
        None,
        *map(theme, _THEMES),
    ]
