"""The View menu."""

from collections.abc import Callable
from functools import partial

from pcaview.live.workspace import Tool, UndoStep, Workspace
from pcaview.model.document.scene import Scene
from pcaview.ui.menus.action import Action, Menu
from pcaview.ui.panels.tabs import OTHER_VIEWS, TABS, TITLES
from pcaview.ui.pins.editor import PinEditor
from pcaview.ui.style import Style

# These stay with their views when the tabs are rearranged, because people know them by heart.
_NUMBERED = (
    "overview",
    "3d",
    "axis",
    "pairs",
    "loadings",
    "variance",
    "rebuild",
    "outliers",
    "cluster",
)
_KEYS = {"table": "Ctrl+D", "map": "Ctrl+M"} | {
    name: f"Ctrl+{number}" for number, name in enumerate(_NUMBERED, 1)
}
_TOOLS = {
    Tool.MOVE: "Drag to pan the plot",
    Tool.BOX: "Select points with a box",
    Tool.LASSO: "Select points with a lasso",
}
_THEMES = {"system": "Follow the system’s theme", "light": "Light theme", "dark": "Dark theme"}


def menu(
    workspace: Workspace,
    style: Style,
    on_slide: Callable[[], bool],
    show_view: Callable[[str], None],
    side_panels: Action,
    pin_editor: PinEditor,
) -> Menu:
    def view(name: str) -> Action:
        def shown() -> bool:
            return workspace.ready and workspace.snapshot.scene.view == name

        return Action(
            name,
            TITLES[name],
            partial(show_view, name),
            _KEYS.get(name, ""),
            workspace.has_document,
            shown,
        )

    def tool(which: Tool) -> Action:
        def use() -> None:
            workspace.tool = which
            workspace.redraw.emit()

        return Action(which, _TOOLS[which], use, which[0], checked=lambda: workspace.tool is which)

    def theme(choice: str) -> Action:
        choose = partial(style.choose, choice)
        return Action(choice, _THEMES[choice], choose, checked=lambda: style.choice == choice)

    return [
        *map(view, TABS),
        None,
        *map(view, OTHER_VIEWS),
        None,
        Action(
            "pin",
            "P&in this view…",
            pin_editor.pin,
            "Ctrl+P",
            lambda: pin_editor.can_pin() and not on_slide(),
        ),
        None,
        *map(tool, _TOOLS),
        Action(
            "unzoom",
            "Reset the &zoom",
            lambda: workspace.update(Scene, UndoStep.QUIET, zoom={}),
            "Ctrl+0",
            lambda: workspace.has_table() and not on_slide(),
        ),
        None,
        side_panels,
        None,
        Action(
            "animate", "&Animate changes", style.toggle_animation, checked=lambda: style.animated
        ),
        None,
        *map(theme, _THEMES),
    ]
