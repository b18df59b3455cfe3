"""EM for the mean and the full covariance matrix of a table with few columns."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, Vector, block_slices, blocks, subsample
from pcaview.core.missing.estimate import (
    ALL,
    DOING,
    Estimate,
    Standardizer,
    Uncertainty,
    noise_range,
)
from pcaview.runtime.threads import parallel_map

_SAMPLE, _MOST_STEPS, _MOST_PASSES = 4000, 300, 20
_SMALLEST = 1e-9  # eigenvalue of a model, whose inverse must keep some digits
_FEWEST_SHARED = 3  # rows that two columns need for a covariance of their own
_SHRINKAGE = 0.5  # at which noise has the range of eigenvalues that it has in a complete table


@dataclass(frozen=True, eq=False)
class _Conditional(Uncertainty):
    """The cross-products of `pseudo_rows` are the sum of the rows' conditional covariances."""

    model = "a multivariate normal model, fitted by the regularised EM algorithm"

    def restored(self, x: Matrix, rows: slice = ALL, columns: Indices | slice = ALL) -> Matrix:
        return x[rows, columns]

    def table(self, x: Matrix) -> Matrix:
        mean = x.mean(axis=0)
        unit = np.abs(x - mean).max(axis=0).clip(1e-300)
        basis, triangle = np.linalg.qr(np.c_[np.ones(len(x)), (x - mean) / unit])
        wanted = np.linalg.qr(np.vstack([triangle[1:, 1:], self.pseudo_rows / unit])).R
        left, _, right = np.linalg.svd(triangle[1:, 1:] @ wanted.T)  # orthogonal Procrustes
        return basis[:, 1:] @ (left @ right @ wanted * unit) + mean


@dataclass(frozen=True, eq=False)
class _Normal:
    mean: Vector
    covariance: Matrix
    precision: Matrix  # the inverse of the covariance after shrinkage


def fit_em(x: Matrix, rough: bool) -> Estimate:
    standardizer, z, missing_mask = Standardizer.of(x)
    rows, columns = z.shape
    model = _Normal(np.zeros(columns), np.eye(columns), np.eye(columns))
    if rows > _SAMPLE:
        some = subsample(np.arange(rows), _SAMPLE)
        model = _converged(
            np.asfortranarray(z[some]), missing_mask[some], model, 3e-4, _MOST_STEPS
        )[0]
        # A pass leaves of its change about the share of the pairs of cells that are incomplete.
        tolerance = 0.003 / max(
            1 - (1 - np.count_nonzero(missing_mask) / missing_mask.size) ** 2, 0.01
        )
        model, conditional = _converged(z, missing_mask, model, tolerance, _MOST_PASSES)
    else:
        # A covariance's own standard error is about 1 / √rows.
        tolerance = (0.02 if rough or z.size > 5000 else 1e-4) / rows**0.5
        model, conditional = _converged(z, missing_mask, model, tolerance, _MOST_STEPS)
    values, vectors = np.linalg.eigh(conditional)
    root = (vectors * np.sqrt(values.clip(0))).T * standardizer.deviation

    def fill(new: Matrix) -> Matrix:
        standardized, mask = standardizer.standardized(new)
        standardized = np.asfortranarray(standardized)
        for part in blocks(len(new), columns, DOING):
            _expect(standardized[part], _batches(mask[part]), model)
        return standardizer.filled(new, standardized, mask)

    return Estimate(standardizer.filled(x, z, missing_mask), _Conditional(missing_mask, root), fill)


def _converged(
    z: Matrix, missing_mask: Mask, model: _Normal, tolerance: float, steps: int
) -> tuple[_Normal, Matrix]:
    """Fills `z`. Returns the model that did so, and the sum of the conditional covariances."""
    rows = len(z)
    parts = block_slices(rows, z.shape[1], least=8192)
    batches = [_batches(missing_mask[part]) for part in parts]
    seen = ~missing_mask[:: -(-rows // _SAMPLE)]
    shared = seen.T.astype(float) @ seen
    apart = (shared < _FEWEST_SHARED) & ~np.eye(len(shared), dtype=bool)

    def work(at: int) -> tuple[Matrix, Matrix, Vector]:
        block = z[parts[at]]
        return _expect(block, batches[at], model), block.T @ block, block.sum(axis=0)

    for step in range(steps):
        found = zip(*parallel_map(work, range(len(parts)), DOING), strict=True)
        conditional, products, sums = (np.sum(each, axis=0) for each in found)
        mean = sums / rows
        covariance = (products + conditional) / rows - np.outer(mean, mean)
        change = np.sqrt(np.mean((covariance - model.covariance) ** 2))
        if change < tolerance or step == steps - 1:
            break
        model = _Normal(mean, covariance, _precision(covariance, rows, seen.mean(), apart))
    return model, conditional


def _batches(missing_mask: Mask) -> list[tuple[Indices, Indices]]:
    """Rows with equally many missing cells, and their columns: (rows,) and (rows, count)."""
    counts = missing_mask.sum(axis=1, dtype=np.uint8)
    order = np.argsort(counts, kind="stable")
    columns = (np.flatnonzero(missing_mask[order]) % missing_mask.shape[1]).astype(np.uint8)
    batches: list[tuple[Indices, Indices]] = []
    row = cell = 0
    for count, size in enumerate(np.bincount(counts).tolist()):
        block = columns[cell : cell + size * count].reshape(size, count)
        rows = order[row : row + size]
        batches += [
            (rows[part], block[part]) for part in block_slices(size, count * count) if count
        ]
        row, cell = row + size, cell + size * count
    return batches


def _expect(z: Matrix, batches: list[tuple[Indices, Indices]], model: _Normal) -> Matrix:
    """Moves the missing cells to their conditional means, and sums the conditional covariances."""
    size = len(model.mean)
    slopes, conditional = (z - model.mean) @ model.precision, np.zeros(size * size)
    for rows, narrow in batches:
        columns = narrow.astype(np.intp)
        pairs = columns[:, :, None] * size + columns[:, None, :]
        covariances = np.linalg.inv(model.precision.take(pairs))
        cells = rows[:, None], columns
        z[cells] -= np.einsum("ijk,ik->ij", covariances, slopes[cells])
        conditional += np.bincount(pairs.ravel(), covariances.ravel(), size * size)
    return conditional.reshape(size, size)


def _precision(covariance: Matrix, rows: int, observed: float, apart: Mask) -> Matrix:
    """Eigenvalues that differ no more than those of noise are shrunk to their mean.

    Without this, EM on a small table takes chance correlations for real and makes them larger.
    """
    values, vectors = np.linalg.eigh(covariance)
    if apart.any():
        # The data say nothing about these pairs, so the leading components do.
        weak = values[values <= values.mean() * (1 + 1e-9)].mean()
        common = vectors * np.where(values > values.mean(), values - weak, 0) @ vectors.T
        values, vectors = np.linalg.eigh(np.where(apart, common, covariance))
    for count in range(len(values), 0, -1):
        noise = values[:count].mean()
        # A few columns seldom reach the ends of the range, which is that of very many.
        low, high = noise_range(rows - 1 - (len(values) - count), max(count - 2.5, 0))
        if values[count - 1] <= noise * high:
            break
    alike = (values >= noise * low * observed) & (np.arange(len(values)) < count)
    if alike.any():
        values[alike] += _SHRINKAGE * (values[alike].mean() - values[alike])
    return vectors / values.clip(_SMALLEST) @ vectors.T
