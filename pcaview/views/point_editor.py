"""Moving, adding and removing the points of the Axis view. The table is left as it is."""

from functools import partial

from PySide6.QtCore import QPointF

from pcaview.core.arrays import Mask, Matrix
from pcaview.core.words import counted
from pcaview.live.workspace import Step, Workspace
from pcaview.model.pair import Pair, units
from pcaview.plotting.handle import Cursor, Drag, Handle, Pointer, around
from pcaview.plotting.plot import Plot
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.picking import nearest
from pcaview.plotting.theme import GAP, ROOM, Type
from pcaview.views.base import Picture
from pcaview.views.scatter import Scatter, select

_FEWEST = 3  # points that must stay in the fit


class PointEditor(Picture):
    def __init__(self, workspace: Workspace, scatter: Scatter) -> None:
        super().__init__(workspace)
        self._scatter = scatter

    def add(self, plot: Plot, pointer: Pointer) -> None:
        added = (*self.scene.added, self._values(plot, pointer.at))
        self.workspace.show(added=added, revealed=True)

    def draw_summary(self, plot: Plot, pair: Pair) -> None:
        """So that no figure shows an experiment as if it were the table."""
        scene, corner = self.scene, plot.area.topLeft() + QPointF(GAP, 12)
        counts = {
            "added": len(pair.added),
            "moved": len({row for row, _ in scene.nudged}),
            "removed": len(scene.removed),
        }
        if edits := [f"{counted(count, 'point')} {how}" for how, count in counts.items() if count]:
            text, color = f"Experiment: {', '.join(edits)}", plot.canvas.theme.caution
            plot.overlay.text(
                corner, text, color, Type.SMALL, 0, plot.area.width() - ROOM, backed=True
            )

    def offer(self, plot: Plot, pair: Pair, visible: Mask | None) -> None:
        frame, show = self.frame, partial(self.workspace.show, revealed=True)
        pixels = Points(pair.points).scaled(plot.scale, plot.origin)
        spare = pair.fitted.shape[1] > _FEWEST

        def under(at: QPointF) -> int | None:
            return nearest(pixels, at, visible) if plot.area.contains(at) else None

        def drag(drag: Drag) -> None:
            if (drawn := under(drag.press.at)) is not None:
                to = self._values(plot, QPointF(*pixels[[drawn]][:, 0].tolist()) + drag.moved)
                cells = {(int(frame.rows[drawn]), name): value for name, value in to.items()}
                show(Step.of_drag(drag.done), nudged={**self.scene.nudged, **cells})

        def click(pointer: Pointer) -> None:
            drawn = under(pointer.at)
            select(self.workspace, frame.row_set([] if drawn is None else [drawn]), pointer, True)

        def remove(pointer: Pointer) -> None:
            if spare and (drawn := under(pointer.at)) is not None:
                show(removed=self.scene.removed | {int(frame.rows[drawn])})

        def holds(at: QPointF) -> bool:
            return under(at) is not None

        cursor = Cursor.SizeAllCursor
        plot.canvas.offer(
            Handle("point", holds, cursor, drag=drag, click=click, right_click=remove)
        )
        for index, point in pair.added.items():
            if plot.area.contains(at := plot.pixel(*point)):
                self._offer_added(plot, index, at, spare)

    def _offer_added(self, plot: Plot, index: int, at: QPointF, spare: bool) -> None:
        before, after = self.scene.added[:index], self.scene.added[index + 1 :]

        def drag(drag: Drag) -> None:
            added = (*before, self._values(plot, at + drag.moved), *after)
            self.workspace.show(Step.of_drag(drag.done), added=added)

        def remove(_: Pointer) -> None:
            if spare:
                self.workspace.show(added=before + after)

        handle = Handle(
            ("added", index),
            around(at, 8),
            Cursor.SizeAllCursor,
            "You added this point. Drag to move it. A click of either button removes it.",
            drag,
            remove,
            double_click=partial(self._scatter.reset_zoom, plot),
            anchor=at,
            right_click=remove,
        )
        plot.canvas.offer(handle)

    def _values(self, plot: Plot, pixel: QPointF) -> dict[str, float]:
        frame, (origin, unit) = self.frame, units(self.frame)
        values = (origin + plot.data(pixel) * unit).tolist()
        return {frame.features[at]: value for at, value in zip(frame.pair, values, strict=True)}


def draw_added(plot: Plot, points: Matrix, radius: float = 4.5) -> None:
    if points.size:
        plot.dots(points, radius, plot.canvas.theme.ink, plot.canvas.theme.paper)
