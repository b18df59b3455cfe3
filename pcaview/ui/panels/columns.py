"""The list of columns: tick one to put it in the fit, or click its role to change that."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPoint, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView, QWidget

from pcaview.data.table import Role, Table
from pcaview.live.workspace import Workspace
from pcaview.runtime.formatting import counted
from pcaview.ui.column_roles import assign, role_menu, role_sentence, role_title
from pcaview.ui.style import icon
from pcaview.ui.widgets import Index, add_shortcut, column, icon_button, row, search_box, tooltip

Data = Qt.ItemDataRole

_ROW_HEIGHT, _FEWEST_SHOWN, _MOST_SHOWN = 22, 5, 14
_MOST_UNSORTED = 8  # a table with no more columns than this is listed in its own order
_ROLE_ORDER = (Role.GROUP, Role.LABEL, Role.EXTRA, Role.IGNORED)


def listing_order(table: Table) -> list[str]:
    """The features or the other columns come first, whichever are fewer.

    So three groups are not lost behind 20,000 genes. It follows the inferred roles, so that a
    column does not move when it is ticked.
    """
    if len(table.names) <= _MOST_UNSORTED:
        return list(table.names)
    features = [name for name in table.names if table.roles[name] is Role.FEATURE]
    others = [name for role in _ROLE_ORDER for name in table.names if table.roles[name] is role]
    return features + others if len(features) < len(others) else others + features


class _ColumnModel(QAbstractTableModel):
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
        return flags | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        workspace, name, first = self._workspace, self.names[index.row()], index.column() == 0
        snapshot = workspace.snapshot
        why = snapshot.analysis.data.left_out.get(name)
        if role == Data.DisplayRole:
            return " ".join(name.split()) if first else role_title(snapshot, name) * bool(why)
        if role == Data.CheckStateRole and first:
            recipe = (workspace if workspace.has_table() else snapshot).document.recipe
            ticked = recipe.role(snapshot.table, name) is Role.FEATURE
            return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
        if role == Data.DecorationRole and first and name in snapshot.table.texts:
            return icon("text")
        if role == Data.ToolTipRole:
            return tooltip(f"{role_sentence(snapshot, name)} Right-click to change its role.")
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


class ColumnList(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._model = workspace, _ColumnModel(workspace, self)
        self._listed: object = None
        self._shown: object = None
        self._room = 0
        self.search = search_box("Find columns")
        self.search.textChanged.connect(self.refresh)
        self.more = icon_button("more", "Change several columns at once", self._offer_bulk)
        self.list = view = QTableView(showGrid=False, wordWrap=False)
        view.setTabKeyNavigation(False)
        view.setObjectName("columns")
        view.setAccessibleName("Columns")
        view.setModel(self._model)
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        view.horizontalHeader().hide()
        view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        view.setColumnWidth(1, 62)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._offer_roles)
        view.clicked.connect(
            lambda at: self._offer_roles(view.visualRect(at).center()) if at.column() else None
        )
        add_shortcut(view, "Space", self._toggle_highlighted)
        self.setLayout(column(row(self.search, self.more, gap=2), view, gap=4))

    def refresh(self) -> None:
        analysis, words = self._workspace.snapshot.analysis, self.search.text().casefold()
        if self._listed != (analysis.table.names, words):
            self._listed = (analysis.table.names, words)
            self._model.beginResetModel()
            names = listing_order(analysis.table)
            self._model.names = [name for name in names if words in name.casefold()]
            self._model.endResetModel()
            self.fit_height(self._room)
            self.search.setPlaceholderText(f"Search {counted(len(names), 'column')}")
        if (shown := (analysis, self._workspace.document.recipe, words)) != self._shown:
            self._shown = shown
            self._widen_features()
            self.list.viewport().update()

    def fit_height(self, room: int) -> None:
        """Show as many whole rows as fit into `room` pixels."""
        self._room = room
        count = len(self._workspace.snapshot.analysis.table.names) if self._workspace.ready else 0
        rows = min(max(room // _ROW_HEIGHT, _FEWEST_SHOWN), _MOST_SHOWN, count)
        self.list.setFixedHeight(rows * _ROW_HEIGHT + 6)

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

    def _toggle_highlighted(self) -> None:
        """Tick them all, or untick them if all are ticked."""
        workspace, current = self._workspace, self.list.currentIndex().row()
        table, recipe = workspace.snapshot.analysis.table, workspace.document.recipe
        names = self._highlighted() or self._model.names[current : current + 1]
        if names:
            ticked = all(recipe.role(table, name) is Role.FEATURE for name in names)
            assign(workspace, names, None if ticked else Role.FEATURE)

    def _offer_roles(self, at: QPoint) -> None:
        if names := self._highlighted():
            role_menu(self, self._workspace, names).popup(self.list.viewport().mapToGlobal(at))

    def _offer_bulk(self) -> None:
        workspace, table = self._workspace, self._workspace.snapshot.analysis.table
        names = highlighted if len(highlighted := self._highlighted()) > 1 else self._model.names
        names = [name for name in names if name in table.positions or len(highlighted) > 1]
        which = counted(
            len(names), "highlighted column" if len(highlighted) > 1 else "listed column"
        )

        def only() -> None:
            others = dict.fromkeys(
                workspace.document.recipe.columns(table, Role.FEATURE), Role.EXTRA
            )
            workspace.submit(
                workspace.document.with_roles(others | dict.fromkeys(names, Role.FEATURE))
            )

        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(f"Analyse only the {which}", only)
        menu.addAction(
            f"Add the {which} to the analysis", lambda: assign(workspace, names, Role.FEATURE)
        )
        menu.addAction(
            f"Remove the {which} from the analysis", lambda: assign(workspace, names, None)
        )
        menu.addSeparator()
        menu.addAction(
            "Restore the automatic roles",
            lambda: workspace.submit(workspace.document.with_recipe(roles={})),
        )
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))
