"""For a table with many columns: the components that stand out from noise, and their residuals.

A missing cell is estimated from those components. Its residual is unknown, so the observed
residuals are enlarged to make up for it. That keeps the eigenvalues of noise where they would be in
the complete table, whichever side of it is the longer.
"""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, Vector, block_slices, blocks
from pcaview.core.missing.estimate import (
    ALL,
    DOING,
    Estimate,
    Standardizer,
    Uncertainty,
    noise_range,
)
from pcaview.runtime import progress
from pcaview.runtime.threads import parallel_map

_FIRST_WIDTH, _MOST_WIDTH, _SPARE = 16, 64, 4  # of the subspace in which components are sought
_FEWEST_STEPS, _MOST_STEPS = 5, 100
_PATIENCE = 30  # how many times larger than the last change a component must be
_QUICK, _NEGLIGIBLE = 1e6, 1e-4  # cells, and a share of the variance
_MOST_FACTOR = 1.9  # the iteration diverges if residuals are doubled


@dataclass(frozen=True, eq=False)
class _Residuals(Uncertainty):
    model = "a low-rank model with singular value shrinkage, fitted by an EM-type algorithm"

    scores: Matrix  # (rows, components), and a column of ones
    loadings: Matrix  # (components, features), and a row of means
    of_rows: Vector  # the factors by which residuals are enlarged
    of_columns: Vector

    def restored(self, x: Matrix, rows: slice = ALL, columns: Indices | slice = ALL) -> Matrix:
        fitted = (self.loadings[:, columns].T @ self.scores[rows].T).T
        table = x[rows, columns] - fitted
        table *= ~self.missing_mask[rows, columns]
        table *= self.of_rows[rows, None]
        table *= self.of_columns[columns]
        table += fitted
        return table

    def table(self, x: Matrix) -> Matrix:
        return self.restored(x)


def fit_em(x: Matrix, rough: bool) -> Estimate:
    standardizer, z, missing_mask = Standardizer.of(x)
    (rows, columns), random = z.shape, np.random.default_rng(0)
    side, seen = min(rows - 1, columns), rows - missing_mask.sum(axis=0)
    in_row = 1 - missing_mask.mean(axis=1)
    missing = float(1 - in_row.mean())
    of_rows = np.sqrt(in_row.mean() / in_row.clip(1e-9)).clip(max=np.sqrt(2))
    scores, loadings, freedom = np.ones((rows, 1)), np.zeros((1, columns)), 0.0
    basis: Matrix = random.normal(size=(min(z.shape), min(_FIRST_WIDTH, side)))
    tolerance = 5e-3 if rough or z.size > 50_000 else 1e-4
    least, none = np.inf, np.empty((0, columns))
    for step in range(_MOST_STEPS):
        progress.report(DOING, step / (step + 8))
        lost = (rows - 1 - freedom) / (seen - 1 - freedom).clip(1e-9)
        of_columns = np.sqrt(lost).clip(max=_MOST_FACTOR / of_rows.max())
        model = _Residuals(missing_mask, none, scores, loadings, of_rows, of_columns)
        with progress.unreported():
            mean, total, left, values, right = _power_step(z, model, basis)
        shrinkage, noise = _shrinkage(values**2, total, z.shape, missing)
        # A block of poor estimates looks like a component, and would stay if it were taken as one.
        # So a component waits until it is much larger than the changes in the estimates.
        least = min(least, values[0] ** 2 / 2 if step else values[0] ** 2 * 0.999)
        waiting, shrinkage = len(shrinkage), shrinkage[values[: len(shrinkage)] ** 2 >= least]
        rank, freedom = len(shrinkage), float(shrinkage.sum())
        scores = np.c_[left[:, :rank], np.ones(rows)]
        loadings = np.vstack([right.T[:rank] * (values[:rank] * shrinkage)[:, None], mean])
        change = _change(model, scores, loadings)
        least = min(least, _PATIENCE * change)
        wider = min(2 * len(values), _MOST_WIDTH, side) - len(values)
        basis = right if rows > columns else left
        # Without a component, its share falls by about the missing part of its excess over noise.
        at_stake = missing * (values[-1] ** 2 - noise * max(z.shape)) / total
        if wider and rank + _SPARE > len(values) and (z.size < _QUICK or at_stake > _NEGLIGIBLE):
            basis = np.c_[basis, random.normal(size=(len(basis), wider))]
        elif step >= _FEWEST_STEPS and rank == waiting and change < tolerance**2 * z.size:
            break

    weights = loadings[:-1] / np.sqrt(rows)

    def scored(standardized: Matrix, mask: Mask) -> Matrix:
        """The expected scores under probabilistic PCA, each row given its observed cells."""
        found = np.ones((len(mask), rank + 1))
        for part in blocks(len(mask), columns * (rank + 1), DOING):
            observed = weights * ~mask[part, None, :]
            known = observed @ (standardized[part] - mean)[:, :, None]
            solved = np.linalg.solve(observed @ weights.T + noise * np.eye(rank), known)
            found[part, :rank] = solved[:, :, 0] / np.sqrt(rows)
        return found

    def fill(new: Matrix) -> Matrix:
        standardized, mask = standardizer.standardized(new)
        return standardizer.filled(new, (loadings.T @ scored(standardized, mask).T).T, mask)

    sparse = np.flatnonzero(in_row < 0.5)  # which the iteration moves slowly
    scores[sparse] = scored(z[sparse], missing_mask[sparse])
    np.matmul(loadings.T, scores.T, out=z.T)
    in_units = loadings * standardizer.deviation
    in_units[-1] += standardizer.mean
    uncertainty = _Residuals(missing_mask, none, scores, in_units, of_rows, of_columns)
    return Estimate(standardizer.filled(x, z, missing_mask), uncertainty, fill)


