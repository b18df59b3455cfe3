"""Horn's parallel analysis: the eigenvalues of tables whose columns are unrelated."""

import numpy as np

from pcaview.core import progress
from pcaview.core.arrays import Matrix, Vector

_BUDGET = 7e8  # of draws times the cube of the table's shorter side
_FEWEST_DRAWS, _MOST_DRAWS = 19, 2000  # the largest of 19 is an exact test at 5%
_SCALE_MODEL = 300
LARGEST = 1000  # shorter side that can be simulated when the columns' variances differ


def null_shares(rows: int, variances: Vector) -> Matrix | None:
    """Shares of variance, (draws, components), for independent normal columns of these variances.

    None if the table is too large.
    """
    weights = np.sort(variances[variances > 0] / variances.sum())[::-1]
    side = min(rows - 1, len(weights))
    if side > _SCALE_MODEL and weights[0] < 1.001 * weights[-1]:
        # The shape of the spectrum depends only on the table's proportions (Marchenko and Pastur).
        freedom, columns = (round(each * _SCALE_MODEL / side) for each in (rows - 1, len(weights)))
        small = _simulated(freedom, np.full(columns, 1 / columns)) * _SCALE_MODEL / side
        places = (np.arange(side) + 0.5) * _SCALE_MODEL / side - 0.5
        return np.array([np.interp(places, np.arange(_SCALE_MODEL), draw) for draw in small])
    return _simulated(rows - 1, weights) if side <= LARGEST else None


def _simulated(freedom: int, weights: Vector) -> Matrix:
    random, side = np.random.default_rng(0), min(freedom, len(weights))
    draws = int(np.clip(_BUDGET / (side + 60) ** 3, _FEWEST_DRAWS, _MOST_DRAWS))
    shares = np.empty((draws, side))
    for draw in range(draws):
        progress.report("Parallel analysis", draw / draws)
        shares[draw] = np.linalg.eigvalsh(_products(random, freedom, weights))[::-1]
    return shares.clip(0)


def _products(random: np.random.Generator, freedom: int, weights: Vector) -> Matrix:
    """The smaller cross-product of a random table whose columns have these sums of squares."""
    if freedom >= len(weights):
        z = _stretched(_wishart_root(random, len(weights), freedom), weights)
        return z @ z.T
    # The many light columns of a wide table add up to a Wishart matrix, which is drawn whole.
    heavy, light = np.split(weights, [freedom + 100])
    alike = light.sum() ** 2 / (light @ light) * (freedom + 2) / freedom if len(light) else 0
    if alike <= freedom:
        z = _stretched(random.normal(size=(len(weights), freedom)), weights)
    else:
        root = _wishart_root(random, freedom, alike).T
        root *= np.sqrt(light.sum()) / np.linalg.norm(root)
        z = np.vstack([_stretched(random.normal(size=(len(heavy), freedom)), heavy), root])
    return z.T @ z


def _wishart_root(random: np.random.Generator, size: int, freedom: float) -> Matrix:
    """Bartlett's A, for which AAᵀ is like the cross-product of `freedom` normal rows."""
    root = np.tril(random.normal(size=(size, size)), -1)
    np.fill_diagonal(root, np.sqrt(random.chisquare(freedom - np.arange(size))))
    return root


def _stretched(columns: Matrix, squares: Vector) -> Matrix:
    return columns * np.sqrt(squares / np.vecdot(columns, columns))[:, None]
