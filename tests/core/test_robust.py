import numpy as np
import pytest

from pcaview.core.robust import inliers
from pcaview.core.scaling import Scaling
from tests.model.made import healthy

SHAPES = [(30, 3), (75, 3), (6000, 12), (60, 500)]


@pytest.mark.parametrize("shape", SHAPES)
def test_keeps_healthy_rows(shape):
    kept = [inliers(healthy(*shape, seed), Scaling.STANDARD).mean() for seed in range(8)]
    assert np.mean(kept) > 0.99


@pytest.mark.parametrize("scaling", Scaling)
@pytest.mark.parametrize("shape", SHAPES)
def test_finds_a_cluster_that_masks_itself(shape, scaling):
    x, planted = healthy(*shape), shape[0] // 5
    x[:planted] += 25 * np.random.default_rng(1).choice([-1, 1], shape[1])
    kept = inliers(x, scaling)
    assert not kept[:planted].any()
    assert kept[planted:].mean() > 0.95


def test_a_wild_row_hides_no_milder_one():
    x = healthy(200, 5)
    x[0], x[1, 2] = 1e9, 50
    assert np.flatnonzero(~inliers(x, Scaling.STANDARD)).tolist() == [0, 1]


def test_keeps_a_large_group_that_stands_apart():
    x = healthy(150, 4)
    x[:50] += 40
    assert inliers(x, Scaling.STANDARD).mean() > 0.98


def test_leaves_something_to_fit():
    x = np.zeros((40, 3))
    x[:3] = np.eye(3)
    assert np.ptp(x[inliers(x, Scaling.STANDARD)], axis=0).any()
