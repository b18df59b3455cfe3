"""A4 pages of text and pictures. They are drawn as figures are, so they stay vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from pcaview.export.rendering import PageSize, as_pages
from pcaview.plotting.annotations.text import LINE, wrapped
from pcaview.plotting.canvas import Canvas, Drawing
from pcaview.plotting.theme import LIGHT, TextStyle, Theme

A4 = PageSize(210, 297, 300, 9)
TEXT_AREA = A4.area.adjusted(68, 64, -68, -72)
LEADING = LINE + 2


@dataclass(frozen=True)
class Box:
    """A piece that is never split between pages."""

    height: float
    draw: Drawing
    above: float = 0  # which is left out at the top of a later page
    needs: float = 0  # room after it, for what it must not be parted from


def paged_pdf(boxes: Sequence[Box], theme: Theme = LIGHT) -> bytes:
    """The boxes are drawn one at a time, in order."""
    pages: list[list[Drawing]] = [[]]
    y = TEXT_AREA.top()
    for box, following in zip(boxes, [*boxes[1:], boxes[-1]], strict=True):
        y += box.above
        needs = box.needs and max(box.needs, following.above + following.height + following.needs)
        if y + box.height + needs > TEXT_AREA.bottom():
            pages.append([])
            y = TEXT_AREA.top()
        place = QRectF(TEXT_AREA.left(), y, TEXT_AREA.width(), box.height)
        pages[-1].append(partial(_draw_box, box, place))
        y += box.height
    for number, page in enumerate(pages, 1):
        page.append(partial(_draw_foot, f"{number} of {len(pages)}"))
    return as_pages(A4, pages, theme)


def text_lines(
    text: str,
    type_: TextStyle = TextStyle.BODY,
    color: str = LIGHT.foreground,
    above: float = 0,
    leading: float = LEADING,
    needs: float = 0,
    bar: str = "",
) -> Iterator[Box]:
    indent = 12 * bool(bar)

    def draw(line: str, canvas: Canvas, area: QRectF) -> None:
        if bar:
            canvas.box(QRectF(area.left(), area.top(), 2.5, area.height() + 0.3), bar)
        at = QPointF(area.left() + indent, area.center().y())
        canvas.text(at, line, color, type_, width=area.width() - indent)

    for at, line in enumerate(wrapped(text, TEXT_AREA.width() - indent, type_)):
        yield Box(leading, partial(draw, line), *((0, 0) if at else (above, needs)))


def _draw_box(box: Box, place: QRectF, canvas: Canvas, _: QRectF) -> None:
    canvas.compact = True  # Qt holds the GIL while it packs a page's shapes
    box.draw(canvas, place)


def _draw_foot(text: str, canvas: Canvas, page: QRectF) -> None:
    at = QPointF(page.center().x(), page.bottom() - 40)
    canvas.text(at, text, LIGHT.muted, TextStyle.SMALL, 0.5)
