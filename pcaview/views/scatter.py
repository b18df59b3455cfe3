"""The table's rows as points that can be hovered, selected, panned and zoomed."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.canvas.axes import MARGIN, Viewport, bounds_of
from pcaview.canvas.canvas import Canvas
from pcaview.canvas.cloud import Cloud, Looks
from pcaview.canvas.handle import Cursor, Drag, Handle, Pointer, Tip
from pcaview.canvas.layout import edges
from pcaview.canvas.motion import Memo
from pcaview.canvas.picking import enclosed, nearest
from pcaview.canvas.theme import faded
from pcaview.core.arrays import Matrix, Vector
from pcaview.core.words import number
from pcaview.live.workspace import Step, Tool, Workspace
from pcaview.model.document import Document
from pcaview.model.frame import Frame
from pcaview.model.rows import NO_ROWS, RowSet
from pcaview.views.base import Picture

_TIP_FEATURES = 6


class Scatter(Picture):
    """One of these can serve several plots of the same rows, each under its own `name`."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._clouds: dict[str, Cloud] = defaultdict(Cloud)
        self._looks: Memo[Looks] = Memo()
        self._clicked: Document | None = None
        self._outline: tuple[str, Matrix] | None = None

    @property
    def looks(self) -> Looks:
        frame, scene = self.frame, self.scene

        def make() -> Looks:
            fitted, filled = frame.analysis.fitted, frame.analysis.data.filled
            ghosts = None if fitted.all() else ~fitted
            return Looks(frame.marks, ghosts, filled, frame.selected, frame.visible)

        return self._looks.get(make, frame.analysis, frame.marks, scene.selection, scene.hidden)

    def zoomed(self, name: str, bounds: Vector) -> Vector:
        low, span = _corner_and_spans(bounds)
        return low + span * self.scene.zoom[name] if name in self.scene.zoom else bounds

    def draw(
        self,
        canvas: Canvas,
        name: str,
        view: Viewport,
        points: Matrix,
        bounds: Vector | None = None,
        camera: Matrix | None = None,
        move: Callable[[Drag], None] | None = None,
        shrink: float = 1,
    ) -> None:
        """Zoom and pan are offered about `bounds`, if given. `move` takes the place of panning."""
        frame, looks = self.frame, self.looks
        self._clouds[name].draw(canvas, view, points, looks, camera, shrink)
        if (outline := self._outline) and outline[0] == name:
            with canvas.clipped(view.area):
                accent = canvas.theme.accent
                canvas.shape(outline[1], faded(accent, 0.1), accent, 1.2, dashed=True)

        def place(some: Matrix) -> Matrix:
            return view.pixels(some if camera is None else camera[:2].astype(np.float32) @ some)

        def tip(at: QPointF) -> Tip | None:
            drawn = nearest(points, at, looks.visible, place)
            return None if drawn is None else _tip(frame, drawn, place(points[:, [drawn]])[:, 0])

        def click(pointer: Pointer) -> None:
            drawn = nearest(points, pointer.at, looks.visible, place)
            before = self.workspace.document
            select(self.workspace, frame.row_set([] if drawn is None else [drawn]), pointer, True)
            self._clicked = None if self.workspace.document is before else self.workspace.document

        def unzoom() -> None:
            if self.workspace.document is self._clicked:  # by the first half of this double click
                self.workspace.travel(-1)
            others = {key: value for key, value in self.scene.zoom.items() if key != name}
            self.workspace.show(Step.QUIET, zoom=others)

        zoom = self.scene.zoom
        seen = np.array([view.left, view.right, view.bottom, view.top])

        def drag(drag: Drag) -> None:
            if drag.press.shift or self.workspace.tool is not Tool.MOVE:
                outline = _outline(drag, self.workspace.tool is Tool.BOX)
                self._outline = None if drag.done else (name, outline)
                self.workspace.redraw.emit()
                if drag.done:
                    # At once, since the next key may act on the selection.
                    inside = enclosed(points, outline, view.area, place)
                    inside = inside if looks.visible is None else inside & looks.visible
                    select(self.workspace, frame.row_set(inside), drag.press)
            elif move:
                move(drag)
            elif bounds is not None:
                shift = view.data(drag.press.at) - view.data(drag.at)
                self._zoom(name, bounds, seen + shift.repeat(2))

        def wheel(at: QPointF, notches: float) -> None:
            assert bounds is not None
            # The wheel can turn again before the next picture is drawn.
            now = seen if self.scene.zoom is zoom else self.zoomed(name, bounds)
            pivot = view.data(view.area.center() if move else at).repeat(2)
            closer = pivot + (now - pivot) / 1.2**notches
            if 1e-4 < (closer[1] - closer[0]) / _corner_and_spans(bounds)[1].max() < 12:
                self._zoom(name, bounds, closer)

        moving = self.workspace.tool is Tool.MOVE
        gestures: dict[str, Any] = {}
        if bounds is not None:
            gestures = {"double_click": unzoom, "wheel": wheel}
            gestures |= {"anchor": view.area.center(), "step": 16}
        cursor = (Cursor.OpenHandCursor if move else None) if moving else Cursor.CrossCursor
        canvas.offer(Handle(name, view.area, cursor, tip, drag, click, **gestures))

    def _zoom(self, name: str, bounds: Vector, seen: Vector) -> None:
        low, span = _corner_and_spans(bounds)
        shares = tuple(((seen - low) / span).tolist())
        self.workspace.show(Step.QUIET, zoom={**self.scene.zoom, name: shares})


