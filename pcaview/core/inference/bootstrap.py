"""Bootstrap intervals for explained variance ratios and loadings."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Matrix, Vector
from pcaview.core.pca import PCA
from pcaview.runtime import progress

_ENDS = (0.025, 0.5, 0.975)


@dataclass(frozen=True, eq=False)
class Intervals:
    """The first axis holds the lower and the upper end of a 95% interval."""

    ratios: Matrix  # (2, components)
    loadings: Matrix  # (2, components, features), for loadings of unit length
    correlations: Matrix  # the same for the features' correlations with the components
    # The absolute cosine between each component and its match that nine resamples in ten reach.
    stability: Vector


def bootstrap(
    x: Matrix,
    refit: Callable[[Matrix], tuple[PCA, Matrix, Vector]],
    pattern: Matrix,
    ratios: Vector,
    resamples: int,
) -> Intervals:
    """`refit` gives the fit of some rows, with its own `pattern` and explained variance `ratios`.

    A pattern is (components, features): loadings times the standard deviation of the scores.
    """
    from scipy.optimize import linear_sum_assignment

    random, unit = np.random.default_rng(0), _unit(pattern)
    drawn = np.empty((2, resamples, *pattern.shape), np.float32)
    shares, cosines = np.empty((2, resamples, len(pattern)))
    for at in range(resamples):
        progress.report("Resampling", at / resamples)
        with progress.unreported():
            pca, own, shares[at] = refit(x[random.integers(len(x), size=len(x))])
        similarity = np.abs(unit @ _unit(own).T)
        cosines[at] = similarity[linear_sum_assignment(similarity, maximize=True)]
        # A Procrustes rotation matches the signs, the order and any mixing of the components.
        left, _, right = np.linalg.svd(pattern @ own.T)
        matched, deviations = left @ right @ own, np.sqrt(pca.variances)
        drawn[:, at] = _unit(matched), matched / np.where(deviations > 0, deviations, np.inf)
    # Resampling exaggerates the largest eigenvalues, so the interval is centred on the estimate.
    low, middle, high = np.quantile(shares, _ENDS, axis=0)
    ends = np.quantile(drawn, _ENDS[::2], axis=1).astype(float).clip(-1, 1)
    return Intervals(
        (np.array([low, high]) - middle + ratios).clip(0, 1),
        ends[:, 0],
        ends[:, 1],
        np.quantile(cosines, 0.1, axis=0),
    )


def _unit(rows: Matrix) -> Matrix:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-300)
