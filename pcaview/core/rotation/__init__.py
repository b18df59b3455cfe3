"""Rotations of the kept components. Loadings here are (components, features)."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from pcaview.core.arrays import Matrix, Vector
from pcaview.core.pca import signed
from pcaview.core.rotation import oblique, varimax


class RotationMethod(StrEnum):
    NONE = "none"
    VARIMAX = "varimax"
    PROMAX = "promax"
    OBLIMIN = "oblimin"

    @property
    def is_oblique(self) -> bool:
        return self in (RotationMethod.PROMAX, RotationMethod.OBLIMIN)


@dataclass(frozen=True, eq=False)
class Rotation:
    """Scaled rows times `weights` give scores, and scores times `loadings` give the rows back."""

    method: RotationMethod
    weights: Matrix
    loadings: Matrix  # of unit length; times the root of `variances` they are the pattern matrix
    variances: Vector  # of the scores, largest first
    correlations: Matrix  # of the scores
    converged: bool
    plain: bool  # whether sweeps from the unrotated components are enough to find the varimax

    def flipped(self, signs: Vector) -> "Rotation":
        return replace(self, correlations=self.correlations * np.outer(signs, signs))


def rotate(eigenvectors: Matrix, eigenvalues: Vector, method: RotationMethod) -> Rotation:
    deviations = np.sqrt(eigenvalues / eigenvalues[0])[:, None]
    matrix, converged, plain = varimax.varimax(eigenvectors, eigenvalues)
    if method is RotationMethod.PROMAX:
        matrix = oblique.promax(matrix @ (eigenvectors * deviations)) @ matrix
    elif method is RotationMethod.OBLIMIN:
        further, converged = oblique.oblimin(
            matrix @ varimax.normalised_loadings(eigenvectors, eigenvalues)
        )
        matrix = further @ matrix
    pattern = matrix @ (eigenvectors * deviations)
    order = np.argsort(-np.linalg.norm(pattern, axis=1), kind="stable")
    matrix, pattern = matrix[order], pattern[order]
    lengths = np.linalg.norm(pattern, axis=1, keepdims=True)
    loadings = signed(pattern / lengths)
    # Each row's dot product with its own direction is its length, with the sign it was given.
    scoring = np.linalg.inv(matrix).T * np.sign(np.vecdot(loadings, pattern))[:, None]
    weights = (scoring * lengths) @ (eigenvectors / deviations)
    variances = lengths[:, 0] ** 2 * eigenvalues[0]
    return Rotation(method, weights, loadings, variances, scoring @ scoring.T, converged, plain)
