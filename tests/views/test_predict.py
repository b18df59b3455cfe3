import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pcaview.core.learning import prediction
from pcaview.data.examples import EXAMPLES
from pcaview.export.report import save_report
from pcaview.model.document.recipe import Recipe
from pcaview.model.preprocessing.missing import Missing
from pcaview.model.preprocessing.pipeline import transform_steps
from pcaview.model.preprocessing.prepare import FoldPreprocessor
from pcaview.model.preprocessing.step import FeatureMatrix
from tests.model import made_kinds


@pytest.mark.slow
def test_ten_components_predict_about_as_well_as_thirty_columns(app):
    tried = app.open("breast-cancer", "predict").view.outcome.value.validation
    ten = list(tried.ks).index(10)
    assert tried.everything.mean[0] > 0.97
    assert tried.components.mean[ten] == pytest.approx(tried.everything.mean[0], abs=0.01)
    assert tried.components.mean[1] > tried.columns.mean[1]
    assert app.hover("scores").title.startswith("k = ")

    mean, k = tried.components.mean, tried.ks[tried.enough]
    bar = mean.max() - tried.components.deviation[mean.argmax()] / np.sqrt(5)
    assert (mean[: tried.enough] < bar).all() and mean[tried.enough] >= bar
    assert app.press(f"Keep {k} components").snapshot.k == k

    found = app.choose("target", "mean texture").view.outcome.value
    assert (found.classes, found.features) == (False, 29)
    assert found.validation.everything.mean[0] < 0.95, "the target is among the features"
    assert "R²" in app.texts()


def test_the_scores_are_those_of_a_scikit_learn_pipeline():
    from sklearn import decomposition, linear_model, model_selection, pipeline, preprocessing

    x = np.loadtxt(EXAMPLES["wine"].path, delimiter=",", skiprows=1, usecols=range(13))
    x, y = x[:, 1:], x[:, 0]
    steps = preprocessing.StandardScaler(), decomposition.PCA(4, svd_solver="full")
    model = pipeline.make_pipeline(*steps, linear_model.Ridge())
    folds = model_selection.KFold(5, shuffle=True, random_state=0)
    expected = model_selection.cross_val_score(model, x, y, cv=folds)
    assert_allclose(prediction.cross_validate(x, y, ks=[2, 4]).components.scores[1], expected)


@pytest.mark.parametrize("missing", [Missing.MEAN, Missing.ITERATIVE, Missing.EM])
@pytest.mark.parametrize("normalise", ["none", "total"])
def test_test_rows_cannot_reach_the_fit(monkeypatch, missing, normalise):
    random, fit_fold, folds = np.random.default_rng(0), prediction.fit_fold, []
    x, y = random.uniform(1, 2, (60, 6)), random.normal(size=60)
    x[random.random(x.shape) < 0.1] = np.nan
    monkeypatch.setattr(
        prediction, "fit_fold", lambda *given: folds.append(fit_fold(*given)) or folds[-1]
    )

    def first_fold():
        folds.clear()
        data = FeatureMatrix(x, tuple("abcdef"), np.arange(60), np.ones(60, bool), np.isnan(x))
        steps = transform_steps(Recipe(normalization=normalise, log=True, top=4), missing, data)
        prediction.cross_validate(FoldPreprocessor(data, tuple(steps)), y, ks=[2])
        return folds[0]

    clean, test = first_fold(), prediction._splits(y, 0)[0][1]
    x[test] *= random.uniform(1, 1000, (len(test), 6))
    y[test] = x[test, 0] = random.uniform(1, 1000, len(test))
    spoilt = first_fold()
    assert not np.allclose(clean.test, spoilt.test)
    assert_array_equal(clean.train, spoilt.train)
    assert_array_equal(clean.pca.components, spoilt.pca.components)
    assert_array_equal(clean.ranking, spoilt.ranking)


@pytest.mark.slow
def test_choosing_among_columns_of_noise_predicts_nothing():
    x, y = np.random.default_rng(0).normal(size=(80, 2000)), np.arange(80) % 2
    assert prediction.cross_validate(x, y, ks=[20]).columns.mean[0] < 0.68


@pytest.mark.slow
def test_spectra_predict_their_reference_column_at_the_kept_k(app, tmp_path):
    from sklearn import decomposition, model_selection, neighbors, pipeline

    table = made_kinds.spectra().drop(columns="fat")
    x, y = table.to_numpy(), 10 + 5 * table.iloc[:, 30].to_numpy()
    y[3] = np.nan
    table.assign(sugar=y).to_csv(path := tmp_path / "t.csv", index=False)
    assert app.open(path).snapshot.mapping.color.column == "sugar"
    app.tab("predict").choose("predictor", "Nearest")
    x, y = np.delete(x, 3, axis=0), np.delete(y, 3)
    folds = model_selection.KFold(5, shuffle=True, random_state=0)
    for k in (17, 3):  # the curves skip the first
        app.workspace.set_options(keep=k)
        steps = decomposition.PCA(k, svd_solver="full"), neighbors.KNeighborsRegressor()
        expected = model_selection.cross_val_predict(pipeline.make_pipeline(*steps), x, y, cv=folds)
        drawn = app.settle().view.predicted.outcome(app.view.outcome.value).value
        assert_allclose(drawn.points[:, drawn.shown], [y, expected])
        rmse = np.sqrt(np.mean((expected - y) ** 2))
        assert f"RMSECV = {rmse:.3g}, R² = {1 - rmse**2 / y.var():.3f}" in app.texts()

    assert "Time to fit" not in app.choose("predict_plots", "Predicted").texts()
    save_report(app.snapshot, report := tmp_path / "r.html")
    page = report.read_text("utf-8")
    assert f"(RMSECV) is {rmse:.3g}" in page and "5-fold cross-validation" in page


@pytest.mark.slow
def test_a_report_says_why_there_is_no_prediction(app, tmp_path):
    made_kinds.spectra()[:8].to_csv(path := tmp_path / "t.csv", index=False)
    save_report(app.open(path, "predict").snapshot, report := tmp_path / "r.html")
    assert "Cross-validation needs at least 10 rows" in report.read_text("utf-8")
