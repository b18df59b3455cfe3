"""Clusters of the kept components, beside clusters of all the features."""

from dataclasses import dataclass, replace

import numpy as np

from pcaview.core.arrays import Indices, Matrix
from pcaview.core.child import in_child
from pcaview.core.clustering import Clustering, Clusters, agreement, cluster, numbered_like
from pcaview.data.table import Role, Table
from pcaview.model.document import Document
from pcaview.model.frame import Frame
from pcaview.model.made_columns import clusters_column, with_column
from pcaview.model.marks import Grouping, Marks, grouping
from pcaview.model.rows import RowSet

_MOST_USUAL = 20


@dataclass(frozen=True, eq=False)
class Partition:
    clusters: Clusters
    agreement: float | None  # with the known groups
    table: Table  # with these clusters as a column
    marks: Marks  # coloured by cluster, and shaped by the known groups
    groups: dict[str, RowSet]


@dataclass(frozen=True, eq=False)
class Partitions:
    how: Clustering
    k: int
    known: str
    components: Partition
    features: Partition


def known_columns(frame: Frame) -> list[str]:
    """The groups that clusters can be held against."""
    own = clusters_column(frame.analysis.table)
    return [name for name in frame.document.recipe.columns(frame.table, Role.GROUP) if name != own]


def known_column(frame: Frame) -> str:
    """The one chosen, or else the one that colours the map, or the likeliest. "" for none."""
    columns, color = [*known_columns(frame), ""], frame.marks.color
    wanted = (frame.scene.known, color and color.column, frame.table.group, *columns)
    return next(name for name in wanted if name is not None and name in columns)


def clustering(frame: Frame, how: Clustering) -> Clustering:
    """With its count filled in, if that was left open."""
    if how.count:
        return how
    name, key = known_column(frame), tuple(frame.document.groups.items())

    def usual() -> int:
        known = np.count_nonzero(grouping(frame.table, name, frame.rows).counts[:-1]) if name else 0
        return int(known) if 2 <= known <= _MOST_USUAL else Clustering().count

    return replace(how, count=frame.analysis.remembered(("count", name, key), usual))


def partitions(frame: Frame) -> Partitions:
    analysis, k, name = frame.analysis, frame.k, known_column(frame)
    how = clustering(frame, frame.scene.clustering)

    def run(k: int | None) -> Clusters:
        z = analysis.pca.scaled(analysis.data.x)
        x: Matrix = z if k is None else analysis.pca.transform(analysis.data.x, k)
        return in_child(cluster, x, how, z, analysis.fitted)

    kept = analysis.remembered((how, k), lambda: run(k))
    everything = analysis.remembered((how, None), lambda: run(None))
    known = grouping(frame.table, name, frame.rows) if name else None
    first = _partition(frame, kept, known, known.codes if known else kept.labels)
    second = _partition(frame, everything, known, first.clusters.labels)
    return Partitions(how, k, name, first, second)


def with_clusters(document: Document, frame: Frame, partition: Partition) -> Document:
    """With the clusters as a column of groups, which colours the points."""
    column = clusters_column(frame.analysis.table)
    hidden = frozenset(each for each in document.scene.hidden if each[0] != column)
    document = replace(document, clusters=partition.groups)
    return document.with_scene(color=column, known=known_column(frame), hidden=hidden)


def _partition(frame: Frame, found: Clusters, known: Grouping | None, like: Indices) -> Partition:
    labels, fitted = numbered_like(found.labels, like), frame.analysis.fitted
    names = [*(str(number + 1) for number in range(found.count)), "none"]
    codes = labels % len(names)
    counts = np.bincount(codes, minlength=len(names))
    members = np.split(frame.rows[np.argsort(codes, kind="stable")], np.cumsum(counts)[:-1])
    groups = {
        name: RowSet(rows, frame.table)
        for name, rows in zip(names, members, strict=True)
        if len(rows)
    }
    column = clusters_column(frame.analysis.table)
    colors = Grouping(column, labels, tuple(names[:-1]), counts, missing=names[-1])
    return Partition(
        replace(found, labels=labels),
        agreement(labels[fitted], known.codes[fitted]) if known else None,
        with_column(frame.table, column, groups, ""),
        Marks(colors, known or colors, None, frame.marks.precedence),
        groups,
    )
