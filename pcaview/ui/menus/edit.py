"""The Edit menu: undo, and what can be done with the selected rows."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QInputDialog, QWidget

from pcaview.live.workspace import Workspace
from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.model.document.scene import Scene
from pcaview.model.document.view_states import PointState
from pcaview.model.editing.labels import label_selection
from pcaview.model.user_columns import groups_column
from pcaview.ui.dialogs.edit_dialogs import RenameFeaturesDialog
from pcaview.ui.menus.action import Action, Menu


def menu(
    window: QWidget,
    workspace: Workspace,
    in_lesson: Callable[[], bool],
    on_slide: Callable[[], bool],
    find_rows: Callable[[], None],
    edit_style: Callable[[], None],
) -> Menu:
    def ready() -> bool:
        """On a slide, nothing may change the work that is out of sight."""
        return workspace.has_table() and not on_slide()

    def selected() -> bool:
        return ready() and bool(workspace.document.scene.selection)

    def supplementary() -> bool:
        return ready() and bool(workspace.document.recipe.left_out)

    def can_step(by: int) -> bool:
        return not in_lesson() and workspace.history.can_step(by)

    def invert() -> None:
        snapshot = workspace.snapshot
        workspace.update(
            Scene, selection=RowSet(snapshot.rows, snapshot.table) - snapshot.scene.selection
        )

    def leave_out() -> None:
        document = workspace.document
        rows = document.recipe.left_out | document.scene.selection
        workspace.submit(document.with_recipe(left_out=rows).with_scene(selection=NO_ROWS))

    def bring_back(everyone: bool = False) -> None:
        document = workspace.document
        rows = NO_ROWS if everyone else document.recipe.left_out - document.scene.selection
        workspace.submit(document.with_recipe(left_out=rows))

    def make_group() -> None:
        usual = f"Group {len(workspace.document.groups) + 1}"
        name, accepted = QInputDialog.getText(
            window, "Make a group", "Name of the group:", text=usual
        )
        if accepted:
            grouped = workspace.document.with_group(
                name.strip() or usual, workspace.document.scene.selection
            )
            column = groups_column(workspace.snapshot.analysis.table)
            workspace.submit(
                grouped.with_changes(PointState, color=column).with_scene(selection=NO_ROWS)
            )

    def flip(which: int) -> None:
        workspace.update(
            Scene, flips=workspace.document.scene.flips ^ {workspace.snapshot.axes[which]}
        )

    return [
        Action(
            "undo", "&Undo", partial(workspace.step_history, -1), "Ctrl+Z", lambda: can_step(-1)
        ),
        Action(
            "redo",
            "&Redo",
            partial(workspace.step_history, 1),
            "Ctrl+Shift+Z Ctrl+Y",
            lambda: can_step(1),
        ),
        None,
        Action("find", "&Find rows", find_rows, "Ctrl+F", ready),
        Action("invert", "&Invert the selection", invert, "Ctrl+I", ready),
        Action(
            "deselect",
            "&Clear the selection",
            lambda: workspace.update(Scene, selection=NO_ROWS),
            "Esc",
            selected,
        ),
        None,
        Action("leave_out", "&Leave out the selected rows", leave_out, "Del", selected),
        Action(
            "bring_back",
            "&Bring back the selected rows",
            bring_back,
            "",
            lambda: selected() and supplementary(),
        ),
        Action(
            "bring_back_all", "Bring back &all rows", partial(bring_back, True), "", supplementary
        ),
        Action("group", "Make a &group of the selected rows…", make_group, "Ctrl+G", selected),
        None,
        Action("flip_x", "Flip the sign of the &X axis", partial(flip, 0), "", ready),
        Action("flip_y", "Flip the sign of the &Y axis", partial(flip, 1), "", ready),
        None,
        Action(
            "rename_features",
            "Rena&me the features…",
            lambda: RenameFeaturesDialog(window, workspace).open(),
            "",
            ready,
        ),
        Action("style", "Figure &style…", edit_style, "Ctrl+Shift+F", ready),
        Action(
            "label",
            "Lab&el the selected rows",
            lambda: workspace.change(label_selection),
            "Ctrl+L",
            selected,
        ),
        Action(
            "unlabel",
            "Remove all the c&hosen labels",
            lambda: workspace.update(PointState, labeled=NO_ROWS),
            "",
            lambda: ready() and workspace.document.scene.points.labeled,
        ),
        Action(
            "tidy",
            "Reset the &positions of the labels",
            lambda: workspace.update(Scene, moved={}),
            "",
            lambda: ready() and workspace.document.scene.moved,
        ),
    ]
