"""A slide as a figure, and a lesson that is played without a window."""

from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QRectF

from pcaview.export.figure import FORMATS
from pcaview.export.files import kind_of, save_bytes
from pcaview.export.offscreen import on_gui_thread
from pcaview.export.rendering import INCH, PAGE_SIZES
from pcaview.lessons.catalogue import LESSONS
from pcaview.lessons.layout import draw_slide
from pcaview.lessons.slide_show import SlideShow
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.canvas import Canvas, Drawing, Pending
from pcaview.plotting.theme import GAP, LIGHT, ROOM, TextStyle, for_projector
from pcaview.plotting.widget import PROJECTOR
from pcaview.runtime.errors import UserError

PAPER_THEME = for_projector(LIGHT)


class PrintedLesson:
    """Draws any slide as it is when its animation has ended, and with no guess."""

    def __init__(self, name: str) -> None:
        """It computes the lesson's numbers, so in the window make it on a worker."""
        self.lesson = LESSONS[name]()
        self.lesson.prepare()

    @cached_property
    def show(self) -> SlideShow:
        return on_gui_thread(lambda: SlideShow(self.lesson, None, lambda: None))

    def __enter__(self) -> "PrintedLesson":
        return self

    def __exit__(self, *_: object) -> None:
        on_gui_thread(self.show.close)

    def draw(self, index: int, canvas: Canvas, area: QRectF) -> None:
        show = self.show
        while True:
            if show.slide.animation and not show.question:
                show.play()
            show.finish()
            if show.index == index:
                break
            show.go(1 if index > show.index else -1)
        draw_complete_slide(show, index, canvas, area)


def draw_complete_slide(show: SlideShow, index: int, canvas: Canvas, area: QRectF) -> None:
    """A file waits for whatever the slide at `index` is still calculating."""
    if show.index != index:
        raise UserError("You left the slide before its plot had been calculated.")
    draw_slide(canvas, area, show)
    if show.slide.workspace and show.slide.workspace.computing:
        raise Pending


def save_slide(
    draw: Drawing, path: Path, snapshot: Snapshot | None = None, height: float = PROJECTOR[1]
) -> None:
    """As on a 16:9 projector, whose screen is `height` of the drawing's pixels high."""
    render, page = FORMATS[kind_of(path, "A slide", FORMATS)], PAGE_SIZES["slide"]
    page = replace(page, points=TextStyle.BODY.value[0] / height * page.height / INCH * 72)

    def with_margins(canvas: Canvas, area: QRectF) -> None:
        draw(canvas, area.adjusted(ROOM, ROOM - 4, -ROOM, -GAP))

    save_bytes(snapshot, path, render(page, with_margins, PAPER_THEME))


def save_lesson_slide(name: str, number: int, path: Path) -> None:
    """`number` counts from 1, without the slide of the user's data."""
    with PrintedLesson(name) as printed:
        if number > (count := len(printed.show.slides)):
            raise UserError(f"This lesson has {count} slides, so there is no slide {number}.")
        save_slide(partial(printed.draw, number - 1), path)
