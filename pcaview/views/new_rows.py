"""New rows on the map: crosses, with a ring round those that fit the model badly."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from pcaview.canvas.axes import Viewport
from pcaview.canvas.canvas import Canvas
from pcaview.canvas.handle import Handle, Tip
from pcaview.canvas.motion import Glide, Memo
from pcaview.canvas.picking import nearest
from pcaview.core.arrays import Matrix
from pcaview.live.workspace import Workspace
from pcaview.model.misfits import Misfits, described, frame_of_new_rows, misfits
from pcaview.model.words import counted, number
from pcaview.views.base import Picture
from pcaview.views.legend import Key

_ARM, _MOST_CROSSES, _MOST_RINGS = 3.6, 3000, 400


@dataclass(frozen=True, eq=False)
class _Judged:
    found: Misfits
    sentences: list[str]


class NewPoints(Picture):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._points: Memo[Matrix] = Memo()
        self._glide = Glide()

    @property
    def judged(self) -> _Judged | None:
        frame = self.frame

        def work() -> _Judged:
            found = misfits(frame)
            return _Judged(found, described(frame, found))

        return self.workspace.derive("misfits", frame.new, frame.k, work) if frame.new else None

    def points(self, steered: Matrix | None) -> Matrix:
        """(2, new rows), on a `steered` plane or else on the map's components."""
        frame, components = self.frame, self.frame.components

        def project() -> Matrix:
            if not frame.new:
                return np.empty((2, 0), np.float32)
            weights = components.weights[list(frame.axes[:2])] if steered is None else steered
            points = frame.analysis.pca.project(frame.new.data.x, weights / components.unit)
            return points.T.clip(-1e15, 1e15).astype(np.float32)

        return self._points.get(project, frame.new, components, frame.axes[:2], steered)

    def keys(self, canvas: Canvas) -> list[Key]:
        if not (new := self.frame.new):
            return []

        def symbol(at: QPointF, flagged: bool) -> None:
            _draw_crosses(canvas, np.array([[at.x()], [at.y()]]), flagged)

        count = counted(len(new.data.rows), "held-out row" if new.held_out else "new row")
        keys = [Key(count, lambda at: symbol(at, False))]
        if (judged := self.judged) and (bad := int(judged.found.flagged.sum())):
            keys.append(Key(f"{bad:,} fit{'s' * (bad == 1)} badly", lambda at: symbol(at, True)))
        return keys

    def draw(self, canvas: Canvas, view: Viewport, points: Matrix, following: bool) -> None:
        if not (new := self.frame.new):
            return
        pixels, judged = view.pixels(self._glide.toward(canvas, points, following)), self.judged
        flagged = judged.found.flagged if judged else np.zeros(pixels.shape[1], bool)
        with canvas.clipped(view.area):
            for which in (False, True):
                _draw_crosses(canvas, _in_sight(view, pixels[:, flagged == which]), which)

        def tip(at: QPointF) -> Tip | None:
            if (drawn := nearest(pixels, at)) is None:
                return None
            name = frame_of_new_rows(self.frame).row_name(int(new.data.rows[drawn]))
            lines = [("Held out of the fit" if new.held_out else f"From {new.table.title}", "")]
            lines += _distances(judged.found, drawn) if judged else []
            lines += [("Missing cells were estimated", "")] * bool(new.data.filled[drawn])
            return Tip(name, lines, QPointF(*pixels[:, drawn].tolist()))

        def near(at: QPointF) -> bool:
            return view.area.contains(at) and nearest(pixels, at) is not None

        canvas.offer(Handle("new rows", near, tip=tip))


def _distances(found: Misfits, drawn: int) -> list[tuple[str, str]]:
    distances = (("T², along the components", found.t2), ("Q, off them", found.q))
    return [
        (name, f"{number(values[drawn], 2)} × its limit")
        for name, values in distances
        if values is not None
    ]


def _in_sight(view: Viewport, pixels: Matrix) -> Matrix:
    """Those within the plot; of a crowd, one for each spot that any of them covers."""
    (x, y), area = pixels, view.area
    inside = (area.left() < x) & (x < area.right()) & (area.top() < y) & (y < area.bottom())
    if inside.sum() <= _MOST_CROSSES:
        return pixels[:, inside]
    covered = np.zeros((int(area.right()) // 3 + 1, int(area.bottom()) // 3 + 1), bool)
    covered[tuple(pixels[:, inside].astype(np.int32) // 3)] = True
    return np.array(covered.nonzero()) * 3 + 1.5


def _draw_crosses(canvas: Canvas, pixels: Matrix, flagged: bool) -> None:
    theme, count = canvas.theme, pixels.shape[1]
    color = theme.contrast if flagged else theme.ink
    if flagged and count <= _MOST_RINGS:
        for x, y in pixels.T.tolist():
            canvas.circle(QPointF(x, y), 2 * _ARM, theme.paper, color, 1.5)
    # Qt draws hairlines far faster.
    strokes = [(theme.paper, 3.4), (color, 1.6)] if count <= _MOST_RINGS else [(color, 1)]
    arm = _ARM if count <= _MOST_RINGS else _ARM / 2
    for ink, width in strokes:
        for reach in np.array([[[arm], [arm]], [[arm], [-arm]]]):
            canvas.segments(pixels - reach, pixels + reach, ink, width)
