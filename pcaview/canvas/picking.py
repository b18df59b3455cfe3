"""Which points a click or a lasso means."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from pcaview.canvas.bulk import polygon
from pcaview.core.arrays import Mask, Matrix, cut, runs
from pcaview.core.cores import for_each

Place = Callable[[Matrix], Matrix]  # from points to (2, n) pixels

_REACH = 9


def nearest(
    points: Matrix, at: QPointF, visible: Mask | None = None, place: Place = np.asarray
) -> int | None:
    least, found = _REACH**2, None
    for run in runs(points.shape[1]):
        x, y = place(points[:, run])
        squares = (x - at.x()) ** 2 + (y - at.y()) ** 2
        squares = squares if visible is None else np.where(visible[run], squares, np.inf)
        if squares[best := int(squares.argmin())] < least:
            least, found = squares[best], run.start + best
    return found


def enclosed(points: Matrix, outline: Matrix, area: QRectF, place: Place) -> Mask:
    """Inside both `outline` and `area`. A stencil makes the cost the same for any outline."""
    width, height = int(area.right()) + 2, int(area.bottom()) + 2
    stencil = np.zeros((height, width), np.uint8)
    image = QImage(stencil.data, width, height, width, QImage.Format.Format_Alpha8)
    with QPainter(image) as painter:
        painter.setClipRect(area.adjusted(1, 1, 0, 0))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(Qt.GlobalColor.black)
        painter.drawPolygon(polygon(outline), Qt.FillRule.WindingFill)
    inside = np.empty(points.shape[1], bool)

    def work(rows: slice) -> None:
        x, y = place(points[:, rows])
        cells = y.clip(0, height - 1).astype(np.int32) * width
        inside[rows] = stencil.ravel().take(cells + x.clip(0, width - 1).astype(np.int32))

    for_each(work, cut(len(inside), 2), "Selecting")
    return inside
