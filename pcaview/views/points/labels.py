"""Labels on a plot, for rows and arrows: kept apart, and free to be dragged."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from pcaview.core.arrays import Indices, Matrix
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.scene import Scene
from pcaview.plotting.annotations.label_placer import HEIGHT, LabelPlacer
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.interaction.handle import Cursor, Drag, Handle
from pcaview.plotting.theme import Color, TextStyle, faded
from pcaview.views.base import Renderer

_AUTOMATIC, _MOST = 60, 150  # rows that are named without asking, and when asked
_FARTHEST = 5  # of a larger table
_WIDEST = 170

Label = tuple[int | str, str, QPointF, float]  # key, text, anchor, and the angle it leans to


class PointLabels(Renderer):
    def __init__(self, workspace: Workspace, plot: str) -> None:
        super().__init__(workspace)
        self._plot = plot
        self.places: dict[int | str, QRectF] = {}

    def rows(self, points: Matrix, among: Indices | None = None) -> Indices:
        """The drawn rows to name, those farthest out in `points` first."""
        snapshot, scene = self.snapshot, self.scene

        def choose() -> Indices:
            rows, most = among, _MOST
            if snapshot.selected is not None and len(scene.selection) <= _AUTOMATIC:
                rows = np.flatnonzero(snapshot.selected)
            elif scene.points.labels or (
                snapshot.label_column and len(snapshot.rows) <= _AUTOMATIC
            ):
                rows = np.arange(len(snapshot.rows))
            elif (
                rows is None
                and snapshot.label_column
                and snapshot.label_column in snapshot.table.texts
            ):
                rows, most = np.arange(len(snapshot.rows)), _FARTHEST
            if rows is None or scene.points.labels == "":
                return np.empty(0, np.intp)
            rows = rows if snapshot.visible is None else rows[snapshot.visible[rows]]
            distances = -np.hypot(*points[:2, rows])
            if len(rows) > most:
                farthest = np.argpartition(distances, most)[:most]
                rows, distances = rows[farthest], distances[farthest]
            return rows[np.argsort(distances)]

        key = (
            points,
            among,
            scene.points.labels,
            scene.selection,
            scene.points.hidden,
            snapshot.mapping,
        )
        return self.cached(f"names on {self._plot}", choose, *key, lagging=True)

    def of_rows(self, rows: Indices, pixels: Matrix) -> list[Label]:
        """`pixels` is (2, rows)."""
        return [
            (row, self.snapshot.row_name(row), QPointF(*pixel), 0.0)
            for row, pixel in zip(self.snapshot.rows[rows].tolist(), pixels.T.tolist(), strict=True)
        ]

    def draw(self, plot: Plot, placer: LabelPlacer, labels: list[Label]) -> int:
        """Earlier labels get the better places. Returns how many found none."""
        moved = {key: at for (plot, key), at in self.scene.moved.items() if plot == self._plot}
        unplaced, area, theme = 0, plot.area, plot.canvas.theme
        self.places = {}
        for key, text, anchor, towards in sorted(labels, key=lambda label: label[0] not in moved):
            if not area.contains(anchor):
                continue
            is_feature = isinstance(key, str)
            width = min(text_width(text[:200], TextStyle.SMALL), _WIDEST, area.width() / 2)
            place: QRectF | None = QRectF(0, 0, width, HEIGHT)
            if place is not None and key in moved:
                place.moveCenter(anchor + QPointF(*moved[key]))
                placer.take(place)
            else:
                reach, clear = (4, 0) if is_feature else (3, 9 if self.snapshot.mapping.size else 6)
                place = placer.place(anchor, width, towards, reach, clear)
            if place is None:
                unplaced += 1
                continue
            self.places[key] = place
            self._draw(
                plot, key, text, anchor, place, theme.foreground if is_feature else theme.muted
            )
        return unplaced

    def _draw(
        self, plot: Plot, key: int | str, text: str, anchor: QPointF, place: QRectF, color: Color
    ) -> None:
        offset, layer = place.center() - anchor, plot.overlay

        def drag(drag: Drag) -> None:
            to = offset + drag.moved
            moved = {**self.scene.moved, (self._plot, key): (to.x(), to.y())}
            self.workspace.update(Scene, UndoStep.of_drag(drag.done), moved=moved)

        handle = Handle(
            ("label", key), place, Cursor.SizeAllCursor, drag=drag, anchor=place.center()
        )
        if plot.canvas.add_handle(handle):
            layer.box(place.adjusted(-3, -1, 3, 1), None, layer.theme.accent, 3)
        edge = QPointF(
            min(max(anchor.x(), place.left()), place.right()),
            min(max(anchor.y(), place.top()), place.bottom()),
        )
        if (length := QLineF(anchor, edge).length()) > 13:
            layer.line(anchor + (edge - anchor) * (5 / length), edge, faded(color, 0.75), 0.7)
        backed = isinstance(key, str)
        layer.text(place.center(), text, color, TextStyle.SMALL, 0.5, place.width(), backed=backed)
