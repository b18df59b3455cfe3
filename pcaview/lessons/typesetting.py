"""Paragraphs with bold terms, and formulas with fractions and matrices."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF

from pcaview.lessons.text import FormulaPart
from pcaview.plotting.annotations.layer import polyline
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import Color, TextStyle

LEADING = 15
_PARAGRAPH_GAP, _SPACE, _CELL_GAP = 5, 5, 8

_Run = tuple[str, TextStyle]


def text_height(text: str, width: float) -> float:
    return _typeset(text, width)[1]


def draw_text(
    canvas: Canvas, area: QRectF, text: str, color: Color | None = None, align: float = 0
) -> float:
    """Wrapped, from the top of `area`. What is between asterisks is bold. Returns the height."""
    lines, height = _typeset(text, area.width())
    for y, runs in lines:
        x = area.left() + align * (area.width() - _width(runs))
        for run, style in runs:
            indent = text_width(" ", style) * run[0].isspace()
            canvas.linked_text(QPointF(x + indent, area.top() + y), run.strip(), color, style)
            x += text_width(run, style)
    return height


@lru_cache(512)
def _typeset(text: str, width: float) -> tuple[list[tuple[float, list[_Run]]], float]:
    """Each line's middle and its runs, and the whole height."""
    lines, y, bold = [], 0.0, False
    for paragraph in filter(None, text.split("\n")):
        rows: list[list[_Run]] = []
        for word in paragraph.split(" "):
            runs = []
            for at, piece in enumerate(word.split("*")):
                bold ^= at > 0
                runs.append((piece, TextStyle.STRONG if bold else TextStyle.BODY))
            if rows and _width(longer := [*rows[-1], (" ", rows[-1][-1][1]), *runs]) <= width:
                rows[-1] = longer
            else:
                rows.append(runs)
        for row in rows:
            styles = groupby((run for run in row if run[0]), lambda run: run[1])
            joined = [("".join(piece for piece, _ in same), style) for style, same in styles]
            lines.append((y + LEADING / 2, joined))
            y += LEADING
        y += _PARAGRAPH_GAP
    return lines, max(y - _PARAGRAPH_GAP, 0)


def _width(runs: Sequence[_Run]) -> float:
    return sum(text_width(*run) for run in runs)


def draw_formula(canvas: Canvas, area: QRectF, parts: Sequence[FormulaPart]) -> float:
    """From the top of `area`. An empty part starts a new line. Returns the height."""
    lines: list[list[FormulaPart]] = [[]]
    for part in parts:
        used = sum(_size(each)[0] + _SPACE for each in lines[-1])
        if used and (not part or used + _size(part)[0] > area.width()):
            lines.append([])
        lines[-1] += [part] * bool(part)
    top = area.top()
    for line in filter(None, lines):
        x, height = area.left(), max(_size(part)[1] for part in line)
        for part in line:
            _draw_part(canvas, QRectF(x, top, _size(part)[0], height), part)
            x += _size(part)[0] + _SPACE
        top += height + 2
    return top - area.top()


def _cells(part: FormulaPart) -> list[list[str]]:
    rows = [part] if isinstance(part, str) else part
    return [[row] if isinstance(row, str) else row for row in rows]


def _size(part: FormulaPart) -> tuple[float, float]:
    cells = _cells(part)
    widest = max(text_width(cell) for row in cells for cell in row)
    if isinstance(part, str):
        return widest, LEADING
    return (widest + _CELL_GAP) * len(cells[0]), (LEADING + 1) * len(cells)


def _draw_part(canvas: Canvas, area: QRectF, part: FormulaPart) -> None:
    cells, ink, middle = _cells(part), canvas.theme.foreground, area.center().y()
    half = _size(part)[1] / 2
    for down, row in enumerate(cells):
        for across, cell in enumerate(row):
            x = area.left() + area.width() * (across + 0.5) / len(row)
            y = middle + half * ((2 * down + 1) / len(cells) - 1)
            canvas.text(QPointF(x, y), cell, align=0.5)
    if isinstance(part[0], list):
        for x, lip in ((area.left(), 3), (area.right(), -3)):
            corners = zip((x + lip, x, x, x + lip), (-half, -half, half, half), strict=True)
            canvas.path(polyline(*(QPointF(at, middle + y) for at, y in corners)), None, ink, 1.3)
    elif not isinstance(part, str):
        canvas.line(QPointF(area.left() + 2, middle), QPointF(area.right() - 2, middle), ink, 1.3)
