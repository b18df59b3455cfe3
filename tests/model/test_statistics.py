from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from pcaview.core import pca as core
from pcaview.core.scaling import Convention, Scaling
from pcaview.data.table import Role
from pcaview.model.display.point_mapping import Grouping
from pcaview.model.document.view_states import Outline
from pcaview.model.snapshot import resolve
from pcaview.model.statistics import component_rules, contributions, supplementary
from pcaview.model.statistics.correlation import adequacy, covariances
from pcaview.model.statistics.mean_differences import mean_differences
from pcaview.model.statistics.new_row_diagnostics import diagnose_new_rows
from pcaview.model.statistics.outliers import outliers, row_contributions
from pcaview.model.statistics.outlines import ON_A_LINE, TOO_FEW, outlines
from pcaview.model.statistics.reconstruction import reconstructor, row_at
from pcaview.runtime import progress
from tests.model.made import changed, healthy, sample, snapshot_of

ALL = [0, 1, 2, 3]


@pytest.fixture(scope="module")
def iris():
    return sample("iris", keep=2)


@pytest.fixture(scope="module")
def with_ghosts(iris):
    return changed(iris, left_out=iris.row_set([0, 60, 70]))


def test_each_group_gets_an_outline_or_a_reason():
    points = np.array([[0, 1, 0, 9, 5, 6, 1, 2, 3, 4], [0, 0, 1, 9, 5, 7, 1, 2, 3, 4]], np.float32)
    codes = np.array([0, 0, 0, 0, 1, 1, 3, 3, 3, -1])
    groups = Grouping("g", codes, tuple("abcd"), np.array([4, 2, 0, 3, 1]))
    found = outlines(points, groups, np.arange(10) != 3, Outline.HULL)
    assert [(each.code, each.reason) for each in found] == [(0, ""), (1, TOO_FEW), (3, ON_A_LINE)]
    assert found[0].polygon.max() == 1
    assert len(outlines(points, None, None, Outline.DATA)) == 1


@pytest.mark.parametrize("convention", Convention)
def test_limits_hold_their_share_of_normal_rows(convention):
    found = outliers(snapshot_of(healthy(5000, 6), keep=2, convention=convention))
    for distance in (found.t2, found.q):
        assert np.mean(distance.values > distance.limit95) == pytest.approx(0.05, abs=0.01)
        assert np.mean(distance.beyond) == pytest.approx(0.01, abs=0.005)


@pytest.mark.parametrize(("shape", "k"), [((30, 12), 8), ((30, 200), 5), ((8, 40), 7)])
def test_rows_left_out_are_judged_as_new_rows(shape, k):
    flagged = []
    for seed in range(6):
        snapshot = snapshot_of(healthy(shape[0] + 100, shape[1], seed), keep=k)
        snapshot = changed(snapshot, left_out=snapshot.row_set(np.arange(100)))
        found = outliers(snapshot)
        held = resolve(
            replace(snapshot.document, held_out=snapshot.document.recipe.left_out), snapshot
        )
        assert (diagnose_new_rows(held).flagged == found.flagged[:100]).all()
        assert found.t2.new_limit99 > found.t2.limit99
        flagged.append(found.flagged[:100])
    assert np.mean(flagged) < 0.05


def test_blame_adds_up_and_names_the_column():
    x = healthy(200, 8)
    x[5, 3] += 9
    snapshot = snapshot_of(x, keep=2)
    found, row = outliers(snapshot), row_contributions(snapshot, 5)
    assert found.flagged[5] and row.q.argmax() == 3
    assert_allclose([row.t2.sum(), row.q.sum()], [found.t2.values[5], found.q.values[5]])


@pytest.mark.parametrize("shape", [(50, 3), (4, 9)])
def test_there_is_no_q_when_nothing_is_left_over(shape):
    found = outliers(snapshot_of(healthy(*shape), keep=3))
    assert found.q is None and found.flagged.mean() < 0.1


def test_a_robust_fit_unmasks_planted_rows():
    x = healthy(75, 3)
    x[:14] += [30, -20, 40]
    snapshot = snapshot_of(x, keep=2)
    assert outliers(snapshot).flagged[:14].sum() < 7
    robust = changed(snapshot, robust=True)
    assert outliers(robust).flagged[:14].all()
    assert "14 outliers" in robust.analysis.notes[-1]


def test_contributions_and_cos2_are_shares(with_ghosts):
    for measure in (contributions.of_rows, contributions.of_columns):
        found = measure(with_ghosts.components, ALL)
        assert_allclose(np.nansum(found.shares, axis=1), 1)
        assert_allclose(found.cos2.sum(axis=0), 1)
    shares = contributions.of_rows(with_ghosts.components, [0]).shares[0]
    assert np.flatnonzero(np.isnan(shares)).tolist() == [0, 60, 70]


