"""A report as A4 pages."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from pcaview.export.pages import LEADING, TEXT_AREA, Box, paged_pdf, text_lines
from pcaview.export.report.contents import Block, Heading, Note, Report, ReportFigure
from pcaview.model.text_tables import TextTable
from pcaview.plotting.annotations.text import LINE, text_width, wrapped
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import GAP, LIGHT, ROOM, TextStyle

_WIDTH, _CELL = TEXT_AREA.width(), 64
_MOST_KEPT_TOGETHER, _MOST_NAME_LINES = 25, 4


def as_pdf(report: Report) -> bytes:
    boxes = [
        *text_lines(report.title, TextStyle.FIGURE, leading=24),
        *text_lines(report.summary, color=LIGHT.muted),
        *(box for block in report.blocks for box in _boxes(block)),
    ]
    return paged_pdf(boxes)


def _boxes(block: Block) -> Iterator[Box]:
    match block:
        case Heading(text):
            yield from text_lines(
                text, TextStyle.STRONG, LIGHT.accent, ROOM * 1.5, needs=3 * LEADING
            )
        case Note(text, caution):
            bar = LIGHT.caution if caution else LIGHT.border
            yield from text_lines("Warning: " * caution + text, above=6, bar=bar)
        case TextTable():
            yield from _table(block)
        case ReportFigure(caption, figure, aspect):
            yield Box(_WIDTH * aspect, figure.draw, ROOM, 3 * LEADING)
            yield from text_lines(caption, TextStyle.SMALL, LIGHT.muted)
        case str():
            yield from text_lines(block, above=6)


def _table(table: TextTable) -> Iterator[Box]:
    every = [table.header, *table.rows]
    names, *cells = (
        max(text_width(text[:200], TextStyle.STRONG) for text in column) + GAP
        for column in zip(*every, strict=True)
    )
    # The numbers get more room if the names can spare it, and less if the page is too narrow.
    spare = (_WIDTH - names - sum(cells)) / len(cells)
    cells = [max(cell, min(cell + spare, _CELL)) for cell in cells]
    cells = [cell * min(0.85 * _WIDTH / sum(cells), 1) for cell in cells]
    names = min(names, _WIDTH - sum(cells))

    def draw(row: int, lines: list[str], canvas: Canvas, area: QRectF) -> None:
        area = area.adjusted(0, 0, names + sum(cells) - _WIDTH, 0)
        at = area.topLeft() + QPointF(0, LEADING / 2)
        for below, line in enumerate(lines):
            style = TextStyle.STRONG if row < 0 else TextStyle.BODY
            canvas.text(at + QPointF(0, below * LINE), line, None, style, width=names)
        for column, text in enumerate(every[row + 1][1:], 1):
            style = TextStyle.STRONG if row < 0 or (row, column) in table.bold else TextStyle.BODY
            right = at + QPointF(names + sum(cells[:column]), 0)
            canvas.text(right, text, None, style, 1, cells[column - 1])
        if row in (-1, table.summary_start):
            canvas.line(area.topLeft(), area.topRight(), LIGHT.foreground, 0.5)
        if row in (-1, len(table.rows) - 1):
            canvas.line(area.bottomLeft(), area.bottomRight(), LIGHT.foreground, 0.5)

    rows = []
    for row, (name, *_) in enumerate(every, -1):
        lines = wrapped(name, names, TextStyle.BODY) or [""]
        lines[_MOST_NAME_LINES - 1 :] = filter(None, [" ".join(lines[_MOST_NAME_LINES - 1 :])])
        rows.append(Box(LEADING + LINE * (len(lines) - 1), partial(draw, row, lines)))
    together = sum(box.height for box in rows[:_MOST_KEPT_TOGETHER]) + LEADING
    yield from text_lines(
        table.title, TextStyle.STRONG, above=ROOM, needs=min(together, TEXT_AREA.height() / 2)
    )
    yield from rows
    yield from text_lines(table.note, TextStyle.SMALL, LIGHT.muted, 4)
