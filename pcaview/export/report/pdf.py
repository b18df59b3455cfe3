"""A report as A4 pages, drawn in the same scene as the figures so that they stay vectors."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from pcaview.export.rendering import PageSize, as_pages
from pcaview.export.report.contents import Block, Heading, Note, Report, ReportFigure
from pcaview.model.text_tables import TextTable
from pcaview.plotting.annotations.text import LINE, text_width, wrapped
from pcaview.plotting.canvas import Canvas, Drawing
from pcaview.plotting.theme import GAP, LIGHT, ROOM, TextStyle

_A4 = PageSize(210, 297, 300, 9)
_TEXT = _A4.area.adjusted(68, 64, -68, -72)
_WIDTH, _LEADING, _CELL = _TEXT.width(), LINE + 2, 64
_MOST_KEPT_TOGETHER, _MOST_NAME_LINES = 25, 4


@dataclass(frozen=True)
class _Box:
    """A piece that is never split between pages."""

    height: float
    draw: Drawing
    above: float = 0
    needs: float = 0  # room after it, for what it must not be parted from


def as_pdf(report: Report) -> bytes:
    boxes = [
        *_lines(report.title, TextStyle.FIGURE, leading=24),
        *_lines(report.summary, color=LIGHT.muted),
        *(box for block in report.blocks for box in _boxes(block)),
    ]
    pages: list[list[tuple[QRectF, Drawing]]] = [[]]
    y = _TEXT.top()
    for box, following in zip(boxes, [*boxes[1:], boxes[-1]], strict=True):
        y += box.above
        needs = box.needs and max(box.needs, following.above + following.height + following.needs)
        if y + box.height + needs > _TEXT.bottom():
            pages.append([])
            y = _TEXT.top()
        pages[-1].append((QRectF(_TEXT.left(), y, _WIDTH, box.height), box.draw))
        y += box.height

    def draw(number: int, canvas: Canvas, area: QRectF) -> None:
        canvas.compact = True  # Qt holds the GIL while it packs a page's shapes
        for place, drawing in pages[number]:
            drawing(canvas, place)
        foot = QPointF(area.center().x(), area.bottom() - 40)
        canvas.text(foot, f"{number + 1} of {len(pages)}", LIGHT.muted, TextStyle.SMALL, 0.5)

    return as_pages(_A4, [partial(draw, number) for number in range(len(pages))])


def _boxes(block: Block) -> Iterator[_Box]:
    match block:
        case Heading(text):
            yield from _lines(text, TextStyle.STRONG, LIGHT.accent, ROOM * 1.5, needs=3 * _LEADING)
        case Note(text, caution):
            bar = LIGHT.caution if caution else LIGHT.border
            yield from _lines("Warning: " * caution + text, above=6, bar=bar)
        case TextTable():
            yield from _table(block)
        case ReportFigure(caption, figure, aspect):
            yield _Box(_WIDTH * aspect, figure.draw, ROOM, 3 * _LEADING)
            yield from _lines(caption, TextStyle.SMALL, LIGHT.muted)
        case str():
            yield from _lines(block, above=6)


def _lines(
    text: str,
    type_: TextStyle = TextStyle.BODY,
    color: str = LIGHT.foreground,
    above: float = 0,
    leading: float = _LEADING,
    needs: float = 0,
    bar: str = "",
) -> Iterator[_Box]:
    indent = 12 * bool(bar)

    def draw(line: str, canvas: Canvas, area: QRectF) -> None:
        if bar:
            canvas.box(QRectF(area.left(), area.top(), 2.5, area.height() + 0.3), bar)
        at = QPointF(area.left() + indent, area.center().y())
        canvas.text(at, line, color, type_, width=_WIDTH - indent)

    for at, line in enumerate(wrapped(text, _WIDTH - indent, type_)):
        yield _Box(leading, partial(draw, line), *((0, 0) if at else (above, needs)))


def _table(table: TextTable) -> Iterator[_Box]:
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
        at = area.topLeft() + QPointF(0, _LEADING / 2)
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
        rows.append(_Box(_LEADING + LINE * (len(lines) - 1), partial(draw, row, lines)))
    together = sum(box.height for box in rows[:_MOST_KEPT_TOGETHER]) + _LEADING
    yield from _lines(
        table.title, TextStyle.STRONG, above=ROOM, needs=min(together, _TEXT.height() / 2)
    )
    yield from rows
    yield from _lines(table.note, TextStyle.SMALL, LIGHT.muted, 4)
