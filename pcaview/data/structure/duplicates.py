"""The note on rows that a table has twice."""

from itertools import chain

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices, chunk_slices
from pcaview.data import phrases
from pcaview.data.names import is_identifier
from pcaview.data.table import Role, Table
from pcaview.runtime.formatting import counted

_WEIGHTS = np.sqrt([2, 3, 5])  # no two rows of small whole numbers give the same sum


def row_notes(table: Table) -> list[str]:
    """Rows alike in every cell. Without an identifier, that may well be chance."""
    naming = (
        name
        for name, role in table.roles.items()
        if role is Role.LABEL or (role is Role.GROUP and is_identifier(name))
    )
    label = min(naming, key=lambda name: table.roles[name] is not Role.LABEL, default=None)
    if label is None or table.reasons[label] == "a row number" or not table.positions:
        return []
    copies = [name for row in _copies(table, label) if (name := table.cell(row, label))]
    if not copies:
        return []
    return [
        f"The table has {counted(len(copies), 'duplicate row')}, the same as an earlier row in "
        f"every cell: {phrases.named(list(dict.fromkeys(copies)))}. Duplicates are kept."
    ]


def _copies(table: Table, label: str) -> Indices:
    """Sorting a sum of three columns clears most tables without a look at their text."""
    sums = np.zeros(table.rows)
    for weight, column in zip(_WEIGHTS, table.numbers.T[::-1], strict=False):
        sums += weight * column
    sums[np.isnan(sums)] = 0
    rows = _tied(keys := (sums + 0).view(np.int64))
    if label in table.texts:
        labels = (table.texts[label][rows[run]].tolist() for run in chunk_slices(len(rows)))
        marks = np.fromiter(map(hash, chain.from_iterable(labels)), np.int64, len(rows))
    else:
        marks = pd.util.hash_array(table.values(label)[rows]).view(np.int64)
    rows = rows[_tied(keys[rows] ^ marks)]
    texts = pd.DataFrame({name: column[rows] for name, column in table.texts.items()}, dtype=object)
    cells = pd.concat([pd.DataFrame(table.numbers[rows]), texts], axis=1)
    return rows[cells.duplicated().to_numpy()] if len(rows) else rows


def _tied(keys: Indices) -> Indices:
    ordered = np.sort(keys)
    tied = ordered[1:][ordered[1:] == ordered[:-1]]
    return np.flatnonzero(pd.Index(keys).isin(tied)) if len(tied) else np.empty(0, int)
