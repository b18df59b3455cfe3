"""Notes on what a table has twice: names, blocks of columns and whole rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices, chunk_slices
from pcaview.data import phrases
from pcaview.data.names import is_identifier
from pcaview.data.table import Role, Table
from pcaview.runtime.formatting import counted

_WEIGHTS = np.sqrt([2, 3, 5])  # no two rows of small whole numbers give the same sum


def name_notes(names: Sequence[str]) -> list[str]:
    given = [name for name in names if name]
    repeated = [name for name, count in Counter(given).items() if count > 1]
    if not repeated:
        return []
    blocks = len(given) // len(repeated)
    if len(repeated) > 1 and given == repeated * blocks:
        return [
            f"The same header stands {blocks} times side by side, and each block was read as "
            "further columns of the same rows. If the blocks hold different samples, put them "
            "one under another in the file."
        ]
    return [phrases.MinorNote(f"Numbered the repeats of {phrases.named(repeated)}.")]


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
        f"Kept {counted(len(copies), 'duplicate row')}, the same as an earlier one in "
        f"every cell: {phrases.named(list(dict.fromkeys(copies)))}."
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
