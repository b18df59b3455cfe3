"""Outlines around points in a plane. Points and polygons are (2, count); polygons are closed."""

import numpy as np

from pcaview.core.arrays import Matrix

_ALPHA = 0.05
_ANGLES = np.linspace(0, 2 * np.pi, 121)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
_CIRCLE[:, -1] = _CIRCLE[:, 0]
# Of an outline's length. Scores are drawn from float32, so anything finer is rounding error.
_THIN = 1e-6


def collinear(points: Matrix) -> bool:
    centred = points - points.mean(axis=1, keepdims=True)
    narrow, wide = np.linalg.eigvalsh(centred @ centred.T / points.shape[1])
    return bool(narrow <= _THIN**2 * wide)


def convex_hull(points: Matrix) -> Matrix:
    """Clockwise. The points must not be `collinear`."""
    from scipy.spatial import ConvexHull

    corners = ConvexHull(points.T).vertices[::-1]
    return points[:, [*corners, corners[0]]]


def data_ellipse(points: Matrix) -> Matrix:
    """Holds 95% of a normal population that has the points' mean and covariance."""
    return _ellipse(points, -2 * np.log(_ALPHA))  # the quantile of χ² on 2 degrees of freedom


def mean_ellipse(points: Matrix) -> Matrix:
    """Hotelling's 95% confidence region for the mean of three or more points."""
    n = points.shape[1]
    # 2(n − 1) / (n(n − 2)) times the quantile of F(2, n − 2), which has a closed form.
    return _ellipse(points, (n - 1) / n * np.expm1(-2 * np.log(_ALPHA) / (n - 2)))


def _ellipse(points: Matrix, squared_radius: float) -> Matrix:
    centre = points.mean(axis=1, keepdims=True)
    centred = points - centre
    variances, axes = np.linalg.eigh(centred @ centred.T / (points.shape[1] - 1))
    return centre + axes * np.sqrt(squared_radius * variances.clip(0)) @ _CIRCLE
