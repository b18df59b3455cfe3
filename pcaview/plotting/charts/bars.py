"""Named rows of bars, in one column or several."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Indices, Matrix
from pcaview.plotting.annotations.text import LINE, text_width
from pcaview.plotting.axes.axis_item import widest
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_bare_plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Cursor, Handle, Pointer, Tooltip
from pcaview.plotting.layout import beside
from pcaview.plotting.theme import GAP, TextStyle
from pcaview.runtime.formatting import fixed

_TIGHTEST, _LOOSEST, _LOOSEST_ALONE = 16, 28, 72


def room_for(area: QRectF, titled: bool = True) -> int:
    return max(1, int((area.height() - LINE * titled) // _TIGHTEST))


def draw_bars(
    canvas: Canvas,
    area: QRectF,
    names: Sequence[str],
    titles: Sequence[str],
    values: Matrix,
    write: Callable[[float], str] = fixed,
    reach: Sequence[float] | None = None,
    click: Callable[[int], None] | None = None,
    advice: str = "",
    intervals: Matrix | None = None,
    alone: bool = False,
) -> None:
    """`values` is (titles, names). `reach` fills each column; if negative, to both sides.

    `intervals`, (2, titles, names), are drawn as error bars. A chart that is `alone` on a slide or
    a page spreads a few rows over more of it.
    """
    theme, head = canvas.theme, LINE * any(titles)
    pitch = min((area.height() - head) / max(len(names), 1), _LOOSEST_ALONE if alone else _LOOSEST)
    label = min(widest(names), area.width() * 0.48)
    columns = beside(area.adjusted(label + GAP, 0, 0, 0), *[1] * len(titles), gap=GAP)
    reach = reach or [float(np.nanmax(np.abs(values), initial=0))] * len(titles)
    signed, top = bool((values < 0).any() or reach[0] < 0), area.top() + head
    figure = (
        max((text_width(write(v), TextStyle.SMALL) for v in values.ravel().tolist()), default=0) + 4
    )
    written = intervals is None and columns[0].width() > figure * (2.4 if signed else 2)

    for row, name in enumerate(names):
        strip = QRectF(area.left(), top + row * pitch, area.width(), pitch)
        lines = [(title, write(value)) for title, value in zip(titles, values[:, row], strict=True)]

        def tip(_: QPointF, name: str = name, lines: list[tuple[str, str]] = lines) -> Tooltip:
            return Tooltip(name, lines + [(advice, "")] * bool(advice))

        def clicked(_: Pointer, row: int = row) -> None:
            if click:
                click(row)

        cursor = Cursor.PointingHandCursor if click else None
        if canvas.add_handle(Handle(("bar", *titles, name), strip, cursor, tip, click=clicked)):
            canvas.box(strip, theme.grid, radius=3)
        at = QPointF(area.left() + label, strip.center().y())
        canvas.text(at, name, type_=TextStyle.SMALL, align=1, width=label)

    rows, half = np.arange(len(names)), min(0.33, max(7 / pitch, 0.25))
    for which, (title, column, each, full) in enumerate(
        zip(titles, columns, values, reach, strict=True)
    ):
        place = QRectF(column.left(), top, column.width(), pitch * len(names))
        place.adjust(0, 0, -figure * (written and not signed), 0)
        each, full = np.nan_to_num(each), abs(full) or 1
        bounds = (-full * signed, full, -0.5, len(names) - 0.5)
        plot = add_bare_plot(canvas, "bars", place, bounds, matrix=True)
        for at, color in ((each >= 0, theme.accent), (each < 0, theme.contrast)):
            plot.bars([0 * rows[at], rows[at] - half], [each[at], rows[at] + half], color)
        if intervals is not None:
            draw_error_bars(plot, rows, intervals[:, which], half / 2, lying=True)
        zero = plot.pixel(0, -0.5)
        canvas.line(zero, plot.pixel(0, len(names) - 0.5), theme.muted)
        heading = QPointF(zero.x(), area.top() + LINE / 2 - 2)
        canvas.text(heading, title, theme.muted, TextStyle.SMALL, signed / 2, column.width())
        for row, value in enumerate(each.tolist() if written else ()):
            before = signed and value >= 0  # a signed value is on the empty side of the line
            start = plot.pixel(0 if signed else value, row) + QPointF(-4 if before else 4, 0)
            canvas.text(start, write(value), theme.muted, TextStyle.SMALL, before)


def draw_error_bars(
    plot: Plot, places: Indices, ends: Matrix, cap: float, lying: bool = False
) -> None:
    """`ends` is (2, places), and NaN where there is no interval."""
    known = np.isfinite(ends).all(axis=0)
    at, (low, high) = places[known], ends[:, known]
    starts = np.array([np.r_[at, at - cap, at - cap], np.r_[low, low, high]])
    stops = np.array([np.r_[at, at + cap, at + cap], np.r_[high, low, high]])
    if known.any():
        order = slice(None, None, -1 if lying else 1)
        plot.segments(starts[order], stops[order], plot.canvas.theme.foreground, 1.2)
