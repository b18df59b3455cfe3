"""Eigenvalues and eigenvectors of ZᵀZ, largest first. Vectors are rows."""

from collections.abc import Callable

import numpy as np

from pcaview.core.arrays import Matrix, Vector
from pcaview.runtime import progress

# Forming ZᵀZ leaves an error of about 1e-16 of the largest eigenvalue in all of them, so those
# below this fraction of it no longer have nine good digits.
_TRUSTED = 1e-6
# Below this fraction an eigenvalue is rounding error in any method.
NEGLIGIBLE = 1e-26
_TOLERANCE = 1e-6


def exact(
    products: Matrix, project: Callable[[Matrix], Matrix], cancelled: float = 0
) -> tuple[Vector, Matrix]:
    """From `products`, ZᵀZ, as accurately as an SVD of Z. `project(V)` gives Z Vᵀ.

    Eigenvalues too small to trust are found again from the data, inside their own subspace.
    `cancelled` is the size of whatever was subtracted in forming `products`.
    """
    values, vectors = _descending(products)
    start = 0
    while values[start] > NEGLIGIBLE * values[0]:
        start += int(np.count_nonzero(values[start:] > _TRUSTED * (values[start] + cancelled)))
        if start == len(values):
            break
        scores, cancelled = project(vectors[start:]), 0
        values[start:], rotation = _descending(scores.T @ scores)
        vectors[start:] = rotation @ vectors[start:]
    return np.minimum.accumulate(values.clip(0)), vectors


def from_row_space(z: Matrix, values: Vector, row_vectors: Matrix) -> Matrix:
    """Eigenvectors of ZᵀZ, given those of the smaller ZZᵀ with the same eigenvalues."""
    vectors = row_vectors @ z
    trusted = int(np.count_nonzero(values[: len(vectors)] > _TRUSTED * values[0]))
    vectors[:trusted] /= np.sqrt(values[:trusted, None])
    if trusted < len(vectors):
        # The data says little or nothing about these; they must still be orthonormal.
        rest = vectors[trusted:]
        null = values[trusted : len(vectors)] <= NEGLIGIBLE * values[0]
        rest[null] = np.random.default_rng(0).normal(size=rest[null].shape)
        vectors[trusted:] = _orthonormal(rest, vectors[:trusted])
    return vectors


def leading(z: Matrix, count: int) -> tuple[Vector, Matrix] | None:
    """The first `count`, by block Lanczos, each to a relative residual of 1e-6.

    None if it has not converged by the time an exact solver would be faster.
    """
    size, limit = count + 6, min(z.shape) // 2
    basis, images = np.empty((2, limit, z.shape[1]))
    projected = np.zeros((limit, limit))
    block = np.random.default_rng(0).normal(size=(size, len(z))) @ z
    check = 2 * size
    for end in range(size, limit + 1, size):
        progress.report("Fitting")
        new = slice(end - size, end)
        basis[new] = _orthonormal(block, basis[: end - size])
        images[new] = block = basis[new] @ z.T @ z
        projected[new, :end] = block @ basis[:end].T
        if end < check:
            continue
        check = end + end // 6  # each check costs end³, so they thin out
        values, rotation = _descending(projected[:end, :end])
        values, rotation = values[:count], rotation[:count]
        vectors = rotation @ basis[:end]
        if values[-1] < 1e-9 * values[0]:
            return None
        residuals = np.linalg.norm(rotation @ images[:end] / values[:, None] - vectors, axis=1)
        if residuals.max() < _TOLERANCE:
            return values, vectors
    return None


def _descending(symmetric: Matrix) -> tuple[Vector, Matrix]:
    # numpy's eigh, unlike scipy's, lets the window's thread run meanwhile.
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1], np.ascontiguousarray(vectors.T[::-1])


def _orthonormal(vectors: Matrix, others: Matrix) -> Matrix:
    """Orthonormal rows that span `vectors` and are perpendicular to the orthonormal `others`."""
    for _ in range(2):  # the first round leaves rounding errors as large as what it removed
        vectors = np.linalg.qr((vectors - vectors @ others.T @ others).T).Q.T
    return vectors
