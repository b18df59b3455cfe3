import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPointF

from pcaview.core.learning.embedding import Embedder, evaluate_embedding, has_umap
from pcaview.model.document.learning_states import CompareState, EmbeddingOptions
from pcaview.model.statistics import embeddings
from tests.driver import SHIFT


def opened(app, sample, method):
    app.open(sample).workspace.update(CompareState, embedding=EmbeddingOptions(method))
    return app.tab("compare").view.outcome.value.embedded


def parted(app, points):
    """The share of rows that the best cuts across the first axis put in their own group."""
    codes = app.snapshot.mapping.color.codes[np.argsort(points[:, 0])]
    runs = np.array_split(codes, codes.max() + 1)
    return sum(np.bincount(run).max() for run in runs) / len(codes)


def test_kernel_pca_parts_the_rings_and_isomap_unrolls_the_spiral(app):
    assert parted(app, opened(app, "rings", Embedder.KERNEL).points) == 1
    assert parted(app, app.view.pca_embedding.points) < 0.6
    assert parted(app, opened(app, "spiral", Embedder.ISOMAP).points) > 0.97
    assert parted(app, app.view.pca_embedding.points) < 0.7
    assert (
        parted(app, app.choose("embedding.method", "Kernel").view.outcome.value.embedded.points)
        < 0.8
    )


def test_the_maps_share_a_selection_and_morph(app):
    opened(app, "rings", Embedder.KERNEL)
    area = app.board.handle("curved").region.adjusted(3, 3, -3, -3)
    top, bottom = (QPointF(area.center().x(), y) for y in (area.top(), area.bottom()))
    app.drag(area.topLeft(), top, bottom, area.bottomLeft(), held=SHIFT)
    assert len(set(app.snapshot.mapping.color.codes[app.snapshot.selected])) == 1

    nonlinear_embedding, pca_embedding = app.view.drawn, app.view.pca_embedding.points.T
    assert_allclose(app.press("Animate to PCA").view.drawn, pca_embedding)
    app.drag("morph", app.place(("track", "morph")))
    assert_allclose(app.view.drawn, (pca_embedding + nonlinear_embedding) / 2, atol=0.02)
    assert_allclose(app.press(next(iter(app.window.view_host.buttons))).scene.compare.morph % 1, 0)


@pytest.mark.slow
def test_t_sne_and_the_autoencoder_follow_their_seeds(app):
    for method in (Embedder.TSNE, Embedder.AUTOENCODER):
        first = opened(app, "wine", method)
        assert first.neighbours > app.view.pca_embedding.neighbours
        app.window.options.controls["embedding.seed"].stepUp()
        assert not np.allclose(app.settle().view.outcome.value.embedded.points, first.points)
        assert app.act("undo").view.outcome.value.embedded is first


def test_a_sample_is_stated_and_selects_its_own_rows(app, monkeypatch):
    monkeypatch.setattr(embeddings, "MOST_ROWS", 100)
    assert len(opened(app, "penguins", Embedder.KERNEL).points) == 100
    assert app.texts().count("A random 100 of the 342 rows") == 2
    rows = app.click(("pick", "species", "Gentoo")).scene.selection.rows
    assert {app.snapshot.table.cell(row, "species") for row in rows} == {"Gentoo"}


def test_faithfulness_is_measured_as_scipy_would():
    from scipy.spatial.distance import pdist
    from scipy.stats import spearmanr

    x = np.random.default_rng(0).normal(size=(80, 5))
    assert evaluate_embedding(x, x[:, :2]).distances == pytest.approx(
        spearmanr(pdist(x), pdist(x[:, :2]))[0]
    )
    assert evaluate_embedding(x[:, :2], 3 * x[:, 1::-1]).neighbours == 1


@pytest.mark.skipif(has_umap(), reason="UMAP is installed")
def test_without_umap_the_list_says_how_to_get_it(app):
    opened(app, "houses", Embedder.KERNEL)
    app.choose("embedding.method", "UMAP (pip install umap-learn)")
    assert "pip install umap-learn" in app.texts()


@pytest.mark.slow
def test_umap_keeps_more_neighbours_than_pca(app):
    assert opened(app, "wine", Embedder.UMAP).neighbours > app.view.pca_embedding.neighbours
