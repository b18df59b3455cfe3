"""One page with a student's guesses beside the answers, to hand in."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import count, groupby
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF

from pcaview.export.files import kind_of, save_bytes
from pcaview.export.pages import A4
from pcaview.export.rendering import as_pdf
from pcaview.lessons.guesses import Guess
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.annotations.text import LINE, wrapped
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.layout import beside
from pcaview.plotting.theme import LIGHT, ROOM, TextStyle
from pcaview.runtime.formatting import counted

_MARGIN, _HEADING, _PADDING = 0.07, 70, 3  # the margin is a share of the page's width
_COLUMNS = {"Lesson": 0.85, "Question": 1.9, "My guess": 1, "Answer": 1}

_Row = tuple[str, ...]


def save_guess_sheet(
    student: str, guesses: Sequence[Guess], path: Path, snapshot: Snapshot | None = None
) -> None:
    kind_of(path, "A sheet of guesses", [".pdf"])
    rows: list[_Row] = [tuple(_COLUMNS)]
    for lesson, made in groupby(guesses, lambda each: each.lesson):
        rows += [
            (lesson * (at == 0), each.question, each.guess, each.answer or "Not seen yet")
            for at, each in enumerate(made)
        ]
    sizes = (replace(A4, points=A4.points * 0.96**smaller) for smaller in count())
    page = next(each for each in sizes if _fits(rows, _text_area(each.area)))
    lessons = counted(len({each.lesson for each in guesses}), "lesson")
    summary = f"{counted(len(guesses), 'question')} in {lessons} of pcaview, {date.today()}"
    save_bytes(snapshot, path, as_pdf(page, partial(_draw, student, summary, rows)))


def _text_area(page: QRectF) -> QRectF:
    margin = _MARGIN * page.width()
    return page.adjusted(margin, margin, -margin, -margin)


def _cells(area: QRectF) -> list[QRectF]:
    return beside(area, *_COLUMNS.values(), gap=ROOM)


def _height(row: _Row, area: QRectF) -> float:
    styles = TextStyle.STRONG, *[TextStyle.BODY] * 3
    cells = zip(row, _cells(area), styles, strict=True)
    lines = max(len(wrapped(text, cell.width(), style)) for text, cell, style in cells)
    return lines * LINE + 2 * _PADDING


def _fits(rows: Sequence[_Row], area: QRectF) -> bool:
    return _HEADING + sum(_height(row, area) for row in rows) <= area.height()


def _draw(student: str, summary: str, rows: Sequence[_Row], canvas: Canvas, page: QRectF) -> None:
    area = _text_area(page)
    title, width = f"Guesses and answers: {student}", area.width()
    canvas.text(area.topLeft() + QPointF(0, 12), title, None, TextStyle.FIGURE, width=width)
    canvas.text(area.topLeft() + QPointF(0, 36), summary, LIGHT.muted)
    area.adjust(0, _HEADING, 0, 0)
    for at, row in enumerate(rows):
        cells = _cells(area.adjusted(0, _PADDING, 0, 0))
        for column, (text, cell) in enumerate(zip(row, cells, strict=True)):
            style = TextStyle.BODY if at and column else TextStyle.STRONG
            canvas.paragraph(cell, text, LIGHT.foreground if at else LIGHT.accent, style)
        area.adjust(0, _height(row, area), 0, 0)
        canvas.line(area.topLeft(), area.topRight(), LIGHT.border if at else LIGHT.foreground, 0.6)
