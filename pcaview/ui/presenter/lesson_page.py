"""The page that takes the place of the views while a lesson is open."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSettings, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame

from pcaview.lessons.catalogue import LESSONS
from pcaview.lessons.layout import draw_slide
from pcaview.lessons.lesson import Lesson
from pcaview.lessons.slide_show import SlideShow
from pcaview.live.workspace import Workspace
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import ROOM, for_projector
from pcaview.plotting.widget import PlotWidget
from pcaview.ui.settings import setting
from pcaview.ui.style import Style
from pcaview.ui.widgets import button, column, frame, row, separator

_MAX_MAGNIFICATION = 1.8  # beyond this, the room is better spent on a larger plot


class LessonPage(QFrame):
    slide_changed = Signal()  # also when a lesson is opened or left
    redraw = Signal()

    def __init__(
        self, workspace: Workspace, style: Style, settings: QSettings, present: Callable[[], None]
    ) -> None:
        super().__init__()
        self._workspace, self._style, self._settings = workspace, style, settings
        self.name: str | None = None  # of the lesson that is open, or being prepared
        self.slide_show: SlideShow | None = None
        self._previous: SlideShow | None = None  # of the lesson that led to this one
        self.plot_widget = PlotWidget(self.draw, _MAX_MAGNIFICATION)
        self.plot_widget.setAccessibleName("The slide of the lesson")
        self.leave_button, self.present = (
            button("Leave the lesson", self.leave),
            button("Present", present),
        )
        self.reset = button(
            "Reset slide", lambda: self.slide_show.reset() if self.slide_show else None
        )
        self.play_button = button(
            "Play", lambda: self.slide_show.play() if self.slide_show else None
        )
        self.back = button("Back", lambda: self.step(-1))
        self.next = button("Next", lambda: self.step(1), "primary")
        self.next.setMinimumWidth(104)
        buttons = row(
            self.leave_button,
            self.present,
            None,
            self.reset,
            self.play_button,
            self.back,
            self.next,
        )
        buttons.setContentsMargins(ROOM, 8, ROOM, 8)
        self.setLayout(
            layout := column(self.plot_widget, separator(), frame(buttons, "panel"), gap=0)
        )
        layout.setStretch(0, 1)
        for key, by in ((Qt.Key.Key_PageDown, 1), (Qt.Key.Key_PageUp, -1)):
            QShortcut(QKeySequence(key), self).activated.connect(lambda by=by: self.click(by))
        self.redraw.connect(self._refresh)
        self.slide_changed.connect(self.redraw)
        style.changed.connect(self._refresh)
        workspace.changed.connect(self._leave_for_new_table)
        workspace.progressed.connect(self._check_preparing)

    @property
    def finished(self) -> set[str]:
        return set(setting(self._settings, "lessons/finished", "").split())

    def open(self, name: str) -> None:
        self._close_slide_show()
        self.name, lesson = name, LESSONS[name]()

        def prepare() -> Lesson:
            lesson.prepare()
            return lesson

        self._workspace.run_task("lesson", prepare, self._start)
        self.slide_changed.emit()
        self.plot_widget.setFocus()

    def leave(self) -> None:
        if self.name:
            self._close_slide_show()
            self.name = None
            self._workspace.run_task("lesson", lambda: None, lambda _: None)  # ends any preparing
            self.slide_changed.emit()

    def step(self, by: int) -> None:
        if not self.slide_show or not self.name:
            return
        if by < 0 and self.slide_show.index == 0 and self._previous:
            self.slide_show.close()
            self.name, self.slide_show, self._previous = (
                self._previous.lesson.name,
                self._previous,
                None,
            )
            self.slide_changed.emit()
        elif by < 0 or not self.slide_show.is_last:
            self.slide_show.go(by)
            self._note_progress()
        elif self.following:
            before, self.slide_show = self.slide_show, None
            self.open(self.following)
            self._previous = before
        else:
            self.leave()

    def click(self, by: int) -> None:
        show = self.slide_show
        if show and (show.is_last and not show.holds_click if by > 0 else show.index == 0):
            self.step(by)
        elif self.slide_show:
            self.slide_show.click(by)
            self._note_progress()

    @property
    def following(self) -> str | None:
        names = [*LESSONS, None]
        return names[names.index(self.name) + 1] if self.name else None

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        if self.slide_show:
            self.slide_show.advance(canvas)
            draw_slide(canvas, area, self.slide_show)
        elif self.name:
            canvas.paragraph(
                area, f"Preparing the lesson “{LESSONS[self.name].title}”…", centred=True
            )
            worker, theme = self._workspace.busy_worker, canvas.theme
            bar = QRectF(area.center().x() - 80, area.center().y() + 18, 160, 5)
            canvas.box(bar, theme.border, radius=2)
            bar.setWidth(160 * ((worker and worker.fraction) or 0))
            canvas.box(bar, theme.accent, radius=2)

    def _start(self, lesson: Lesson) -> None:
        table = self._workspace.snapshot if self._workspace.has_table() else None
        self.slide_show = SlideShow(lesson, table, self.redraw.emit)
        self.slide_changed.emit()

    def _leave_for_new_table(self) -> None:
        if self._workspace.ready and not self._workspace.has_table():
            self.leave()

    def _check_preparing(self) -> None:
        """If the preparing was cancelled, or failed, there is no lesson to show."""
        if self.name and not self.slide_show and not self._workspace.busy_worker:
            self.name = None
            self.slide_changed.emit()
        elif self.name and not self.slide_show:
            self.redraw.emit()

    def _note_progress(self) -> None:
        if self.slide_show and self.slide_show.is_last:
            finished = self.finished | {self.slide_show.lesson.name}
            self._settings.setValue("lessons/finished", " ".join(sorted(finished)))
        self.slide_changed.emit()

    def _close_slide_show(self) -> None:
        for show in filter(None, (self.slide_show, self._previous)):
            show.close()
        self.slide_show = self._previous = None

    def _refresh(self) -> None:
        self.plot_widget.theme, show = for_projector(self._style.theme), self.slide_show
        self.plot_widget.animated = self._style.animated
        self.plot_widget.shows(show, show and show.index)
        self.plot_widget.refresh()
        self.back.setEnabled(bool(show and (show.index or self._previous)))
        self.play_button.setEnabled(bool(show and show.can_play and not show.question))
        for each in (self.next, self.reset):
            each.setEnabled(show is not None)
        last = "Next lesson" if self.following else "Finish"
        self.next.setText(last if show and show.is_last else "Next")
        if show:
            self.plot_widget.setAccessibleDescription(show.text.caption.replace("*", ""))
