"""Labels on a plot, for rows and arrows: kept apart, and free to be dragged."""

import math
import re

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from pcaview.core.arrays import Indices, Matrix
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.scene import Scene
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.annotations.label_placer import HEIGHT, LabelPlacer
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.interaction.handle import Cursor, Drag, Handle
from pcaview.plotting.theme import TextStyle, faded
from pcaview.views.base import Renderer

_AUTOMATIC, _MOST = 60, 150  # rows that are named without asking, and when asked
_FARTHEST = 5  # of a larger table
_WIDEST = 170
_LONG_NAME = 30  # characters
_TIME_OF_DAY = re.compile(r"\d:\d\d")
# Labels that nobody has asked for: how many are few, and the most of a plot that few and many take.
_FEW, _FEW_COVER, _MANY_COVER = 20, 0.15, 0.06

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
            selecting = snapshot.selected is not None and len(scene.selection) <= _AUTOMATIC
            if snapshot.selected is not None and selecting:
                rows = np.flatnonzero(snapshot.selected)
            elif scene.points.labels:
                rows = np.arange(len(snapshot.rows))
            elif scene.points.labeled or not _has_short_names(snapshot):
                rows = None if scene.points.labeled else among
            elif len(snapshot.rows) <= _AUTOMATIC:
                rows = np.arange(len(snapshot.rows))
            elif rows is None and snapshot.label_column in snapshot.table.texts:
                rows, most = np.arange(len(snapshot.rows)), _FARTHEST
            if rows is None or scene.points.labels == "":
                rows = np.empty(0, np.intp)
            if not scene.points.labeled:
                return farthest(rows, most)
            chosen = np.isin(snapshot.rows, scene.points.labeled.rows)
            return np.r_[
                farthest(np.flatnonzero(chosen), _MOST), farthest(rows[~chosen[rows]], most)
            ]

        def farthest(rows: Indices, most: int) -> Indices:
            rows = rows if snapshot.visible is None else rows[snapshot.visible[rows]]
            distances = -np.hypot(*points[:2, rows])
            if len(rows) > most:
                outer = np.argpartition(distances, most)[:most]
                rows, distances = rows[outer], distances[outer]
            return rows[np.argsort(distances)]

        key = points, among, scene.points, scene.selection, snapshot.mapping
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
        scene, self.places = self.scene, {}
        rows = [key for key, *_ in labels if isinstance(key, int)]
        chosen = set(np.compress(np.isin(rows, scene.points.labeled.rows), rows).tolist())
        asked = scene.points.labels or 0 < len(scene.selection) <= _AUTOMATIC
        few = len(rows) <= _FEW
        cover = math.inf if asked else _FEW_COVER if few else _MANY_COVER
        spare = cover * area.width() * area.height()
        clear = (9 if self.snapshot.mapping.size else 6) * theme.marker_scale
        if plot.canvas.inset:
            placer.take(plot.canvas.inset.place(area))
        for key, text, anchor, towards in sorted(labels, key=lambda label: label[0] not in moved):
            if not area.contains(anchor):
                continue
            is_feature = isinstance(key, str)
            # In print both kinds of label are black.
            type_ = TextStyle.ITALIC if is_feature and rows and theme.printed else TextStyle.SMALL
            width = min(text_width(text[:200], type_), _WIDEST, area.width() / 2)
            place: QRectF | None = None
            if key in moved:
                place = placer.place_at(anchor + QPointF(*moved[key]), width)
            elif is_feature:
                place = placer.place(anchor, width, towards, 4)
            elif key in chosen:
                place = (
                    placer.place(anchor, width, towards, 3, clear)
                    or placer.place(anchor, width, towards, 4)
                    or placer.place_at(anchor + QPointF(width / 2 + clear, 0), width)
                )
            elif width * HEIGHT <= spare:
                # Many labels with leader lines are a tangle, so those stay beside their points.
                place = placer.place(anchor, width, towards, 3 if asked or few else 1, clear)
                spare -= width * HEIGHT if place else 0
            if place is None:
                unplaced += 1
                continue
            self.places[key] = place
            self._draw(
                plot, (key, text, anchor, towards), place, type_, is_feature or key in chosen
            )
        return unplaced

    def _draw(
        self, plot: Plot, label: Label, place: QRectF, type_: TextStyle, strong: bool
    ) -> None:
        (key, text, anchor, _), theme = label, plot.canvas.theme
        color = theme.foreground if strong else theme.muted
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
        layer.text(place.center(), text, color, type_, 0.5, place.width(), backed=strong)


def _has_short_names(snapshot: Snapshot) -> bool:
    """Timestamps and long names would fill the plot, and tell the points apart badly."""
    names = [snapshot.row_name(row) for row in snapshot.rows[:_AUTOMATIC].tolist()]
    unsuited = sum(len(name) > _LONG_NAME or bool(_TIME_OF_DAY.search(name)) for name in names)
    return bool(snapshot.label_column) and 2 * unsuited <= len(names)
