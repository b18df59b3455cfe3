"""The page that takes the place of the views while a lesson is open."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSettings, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame

from pcaview.lessons.catalogue import LESSONS
from pcaview.lessons.lesson import Lesson, SlideKind
from pcaview.lessons.page import draw_page
from pcaview.lessons.player import Player
from pcaview.live.workspace import Workspace
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import ROOM
from pcaview.plotting.widget import PlotWidget
from pcaview.ui.settings import setting
from pcaview.ui.style import Style
from pcaview.ui.widgets import button, column, frame, row, separator

_LARGEST = 1.8  # magnification: beyond this, a desk is better served by a larger plot


class LessonPage(QFrame):
    moved = Signal()  # to another lesson or step, or in or out of the classroom
    redraw = Signal()

    def __init__(
        self, workspace: Workspace, style: Style, settings: QSettings, present: Callable[[], None]
    ) -> None:
        super().__init__()
        self._workspace, self._style, self._settings = workspace, style, settings
        self.name: str | None = None  # of the lesson that is open, or being prepared
        self.player: Player | None = None
        self._before: Player | None = None  # of the lesson that led to this one
        self.board = PlotWidget(self.draw, _LARGEST)
        self.board.setAccessibleName("The lesson's picture")
        self.leave_button, self.present = button("Leave", self.leave), button("Present", present)
        self.reset = button("Reset", lambda: self.player.reset() if self.player else None)
        self.show_me = button("Show me", lambda: self.player.play() if self.player else None)
        self.back = button("Back", lambda: self.step(-1))
        self.next = button("Next", lambda: self.step(1), "primary")
        self.next.setMinimumWidth(104)
        buttons = row(
            self.leave_button, self.present, None, self.reset, self.show_me, self.back, self.next
        )
        buttons.setContentsMargins(ROOM, 8, ROOM, 8)
        self.setLayout(layout := column(self.board, separator(), frame(buttons, "panel"), gap=0))
        layout.setStretch(0, 1)
        for key, by in ((Qt.Key.Key_PageDown, 1), (Qt.Key.Key_PageUp, -1)):
            QShortcut(QKeySequence(key), self).activated.connect(lambda by=by: self.click(by))
        self.redraw.connect(self._refresh)
        self.moved.connect(self.redraw)
        style.changed.connect(self._refresh)
        workspace.changed.connect(self._make_way)
        workspace.progressed.connect(self._check_preparing)

    @property
    def finished(self) -> set[str]:
        return set(setting(self._settings, "lessons/finished", "").split())

    def open(self, name: str) -> None:
        self._close_player()
        self.name, lesson = name, LESSONS[name]()

        def prepare() -> Lesson:
            lesson.prepare()
            return lesson

        self._workspace.run_task("lesson", prepare, self._begin)
        self.moved.emit()
        self.board.setFocus()

    def leave(self) -> None:
        if self.name:
            self._close_player()
            self.name = None
            self._workspace.run_task("lesson", lambda: None, lambda _: None)  # ends any preparing
            self.moved.emit()

    def step(self, by: int) -> None:
        if not self.player or not self.name:
            return
        if by < 0 and self.player.at == 0 and self._before:
            self.player.close()
            self.name, self.player, self._before = self._before.lesson.name, self._before, None
            self.moved.emit()
        elif by < 0 or not self.player.is_last:
            self.player.go(by)
            self._note_progress()
        elif self.following:
            before, self.player = self.player, None
            self.open(self.following)
            self._before = before
        else:
            self.leave()

    def click(self, by: int) -> None:
        player = self.player
        if player and (player.is_last and not player.holds_click if by > 0 else player.at == 0):
            self.step(by)
        elif self.player:
            self.player.click(by)
            self._note_progress()

    @property
    def following(self) -> str | None:
        names = [*LESSONS, None]
        return names[names.index(self.name) + 1] if self.name else None

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        if self.player:
            draw_page(canvas, area, self.player)
        elif self.name:
            canvas.paragraph(area, f"Preparing “{LESSONS[self.name].title}”…", centred=True)
            worker, theme = self._workspace.busy_worker, canvas.theme
            bar = QRectF(area.center().x() - 80, area.center().y() + 18, 160, 5)
            canvas.box(bar, theme.border, radius=2)
            bar.setWidth(160 * ((worker and worker.fraction) or 0))
            canvas.box(bar, theme.accent, radius=2)

    def _begin(self, lesson: Lesson) -> None:
        own = self._workspace.snapshot if self._workspace.has_table() else None
        self.player = Player(lesson, own, self.redraw.emit)
        self.moved.emit()

    def _make_way(self) -> None:
        """For a table that is being opened."""
        if self._workspace.ready and not self._workspace.has_table():
            self.leave()

    def _check_preparing(self) -> None:
        """If the preparing was cancelled, or failed, there is no lesson to show."""
        if self.name and not self.player and not self._workspace.busy_worker:
            self.name = None
            self.moved.emit()
        elif self.name and not self.player:
            self.redraw.emit()

    def _note_progress(self) -> None:
        if self.player and self.player.is_last:
            finished = self.finished | {self.player.lesson.name}
            self._settings.setValue("lessons/finished", " ".join(sorted(finished)))
        self.moved.emit()

    def _close_player(self) -> None:
        for player in filter(None, (self.player, self._before)):
            player.close()
        self.player = self._before = None

    def _refresh(self) -> None:
        self.board.theme, player = self._style.theme, self.player
        self.board.animated = self._style.animated
        self.board.shows(player, player and player.at)
        self.board.refresh()
        self.back.setEnabled(bool(player and (player.at or self._before)))
        self.show_me.setEnabled(
            bool(player and player.can_play and player.step.kind is not SlideKind.PREDICT)
        )
        for each in (self.next, self.reset):
            each.setEnabled(player is not None)
        last = "Next lesson" if self.following else "Finish"
        self.next.setText(last if player and player.is_last else "Next")
        if player:
            self.board.setAccessibleDescription(player.caption)
