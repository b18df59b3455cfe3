"""Horn's parallel analysis: the eigenvalues of tables whose columns are unrelated."""

import numpy as np

from pcaview.core.arrays import Mask, Matrix, Vector
from pcaview.core.missing import estimate_missing
from pcaview.runtime import progress

_BUDGET = 7e8  # of draws times the cube of the table's shorter side
_FEWEST_DRAWS, _MOST_DRAWS = 19, 2000  # the largest of 19 is an exact test at 5%
_REDUCED_SIDE = 300
_MISSING_BUDGET, _MISSING_DRAWS, _MISSING_SIDES = 1e6, 199, (100, 2000)  # cells, draws, and a shape
LARGEST = 1000  # shorter side that can be simulated when the columns' variances differ


def thresholds(rows: int, variances: Vector, missing_mask: Mask | None = None) -> Vector | None:
    """The 95th percentile of each share. The random tables lack the cells in `missing_mask`."""
    if missing_mask is not None and (small := _reduced_mask(missing_mask)) is missing_mask:
        return _percentile(_simulated_with_missing(missing_mask, variances))
    if (shares := null_shares(rows, variances)) is None:
        return None
    curve = _percentile(shares)
    if missing_mask is None:
        return curve
    # A smaller table shows how much missing values add to the chance variation of the shares. Its
    # 95th percentile is compared with a mean, which leaves room for the error of doing so.
    equal = np.full(small.shape[1], 1 / small.shape[1])
    incomplete, complete = _simulated_with_missing(small, equal), _simulated(len(small) - 1, equal)
    even = 1 / complete.shape[1]
    widening = (_percentile(incomplete)[0] - even) / (complete[:, 0].mean() - even)
    # With few rows, part of that variation stays however many columns there are.
    if missing_mask.shape[1] > len(missing_mask):
        widening *= max(
            np.sqrt(missing_mask.shape[1] / len(missing_mask) * len(small) / small.shape[1]), 1
        )
    centre = np.sort(variances)[::-1][: len(curve)] / variances.sum()
    centre += (1 - centre.sum()) / len(centre)
    return (centre + widening * (curve - centre)).clip(0)


def null_shares(rows: int, variances: Vector) -> Matrix | None:
    """Shares of variance, (draws, components), for independent normal columns of these variances.

    None if the table is too large.
    """
    weights = np.sort(variances[variances > 0] / variances.sum())[::-1]
    side = min(rows - 1, len(weights))
    if side > _REDUCED_SIDE and weights[0] < 1.001 * weights[-1]:
        # The shape of the spectrum depends only on the table's proportions (Marchenko and Pastur).
        freedom, columns = (round(each * _REDUCED_SIDE / side) for each in (rows - 1, len(weights)))
        small = _simulated(freedom, np.full(columns, 1 / columns)) * _REDUCED_SIDE / side
        places = (np.arange(side) + 0.5) * _REDUCED_SIDE / side - 0.5
        return np.array([np.interp(places, np.arange(_REDUCED_SIDE), draw) for draw in small])
    return _simulated(rows - 1, weights) if side <= LARGEST else None


def _percentile(shares: Matrix) -> Vector:
    return np.quantile(shares, 0.95, axis=0, method="weibull")


def _reduced_mask(missing_mask: Mask) -> Mask:
    """For a large mask, some rows and columns with the same range of missing counts."""
    short, long = sorted(missing_mask.shape)
    if short <= _MISSING_SIDES[0] and long <= _MISSING_SIDES[1]:
        return missing_mask
    factor = min(_MISSING_SIDES[0] / short, 1)
    rows, columns = (
        np.argsort(counts, kind="stable")[np.linspace(0, len(counts) - 1, size).astype(int)]
        for counts in (missing_mask.sum(axis=1), missing_mask.sum(axis=0))
        for size in [min(round(len(counts) * factor), _MISSING_SIDES[1])]
    )
    return missing_mask[np.ix_(rows, columns)]


def _simulated_with_missing(missing_mask: Mask, variances: Vector) -> Matrix:
    random, weights = np.random.default_rng(0), variances / variances.sum()
    draws = int(np.clip(_MISSING_BUDGET / missing_mask.size, _FEWEST_DRAWS, _MISSING_DRAWS))
    shares = np.empty((draws, min(len(missing_mask) - 1, len(weights))))
    for draw in range(draws):
        progress.report("Running parallel analysis", draw / draws)
        with progress.unreported():
            found = estimate_missing(
                np.where(missing_mask, np.nan, random.normal(size=missing_mask.shape)), rough=True
            )
        z = found.uncertainty.restored(found.filled)
        z = _rescaled(np.vstack([z - z.mean(axis=0), found.uncertainty.pseudo_rows]).T, weights)
        values = np.linalg.eigvalsh(z @ z.T if len(z) < z.shape[1] else z.T @ z)
        shares[draw] = values[::-1][: shares.shape[1]]
    return shares.clip(0)


def _simulated(freedom: int, weights: Vector) -> Matrix:
    random, side = np.random.default_rng(0), min(freedom, len(weights))
    draws = int(np.clip(_BUDGET / (side + 60) ** 3, _FEWEST_DRAWS, _MOST_DRAWS))
    shares = np.empty((draws, side))
    for draw in range(draws):
        progress.report("Running parallel analysis", draw / draws)
        shares[draw] = np.linalg.eigvalsh(_products(random, freedom, weights))[::-1]
    return shares.clip(0)


def _products(random: np.random.Generator, freedom: int, weights: Vector) -> Matrix:
    """The smaller cross-product of a random table whose columns have these sums of squares."""
    if freedom >= len(weights):
        z = _rescaled(_wishart_root(random, len(weights), freedom), weights)
        return z @ z.T
    # The many light columns of a wide table add up to a Wishart matrix, which is drawn whole.
    heavy, light = np.split(weights, [freedom + 100])
    alike = light.sum() ** 2 / (light @ light) * (freedom + 2) / freedom if len(light) else 0
    if alike <= freedom:
        z = _rescaled(random.normal(size=(len(weights), freedom)), weights)
    else:
        root = _wishart_root(random, freedom, alike).T
        root *= np.sqrt(light.sum()) / np.linalg.norm(root)
        z = np.vstack([_rescaled(random.normal(size=(len(heavy), freedom)), heavy), root])
    return z.T @ z


def _wishart_root(random: np.random.Generator, size: int, freedom: float) -> Matrix:
    """Bartlett's A, for which AAᵀ is like the cross-product of `freedom` normal rows."""
    root = np.tril(random.normal(size=(size, size)), -1)
    np.fill_diagonal(root, np.sqrt(random.chisquare(freedom - np.arange(size))))
    return root


def _rescaled(columns: Matrix, squares: Vector) -> Matrix:
    return columns * np.sqrt(squares / np.vecdot(columns, columns).clip(1e-300))[:, None]
