"""Clusters of the kept components beside clusters of all the features, in two score plots."""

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
_AGREEMENT = (
    "This is 1 if the clusters are the same as the known groups, and about 0 if they agree only "
    "by chance."
)
_SILHOUETTE = (
    "The silhouette, from −1 to 1, says how much closer rows are to their own cluster than to "
    "the next one. Both clusterings are measured on all the features, because on a few "
    "components even noise would look well separated."
)


class ClusterView(AsyncView[ClusterComparison]):
    name, title = "cluster", "Cluster"
    options = (*(each.declared.key for each in options_of(ClusteringOptions)), "known", "x", "y")
    has_points = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._legend = Legend(workspace)
        self._scatters = {side: ScatterPlot(workspace, f"clusters of {side}") for side in _SIDES}
        self._snapshots = {side: Memo[Snapshot]() for side in _SIDES}

    def job(self, snapshot: Snapshot) -> tuple[Hashable, Callable[[Snapshot], ClusterComparison]]:
        groups = tuple(snapshot.document.groups.items())
        return (
            snapshot.scene.cluster.clustering,
            snapshot.k,
            known_column(snapshot),
            groups,
        ), compare_clusters

    def hint(self) -> str:
        return "To cluster on more or fewer components, change Keep in the options."

    def commands(self) -> list[ViewAction]:
        outcome, snapshot = self.outcome, self.snapshot
        if not (found := outcome.value) or found.components.groups == snapshot.document.clusters:
            return super().commands()

        def keep() -> None:
            self.workspace.change(
                lambda document: with_clusters(document, snapshot, found.components)
            )

        return [*super().commands(), ViewAction("Add as a column", keep, "check", primary=True)]

    def remarks(self) -> list[str]:
        if not (found := self.outcome.value):
            return []
        first, second, kept = found.components, found.features, counted(found.k, "component")
        remarks = []
        if first.agreement is not None and second.agreement is not None:
            gap = first.agreement - second.agreement
            how = "about as well as" if abs(gap) < 0.05 else ("worse", "better")[gap > 0] + " than"
            remarks.append(
                f"Clusters of {kept} match {found.known} {how} clusters of all the features. The "
                f"adjusted Rand index is {fixed(first.agreement)} for the components and "
                f"{fixed(second.agreement)} for the features."
            )
        if first.clusters.count < 2:
            remarks.append(
                "No separate clusters were found. Try fewer core points or fewer neighbours."
            )
        elif (silhouette := first.clusters.silhouette) is not None and silhouette < 0.25:
            remarks.append(
                f"A silhouette of {fixed(silhouette)} is low, so these clusters touch or are not "
                "round. Clustering finds clusters even in a table that has no groups."
            )
        if second.clusters.count > 1 and len(self.snapshot.features) > 2:
            remarks.append(
                "Clusters that overlap in this plot may be separate on other components."
            )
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
        return self._snapshots[side].get(
            lambda: replace(snapshot, table=result.table, mapping=result.mapping), snapshot, result
        )

    def _draw_side(
        self, canvas: Canvas, area: QRectF, side: str, result: ClusterResult, known: str
    ) -> None:
        components, axes = self.snapshot.components, self.snapshot.axes[:2]
        scatter = self._scatters[side]
        points, bounds = scatter.scores()
        metrics = _metrics(result, known)
        place, foot = above_metrics(area, len(metrics))
        titles = components.title(axes[0]), components.title(axes[1])
        zoom = self.zoom(side, x=_SIDES[0], y=_SIDES[0])
        plot = add_plot(canvas, zoom, place, bounds, titles, equal=True)
        scatter.draw(plot, Points(points), 0.9)
        self.explain_axes(plot, axes)
        draw_metrics(canvas, foot, side, metrics)


def _metrics(result: ClusterResult, known: str) -> list[Metric]:
    clusters, agreement = result.clusters, result.agreement
    silhouette = clusters.silhouette
    metrics = [
        Metric(
            "Silhouette", "–" if silhouette is None else fixed(silhouette), _SILHOUETTE, silhouette
        ),
        *_fit_details(clusters, len(result.groups.get("none", ()))),
    ]
    if agreement is None:
        return metrics
    return [Metric("Adjusted Rand index", fixed(agreement), _AGREEMENT, agreement), *metrics]


def _fit_details(clusters: Clusters, noise: int) -> list[Metric]:
    metrics = []
    if clusters.radius is not None:
        found = f"{counted(clusters.count, 'cluster')}, {counted(noise, 'noise point')}"
        tip = (
            "The radius (eps) is the distance within which a core point has enough neighbours. A "
            "noise point is in no cluster."
        )
        metrics.append(Metric(f"Radius {number(clusters.radius, 2)}", found, tip))
    if clusters.sample:
        tip = (
            "The method was fitted to a random sample. Every other row then joined the nearest "
            "cluster."
        )
        metrics.append(Metric("Fitted to a sample of", counted(clusters.sample, "row"), tip))
    return metrics
