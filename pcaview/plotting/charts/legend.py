"""A row of symbols, each with its meaning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from pcaview.plotting.annotations.text import LINE, text_width
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Handle
from pcaview.plotting.theme import GAP, TIGHT, Color

_SYMBOL = 16  # pixels wide


@dataclass(frozen=True)
class LegendSymbol:
    text: str
    draw: Callable[[QPointF], object]  # which is given the symbol's centre
    tip: str = ""

    @property
    def width(self) -> float:
        return _SYMBOL + TIGHT + text_width(self.text)

    def draw_entry(self, canvas: Canvas, place: QRectF) -> None:
        start = QPointF(place.left(), place.center().y())
        self.draw(start + QPointF(_SYMBOL / 2, 0))
        canvas.text(start + QPointF(_SYMBOL + TIGHT, 0), self.text)
        if self.tip:
            canvas.add_handle(Handle(("legend", self.text), place, tip=self.tip))


def draw_line_symbol(canvas: Canvas, color: Color, dashed: bool, centre: QPointF) -> None:
    half = QPointF(_SYMBOL / 2, 0)
    canvas.line(centre - half, centre + half, color, 2, dashed)


def draw_legend(canvas: Canvas, area: QRectF, symbols: Sequence[LegendSymbol]) -> QRectF:
    """Along the top of `area`, on as many lines as it needs. Returns the room below."""
    x, y = area.left(), area.top()
    for symbol in symbols:
        if x + symbol.width > area.right() and x > area.left():
            x, y = area.left(), y + LINE
        symbol.draw_entry(canvas, QRectF(x, y, symbol.width, LINE))
        x += symbol.width + GAP * 1.5
    return area.adjusted(0, y + LINE + TIGHT - area.top(), 0, 0)
