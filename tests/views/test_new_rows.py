import json
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pyqtgraph import PlotCurveItem
from PySide6.QtWidgets import QFileDialog

from pcaview.data.examples import EXAMPLES
from pcaview.data.source import Source
from pcaview.export.files import save_project
from pcaview.export.report import save_report
from pcaview.model.document import Document
from pcaview.model.hold_out import random_rows, with_hold_out, with_new_rows
from pcaview.model.preprocessing.missing import Missing
from pcaview.model.snapshot import resolve
from pcaview.model.statistics.new_row_diagnostics import diagnose_new_rows, snapshot_of_new_rows
from tests.model import made_kinds

WINE = pd.read_csv(EXAMPLES["wine"].path)


@pytest.fixture
def save(tmp_path):
    def save(table, name="new.csv"):
        table.to_csv(tmp_path / name, index=False)
        return tmp_path / name

    return save


def open_new(app, path):
    with mock.patch.object(QFileDialog, "getOpenFileName", return_value=(str(path), "")):
        return app.act("new_rows")


def test_repeated_rows_land_on_the_old_ones_and_a_strange_one_is_flagged(app, save):
    new = WINE.iloc[:12, ::-1].copy()
    new.loc[11, "hue"] = 4
    pca = app.open("wine").click(("flip", 0)).snapshot.analysis.pca
    points = open_new(app, save(new)).view.new.points(None)[0]
    assert app.snapshot.analysis.pca is pca
    assert_allclose(points[:, :11], app.snapshot.components.ready[:2, :11], atol=1e-5)
    assert list(np.flatnonzero(app.view.new.diagnostics.found.flagged)) == [11]
    assert "12 new rows 1 fits the model badly" in app.texts()
    tip = app.hover(app.view.view.pixel(*points[:, 11].tolist()))
    assert (tip.title, tip.lines[0][0]) == ("New row 12", "From new.csv")
    assert app.act("forget_new_rows").snapshot.new is None
    assert app.act("undo").snapshot.new


def test_absent_columns_are_named_and_the_analysis_stays(app, save):
    snapshot = app.open("wine").snapshot
    open_new(app, save(WINE.drop(columns=["hue", "ash"])))
    assert "“ash” and “hue”" in app.error
    assert app.snapshot is snapshot and app.workspace.document.new_rows is None


def test_held_out_rows_are_scored_but_not_fitted(app, tmp_path):
    snapshot = app.open("wine", "outliers").act("hold_out").snapshot
    assert (snapshot.analysis.pca.rows, len(snapshot.new.data.rows)) == (142, 36)
    rest = WINE.drop(index=snapshot.new.data.rows)
    assert_allclose(snapshot.analysis.pca.mean, rest.mean(numeric_only=True))
    assert "36 held-out rows" in app.texts()
    with mock.patch.object(app.window.files, "choose_target", return_value=tmp_path / "s.csv"):
        app.act("new_scores")
    assert pd.read_csv(tmp_path / "s.csv")["PC1"].count() == 36
    again = app.act("hold_out").snapshot.new.data.rows
    assert len(again) == 36 and set(again) != set(snapshot.new.data.rows)
    assert app.act("forget_new_rows").snapshot.analysis.pca.rows == 178


@pytest.mark.parametrize("missing", [Missing.MEAN, Missing.ITERATIVE, Missing.DROP])
@pytest.mark.parametrize("normalise, log", [("none", True), ("total", True), ("snv", False)])
def test_new_rows_are_prepared_as_the_fitted_ones_were(save, missing, normalise, log):
    table = WINE.iloc[:, :13]
    table = table.mask(np.random.default_rng(0).random(table.shape) < 0.04)
    document = Document(Source(save(table, "old.csv")))
    document = document.with_recipe(missing=missing, normalization=normalise, log=log)
    alone = resolve(document)
    snapshot = resolve(with_new_rows(document, Source(save(table[:40]))))
    assert_array_equal(snapshot.analysis.pca.components, alone.analysis.pca.components)
    assert_array_equal(snapshot.new.data.rows, alone.rows[alone.rows < 40])
    scores = snapshot_of_new_rows(snapshot).components.scores(3)
    assert_allclose(scores, alone.components.scores(3)[: len(scores)], atol=1e-3)


