import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import datasets, decomposition, preprocessing

from pcaview.core import pca as core
from pcaview.core.pca import fit
from pcaview.core.scaling import Convention, Scaling
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError

SCALERS = {
    Scaling.STANDARD: preprocessing.scale,
    Scaling.CENTER: lambda x: x,
    Scaling.PARETO: lambda x: x / np.sqrt(x.std(axis=0)),
    Scaling.ROBUST: preprocessing.robust_scale,
}


def table(rows, columns, seed=0):
    random = np.random.default_rng(seed)
    signal = random.normal(size=(rows, 3)) @ random.normal(size=(3, columns))
    return (signal + random.normal(size=(rows, columns))) * random.uniform(0.1, 9, columns) + 5


def svd_eigenvalues(x):
    return np.linalg.svd(x - x.mean(axis=0), compute_uv=False) ** 2 / (len(x) - 1)


tables = st.builds(table, st.integers(3, 30), st.integers(2, 30), st.integers(0, 10**6))
quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)


@pytest.mark.parametrize("scaling", Scaling)
@pytest.mark.parametrize("shape", [(5000, 40), (12, 12), (13, 12), (20, 300)])
def test_agrees_with_a_full_svd(scaling, shape):
    x = table(*shape)
    ours = fit(x, scaling)
    k = len(ours.eigenvalues)
    assert k == min(shape[0] - 1, shape[1])
    theirs = decomposition.PCA(k, svd_solver="full")
    scores = theirs.fit_transform(SCALERS[scaling](x))
    assert_allclose(ours.eigenvalues, theirs.explained_variance_, rtol=1e-9)
    assert_allclose(ours.explained_variance_ratio, theirs.explained_variance_ratio_, rtol=1e-9)
    assert_allclose(ours.components, theirs.components_, atol=1e-8)
    assert_allclose(ours.transform(x), scores, atol=1e-7)


@pytest.mark.parametrize("turned", [False, True])
def test_small_eigenvalues_of_unscaled_columns_are_right(turned):
    x = datasets.load_breast_cancer().data
    x = x.T if turned else x
    ours = fit(x, Scaling.CENTER)
    assert_allclose(ours.eigenvalues, svd_eigenvalues(x)[: ours.possible], rtol=1e-8)
    assert_allclose(ours.components @ ours.components.T, np.eye(ours.possible), atol=1e-9)


@pytest.mark.parametrize("shape", [(200, 4), (6, 20)])
def test_a_huge_offset_changes_nothing(shape):
    x = np.round(table(*shape) * 64) / 64
    plain, moved = fit(x, Scaling.CENTER), fit(x + 1e12, Scaling.CENTER)
    assert_allclose(moved.eigenvalues, plain.eigenvalues, rtol=1e-9)
    assert_allclose(moved.transform(x + 1e12), plain.transform(x), atol=1e-3)


@pytest.mark.parametrize("shape", [(200, 4), (4, 8)])
@pytest.mark.parametrize("unit", [1e-290, 1e-15, 1e200])
def test_units_do_not_matter_once_standardised(shape, unit):
    x = table(*shape)
    other = x * np.resize([unit, 1], shape[1])
    assert_allclose(fit(other).transform(other), fit(x).transform(x), atol=1e-9)


def test_refuses_what_cannot_be_computed():
    with pytest.raises(UserError, match="Standardise"):
        fit(table(9, 3) * 1e200, Scaling.CENTER)
    with pytest.raises(UserError, match="same"):
        fit(np.full((9, 3), 0.7))


@pytest.mark.parametrize("scaling", Scaling)
@pytest.mark.parametrize("rows", [5, 300])
def test_constant_and_duplicate_columns(scaling, rows):
    x = table(rows, 2)
    found = fit(np.column_stack([x, x, x * 2.54, np.full(rows, 0.7)]), scaling)
    assert found.rank == 2
    assert found.variances[-1] == 0
    assert_allclose(found.cumulative[1], 1)
    assert_allclose(found.components @ found.components.T, np.eye(found.possible), atol=1e-9)


def test_two_rows_still_give_a_map():
    found = fit(table(2, 5))
    assert_allclose(found.explained_variance_ratio, [1, 0], atol=1e-12)


def test_a_mostly_constant_column_is_robustly_scaled_whatever_its_unit():
    x = np.column_stack([table(40, 2), np.arange(40) > 36])
    assert_allclose(
        fit(x * [1, 1, 1e3], Scaling.ROBUST).explained_variance_ratio,
        fit(x, Scaling.ROBUST).explained_variance_ratio,
    )


def test_tied_entries_make_the_first_positive():
    x = table(50, 2)
    for columns in (x, x * [1, -1], x[:, ::-1]):
        assert (fit(columns).components[:, 0] > 0).all()


def test_conventions_differ_by_their_divisors():
    x = table(50, 4)
    sklearn, r, factominer = (fit(x, convention=each) for each in Convention)
    assert_allclose(r.eigenvalues, np.linalg.eigvalsh(np.corrcoef(x.T))[::-1])
    assert_allclose(factominer.eigenvalues, r.eigenvalues)
    assert_allclose(sklearn.eigenvalues, r.eigenvalues * 50 / 49)
    assert_allclose(factominer.transform(x), r.transform(x) * np.sqrt(50 / 49))


