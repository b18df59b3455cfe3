"""The exports for a class: a slide, a handout, and a student's guesses."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QInputDialog

from pcaview.lessons.guesses import GuessRecord
from pcaview.lessons.pin_layout import SLIDE_ROOM, draw_pins
from pcaview.lessons.pin_slides import LiveSlide
from pcaview.model.snapshot import Snapshot
from pcaview.ui.persistence.exports import Exporter
from pcaview.ui.pins.page import PinPage
from pcaview.ui.presenter.lesson_page import LessonPage

_FIGURES, _PDF = {".png": "PNG", ".svg": "SVG", ".pdf": "PDF"}, {".pdf": "PDF"}


class TeachingExporter:
    def __init__(self, exporter: Exporter, lesson_page: LessonPage, pin_page: PinPage) -> None:
        self._export, self._lesson_page, self._pin_page = exporter.export, lesson_page, pin_page
        self.record, self._student = GuessRecord(), ""
        lesson_page.redraw.connect(lambda: self.record.observe(lesson_page.slide_show))

    def has_slide(self) -> bool:
        return bool(self._lesson_page.slide_show or self._pin_page.live)

    def slide(self) -> None:
        """The one on screen, as it is now."""
        from pcaview.export.offscreen import ExportWorkspace
        from pcaview.export.teaching.slides import draw_complete_slide, save_slide

        if show := self._lesson_page.slide_show:
            show.finish()
            draw = partial(draw_complete_slide, show, show.index)
            stem = f"{show.lesson.name}-{show.index + 1}"
            self._export("", _FIGURES, lambda it, path: save_slide(draw, path, it), stem=stem)
        elif live := self._pin_page.live:
            panes = LiveSlide(self._pin_page.slide, live.settled(), ExportWorkspace).panes

            def write(snapshot: Snapshot, path: Path) -> None:
                save_slide(partial(draw_pins, panes=panes), path, snapshot, SLIDE_ROOM[1])

            self._export(f"slide-{self._pin_page.index + 1}", _FIGURES, write)

    def lesson_handout(self) -> None:
        from pcaview.export.teaching.handouts import save_lesson_handout

        if name := self._lesson_page.name:
            stem = f"{name}-handout"
            self._export("", _PDF, lambda it, path: save_lesson_handout(name, path, it), stem=stem)

    def pins_handout(self) -> None:
        from pcaview.export.teaching.handouts import save_pins_handout

        self._export("handout", _PDF, save_pins_handout)

    def guess_sheet(self) -> None:
        from pcaview.export.teaching.guess_sheet import save_guess_sheet

        window, prompt = self._lesson_page.window(), "Your name, for the top of the page:"
        while True:
            typed, accepted = QInputDialog.getText(
                window, "Save my guesses", prompt, text=self._student
            )
            if not accepted:
                return
            if typed.strip():
                break
            prompt = "The page needs a name. Please type yours:"
        self._student = typed.strip()
        save = partial(save_guess_sheet, self._student, self.record.guesses)
        self._export("", _PDF, lambda snapshot, path: save(path, snapshot), stem="my-guesses")
