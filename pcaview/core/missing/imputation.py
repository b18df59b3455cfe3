"""Estimates for missing cells."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Matrix, Vector, blocks
from pcaview.core.pca import fit
from pcaview.core.scaling import Convention
from pcaview.runtime import progress


@dataclass(frozen=True, eq=False)
class Imputer:
    """Fitted to one table, it imputes the missing values of other rows in the same way."""

    mean: Vector
    scale: Vector
    components: Matrix  # (rank, features); none, to fill with means
    loadings: Matrix  # the directions, shrunk
    low: Vector
    high: Vector

    def fill(self, x: Matrix) -> Matrix:
        """Each row at the point where the iteration would come to rest, solved for directly."""
        filled, rank = x.copy(), len(self.components)
        incomplete = np.flatnonzero(np.isnan(x).any(axis=1))
        for part in blocks(len(incomplete), x.shape[1] * (rank + 1), "Imputing missing values"):
            missing_mask = np.isnan(given := x[incomplete[part]])
            known = np.where(missing_mask, 0, (given - self.mean) / self.scale) @ self.components.T
            feedback = (self.components * missing_mask[:, None, :]) @ self.loadings.T
            scores = (np.linalg.pinv(np.eye(rank) - feedback) @ known[:, :, None])[:, :, 0]
            estimates = (scores @ self.loadings * self.scale + self.mean).clip(self.low, self.high)
            filled[incomplete[part]] = np.where(missing_mask, estimates, given)
        return filled


def fit_imputer(
    x: Matrix, rank: int, *, clip: bool = True, tolerance: float | None = None
) -> tuple[Matrix, Imputer]:
    """Regularised iterative PCA (Josse and Husson), on standardised columns. Rank 0 is means.

    It stops when the estimates move by less than `tolerance` standard deviations (root mean
    square). `clip` then holds each within its column's observed range.
    """
    (n, p), filled = x.shape, x.copy(order="F")
    tolerance = tolerance or (1e-9 if x.size < 50_000 else 1e-5)  # small tables can afford more
    rank = min(rank, p - 1, n - 2)
    cells = filled.reshape(-1, order="F")  # a view, in which the missing cells lie column by column
    missing = np.flatnonzero(np.isnan(cells))
    rows, counts = missing % n, np.diff(missing.searchsorted(np.arange(p + 1) * n))
    cells[missing] = 0
    cells[missing] = estimates = (filled.sum(axis=0) / (n - counts)).repeat(counts)
    low, high = np.nanmin(x, axis=0), np.nanmax(x, axis=0)
    if rank < 1:
        none = np.empty((0, p))
        return filled, Imputer(filled.mean(axis=0), np.ones(p), none, none, low, high)
    first_step = None
    for _ in range(1000):
        with progress.unreported():
            pca = fit(filled, convention=Convention.FACTOMINER, keep=rank + 1)
            scores = pca.transform(filled, rank).T
        noise = n * p / min(p, n - 1) * pca.lost_variance(rank) / ((n - 1 - rank) * (p - rank))
        noise = min(noise, pca.eigenvalues[rank])
        shrink = 1 - noise / pca.eigenvalues[:rank].clip(1e-300)
        loadings = pca.components[:rank] * shrink[:, None]
        moves, estimates = estimates, pca.mean.repeat(counts)
        for score, loading in zip(scores, loadings * pca.scale, strict=True):
            estimates += score.take(rows) * loading.repeat(counts)
        cells[missing] = estimates
        moves -= estimates
        moves /= pca.scale.repeat(counts)
        step = float(np.sqrt(np.einsum("i,i", moves, moves) / max(len(rows), 1)))
        if step < tolerance:
            break
        first_step = first_step or step
        progress.report(
            "Imputing missing values", np.log(first_step / step) / np.log(first_step / tolerance)
        )
    if clip:
        cells[missing] = estimates.clip(low.repeat(counts), high.repeat(counts))
    return filled, Imputer(pca.mean, pca.scale, pca.components[:rank], loadings, low, high)
