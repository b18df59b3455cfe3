"""Which points a click or a lasso means. Points are (2, n), in pixels."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from pcaview.canvas.bulk import polygon
from pcaview.core.arrays import Mask, Matrix

_REACH = 9


def nearest(pixels: Matrix, at: QPointF, visible: Mask | None = None) -> int | None:
    close = np.flatnonzero(np.abs(pixels[0] - at.x()) < _REACH)
    close = close if visible is None else close[visible[close]]
    distances = np.hypot(pixels[0, close] - at.x(), pixels[1, close] - at.y())
    return int(close[distances.argmin()]) if (distances < _REACH).any() else None


def enclosed(pixels: Matrix, outline: Matrix, area: QRectF) -> Mask:
    """Inside both `outline` and `area`. A stencil makes the cost the same for any outline."""
    width, height = int(area.right()) + 2, int(area.bottom()) + 2
    stencil = np.zeros((height, width), np.uint8)
    image = QImage(stencil.data, width, height, width, QImage.Format.Format_Alpha8)
    with QPainter(image) as painter:
        painter.setClipRect(area.adjusted(1, 1, 0, 0))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(Qt.GlobalColor.black)
        painter.drawPolygon(polygon(outline), Qt.FillRule.WindingFill)
    x, y = pixels[0].clip(0, width - 1), pixels[1].clip(0, height - 1)
    return stencil.ravel().take(y.astype(np.int32) * width + x.astype(np.int32)) > 0
