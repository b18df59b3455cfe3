"""Hotelling's T² against Q, and the columns to blame for one row."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.canvas.axes import Viewport, draw_axes
from pcaview.canvas.canvas import Canvas
from pcaview.canvas.labels import Placer
from pcaview.canvas.layout import main_and_sides
from pcaview.canvas.theme import Type, faded
from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.core.words import counted, number, percent
from pcaview.live.workspace import Workspace
from pcaview.model import outliers
from pcaview.model.frame import Frame
from pcaview.views import bars
from pcaview.views.base import Command, View
from pcaview.views.legend import Legend
from pcaview.views.naming import Naming
from pcaview.views.scatter import Scatter
from pcaview.views.score_map import MARK_OPTIONS


@dataclass(frozen=True, eq=False)
class _Plotted:
    found: outliers.Outliers
    points: Matrix  # T², and Q in the components' unit squared or else the row's number
    bounds: Vector
    excess: Vector  # each row's greater distance, as a multiple of its limit
    worst: Indices  # the flagged rows that are named


class Outliers(View):
    name, title = "outliers", "Outliers"
    options = (*MARK_OPTIONS, "labels")
    has_points = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._scatter, self._legend = Scatter(workspace), Legend(workspace)
        self._naming = Naming(workspace, "outliers")

    @property
    def plotted(self) -> _Plotted | None:
        frame = self.frame
        return self.workspace.derive("outliers", frame.analysis, frame.k, lambda: _plot(frame))

    def hint(self) -> str:
        if not (plotted := self.plotted):
            return ""
        count, rows = int(np.count_nonzero(plotted.found.flagged)), len(self.frame.rows)
        chance = number(rows * 0.01 * (1 + bool(plotted.found.q)), 2)
        return f"{counted(count, 'row')} beyond a 99% limit; chance alone gives about {chance}."

    def commands(self) -> list[Command]:
        commands, workspace, frame = super().commands(), self.workspace, self.frame
        if (plotted := self.plotted) and len(plotted.worst):
            flagged = plotted.found.flagged
            commands.append(
                Command("Select them", lambda: workspace.show(selection=frame.row_set(flagged)))
            )
        robust = workspace.document.recipe.robust

        def toggle() -> None:
            workspace.submit(workspace.document.with_recipe(robust=not robust))

        return [*commands, Command("Robust fit", toggle, checked=robust)]

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        main, first, second = main_and_sides(area, 1, 1)
        self.draw_large(canvas, main)
        if plotted := self.plotted:
            self._draw_blame(canvas, (first, second), plotted)

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        if not (plotted := self.plotted):
            self.waiting(canvas, area)
            return
        found, unit = plotted.found, self.frame.components.unit
        kept = counted(found.k, "component")
        up = "Q: distance off them" + f", in units of {unit**2:.0e}" * (unit != 1)
        titles = f"T²: distance along the {kept} kept", up if found.q else "Row (no Q: all is kept)"
        main = self._legend.draw(canvas, area)
        view = draw_axes(canvas, main, self._scatter.zoomed("outliers", plotted.bounds), titles)
        placer = Placer(view.area, view.pixels(plotted.points[:, :601]))
        with canvas.clipped(view.area):
            self._draw_limits(canvas, view, found, placer)
        self._scatter.draw(canvas, "outliers", view, plotted.points, plotted.bounds)
        named = self._naming.rows(plotted.points, plotted.worst)
        labels = self._naming.of_rows(named, view.pixels(plotted.points[:, named]))
        self._naming.draw(canvas, view.area, placer, labels)

    def _draw_limits(
        self, canvas: Canvas, view: Viewport, found: outliers.Outliers, placer: Placer
    ) -> None:
        color, area, unit = canvas.theme.contrast, view.area, self.frame.components.unit
        for level, attribute in (("99%", "limit99"), ("95%", "limit95")):
            corner = view.pixel(
                getattr(found.t2, attribute), getattr(found.q, attribute, 0) / unit**2
            )
            lines = [(QPointF(corner.x(), area.bottom()), QPointF(corner.x(), area.top()))]
            if found.q:
                lines.append((QPointF(area.left(), corner.y()), QPointF(area.right(), corner.y())))
            for start, end in lines:
                canvas.line(start, end, faded(color, 0.8), 1.2, dashed=level == "95%")
                if place := placer.place(end, 26, 2.4 if start.x() == end.x() else -2.4, 1):
                    canvas.text(place.center(), level, color, Type.SMALL, 0.5)

    def _draw_blame(self, canvas: Canvas, areas: tuple[QRectF, QRectF], plotted: _Plotted) -> None:
        frame = self.frame
        among = plotted.excess if frame.selected is None else plotted.excess * frame.selected
        row = int(among.argmax())
        blame, name = outliers.blame(frame, row), frame.row_name(frame.rows[row])
        parts = [("T²", blame.t2), ("Q", blame.q)][: 1 + bool(plotted.found.q)]
        for (distance, values), area in zip(parts, areas, strict=False):
            area = canvas.heading(area, name, f"{distance} = {number(values.sum(), 3)}, made of")
            order = np.argsort(-values, kind="stable")[: min(bars.room_for(area, False), 12)]
            names, shares = (
                [frame.features[at] for at in order],
                values[order] / (np.abs(values).sum() or 1),
            )
            bars.draw_bars(canvas, area, names, [""], shares[None], lambda v: percent(v, 0))


def _plot(frame: Frame) -> _Plotted:
    found, unit = outliers.outliers(frame), frame.components.unit
    excess, top = found.t2.values / found.t2.limit99, 0.0
    if found.q:
        excess, top = (
            np.maximum(excess, found.q.values / found.q.limit99),
            found.q.limit99 / unit**2,
        )
    heights = found.q.values / unit**2 if found.q else frame.rows + 1
    points = np.array([found.t2.values, heights], np.float32)
    reach = np.maximum(points.max(axis=1), [found.t2.limit99 * 1.08, top * 1.08])
    flagged = np.flatnonzero(found.flagged)
    worst = flagged[np.argsort(-excess[flagged])[:20]]
    return _Plotted(found, points, np.outer(reach, [-0.03, 1.08]).ravel(), excess, worst)