def test_groups_are_measured_on_the_fitted_rows(with_ghosts):
    snapshot, fitted = with_ghosts, with_ghosts.analysis.fitted
    scores, codes = snapshot.components.scores(1)[fitted, 0], snapshot.mapping.groups.codes[fitted]
    groups = [scores[codes == code] for code in range(3)]
    between = 2 * stats.f_oneway(*groups).statistic
    (species,) = supplementary.associations(snapshot, [0])
    assert_allclose(species.values, between / (between + len(scores) - 3))
    found = supplementary.centroids(snapshot, snapshot.mapping.groups, ALL)
    assert_allclose(found.scores[0], [group.mean() for group in groups])


def test_an_extra_column_may_have_gaps():
    x = healthy(40, 5)
    x[:6, 4] = np.nan
    snapshot = snapshot_of(x, roles={"v4": Role.EXTRA})
    (extra,) = supplementary.extra_columns(snapshot, [0])
    assert_allclose(extra.values, stats.pearsonr(snapshot.components.scores(1)[6:, 0], x[6:, 4])[0])


def test_covariances(with_ghosts):
    x = with_ghosts.analysis.data.x[with_ghosts.analysis.fitted]
    assert_allclose(covariances(with_ghosts).covariance, np.cov(x.T))
    some = covariances(with_ghosts, most=2)
    assert_allclose(some.correlation, np.corrcoef(x.T[some.features]))
    assert "2 of 4" in some.note


def test_adequacy(iris):
    found = adequacy(iris.analysis)
    determinant = np.linalg.det(np.corrcoef(iris.analysis.data.x.T))
    assert found.kmo == pytest.approx(0.54, abs=0.001)
    assert found.chi_squared == pytest.approx(-(149 - 13 / 6) * np.log(determinant))
    assert "more rows" in adequacy(snapshot_of(healthy(5, 8)).analysis)
    x = healthy(30, 3)
    assert "exact linear combination" in adequacy(snapshot_of(np.c_[x, x[:, 0] - x[:, 1]]).analysis)


def test_contrasts_find_the_shifted_column():
    x, chosen = healthy(300, 6), np.arange(300) < 40
    x[chosen, 2] -= 8
    snapshot = snapshot_of(x)
    first = mean_differences(snapshot, chosen)[0]
    inside, outside = x[chosen, 2].mean(), x[~chosen, 2].mean()
    assert first.feature == "v2"
    assert_allclose([first.inside, first.gap], [inside, (inside - outside) / x[:, 2].std()])
    assert mean_differences(snapshot, np.ones(300, bool)) == ()


@pytest.mark.parametrize("shape", [(300, 12), (30, 200)])
def test_every_rule_finds_two_planted_components(shape):
    pca = core.fit(healthy(*shape))
    assert [
        rule.k
        for rule in (*component_rules.quick_rules(pca), component_rules.parallel_analysis(pca))
    ] == [2] * 4


def test_parallel_analysis_is_not_fooled_by_units():
    x = np.random.default_rng(0).normal(size=(200, 6)) * [30, 9, 3, 1, 1, 1]
    assert component_rules.parallel_analysis(core.fit(x, Scaling.CENTER)).k == 0


def test_rules_say_when_a_truncated_fit_ran_out(monkeypatch):
    monkeypatch.setattr(core, "_LARGE", 50)
    pca = core.fit(healthy(200, 120), keep=2)
    rule = component_rules.kaiser(pca)
    assert (len(rule.curve), rule.k, rule.at_least) == (2, 2, True)


@pytest.mark.parametrize("noise", [0, 0.5])
def test_errors_are_those_of_the_rebuilt_rows(with_ghosts, noise):
    analysis = with_ghosts.analysis
    made = reconstructor(analysis, noise)
    for k in range(1, 5):
        found = made.reconstruct(np.flatnonzero(analysis.fitted), k)
        error = np.mean(((found.original - found.reconstructed) / analysis.pca.scale) ** 2)
        assert found.error == pytest.approx(error, abs=1e-12)
    assert made.noise_error == pytest.approx(found.error, abs=1e-12)


def test_a_few_components_remove_noise_from_digits():
    analysis = changed(sample("digits"), scaling=Scaling.CENTER).analysis
    made = reconstructor(analysis, 4 / np.sqrt(analysis.pca.variances.mean()))
    assert 12 <= made.errors.argmin() <= 20
    assert made.errors.min() < made.noise_error / 2
    assert made.reconstruct([0], 10).stored == 10 * (1797 + 64) + 64


def test_a_point_of_the_map_is_a_row_in_original_units(iris):
    logged = changed(iris, log=True)
    reconstructed = reconstructor(logged.analysis, 0).reconstruct([7], 2)
    assert_allclose(reconstructed.original[0], iris.analysis.data.x[7])
    assert_allclose(row_at(logged, *logged.components.scores(2)[7]), reconstructed.reconstructed[0])


def test_long_work_can_be_cancelled(iris):
    def cancel(doing, fraction):
        raise progress.Cancelled

    for work in (
        outliers,
        covariances,
        lambda snapshot: component_rules.parallel_analysis(snapshot.analysis.pca),
    ):
        with progress.watched_by(cancel), pytest.raises(progress.Cancelled):
            work(iris)
