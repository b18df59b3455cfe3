"""Finds the rows that a robust fit uses, after ROBPCA."""

import numpy as np

from pcaview.core.arrays import Mask, Matrix, Vector
from pcaview.core.distances import t2_and_q
from pcaview.core.pca import fit
from pcaview.core.scaling import Scaling
from pcaview.runtime import progress

_CORE = 0.75  # of the rows are assumed not to be outliers
_FEWEST_ROWS, _MOST_COMPONENTS, _SAMPLE, _DIRECTIONS, _ROUNDS = 10, 10, 4000, 250, 4
_LEVEL = 0.9999
_Q_DEVIATIONS = 4.5
_RIDGE = 1e-3  # of each component's variance: a core of tied values has none of its own


def inliers(x: Matrix, scaling: Scaling) -> Mask:
    """The rows of `x` that are not outlying: always three quarters of them or more."""
    kept = np.ones(len(x), bool)
    if len(x) < _FEWEST_ROWS:
        return kept
    spare, rest = int(len(x) * (1 - _CORE)), x
    for _ in range(_ROUNDS):
        excess, variance = _excess(rest, scaling)
        regular = excess <= max(1, np.partition(excess, -spare - 1)[-spare - 1])
        if regular.all() or not np.ptp(variance[regular]):
            break
        kept[kept], spare = regular, spare - int((~regular).sum())
        # Rows that held much of the variance chose the components, and may have hidden others.
        if variance[regular].sum() > 0.75 * variance.sum():
            break
        rest = x[kept]
    return kept


def _excess(x: Matrix, scaling: Scaling) -> tuple[Vector, Vector]:
    """Each row's distance as a multiple of its limit, and its part in the components' variance.

    A row that has pulled the classical components to itself lies far out along them, and
    one that has not lies far off them. So those components serve, and no second fit is needed.
    """
    pca = fit(x, scaling, keep=_MOST_COMPONENTS)
    k = min(_MOST_COMPONENTS, pca.rank, max(len(x) // 8, 2))
    scores = pca.transform(x, k)
    excess = _score_distance(scores / np.sqrt(pca.eigenvalues[:k]))
    if k < pca.rank or len(pca.eigenvalues) < pca.possible:
        excess = np.maximum(excess, _orthogonal_distance(t2_and_q(pca, x, k)[1]))
    return excess, np.einsum("ij,ij->i", scores, scores)


def _score_distance(scores: Matrix) -> Vector:
    """Grows the least outlying rows into all that their mean and covariance would predict."""
    from scipy.special import fdtri

    sample = scores[np.random.default_rng(0).permutation(len(scores))[:_SAMPLE]]
    outlyingness, k = _outlyingness(sample), scores.shape[1]
    core = outlyingness <= np.quantile(outlyingness, _CORE)
    while True:
        progress.report("Finding outliers")
        n, centre = int(core.sum()), sample[core].mean(axis=0)
        limit = k * (n * n - 1) / (n * (n - k)) * fdtri(k, n - k, _LEVEL)
        variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(sample[core].T)))
        whiten = axes / np.sqrt((variances + _RIDGE) * limit)
        joining = ~core & (np.square((sample - centre) @ whiten).sum(axis=1) <= 1)
        if not joining.any():
            whitened = (scores - centre) @ whiten
            return np.einsum("ij,ij->i", whitened, whitened)
        core |= joining


def _outlyingness(scores: Matrix) -> Vector:
    """Stahel and Donoho's: how far out a row lies along the direction that shows it worst."""
    centred = scores - np.median(scores, axis=0)
    along = np.vstack([np.eye(scores.shape[1]), centred[:_DIRECTIONS]]) @ centred.T
    along = np.abs(along - np.median(along, axis=1, keepdims=True))
    return (along / np.quantile(along, _CORE, axis=1, keepdims=True).clip(1e-12)).max(axis=0)


def _orthogonal_distance(q: Vector) -> Vector:
    """The cube root of a χ² is close to normal (Wilson and Hilferty)."""
    roots = np.cbrt(q)
    middle, upper = np.quantile(roots, [0.5, _CORE])
    deviation = max((upper - middle) / 0.6745, 0.1 * middle)
    return (roots / (middle + _Q_DEVIATIONS * deviation)) ** 3 if deviation else np.zeros(len(q))
