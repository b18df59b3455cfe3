"""Rotating a projection plane: manual and grand tours. A basis is (2, features), orthonormal."""

from itertools import combinations

import numpy as np

from pcaview.core.arrays import Matrix, Vector


def orthonormal(vectors: Matrix) -> Matrix:
    """Gram–Schmidt on the rows, in order, leaving out those that add no new direction."""
    basis = np.empty((0, vectors.shape[1]))
    for vector in vectors:
        rest = vector - basis @ vector @ basis
        if np.linalg.norm(rest) > 1e-6 * np.linalg.norm(vector):
            rest -= basis @ rest @ basis
            basis = np.vstack([basis, rest / np.linalg.norm(rest)])
    return basis


def manual_tour(basis: Matrix, feature: int, target: Vector) -> Matrix:
    """The smallest rotation of the plane that puts `feature`'s unit vector at `target` in it.

    The projection of a unit vector is never longer than 1, so a longer target is shortened;
    with two features, its length is always 1.
    """
    features = basis.shape[1]
    axis, spare = np.zeros((2, features))
    axis[feature] = spare[np.argmin((basis**2).sum(axis=0))] = 1
    space = orthonormal(np.vstack([basis, axis, spare]))[:3]
    length = float(np.hypot(*target))
    if len(space) == 2:
        angle = np.arctan2(*target[::-1]) - np.arctan2(*basis[::-1, feature])
        return _givens(2, 0, 1, angle) @ basis
    here = space[:, feature]
    there = np.append(target / max(length, 1), np.sqrt(max(1 - length**2, 0)))
    if here @ there < -1 + 1e-12:
        return -basis
    skew = np.outer(there, here) - np.outer(here, there)
    return ((np.eye(3) + skew + skew @ skew / (1 + here @ there)) @ space)[:2]


def tour(space: Matrix, seconds: float) -> Matrix:
    """A plane that starts as the first two rows of orthonormal `space` and moves through it."""
    rotation = np.eye(len(space))
    # Square roots of primes never fall into step, so the tour does not repeat.
    speeds = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47]) % 1 * 0.22 + 0.06
    for (a, b), speed in zip(combinations(range(len(space)), 2), speeds, strict=False):
        if (a, b) != (0, 1) or len(space) == 2:
            rotation = rotation @ _givens(len(space), a, b, speed * seconds)
    return rotation[:2] @ space


def camera(azimuth: float, elevation: float) -> Matrix:
    """The view's axes as rows: right, up and towards the viewer."""
    return _givens(3, 1, 2, elevation) @ _givens(3, 2, 0, azimuth)


def _givens(size: int, a: int, b: int, angle: float) -> Matrix:
    rotation = np.eye(size)
    rotation[[a, a, b, b], [a, b, a, b]] = (
        np.cos(angle),
        -np.sin(angle),
        np.sin(angle),
        np.cos(angle),
    )
    return rotation
