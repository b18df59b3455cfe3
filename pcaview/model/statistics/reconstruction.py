"""Rows reconstructed from their first k scores, perhaps after noise was added to the table."""

from dataclasses import dataclass, replace

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, Vector, blocks
from pcaview.core.indexing import subset
from pcaview.core.pca import PCA, fit
from pcaview.core.scaling import Scaling
from pcaview.model.analysis import Analysis
from pcaview.model.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class Reconstruction:
    """Matrices are (chosen rows, features), in original units."""

    k: int
    original: Matrix
    noisy: Matrix  # the input: the original, if there is no noise
    reconstructed: Matrix
    error: float  # the whole table's, as in `Reconstructor.errors`
    stored: int  # numbers: the scores, the directions, and each feature's mean and any scale
    cells: int  # numbers in the table


@dataclass(frozen=True, eq=False)
class Reconstructor:
    """The work that is the same for every k and every choice of rows."""

    analysis: Analysis
    x: Matrix  # the prepared table, with its noise
    pca: PCA  # of `x`
    errors: Vector  # for k = 0, 1, 2…: mean squared, per scaled cell, against the clean table
    noise_error: float  # the same for `x` itself

    def reconstruct(self, rows: Indices | list[int], k: int) -> Reconstruction:
        """For some of the drawn rows."""
        data, k = self.analysis.data, min(k, len(self.pca.components))
        reconstructed = self.pca.inverse_transform(self.pca.transform(self.x[rows], k))
        original, noisy, reconstructed = map(
            data.inverse_transform, (data.x[rows], self.x[rows], reconstructed)
        )
        cells = len(self.x) * self.analysis.cells_in_a_row
        return Reconstruction(
            k, original, noisy, reconstructed, float(self.errors[k]), self.stored(k), cells
        )

    def stored(self, k: int) -> int:
        n, p = len(self.x), self.analysis.cells_in_a_row
        scaled = self.analysis.recipe.scaling is not Scaling.CENTER
        return k * (n + p) + p * (1 + scaled)


def reconstructor(analysis: Analysis, noise: float) -> Reconstructor:
    """`noise` is in standard deviations of a typical scaled feature, and always the same draw."""
    clean, x, fitted = analysis.pca, analysis.data.x, analysis.fitted
    cells = clean.rows * analysis.cells_in_a_row
    if not noise:
        lost = [clean.squared_error(k) for k in range(len(clean.eigenvalues) + 1)]
        return Reconstructor(analysis, x, clean, np.array(lost) / cells, 0.0)

    if clean.uncertainty:
        # Errors are estimates of the complete table's, as they are without noise.
        x = x.copy(order="F")
        x[fitted] = clean.uncertainty.table(subset(x, fitted))
    random, spread = np.random.default_rng(0), noise * np.sqrt(clean.variances.mean())
    noisy, added = np.empty(x.shape), 0.0
    for rows in blocks(len(x), x.shape[1], "Adding noise", least=64):
        draws = spread * random.standard_normal(noisy[rows].shape)
        added += float(np.vecdot(draws, draws) @ fitted[rows])
        noisy[rows] = clean.scaled(x[rows]) + draws
    # The clean table's scaling is kept, so that errors with and without noise can be compared.
    keep = None if len(clean.eigenvalues) == clean.possible else len(clean.components)
    pca = fit(subset(noisy, fitted), Scaling.CENTER, analysis.recipe.convention, keep)
    pca = replace(pca, mean=clean.mean + pca.mean * clean.scale, scale=clean.scale)
    noisy *= clean.scale
    noisy += clean.mean
    errors = _errors(x, fitted, noisy, pca)
    if clean.uncertainty:
        noisy += analysis.data.x - x
    return Reconstructor(analysis, noisy, pca, errors / cells, added / cells)


def row_at(snapshot: Snapshot, x: float, y: float) -> Vector:
    """The row, in original units, that a point in the plane of two components stands for."""
    components, pca = snapshot.components, snapshot.analysis.pca
    plane = components.loadings[list(snapshot.axes[:2])]
    scaled = np.array([x, y]) * components.unit @ plane
    with np.errstate(over="ignore"):
        return snapshot.analysis.data.inverse_transform(scaled * pca.scale + pca.mean)


def _errors(x: Matrix, fitted: Mask, noisy: Matrix, pca: PCA) -> Vector:
    """Summed squares for every k. Along each direction, keeping it swaps one error for another."""
    total, changes = 0.0, np.zeros(len(pca.components))
    for rows in blocks(len(noisy), noisy.shape[1], "Reconstructing", least=128):
        used = fitted[rows]
        clean = pca.scaled(x[rows][used])
        wanted, got = clean @ pca.components.T, pca.scaled(noisy[rows][used]) @ pca.components.T
        total += float(np.einsum("ij,ij->", clean, clean))
        changes += np.einsum("ij,ij->j", got, got - 2 * wanted)
    return np.cumsum([total, *changes]).clip(0)
