"""A lesson, or the pinned views, as A4 pages: the questions first, and the answers after them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF

from pcaview.export.files import kind_of, save_bytes
from pcaview.export.methods import method_in_brief
from pcaview.export.offscreen import ExportWorkspace, on_gui_thread
from pcaview.export.pages import LEADING, TEXT_AREA, Box, paged_pdf, text_lines
from pcaview.export.teaching.slides import PAPER_THEME, PrintedLesson
from pcaview.lessons.pin_layout import draw_pins
from pcaview.lessons.pin_slides import LiveSlide, Pane, resolve_slide
from pcaview.lessons.text import SlideKind
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.canvas import Canvas, Drawing
from pcaview.plotting.theme import GAP, LIGHT, ROOM, TextStyle
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError

_SLIDE, _PIN, _WRITING_LINE = 280, 352, 26  # heights: three slides, or two pins, fill a page
_NEW_PAGE = TEXT_AREA.height()  # as the room above a box


def save_lesson_handout(name: str, path: Path, snapshot: Snapshot | None = None) -> None:
    kind_of(path, "A handout", [".pdf"])
    with PrintedLesson(name) as printed:
        lesson = printed.lesson
        asks = [lesson.kind(slide.key) is SlideKind.PREDICT for slide in printed.show.slides]
        # The slides before the first question introduce the data that it is about.
        questions = [at for at in range(len(asks)) if asks[at] or not any(asks[:at])]
        answers = [at for at in range(len(asks)) if at not in questions]
        boxes = [
            *_heading(f"{lesson.title}: questions", f"{lesson.question} Write down your guesses."),
            *(_framed(_SLIDE, partial(printed.draw, at)) for at in questions),
            *_heading(f"{lesson.title}: answers", "Compare them with your guesses.", _NEW_PAGE),
            *(_framed(_SLIDE, partial(printed.draw, at)) for at in answers),
        ]
        save_bytes(snapshot, path, paged_pdf(boxes, PAPER_THEME))


def save_pins_handout(snapshot: Snapshot, path: Path) -> None:
    """A pin's title is its question, and its caption is the answer."""
    kind_of(path, "A handout", [".pdf"])
    if not (slides := snapshot.document.pins):
        raise UserError(
            "This project has no pinned views, so there is nothing to put in a handout."
        )
    title = snapshot.table.title
    questions = [*_heading(f"{title}: questions", "Under each plot, write down what it shows.")]
    answers = [*_heading(f"{title}: answers", "", _NEW_PAGE)]
    for at, slide in enumerate(slides):
        progress.report("Fitting the pinned views", at / len(slides))
        results = resolve_slide(slide, snapshot)
        panes = on_gui_thread(partial(LiveSlide, slide, results, ExportWorkspace)).panes
        numbers = [f"{at + 1}{letter * (len(slide) > 1)}." for letter in "ab"]
        asked = [pane.as_question(number) for pane, number in zip(panes, numbers, strict=False)]
        questions.append(_framed(_PIN + 3 * _WRITING_LINE, partial(_draw_question, asked)))
        for pane, question, result in zip(panes, asked, results, strict=True):
            answers += text_lines(question.pin.title, TextStyle.STRONG, above=ROOM, needs=LEADING)
            for paragraph in pane.pin.caption.split("\n"):
                answers += text_lines(paragraph, above=2)
            method = result if isinstance(result, str) else method_in_brief(result)
            answers += text_lines(method, TextStyle.SMALL, LIGHT.muted, 2)
    save_bytes(snapshot, path, paged_pdf(questions + answers, PAPER_THEME))


def _heading(title: str, advice: str, above: float = 0) -> Iterator[Box]:
    yield from text_lines(title, TextStyle.FIGURE, above=above, leading=24)
    yield from text_lines(advice, color=LIGHT.muted)


def _framed(height: float, draw: Drawing) -> Box:
    def framed(canvas: Canvas, area: QRectF) -> None:
        draw(canvas, area.adjusted(GAP, GAP, -GAP, -GAP))
        canvas.box(area, None, LIGHT.border, 6)

    return Box(height + 2 * GAP, framed, 14)


def _draw_question(panes: list[Pane], canvas: Canvas, area: QRectF) -> None:
    draw_pins(canvas, area.adjusted(0, 0, 0, _PIN - area.height()), panes)
    for line in range(3):
        y = area.bottom() - GAP - line * _WRITING_LINE
        canvas.line(QPointF(area.left(), y), QPointF(area.right(), y), LIGHT.border)
