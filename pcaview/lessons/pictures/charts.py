"""Tables, bar charts and histograms."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Vector
from pcaview.lessons.dataset import Dataset
from pcaview.lessons.pictures.scatter import add_axes, draw_label
from pcaview.lessons.typesetting import draw_text, text_height
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.axes.axis_item import PERCENTAGES, WHOLE_NUMBERS
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.layout import beside
from pcaview.plotting.theme import GAP, TIGHT, TextStyle, faded
from pcaview.runtime.formatting import fixed

_TIGHTEST_ROW, _LOOSEST_ROW = 15, 26


def draw_table(
    canvas: Canvas,
    area: QRectF,
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    marked: int | None = None,
) -> list[QRectF]:
    """As many rows as fit, with one column `marked`. Returns their places."""
    theme = canvas.theme
    widths = [
        max(text_width(word, TextStyle.STRONG) for word in name.split()) + 10 for name in header
    ]
    columns = [each.adjusted(4, 0, -4, 0) for each in beside(area, *widths, gap=0)]
    heads = [
        text_height(f"*{name}*", each.width()) for name, each in zip(header, columns, strict=True)
    ]
    top = area.top() + max(heads) + TIGHT
    rows = rows[: int((area.bottom() - top) // _TIGHTEST_ROW)]
    pitch = min((area.bottom() - top) / max(len(rows), 1), _LOOSEST_ROW)
    places = [QRectF(area.left(), top + at * pitch, area.width(), pitch) for at in range(len(rows))]
    for place in places[1::2]:
        canvas.box(place, theme.panel)
    canvas.line(QPointF(area.left(), top), QPointF(area.right(), top), theme.foreground, 1.3)
    for at, (name, column) in enumerate(zip(header, columns, strict=True)):
        color, style = (
            (theme.accent, TextStyle.STRONG) if at == marked else (theme.foreground, TextStyle.BODY)
        )
        draw_text(canvas, column.adjusted(0, max(heads) - heads[at], 0, 0), f"*{name}*", color, 0.5)
        right = (
            column.center().x() + max((text_width(row[at], style) for row in rows), default=0) / 2
        )
        for row, place in zip(rows, places, strict=True):
            canvas.text(QPointF(right, place.center().y()), row[at], color, style, 1)
    return places


def draw_bar_chart(
    canvas: Canvas,
    area: QRectF,
    title: str,
    names: Sequence[str],
    values: ArrayLike,
    write: Callable[[float], str] = fixed,
    growth: float = 1,
    limits: tuple[float, float] = (0, 0),
) -> None:
    """Horizontal bars, as many as fit. Negative ones point left, in the contrasting colour."""
    theme = canvas.theme
    area = area.adjusted(0, draw_text(canvas, area, f"*{title}*", align=0.5) + TIGHT, 0, 0)
    numbers = np.asarray(values, float)[: max(int(area.height() // _TIGHTEST_ROW), 1)]
    names, pitch = names[: len(numbers)], min(area.height() / len(numbers), 56)
    label = min(max(map(text_width, names)), area.width() * (0.36 if pitch > 32 else 0.6))
    figure = max(text_width(write(value), TextStyle.STRONG) for value in numbers) + TIGHT
    low, high = min(numbers.min(), limits[0]), max(numbers.max(), limits[1])
    unit = (area.width() - label - GAP - figure) / (high - low)
    zero, thickness = area.left() + label + GAP - low * unit, min(0.7 * pitch, 28)
    for at, (name, value) in enumerate(zip(names, numbers.tolist(), strict=True)):
        y, length = area.top() + (at + 0.5) * pitch, value * unit * growth
        place = QRectF(area.left(), y - text_height(name, label + 1) / 2, label + 1, pitch)
        draw_text(canvas, place, name, align=1)
        color = theme.accent if round(value, 2) >= 0 else theme.contrast
        canvas.box(QRectF(zero, y - thickness / 2, length, thickness), color)
        canvas.text(
            QPointF(zero + max(length, 0) + TIGHT, y), write(value), color, TextStyle.STRONG
        )
    foot = area.top() + pitch * len(numbers)
    canvas.line(QPointF(zero, area.top()), QPointF(zero, foot), theme.muted, 1.3)


def draw_histograms(
    canvas: Canvas, area: QRectF, values: Vector, data: Dataset, titles: Sequence[str]
) -> None:
    """One for each group, over the range of the values. The second has a dashed outline."""
    edges = np.linspace(values.min(), values.max(), 21)
    counts = [np.histogram(values[data.groups == code], edges)[0] for code in (0, 1)]
    bounds = (*bounds_of(edges[None], 0.03), 0, 1.1 * np.max(counts))
    plot = add_axes(canvas, area, bounds, titles, False, (None, None))
    for code, heights in enumerate(counts):
        color, outline = canvas.theme.group(code), [edges.repeat(2), np.r_[0, heights.repeat(2), 0]]
        plot.curve(outline, color, 1.6, code == 1, faded(color, 0.4))


def draw_scree(
    canvas: Canvas, area: QRectF, shares: Vector, k: int, titles: Sequence[str], total: str = ""
) -> Plot:
    """The first k bars stand out. Given its name, the cumulative share is drawn as far as k."""
    theme, numbers = canvas.theme, np.arange(1, len(shares) + 1)
    bounds = (0.3, len(shares) + 0.7, 0, 1.03 if total else 1.1 * shares[0])
    plot = add_axes(canvas, area, bounds, titles, False, (WHOLE_NUMBERS, PERCENTAGES))
    for part, color in ((slice(k), theme.accent), (slice(k, None), theme.border)):
        x = numbers[part]
        plot.bars([x - 0.4, 0 * x], [x + 0.4, shares[part]], color)
    if total:
        plot.curve(line := np.array([numbers[:k], shares[:k].cumsum()]), theme.foreground, 2)
        plot.dots(line[:, -1], 3.5, theme.foreground)
        middle = (k + 1) / 2
        draw_label(plot, (middle, np.interp(middle, *line)), total, away=(1, -0.6 if k > 1 else 1))
    return plot
