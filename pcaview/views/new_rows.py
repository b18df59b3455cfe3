"""New rows on the map: crosses, with a ring round those that fit the model badly."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from pcaview.canvas.axes import Viewport
from pcaview.canvas.canvas import Canvas
from pcaview.canvas.handle import Handle, Tip
from pcaview.canvas.layout import edges
from pcaview.canvas.motion import Glide, Memo
from pcaview.canvas.picking import nearest
from pcaview.core.arrays import Matrix
from pcaview.core.words import counted, number
from pcaview.live.workspace import Workspace
from pcaview.model.misfits import Misfits, described, frame_of_new_rows, misfits
from pcaview.views.base import Picture
from pcaview.views.legend import Key

_ARM = 3.6
# So many in sight would bury the map: rings give way to small crosses, and crosses to specks.
_MOST_RINGS, _MOST_CROSSES, _MOST_SMALL = 100, 600, 4000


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
        frame = self.frame
        if not (new := frame.new):
            return
        pixels, judged = view.pixels(self._glide.toward(canvas, points, following)), self.judged
        flagged = judged.found.flagged if judged else np.zeros(pixels.shape[1], bool)
        with canvas.clipped(view.area):
            for which in (False, True):
                _draw_within(canvas, view.area, pixels[:, flagged == which], which)

        def tip(at: QPointF) -> Tip | None:
            if (drawn := nearest(pixels, at)) is None:
                return None
            name = frame_of_new_rows(frame).row_name(int(new.data.rows[drawn]))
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


def _draw_within(canvas: Canvas, area: QRectF, pixels: Matrix, flagged: bool) -> None:
    (x, y), (left, top, right, bottom) = pixels, edges(area)
    pixels = pixels[:, (left < x) & (x < right) & (top < y) & (y < bottom)]
    if pixels.shape[1] <= (_MOST_RINGS if flagged else _MOST_CROSSES):
        _draw_crosses(canvas, pixels, flagged)
        return
    # A crowd is stamped into an image, which costs a fraction of stroking it.
    width, height = int(right) + 5, int(bottom) + 5
    image, (columns, rows) = np.zeros((height, width), np.uint32), pixels.astype(np.intp)
    ink = QColor(canvas.theme.contrast if flagged else canvas.theme.ink).rgba()
    for step in range(5) if pixels.shape[1] <= _MOST_SMALL else [2]:
        image[rows + step, columns + step] = image[rows + step, columns + 4 - step] = ink
    canvas.image(QRectF(-2, -2, width, height), image)


def _draw_crosses(canvas: Canvas, pixels: Matrix, flagged: bool) -> None:
    theme = canvas.theme
    color = theme.contrast if flagged else theme.ink
    for x, y in pixels.T.tolist() if flagged else ():
        canvas.circle(QPointF(x, y), 2 * _ARM, theme.paper, color, 1.5)
    for ink, width in ((theme.paper, 3.4), (color, 1.6)):
        for reach in _ARM * np.array([[[1], [1]], [[1], [-1]]]):
            canvas.segments(pixels - reach, pixels + reach, ink, width)
