"""Clusters of the kept components beside clusters of all the features, both on the PCA map."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from PySide6.QtCore import QRectF

from pcaview.core.learning.clustering import Clusters
from pcaview.live.workspace import Workspace
from pcaview.model.document.learning_states import ClusteringOptions
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.clusters import (
    ClusterComparison,
    ClusterResult,
    compare_clusters,
    known_column,
    with_clusters,
)
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.layout import beside
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.rendering.memo import Memo
from pcaview.runtime.formatting import counted, fixed, number
from pcaview.runtime.options import options_of
from pcaview.views.base import ViewAction
from pcaview.views.parts.async_view import AsyncView, Metric, above_metrics, draw_metrics
from pcaview.views.points.legend import Legend
from pcaview.views.points.scatter import ScatterPlot

_SIDES = ("components", "features")
_AGREEMENT = "The adjusted Rand index: 1 if the clusters are these groups, about 0 by chance."
_SILHOUETTE = (
    "How much nearer rows are to their own cluster than to the next, from −1 to 1. Both sides are "
    "measured on all the features: on a few components, even noise would look well parted."
)


class ClusterView(AsyncView[ClusterComparison]):
    name, title = "cluster", "Cluster"
    options = (*(each.declared.key for each in options_of(ClusteringOptions)), "known", "x", "y")
    has_points = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._legend = Legend(workspace)
        self._scatters = {side: ScatterPlot(workspace, f"clusters of {side}") for side in _SIDES}
        self._frames = {side: Memo[Snapshot]() for side in _SIDES}

    def job(self, snapshot: Snapshot) -> tuple[Hashable, Callable[[Snapshot], ClusterComparison]]:
        groups = tuple(snapshot.document.groups.items())
        return (
            snapshot.scene.cluster.clustering,
            snapshot.k,
            known_column(snapshot),
            groups,
        ), compare_clusters

    def hint(self) -> str:
        return "Change Keep to cluster on more or fewer components."

    def commands(self) -> list[ViewAction]:
        outcome, snapshot = self.outcome, self.snapshot
        if not (found := outcome.value) or found.components.groups == snapshot.document.clusters:
            return super().commands()

        def keep() -> None:
            self.workspace.change(
                lambda document: with_clusters(document, snapshot, found.components)
            )

        return [*super().commands(), ViewAction("Keep as a column", keep, "check", primary=True)]

    def remarks(self) -> list[str]:
        if not (found := self.outcome.value):
            return []
        first, second, kept = found.components, found.features, counted(found.k, "component")
        remarks = []
        if first.agreement is not None and second.agreement is not None:
            gap = first.agreement - second.agreement
            how = "about as well as" if abs(gap) < 0.05 else ("worse", "better")[gap > 0] + " than"
            remarks.append(
                f"Clusters of {kept} match {found.known} {how} those of all the features do: "
                f"{fixed(first.agreement)} against {fixed(second.agreement)}, where chance is 0."
            )
        if first.clusters.count < 2:
            remarks.append("No separate clusters were found. Try fewer dense rows, or neighbours.")
        elif (silhouette := first.clusters.silhouette) is not None and silhouette < 0.25:
            remarks.append(
                f"A silhouette of {fixed(silhouette)} is low: these clusters touch or are not "
                "round. Clustering divides any table, even one that has no groups."
            )
        if second.clusters.count > 1 and len(self.snapshot.features) > 2:
            remarks.append("Clusters that overlap on the map may be apart on other components.")
        return remarks

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        if found := self.outcome.value:
            for side, result in zip(_SIDES, (found.components, found.features), strict=True):
                self._scatters[side].snapshot_override = self._shown(side, result)
                self._scatters[side].prepare()
                self._scatters[side].scores()
            self._legend.snapshot_override = self._scatters["components"].snapshot_override
            left, right = beside(self._legend.draw(canvas, area), 1, 1)
            features = counted(len(self.snapshot.features), "feature")
            for side, place, result, columns in (
                ("components", left, found.components, counted(found.k, "component")),
                ("features", right, found.features, f"all {features}"),
            ):
                place = canvas.heading(place, f"{found.how.method} on {columns}")
                self._draw_side(canvas, place, side, result, found.known)
        self.draw_state(canvas, area)

    def _shown(self, side: str, result: ClusterResult) -> Snapshot:
        snapshot = self.snapshot
        return self._frames[side].get(
            lambda: replace(snapshot, table=result.table, mapping=result.mapping), snapshot, result
        )

    def _draw_side(
        self, canvas: Canvas, area: QRectF, side: str, result: ClusterResult, known: str
    ) -> None:
        components, axes, scatter = (
            self.snapshot.components,
            self.snapshot.axes[:2],
            self._scatters[side],
        )
        points, bounds = scatter.scores()
        measures = _measures(result, known)
        plot, foot = above_metrics(area, len(measures))
        titles = components.title(axes[0]), components.title(axes[1])
        zoom = self.zoom(side, x=_SIDES[0], y=_SIDES[0])
        scatter.draw(add_plot(canvas, zoom, plot, bounds, titles, equal=True), Points(points), 0.9)
        draw_metrics(canvas, foot, side, measures)


def _measures(result: ClusterResult, known: str) -> list[Metric]:
    clusters, agreement = result.clusters, result.agreement
    silhouette = clusters.silhouette
    measures = [
        Metric(
            "Silhouette", "–" if silhouette is None else fixed(silhouette), _SILHOUETTE, silhouette
        ),
        *_circumstances(clusters, len(result.groups.get("none", ()))),
    ]
    if agreement is None:
        return measures
    return [Metric("Agreement", fixed(agreement), _AGREEMENT, agreement), *measures]


def _circumstances(clusters: Clusters, strays: int) -> list[Metric]:
    measures = []
    if clusters.radius is not None:
        found = f"{counted(clusters.count, 'cluster')}, {strays:,} in none"
        tip = "The distance within which the dense rows have enough neighbours."
        measures.append(Metric(f"Radius {number(clusters.radius, 2)}", found, tip))
    if clusters.sample:
        tip = "The method saw a random sample. Every other row then joined the nearest cluster."
        measures.append(Metric("Found in a sample of", counted(clusters.sample, "row"), tip))
    return measures
