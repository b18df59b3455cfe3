"""Named rows of bars, in one column or several."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.canvas.canvas import LINE, Canvas, text_width
from pcaview.canvas.handle import Cursor, Handle, Pointer, Tip
from pcaview.canvas.layout import beside
from pcaview.canvas.theme import GAP, Type
from pcaview.core.arrays import Matrix
from pcaview.core.words import fixed

_TIGHTEST, _LOOSEST = 16, 28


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
) -> None:
    """`values` is (titles, names). `reach` fills each column; if negative, to both sides."""
    theme, head = canvas.theme, LINE * any(titles)
    pitch = min((area.height() - head) / max(len(names), 1), _LOOSEST)
    widest = max((text_width(name[:200], Type.SMALL) for name in names), default=0)
    label = min(widest, area.width() * 0.48)
    columns = beside(area.adjusted(label + GAP, 0, 0, 0), *[1] * len(titles), gap=GAP)
    reach = reach or [float(np.nanmax(np.abs(values), initial=0))] * len(titles)
    signed, top = bool((values < 0).any()) or reach[0] < 0, area.top() + head
    figure = max((text_width(write(v), Type.SMALL) for v in values.ravel().tolist()), default=0) + 4
    written = columns[0].width() > figure * (2.4 if signed else 2)

    for row, name in enumerate(names):
        strip = QRectF(area.left(), top + row * pitch, area.width(), pitch)
        lines = [(title, write(value)) for title, value in zip(titles, values[:, row], strict=True)]

        def tip(_: QPointF, name: str = name, lines: list[tuple[str, str]] = lines) -> Tip:
            return Tip(name, lines + [(advice, "")] * bool(advice))

        def clicked(_: Pointer, row: int = row) -> None:
            if click:
                click(row)

        cursor = Cursor.PointingHandCursor if click else None
        if canvas.offer(Handle(("bar", *titles, name), strip, cursor, tip, click=clicked)):
            canvas.box(strip, theme.grid, radius=3)
        at = QPointF(area.left() + label, strip.center().y())
        canvas.text(at, name, type_=Type.SMALL, align=1, width=label)

    for title, column, bars, full in zip(titles, columns, values, reach, strict=True):
        zero = round(column.center().x() if signed else column.left())
        length = column.right() - zero - figure * (written and not signed)
        heading = QPointF(zero, area.top() + LINE / 2 - 2)
        canvas.text(heading, title, theme.muted, Type.SMALL, signed / 2, column.width())
        for row, value in enumerate(np.nan_to_num(bars).tolist()):
            y, half = top + (row + 0.5) * pitch, min(pitch * 0.33, 7)
            bar = QRectF(zero, round(y - half), value / abs(full or 1) * length, round(2 * half))
            canvas.box(bar, theme.accent if value >= 0 else theme.contrast)
            if written and signed:  # on the empty side of the line
                at = QPointF(zero + (-4 if value >= 0 else 4), y)
                canvas.text(at, write(value), theme.muted, Type.SMALL, float(value >= 0))
            elif written:
                canvas.text(QPointF(bar.right() + 4, y), write(value), theme.muted, Type.SMALL)
        foot = QPointF(zero, top + pitch * len(names))
        canvas.line(QPointF(zero, top), foot, theme.muted)
