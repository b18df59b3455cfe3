"""The table with the user's edits, for a Qt view. Only the cells in sight are ever looked at."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont

from pcaview.core.arrays import Indices
from pcaview.data.phrases import clipped
from pcaview.model.editing.edited_table import value_in_file
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.theme import blend
from pcaview.runtime.formatting import number
from pcaview.ui.column_roles import role_sentence, role_title
from pcaview.ui.style import Style, tint, warm
from pcaview.ui.widgets import Index, tooltip

Data = Qt.ItemDataRole

_CORRECTED = "#2da44e"
_WIDE = 30  # columns


class TableModel(QAbstractTableModel):
    cell_typed = Signal(int, str, str)  # the row, the column's name and the text

    def __init__(self, snapshot: Snapshot, style: Style, parent: QObject) -> None:
        super().__init__(parent)
        self.snapshot, self._style = snapshot, style
        self.only: Indices | None = None  # the rows listed, if they are not all
        self.missing: Mapping[str, int] = {}

    def show(self, snapshot: Snapshot, only: Indices | None) -> None:
        old, new = self.snapshot.table, snapshot.table
        # An edit leaves the current cell and the scroll position as they are.
        same = old.unedited.numbers is new.unedited.numbers and len(old.names) == len(new.names)
        reset = not same or only is not self.only
        if reset:
            self.beginResetModel()
        self.missing = self.missing if same else {}
        self.snapshot, self.only = snapshot, only
        if reset:
            self.endResetModel()

    def row(self, listed: int) -> int:
        return listed if self.only is None else int(self.only[listed])

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return self.snapshot.table.rows if self.only is None else len(self.only)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.snapshot.table.names)

    def flags(self, index: Index) -> Qt.ItemFlag:
        in_file = index.column() < len(self.snapshot.analysis.table.names)
        return super().flags(index) | Qt.ItemFlag(Qt.ItemFlag.ItemIsEditable.value * in_file)

    def setData(self, index: Index, value: Any, role: int = Data.EditRole) -> bool:
        self.cell_typed.emit(
            self.row(index.row()), self.snapshot.table.names[index.column()], value
        )
        return True

    def is_corrected(self, row: int, name: str) -> bool:
        edits = self.snapshot.document.recipe.edits
        return (row, edits.name_in_file(name)) in edits.cells

    def headerData(self, at: int, orientation: Qt.Orientation, role: int = Data.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return self._row_title(self.row(at)) if role == Data.DisplayRole else None
        name = self.snapshot.table.names[at]
        if role == Data.DisplayRole:
            missing = self.missing.get(name)
            about = f"{role_title(self.snapshot, name)} ▾" + (
                f"  {missing:,} missing" if missing else ""
            )
            return f"{' '.join(name.split())}\n{about}"
        if role == Data.ToolTipRole:
            return tooltip(
                f"{role_sentence(self.snapshot, name)} Click to change its role or to edit it."
            )
        return None

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        table, theme = self.snapshot.table, self._style.theme
        row, name = self.row(index.row()), table.names[index.column()]
        if role == Data.TextAlignmentRole:
            side = (
                Qt.AlignmentFlag.AlignLeft if name in table.texts else Qt.AlignmentFlag.AlignRight
            )
            return side | Qt.AlignmentFlag.AlignVCenter
        if role == Data.ForegroundRole:
            drawn = self._drawn(row)
            used = drawn is not None and self.snapshot.analysis.fitted[drawn]
            return QColor(theme.foreground) if used else blend(theme.muted, theme.background, 0.2)
        if role == Data.EditRole:
            return table.cell(row, name)
        if role in (Data.BackgroundRole, Data.FontRole, Data.ToolTipRole) and self.is_corrected(
            row, name
        ):
            return self._correction(row, name, role)
        if role not in (Data.DisplayRole, Data.BackgroundRole, Data.ToolTipRole, Data.FontRole):
            return None
        text, odd = table.cell(row, name), table.original_texts.get(name, {}).get(row)
        estimate = None if text else self._estimate(row, name)
        if role == Data.DisplayRole:
            return odd or text[:200] or (f"≈ {estimate}" if estimate else "–")
        if role == Data.BackgroundRole:
            if odd or estimate:
                return warm(theme) if odd else blend(theme.background, theme.groups[3], 0.16)
            return (
                tint(theme) if _place(self.snapshot.scene.selection.rows, row) is not None else None
            )
        if role == Data.FontRole:
            return QFont(QFont().family(), italic=True) if odd or estimate else None
        said = [
            f"“{odd}” was read as {text or 'missing'}."
            if odd
            else "This value is missing." * (not text)
        ]
        said += [f"The analysis uses the imputed value {estimate}."] * bool(estimate)
        said += ["This row is not in the analysis."] * (self._drawn(row) is None)
        return tooltip(" ".join(said).strip())

    def _row_title(self, row: int) -> str:
        """Its number; or its label in a wide table, whose label column scrolls out of sight."""
        table, label = self.snapshot.table, self.snapshot.label_column
        name = clipped(table.cell(row, label)) if label and len(table.names) > _WIDE else ""
        return name or f"{row + 1:,}"

    def _correction(self, row: int, name: str, role: int) -> Any:
        snapshot, theme = self.snapshot, self._style.theme
        if role == Data.BackgroundRole:
            return blend(theme.background, _CORRECTED, 0.22)
        if role == Data.FontRole:
            return QFont(QFont().family(), weight=QFont.Weight.Bold)
        old = value_in_file(snapshot.table, row, snapshot.document.recipe.edits.name_in_file(name))
        was = f"has “{old}”" if old else "has no value"
        return tooltip(f"You corrected this cell. The file {was} here. Right-click to restore it.")

    def _drawn(self, row: int) -> int | None:
        return _place(self.snapshot.rows, row)

    def _estimate(self, row: int, name: str) -> str | None:
        data, drawn = self.snapshot.analysis.data, self._drawn(row)
        if drawn is None or not data.imputed[drawn] or name not in data.places:
            return None
        value = number(float(data.inverse_transform(data.x[drawn])[data.places[name]]))
        return value + " (normalised)" * (self.snapshot.document.recipe.normalization != "none")


def _place(rows: Indices, row: int) -> int | None:
    at = bisect_left(rows, row)  # `searchsorted` would give up the GIL for every cell
    return at if at < len(rows) and rows[at] == row else None
