"""Hotelling's T² against the Q residual, and the features' contributions for one row."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.live.workspace import Workspace
from pcaview.model.display.feature_layout import OrderedFeatures
from pcaview.model.document.rows import NO_ROWS
from pcaview.model.document.scene import Scene
from pcaview.model.document.view_states import OutliersState
from pcaview.model.new_rows import NewRows
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics import outliers
from pcaview.model.statistics.new_row_diagnostics import diagnose_new_rows, new_row_name
from pcaview.plotting.annotations.label_placer import LabelPlacer
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import Zoom
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.bars import draw_bars, room_for
from pcaview.plotting.charts.profiles import FeatureProfile, draw_profiles
from pcaview.plotting.layout import main_and_sides
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.theme import TextStyle, faded
from pcaview.runtime.formatting import counted, number, percent
from pcaview.views.base import View, ViewAction
from pcaview.views.parts.loading_plots import FeatureLayoutRenderer
from pcaview.views.points.labels import PointLabels
from pcaview.views.points.legend import Legend
from pcaview.views.points.new_rows import NewRowPoints
from pcaview.views.points.scatter import ScatterPlot
from pcaview.views.score_plot import MARK_OPTIONS

_MARGIN = 0.03  # of each axis, below zero, so that the points at zero are whole
_T2 = (
    "Hotelling's T² is the squared distance of a row from the centre, within the kept "
    "components. A row with a high T² follows the usual pattern, but is extreme."
)
_Q = (
    "The Q residual is the squared distance between a row and its reconstruction from the kept "
    "components. A row with a high Q does not follow the usual pattern."
)
_ROBUST = "Outliers can pull the components towards themselves. Robust PCA fits without them."


class _NonNegativeZoom(Zoom):
    """Distances cannot be negative, so the plot cannot be panned below zero."""

    def store(self, whole: Vector, seen: Vector) -> None:
        below = (seen[::2] + _MARGIN * np.diff(seen)[::2]).clip(max=0)
        super().store(whole, seen - below.repeat(2))


@dataclass(frozen=True, eq=False)
class _Plotted:
    found: outliers.OutlierDiagnostics
    points: Matrix  # T², and Q in the components' unit squared or else the row's number
    bounds: Vector
    excess: Vector  # each row's greater distance, as a multiple of its limit
    extreme: Indices  # the flagged rows that are named
    new: NewRows | None
    new_points: Matrix
    new_excess: Vector


@dataclass(frozen=True, eq=False)
class _Explained:
    name: str
    contributions: outliers.RowContributions
    place: Vector


class OutliersView(FeatureLayoutRenderer, View):
    name, title = "outliers", "Outliers"
    options = (*MARK_OPTIONS, "labels")
    has_points = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._scatter, self._legend = ScatterPlot(workspace), Legend(workspace)
        self._naming, self.new = PointLabels(workspace, "outliers"), NewRowPoints(workspace)
        self.plot: Plot | None = None

    @property
    def plotted(self) -> _Plotted | None:
        snapshot = self.snapshot
        key, work = (snapshot.k, snapshot.new), partial(_plot, snapshot)
        plotted = self.workspace.cached("outliers", snapshot.analysis, key, work).value
        return plotted if plotted and plotted.new is snapshot.new else None

    def remarks(self) -> list[str] | None:
        return diagnostics.sentences if (diagnostics := self.new.diagnostics) else None

    def hint(self) -> str:
        if not (plotted := self.plotted):
            return ""
        count, rows = int(np.count_nonzero(plotted.found.flagged)), len(self.snapshot.rows)
        noun = "original row" if plotted.new and not plotted.new.held_out else "row"
        chance = number(rows * 0.01 * (1 + bool(plotted.found.q)), 2)
        return (
            f"{counted(count, noun)} {'is' if count == 1 else 'are'} above a 99% limit. Expect "
            f"about {chance} by chance."
        )

    def commands(self) -> list[ViewAction]:
        commands, workspace, snapshot = super().commands(), self.workspace, self.snapshot
        if (plotted := self.plotted) and len(plotted.extreme):
            flagged = plotted.found.flagged
            commands.append(
                ViewAction(
                    "Select outliers",
                    lambda: workspace.update(Scene, selection=snapshot.row_set(flagged)),
                )
            )
        robust = workspace.document.recipe.robust

        def toggle() -> None:
            workspace.submit(workspace.document.with_recipe(robust=not robust))

        return [*commands, ViewAction("Robust PCA", toggle, checked=robust, tooltip=_ROBUST)]

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        main, first, second = main_and_sides(area, 1, 1)
        snapshot, plotted = self.snapshot, self.plotted
        if not plotted:
            return self.waiting(canvas, main)
        key = plotted, snapshot.scene.selection, snapshot.scene.outliers
        row = self.cached(
            "row contributions", partial(_explained, snapshot, plotted), *key, lagging=True
        )
        self.draw_large(canvas, main)
        if canvas.live and self.plot and plotted.new and snapshot.selected is None:
            self.plot.overlay.circle(self.plot.pixel(*row.place), 11, None, canvas.theme.accent)
        found = row.contributions
        parts = [("T²", found.t2), ("Q", found.q)][: 1 + bool(plotted.found.q)]
        for (distance, values), place in zip(parts, (first, second), strict=False):
            subtitle = f"Contributions to {distance} = {number(values.sum(), 3)}"
            self._draw_contributions(canvas, canvas.heading(place, row.name, subtitle), values)
        return None

    def _draw_contributions(self, canvas: Canvas, area: QRectF, values: Vector) -> None:
        features = self.snapshot.features
        if isinstance(self.layout, OrderedFeatures):
            curve = FeatureProfile("Contribution", values, values, canvas.theme.accent)
            zoom, zero = self.zoom("contributions", y=""), np.zeros(len(values))
            draw_profiles(canvas, zoom, area, features, self.layout, [curve], number, zero)
            return
        order = np.argsort(-values, kind="stable")[: min(room_for(area, False), 12)]
        names, shares = [features[at] for at in order], values[order] / (np.abs(values).sum() or 1)
        draw_bars(canvas, area, names, [""], shares[None], lambda v: percent(v, 0))

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        if not (plotted := self.plotted):
            self.waiting(canvas, area)
            return
        self._scatter.prepare()
        named = self._naming.rows(plotted.points, plotted.extreme)
        found, unit = plotted.found, self.snapshot.components.unit
        x = f"Hotelling's T² on {counted(found.k, 'component')}"
        y = "Q residual" + f", in units of {unit**2:.0e}" * (unit != 1)
        main = self._legend.draw(canvas, area, self.new.symbols(canvas))
        if not found.q:
            y = "Row number"
            main = canvas.footnote(main, "All components are kept, so there is no Q residual.")
        zoom = _NonNegativeZoom(self.workspace, "outliers", ("outliers", "outliers"))
        self.plot = view = add_plot(canvas, zoom, main, plotted.bounds, (x, y))
        view.explain_titles(_T2, *[_Q] * bool(found.q))
        placer = LabelPlacer(
            view.area,
            view.pixels(np.hstack([plotted.points[:, :601], plotted.new_points[:, :100]])),
        )
        self._draw_limits(view, found, placer)
        self._scatter.draw(view, Points(plotted.points))
        labels = self.new.draw(view, Points(plotted.new_points), clicked=self._explain_new_row)
        labels += self._naming.of_rows(named, view.pixels(plotted.points[:, named]))
        self._naming.draw(view, placer, labels)

    def _explain_new_row(self, at: int) -> None:
        assert self.snapshot.new
        row = int(self.snapshot.new.data.rows[at])
        self.workspace.change(
            lambda it: it.with_scene(selection=NO_ROWS).with_changes(OutliersState, new_row=row)
        )

    def _draw_limits(
        self, plot: Plot, found: outliers.OutlierDiagnostics, placer: LabelPlacer
    ) -> None:
        color, unit = plot.canvas.theme.contrast, self.snapshot.components.unit
        levels = [("99%", "limit99", color), ("95%", "limit95", color)]
        if any(each.new_limit99 > 1.02 * each.limit99 for each in (found.t2, found.q) if each):
            rows = "new rows" if self.snapshot.new else "supplementary"
            levels.append((f"99% ({rows})", "new_limit99", plot.canvas.theme.muted))
        for level, attribute, color in levels:
            t2, q = getattr(found.t2, attribute), getattr(found.q, attribute, 0) / unit**2
            lines = [(90, (t2, plot.top), 2.4), (0, (plot.right, q), -2.4)][: 1 + bool(found.q)]
            for degrees, end, lean in lines:
                plot.line((t2, q), degrees, faded(color, 0.8), dashed=attribute == "limit95")
                if place := placer.place(
                    plot.pixel(*end), text_width(level, TextStyle.SMALL), lean, 1
                ):
                    plot.overlay.text(place.center(), level, color, TextStyle.SMALL, 0.5)


def _explained(snapshot: Snapshot, plotted: _Plotted) -> _Explained:
    """The most extreme of the selected rows, the new row that was clicked, or the most extreme."""
    among = plotted.excess if snapshot.selected is None else plotted.excess * snapshot.selected
    if plotted.new and snapshot.selected is None:
        clicked = plotted.new.data.rows == snapshot.scene.outliers.new_row
        if clicked.any() or plotted.new_excess.max() > among.max():
            at = int((clicked if clicked.any() else plotted.new_excess).argmax())
            found = outliers.row_contributions(snapshot, at, new=True)
            return _Explained(new_row_name(snapshot, at), found, plotted.new_points[:, at])
    found = outliers.row_contributions(snapshot, at := int(among.argmax()))
    return _Explained(snapshot.row_name(snapshot.rows[at]), found, plotted.points[:, at])


def _plot(snapshot: Snapshot) -> _Plotted:
    found, unit = outliers.outliers(snapshot), snapshot.components.unit
    excess, top = found.t2.excess, 0.0
    if found.q:
        excess, top = np.maximum(excess, found.q.excess), found.q.new_limit99 / unit**2
    heights = found.q.values / unit**2 if found.q else snapshot.rows + 1
    points = np.array([found.t2.values, heights], np.float32)
    new_points: Matrix = np.empty((2, 0), np.float32)
    new_excess: Vector = np.empty(0)
    if new := snapshot.new:
        judged = diagnose_new_rows(snapshot)
        t2, q = judged.distances
        numbers = new.data.rows + 1 + snapshot.table.rows * (not new.held_out)
        new_points = np.array([t2, q / unit**2 if found.q else numbers]).clip(max=1e30)
        new_points, new_excess = new_points.astype(np.float32), judged.excess
    reach = np.maximum(points.max(axis=1), new_points.max(axis=1, initial=0))
    reach = np.maximum(reach, [found.t2.new_limit99 * 1.08, top * 1.08])
    bounds = np.outer(reach, [-_MARGIN, 1.08]).ravel()
    flagged = np.flatnonzero(found.flagged)
    extreme = flagged[np.argsort(-excess[flagged])[:20]]
    return _Plotted(found, points, bounds, excess, extreme, new, new_points, new_excess)
