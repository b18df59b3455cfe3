"""The Edit menu: undo, and what can be done with the selected rows."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QInputDialog

from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.model.document.scene import Scene
from pcaview.model.document.view_states import PointState
from pcaview.model.user_columns import groups_column
from pcaview.ui.menus.action import Action, Menu

if TYPE_CHECKING:
    from pcaview.ui.window import Window


def menu(window: "Window") -> Menu:
    space, ready = window.workspace, window.at_own_table

    def selected() -> bool:
        return ready() and bool(space.document.scene.selection)

    def supplementary() -> bool:
        return ready() and bool(space.document.recipe.left_out)

    def can_step(by: int) -> bool:
        return not window.lesson_page.name and space.history.can_step(by)

    def invert() -> None:
        snapshot = space.snapshot
        space.update(
            Scene, selection=RowSet(snapshot.rows, snapshot.table) - snapshot.scene.selection
        )

    def leave_out() -> None:
        document = space.document
        rows = document.recipe.left_out | document.scene.selection
        space.submit(document.with_recipe(left_out=rows).with_scene(selection=NO_ROWS))

    def bring_back(everyone: bool = False) -> None:
        document = space.document
        rows = NO_ROWS if everyone else document.recipe.left_out - document.scene.selection
        space.submit(document.with_recipe(left_out=rows))

    def make_group() -> None:
        usual = f"Group {len(space.document.groups) + 1}"
        name, accepted = QInputDialog.getText(window, "Make a group", "Its name:", text=usual)
        if accepted:
            grouped = space.document.with_group(
                name.strip() or usual, space.document.scene.selection
            )
            column = groups_column(space.snapshot.analysis.table)
            space.submit(
                grouped.with_changes(PointState, color=column).with_scene(selection=NO_ROWS)
            )

    def flip(which: int) -> None:
        space.update(Scene, flips=space.document.scene.flips ^ {space.snapshot.axes[which]})

    return [
        Action("undo", "&Undo", partial(space.step_history, -1), "Ctrl+Z", lambda: can_step(-1)),
        Action(
            "redo",
            "&Redo",
            partial(space.step_history, 1),
            "Ctrl+Shift+Z Ctrl+Y",
            lambda: can_step(1),
        ),
        None,
        Action("find", "&Find rows", window.find_rows, "Ctrl+F", ready),
        Action("invert", "&Invert the selection", invert, "Ctrl+I", ready),
        Action(
            "deselect",
            "&Clear the selection",
            lambda: space.update(Scene, selection=NO_ROWS),
            "Esc",
            selected,
        ),
        None,
        Action("leave_out", "&Leave the selection out", leave_out, "Del", selected),
        Action(
            "bring_back",
            "&Bring the selection back",
            bring_back,
            "",
            lambda: selected() and supplementary(),
        ),
        Action(
            "bring_back_all", "Bring &all rows back", partial(bring_back, True), "", supplementary
        ),
        Action("group", "Make the selection a &group…", make_group, "Ctrl+G", selected),
        None,
        Action("flip_x", "Flip the &horizontal axis", partial(flip, 0), "", ready),
        Action("flip_y", "Flip the &vertical axis", partial(flip, 1), "", ready),
        Action(
            "tidy",
            "Put &moved labels back",
            lambda: space.update(Scene, moved={}),
            "",
            lambda: ready() and space.document.scene.moved,
        ),
    ]
