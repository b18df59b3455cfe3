"""Arrays handed to Qt whole. One Python call for each point would cost more than the drawing."""

from typing import Any

import numpy as np
from PySide6.QtGui import QPainter, QPixmap, QPolygonF
from shiboken6 import Shiboken, VoidPtr

from pcaview.core.arrays import Matrix


def polygon(pixels: Matrix) -> QPolygonF:
    """From (2, n)."""
    result = QPolygonF()
    result.resize(pixels.shape[1])
    if pixels.size:
        memory: Any = VoidPtr(result.data(), 8 * pixels.size, True)  # type: ignore[arg-type, call-arg]
        np.frombuffer(memory, float)[:] = pixels.T.ravel()
    return result


def draw_sprites(
    painter: QPainter, sheet: QPixmap, side: int, cells: Matrix, places: Matrix
) -> None:
    """The squares of `sheet` whose corners are `cells`, centred on `places`. Both are (2, n)."""
    fragments = np.empty((places.shape[1], 10))  # laid out as QPainter::PixmapFragment is
    fragments[:, :2], fragments[:, 2:4], fragments[:, 4:] = (
        places.T,
        cells.T,
        (side, side, 1, 1, 0, 1),
    )
    if len(fragments):
        first: Any = Shiboken.wrapInstance(fragments.ctypes.data, QPainter.PixmapFragment)
        painter.drawPixmapFragments(first, len(fragments), sheet)
