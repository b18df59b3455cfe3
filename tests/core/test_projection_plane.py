import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from pcaview.core.projection_plane import manual_tour, orthonormal, tour

quick = settings(derandomize=True, deadline=None, database=None)
coordinates = st.floats(-1.5, 1.5)


@quick
@given(st.integers(3, 9), st.integers(0, 99), coordinates, coordinates, st.booleans())
def test_the_feature_goes_to_the_target_and_the_axes_stay_orthonormal(size, seed, x, y, in_plane):
    drawn = np.random.default_rng(seed).normal(size=(2, size))
    basis, target = np.eye(size)[:2] if in_plane else orthonormal(drawn), np.array([x, y])
    turned = manual_tour(basis, 1, target)
    assert_allclose(turned @ turned.T, np.eye(2), atol=1e-6)
    assert_allclose(turned[:, 1], target / max(np.hypot(x, y), 1), atol=1e-5)
    assert_allclose(manual_tour(basis, 1, basis[:, 1]), basis, atol=1e-7)


def test_two_features_can_only_rotate():
    assert_allclose(manual_tour(np.eye(2), 0, np.array([0, 0.3])), [[0, -1], [1, 0]], atol=1e-12)


def test_a_tour_starts_at_home_and_visits_every_direction():
    space = np.eye(7)[:5]
    assert_allclose(tour(space, 0), space[:2])
    reach = np.max([np.hypot(*tour(space, second)) for second in range(60)], axis=0)
    assert (reach[:5] > 0.8).all()
    assert not reach[5:].any()
