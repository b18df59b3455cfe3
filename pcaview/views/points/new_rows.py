"""New rows in a plot: crosses, with a ring around those that fit the model badly."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from pcaview.core.arrays import Indices, Matrix
from pcaview.live.workspace import Workspace
from pcaview.model.display.point_mapping import PointMapping
from pcaview.model.statistics.new_row_diagnostics import (
    NewRowDiagnostics,
    describe_new_rows,
    diagnose_new_rows,
    new_row_name,
)
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.legend import LegendSymbol
from pcaview.plotting.interaction.handle import Handle, Pointer, Tooltip
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.markers import CROSS, FLAGGED_COLOR, NEW_COLOR, RINGED_CROSS, Marker
from pcaview.plotting.points.picking import nearest
from pcaview.plotting.points.style import PointStyle
from pcaview.plotting.rendering.animation import Tween
from pcaview.plotting.rendering.memo import Memo
from pcaview.runtime.formatting import counted, number
from pcaview.views.base import Renderer
from pcaview.views.points.labels import Label
from pcaview.views.points.legend import marker_symbol

_MOST_NAMED = 20
_NEW = "These rows were not used in the fit. They were projected onto its components."
_FLAGGED = "These rows are above the 99% limit of Hotelling's T² or of the Q residual."


@dataclass(frozen=True, eq=False)
class _Diagnostics:
    found: NewRowDiagnostics
    sentences: list[str]
    named: Indices  # all of a few rows, and otherwise those that fit worst


class NewRowPoints(Renderer):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._style: Memo[PointStyle] = Memo()
        self._tween = Tween()

    @property
    def diagnostics(self) -> _Diagnostics | None:
        snapshot = self.snapshot
        if not (new := snapshot.new):
            return None

        def work() -> _Diagnostics:
            found = diagnose_new_rows(snapshot)
            named = np.argsort(-found.excess, kind="stable")[:_MOST_NAMED]
            named = named[found.flagged[named] | (len(found.t2) <= _MOST_NAMED)]
            return _Diagnostics(found, describe_new_rows(snapshot, found), named)

        return self.workspace.cached("new row diagnostics", new, snapshot.k, work).value

    def points(self, custom_plane: Matrix | None) -> tuple[Matrix, Matrix]:
        """On a `custom_plane`, or else on the two plotted components."""
        plane = self.snapshot.components.weights[list(self.snapshot.axes[:2])]
        return self.along(plane if custom_plane is None else custom_plane)

    def along(self, directions: Matrix) -> tuple[Matrix, Matrix]:
        """(directions, new rows), and two opposite corners of the box that holds them."""
        snapshot, components = self.snapshot, self.snapshot.components
        if not (new := snapshot.new):
            return np.empty((len(directions), 0)), np.empty((len(directions), 0))

        def project() -> tuple[Matrix, Matrix]:
            points = snapshot.analysis.pca.project(new.data.x, directions / components.unit)
            points = points.T.clip(-1e15, 1e15).astype(np.float32)
            return points, bounds_of(points, 0).reshape(-1, 2)

        key = new, components, directions.tobytes()
        return self.cached(f"new points in {len(directions)}D", project, *key)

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

    def moving_to(self, canvas: Canvas, places: Matrix, following: bool = False) -> Points:
        return self._tween.points(canvas, places, following)

    def draw(
        self,
        view: Plot,
        points: Points,
        crowded: bool = False,
        clicked: Callable[[int], None] | None = None,
    ) -> list[Label]:
        """Returns their labels. A `crowded` plot names only the rows that fit badly."""
        snapshot, diagnostics = self.snapshot, self.diagnostics
        if not (new := snapshot.new):
            return []

        def style() -> PointStyle:
            flagged = (
                diagnostics.found.flagged if diagnostics else np.zeros(len(new.data.rows), bool)
            )
            return PointStyle(
                PointMapping(None, None, None, flagged * np.float32(0.5)), flagged=flagged
            )

        view.points(points, self._style.get(style, new, diagnostics))
        pixels = points.scaled(view.scale, view.origin)

        def tip(at: QPointF) -> Tooltip | None:
            if (drawn := nearest(pixels, at)) is None:
                return None
            name = new_row_name(snapshot, drawn)
            lines = [("Held out of the fit" if new.held_out else f"From {new.table.title}", "")]
            lines += _distances(diagnostics.found, drawn) if diagnostics else []
            lines += [("Its missing values were imputed", "")] * bool(new.data.imputed[drawn])
            return Tooltip(name, lines, QPointF(*pixels[[drawn]][:, 0].tolist()))

        def near(at: QPointF) -> bool:
            return view.area.contains(at) and nearest(pixels, at) is not None

        def click(pointer: Pointer) -> None:
            if clicked and (drawn := nearest(pixels, pointer.at)) is not None:
                clicked(drawn)

        key = "new rows", view.handle.key
        view.canvas.add_handle(Handle(key, near, tip=tip, click=click if clicked else None))
        # Held-out rows are the table's own, and are named like its other rows.
        if new.held_out or not diagnostics or self.scene.points.labels == "":
            return []
        named = diagnostics.named
        if crowded and not self.scene.points.labels:
            named = named[diagnostics.found.flagged[named]]
        # The keys of their labels follow those of the table's rows.
        keys = (snapshot.table.rows + new.data.rows[named]).tolist()
        return [
            (key, new_row_name(snapshot, at), QPointF(*pixels[[at]][:, 0].tolist()), 0.0)
            for key, at in zip(keys, named.tolist(), strict=True)
        ]


def _distances(found: NewRowDiagnostics, drawn: int) -> list[tuple[str, str]]:
    distances = (("Hotelling's T²", found.t2), ("Q residual", found.q))
    return [
        (name, f"{number(values[drawn], 2)} times the 99% limit")
        for name, values in distances
        if values is not None
    ]