def framed(frame: Frame, points: Matrix, margin: float = MARGIN) -> Vector:
    """Bounds for these points. A row that was left out for being far away does not widen them."""
    if (fitted := frame.analysis.fitted).all():
        return bounds_of(points, margin)
    near = bounds_of(points.compress(fitted, axis=1), 0.4).reshape(-1, 2, 1)
    inside = ((near[:, 0] <= points) & (points <= near[:, 1])).all(axis=0)
    return bounds_of(points.compress(inside, axis=1), margin)


def _corner_and_spans(bounds: Vector) -> tuple[Vector, Vector]:
    spans = np.diff(bounds)[::2]
    return bounds[::2].repeat(2), np.maximum(spans, 1e-3 * spans.max() or 1).repeat(2)


def select(workspace: Workspace, rows: RowSet, pointer: Pointer, toggle: bool = False) -> None:
    """Ctrl adds to the selection, or with `toggle` takes away what it holds already."""
    held = workspace.frame.scene.selection
    if pointer.control:
        rows = held - rows if toggle and not rows - held else held | rows
    if rows or held:
        workspace.show(selection=rows or NO_ROWS)


def _outline(drag: Drag, box: bool) -> Matrix:
    if box:
        left, top, right, bottom = edges(QRectF(drag.press.at, drag.at))
        return np.array([[left, right, right, left], [top, top, bottom, bottom]])
    return np.array([(point.x(), point.y()) for point in drag.path]).T


def _tip(frame: Frame, drawn: int, pixel: Vector) -> Tip:
    row, table, marks = int(frame.rows[drawn]), frame.table, frame.marks
    mapped = [mark.column for mark in (marks.color, marks.shape, marks.size) if mark]
    lines = []
    for name in dict.fromkeys([*mapped, *frame.features[:_TIP_FEATURES]]):
        text = table.cell(row, name)
        shown = number(float(text), 6) if text and name in table.positions else text
        lines.append((name, shown or "missing"))
    if (more := len(frame.features) - _TIP_FEATURES) > 0:
        lines.append((f"Click for {more:,} more", ""))
    if not frame.analysis.fitted[drawn]:
        lines.append(("Not in the fit", ""))
    if frame.analysis.data.filled[drawn]:
        lines.append(("Missing cells were estimated", ""))
    return Tip(frame.row_name(row), lines, QPointF(*pixel.tolist()))
