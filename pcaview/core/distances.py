"""How far rows lie from a fit's centre and from its components, in scaled units."""

from collections.abc import Sequence

import numpy as np

from pcaview.core.arrays import Matrix, Vector, block_slices
from pcaview.core.pca import PCA, fit
from pcaview.core.scaling import Scaling
from pcaview.runtime.threads import for_each


def squared_distances(pca: PCA, x: Matrix) -> Vector:
    """From the centre."""
    squares = np.empty(len(x))

    def work(rows: slice) -> None:
        z = pca.scaled(x[rows])
        squares[rows] = np.einsum("ij,ij->i", z, z)

    for_each(work, block_slices(len(x), x.shape[1], least=64), "Computing distances")
    return squares


def t2_and_q(pca: PCA, x: Matrix, k: int) -> tuple[Vector, Vector]:
    """Hotelling's T² within the first k components, and the squared residual Q off them."""
    t2, q = np.empty((2, len(x)))
    components = pca.components[:k]

    def work(rows: slice) -> None:
        z = pca.scaled(x[rows]).T
        scores = components @ z
        z -= components.T @ scores
        t2[rows], q[rows] = 1 / pca.eigenvalues[:k] @ scores**2, np.einsum("ij,ij->j", z, z)

    for_each(work, block_slices(len(x), x.shape[1], least=64), "Computing distances")
    return t2, q


def t2_limit(pca: PCA, k: int, level: float) -> float:
    """The quantile for a fitted row of normal data: T² follows a scaled beta distribution."""
    from scipy.special import betaincinv

    n = pca.rows
    share = betaincinv(k / 2, (n - k - 1) / 2, level) if k < n - 1 else 1.0
    return float(pca.divisor * (n - 1) / n * share)


def new_t2_limit(pca: PCA, k: int, level: float) -> float:
    """The quantile for a row that the fit has not seen: T² follows a scaled F distribution."""
    from scipy.special import fdtri

    n, freedom = pca.rows, max(pca.rows - k, 1)
    return float(pca.divisor * (n + 1) / n * k / freedom * fdtri(k, freedom, level))


def held_out_q(z: Matrix, k: int, folds: int = 5) -> Vector:
    """Each scaled row's Q under a fit without it. A fit lies closer to its own rows than to new."""
    q = np.empty(len(z))
    for fold in range(folds):
        test = np.arange(len(z)) % folds == fold
        pca = fit(z[~test], Scaling.CENTER, keep=k)
        q[test] = t2_and_q(pca, z[test], min(k, pca.rank))[1]
    return q


def q_limits(pca: PCA, k: int, q: Vector, levels: Sequence[float], held_out: Vector) -> Vector:
    """Quantiles of a scaled χ² with the mean and variance of `held_out`, for a complete row.

    `q` is of the fitted rows. `held_out` is `q` again, or the same rows' under fits without them.
    """
    from scipy.special import gammaincinv

    observed = np.ones(len(q))  # the share of each row's Q that lies in its observed cells
    if pca.uncertainty and (missing := pca.uncertainty.counts).any():
        unobserved = max(1 - q.mean() * pca.rows / max(pca.squared_error(k), 1e-300), 0)
        observed = (1 - unobserved * missing / missing.mean()).clip(0.01)
    mean = held_out.sum() / observed.sum()
    shape = 1 / max(float(np.sum((held_out / mean - observed) ** 2) / observed.sum()), 1e-12)
    return mean * gammaincinv(shape, levels) / shape
