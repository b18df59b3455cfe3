"""The varimax rotation, with Kaiser's normalisation."""

import numpy as np

from pcaview.core.arrays import Mask, Matrix, Vector
from pcaview.runtime import progress

# Sizes are components² × features, to which the cost of a sweep or an SVD step is proportional.
_SMALL, _FOR_STARTS, _FOR_SWEEPS, _FOR_STEPS = 1e6, 3e5, 4e8, 6e9
_MOST_STARTS, _MOST_SWEEPS, _FEWEST_STEPS, _MOST_STEPS = 20, 1000, 4, 1000


def varimax(directions: Matrix, eigenvalues: Vector) -> tuple[Matrix, bool, bool]:
    """Maximises the variance of the squared, normalised loadings within each component.

    It gives the orthogonal matrix that multiplies the loadings, whether that converged, and whether
    sweeps from the unrotated components were enough to find it.
    """
    unit = normalised_loadings(directions, eigenvalues)
    k, size = len(unit), len(unit) * unit.size
    if size > _SMALL:
        rotations, converged = _pairwise_sweeps(unit, svd_iteration(unit)[None], 1e-5)
        return rotations[0], bool(converged[0]), False
    # With three components or more, the criterion can have several local maxima.
    others = int(min(_FOR_STARTS // size, _MOST_STARTS - 1)) if k > 2 else 0
    starts = np.linalg.qr(np.random.default_rng(0).normal(size=(others, k, k))).Q
    rotations, converged = _pairwise_sweeps(unit, np.concatenate([np.eye(k)[None], starts]), 1e-10)
    criteria = ((rotations @ unit) ** 2).var(axis=2).sum(axis=1)
    best = int(np.argmax(criteria >= criteria.max() - 1e-10))
    return rotations[best], bool(converged[best]), best == 0 and bool(converged[0])


def normalised_loadings(directions: Matrix, eigenvalues: Vector) -> Matrix:
    loadings = directions * np.sqrt(eigenvalues / eigenvalues[0])[:, None]
    lengths = np.linalg.norm(loadings, axis=0)
    # Normalising would give full weight to the rounding error of a column with no loading.
    return loadings / np.where(lengths > 1e-14, lengths, np.inf)


def svd_iteration(unit: Matrix) -> Matrix:
    """The usual method. Its steps are cheap, but it can stop or swing far from the maximum."""
    k, features = unit.shape
    steps = int(np.clip(_FOR_STEPS / (k * k * (features + 8 * k)), _FEWEST_STEPS, _MOST_STEPS))
    rotation, best = np.eye(k), 0.0
    for step in range(steps):
        progress.report("Rotating the components", step / steps)
        result = rotation @ unit
        squares = result * result
        squares -= squares.mean(axis=1, keepdims=True)
        squares *= result
        left, values, right = np.linalg.svd(squares @ unit.T)
        if values.sum() < 1e-12:
            break
        rotation = left @ right
        if values.sum() < best * (1 + 1e-12):
            break
        best = values.sum()
    return rotation


def _pairwise_sweeps(unit: Matrix, starts: Matrix, tolerance: float) -> tuple[Matrix, Mask]:
    """Kaiser's method from each of the `starts`, and whether each converged.

    Every pair of components in turn is rotated by its best angle, so the criterion never falls.
    """
    k, features = unit.shape
    first, second = np.triu_indices(k, 1)
    # The pairs of one round share no component, so they are rotated together.
    rounds = [(first[at], second[at]) for n in range(k) if (at := (first + second) % k == n).any()]
    both = np.concatenate([starts @ unit, starts], axis=2)
    moving = np.ones(len(starts), bool)
    sweeps = int(min(_FOR_SWEEPS // (k * k * (features + k)), _MOST_SWEEPS))
    for sweep in range(sweeps):
        some, largest = both[moving], np.zeros(moving.sum())
        for i, j in rounds:
            progress.report("Rotating the components", sweep / sweeps)
            pairs = np.empty((len(some), len(i), features + k), complex)
            pairs.real, pairs.imag = some[:, i], some[:, j]
            squares = pairs[..., :features] ** 2
            moment = np.einsum("...i,...i", squares, squares) - squares.sum(-1) ** 2 / features
            angles = np.where(np.abs(moment) > 1e-12 * features, np.angle(moment) / 4, 0)
            pairs *= np.exp(-1j * angles)[..., None]
            some[:, i], some[:, j] = pairs.real, pairs.imag
            largest = np.maximum(largest, np.abs(angles).max(axis=1))
        both[moving] = some
        moving[moving] = largest > tolerance
        if not moving.any():
            break
    return both[..., features:], ~moving
