"""The table's rows as points that can be hovered, selected, panned and zoomed."""

from collections.abc import Callable, Hashable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Mask, Matrix, Vector
from pcaview.live.workspace import Tool, Workspace
from pcaview.model.display.feature_layout import ImageFeatures, layout
from pcaview.model.document import Document
from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.model.document.scene import Scene
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.annotations.layer import polyline
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.viewport import MARGIN, bounds_of
from pcaview.plotting.charts.images import as_picture
from pcaview.plotting.interaction.handle import Cursor, Drag, Pointer, RowSubject, Tooltip
from pcaview.plotting.layout import edges
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.picking import enclosed, nearest
from pcaview.plotting.points.style import PointStyle
from pcaview.plotting.theme import Theme, faded
from pcaview.runtime.formatting import counted, number
from pcaview.views.base import Renderer

_TIP_FEATURES = 6


class ScatterPlot(Renderer):
    """One of these can serve several plots of the same rows."""

    def __init__(self, workspace: Workspace, name: str = "points") -> None:
        """Those that show the same rows in other colours need other names."""
        super().__init__(workspace)
        self._name = name
        self._clicked: Document | None = None
        self._outline: tuple[Hashable, Matrix] | None = None

    @property
    def style(self) -> PointStyle:
        snapshot, scene = self.snapshot, self.scene

        def make() -> PointStyle:
            fitted, filled = snapshot.analysis.fitted, snapshot.analysis.data.imputed
            supplementary = None if fitted.all() else ~fitted
            return PointStyle(
                snapshot.mapping, supplementary, filled, snapshot.selected, snapshot.visible
            ).ready()

        key = snapshot.analysis, snapshot.mapping, scene.selection, scene.points.hidden
        return self.cached(self._name, make, *key, lagging=True)

    def prepare(self) -> None:
        """Raises Pending now, and not when the plot is half drawn."""
        _ = self.style

    def scores(self) -> tuple[Matrix, Vector]:
        """On the two plotted components, and their bounds."""
        snapshot, axes = self.snapshot, self.snapshot.axes[:2]

        def project() -> tuple[Matrix, Vector]:
            return (points := snapshot.components.points(axes)), plot_bounds(snapshot, points)

        return self.cached("scores", project, snapshot.components, axes)

    def draw(self, plot: Plot, points: Points, shrink: float = 1) -> None:
        plot.points(points, self.style, shrink)
        self.add_gestures(plot, points, self.style.visible)

    def add_gestures(
        self,
        plot: Plot,
        points: Points,
        visible: Mask | None,
        move: Callable[[Drag], None] | None = None,
        add: Callable[[Pointer], None] | None = None,
    ) -> None:
        """`move` takes the place of panning. `add` gets a click that finds nothing to select."""
        snapshot, workspace, name = self.snapshot, self.workspace, plot.handle.key
        pixels, moving = points.scaled(plot.scale, plot.origin), workspace.tool is Tool.MOVE
        if (outline := self._outline) and outline[0] == name:
            accent, corners = plot.canvas.theme.accent, [*outline[1].T.tolist(), outline[1][:, 0]]
            path = polyline(*(QPointF(*corner) for corner in corners))
            plot.overlay.path(path, faded(accent, 0.1), accent, 1.2, dashed=True)

        def tip(at: QPointF) -> Tooltip | None:
            drawn = nearest(pixels, at, visible)
            if drawn is None:
                return None
            ring = QPointF(*pixels[[drawn]][:, 0].tolist())
            return row_tooltip(snapshot, drawn, plot.canvas.theme, ring)

        def click(pointer: Pointer) -> None:
            drawn, before = nearest(pixels, pointer.at, visible), workspace.document
            if add and drawn is None and not snapshot.scene.selection:
                add(pointer)
            else:
                select(workspace, snapshot.row_set([] if drawn is None else [drawn]), pointer, True)
            self._clicked = None if workspace.document is before else workspace.document

        def offer_edits(pointer: Pointer) -> None:
            drawn = nearest(pixels, pointer.at, visible)
            subject = RowSubject(None if drawn is None else int(snapshot.rows[drawn]))
            if edit := plot.canvas.editor(subject):
                edit(pointer)

        def selects(pointer: Pointer) -> bool:
            return pointer.shift or not moving

        def drag(drag: Drag) -> None:
            if selects(drag.press):
                outline = _outline(drag, workspace.tool is Tool.BOX)
                self._outline = None if drag.done else (name, outline)
                workspace.redraw.emit()
                if drag.done:
                    # At once, since the next key may act on the selection.
                    inside = enclosed(pixels, outline, plot.area)
                    inside = inside if visible is None else inside & visible
                    select(workspace, snapshot.row_set(inside), drag.press)
            elif pan := move or plot.handle.drag:
                pan(drag)

        plot.box.centred = bool(move)
        plot.add_gestures(
            cursor=(Cursor.OpenHandCursor if move else None) if moving else Cursor.CrossCursor,
            tip=tip,
            drag=drag,
            click=click,
            right_click=offer_edits,
            double_click=partial(self.reset_zoom, plot),
            grabs=lambda pointer: bool(move) or selects(pointer),
        )

    def reset_zoom(self, plot: Plot) -> None:
        """For a double click, whose first half must leave nothing behind."""
        if self.workspace.document is self._clicked:
            self.workspace.step_history(-1)
        if plot.handle.double_click:
            plot.handle.double_click()


