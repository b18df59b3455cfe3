import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from pcaview.core.missing.imputation import fit_imputer


def with_iterative_pca(x, rank=2, **options):
    return fit_imputer(x, rank, **options)[0]


def with_holes(noise):
    random = np.random.default_rng(0)
    whole = random.normal(size=(200, 2)) @ random.normal(size=(2, 8)) * np.arange(1, 9) + 50
    whole += random.normal(size=whole.shape) * noise
    holes = random.random(whole.shape) < 0.08
    return whole, holes, np.where(holes, np.nan, whole)


def test_recovers_a_table_of_low_rank():
    whole, _, x = with_holes(0)
    assert_allclose(with_iterative_pca(x, clip=False, tolerance=1e-9), whole, atol=1e-4)


def test_beats_the_mean_and_leaves_what_was_observed():
    whole, holes, x = with_holes(0.5)
    filled = with_iterative_pca(x)
    assert_array_equal(filled[~holes], whole[~holes])
    assert np.abs(filled - whole).sum() < 0.4 * np.abs(fit_imputer(x, 0)[0] - whole).sum()


def test_estimates_stay_within_the_observed_range():
    x = np.outer(np.arange(20.0), [1, 2, 3, 4]) + np.random.default_rng(0).random((20, 4))
    x[-1] = [np.nan, 60, 90, 120]
    assert with_iterative_pca(x, 1, clip=False)[-1, 0] > np.nanmax(x[:, 0])
    assert with_iterative_pca(x, 1)[-1, 0] == np.nanmax(x[:, 0])
