"""The varimax rotation, with Kaiser's normalisation."""

import numpy as np

from pcaview.core import progress
from pcaview.core.arrays import Matrix, Vector
from pcaview.core.pca import signed

_BUDGET = 6e9  # multiply-adds, counted once a step: a second or two in all
_FEWEST_STEPS, _MOST_STEPS = 4, 1000


def varimax(directions: Matrix, eigenvalues: Vector) -> tuple[Matrix, Matrix, Vector]:
    """Weights, unit directions and variances of the rotated components, largest first.

    Scores made with the weights are uncorrelated, and times the directions give the same rows back.
    """
    deviations = np.sqrt(eigenvalues / eigenvalues[0])[:, None]
    turn = _rotation(directions * deviations)
    loadings = turn @ (directions * deviations)
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True)
    rotated = signed(loadings / lengths)
    # Each row's dot product with its own direction is its length, with the sign it was given.
    weights = (turn * np.vecdot(rotated, loadings)[:, None]) @ (directions / deviations)
    order = np.argsort(-lengths[:, 0], kind="stable")
    return weights[order], rotated[order], lengths[order, 0] ** 2 * eigenvalues[0]


def _rotation(loadings: Matrix) -> Matrix:
    """The orthogonal T that gives the squares of `T @ loadings` most variance along each row."""
    k, features = loadings.shape
    reach = np.linalg.norm(loadings, axis=0)
    # Normalising would turn the rounding error of a column with no loading into a full vote.
    unit = loadings / np.where(reach > 1e-14, reach, np.inf)
    steps = int(np.clip(_BUDGET / (k * k * (features + 8 * k)), _FEWEST_STEPS, _MOST_STEPS))
    turn, best = np.eye(k), 0.0
    for step in range(steps):
        progress.report("Rotating", step / steps)
        turned = turn @ unit
        squares = turned * turned
        squares -= squares.mean(axis=1, keepdims=True)
        squares *= turned
        left, values, right = np.linalg.svd(squares @ unit.T)
        if values.sum() < 1e-12:
            break
        turn = left @ right
        if values.sum() < best * (1 + 1e-12):
            break
        best = values.sum()
    return turn
