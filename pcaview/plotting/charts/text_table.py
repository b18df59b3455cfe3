"""A small table of text, drawn as part of a view."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QPointF, QRectF

from pcaview.plotting.annotations.text import LINE, text_width
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import GAP, TextStyle

ROW_HEIGHT = LINE + 3


def draw_table(
    canvas: Canvas,
    area: QRectF,
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    strong: Collection[tuple[int, int]] = (),
) -> None:
    """The first column holds names. Rows and columns that do not fit are left out, and counted."""
    theme, room = canvas.theme, max(int(area.height() // ROW_HEIGHT) - 1, 2)
    shown = rows if len(rows) <= room else rows[: room - 1]
    widths = [
        max(text_width(it, TextStyle.STRONG) for it in column) + 2 * GAP
        for column in zip(header, *shown, strict=True)
    ]
    widths[0] = min(widths[0], max(area.width() * 0.3, area.width() - sum(widths[1:])))
    while sum(widths) > area.width() + 1 and len(widths) > 2:
        widths.pop()
    for at, cells in enumerate([header, *shown]):
        y, x = area.top() + (at + 0.5) * ROW_HEIGHT, area.left()
        for column, (text, width) in enumerate(zip(cells, widths, strict=False)):
            style = TextStyle.STRONG if (at - 1, column) in strong else TextStyle.BODY
            place = QPointF(x + width * bool(column), y)
            canvas.text(place, text, None if at else theme.muted, style, bool(column), width)
            x += width
    rule = area.top() + ROW_HEIGHT
    canvas.line(QPointF(area.left(), rule), QPointF(area.left() + sum(widths), rule), theme.border)
    if len(shown) < len(rows):
        foot = QPointF(area.left(), area.top() + (len(shown) + 1.5) * ROW_HEIGHT)
        more = f"The report has {len(rows) - len(shown):,} more."
        canvas.text(foot, more, theme.muted, TextStyle.SMALL)
