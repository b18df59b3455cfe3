"""Recognises correlation, covariance and distance matrices, whose rows are not samples."""

from dataclasses import replace

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.data.cells.grid import sample_indices
from pcaview.data.table import Table
from pcaview.runtime.errors import UserError

_LEAST_SIZE = 3
_COMPARED = 5000  # the cost of a row, which keeps the compared part to a hundred rows
_ROUNDING = 0.011  # of a correlation that is printed with two decimals
_LEAST_DISTINCT = 3  # values off the diagonal; fewer are a design or a network


def checked(table: Table, refuse: bool) -> Table:
    """Raises `UserError` for a correlation or covariance matrix, if it may `refuse`."""
    extra = len(table.positions) - table.rows  # a first column may number the rows
    if table.rows < _LEAST_SIZE or extra not in (0, 1):
        return table
    some = sample_indices(table.rows, _COMPARED)
    name = _matrix_name(table.numbers[np.ix_(some, some + extra)])
    if not name:
        return table
    what = f"The table seems to be a {name} matrix, so its rows are not samples."
    if refuse and name != "distance":
        raise UserError(
            f"{what} Open the data from which it was calculated. To analyse it as an ordinary "
            "table, choose “Change how it is read” and tick Transpose, or use --no-transpose."
        )
    note = (
        f"{what} It was analysed as an ordinary table, which is not the PCA of the original data."
    )
    return replace(table, notes=(note, *table.notes))


def _matrix_name(values: Matrix) -> str | None:
    """One triangle may be empty."""
    values = np.where(np.isnan(values), values.T, values)
    diagonal, others = np.diag(values), values[np.triu_indices(len(values), 1)]
    symmetric = np.allclose(values, values.T, rtol=1e-3, atol=0, equal_nan=True)
    if not symmetric or np.isnan(others).any() or len(np.unique(others)) < _LEAST_DISTINCT:
        return None
    if (diagonal == 0).all():
        return "distance" if others.min() >= 0 else None
    if not (np.abs(values) <= (1 + _ROUNDING) * np.sqrt(np.outer(diagonal, diagonal))).all():
        return None
    return "correlation" if np.allclose(diagonal, 1, atol=_ROUNDING) else "covariance or similarity"
