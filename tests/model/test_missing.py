"""What follows from a fit with estimated cells."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaview.core.prediction import fit_fold
from pcaview.core.scaling import Scaling
from pcaview.data.source import Source
from pcaview.model import contributions
from pcaview.model.correlation import adequacy, covariances
from pcaview.model.document import Missing, Normalise
from pcaview.model.frame import work_out
from pcaview.model.outliers import outliers
from pcaview.model.pair import Pair
from pcaview.model.rebuild import rebuilder
from pcaview.model.treatment import Treatment
from tests.model.made import changed, factors, frame_of, with_gaps

both_models = pytest.mark.parametrize("shape", [(300, 8), (60, 90)], ids=str)


def with_new(frame, x):
    pasted = pd.DataFrame(x, columns=frame.analysis.data.inputs).to_csv(index=False)
    return work_out(replace(frame.document, new_rows=Source(pasted=pasted)), frame)


@both_models
def test_every_statistic_agrees_with_the_fit(shape):
    frame = frame_of(with_gaps(factors(*shape, 2)), keep=2, scaling=Scaling.CENTER)
    analysis, pca, components = frame.analysis, frame.analysis.pca, frame.components
    assert "by the EM algorithm" in analysis.summary()
    covariance = covariances(frame, most=100).covariance
    assert_allclose(np.linalg.eigvalsh(covariance)[::-1][:5], pca.eigenvalues[:5])
    some = covariances(frame, most=3)
    assert_allclose(some.covariance, covariance[np.ix_(some.features, some.features)])
    pair = Pair.of(frame, components.along(np.eye(2, shape[1])))
    assert_allclose(pair.covariance, covariance[:2, :2], atol=1e-4)
    assert_allclose(contributions.of_rows(components, [0, 1]).shares.sum(axis=1), 1)
    assert components.share_along(pca.directions[:2]) == pytest.approx(pca.cumulative[1])
    assert_allclose(rebuilder(analysis, 1e-9).errors, rebuilder(analysis, 0).errors, atol=1e-7)


def test_kmo_is_the_complete_tables_and_bartlett_finds_nothing_in_noise():
    x = factors(400, 8, 2)
    complete, gappy = (adequacy(frame_of(each).analysis) for each in (x, with_gaps(x)))
    assert gappy.kmo == pytest.approx(complete.kmo, abs=0.03)
    noise = (frame_of(with_gaps(factors(100, 6, 0, seed))) for seed in range(20))
    assert sum(adequacy(frame.analysis).p_value < 0.05 for frame in noise) <= 2


@pytest.mark.parametrize("shape", [(3000, 8), (1000, 70)], ids=str)
def test_complete_rows_pass_the_limits_no_more_often_for_the_gaps_of_others(shape):
    x = factors(*shape, 2)
    x[: len(x) // 2] = with_gaps(x[: len(x) // 2])
    found, complete = outliers(frame_of(x, keep=2)), ~np.isnan(x).any(axis=1)
    for distance in (found.t2, found.q):
        assert 0.02 < np.mean(distance.values[complete] > distance.limit95) < 0.07
    assert found.flagged[~complete].mean() < 0.02


@both_models
def test_rows_left_out_inform_nothing_and_score_as_new_rows(shape):
    x = with_gaps(factors(*shape, 2))
    x[:5] *= 1.5
    frame = frame_of(x)
    frame, rest = changed(frame, left_out=frame.row_set(np.arange(5))), frame_of(x[5:])
    assert_allclose(frame.analysis.pca.ratios, rest.analysis.pca.ratios, atol=1e-10)
    assert_allclose(with_new(rest, x[:5]).new.data.x, frame.analysis.data.x[:5])


@both_models
def test_outliers_do_not_inform_the_estimates_of_a_robust_fit(shape):
    x = with_gaps(factors(*shape, 2))
    x[:4] += np.random.default_rng(0).normal(0, 40, x[:4].shape)
    robust = changed(frame := frame_of(x), robust=True)
    kept = robust.analysis.fitted
    assert not kept[:4].any() and kept[4:].mean() > 0.97
    assert_allclose(robust.analysis.pca.ratios, frame_of(x[kept]).analysis.pca.ratios, atol=1e-10)
    assert_allclose(changed(robust, robust=False).analysis.pca.ratios, frame.analysis.pca.ratios)


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("normalise", [Normalise.NONE, Normalise.TOTAL])
def test_normalising_and_logs_keep_the_shares_and_treat_new_rows_alike(normalise, log):
    x = np.exp(factors(400, 12, 3) / 4 - 5)
    complete, frame = (frame_of(each, normalise=normalise, log=log) for each in (x, with_gaps(x)))
    assert_allclose(frame.analysis.pca.ratios, complete.analysis.pca.ratios, atol=0.025)
    assert_allclose(with_new(frame, with_gaps(x)).new.data.x, frame.analysis.data.x, atol=1e-7)


def test_a_fold_of_cross_validation_is_fitted_like_the_table():
    x = with_gaps(factors(100, 6, 2))
    frame = frame_of(x, missing=Missing.EM)
    treatment = Treatment.of(frame.analysis.recipe, frame.analysis.data)
    fold = fit_fold(x, np.arange(100.0), x[:5], Scaling.STANDARD, 2, treatment)
    assert_allclose(fold.pca.ratios, frame.analysis.pca.ratios)


def test_new_rows_take_the_tables_log_offsets():
    x = np.exp(factors(50, 4, 1) - 25)
    x[0, 0] = 0
    new = x[:3].copy()
    new[2, 1] = 0
    frame = with_new(frame_of(x, log=True), new)
    assert_allclose(frame.new.data.x[:2], frame.analysis.data.x[:2])
    assert frame.new.data.x[2, 1] == pytest.approx(np.log10(x[:, 1].min() / 2))
