"""Oblique rotations, tests of groups and bootstrap intervals."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.spatial.distance import pdist, squareform

from pcaview.core.inference.permutation import dispersion_test, holm, permanova
from pcaview.core.rotation import RotationMethod
from pcaview.data.table import Role
from pcaview.model.findings import findings
from pcaview.model.snapshot import resolve
from pcaview.model.statistics.group_tests import component_tests, group_tests
from pcaview.model.statistics.intervals import STABLE, intervals
from tests.model.made import factors, sample, snapshot_of

OBLIQUE = [RotationMethod.PROMAX, RotationMethod.OBLIMIN]


def correlated_items(rows=3000):
    random = np.random.default_rng(0)
    both = random.multivariate_normal([0, 0], [[1, 0.5], [0.5, 1]], rows)
    return both.repeat([5, 4], axis=1) + 0.3 * random.normal(size=(rows, 9))


@pytest.mark.parametrize("method", OBLIQUE)
def test_an_oblique_rotation_recovers_correlated_factors(method):
    plain = snapshot_of(x := correlated_items(), keep=2)
    snapshot = resolve(plain.document.with_scene(rotation=method, flips=frozenset({1})))
    components, scores = snapshot.components, snapshot.components.scores(2)
    assert_allclose(
        np.abs(components.pattern[:2]), np.eye(2).repeat([5, 4], axis=1) * 0.96, atol=0.04
    )
    assert_allclose(components.rotation.correlations, np.corrcoef(scores.T))
    assert components.rotation.correlations[0, 1] == pytest.approx(-0.5, abs=0.04)
    assert_allclose(components.correlations([0, 1]), np.corrcoef(scores.T, x.T)[:2, 2:])
    assert_allclose(
        scores @ components.loadings[:2],
        plain.components.scores(2) @ plain.components.loadings[:2],
        atol=1e-9,
    )
    assert components.shares[:2].sum() == pytest.approx(plain.components.shares[:2].sum())


def test_turning_a_rotation_on_keeps_the_components_above_noise():
    plain = snapshot_of(factors(300, 12, 3))
    rotated = resolve(plain.document.with_rotation(RotationMethod.PROMAX), plain)
    assert (plain.k, rotated.components.rotated) == (10, 3)
    chosen = plain.document.with_scene(keep=5).with_rotation(RotationMethod.VARIMAX)
    assert resolve(chosen, plain).components.rotated == 5


@pytest.mark.parametrize("columns", [4, 60])
def test_permanova_is_andersons_statistic_on_the_distances(columns):
    x, codes = factors(25, columns, 2), np.arange(25) % 3
    squares = squareform(pdist(x)) ** 2 / 2
    within = sum(
        squares[np.ix_(codes == at, codes == at)].sum() / (codes == at).sum() for at in range(3)
    )
    between = squares.sum() / 25 - within
    test = permanova(x, codes)
    assert (test.f, test.r2) == pytest.approx(
        (between / 2 / (within / 22), between / (between + within))
    )


def test_p_values_are_uniform_when_the_groups_are_the_same():
    random = np.random.default_rng(0)
    p = [permanova(random.normal(size=(18, 5)), np.arange(18) % 3).p for _ in range(300)]
    assert stats.kstest(p, "uniform").pvalue > 0.01


def test_dispersion_is_an_anova_of_distances_from_the_centroids():
    x, codes = factors(40, 5, 0), np.arange(40) % 2
    x[codes == 1] *= 3
    distances = [
        np.linalg.norm(x[codes == at] - x[codes == at].mean(axis=0), axis=1) for at in (0, 1)
    ]
    test = dispersion_test(x, codes)
    assert test.f == pytest.approx(stats.f_oneway(*distances).statistic) and test.p == 0.001


def test_holm():
    assert_allclose(holm(np.array([0.04, np.nan, 0.01, 0.03])), [0.06, np.nan, 0.03, 0.06])


def test_each_component_against_a_group_and_a_number():
    snapshot = snapshot_of(
        factors(30, 4, 1), beside={"site": ["a", "b", "c"] * 10, "age": np.arange(30.0) ** 1.5},
        roles={"age": Role.EXTRA}, keep=2,
    )  # fmt: skip
    tests, scores = component_tests(snapshot), snapshot.components.scores(2).T
    raw = {
        "site": [stats.f_oneway(*(each[at::3] for at in range(3))).pvalue for each in scores],
        "age": [stats.pearsonr(each, np.arange(30.0) ** 1.5).pvalue for each in scores],
    }
    assert_allclose(
        tests.adjusted_p.ravel(), holm(np.ravel([raw[it.column] for it in tests.found]))
    )


def test_groups_that_cannot_be_tested_get_a_sentence():
    assert "too few rows" in group_tests(
        snapshot_of(factors(4, 3, 1), beside={"g": [*"aabb"]}, roles={"g": Role.GROUP})
    )
    snapshot = sample("iris")
    made = snapshot.document.with_group("left", snapshot.row_set(np.arange(50)))
    assert "made from these data" in group_tests(resolve(made.with_options(test="My groups")))
    feature = snapshot.document.with_roles({"species": Role.FEATURE}).with_options(test="species")
    assert "is a feature" in group_tests(resolve(feature))
    assert len(group_tests(snapshot).pairs) == 3


def resampled(x, resamples=200, **scene):
    plain = snapshot_of(x, keep=2)
    return resolve(plain.document.with_scene(resamples=resamples, **scene), plain)


def test_components_of_equal_variance_are_called_unstable():
    said = [each.text for each in findings(resampled(factors(200, 8, 2)))]
    assert any("PC1 and PC2 are not stable" in text for text in said)
    rotated = resampled(factors(200, 8, 2), 50, rotation=RotationMethod.VARIMAX)
    assert (intervals(rotated).stability > STABLE).all()
    assert "at least 10 rows" in intervals(resampled(factors(8, 3, 1)))


@pytest.mark.slow
def test_the_intervals_cover_the_truth():
    truth = snapshot_of(correlated_items(200_000), keep=2).components
    ratios, loadings, population = [], [], correlated_items(200_000)
    for rows in np.split(population[:15_000], 100):
        snapshot = resampled(rows)
        found = intervals(snapshot)
        left, _, right = np.linalg.svd(snapshot.components.pattern[:2] @ truth.pattern[:2].T)
        matched = left @ right @ truth.pattern[:2]
        matched /= np.linalg.norm(matched, axis=1, keepdims=True)
        ratios.append((found.ratios[0] <= truth.shares[:2]) & (truth.shares[:2] <= found.ratios[1]))
        loadings.append((found.loadings[0] <= matched) & (matched <= found.loadings[1]))
    print(np.mean(ratios), np.mean(loadings))
    assert 0.89 < np.mean(ratios) < 0.99 and 0.89 < np.mean(loadings) < 0.99


def test_paired_rows_are_permuted_within_their_pairs():
    random, pairs = np.random.default_rng(0), np.arange(16) // 2
    x = (
        random.normal(0, 5, (8, 6))[pairs]
        + random.normal(0, 0.3, (16, 6))
        + (np.arange(16) % 2)[:, None]
    )
    beside = {"pair": [f"p{at}" for at in pairs], "dose": ["low", "high"] * 8}
    plain = snapshot_of(x, beside=beside).document.with_options(
        test="dose", roles={"pair": Role.GROUP}
    )
    assert group_tests(resolve(plain)).overall.p > 0.5
    paired = group_tests(resolve(plain.with_recipe(batch="pair")))
    assert paired.overall.p < 0.02 and paired.overall.degrees_of_freedom == (1, 7)
    assert (paired.dispersion.f, paired.dispersion.p) == (0, 1)


def test_p_values_are_uniform_after_a_batch_is_removed():
    random, batches = np.random.default_rng(0), np.arange(24) // 3
    tables = (
        each - each.reshape(8, 3, 4).mean(axis=1)[batches]
        for each in random.normal(size=(200, 24, 4))
    )
    p = [permanova(x, np.arange(24) % 3, batches).p for x in tables]
    assert stats.kstest(p, "uniform").pvalue > 0.01


def test_a_row_with_a_category_but_no_number_is_dropped():
    x = factors(40, 4, 1)
    x[:12] = np.nan
    data = snapshot_of(x, beside={"g": [*"ab"] * 20}, roles={"g": Role.FEATURE}).analysis.data
    assert len(data.rows) == 28
