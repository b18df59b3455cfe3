"""The parts of the Scene that belong to tests, clustering, prediction and embeddings."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from pcaview.core.learning.clustering import Clusterer, Clustering
from pcaview.core.learning.embedding import Embedder, Embedding
from pcaview.core.learning.prediction import Predictor
from pcaview.runtime.options import appearance, option

_SEED = "The seed of the random start. A pattern that changes with the seed is not in the data."
_MOST = 10_000


def _clusterer_is(*methods: Clusterer) -> Callable[[Any], bool]:
    return lambda snapshot: snapshot.scene.cluster.clustering.method in methods


def _embedder_is(*methods: Embedder) -> Callable[[Any], bool]:
    return lambda snapshot: snapshot.scene.compare.embedding.method in methods


@dataclass(frozen=True)
class GroupsState:
    tested: str | None = option(  # None is automatic, and leaves the tests out of reports
        None,
        "test",
        "Groups to test",
        "The column whose groups are compared by PERMANOVA, a permutation test on all the "
        "features.",
        flags="--test",
        example="COLUMN",
    )


@dataclass(frozen=True)
class ClusteringOptions(Clustering):
    method: Clusterer = option(
        Clusterer.KMEANS,
        "clustering.method",
        "Clustering",
        "K-means and Ward’s method find round clusters. A Gaussian mixture also finds elongated "
        "ones. DBSCAN finds dense regions of any shape.",
    )
    count: int = option(  # 0 is automatic
        0,
        "clustering.count",
        "Clusters",
        "The number of clusters to find. At first it is the number of known groups.",
        limits=(0, _MOST),
        applies=_clusterer_is(Clusterer.KMEANS, Clusterer.MIXTURE, Clusterer.WARD),
    )
    neighbours: int = option(
        15,
        "clustering.neighbours",
        "Neighbours",
        "A row is a core point if this many rows lie within the radius (min_samples).",
        limits=(2, _MOST),
        applies=_clusterer_is(Clusterer.DBSCAN),
    )
    dense: int = option(
        90,
        "clustering.dense",
        "Core points (%)",
        "The radius (eps) is chosen so that this percentage of the rows are core points. A lower "
        "percentage separates the clusters more, and leaves more rows outside every cluster.",
        limits=(1, 100),
        applies=_clusterer_is(Clusterer.DBSCAN),
    )
    seed: int = option(
        0,
        "clustering.seed",
        "Random seed",
        _SEED,
        limits=(0, 2**31 - 1),
        applies=_clusterer_is(Clusterer.KMEANS, Clusterer.MIXTURE),
    )


@dataclass(frozen=True)
class ClusterState:
    clustering: ClusteringOptions = field(default_factory=ClusteringOptions)
    known: str | None = option(
        None,
        "known",
        "Compare with",
        "A column of known groups to compare the clusters with. The clustering does not use it.",
    )


class PredictPlots(StrEnum):
    BOTH = "both"
    CURVES = "curves"
    PREDICTED = "predicted"


@dataclass(frozen=True)
class PredictState:
    target: str | None = option(
        None,
        "target",
        "Target",
        "The column to predict. Predicted groups are scored by accuracy, and numbers by R².",
        flags="--target",
        example="COLUMN",
    )
    predictor: Predictor = option(
        Predictor.LINEAR,
        "predictor",
        "Model",
        "The linear model is logistic regression for groups, and ridge regression for numbers.",
    )
    plots: PredictPlots = appearance(
        PredictPlots.BOTH,
        "predict_plots",
        "Plots",
        "For a numeric target, show R² against the number of components, the predicted against "
        "the measured values, or both.",
        choices={
            PredictPlots.BOTH: "Both",
            PredictPlots.CURVES: "R² against k",
            PredictPlots.PREDICTED: "Predicted against measured",
        },
        flags="--predict-plots",
    )


@dataclass(frozen=True)
class EmbeddingOptions(Embedding):
    method: Embedder = option(
        Embedder.TSNE, "embedding.method", "Method", "The nonlinear method to compare with PCA."
    )
    perplexity: int = option(
        30,
        "embedding.perplexity",
        "Perplexity",
        "Roughly the number of neighbours that t-SNE considers for each row. It is limited to a "
        "third of the rows.",
        limits=(2, _MOST),
        applies=_embedder_is(Embedder.TSNE),
    )
    gamma: float = option(
        2.0,
        "embedding.gamma",
        "Gamma",
        "How quickly similarity falls with distance. The γ of the RBF kernel is this number "
        "divided by the total variance, so that it does not depend on the units.",
        limits=(1e-9, _MOST),
        choices={each: f"{each:g}" for each in (0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32)},
        applies=_embedder_is(Embedder.KERNEL),
    )
    neighbours: int = option(
        10,
        "embedding.neighbours",
        "Neighbours",
        "The number of nearest neighbours to which each row is connected.",
        limits=(2, _MOST),
        applies=_embedder_is(Embedder.ISOMAP, Embedder.UMAP),
    )
    min_dist: float = option(
        0.1,
        "embedding.spacing",
        "Minimum distance",
        "How close together UMAP may place the points (min_dist).",
        limits=(0, 1),
        choices={each: f"{each:g}" for each in (0, 0.1, 0.25, 0.5, 0.8)},
        applies=_embedder_is(Embedder.UMAP),
    )
    width: int = option(
        32,
        "embedding.width",
        "Hidden units",
        "The number of units in the layer on each side of the two-unit bottleneck.",
        limits=(1, _MOST),
        choices={each: str(each) for each in (4, 8, 16, 32, 64, 128)},
        applies=_embedder_is(Embedder.AUTOENCODER),
    )
    epochs: int = option(
        200,
        "embedding.epochs",
        "Epochs",
        "The number of times that the network is trained on every row.",
        limits=(1, _MOST),
        choices={each: str(each) for each in (20, 50, 100, 200, 500, 1000)},
        applies=_embedder_is(Embedder.AUTOENCODER),
    )
    seed: int = option(
        0,
        "embedding.seed",
        "Random seed",
        _SEED,
        limits=(0, 2**31 - 1),
        applies=_embedder_is(Embedder.TSNE, Embedder.AUTOENCODER, Embedder.UMAP),
    )


@dataclass(frozen=True)
class CompareState:
    embedding: EmbeddingOptions = field(default_factory=EmbeddingOptions)
    morph: float = option(1.0, "morph", limits=(0, 1))  # 0 is the PCA, and 1 is the embedding
