"""Moving, adding and removing the points of the Axis view. The table is left as it is."""

from functools import partial

from PySide6.QtCore import QPointF

from pcaview.core.arrays import Mask, Matrix
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.display.feature_pair import FeaturePair, units
from pcaview.model.document.view_states import AxisState
from pcaview.plotting.annotations.text import LINE, wrapped
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.interaction.handle import Cursor, Drag, Handle, Pointer, around
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.picking import nearest
from pcaview.plotting.theme import GAP, ROOM, TextStyle
from pcaview.runtime.formatting import counted, listed
from pcaview.views.base import Renderer
from pcaview.views.points.scatter import ScatterPlot, select

_FEWEST = 3  # points that must stay in the fit


class PointEditor(Renderer):
    def __init__(self, workspace: Workspace, scatter: ScatterPlot) -> None:
        super().__init__(workspace)
        self._scatter = scatter

    def add(self, plot: Plot, pointer: Pointer) -> None:
        added = (*self.scene.axis.added, self._values(plot, pointer.at))
        self.workspace.update(AxisState, added=added, revealed=True)

    def draw_summary(self, plot: Plot, pair: FeaturePair) -> None:
        """So that no figure shows an experiment as if it were the table."""
        scene, corner = self.scene, plot.area.topLeft() + QPointF(GAP, 12)
        counts = {
            "added": len(pair.added),
            "moved": len({row for row, _ in scene.axis.moved_cells}),
            "removed": len(scene.axis.removed),
        }
        if edits := [f"{counted(count, 'point')} {how}" for how, count in counts.items() if count]:
            text, color = f"This is an experiment, with {listed(edits)}.", plot.canvas.theme.caution
            for index, line in enumerate(wrapped(text, plot.area.width() - ROOM, TextStyle.SMALL)):
                at = corner + QPointF(0, index * LINE)
                plot.overlay.text(at, line, color, TextStyle.SMALL, backed=True)

    def add_gestures(self, plot: Plot, pair: FeaturePair, visible: Mask | None) -> None:
        snapshot = self.snapshot
        pixels = Points(pair.points).scaled(plot.scale, plot.origin)
        spare = pair.fitted.shape[1] > _FEWEST

        def under(at: QPointF) -> int | None:
            return nearest(pixels, at, visible) if plot.area.contains(at) else None

        def drag(drag: Drag) -> None:
            if (drawn := under(drag.press.at)) is not None:
                to = self._values(plot, QPointF(*pixels[[drawn]][:, 0].tolist()) + drag.moved)
                cells = {(int(snapshot.rows[drawn]), name): value for name, value in to.items()}
                self.workspace.update(
                    AxisState,
                    UndoStep.of_drag(drag.done),
                    revealed=True,
                    moved_cells={**self.scene.axis.moved_cells, **cells},
                )

        def click(pointer: Pointer) -> None:
            drawn = under(pointer.at)
            select(
                self.workspace, snapshot.row_set([] if drawn is None else [drawn]), pointer, True
            )

        def remove(pointer: Pointer) -> None:
            if spare and (drawn := under(pointer.at)) is not None:
                self.workspace.update(
                    AxisState,
                    revealed=True,
                    removed=self.scene.axis.removed | {int(snapshot.rows[drawn])},
                )

        def holds(at: QPointF) -> bool:
            return under(at) is not None

        cursor = Cursor.SizeAllCursor
        plot.canvas.add_handle(
            Handle("point", holds, cursor, drag=drag, click=click, right_click=remove)
        )
        for index, point in pair.added.items():
            if plot.area.contains(at := plot.pixel(*point)):
                self._add_handle(plot, index, at, spare)

    def _add_handle(self, plot: Plot, index: int, at: QPointF, spare: bool) -> None:
        before, after = self.scene.axis.added[:index], self.scene.axis.added[index + 1 :]

        def drag(drag: Drag) -> None:
            added = (*before, self._values(plot, at + drag.moved), *after)
            self.workspace.update(AxisState, UndoStep.of_drag(drag.done), added=added)

        def remove(_: Pointer) -> None:
            if spare:
                self.workspace.update(AxisState, added=before + after)

        handle = Handle(
            ("added", index),
            around(at, 8),
            Cursor.SizeAllCursor,
            "You added this point. Drag to move it, or click to remove it.",
            drag,
            remove,
            double_click=partial(self._scatter.reset_zoom, plot),
            anchor=at,
            right_click=remove,
        )
        plot.canvas.add_handle(handle)

    def _values(self, plot: Plot, pixel: QPointF) -> dict[str, float]:
        snapshot, (origin, unit) = self.snapshot, units(self.snapshot)
        values = (origin + plot.data(pixel) * unit).tolist()
        return {
            snapshot.features[at]: value for at, value in zip(snapshot.pair, values, strict=True)
        }


def draw_added(plot: Plot, points: Matrix, radius: float = 4.5) -> None:
    if points.size:
        plot.dots(points, radius, plot.canvas.theme.foreground, plot.canvas.theme.background)
