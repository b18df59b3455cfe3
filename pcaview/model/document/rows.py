"""A set of rows that keeps its meaning when the file is read again."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices, Mask
from pcaview.data.table import Role, Table, Texts


@dataclass(frozen=True, eq=False)
class RowSet:
    """Sorted row numbers, with the table that they count in."""

    rows: Indices
    table: Table | None = None

    @staticmethod
    def where(mask: Mask, table: Table) -> "RowSet":
        return RowSet(np.flatnonzero(mask), table) if mask.any() else NO_ROWS

    def __len__(self) -> int:
        return len(self.rows)

    def __or__(self, other: "RowSet") -> "RowSet":
        if self.table is None:
            return other
        return RowSet.where(self.mask(self.table) | other.mask(self.table), self.table)

    def __sub__(self, other: "RowSet") -> "RowSet":
        if self.table is None:
            return self
        return RowSet.where(self.mask(self.table) & ~other.mask(self.table), self.table)

    def mask(self, table: Table) -> Mask:
        mask, rows = np.zeros(table.rows, bool), self.on(table).rows
        mask[rows if len(rows) < table.rows else slice(None)] = True
        return mask

    def on(self, table: Table) -> "RowSet":
        """The same rows in another reading of the file, by their names or else their values."""
        if self.table is None or self.table.numbers is table.numbers:
            return self
        import pandas as pd

        found, lost = np.zeros(table.rows, bool), self.rows
        old, new = _unique_labels(self.table), _unique_labels(table)
        if old is not None and new is not None:
            found, lost = pd.Index(new).isin(old[lost]), lost[~pd.Index(old[lost]).isin(new)]
        # An identifier may be the very thing that was corrected.
        shared = [
            name
            for name in table.positions
            if name in self.table.positions and table.roles[name] is not Role.LABEL
        ]
        if shared and len(lost):
            before, after = (_fingerprints(each, shared) for each in (self.table, table))
            found = found | np.isin(after, before[lost])
        return RowSet.where(found, table)


NO_ROWS = RowSet(np.empty(0, np.intp))


def _unique_labels(table: Table) -> Texts | None:
    names = (name for name in table.names if table.roles[name] is Role.LABEL)
    labels = (table.texts[name] if name in table.texts else table.values(name) for name in names)
    # A column that only counts the rows is written anew when they are sorted, and names none.
    names_rows = (each for each in labels if each.dtype == object or (np.diff(each) != 1).any())
    return next((each for each in names_rows if len(set(each.tolist())) == len(each)), None)


def _fingerprints(table: Table, names: list[str]) -> Indices:
    """One number a row. Rows with the same values are told apart by their order."""
    import pandas as pd

    values = pd.DataFrame(table.numbers[:, [table.positions[name] for name in names]])
    hashes = pd.util.hash_pandas_object(values, index=False)
    return hashes.to_numpy() + hashes.groupby(hashes).cumcount().to_numpy(np.uint64)