def test_ordinary_rows_of_a_wide_table_are_not_flagged(save):
    random = np.random.default_rng(0)
    x = random.normal(size=(80, 3)) @ random.normal(size=(3, 300)) + random.normal(size=(80, 300))
    snapshot = resolve(Document(Source(save(pd.DataFrame(x).add_prefix("gene ")))))
    snapshot = resolve(
        with_hold_out(snapshot.document, random_rows(snapshot.document, snapshot, 0.5)), snapshot
    )
    assert diagnose_new_rows(snapshot).flagged.sum() <= 2


def test_a_project_keeps_new_rows_clusters_and_settings(app, save, tmp_path):
    app.open("wine", "cluster").choose("clustering.method", "Ward").press("Add as a column")
    before = open_new(app, path := save(WINE[:1])).snapshot
    save_project(before, tmp_path / "p.pcaview")
    path.unlink()
    after = app.open(tmp_path / "p.pcaview").snapshot
    assert after is not before and after.scene.cluster.clustering == before.scene.cluster.clustering
    assert_array_equal(after.table.texts["Cluster"], before.table.texts["Cluster"])
    assert_allclose(after.new.data.x, after.analysis.data.x[:1])


def test_apply_writes_the_scores_of_the_new_rows(cli, save, tmp_path):
    new = WINE.iloc[[5, 100, 170], ::-1].reset_index(drop=True)
    new.loc[1, "ash"] = np.nan
    done = cli("analyze", "wine", "--apply", save(new), "--scores", "s.csv", "--json")
    assert json.loads(done.stdout)["new_rows_scored"] == 2
    written = pd.read_csv(tmp_path / "s.csv", index_col="cultivar")
    old = resolve(Document(Source(example="wine"))).components.scores(10)
    assert_allclose(written.loc[["A", "C"]], old[[5, 170]])
    assert written.loc["B"].isna().all()
    refused = cli("analyze", "wine", "--apply", save(new.drop(columns="hue")), status=2)
    assert "“hue”" in refused.stderr


@pytest.fixture
def spectra(app, save):
    """With six new rows, of which the third has a spike at the 41st feature."""
    table = made_kinds.spectra()
    new = table[:6].assign(sample=[f"batch {letter}" for letter in "ABCDEF"])
    new.iloc[2, 40] += 1
    open_new(app.open(save(table[6:], "old.csv")), save(new))
    return app, new.columns[40]


def test_new_rows_are_named_on_the_plot_of_t2_and_q_and_explained_by_a_click(spectra):
    app, spike = spectra
    plotted, pca, k = app.tab("outliers").view.plotted, app.snapshot.analysis.pca, app.snapshot.k
    x = app.snapshot.new.data.x
    scores = pca.transform(x, k)
    t2 = (scores**2 / pca.eigenvalues[:k]).sum(axis=1)
    q = ((x - pca.inverse_transform(scores)) ** 2).sum(axis=1)
    assert_allclose(plotted.new_points, [t2, q], rtol=1e-4)
    assert_allclose(q / plotted.found.q.new_limit99, diagnose_new_rows(app.snapshot).q)
    assert app.texts().count("batch C") == 3 and "99% (new rows)" in app.texts()
    curves = [it.getData()[1] for it in app.items(PlotCurveItem)]
    (of_q,) = (it for it in curves if len(it) == x.shape[1] and np.isclose(it.sum(), q[2]))
    assert app.snapshot.features[of_q.argmax()] == spike

    at = int(np.argmax(t2 * (np.arange(6) != 2)))
    app.click(app.view.plot.pixel(*plotted.new_points[:, at].tolist()))
    assert app.scene.outliers.new_row == at
    assert f"Contributions to T² = {t2[at]:.3g}" in app.texts()
    assert app.act("undo").scene.outliers.new_row is None
    assert "batch" not in app.act("forget_new_rows").texts()


@pytest.mark.parametrize(("view", "plots"), [("3d", 1), ("pairs", 6), ("overview", 1)])
def test_new_rows_are_in_the_other_views(spectra, view, plots):
    app = spectra[0].tab(view)
    assert "6 new rows" in app.texts() and ("batch C" in app.texts()) == (view != "pairs")
    assert sum(it.key[:1] == ("new rows",) for it in app.board.handles) == plots


def test_the_report_names_the_new_rows_that_fit_badly(spectra, tmp_path):
    save_report(spectra[0].snapshot, path := tmp_path / "r.html")
    page = path.read_text("utf-8")
    assert ">batch C</td>" in page and "limits of T² and Q for new observations" in page
