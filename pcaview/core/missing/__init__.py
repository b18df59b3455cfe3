"""Estimation from a table with missing cells, by the EM algorithm.

Each cell gets its best estimate. Such estimates vary less than real values and agree too well with
each other, so the fit also needs their `Uncertainty`.
"""

from pcaview.core.arrays import Matrix
from pcaview.core.missing import full_covariance, low_rank
from pcaview.core.missing.estimate import Estimate

# For a full covariance matrix, whose cost in each row is the cube of the number of missing values.
_MOST_COLUMNS = 64


def estimate_missing(x: Matrix, rough: bool = False) -> Estimate:
    """For `x` with NaN in its missing cells. A `rough` estimate is enough for a simulation."""
    rows, columns = x.shape
    narrow = columns <= _MOST_COLUMNS and rows >= 2 * columns
    return (full_covariance if narrow else low_rank).fit_em(x, rough)
