"""Formulas: a row of words and matrices."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from pcaview.plotting.annotations.layer import polyline
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import Color, TextStyle

_SPACE, _ROW = 6, 15


@dataclass(frozen=True)
class FormulaMatrix:
    """A matrix, in brackets."""

    rows: Sequence[Sequence[str]]
    color: Color | None = None

    @property
    def cell(self) -> float:
        return max(text_width(text) for row in self.rows for text in row) + 8

    @property
    def width(self) -> float:
        return self.cell * len(self.rows[0]) + 2


FormulaPart = str | tuple[str, Color] | FormulaMatrix


def draw_formula(canvas: Canvas, area: QRectF, parts: Sequence[FormulaPart]) -> None:
    """Centred in `area`."""
    words = [(part, canvas.theme.foreground) if isinstance(part, str) else part for part in parts]
    widths = [
        p.width if isinstance(p, FormulaMatrix) else text_width(p[0], TextStyle.CAPTION)
        for p in words
    ]
    at = area.center() - QPointF((sum(widths) + _SPACE * (len(words) - 1)) / 2, 0)
    for part, width in zip(words, widths, strict=True):
        if isinstance(part, FormulaMatrix):
            _draw_stack(canvas, at, part)
        else:
            canvas.text(at, *part, TextStyle.CAPTION)
        at += QPointF(width + _SPACE, 0)


def _draw_stack(canvas: Canvas, start: QPointF, stack: FormulaMatrix) -> None:
    color = stack.color or canvas.theme.foreground
    half = len(stack.rows) * _ROW / 2
    for down, row in enumerate(stack.rows):
        for across, text in enumerate(row):
            offset = QPointF(1 + (across + 0.5) * stack.cell, (down + 0.5) * _ROW - half)
            canvas.text(start + offset, text, color, align=0.5)
    for x, lip in ((start.x(), 3), (start.x() + stack.width, -3)):
        corners = zip((x + lip, x, x, x + lip), (-half, -half, half, half), strict=True)
        canvas.path(polyline(*(QPointF(at, start.y() + y) for at, y in corners)), None, color, 1.2)
