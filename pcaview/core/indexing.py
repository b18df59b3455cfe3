"""Some rows and columns of a column-major table, copied only if no view would do."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcaview.core.arrays import Indices, Mask, block_slices
from pcaview.runtime.threads import for_each


def subset(x: NDArray[Any], rows: Mask) -> NDArray[Any]:
    return x if rows.all() else submatrix(x, np.flatnonzero(rows), np.arange(x.shape[1]))


def submatrix(x: NDArray[Any], rows: Indices | None, columns: Indices) -> NDArray[Any]:
    """`rows` are in order. None is all of them."""
    some = rows if rows is not None and len(rows) < len(x) else None
    if some is None and _consecutive(columns):
        return _columns(x, columns).T
    copy = np.empty((len(columns), len(x if some is None else some)), x.dtype)

    def work(part: slice) -> None:
        if some is None:
            copy[part] = _columns(x, columns[part])
        else:  # in any other mode, `take` writes to a buffer first
            _columns(x, columns[part]).take(some, axis=1, out=copy[part], mode="clip")

    for_each(work, block_slices(len(columns), len(x)), "Copying the selected rows and columns")
    return copy.T


def _consecutive(columns: Indices) -> bool:
    return bool(len(columns) and (np.diff(columns) == 1).all())


def _columns(x: NDArray[Any], columns: Indices) -> NDArray[Any]:
    return x.T[slice(columns[0], columns[-1] + 1) if _consecutive(columns) else columns]
