"""The user's edits to the table. They are kept in the project, and the file is never changed."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from pcaview.data.table import Table
from pcaview.model.document.rows import find_rows

Cell = tuple[int, str]  # a row's number, and a column's name in the file


@dataclass(frozen=True)
class Edits:
    """Columns and levels are known by their names in the file."""

    names: Mapping[str, str] = field(default_factory=dict)  # column → its new name
    # Column → level → its new name. Levels that have the same new name are merged.
    levels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    orders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of the new names
    cells: Mapping[Cell, str] = field(default_factory=dict)  # the new text; "" is missing
    table: Table | None = None  # as it was read, and in which `cells` counts its rows

    def __len__(self) -> int:
        return len(self.names) + len(self.orders) + len(self.cells)

    def name_in_file(self, name: str) -> str:
        return next((old for old, new in self.names.items() if new == name), name)

    def holds_numbers(self, table: Table, column: str) -> bool:
        """A column of numbers becomes text when its levels are edited."""
        return column in table.positions and column not in self.orders

    def on(self, table: Table) -> "Edits":
        """Those that still apply to `table`, which may be a new reading of the file.

        A correction is dropped if the file now has another value in that cell.
        """
        old, new = self.table, table.unedited
        if old is None or old is new:
            return self
        rows = find_rows(old, new, np.array([row for row, _ in self.cells], np.intp)).tolist()
        cells = {
            (found, column): text
            for found, ((row, column), text) in zip(rows, self.cells.items(), strict=True)
            if found >= 0
            and column in new.roles
            and new.cell(found, column) == old.cell(row, column)
        }
        return replace(self, cells=cells, table=new).applicable()

    def applicable(self) -> "Edits":
        """Without any edit that does not fit `table`."""
        if (table := self.table) is None:
            return NO_EDITS
        names = {old: new for old, new in self.names.items() if old in table.roles and new}
        while len(set(every := [names.get(name, name) for name in table.names])) < len(every):
            names = {old: new for old, new in names.items() if every.count(new) == 1}
        orders = {column: it for column, it in self.orders.items() if column in table.roles}
        levels = {column: it for column, it in self.levels.items() if column in orders}
        cells = {
            (row, column): text
            for (row, column), text in self.cells.items()
            if row < table.rows
            and column in table.roles
            and (not text or _is_number(text) or not self.holds_numbers(table, column))
        }
        return Edits(names, levels, orders, cells, table) or NO_EDITS


NO_EDITS = Edits()


def _is_number(text: str) -> bool:
    try:
        return math.isfinite(float(text))
    except ValueError:
        return False
