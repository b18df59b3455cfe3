"""Hotelling's T² against Q, and the columns to blame for one row."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.live.workspace import Workspace
from pcaview.model.document.scene import Scene
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics import outliers
from pcaview.plotting.annotations.label_placer import LabelPlacer
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.bars import draw_bars, room_for
from pcaview.plotting.layout import main_and_sides
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.theme import TextStyle, faded
from pcaview.runtime.formatting import counted, number, percent
from pcaview.views.base import View, ViewAction
from pcaview.views.points.labels import PointLabels
from pcaview.views.points.legend import Legend
from pcaview.views.points.scatter import ScatterPlot
from pcaview.views.score_plot import MARK_OPTIONS


@dataclass(frozen=True, eq=False)
class _Plotted:
    found: outliers.OutlierDiagnostics
    points: Matrix  # T², and Q in the components' unit squared or else the row's number
    bounds: Vector
    excess: Vector  # each row's greater distance, as a multiple of its limit
    worst: Indices  # the flagged rows that are named


class OutliersView(View):
    name, title = "outliers", "Outliers"
    options = (*MARK_OPTIONS, "labels")
    has_points = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._scatter, self._legend = ScatterPlot(workspace), Legend(workspace)
        self._naming = PointLabels(workspace, "outliers")

    @property
    def plotted(self) -> _Plotted | None:
        snapshot = self.snapshot
        return self.workspace.cached(
            "outliers", snapshot.analysis, snapshot.k, lambda: _plot(snapshot)
        ).value

    def hint(self) -> str:
        if not (plotted := self.plotted):
            return ""
        count, rows = int(np.count_nonzero(plotted.found.flagged)), len(self.snapshot.rows)
        chance = number(rows * 0.01 * (1 + bool(plotted.found.q)), 2)
        return f"{counted(count, 'row')} beyond a 99% limit; chance alone gives about {chance}."

    def commands(self) -> list[ViewAction]:
        commands, workspace, snapshot = super().commands(), self.workspace, self.snapshot
        if (plotted := self.plotted) and len(plotted.worst):
            flagged = plotted.found.flagged
            commands.append(
                ViewAction(
                    "Select them",
                    lambda: workspace.update(Scene, selection=snapshot.row_set(flagged)),
                )
            )
        robust = workspace.document.recipe.robust

        def toggle() -> None:
            workspace.submit(workspace.document.with_recipe(robust=not robust))

        return [*commands, ViewAction("Robust fit", toggle, checked=robust)]

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        main, first, second = main_and_sides(area, 1, 1)
        snapshot, plotted = self.snapshot, self.plotted
        if not plotted:
            return self.waiting(canvas, main)
        key = plotted, snapshot.scene.selection
        row, row_contributions = self.cached(
            "blame", partial(_blamed, snapshot, plotted), *key, lagging=True
        )
        self.draw_large(canvas, main)
        name = snapshot.row_name(snapshot.rows[row])
        parts = [("T²", row_contributions.t2), ("Q", row_contributions.q)][
            : 1 + bool(plotted.found.q)
        ]
        for (distance, values), place in zip(parts, (first, second), strict=False):
            place = canvas.heading(place, name, f"{distance} = {number(values.sum(), 3)}, made of")
            order = np.argsort(-values, kind="stable")[: min(room_for(place, False), 12)]
            names, shares = (
                [snapshot.features[at] for at in order],
                values[order] / (np.abs(values).sum() or 1),
            )
            draw_bars(canvas, place, names, [""], shares[None], lambda v: percent(v, 0))
        return None

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        if not (plotted := self.plotted):
            self.waiting(canvas, area)
            return
        self._scatter.prepare()
        named = self._naming.rows(plotted.points, plotted.worst)
        found, unit = plotted.found, self.snapshot.components.unit
        kept = counted(found.k, "component")
        up = "Q: distance off them" + f", in units of {unit**2:.0e}" * (unit != 1)
        titles = f"T²: distance along the {kept} kept", up if found.q else "Row (no Q: all is kept)"
        main = self._legend.draw(canvas, area)
        view = add_plot(canvas, self.zoom("outliers"), main, plotted.bounds, titles)
        placer = LabelPlacer(view.area, view.pixels(plotted.points[:, :601]))
        self._draw_limits(view, found, placer)
        self._scatter.draw(view, Points(plotted.points))
        labels = self._naming.of_rows(named, view.pixels(plotted.points[:, named]))
        self._naming.draw(view, placer, labels)

    def _draw_limits(
        self, plot: Plot, found: outliers.OutlierDiagnostics, placer: LabelPlacer
    ) -> None:
        color, unit = plot.canvas.theme.contrast, self.snapshot.components.unit
        levels = [("99%", "limit99", color), ("95%", "limit95", color)]
        if any(each.new_limit99 > 1.02 * each.limit99 for each in (found.t2, found.q) if each):
            levels.append(("99% for left-out rows", "new_limit99", plot.canvas.theme.muted))
        for level, attribute, color in levels:
            t2, q = getattr(found.t2, attribute), getattr(found.q, attribute, 0) / unit**2
            lines = [(90, (t2, plot.top), 2.4), (0, (plot.right, q), -2.4)][: 1 + bool(found.q)]
            for degrees, end, lean in lines:
                plot.line((t2, q), degrees, faded(color, 0.8), dashed=level == "95%")
                if place := placer.place(
                    plot.pixel(*end), text_width(level, TextStyle.SMALL), lean, 1
                ):
                    plot.overlay.text(place.center(), level, color, TextStyle.SMALL, 0.5)


def _blamed(snapshot: Snapshot, plotted: _Plotted) -> tuple[int, outliers.RowContributions]:
    """The worst of the selected rows, or else of all."""
    among = plotted.excess if snapshot.selected is None else plotted.excess * snapshot.selected
    return (row := int(among.argmax())), outliers.row_contributions(snapshot, row)


def _plot(snapshot: Snapshot) -> _Plotted:
    found, unit = outliers.outliers(snapshot), snapshot.components.unit
    excess, top = found.t2.excess, 0.0
    if found.q:
        excess, top = np.maximum(excess, found.q.excess), found.q.new_limit99 / unit**2
    heights = found.q.values / unit**2 if found.q else snapshot.rows + 1
    points = np.array([found.t2.values, heights], np.float32)
    reach = np.maximum(points.max(axis=1), [found.t2.new_limit99 * 1.08, top * 1.08])
    flagged = np.flatnonzero(found.flagged)
    worst = flagged[np.argsort(-excess[flagged])[:20]]
    return _Plotted(found, points, np.outer(reach, [-0.03, 1.08]).ravel(), excess, worst)
