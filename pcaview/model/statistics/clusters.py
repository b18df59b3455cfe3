"""Clusters of the kept components, beside clusters of all the features."""

from dataclasses import dataclass, replace

import numpy as np

from pcaview.core.arrays import Indices, Matrix
from pcaview.core.learning.clustering import (
    Clustering,
    Clusters,
    adjusted_rand_index,
    cluster,
    match_labels,
)
from pcaview.data.table import Role, Table
from pcaview.model.display.point_mapping import Grouping, PointMapping, grouping
from pcaview.model.document import Document
from pcaview.model.document.learning_states import ClusterState
from pcaview.model.document.rows import RowSet
from pcaview.model.document.view_states import PointState
from pcaview.model.snapshot import Snapshot
from pcaview.model.user_columns import clusters_column, with_column
from pcaview.runtime.child_process import run_in_subprocess

_DEFAULT_COUNT, _MOST_USUAL = 3, 20


@dataclass(frozen=True, eq=False)
class ClusterResult:
    clusters: Clusters
    agreement: float | None  # with the known groups
    table: Table  # with these clusters as a column
    mapping: PointMapping  # coloured by cluster, and shaped by the known groups
    groups: dict[str, RowSet]


@dataclass(frozen=True, eq=False)
class ClusterComparison:
    how: Clustering
    k: int
    known: str
    components: ClusterResult
    features: ClusterResult


def known_columns(snapshot: Snapshot) -> list[str]:
    """The groups that clusters can be compared with."""
    own = clusters_column(snapshot.analysis.table)
    return [
        name for name in snapshot.document.recipe.columns(snapshot.table, Role.GROUP) if name != own
    ]


def known_column(snapshot: Snapshot) -> str:
    """The one chosen, or else the one that colours the points, or the likeliest. "" for none."""
    columns, color = [*known_columns(snapshot), ""], snapshot.mapping.color
    wanted = (snapshot.scene.cluster.known, color and color.column, snapshot.table.group, *columns)
    return next(name for name in wanted if name is not None and name in columns)


def clustering(snapshot: Snapshot, how: Clustering) -> Clustering:
    """With its count filled in, if that was left open."""
    if how.count:
        return how
    name, key = known_column(snapshot), tuple(snapshot.document.groups.items())

    def usual() -> int:
        known = (
            np.count_nonzero(grouping(snapshot.table, name, snapshot.rows).counts[:-1])
            if name
            else 0
        )
        return int(known) if 2 <= known <= _MOST_USUAL else _DEFAULT_COUNT

    return replace(how, count=snapshot.analysis.memoized(("count", name, key), usual))


def compare_clusters(snapshot: Snapshot) -> ClusterComparison:
    analysis, k, name = snapshot.analysis, snapshot.k, known_column(snapshot)
    how = clustering(snapshot, snapshot.scene.cluster.clustering)

    def run(k: int | None) -> Clusters:
        z = analysis.pca.scaled(analysis.data.x)
        x: Matrix = z if k is None else analysis.pca.transform(analysis.data.x, k)
        return run_in_subprocess(cluster, x, how, z, analysis.fitted)

    kept = analysis.memoized((how, k), lambda: run(k))
    everything = analysis.memoized((how, None), lambda: run(None))
    known = grouping(snapshot.table, name, snapshot.rows) if name else None
    first = _cluster_result(snapshot, kept, known, known.codes if known else kept.labels)
    second = _cluster_result(snapshot, everything, known, first.clusters.labels)
    return ClusterComparison(how, k, name, first, second)


def with_clusters(document: Document, snapshot: Snapshot, result: ClusterResult) -> Document:
    """With the clusters as a column of groups, which colours the points."""
    column = clusters_column(snapshot.analysis.table)
    hidden = frozenset(each for each in document.scene.points.hidden if each[0] != column)
    document = replace(document, clusters=result.groups)
    document = document.with_changes(ClusterState, known=known_column(snapshot))
    return document.with_changes(PointState, color=column, hidden=hidden)


def _cluster_result(
    snapshot: Snapshot, found: Clusters, known: Grouping | None, like: Indices
) -> ClusterResult:
    labels, fitted = match_labels(found.labels, like), snapshot.analysis.fitted
    names = [*(str(number + 1) for number in range(found.count)), "none"]
    codes = labels % len(names)
    counts = np.bincount(codes, minlength=len(names))
    members = np.split(snapshot.rows[np.argsort(codes, kind="stable")], np.cumsum(counts)[:-1])
    groups = {
        name: RowSet(rows, snapshot.table)
        for name, rows in zip(names, members, strict=True)
        if len(rows)
    }
    column = clusters_column(snapshot.analysis.table)
    colors = Grouping(column, labels, tuple(names[:-1]), counts, missing=names[-1])
    return ClusterResult(
        replace(found, labels=labels),
        run_in_subprocess(adjusted_rand_index, labels[fitted], known.codes[fitted])
        if known
        else None,
        with_column(snapshot.table, column, groups, ""),
        PointMapping(colors, known or colors, None, snapshot.mapping.precedence),
        groups,
    )
