import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcaview.core import parallel_analysis


@pytest.fixture(autouse=True)
def fewer_draws(monkeypatch):
    monkeypatch.setattr(parallel_analysis, "_MOST_DRAWS", 400)


def by_brute_force(rows, variances, draws):
    z = np.random.default_rng(1).normal(size=(draws, rows, len(variances)))
    z -= z.mean(axis=1, keepdims=True)
    z *= np.sqrt(variances / variances.sum()) / np.linalg.norm(z, axis=1, keepdims=True)
    return np.linalg.svd(z, compute_uv=False)[:, : rows - 1] ** 2


@pytest.mark.parametrize("power", [0, 1])
@pytest.mark.parametrize(("rows", "columns"), [(60, 6), (12, 30), (8, 600)])
def test_matches_whole_random_tables(rows, columns, power):
    variances = 1 / np.arange(1.0, columns + 1) ** power
    ours, theirs = (
        parallel_analysis.null_shares(rows, variances),
        by_brute_force(rows, variances, 400),
    )
    assert_allclose(ours.mean(axis=0), theirs.mean(axis=0), rtol=0.04)
    assert_allclose(ours[:, 0].std(), theirs[:, 0].std(), rtol=0.2)


def test_a_scale_model_stands_in_for_a_large_table(monkeypatch):
    monkeypatch.setattr(parallel_analysis, "_REDUCED_SIDE", 60)
    ours, theirs = (
        parallel_analysis.null_shares(600, np.ones(150)),
        by_brute_force(600, np.ones(150), 5),
    )
    assert_allclose(ours.mean(axis=0), theirs.mean(axis=0), rtol=0.05)
