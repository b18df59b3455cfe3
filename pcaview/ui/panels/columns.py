"""The list of columns: tick one to put it in the fit, or click its role to change that."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPoint, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView, QWidget

from pcaview.data.table import Role
from pcaview.live.workspace import Workspace
from pcaview.model.document.view_states import PointState, ScorePlotState
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.formatting import counted
from pcaview.ui.style import icon
from pcaview.ui.widgets import column, icon_button, row, search_box, tooltip

Index = QModelIndex | QPersistentModelIndex
Data = Qt.ItemDataRole

_ROW, _MOST_SHOWN = 22, 8
_ROLES = {
    Role.FEATURE: "Feature: in the fit",
    Role.GROUP: "Group: colours and outlines",
    Role.LABEL: "Label: names the rows",
    Role.EXTRA: "Extra: a number kept out of the fit",
    Role.IGNORED: "Ignored",
}


def standing(snapshot: Snapshot, name: str) -> str:
    """A column's role in a word; or, for a feature that could not be used, why not."""
    role, why = snapshot.role(name), snapshot.analysis.data.left_out.get(name)
    return (why.split()[-1] if why and role is Role.FEATURE else role).capitalize()


def assign(workspace: Workspace, names: Sequence[str], role: Role | None) -> None:
    """None takes columns out of the fit: back to their guessed role, or else to extra."""
    table, recipe = workspace.snapshot.analysis.table, workspace.document.recipe
    if role is None:
        names = [name for name in names if recipe.role(table, name) is Role.FEATURE]
    guessed = {name: table.roles[name] for name in names}
    roles = {n: role or (Role.EXTRA if r is Role.FEATURE else r) for n, r in guessed.items()}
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
        action.setEnabled(numeric or role not in (Role.FEATURE, Role.EXTRA))
    if len(names) == 1:
        menu.addSeparator()
        menu.addAction(
            "Colour by this column", lambda: workspace.update(PointState, color=names[0])
        )
        if names[0] in snapshot.features:
            pinned = snapshot.scene.score_plot.pinned
            text = "Unpin its arrow" if names[0] in pinned else "Pin its arrow to the map"
            menu.addAction(
                text, lambda: workspace.update(ScorePlotState, pinned=pinned ^ {names[0]})
            )
    return menu


class _Model(QAbstractTableModel):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.names: Sequence[str] = ()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.names)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 2

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        numeric = (
            index.isValid() and self.names[index.row()] in self._workspace.snapshot.table.positions
        )
        return flags | Qt.ItemFlag.ItemIsUserCheckable if numeric else flags

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        workspace, name, first = self._workspace, self.names[index.row()], index.column() == 0
        snapshot = workspace.snapshot
        why = snapshot.analysis.data.left_out.get(name)
        if role == Data.DisplayRole:
            return " ".join(name.split()) if first else standing(snapshot, name) * bool(why)
        if role == Data.CheckStateRole and first and name in snapshot.table.positions:
            recipe = (workspace if workspace.has_table() else snapshot).document.recipe
            ticked = recipe.role(snapshot.table, name) is Role.FEATURE
            return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
        if role == Data.DecorationRole and first and name in snapshot.table.texts:
            return icon("text")
        if role == Data.ToolTipRole:
            return tooltip(f"{name}: {why or 'in the fit'}. Right-click to change its role.")
        if role == Data.ForegroundRole and why:
            shade = QPalette.ColorRole.PlaceholderText if first else QPalette.ColorRole.Link
            return QApplication.palette().color(shade)
        if role == Data.TextAlignmentRole and not first:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def setData(self, index: Index, value: Any, role: int = Data.EditRole) -> bool:
        ticked = Qt.CheckState(value) is Qt.CheckState.Checked
        assign(self._workspace, [self.names[index.row()]], Role.FEATURE if ticked else None)
        return True


class Columns(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._model = workspace, _Model(workspace, self)
        self._listed: object = None
        self._shown: object = None
        self.search = search_box("Find columns")
        self.search.textChanged.connect(self.refresh)
        self.more = icon_button("more", "Change many columns at once", self._offer_bulk)
        self.list = view = QTableView(showGrid=False, wordWrap=False)
        view.setTabKeyNavigation(False)
        view.setObjectName("columns")
        view.setAccessibleName("Columns")
        view.setModel(self._model)
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(_ROW)
        view.horizontalHeader().hide()
        view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        view.setColumnWidth(1, 62)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._offer_roles)
        view.clicked.connect(
            lambda at: self._offer_roles(view.visualRect(at).center()) if at.column() else None
        )
        self.setLayout(column(row(self.search, self.more, gap=2), view, gap=4))

    def refresh(self) -> None:
        analysis, words = self._workspace.snapshot.analysis, self.search.text().casefold()
        if self._listed != (analysis.table.names, words):
            self._listed = (analysis.table.names, words)
            self._model.beginResetModel()
            self._model.names = [name for name in analysis.table.names if words in name.casefold()]
            self._model.endResetModel()
            self.list.setFixedHeight(min(len(analysis.table.names), _MOST_SHOWN) * _ROW + 6)
        if (shown := (analysis, self._workspace.document.recipe, words)) != self._shown:
            self._shown = shown
            self._widen_features()
            self.list.viewport().update()

    def _widen_features(self) -> None:
        """A feature needs no word for its role, so its name may have that room too."""
        left_out = self._workspace.snapshot.analysis.data.left_out
        self.list.clearSpans()
        for at, name in enumerate(self._model.names[:200]):
            if name not in left_out:
                self.list.setSpan(at, 0, 1, 2)

    def _highlighted(self) -> list[str]:
        spans = self.list.selectionModel().selection()
        rows = (at for span in spans.toList() for at in range(span.top(), span.bottom() + 1))
        return [self._model.names[at] for at in rows]

    def _offer_roles(self, at: QPoint) -> None:
        if names := self._highlighted():
            role_menu(self, self._workspace, names).popup(self.list.viewport().mapToGlobal(at))

    def _offer_bulk(self) -> None:
        workspace, table = self._workspace, self._workspace.snapshot.analysis.table
        names = highlighted if len(highlighted := self._highlighted()) > 1 else self._model.names
        names = [name for name in names if name in table.positions]
        which = counted(
            len(names), "highlighted column" if len(highlighted) > 1 else "listed column"
        )

        def only() -> None:
            others = dict.fromkeys(workspace.snapshot.features, Role.IGNORED)
            workspace.submit(
                workspace.document.with_roles(others | dict.fromkeys(names, Role.FEATURE))
            )

        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(f"Fit only the {which}", only)
        menu.addAction(
            f"Add the {which} to the fit", lambda: assign(workspace, names, Role.FEATURE)
        )
        menu.addAction(f"Take the {which} out of the fit", lambda: assign(workspace, names, None))
        menu.addSeparator()
        menu.addAction(
            "Go back to the guessed roles",
            lambda: workspace.submit(workspace.document.with_recipe(roles={})),
        )
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))