def _power_step(
    z: Matrix, model: _Residuals, basis: Matrix
) -> tuple[Vector, float, Matrix, Vector, Matrix]:
    """The restored table's means, sum of squares and leading SVD, from one pass over it.

    `basis` is a guess at the singular vectors of the table's shorter side.
    """
    tall = len(z) > z.shape[1]

    def work(part: slice) -> tuple[Vector, float, Matrix, Matrix]:
        rows, columns = (part, ALL) if tall else (ALL, part)
        table = model.restored(z, rows, columns)
        sums, squares = table.sum(axis=0), float(np.einsum("ij,ij->", table, table))
        table = table if tall else (table - sums / len(z)).T
        across = table @ basis
        return sums, squares, across, across.T @ table

    sums, across = np.zeros(z.shape[1]), np.empty((max(z.shape), basis.shape[1]))
    total, down, parts = (
        0.0,
        np.zeros(basis.shape[::-1]),
        block_slices(len(across), len(basis), 256),
    )
    for part, found in zip(parts, parallel_map(work, parts, DOING), strict=True):
        sums[ALL if tall else part] += found[0]
        total, across[part], down = total + found[1], found[2], down + found[3]
    mean = sums / len(z)
    if tall:
        across -= mean @ basis
        down -= np.outer(mean @ basis, sums)
    lengths, rotation = np.linalg.eigh(across.T @ across)
    whiten = rotation / np.sqrt(np.where(lengths > 1e-13 * lengths[-1], lengths, np.inf))
    short, values, right = np.linalg.svd(down.T @ whiten, full_matrices=False)
    long = across @ (whiten @ right.T)
    left, right = (long, short) if tall else (short, long)
    return mean, total - float(mean @ sums), left, values, right


def _shrinkage(
    squares: Vector, total: float, shape: tuple[int, ...], missing: float
) -> tuple[Vector, float]:
    """For each component above the noise (Gavish and Donoho), and the noise's variance."""
    rows, columns = shape
    for rank in range(len(squares) + 1):
        freedom = max(rows - 1 - rank, 1), max(columns - rank, 1)
        noise = max(total - squares[:rank].sum(), 1e-12 * total, 1e-300) / np.prod(freedom)
        low, high = np.array(noise_range(*freedom)) * noise * freedom[0]
        # On a very long table that range is narrower than the unevenness that missing cells cause.
        high = max(high, (1 + missing) * noise * max(freedom))
        # Each component takes a larger part of the observed cells' degrees of freedom than of a
        # complete table's, so the remaining noise lies in fewer directions and looks larger.
        left, complete = (1 - rank / max(min(shape) * q - 1, 1) for q in (1 - missing, 1))
        if rank == len(squares) or squares[rank] * left <= high * complete or min(freedom) == 1:
            break
    signal = squares[:rank]
    return np.sqrt(((signal - low) * (signal - high)).clip(0)) / signal, float(noise)


def _change(before: _Residuals, scores: Matrix, loadings: Matrix) -> float:
    """The sum of the squared changes in the model's cells."""
    left, right = np.c_[scores, -before.scores], np.vstack([loadings, before.loadings])
    return abs(float(np.vdot(left.T @ left, right @ right.T)))
