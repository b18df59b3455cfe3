"""Oblique rotations. Each gives the matrix that multiplies loadings which varimax has rotated."""

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.runtime import progress

PROMAX_POWER = 4
_MOST_STEPS, _TOLERANCE = 5000, 1e-7


def promax(loadings: Matrix) -> Matrix:
    """The least-squares fit to the loadings raised to a power (Hendrickson and White)."""
    target = loadings * np.abs(loadings) ** (PROMAX_POWER - 1)
    fitted = np.linalg.lstsq(loadings.T, target.T)[0]
    fitted /= np.linalg.norm(fitted, axis=0)
    return (fitted * np.linalg.norm(np.linalg.pinv(fitted), axis=1)).T


def oblimin(loadings: Matrix) -> tuple[Matrix, bool]:
    """Direct quartimin by gradient projection (Jennrich), and whether it converged."""

    def criterion(axes: Matrix) -> tuple[float, Matrix]:
        inverse = np.linalg.inv(axes)
        pattern = inverse @ loadings
        others = np.square(pattern).sum(axis=0) - np.square(pattern)
        gradient = -inverse.T @ (pattern * others) @ pattern.T
        return float((np.square(pattern) * others).sum() / 4), gradient - axes * (
            axes * gradient
        ).sum(axis=0)

    axes, step = np.eye(len(loadings)), 1.0
    value, gradient = criterion(axes)
    for done in range(_MOST_STEPS):
        progress.report("Rotating the components", done / _MOST_STEPS)
        size = float(np.linalg.norm(gradient))
        step *= 2
        while step > 1e-12:
            tried = axes - step * gradient
            tried /= np.linalg.norm(tried, axis=0)
            new_value, new_gradient = criterion(tried)
            if value - new_value > 0.5 * size**2 * step:
                break
            step /= 2
        if size < _TOLERANCE or step <= 1e-12:  # no step helps once the gradient is rounding error
            break
        axes, value, gradient = tried, new_value, new_gradient
    return np.linalg.inv(axes), size < 1e-5 * loadings.shape[1]
