"""A report as A4 pages, drawn in the same scene as the figures so that they stay vectors."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from pcaview.export.rendering import PageSize, as_pages
from pcaview.export.report.contents import Block, Heading, Note, Report, ReportFigure, ReportTable
from pcaview.plotting.annotations.text import LINE, text_width, wrapped
from pcaview.plotting.canvas import Canvas, Drawing
from pcaview.plotting.theme import GAP, LIGHT, ROOM, TextStyle

_A4 = PageSize(210, 297, 300, 9)
_TEXT = _A4.area.adjusted(68, 64, -68, -72)
_WIDTH, _LEADING, _CELL = _TEXT.width(), LINE + 2, 72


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
        case ReportTable(caption, header, rows):
            whole = (len(rows) + 3) * (_LEADING + 2)
            yield from _lines(caption, TextStyle.SMALL, LIGHT.muted, ROOM, needs=whole)
            names = max(text_width(row[0][:200]) for row in rows) + ROOM
            cell = max(_CELL, *(text_width(each, TextStyle.STRONG) + ROOM for each in header))
            width = min(names + cell * (len(header) - 1), _WIDTH)
            for row in (header, *rows):
                yield _Box(_LEADING + 2, partial(_draw_row, row, row is header, width, cell))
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


def _draw_row(
    cells: list[str], is_header: bool, width: float, cell: float, canvas: Canvas, area: QRectF
) -> None:
    area = area.adjusted(0, 0, width - _WIDTH, 0)
    name, *numbers = cells
    type_, y = TextStyle.STRONG if is_header else TextStyle.BODY, area.center().y()
    canvas.text(QPointF(area.left(), y), name, width=width - cell * len(numbers) - GAP)
    for at, text in enumerate(reversed(numbers)):
        canvas.text(QPointF(area.right() - at * cell, y), text, None, type_, 1)
    rule = LIGHT.foreground if is_header else LIGHT.border
    canvas.line(area.bottomLeft(), area.bottomRight(), rule, 0.5)
