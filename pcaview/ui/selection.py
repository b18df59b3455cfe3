"""What can be done with the selected rows."""

from PySide6.QtWidgets import QInputDialog, QWidget

from pcaview.live.workspace import Workspace
from pcaview.model.frame import groups_column
from pcaview.model.rows import NO_ROWS, RowSet


def invert(workspace: Workspace) -> None:
    frame = workspace.frame
    workspace.show(selection=RowSet(frame.rows, frame.table) - frame.scene.selection)


def leave_out(workspace: Workspace) -> None:
    document = workspace.document
    rows = document.recipe.left_out | document.scene.selection
    workspace.submit(document.with_recipe(left_out=rows).with_scene(selection=NO_ROWS))


def bring_back(workspace: Workspace, everyone: bool = False) -> None:
    document = workspace.document
    rows = NO_ROWS if everyone else document.recipe.left_out - document.scene.selection
    workspace.submit(document.with_recipe(left_out=rows))


def make_group(workspace: Workspace, parent: QWidget) -> None:
    suggestion = f"Group {len(workspace.document.groups) + 1}"
    name, accepted = QInputDialog.getText(parent, "Make a group", "Its name:", text=suggestion)
    if accepted:
        document = workspace.document
        document = document.with_group(name.strip() or suggestion, document.scene.selection)
        column = groups_column(workspace.frame.analysis.table)
        workspace.submit(document.with_scene(color=column, selection=NO_ROWS))
