"""Numbers as colour: heat maps and small images."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from pcaview.canvas.canvas import LINE, Canvas, text_width
from pcaview.canvas.handle import Handle, Tip
from pcaview.canvas.theme import GAP, Theme, Type
from pcaview.core.arrays import Matrix


def tinted(theme: Theme, values: Matrix, signed: bool) -> NDArray[np.uint32]:
    """From -1 to 1 between the two accents if `signed`; otherwise from 0 to 1 in ink."""
    colors = (theme.contrast, theme.panel, theme.accent if signed else theme.ink)
    stops = np.array([QColor(color).toTuple()[:3] for color in colors])  # type: ignore[index]
    values = np.nan_to_num(values).clip(-signed, 1)
    red, green, blue = (np.interp(values, [-1, 0, 1], stop).astype(np.uint32) for stop in stops.T)
    return (0xFF000000 | red << 16 | green << 8 | blue).astype(np.uint32)


def draw_image(canvas: Canvas, area: QRectF, values: Matrix, signed: bool) -> QRectF:
    """With square pixels, as large as fits. Returns where it went."""
    height, width = values.shape
    side = min(area.width() / width, area.height() / height)
    place = QRectF(0, 0, side * width, side * height)
    place.moveCenter(area.center())
    _draw_cells(canvas, place := QRectF(place.toRect()), values, signed)
    return place


def draw_heat_map(
    canvas: Canvas,
    area: QRectF,
    rows: Sequence[str],
    columns: Sequence[str],
    values: Matrix,
    write: Callable[[float], str],
    reach: float,
) -> None:
    """`values` is (rows, columns); `reach` gets the full colour. Names are thinned to fit."""
    theme = canvas.theme
    left = min(_widest(rows), area.width() * 0.3) + GAP
    width = min((area.width() - left) / len(columns), 96)
    upright = _widest(columns) > width - 4
    top = min(_widest(columns), area.height() * 0.25) + GAP if upright else LINE + 4
    height = min((area.height() - top - LINE - GAP) / len(rows), 44)
    grid = QRectF(area.left() + left, area.top() + top, width * len(columns), height * len(rows))
    grid = QRectF(grid.translated((area.right() - grid.right()) / 2, 0).toRect())
    shares = values / (reach or 1)
    # More rows than pixels: each band shows its strongest, so that none goes unseen.
    bands = np.array_split(shares, min(len(rows), max(int(grid.height()), 1)))
    strongest = [np.take_along_axis(b, np.abs(b).argmax(axis=0)[None], 0)[0] for b in bands]
    written = height >= 14 and all(
        text_width(write(value), Type.SMALL) + 6 < width for value in values.ravel().tolist()
    )
    strength = 0.62 if written else 1  # pale enough for ink to be read on it
    _draw_cells(canvas, grid, np.array(strongest) * strength, True)

    def centre(row: float, column: float) -> QPointF:
        return grid.topLeft() + QPointF((column + 0.5) * width, (row + 0.5) * height)

    for row in range(0, len(rows), int(13 // max(height, 1e-9)) + 1):
        at = QPointF(grid.left() - GAP, centre(row, 0).y())
        canvas.text(at, rows[row], None, Type.SMALL, 1, left - GAP)
    for column in range(0, len(columns), int(13 // max(width, 1e-9)) + 1):
        at = QPointF(centre(0, column).x(), grid.top() - (6 if upright else 11))
        room = top - GAP if upright else width
        canvas.text(at, columns[column], None, Type.SMALL, 0 if upright else 0.5, room, upright)
    if (
        height >= 14
        and width > max(text_width(write(v), Type.SMALL) for v in values.ravel().tolist()) + 6
    ):
        for (row, column), value in np.ndenumerate(values):
            canvas.text(centre(row, column), write(float(value)), None, Type.SMALL, 0.5)

    key = QRectF(grid.center().x() - 50, grid.bottom() + GAP + 3, 100, 9)
    ramp = np.linspace(-1, 1, 50)[None]
    _draw_cells(canvas, key, ramp * strength, True)
    for x, end, align in ((key.left() - 6, -reach, 1), (key.right() + 6, reach, 0)):
        canvas.text(QPointF(x, key.center().y()), write(end), theme.muted, Type.SMALL, align)

    def tip(at: QPointF) -> Tip:
        row = min(int((at.y() - grid.top()) / height), len(rows) - 1)
        column = min(int((at.x() - grid.left()) / width), len(columns) - 1)
        return Tip(rows[row], [(columns[column], write(values[row, column]))])

    canvas.offer(Handle(("heat", area.left()), grid, tip=tip))


def _draw_cells(canvas: Canvas, area: QRectF, values: Matrix, signed: bool) -> None:
    pixels = tinted(canvas.theme, values, signed)
    if not canvas.live:
        # Viewers smooth a small image when they enlarge it.
        for axis, length in enumerate((area.height(), area.width())):
            pixels = pixels.repeat(max(1, int(3 * length / pixels.shape[axis])), axis)
    canvas.image(area, pixels)
    canvas.box(area.translated(0.5, 0.5).adjusted(-1, -1, 0, 0), None, canvas.theme.border)


def _widest(names: Sequence[str]) -> float:
    return max(text_width(name[:200], Type.SMALL) for name in names[:: len(names) // 100 + 1])
