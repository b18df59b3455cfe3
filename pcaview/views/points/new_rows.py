"""New rows in the score plot: crosses, with a ring around those that fit the model badly."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from pcaview.core.arrays import Matrix
from pcaview.live.workspace import Workspace
from pcaview.model.display.point_mapping import PointMapping
from pcaview.model.statistics.new_row_diagnostics import (
    NewRowDiagnostics,
    describe_new_rows,
    diagnose_new_rows,
    snapshot_of_new_rows,
)
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.legend import LegendSymbol
from pcaview.plotting.interaction.handle import Handle, Tooltip
from pcaview.plotting.points.markers import CROSS, FLAGGED_COLOR, NEW_COLOR, RINGED_CROSS, Marker
from pcaview.plotting.points.picking import nearest
from pcaview.plotting.points.style import PointStyle
from pcaview.plotting.rendering.animation import Tween
from pcaview.plotting.rendering.memo import Memo
from pcaview.runtime.formatting import counted, number
from pcaview.views.base import Renderer
from pcaview.views.points.legend import marker_symbol

_NEW = "These rows were not used in the fit. They were projected onto its components."
_FLAGGED = "These rows are above the 99% limit of Hotelling's T² or of the Q residual."


@dataclass(frozen=True, eq=False)
class _Diagnostics:
    found: NewRowDiagnostics
    sentences: list[str]


class NewRowPoints(Renderer):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._style: Memo[PointStyle] = Memo()
        self._tween = Tween()

    @property
    def diagnostics(self) -> _Diagnostics | None:
        snapshot = self.snapshot

        def work() -> _Diagnostics:
            found = diagnose_new_rows(snapshot)
            return _Diagnostics(found, describe_new_rows(snapshot, found))

        return (
            self.workspace.cached("new row diagnostics", snapshot.new, snapshot.k, work).value
            if snapshot.new
            else None
        )

    def points(self, custom_plane: Matrix | None) -> tuple[Matrix, Matrix]:
        """(2, new rows), on a `custom_plane` or else on the plotted components; and two corners."""
        snapshot, components = self.snapshot, self.snapshot.components
        if not (new := snapshot.new):
            return np.empty((2, 0)), np.empty((2, 0))

        def project() -> tuple[Matrix, Matrix]:
            weights = (
                components.weights[list(snapshot.axes[:2])]
                if custom_plane is None
                else custom_plane
            )
            points = snapshot.analysis.pca.project(new.data.x, weights / components.unit)
            points = points.T.clip(-1e15, 1e15).astype(np.float32)
            return points, bounds_of(points, 0).reshape(2, 2)

        return self.cached("new points", project, new, components, snapshot.axes[:2], custom_plane)

    def symbols(self, canvas: Canvas) -> list[LegendSymbol]:
        if not (new := self.snapshot.new):
            return []

        count = counted(len(new.data.rows), "held-out row" if new.held_out else "new row")
        symbols = [marker_symbol(canvas, Marker(NEW_COLOR, CROSS), count, _NEW)]
        if (diagnostics := self.diagnostics) and (bad := int(diagnostics.found.flagged.sum())):
            text = f"{bad:,} fit{'s' * (bad == 1)} the model badly"
            symbols.append(
                marker_symbol(canvas, Marker(FLAGGED_COLOR, RINGED_CROSS), text, _FLAGGED)
            )
        return symbols

    def draw(self, view: Plot, places: Matrix, following: bool) -> None:
        snapshot, diagnostics = self.snapshot, self.diagnostics
        if not (new := snapshot.new):
            return

        def style() -> PointStyle:
            flagged = (
                diagnostics.found.flagged if diagnostics else np.zeros(len(new.data.rows), bool)
            )
            return PointStyle(
                PointMapping(None, None, None, flagged * np.float32(0.5)), flagged=flagged
            )

        points = self._tween.points(view.canvas, places, following)
        view.points(points, self._style.get(style, new, diagnostics))
        pixels = points.scaled(view.scale, view.origin)

        def tip(at: QPointF) -> Tooltip | None:
            if (drawn := nearest(pixels, at)) is None:
                return None
            name = snapshot_of_new_rows(snapshot).row_name(int(new.data.rows[drawn]))
            lines = [("Held out of the fit" if new.held_out else f"From {new.table.title}", "")]
            lines += _distances(diagnostics.found, drawn) if diagnostics else []
            lines += [("Its missing values were imputed", "")] * bool(new.data.imputed[drawn])
            return Tooltip(name, lines, QPointF(*pixels[[drawn]][:, 0].tolist()))

        def near(at: QPointF) -> bool:
            return view.area.contains(at) and nearest(pixels, at) is not None

        view.canvas.add_handle(Handle("new rows", near, tip=tip))


def _distances(found: NewRowDiagnostics, drawn: int) -> list[tuple[str, str]]:
    distances = (("Hotelling's T²", found.t2), ("Q residual", found.q))
    return [
        (name, f"{number(values[drawn], 2)} times the 99% limit")
        for name, values in distances
        if values is not None
    ]
