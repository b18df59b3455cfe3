"""Each preprocessing step against its definition."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.signal import savgol_filter

from pcaview.core.scaling import Convention
from pcaview.data.table import Role
from pcaview.export.tables import TABLES
from pcaview.model.preprocessing.normalizations import NORMALIZATIONS
from pcaview.model.preprocessing.normalizations.vst import StabilizeVariance
from pcaview.model.preprocessing.survey import ReverseItems
from pcaview.runtime.errors import UserError
from tests.model import made_kinds as made
from tests.model.made import factors, snapshot_of

X = np.exp(factors(40, 12, 2) / 5 - 3)
SHARES = X / X.sum(axis=1, keepdims=True)


def scatter_corrected(x):
    slopes, intercepts = np.polyfit(x.mean(axis=0), x.T, 1)
    return ((x.T - intercepts) / slopes).T


@pytest.mark.parametrize(
    ("recipe", "wanted"),
    [
        ({"normalization": "median"}, X / np.median(X, axis=1, keepdims=True)),
        ({"normalization": "clr"}, np.log(X) - np.log(X).mean(axis=1, keepdims=True)),
        ({"normalization": "hellinger"}, np.sqrt(SHARES)),
        ({"savgol": (5, 2, 1)}, savgol_filter(X, 5, 2, 1)),
        ({"range": (3, 7)}, X[:, 3:8]),
        ({"top": 4}, X[:, np.sort(np.argsort(-X.var(axis=0))[:4])]),
    ],
    ids=lambda each: str(each) if isinstance(each, dict) else "",
)
def test_definitions(recipe, wanted):
    assert_allclose(snapshot_of(X, **recipe).analysis.data.x, wanted, atol=1e-12)


def test_scatter_correction():
    x = made.spectra().to_numpy()[:, :-1]
    assert_allclose(snapshot_of(x, normalization="msc").analysis.data.x, scatter_corrected(x))


def test_reversed_items_and_missing_codes():
    x = made.answers().to_numpy(copy=True)
    x[0, 1] = 9
    data = snapshot_of(x, missing_codes=(9,), reversed_items="v1, v2").analysis.data
    assert_allclose(data.x, np.where([0, 1, 1, 0, 0, 0], 6 - x, x)[1:])


def test_an_item_can_be_named_by_its_first_words():
    names = ["Q1 I like it", "Q10 I want to quit", "Q2 It is fine"]
    data = snapshot_of(X[:, :3], names, reversed_items="Q1").analysis.data
    assert data.step(ReverseItems).items == ("Q1 I like it",)


def test_batches_get_one_mean():
    batches = np.array(["a", "b", "c", "c"] * 10)
    x = snapshot_of(
        X + (batches == "b")[:, None], beside={"run": batches}, batch="run"
    ).analysis.data.x
    assert_allclose(pd.DataFrame(x).groupby(batches).mean(), [x.mean(axis=0)] * 3)


def test_the_variance_of_counts_no_longer_depends_on_their_mean():
    random, means = np.random.default_rng(0), np.geomspace(8, 20_000, 1200)
    counts = random.poisson(
        means * random.gamma(20, 0.05, (30, 1200)) * np.geomspace(0.7, 1.4, 30)[:, None]
    )
    data = snapshot_of(counts, normalization="vst").analysis.data
    assert data.step(StabilizeVariance).a == pytest.approx(0.05, rel=0.1)
    assert_allclose(
        data.x.std(axis=0).reshape(4, -1).mean(axis=1), np.sqrt(0.05) / np.log(2), rtol=0.1
    )


@pytest.mark.parametrize("name", NORMALIZATIONS)
def test_all_the_components_reconstruct_the_table(name):
    x = made.spectra().to_numpy()[:, :20] + 1
    snapshot = snapshot_of(x, normalization=name, keep=20)
    assert_allclose(TABLES["rebuilt"](snapshot)[list(snapshot.features)], x, rtol=1e-6)


def test_mca_is_the_correspondence_analysis_of_the_indicator_matrix():
    table = made.categories()
    shares = pd.get_dummies(table).to_numpy() / table.size
    expected = np.outer(shares.sum(axis=1), shares.sum(axis=0))
    inertias = np.linalg.svdvals((shares - expected) / np.sqrt(expected)) ** 2
    assert_allclose(made.opened(table).analysis.pca.eigenvalues[:10], inertias[:10])


def test_famd_maximises_squared_correlations_plus_correlation_ratios():
    x, groups = factors(60, 3, 1), pd.Series(np.arange(60) % 3).map("g{}".format)
    x[:, 0] += np.arange(60) % 3
    recipe = {"roles": {"g": Role.FEATURE}, "convention": Convention.FACTOMINER}
    snapshot = snapshot_of(x, beside={"g": groups}, **recipe)
    scores = pd.Series(snapshot.components.scores(1)[:, 0])
    ratio = scores.groupby(groups).transform("mean").var() / scores.var()
    squares = np.square(np.corrcoef(scores, x.T)[0, 1:]).sum()
    assert snapshot.analysis.pca.eigenvalues[0] == pytest.approx(squares + ratio)


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        ({"savgol": (13, 2, 0)}, "wider than"),
        ({"range": (50, 60)}, "go from 0 to 11"),
        ({"reversed_items": "v99"}, "v99"),
        ({"batch": "v0"}, "their own value"),
    ],
)
def test_an_impossible_step_says_why(recipe, cause):
    with pytest.raises(UserError, match=cause):
        snapshot_of(X, **recipe)


@pytest.mark.parametrize("name", ["clr", "hellinger", "vst"])
def test_negative_values_are_refused(name):
    with pytest.raises(UserError, match="negative values in “v0”"):
        snapshot_of(X - np.eye(*X.shape)[0] * 99, normalization=name)
