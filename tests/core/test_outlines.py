import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import spatial, stats

from pcaview.core.outlines import collinear, convex_hull, data_ellipse, mean_ellipse


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.integers(3, 400), st.integers(0, 10**6), st.booleans())
def test_hull_is_qhulls(count, seed, on_a_grid):
    points = np.random.default_rng(seed).normal(size=(2, count)) * 2
    points = points.round() if on_a_grid else points
    if not collinear(points):
        x, y = convex_hull(points)
        assert (x[0], y[0]) == (x[-1], y[-1])
        area = (x[1:] @ y[:-1] - x[:-1] @ y[1:]) / 2
        assert area == pytest.approx(spatial.ConvexHull(points.T).volume, rel=1e-6)


@pytest.mark.parametrize("n", [3, 10, 500])
def test_ellipses_lie_at_their_quantiles(n):
    points = [[2, 1], [0, 1]] @ np.random.default_rng(0).normal(size=(2, n)) + 7
    hotelling = 2 * (n - 1) / (n * (n - 2)) * stats.f.ppf(0.95, 2, n - 2)
    for shape, squared in ((data_ellipse, stats.chi2.ppf(0.95, 2)), (mean_ellipse, hotelling)):
        offsets = shape(points) - points.mean(axis=1, keepdims=True)
        assert_allclose((offsets * np.linalg.solve(np.cov(points), offsets)).sum(axis=0), squared)
