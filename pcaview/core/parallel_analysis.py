"""Horn's parallel analysis: the eigenvalues of tables whose columns are unrelated."""

import numpy as np

from pcaview.core.arrays import Mask, Matrix, Vector
from pcaview.core.missing import estimate_missing
from pcaview.runtime import progress

_BUDGET = 7e8  # of draws times the cube of the table's shorter side
_FEWEST_DRAWS, _MOST_DRAWS = 19, 2000  # the largest of 19 is an exact test at 5%
_SCALE_MODEL = 300
_GAPPY_BUDGET, _GAPPY_DRAWS, _GAPPY_SIDES = 1e6, 199, (100, 2000)  # cells, draws, and a shape
LARGEST = 1000  # shorter side that can be simulated when the columns' variances differ


def thresholds(rows: int, variances: Vector, holes: Mask | None = None) -> Vector | None:
    """The 95th percentile of each share. With `holes`, the random tables lack the same cells."""
    if holes is not None and (small := _scale_model(holes)) is holes:
        return _percentile(_with_gaps(holes, variances))
    if (shares := null_shares(rows, variances)) is None:
        return None
    curve = _percentile(shares)
    if holes is None:
        return curve
    # A smaller table shows how much further the gaps let chance spread the shares. Its 95th
    # percentile is set against a mean, which leaves room for the error of the comparison.
    equal = np.full(small.shape[1], 1 / small.shape[1])
    gappy, complete = _with_gaps(small, equal), _simulated(len(small) - 1, equal)
    even = 1 / complete.shape[1]
    widening = (_percentile(gappy)[0] - even) / (complete[:, 0].mean() - even)
    # With few rows, part of that spread stays however many columns there are.
    if holes.shape[1] > len(holes):
        widening *= max(np.sqrt(holes.shape[1] / len(holes) * len(small) / small.shape[1]), 1)
    centre = np.sort(variances)[::-1][: len(curve)] / variances.sum()
    centre += (1 - centre.sum()) / len(centre)
    return (centre + widening * (curve - centre)).clip(0)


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


def _percentile(shares: Matrix) -> Vector:
    return np.quantile(shares, 0.95, axis=0, method="weibull")


def _scale_model(holes: Mask) -> Mask:
    """Rows and columns that have the same range of numbers of gaps, if there are too many."""
    short, long = sorted(holes.shape)
    if short <= _GAPPY_SIDES[0] and long <= _GAPPY_SIDES[1]:
        return holes
    factor = min(_GAPPY_SIDES[0] / short, 1)
    rows, columns = (
        np.argsort(counts, kind="stable")[np.linspace(0, len(counts) - 1, size).astype(int)]
        for counts in (holes.sum(axis=1), holes.sum(axis=0))
        for size in [min(round(len(counts) * factor), _GAPPY_SIDES[1])]
    )
    return holes[np.ix_(rows, columns)]


def _with_gaps(holes: Mask, variances: Vector) -> Matrix:
    random, weights = np.random.default_rng(0), variances / variances.sum()
    draws = int(np.clip(_GAPPY_BUDGET / holes.size, _FEWEST_DRAWS, _GAPPY_DRAWS))
    shares = np.empty((draws, min(len(holes) - 1, len(weights))))
    for draw in range(draws):
        progress.report("Parallel analysis", draw / draws)
        with progress.unreported():
            found = estimate_missing(
                np.where(holes, np.nan, random.normal(size=holes.shape)), rough=True
            )
        z = found.uncertainty.restored(found.filled)
        z = _stretched(np.vstack([z - z.mean(axis=0), found.uncertainty.pseudo_rows]).T, weights)
        values = np.linalg.eigvalsh(z @ z.T if len(z) < z.shape[1] else z.T @ z)
        shares[draw] = values[::-1][: shares.shape[1]]
    return shares.clip(0)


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
    return columns * np.sqrt(squares / np.vecdot(columns, columns).clip(1e-300))[:, None]
