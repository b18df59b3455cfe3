import numpy as np
import pandas as pd
import pytest

from pcaview.core.learning import clustering
from pcaview.export.tables import scores
from pcaview.model.document.learning_states import ClusteringOptions
from pcaview.model.document.scene import Scene
from pcaview.model.document.view_states import Outline
from pcaview.model.statistics.clusters import compare_clusters
from tests.model.made import snapshot_of


def found(app):
    return app.view.outcome.value


def test_k_means_finds_the_cultivars_and_becomes_a_column(app):
    app.open("wine").workspace.update(Scene, keep=2)
    result = found(app.tab("cluster"))
    assert result.components.agreement == pytest.approx(0.895, abs=0.02)
    assert result.features.agreement == pytest.approx(0.897, abs=0.02)
    # On two components alone the silhouette would be 0.56.
    assert result.components.clusters.silhouette == pytest.approx(0.283, abs=0.01)
    assert "K-means on 2 components" in app.texts()
    assert "0.90 Adjusted Rand index" in app.texts()

    app.press("Add as a column")
    assert "Add as a column" not in app.window.view_host.buttons
    assert found(app).known == "cultivar"
    app.tab("overview").choose("outline", "Convex")
    assert (app.snapshot.mapping.color.column, app.scene.score_plot.outline) == (
        "Cluster",
        Outline.HULL,
    )
    table = scores(app.snapshot)
    assert np.trace(pd.crosstab(table["cultivar"], table["Cluster"])) >= 170
    assert "Cluster" not in app.act("undo").act("undo").snapshot.table.names
    assert "Cluster" in app.act("redo").snapshot.table.names
    assert "Cluster" not in app.act("forget_clusters").snapshot.table.names


def test_each_method_shows_its_own_options(app):
    controls = app.open("wine", "cluster").window.options.controls
    for method in ("Gaussian", "Ward"):
        assert found(app.choose("clustering.method", method)).components.agreement > 0.7
    assert controls["clustering.count"].isVisible() and not controls["clustering.seed"].isVisible()

    app.open("rings")
    assert found(app).components.agreement < 0.5
    assert controls["clustering.count"].value() == found(app).components.clusters.count == 2
    assert found(app.choose("clustering.method", "DBSCAN")).components.agreement == 1
    assert controls["clustering.dense"].isVisible() and not controls["clustering.count"].isVisible()
    assert "2 clusters, 0 noise points" in app.texts()


def test_rows_beyond_the_sample_join_the_nearest_cluster():
    random, groups = np.random.default_rng(0), np.arange(6000) % 2
    x = random.normal(size=(6000, 2)) + 12 * groups[:, None]
    result = clustering.cluster(x, ClusteringOptions(clustering.Clusterer.WARD, 2))
    assert result.sample == 5000
    assert clustering.adjusted_rand_index(result.labels, groups) == 1


def test_components_gain_no_silhouette_on_noise():
    x = np.random.default_rng(0).normal(size=(200, 30))
    result = compare_clusters(snapshot_of(x, keep=2))
    assert result.components.clusters.silhouette < 0.05


def test_rows_without_a_known_group_do_not_count_for_the_adjusted_rand_index():
    labels = np.array([0, 0, 1, 1, -1, -1, 0])
    assert clustering.adjusted_rand_index(labels, np.array([2, 2, 0, 0, 1, 1, -1])) == 1


def test_clusters_take_the_number_of_their_largest_overlap():
    labels = np.repeat([0, 0, 1, -1], [3, 9, 9, 1])
    known = np.repeat([0, 1, 0, 0], [3, 9, 9, 1])
    assert clustering.match_labels(labels, known).tolist() == [1] * 12 + [0] * 9 + [-1]
    assert clustering.match_labels(np.array([-1, -1]), np.array([0, 1])).tolist() == [-1, -1]
