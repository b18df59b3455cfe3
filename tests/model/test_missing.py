"""What follows from a fit with estimated cells."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaview.core.learning.prediction import fit_fold
from pcaview.core.scaling import Scaling
from pcaview.data.source import Source
from pcaview.model.display.feature_pair import FeaturePair
from pcaview.model.preprocessing.missing import Missing
from pcaview.model.preprocessing.prepare import FoldPreprocessor
from pcaview.model.snapshot import resolve
from pcaview.model.statistics import contributions
from pcaview.model.statistics.correlation import adequacy, covariances
from pcaview.model.statistics.outliers import outliers
from pcaview.model.statistics.reconstruction import reconstructor
from tests.model.made import changed, factors, snapshot_of, with_gaps

both_models = pytest.mark.parametrize("shape", [(300, 8), (60, 90)], ids=str)


def with_new(snapshot, x):
    pasted = pd.DataFrame(x, columns=snapshot.analysis.data.inputs).to_csv(index=False)
    return resolve(replace(snapshot.document, new_rows=Source(pasted=pasted)), snapshot)


@both_models
def test_every_statistic_agrees_with_the_fit(shape):
    snapshot = snapshot_of(with_gaps(factors(*shape, 2)), keep=2, scaling=Scaling.CENTER)
    analysis, pca, components = snapshot.analysis, snapshot.analysis.pca, snapshot.components
    assert "by the EM algorithm" in analysis.summary()
    covariance = covariances(snapshot, most=100).covariance
    assert_allclose(np.linalg.eigvalsh(covariance)[::-1][:5], pca.eigenvalues[:5])
    some = covariances(snapshot, most=3)
    assert_allclose(some.covariance, covariance[np.ix_(some.features, some.features)])
    pair = FeaturePair.of(snapshot, components.along(np.eye(2, shape[1])))
    assert_allclose(pair.covariance, covariance[:2, :2], atol=1e-4)
    assert_allclose(contributions.of_rows(components, [0, 1]).shares.sum(axis=1), 1)
    assert components.share_along(pca.components[:2]) == pytest.approx(pca.cumulative[1])
    assert_allclose(
        reconstructor(analysis, 1e-9).errors, reconstructor(analysis, 0).errors, atol=1e-7
    )


def test_kmo_is_the_complete_tables_and_bartlett_finds_nothing_in_noise():
    x = factors(400, 8, 2)
    complete, gappy = (adequacy(snapshot_of(each).analysis) for each in (x, with_gaps(x)))
    assert gappy.kmo == pytest.approx(complete.kmo, abs=0.03)
    noise = (snapshot_of(with_gaps(factors(100, 6, 0, seed))) for seed in range(20))
    assert sum(adequacy(snapshot.analysis).p_value < 0.05 for snapshot in noise) <= 2


@pytest.mark.parametrize("shape", [(3000, 8), (1000, 70)], ids=str)
def test_complete_rows_pass_the_limits_no_more_often_for_the_gaps_of_others(shape):
    x = factors(*shape, 2)
    x[: len(x) // 2] = with_gaps(x[: len(x) // 2])
    found, complete = outliers(snapshot_of(x, keep=2)), ~np.isnan(x).any(axis=1)
    for distance in (found.t2, found.q):
        assert 0.02 < np.mean(distance.values[complete] > distance.limit95) < 0.07
    assert found.flagged[~complete].mean() < 0.02


@both_models
def test_rows_left_out_inform_nothing_and_score_as_new_rows(shape):
    x = with_gaps(factors(*shape, 2))
    x[:5] *= 1.5
    snapshot = snapshot_of(x)
    snapshot, rest = changed(snapshot, left_out=snapshot.row_set(np.arange(5))), snapshot_of(x[5:])
    assert_allclose(
        snapshot.analysis.pca.explained_variance_ratio,
        rest.analysis.pca.explained_variance_ratio,
        atol=1e-10,
    )
    assert_allclose(with_new(rest, x[:5]).new.data.x, snapshot.analysis.data.x[:5])


@both_models
def test_outliers_do_not_inform_the_estimates_of_a_robust_fit(shape):
    x = with_gaps(factors(*shape, 2))
    x[:4] += np.random.default_rng(0).normal(0, 40, x[:4].shape)
    robust = changed(snapshot := snapshot_of(x), robust=True)
    kept = robust.analysis.fitted
    assert not kept[:4].any() and kept[4:].mean() > 0.97
    assert_allclose(
        robust.analysis.pca.explained_variance_ratio,
        snapshot_of(x[kept]).analysis.pca.explained_variance_ratio,
        atol=1e-10,
    )
    assert_allclose(
        changed(robust, robust=False).analysis.pca.explained_variance_ratio,
        snapshot.analysis.pca.explained_variance_ratio,
    )


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("normalise", ["none", "total"])
def test_normalising_and_logs_keep_the_shares_and_treat_new_rows_alike(normalise, log):
    x = np.exp(factors(400, 12, 3) / 4 - 5)
    complete, snapshot = (
        snapshot_of(each, normalization=normalise, log=log) for each in (x, with_gaps(x))
    )
    assert_allclose(
        snapshot.analysis.pca.explained_variance_ratio,
        complete.analysis.pca.explained_variance_ratio,
        atol=0.025,
    )
    assert_allclose(
        with_new(snapshot, with_gaps(x)).new.data.x, snapshot.analysis.data.x, atol=1e-7
    )


def test_a_fold_of_cross_validation_is_fitted_like_the_table():
    x = with_gaps(factors(100, 6, 2))
    snapshot = snapshot_of(x, missing=Missing.EM)
    folds = FoldPreprocessor.of(snapshot.table, snapshot.analysis.data, snapshot.rows, without="")
    fold = fit_fold(folds(snapshot.rows, snapshot.rows[:5]), np.arange(100.0), Scaling.STANDARD, 2)
    assert_allclose(
        fold.pca.explained_variance_ratio, snapshot.analysis.pca.explained_variance_ratio
    )


def test_new_rows_take_the_tables_log_offsets():
    x = np.exp(factors(50, 4, 1) - 25)
    x[0, 0] = 0
    new = x[:3].copy()
    new[2, 1] = 0
    snapshot = with_new(snapshot_of(x, log=True), new)
    assert_allclose(snapshot.new.data.x[:2], snapshot.analysis.data.x[:2])
    assert snapshot.new.data.x[2, 1] == pytest.approx(np.log10(x[:, 1].min() / 2))
