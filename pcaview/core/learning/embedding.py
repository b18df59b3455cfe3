"""Nonlinear embeddings, and how well any embedding keeps neighbours and distances.

`embed` loads scikit-learn: use `run_in_subprocess`. The rest uses numpy only, because the score
plot beside an embedding is measured and drawn while scikit-learn is still loading.
"""

import io
import re
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.util import find_spec
from time import perf_counter

import numpy as np

from pcaview.core.arrays import Indices, Matrix, Vector, blocks, pooled_std, subsample
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError

MOST_ROWS = 3000  # that anything here should be given: the cost grows with their square
NEIGHBOURS = 10
GET_UMAP = (
    "UMAP is not installed, and the bundled application does not include it. "
    "If you installed pcaview with pip, run “pip install umap-learn”."
)
_PAIRED_ROWS, _TSNE_STEPS = 700, 750


class Embedder(StrEnum):
    TSNE = "t-SNE"
    KERNEL = "Kernel PCA"
    ISOMAP = "Isomap"
    AUTOENCODER = "Autoencoder"
    UMAP = "UMAP"


@dataclass(frozen=True)
class Embedding:
    method: Embedder
    perplexity: int  # t-SNE
    gamma: float  # kernel PCA: the radial kernel's γ times the total variance
    neighbours: int  # Isomap and UMAP
    min_dist: float  # UMAP
    width: int  # of the autoencoder's layer on each side of the bottleneck
    epochs: int
    seed: int


@dataclass(frozen=True, eq=False)
class Embedded:
    points: Matrix  # (rows, 2)
    neighbours: float  # the share of each row's nearest that are still its nearest
    distances: float  # rank correlation, over pairs of rows, with the true distances
    seconds: float


@cache
def has_umap() -> bool:
    return find_spec("umap") is not None


def embed(x: Matrix, how: Embedding) -> Embedded:
    """A two-dimensional embedding of scaled rows, (rows, features)."""
    if len(x) < 5:
        raise UserError(f"{how.method} needs at least five rows.")
    progress.report(f"Running {how.method}")
    run, began = _method(how, *x.shape), perf_counter()
    steps = how.epochs if how.method is Embedder.AUTOENCODER else _TSNE_STEPS
    with redirect_stdout(_ProgressParser(f"Running {how.method}", steps)):
        points = np.asarray(run((x - x.mean(axis=0)) / pooled_std(x)), float)
    if not np.isfinite(points).all() or points.shape[1] < 2 or not np.ptp(points, axis=0).any():
        raise UserError(f"{how.method} failed with these settings. Try other settings.")
    return evaluate_embedding(x, points, perf_counter() - began)


def evaluate_embedding(x: Matrix, points: Matrix, seconds: float = 0) -> Embedded:
    """Any embedding of `x`, with how well it keeps neighbours and distances."""
    count = max(min(NEIGHBOURS, (len(x) - 1) // 2), 1)
    before, after = nearest_neighbors(x, count), nearest_neighbors(points, count)
    kept = (before[:, :, None] == after[:, None, :]).any(axis=2).mean()
    rows = subsample(np.arange(len(x)), _PAIRED_ROWS)
    a, b = _distance_ranks(x[rows]), _distance_ranks(points[rows])
    correlation = a @ b / (np.sqrt((a @ a) * (b @ b)) or 1)
    return Embedded(points, float(kept), float(correlation), seconds)


def procrustes(points: Matrix, target: Matrix, rotate: bool) -> Matrix:
    """Translated, reflected, scaled and perhaps rotated to lie over `target`."""
    # This runs on the GUI thread, which must not import SciPy for `orthogonal_procrustes`.
    points = (points - points.mean(axis=0)) * (pooled_std(target) / pooled_std(points))
    products = points.T @ (target - target.mean(axis=0))
    left, _, right = np.linalg.svd(products)
    reflection = np.diag(np.where(products.diagonal() < 0, -1, 1))
    return points @ (left @ right if rotate else reflection) + target.mean(axis=0)


class _ProgressParser(io.StringIO):
    """scikit-learn reports its progress only by printing it."""

    def __init__(self, doing: str, steps: int) -> None:
        super().__init__()
        self._doing, self._steps = doing, steps

    def write(self, text: str) -> int:
        if step := re.search(r"Iteration (\d+)", text):
            progress.report(self._doing, int(step[1]) / self._steps)
        return len(text)


def _method(how: Embedding, rows: int, columns: int) -> Callable[[Matrix], Matrix]:
    from sklearn.decomposition import KernelPCA
    from sklearn.manifold import TSNE, Isomap
    from sklearn.neural_network import MLPRegressor

    neighbours, seed = min(how.neighbours, rows - 1), how.seed
    match how.method:
        case Embedder.TSNE:
            perplexity = min(how.perplexity, (rows - 1) / 3)
            return TSNE(
                perplexity=perplexity,
                max_iter=_TSNE_STEPS,
                init="random",
                random_state=seed,
                verbose=2,
            ).fit_transform
        case Embedder.KERNEL:
            gamma = how.gamma / columns
            return KernelPCA(2, kernel="rbf", gamma=gamma, random_state=seed).fit_transform
        case Embedder.ISOMAP:
            return Isomap(n_neighbors=neighbours).fit_transform
        case Embedder.UMAP:
            if not has_umap():
                raise UserError(GET_UMAP)
            from umap import UMAP

            umap = UMAP(n_neighbors=neighbours, min_dist=how.min_dist, random_state=seed)
            return umap.fit_transform
        case Embedder.AUTOENCODER:
            network = MLPRegressor(
                hidden_layer_sizes=(how.width, 2, how.width),
                activation="tanh",
                batch_size=min(64, rows),
                learning_rate_init=0.003,
                max_iter=how.epochs,
                n_iter_no_change=how.epochs,
                random_state=seed,
                verbose=True,
            )

            def encode(x: Matrix) -> Matrix:
                weights, biases = network.fit(x, x).coefs_, network.intercepts_
                # Before the bottleneck's own tanh, which would press the embedding into a square.
                return np.tanh(x @ weights[0] + biases[0]) @ weights[1] + biases[1]

            return encode


def nearest_neighbors(x: Matrix, count: int) -> Indices:
    """Each row's `count` nearest others. scikit-learn would choose differently among ties."""
    x = x - x.mean(axis=0)
    squares, nearest = np.vecdot(x, x), np.empty((len(x), count), np.intp)
    for rows in blocks(len(x), len(x), "Finding nearest neighbours", least=64):
        distances = squares - 2 * x[rows] @ x.T
        np.fill_diagonal(distances[:, rows], np.inf)
        nearest[rows] = np.argpartition(distances, count - 1, axis=1)[:, :count]
    return nearest


def _distance_ranks(x: Matrix) -> Vector:
    """Of every pair of rows, centred. Ties share their rank."""
    # `pdist` is slow on wide tables, and importing `scipy.stats` takes far longer than all of this.
    x = x - x.mean(axis=0)
    squares = np.vecdot(x, x)
    distances = (squares[:, None] + squares - 2 * x @ x.T)[np.triu_indices(len(x), 1)]
    _, which, counts = np.unique(distances, return_inverse=True, return_counts=True)
    ranks = (np.cumsum(counts) - counts / 2)[which]
    return ranks - ranks.mean()
