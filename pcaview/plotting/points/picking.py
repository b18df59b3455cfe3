"""Which points a click or a lasso means."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from pcaview.core.arrays import Mask, Matrix, block_slices, chunk_slices
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.qt_arrays import polygon
from pcaview.runtime.threads import for_each

_REACH = 9


def nearest(pixels: Points, at: QPointF, visible: Mask | None = None) -> int | None:
    least, found = _REACH**2, None
    for run in chunk_slices(len(pixels)):
        x, y = pixels[run]
        squares = (x - at.x()) ** 2 + (y - at.y()) ** 2
        squares = squares if visible is None else np.where(visible[run], squares, np.inf)
        if squares[best := int(squares.argmin())] < least:
            least, found = squares[best], run.start + best
    return found


def enclosed(pixels: Points, outline: Matrix, area: QRectF) -> Mask:
    """Inside both `outline` and `area`. A stencil makes the cost the same for any outline."""
    width, height = int(area.right()) + 2, int(area.bottom()) + 2
    stencil = np.zeros((height, width), np.uint8)
    image = QImage(stencil.data, width, height, width, QImage.Format.Format_Alpha8)
    with QPainter(image) as painter:
        painter.setClipRect(area.adjusted(1, 1, 0, 0))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(Qt.GlobalColor.black)
        painter.drawPolygon(polygon(outline), Qt.FillRule.WindingFill)
    inside = np.empty(len(pixels), bool)

    def work(rows: slice) -> None:
        x, y = pixels[rows]
        cells = y.clip(0, height - 1).astype(np.int32) * width
        inside[rows] = stencil.ravel().take(cells + x.clip(0, width - 1).astype(np.int32))

    for_each(work, block_slices(len(inside), 2), "Selecting")
    return inside
