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

    def __post_init__(self) -> None:
        # Or the undo history would keep every edited copy of the table in memory.
        object.__setattr__(self, "table", self.table and self.table.unedited)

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
        """The same rows in another reading of the file."""
        if self.table is None or self.table.numbers is table.unedited.numbers:
            return self
        found = find_rows(self.table, table.unedited, self.rows)
        return RowSet(np.unique(found[found >= 0]), table) or NO_ROWS


NO_ROWS = RowSet(np.empty(0, np.intp))


def find_rows(old: Table, new: Table, rows: Indices) -> Indices:
    """Where `rows` of `old` are in `new`, by their names or else their values. -1 is nowhere."""
    found: Indices = np.full(len(rows), -1, np.intp)
    if not len(rows):
        return found
    before, after = _unique_labels(old), _unique_labels(new)
    if before is not None and after is not None:
        found = _places(before[rows], after)
    # An identifier may be the very thing that was corrected.
    shared = [n for n in new.positions if n in old.positions and new.roles[n] is not Role.LABEL]
    if (lost := found < 0).any() and shared:
        found[lost] = _places(_fingerprints(old, shared)[rows[lost]], _fingerprints(new, shared))
    return found


def _places(wanted: Texts, keys: Texts) -> Indices:
    import pandas as pd

    firsts = np.flatnonzero(~pd.Index(keys).duplicated())
    return np.r_[firsts, -1][pd.Index(keys[firsts]).get_indexer(pd.Index(wanted))]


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
