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
        mask = np.zeros(table.rows, bool)
        mask[self.on(table).rows] = True
        return mask

    def on(self, table: Table) -> "RowSet":
        """The same rows in another reading of the file, by their names or else their values."""
        if self.table is None or self.table.numbers is table.numbers:
            return self
        import pandas as pd

        if (old := _unique_labels(self.table)) is not None and (
            new := _unique_labels(table)
        ) is not None:
            return RowSet.where(pd.Index(new).isin(old[self.rows]), table)
        shared = [name for name in table.positions if name in self.table.positions]
        if not shared:
            return NO_ROWS
        before, after = (_fingerprints(each, shared) for each in (self.table, table))
        return RowSet.where(np.isin(after, before[self.rows]), table)


NO_ROWS = RowSet(np.empty(0, np.intp))


def _unique_labels(table: Table) -> Texts | None:
    names = (text for name, text in table.texts.items() if table.roles[name] is Role.LABEL)
    return next((text for text in names if len(set(text)) == len(text)), None)


def _fingerprints(table: Table, names: list[str]) -> Indices:
    """One number a row. Rows with the same values are told apart by their order."""
    import pandas as pd

    values = pd.DataFrame(table.numbers[:, [table.positions[name] for name in names]])
    hashes = pd.util.hash_pandas_object(values, index=False)
    return hashes.to_numpy() + hashes.groupby(hashes).cumcount().to_numpy(np.uint64)
