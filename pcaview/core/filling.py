"""Estimates for missing cells."""

import numpy as np

from pcaview.core import progress
from pcaview.core.arrays import Matrix
from pcaview.core.pca import fit
from pcaview.core.scaling import Convention


def with_means(x: Matrix) -> Matrix:
    return np.where(np.isnan(x), np.nanmean(x, axis=0), x)


def with_iterative_pca(
    x: Matrix, rank: int = 2, *, clip: bool = True, tolerance: float = 1e-5
) -> Matrix:
    """Regularised iterative PCA (Josse and Husson), on standardised columns.

    It stops when the estimates move by less than `tolerance` standard deviations (root mean
    square). `clip` then holds each within its column's observed range.
    """
    (n, p), filled = x.shape, with_means(x)
    rank = min(rank, p - 1, n - 2)
    columns, rows = np.nonzero(np.isnan(x.T))
    if rank < 1 or not len(rows):
        return filled
    estimates, first_step = filled[rows, columns], None
    for _ in range(1000):
        with progress.unreported():
            pca = fit(filled, convention=Convention.FACTOMINER, keep=rank + 1)
            scores = pca.transform(filled, rank).T
        noise = n * p / min(p, n - 1) * pca.lost_variance(rank) / ((n - 1 - rank) * (p - rank))
        noise = min(noise, pca.eigenvalues[rank])
        shrink = 1 - noise / pca.eigenvalues[:rank].clip(1e-300)
        loadings = pca.directions[:rank] * shrink[:, None]
        scaled = sum(
            score[rows] * loading[columns] for score, loading in zip(scores, loadings, strict=True)
        )
        scale = pca.scale[columns]
        previous, estimates = estimates, scaled * scale + pca.mean[columns]
        filled[rows, columns] = estimates
        step = float(np.sqrt(np.mean(((estimates - previous) / scale) ** 2)))
        if step < tolerance:
            break
        first_step = first_step or step
        progress.report(
            "Filling missing cells", np.log(first_step / step) / np.log(first_step / tolerance)
        )
    if clip:
        low, high = np.nanmin(x, axis=0), np.nanmax(x, axis=0)
        filled[rows, columns] = estimates.clip(low[columns], high[columns])
    return filled
