"""The role of a column: how it is described, and the menu that changes or edits the column."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from pcaview.data.table import Role
from pcaview.live.workspace import Workspace
from pcaview.model.document.view_states import PointState, ScorePlotState
from pcaview.model.snapshot import Snapshot
from pcaview.ui.dialogs.edit_dialogs import LevelsDialog, RenameDialog, ScoresDialog

_MOST_LEVELS = 200  # that can be edited
_ROLES = {
    Role.FEATURE: "Feature (used in the analysis)",
    Role.GROUP: "Group (colours the points)",
    Role.LABEL: "Label (names the rows)",
    Role.EXTRA: "Extra (a supplementary variable, not analysed)",
    Role.IGNORED: "Ignored",
}


def role_title(snapshot: Snapshot, name: str) -> str:
    role, why = snapshot.role(name), snapshot.analysis.data.left_out.get(name)
    return "Left out" if why and role is Role.FEATURE else role.capitalize()


def role_sentence(snapshot: Snapshot, name: str) -> str:
    if why := snapshot.analysis.data.left_out.get(name):
        return f"“{name}” is not used in the analysis ({why})."
    how = " as a categorical feature" * (name in snapshot.analysis.data.categories)
    return f"“{name}” is used in the analysis{how}."


def assign(workspace: Workspace, names: Sequence[str], role: Role | None) -> None:
    """None takes columns out of the fit: back to their inferred role, or else to extra."""
    table, recipe = workspace.snapshot.analysis.table, workspace.document.recipe
    if role is None:
        names = [name for name in names if recipe.role(table, name) is Role.FEATURE]
    inferred = {name: table.roles[name] for name in names}
    roles = {n: role or (Role.EXTRA if r is Role.FEATURE else r) for n, r in inferred.items()}
    workspace.change(lambda document: document.with_roles(roles))


def role_menu(parent: QWidget, workspace: Workspace, names: Sequence[str]) -> QMenu:
    snapshot, menu = workspace.snapshot, QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    numeric = all(name in snapshot.table.positions for name in names)
    roles = {snapshot.role(name) for name in names}
    for role, text in _ROLES.items():
        action = menu.addAction(text, partial(assign, workspace, names, role))
        action.setCheckable(True)
        action.setChecked(roles == {role})
        action.setEnabled(numeric or role is not Role.EXTRA)
    if len(names) == 1:
        menu.addSeparator()
        menu.addAction(
            "Colour by this column", lambda: workspace.update(PointState, color=names[0])
        )
        if names[0] in snapshot.features:
            pinned = snapshot.scene.score_plot.pinned
            text = (
                "Unpin its loading arrow" if names[0] in pinned else "Always show its loading arrow"
            )
            menu.addAction(
                text, lambda: workspace.update(ScorePlotState, pinned=pinned ^ {names[0]})
            )
        if names[0] in snapshot.analysis.table.roles:  # not a column of the user's own groups
            menu.addSeparator()
            _add_edits(menu, parent, workspace, names[0])
    return menu


def _add_edits(menu: QMenu, parent: QWidget, workspace: Workspace, name: str) -> None:
    snapshot = workspace.snapshot
    table, role = snapshot.table, snapshot.role(name)
    menu.addAction("Rename the column…", lambda: RenameDialog(parent, workspace, name).open())
    # The first rows rule out most columns with too many levels, without a pass over them all.
    some = table.texts[name][:1000] if name in table.texts else table.values(name)[:1000]
    grouped = role is Role.GROUP or (name in table.texts and role is not Role.LABEL)
    if (
        grouped
        and len(set(map(str, some))) <= _MOST_LEVELS
        and 0 < len(table.categories(name).levels) <= _MOST_LEVELS
    ):
        menu.addAction(
            "Rename, merge or order the levels…",
            lambda: LevelsDialog(parent, workspace, name).open(),
        )
        if name in table.texts:
            menu.addAction(
                "Score the answers as ratings…",
                lambda: ScoresDialog(parent, workspace, name).open(),
            )
