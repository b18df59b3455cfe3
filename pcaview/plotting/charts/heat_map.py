"""A matrix with named rows and columns, whose numbers are shown as colours."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from pcaview.core.arrays import Matrix
from pcaview.plotting.annotations.text import LINE, text_width
from pcaview.plotting.axes.axis_item import Ticks, widest
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import Zoom
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.color_bar import ColorScale, draw_color_bar
from pcaview.plotting.charts.images import color_table
from pcaview.plotting.interaction.handle import Tooltip
from pcaview.plotting.theme import GAP, TextStyle

_WIDEST_CELL, _TALLEST_CELL, _LEAST_WRITTEN = 96, 44, 14  # pixels
_FEW_COLUMNS = 12  # which are always all in sight


def draw_heat_map(
    canvas: Canvas,
    area: QRectF,
    rows: Sequence[str],
    columns: Sequence[str],
    values: Matrix,
    scale: ColorScale,
) -> None:
    """`values` is (rows, columns). Names are thinned to fit."""
    left = min(widest(rows), area.width() * 0.3) + GAP
    width = min((area.width() - left) / len(columns), _WIDEST_CELL)
    upright = widest(columns) > width - 4
    top = min(widest(columns), area.height() * 0.25) + GAP if upright else LINE + 4
    height = min((area.height() - top - LINE - GAP) / len(rows), _TALLEST_CELL)
    grid = QRectF(area.left() + left, area.top() + top, width * len(columns), height * len(rows))
    grid.translate((area.right() - grid.right()) / 2, 0)

    name, across = scale.name, len(columns) > _FEW_COLUMNS or len(columns) == len(rows)
    bounds = (-0.5, len(columns) - 0.5, -0.5, len(rows) - 0.5)
    plot = add_plot(
        canvas,
        Zoom(scale.workspace, name, (name * across, name)),
        grid.adjusted(-left, -top, 0, 0),
        bounds,
        x_ticks=Ticks(names=columns, upright=upright),
        y_ticks=Ticks(names=rows),
        limits=bounds,
        inner=grid,
        matrix=True,
    )
    down, along = _cells(plot.top, plot.bottom), _cells(plot.left, plot.right)
    seen = values[down, along]
    texts = _texts(plot, seen, scale.write)
    # Pale enough for any numbers on it to be read.
    colors = color_table(canvas.theme, True, 0.62 if texts else 1)
    place = QRectF(along.start - 0.5, down.start - 0.5, *seen.shape[::-1])
    plot.image(_strongest(seen, int(plot.area.height())), place, scale.limits, colors)
    for (row, column), text in texts.items():
        at = plot.pixel(along.start + column, down.start + row)
        plot.overlay.text(at, text, None, TextStyle.SMALL, 0.5)
    stops = [QColor(*color) for color in colors[::127].tolist()]
    draw_color_bar(canvas, QPointF(grid.center().x(), grid.bottom() + LINE), scale, stops)

    def tip(at: QPointF) -> Tooltip:
        column, row = np.rint(plot.data(at)).astype(int).clip(0, np.array(values.shape[::-1]) - 1)
        return Tooltip(rows[row], [(columns[column], scale.write(values.item(row, column)))])

    plot.add_gestures(tip=tip)


def _cells(low: float, high: float) -> slice:
    """Those that are at least partly in this range."""
    return slice(max(math.floor(low + 0.501), 0), math.ceil(high + 0.499))


def _texts(plot: Plot, values: Matrix, write: Callable[[float], str]) -> dict[tuple[int, ...], str]:
    """For every cell, or for none if any would not fit."""
    width, height = plot.scale
    if min(width / 2, height) < _LEAST_WRITTEN:
        return {}
    texts = {cell: write(float(value)) for cell, value in np.ndenumerate(values)}
    return (
        texts
        if max(text_width(text, TextStyle.SMALL) for text in texts.values()) + 6 < width
        else {}
    )


def _strongest(values: Matrix, most: int) -> Matrix:
    """With more rows than pixels, each band of rows shows its strongest, so that none is lost."""
    if len(values) <= most:
        return values
    starts = np.arange(most) * len(values) // most
    high, low = np.fmax.reduceat(values, starts), np.fmin.reduceat(values, starts)
    return np.where(high > -low, high, low)
