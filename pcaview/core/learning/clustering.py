"""Clusters, and how good they are.

`cluster` and `adjusted_rand_index` load scikit-learn: use `run_in_subprocess`.
"""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, block_slices, pooled_std, subsample
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError
from pcaview.runtime.threads import parallel_map

_SILHOUETTE_ROWS = 3000
_FULL_COVARIANCE = 100  # columns, above which a mixture's covariances are diagonal


class Clusterer(StrEnum):
    KMEANS = "K-means"
    MIXTURE = "Gaussian mixture"
    DBSCAN = "DBSCAN"
    WARD = "Ward’s method"


_MOST_ROWS = {
    Clusterer.KMEANS: 100_000,
    Clusterer.MIXTURE: 20_000,
    Clusterer.DBSCAN: 5000,
    Clusterer.WARD: 5000,
}


@dataclass(frozen=True)
class Clustering:
    method: Clusterer
    count: int
    # DBSCAN's radius is that at which `dense` percent of the rows have `neighbours` within it.
    # One radius in units could not serve both two components and two hundred columns.
    neighbours: int
    dense: int
    seed: int


@dataclass(frozen=True, eq=False)
class Clusters:
    labels: Indices  # one a row, the largest cluster first; -1 is in none
    silhouette: float | None  # None without two clusters
    sample: int | None  # how many rows the method used, if that was not all the fitted ones
    radius: float | None  # DBSCAN's

    @property
    def count(self) -> int:
        return int(self.labels.max()) + 1


def cluster(
    x: Matrix, how: Clustering, space: Matrix | None = None, fitted: Mask | None = None
) -> Clusters:
    """Cluster the `fitted` rows of `x`; the others join them afterwards.

    The silhouette is measured in `space`, the same rows in other columns. Measured in its own
    few components, a clustering looks tight even on noise.
    """
    progress.report("Clustering")
    rows = np.arange(len(x)) if fitted is None else np.flatnonzero(fitted)
    sampled = subsample(rows, _MOST_ROWS[how.method])
    needed = how.neighbours if how.method is Clusterer.DBSCAN else how.count
    if len(sampled) <= needed:
        raise UserError(f"With these settings, {how.method} needs more than {needed} rows.")
    unit = pooled_std(x[sampled])
    labels, radius = _labels(x / unit, sampled, how)
    labels = _numbered_by_size(labels)
    measured = subsample(rows[labels[rows] >= 0], _SILHOUETTE_ROWS)
    score = _silhouette((x if space is None else space)[measured], labels[measured])
    sample = len(sampled) if len(sampled) < len(rows) else None
    return Clusters(labels, score, sample, radius and radius * unit)


def adjusted_rand_index(labels: Indices, known: Indices) -> float:
    """The adjusted Rand index: 1 for the same groups, about 0 by chance.

    Rows whose `known` group is -1 do not count. Those in no cluster count as one more cluster.
    """
    from sklearn.metrics import adjusted_rand_score

    return float(adjusted_rand_score(known[known >= 0], labels[known >= 0]))


def match_labels(labels: Indices, other: Indices) -> Indices:
    """The same clusters, each with the number of the group in `other` that it overlaps most."""
    # The largest overlap goes first. `linear_sum_assignment` would renumber some saved clusters.
    count = int(labels.max()) + 1
    shared = (labels >= 0) & (other >= 0) & (other < count)
    cells, sizes = np.unique(labels[shared] * count + other[shared], return_counts=True)
    numbers, free = np.full(count, -1), set(range(count))
    for cell in cells[np.argsort(-sizes, kind="stable")].tolist():
        own, theirs = divmod(cell, count)
        if numbers[own] < 0 and theirs in free:
            numbers[own] = theirs
            free.remove(theirs)
    numbers[numbers < 0] = sorted(free)
    return np.append(numbers, -1)[labels]


def _labels(x: Matrix, sampled: Indices, how: Clustering) -> tuple[Indices, float | None]:
    from sklearn.cluster import DBSCAN, AgglomerativeClustering, KMeans
    from sklearn.mixture import GaussianMixture
    from sklearn.neighbors import NearestNeighbors

    sample, radius = x[sampled], None
    if how.method is Clusterer.KMEANS:
        return KMeans(how.count, n_init=10, random_state=how.seed).fit(sample).predict(x), None
    if how.method is Clusterer.MIXTURE:
        shape = "full" if x.shape[1] <= _FULL_COVARIANCE else "diag"
        mixture = GaussianMixture(how.count, covariance_type=shape, n_init=3, random_state=how.seed)
        return mixture.fit(sample).predict(x), None

    if how.method is Clusterer.DBSCAN:
        distances = NearestNeighbors().fit(sample).kneighbors(sample, how.neighbours)[0][:, -1]
        radius = float(np.percentile(distances, how.dense)) * (1 + 1e-9) + 1e-9
        found = DBSCAN(radius, min_samples=how.neighbours).fit_predict(sample)
    else:
        found = AgglomerativeClustering(how.count).fit_predict(sample)
    labels = (
        found if len(sampled) == len(x) else _label_of_nearest(x, sample, found, radius or np.inf)
    )
    labels[sampled] = found
    return labels, radius


def _label_of_nearest(x: Matrix, sample: Matrix, labels: Indices, radius: float) -> Indices:
    """Each row's label is that of the nearest in the sample, if that is within `radius`."""
    # One product ranks them all, up to four times faster than `pairwise_distances_argmin`.
    ranking = np.vstack([-2 * sample.T, np.vecdot(sample, sample)])

    def work(rows: slice) -> Indices:
        some = np.column_stack([x[rows], np.ones(len(x[rows]))])
        nearest = np.concatenate(
            [(some[at] @ ranking).argmin(axis=1) for at in block_slices(len(some), len(sample), 32)]
        )
        within = np.linalg.norm(x[rows] - sample[nearest], axis=1) <= radius
        return np.where(within, labels[nearest], -1)

    parts = block_slices(len(x), x.shape[1], least=256)
    return np.concatenate([*parallel_map(work, parts, "Assigning the other rows to clusters")])


def _numbered_by_size(labels: Indices) -> Indices:
    sizes = np.bincount(labels[labels >= 0])
    return np.append(np.argsort(np.argsort(-sizes, kind="stable")), -1)[labels]


def _silhouette(x: Matrix, labels: Indices) -> float | None:
    from sklearn.metrics import silhouette_score

    progress.report("Computing the silhouette score")
    if not 1 < len(np.unique(labels)) < len(labels):
        return None
    return float(silhouette_score(x, labels))
