import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pcaview.core import parallel_analysis as horn
from pcaview.core import pca as core
from pcaview.core.missing import estimate_missing, full_covariance
from pcaview.core.pca import fit
from pcaview.core.scaling import Scaling
from pcaview.model.statistics.component_rules import parallel_analysis
from pcaview.runtime import progress
from tests.model.made import factors, with_gaps

SHAPES = [(400, 12), (80, 80), (300, 70), (30, 400)]
PATTERNS = ["random", "block", "never together", "where another is large"]


def fitted(x, scaling=Scaling.STANDARD, **options):
    found = estimate_missing(x)
    return fit(found.filled, scaling, uncertainty=found.uncertainty, **options)


@pytest.mark.parametrize("count", [0, 1, 4])
@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_shares_are_within_two_points_of_the_complete_tables(shape, pattern, count):
    x = factors(*shape, count)
    found = estimate_missing(with_gaps(x, pattern))
    for scaling in Scaling:
        ratios = fit(found.filled, scaling, uncertainty=found.uncertainty).explained_variance_ratio
        # The quartiles of the observed cells are less exact than their standard deviation.
        assert_allclose(
            ratios,
            fit(x, scaling).explained_variance_ratio,
            atol=0.02 + 0.02 * (scaling == "robust"),
        )


@pytest.mark.parametrize("seed", range(60))
def test_any_table_gives_a_valid_fit(seed):
    random = np.random.default_rng(seed)
    rows, columns = random.choice([2, 3, 5, 9, 30, 70], 2)
    x = random.normal(size=(rows, rank := random.integers(1, 9))) @ random.normal(
        size=(rank, columns)
    )
    x = (x.round() if seed % 3 else x) * 10.0 ** random.choice([-200, 0, 0, 9, 200], columns)
    x[:2, 0] = 0, 1
    holes = random.random(x.shape) < random.random() * 0.6
    holes[:2, 0] = False
    found = estimate_missing(np.where(holes, np.nan, x))
    pca = fit(found.filled, uncertainty=found.uncertainty)
    assert_array_equal(found.filled[~holes], x[~holes])
    assert pca.eigenvalues.min() >= 0 and pca.cumulative[-1] == pytest.approx(1, abs=1e-9)
    assert_allclose(
        fit(found.uncertainty.table(found.filled)).explained_variance_ratio,
        pca.explained_variance_ratio,
        atol=1e-8,
    )


@pytest.mark.parametrize("shape", [(12, 20_000), (2000, 80)], ids=str)
def test_a_table_in_many_parts_gives_the_same_in_either_order(shape):
    x = with_gaps(factors(*shape, 2))
    assert_allclose(
        estimate_missing(x).filled, estimate_missing(np.asfortranarray(x)).filled, equal_nan=False
    )


def test_two_columns_give_the_maximum_likelihood_estimate():
    """It has a closed form when only one column has gaps (Anderson, 1957)."""
    x = factors(200, 2, 1)
    seen = x[:, 0] < np.quantile(x[:, 0], 0.7)
    line = np.polyfit(*x[seen].T, 1)
    variance = np.var(x[seen, 1] - np.polyval(line, x[seen, 0])) + line[0] ** 2 * x[:, 0].var()
    x[~seen, 1] = np.nan
    assert_allclose(estimate_missing(x).filled[~seen, 1], np.polyval(line, x[~seen, 0]), rtol=1e-4)
    assert fitted(x).scale[1] ** 2 == pytest.approx(variance, rel=1e-3)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_estimates_are_nearly_the_best_possible(shape):
    x = factors(2 * shape[0], shape[1], 2)
    given, new = (with_gaps(half) for half in np.split(x, 2))
    found = estimate_missing(given)
    errors = ((np.vstack([found.filled, found.fill(new)]) - x) / x.std(axis=0)) ** 2
    unexplained = 0.36 / 1.36  # by the factors themselves
    assert errors[np.isnan(np.vstack([given, new]))].mean() < 1.4 * unexplained
    assert_allclose(found.fill(given), found.filled, atol=0.3)


def test_a_sample_only_speeds_up_a_long_table(monkeypatch):
    x = with_gaps(factors(3000, 8, 2), "where another is large")
    exact = fitted(x).explained_variance_ratio
    monkeypatch.setattr(full_covariance, "_SAMPLE", 1000)
    assert_allclose(fitted(x).explained_variance_ratio, exact, atol=0.005)


def test_the_iterative_solver_gives_the_same(monkeypatch):
    x = with_gaps(factors(200, 120, 2))
    exact = fitted(x).eigenvalues[:2]
    monkeypatch.setattr(core, "_LARGE", 50)
    assert_allclose(fitted(x, keep=2).eigenvalues[:2], exact, rtol=1e-6)


@pytest.mark.parametrize("shape", [(400, 12), (30, 400), (2500, 6), (120, 120)], ids=str)
def test_parallel_analysis_finds_real_factors(monkeypatch, shape):
    monkeypatch.setattr(horn, "_MISSING_DRAWS", 19)
    monkeypatch.setattr(horn, "_MOST_DRAWS", 19)
    assert parallel_analysis(fitted(with_gaps(factors(*shape, 3)))).k == 3


@pytest.mark.parametrize("pattern", PATTERNS[:3])
@pytest.mark.parametrize(
    "shape",
    [
        (100, 6),
        *(
            pytest.param(s, marks=pytest.mark.slow)
            for s in [(20, 90), (3000, 6), (130, 130), (20, 9000)]
        ),
    ],
    ids=str,
)
def test_parallel_analysis_seldom_finds_factors_in_noise(shape, pattern):
    holes = np.isnan(with_gaps(np.zeros(shape), pattern))
    limit = horn.thresholds(shape[0], np.ones(shape[1]), holes)[0]
    tables = (np.where(holes, np.nan, factors(*shape, 0, seed + 1)) for seed in range(60))
    assert sum(fitted(x).explained_variance_ratio[0] > limit for x in tables) <= 7


@pytest.mark.parametrize("shape", [(400, 12), (30, 400)], ids=str)
def test_it_can_be_cancelled_between_steps(shape):
    reports = iter(range(4))

    def cancel(doing, fraction):
        if next(reports, None) is None:
            raise progress.Cancelled

    with progress.watched_by(cancel), pytest.raises(progress.Cancelled):
        estimate_missing(with_gaps(factors(*shape, 2)))