def plot_bounds(snapshot: Snapshot, points: Matrix, margin: float = MARGIN) -> Vector:
    """Bounds for these points. A row that was left out for being far away does not widen them."""
    if (fitted := snapshot.analysis.fitted).all():
        return bounds_of(points, margin)
    near = bounds_of(points.compress(fitted, axis=1), 0.4).reshape(-1, 2, 1)
    inside = ((near[:, 0] <= points) & (points <= near[:, 1])).all(axis=0)
    return bounds_of(points.compress(inside, axis=1), margin)


def select(workspace: Workspace, rows: RowSet, pointer: Pointer, toggle: bool = False) -> None:
    """Ctrl adds to the selection, or with `toggle` takes away what it holds already."""
    held = workspace.snapshot.scene.selection
    if pointer.control:
        rows = held - rows if toggle and not rows - held else held | rows
    if rows or held:
        workspace.update(Scene, selection=rows or NO_ROWS)


def _outline(drag: Drag, box: bool) -> Matrix:
    if box:
        left, top, right, bottom = edges(QRectF(drag.press.at, drag.at))
        return np.array([[left, right, right, left], [top, top, bottom, bottom]])
    return np.array([(point.x(), point.y()) for point in drag.path]).T


def row_tooltip(
    snapshot: Snapshot, drawn: int, theme: Theme, ring: QPointF | None = None
) -> Tooltip:
    row, table, mapping = int(snapshot.rows[drawn]), snapshot.table, snapshot.mapping
    mapped = [each.column for each in (mapping.color, mapping.shape, mapping.size) if each]
    lines, features, picture = [], snapshot.features, None
    if isinstance(pixels := layout(snapshot), ImageFeatures):
        features, picture = (), as_picture(pixels.of_row(table, row), theme, pixels.bright)
    for name in dict.fromkeys([*mapped, *features[:_TIP_FEATURES]]):
        text = table.cell(row, name)
        shown = number(float(text), 6) if text and name in table.positions else text
        lines.append((name, shown or "missing"))
    if (more := len(features) - _TIP_FEATURES) > 0:
        lines.append((f"Click to see {counted(more, 'more feature')}", ""))
    if not snapshot.analysis.fitted[drawn]:
        lines.append(("This row is not in the fit", ""))
    if snapshot.analysis.data.imputed[drawn]:
        lines.append(("Its missing values were imputed", ""))
    return Tooltip(snapshot.row_name(row), lines, ring, picture=picture)
