"""What to add before taking logarithms, so that zeros have one."""

import numpy as np

from pcaview.core.arrays import Mask, Matrix, Vector, blocks

# One number for all columns, or one for each.
Offset = float | Vector

_LARGEST_LEAST_COUNT = 100  # whole numbers that all lie above this are measurements
_MOST_RANGE = 1000  # between the median and the offset, so that one tiny value does not set it
_SAMPLE = 2000


def offset_for(x: Matrix, zeros: Mask, same_unit: bool) -> Offset:
    """For `x` with no negative values. `zeros` marks the columns that need an offset.

    It is 1 for counts, and otherwise the smallest positive value. Columns that may differ in unit
    each have their own, so that no change of unit changes the result.
    """
    if not zeros.any():
        return 0.0
    least, whole = np.empty(x.shape[1]), np.empty(x.shape[1], bool)
    for columns in blocks(x.shape[1], len(x), "Taking logarithms"):
        block = x[:, columns]
        least[columns] = np.where(block > 0, block, np.inf).min(axis=0)
        whole[columns] = ~(np.abs(block - np.rint(block)) > 0).any(axis=0)
    counts = whole & (least <= _LARGEST_LEAST_COUNT)
    if whole.all() and counts.any():
        return 1.0
    some = x[:: -(-len(x) // _SAMPLE)]
    if same_unit or _parts_of_a_whole(some):
        return float(_rounded(np.fmax(least.min(), _medians(some.reshape(-1, 1)) / _MOST_RANGE))[0])
    own = np.zeros(len(zeros))
    own[zeros] = _rounded(np.fmax(least[zeros], _medians(some[:, zeros]) / _MOST_RANGE))
    own[zeros & counts] = 1
    return float(own[0]) if (own == own[0]).all() else own


def _parts_of_a_whole(x: Matrix) -> bool:
    totals = x.sum(axis=1)
    totals = totals[totals > 0]
    # A large column that hardly varies makes the totals alike too, but less so than itself.
    alike = len(totals) > 2 and np.ptp(totals) < 0.02 * totals.mean()
    return bool(alike and np.ptp(totals) < 0.2 * (np.fmax.reduce(x) - np.fmin.reduce(x)).max())


def _medians(x: Matrix) -> Vector:
    """Of each column's positive values; NaN if it has none."""
    ordered = np.sort(np.where(x > 0, x, np.nan), axis=0)
    return ordered[(x > 0).sum(axis=0) // 2, np.arange(x.shape[1])]


def _rounded(values: Vector) -> Vector:
    """To three digits, so that a paper can state the number that was used."""
    return np.array([float(f"{value:.3g}") for value in values.tolist()])
