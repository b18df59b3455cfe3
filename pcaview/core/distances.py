"""How far rows lie from a fit's centre and from its components, in scaled units."""

import numpy as np

from pcaview.core.arrays import Matrix, Vector, blocks
from pcaview.core.pca import PCA


def squared_distances(pca: PCA, x: Matrix) -> Vector:
    """From the centre."""
    squares = np.empty(len(x))
    for rows in blocks(len(x), x.shape[1], "Measuring rows", least=64):
        z = pca.scaled(x[rows])
        squares[rows] = np.einsum("ij,ij->i", z, z)
    return squares


def t2_and_q(pca: PCA, x: Matrix, k: int) -> tuple[Vector, Vector]:
    """Hotelling's T² within the first k components, and the squared residual Q off them."""
    t2, q = np.empty((2, len(x)))
    directions = pca.directions[:k]
    for rows in blocks(len(x), x.shape[1], "Measuring rows", least=64):
        z = pca.scaled(x[rows]).T
        scores = directions @ z
        z -= directions.T @ scores
        t2[rows], q[rows] = 1 / pca.eigenvalues[:k] @ scores**2, np.einsum("ij,ij->j", z, z)
    return t2, q


def t2_limit(pca: PCA, k: int, level: float) -> float:
    """The quantile for a fitted row of a normal table, whose T² follows a scaled beta law."""
    from scipy.special import betaincinv

    n = pca.rows
    share = betaincinv(k / 2, (n - k - 1) / 2, level) if k < n - 1 else 1.0
    return float(pca.divisor * (n - 1) / n * share)


def q_limit(q: Vector, level: float) -> float:
    """The quantile of the scaled χ² that has the mean and variance of the fitted rows' `q`."""
    from scipy.special import gammaincinv

    shape = 1 / max(float(np.var(q / q.mean())), 1e-12)
    return float(q.mean() * gammaincinv(shape, level) / shape)
