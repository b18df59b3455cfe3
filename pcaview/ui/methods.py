"""The options of Cluster, Predict and Compare. Each shows only for the methods that use it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pcaview.core.clustering import Clusterer
from pcaview.core.embedding import Embedder, has_umap
from pcaview.core.prediction import Predictor
from pcaview.model.clusters import clustering, known_column, known_columns
from pcaview.model.document import Document
from pcaview.model.frame import Frame
from pcaview.model.predict import target, targets
from pcaview.ui.fields import Control, Field
from pcaview.ui.widgets import Choice, Count


def _setting(
    group: str, name: str, label: str, make: Callable[[], Control], tip: str, *methods: str
) -> Field:
    """One of the Scene's `group` of settings, for these `methods` or else for all."""

    def put(_: Frame, document: Document, value: Any) -> Document:
        settings = replace(getattr(document.scene, group), **{name: value})
        return document.with_scene(**{group: settings})

    return Field(
        label,
        make,
        lambda _, document: getattr(getattr(document.scene, group), name),
        put,
        tip,
        applies=lambda frame: not methods or getattr(frame.scene, group).method in methods,
    )


def _one_of(*values: object) -> Callable[[], Choice]:
    return partial(Choice, [(str(value), value) for value in values])


def _embedders() -> Choice:
    absent = {} if has_umap() else {Embedder.UMAP: "UMAP (pip install umap-learn)"}
    return Choice([(absent.get(method, method), method) for method in Embedder])


_clustering, _embedding = partial(_setting, "clustering"), partial(_setting, "embedding")
_SEED = (
    *("seed", "Seed"),
    partial(Count, 0, 9999),
    "Chooses the random start. What changes with it is not in the data.",
)

METHODS = {
    "clusterer": _clustering(
        "method",
        "Method",
        _one_of(*Clusterer),
        "K-means and Ward’s method find round clusters, a mixture finds stretched ones, and "
        "DBSCAN follows dense regions of any shape.",
    ),
    "count": replace(
        _clustering(
            "count",
            "Clusters",
            partial(Count, 2, 50),
            "How many to find. At first, as many as there are known groups.",
            *(Clusterer.KMEANS, Clusterer.MIXTURE, Clusterer.WARD),
        ),
        get=lambda frame, document: clustering(frame, document.scene.clustering).count,
    ),
    "crowd": _clustering(
        "neighbours",
        "Neighbours",
        partial(Count, 2, 200),
        "How many rows within the radius make a region dense (min_samples).",
        Clusterer.DBSCAN,
    ),
    "dense": _clustering(
        "dense",
        "Dense %",
        partial(Count, 1, 100),
        "The radius (eps) is set so that this share of the rows have enough neighbours. "
        "A lower share parts the clusters more, and leaves more rows in none.",
        Clusterer.DBSCAN,
    ),
    "cluster_seed": _clustering(*_SEED, Clusterer.KMEANS, Clusterer.MIXTURE),
    "known": Field(
        "Against",
        Choice,
        lambda frame, _: known_column(frame),
        lambda _, document, name: document.with_scene(known=name),
        "Known groups to hold the clusters against. The method never sees who is in them.",
        items=lambda frame: [("Nothing", ""), *((name, name) for name in known_columns(frame))],
        applies=lambda frame: bool(known_columns(frame)),
    ),
    "target": Field(
        "Target",
        Choice,
        lambda frame, _: target(frame),
        lambda _, document, name: document.with_scene(target=name),
        "The column to predict. A group is scored by accuracy, and a number by R².",
        items=lambda frame: [(name, name) for name in targets(frame)],
    ),
    "predictor": Field(
        "Predictor",
        _one_of(*Predictor),
        lambda _, document: document.scene.predictor,
        lambda _, document, predictor: document.with_scene(predictor=predictor),
        "Linear is logistic regression for a group, and ridge regression for a number.",
    ),
    "embedder": _embedding("method", "Method", _embedders, "The map to set beside PCA’s."),
    "perplexity": _embedding(
        "perplexity",
        "Perplexity",
        partial(Count, 2, 200),
        "About how many neighbours each row attends to. At most a third of the rows are used.",
        Embedder.TSNE,
    ),
    "gamma": _embedding(
        "gamma",
        "Gamma",
        _one_of(0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32),
        "How fast likeness falls with distance. The radial kernel’s γ is this over the total "
        "variance, so it means the same in any units.",
        Embedder.KERNEL,
    ),
    "neighbours": _embedding(
        *("neighbours", "Neighbours", partial(Count, 2, 200), "How many each row is joined to."),
        *(Embedder.ISOMAP, Embedder.UMAP),
    ),
    "spacing": _embedding(
        "spacing",
        "Spacing",
        _one_of(0, 0.1, 0.25, 0.5, 0.8),
        "How close together points may be packed (min_dist).",
        Embedder.UMAP,
    ),
    "width": _embedding(
        "width",
        "Width",
        _one_of(4, 8, 16, 32, 64, 128),
        "Units in the layer on each side of the two-unit bottleneck.",
        Embedder.AUTOENCODER,
    ),
    "epochs": _embedding(
        "epochs",
        "Epochs",
        _one_of(20, 50, 100, 200, 500, 1000),
        "How many times the network is shown every row.",
        Embedder.AUTOENCODER,
    ),
    "seed": _embedding(*_SEED, Embedder.TSNE, Embedder.AUTOENCODER, Embedder.UMAP),
}
