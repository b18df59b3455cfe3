"""Estimates for missing cells."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Matrix, Vector, blocks
from pcaview.core.pca import fit
from pcaview.core.scaling import Convention
from pcaview.runtime import progress


@dataclass(frozen=True, eq=False)
class Imputer:
    """What filling one table taught, for filling other rows in the same way."""

    mean: Vector
    scale: Vector
    directions: Matrix  # (rank, features); none, to fill with means
    loadings: Matrix  # the directions, shrunk
    low: Vector
    high: Vector

    def fill(self, x: Matrix) -> Matrix:
        """Each row at the point where the iteration would come to rest, solved for directly."""
        filled, rank = x.copy(), len(self.directions)
        gappy = np.flatnonzero(np.isnan(x).any(axis=1))
        for part in blocks(len(gappy), x.shape[1] * (rank + 1), "Filling missing cells"):
            missing_mask = np.isnan(given := x[gappy[part]])
            known = np.where(missing_mask, 0, (given - self.mean) / self.scale) @ self.directions.T
            echo = (self.directions * missing_mask[:, None, :]) @ self.loadings.T
            scores = (np.linalg.pinv(np.eye(rank) - echo) @ known[:, :, None])[:, :, 0]
            estimates = (scores @ self.loadings * self.scale + self.mean).clip(self.low, self.high)
            filled[gappy[part]] = np.where(missing_mask, estimates, given)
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
    cells = filled.reshape(-1, order="F")  # a view, in which the holes lie column by column
    missing_mask = np.flatnonzero(np.isnan(cells))
    rows, counts = missing_mask % n, np.diff(missing_mask.searchsorted(np.arange(p + 1) * n))
    cells[missing_mask] = 0
    cells[missing_mask] = estimates = (filled.sum(axis=0) / (n - counts)).repeat(counts)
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
        cells[missing_mask] = estimates
        moves -= estimates
        moves /= pca.scale.repeat(counts)
        step = float(np.sqrt(np.einsum("i,i", moves, moves) / max(len(rows), 1)))
        if step < tolerance:
            break
        first_step = first_step or step
        progress.report(
            "Filling missing cells", np.log(first_step / step) / np.log(first_step / tolerance)
        )
    if clip:
        cells[missing_mask] = estimates.clip(low.repeat(counts), high.repeat(counts))
    return filled, Imputer(pca.mean, pca.scale, pca.components[:rank], loadings, low, high)