@pytest.mark.parametrize("shape", [(1500, 1300), (1250, 1600)])
@pytest.mark.parametrize("flat", [False, True])
def test_the_iterative_solver_converges(shape, flat):
    x = np.random.default_rng(1).normal(size=shape)
    x *= 1 if flat else 0.9 ** np.arange(shape[1]) + 0.01
    found = fit(x, Scaling.CENTER, keep=4)
    assert len(found.eigenvalues) == 4
    assert not found.covers(5)
    expected = svd_eigenvalues(x)
    assert_allclose(found.eigenvalues, expected[:4], rtol=1e-8)
    assert_allclose(found.lost_variance(4), expected[4:].sum(), rtol=1e-8)


@pytest.mark.parametrize("decay", [0.9, 1])
def test_a_share_is_reached_on_a_large_table(decay):
    x = np.random.default_rng(1).normal(size=(1300, 1250)) * (decay ** np.arange(1250) + 1e-3)
    found = fit(x, Scaling.CENTER, keep=0.95)
    expected = svd_eigenvalues(x)
    assert found.count(0.95) == np.searchsorted(np.cumsum(expected) / expected.sum(), 0.95) + 1


def test_a_huge_table_stops_at_its_limit(monkeypatch):
    for name, value in {"_LARGE": 50, "_HUGE": 100, "_MOST": 48}.items():
        monkeypatch.setattr(core, name, value)
    x = np.random.default_rng(0).normal(size=(1600, 1500)) * np.arange(1, 1501) ** -0.4
    found = fit(x, Scaling.CENTER, keep=0.95)
    assert found.count(0.95) == 48
    assert found.covers(0.95)


def test_a_fit_can_be_cancelled():
    def cancel(doing, fraction):
        raise progress.Cancelled

    with progress.watched_by(cancel), pytest.raises(progress.Cancelled):
        fit(table(100, 3))


@quick
@given(tables, st.sampled_from(Scaling), st.integers(1, 30))
def test_directions_are_orthonormal_and_kept_plus_lost_is_the_total(x, scaling, k):
    found = fit(x, scaling)
    k = found.count(k)
    assert_allclose(found.components @ found.components.T, np.eye(found.possible), atol=1e-9)
    assert_allclose(found.eigenvalues[:k].sum() + found.lost_variance(k), found.total_variance)
    error = found.scaled(found.inverse_transform(found.transform(x, k))) - found.scaled(x)
    assert_allclose((error**2).sum(), found.squared_error(k), atol=1e-8)


@quick
@given(tables, st.integers(0, 99))
def test_order_layout_and_offset_change_nothing(x, seed):
    random = np.random.default_rng(seed)
    other = np.asfortranarray(random.permutation(random.permutation(x), axis=1) + 1e4)
    assert_allclose(fit(other).eigenvalues, fit(x).eigenvalues, rtol=1e-6, atol=1e-12)


@quick
@given(tables, st.floats(0.05, 1.0))
def test_a_share_keeps_the_fewest_that_reach_it(x, share):
    found = fit(x, keep=share)
    k = found.count(share)
    assert (
        found.explained_variance_ratio[:k].sum()
        >= share - 1e-9
        > found.explained_variance_ratio[: k - 1].sum() - 1e-9
    )


@pytest.mark.parametrize("offset", [0, 10, 25, 300])
def test_a_modest_offset_costs_the_small_eigenvalues_no_digits(offset):
    random = np.random.default_rng(0)
    turn = np.linalg.qr(random.normal(size=(8, 8))).Q
    x = random.normal(size=(50_000, 8)) * [3, 2, 1, 0.1, 0.01, 4e-3, 3.1e-3, 1e-4] @ turn + offset
    assert_allclose(fit(x, Scaling.CENTER).eigenvalues, svd_eigenvalues(x), rtol=2e-9)


@pytest.mark.parametrize("alike", [False, True])
def test_nor_do_the_offsets_of_many_columns(alike):
    random = np.random.default_rng(0)
    turn = np.linalg.qr(random.normal(size=(150, 150))).Q
    x = random.normal(size=(12_000, 150)) * np.logspace(0, -3, 150) @ turn
    x += 11 * x.std(axis=0) * (1 if alike else random.uniform(-1.5, 1.5, 150))
    assert_allclose(fit(x).eigenvalues, svd_eigenvalues(preprocessing.scale(x)), rtol=1e-8)


@pytest.mark.parametrize("scaling", Scaling)
@pytest.mark.parametrize("order", "CF")
def test_a_wide_table_in_many_parts(scaling, order):
    x = np.asarray(table(60, 20_000), order=order)
    expected = svd_eigenvalues(SCALERS[scaling](x))[:59]
    assert_allclose(fit(x, scaling).eigenvalues, expected, rtol=1e-9)
