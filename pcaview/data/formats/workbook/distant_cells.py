"""Cells that lie far from a sheet's table, and would make its used range huge."""

import numpy as np

from pcaview.core.arrays import Indices, Mask
from pcaview.data.phrases import quoted
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted, listed

FAR_ROWS, FAR_COLUMNS = 1000, 100  # empty ones in a row
_CHEAP_CELLS = 100_000
_FEW = 0.25  # of the cells in the table
_COSTLY_CELLS, _LEAST_FILLED = 5_000_000, 0.001


def is_mostly_empty(area: int, size: int) -> bool:
    """Whether a used range is large, and has more cells than `size` bytes could fill."""
    return area > max(_CHEAP_CELLS, size)


def far_cells(rows: Indices, columns: Indices, sheet: str) -> Mask:
    """Which of the cells at these places to leave out. Refuses a sheet that would stay costly."""
    far = np.zeros(len(rows), bool)
    if not len(rows):
        return far
    for places, gap in ((rows, FAR_ROWS), (columns, FAR_COLUMNS)):
        used = np.unique(places[~far])
        parts = np.searchsorted(used[1:][np.diff(used) > gap], places[~far], side="right")
        sizes = np.bincount(parts)
        far[~far] = (sizes < _FEW * sizes.max())[parts]
    rows, columns = rows[~far], columns[~far]
    area = (int(np.ptp(rows)) + 1) * (int(np.ptp(columns)) + 1)
    if area > max(_COSTLY_CELLS, len(rows) / _LEAST_FILLED):
        raise UserError(
            f"The sheet {quoted(sheet)} has a few cells that are spread as far as "
            f"{address(rows.max(), columns.max())}. Delete the cells that are far from the table."
        )
    return far


def far_notes(rows: Indices, columns: Indices) -> list[str]:
    note = f"Cells that are far from the table were left out: {cells_at(rows, columns)}."
    return [note] if len(rows) else []


def cells_at(rows: Indices, columns: Indices) -> str:
    shown = [address(row, column) for row, column in zip(rows[:4], columns[:4], strict=True)]
    return f"{counted(len(rows), 'cell')} ({listed(shown, total=len(rows))})"


def address(row: int, column: int) -> str:
    """A1 for row 0 and column 0."""
    letters, column = "", column + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"
