"""Full screen for a class: a lesson, or the views of the open table, worked by a clicker."""

import math
from collections.abc import Callable

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QKeySequence,
    QPainterPath,
    QScreen,
    QShortcut,
)
from PySide6.QtWidgets import QFrame, QWidget

from pcaview.lessons.catalogue import LESSONS
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.scene import Scene
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import ROOM, faded, for_projector
from pcaview.plotting.widget import PlotWidget
from pcaview.ui.panels.view_host import ViewHost
from pcaview.ui.presenter.lesson_page import LessonPage
from pcaview.ui.style import Style
from pcaview.ui.widgets import column, label
from pcaview.views.catalogue import VIEWS

KEYS = {
    "forward": ("PgDown Right Down", "Play this step, or go to the next step or view"),
    "back": ("PgUp Left Up", "Go back"),
    "blank": ("B .", "Blank the screen"),
    "spotlight": ("S", "Spotlight under the pointer"),
    "act": ("P", "Play or stop the view's motion: tour, spin, or find PC1"),
    "swap": ("X", "Swap the two screens"),
    "stop": ("Esc F5", "Stop presenting"),
}
_SLIDES = [name for name in VIEWS if name != "map"]
_SPOT = 46


class _Screenful(QFrame):
    def __init__(self, parent: QWidget, closed: Callable[[], None]) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setObjectName("paper")
        self._closed = closed

    def fill(self, screen: QScreen) -> None:
        # Full screen goes to whichever screen the window is on, so it has to be there first.
        self.hide()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.showFullScreen()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._closed()


class Presenter(QObject):
    """It holds no state of the work, so losing a screen loses nothing."""

    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        style: Style,
        view_host: ViewHost,
        lesson_page: LessonPage,
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._style = window, workspace, style
        self._stage, self._classroom = view_host, lesson_page
        self.active = self.blank = self.spotlight = self._swapped = False
        self.board = PlotWidget(self._draw, math.inf)
        self.board.setAccessibleName("The picture for the class")
        self.audience, self.desk = _Screenful(window, self.stop), _Screenful(window, self.stop)
        self.audience.setLayout(column(self.board))
        self.now, self.notes, self.upcoming = (
            label(style=name, wrap=True) for name in ("cue", "script", "cue")
        )
        keys = "     ".join(
            f"{keys.split()[0]}: {does.split(',')[0].split(':')[0]}" for keys, does in KEYS.values()
        )
        parts = (self.now, self.notes, None, self.upcoming, label(keys, "muted", wrap=True))
        self.desk.setLayout(column(*parts, margin=3 * ROOM, gap=2 * ROOM))
        for screenful in (self.audience, self.desk):
            screenful.setWindowTitle("pcaview: presenting")
            for name, (sequences, _) in KEYS.items():
                shortcut = QShortcut(screenful)
                shortcut.setKeys([QKeySequence(each) for each in sequences.split()])
                shortcut.activated.connect(lambda name=name: self._do(name))
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        for change in (application.screenAdded, application.screenRemoved):
            change.connect(self._place, Qt.ConnectionType.QueuedConnection)
        for change in (workspace.redraw, lesson_page.redraw, style.changed):
            change.connect(self._refresh)

    def start(self) -> None:
        self.active, self.blank, self.spotlight = True, False, False
        self._pause_window(True)
        self._arrange()

    def stop(self) -> None:
        self.active = False
        self.audience.hide()
        self.desk.hide()
        self.board.clear()
        self._pause_window(False)
        self._window.activateWindow()

    @property
    def _view_name(self) -> str:
        return self._workspace.snapshot.scene.view if self._workspace.ready else ""

    def _pause_window(self, paused: bool) -> None:
        """The picture behind would draw every frame again, and at another size."""
        for board in (self._stage.plot_widget, self._classroom.board):
            board.setUpdatesEnabled(not paused)

    def _do(self, name: str) -> None:
        if name == "stop":
            self.stop()
        elif name == "blank" or self.blank:  # any key brings the picture back, and does no more
            self.blank = not self.blank
        elif name == "spotlight":
            self.spotlight = not self.spotlight
        elif name == "swap":
            self._swapped = not self._swapped
            self._arrange()
        elif name == "act":
            self._act()
        else:
            self._step(1 if name == "forward" else -1)
        self._refresh()

    def _step(self, by: int) -> None:
        if self._classroom.name:
            self._classroom.click(by)
        elif view := self._stage.view:
            view.settle()
            self._workspace.update(Scene, UndoStep.QUIET, view=self._neighbour(by))

    def _act(self) -> None:
        if player := self._classroom.player:
            player.play()
        elif view := self._stage.view:
            view.play()

    def _neighbour(self, by: int) -> str:
        at = _SLIDES.index(self._view_name) if self._view_name in _SLIDES else 0
        return _SLIDES[min(max(at + by, 0), len(_SLIDES) - 1)]

    def _place(self) -> None:
        if self.active:
            self._arrange()

    def _arrange(self) -> None:
        screens, own = QGuiApplication.screens(), self._window.screen()
        other = next((screen for screen in screens if screen is not own), None)
        if other:
            theirs, ours = (own, other) if self._swapped else (other, own)
            self.desk.fill(ours)
        else:
            theirs = own
            self.desk.hide()
        self.audience.fill(theirs)
        self.audience.activateWindow()
        self.board.setFocus()
        self._refresh()

    def _draw(self, canvas: Canvas, area: QRectF) -> None:
        everything = area.adjusted(-99, -99, 99, 99)
        if self.blank:
            canvas.box(everything, "black")
            return
        canvas.explain = None
        if self._classroom.name:
            self._classroom.draw(canvas, area)
        elif view := self._stage.view:
            view.draw_large(canvas, area)
        if self.spotlight and (pointer := self.board.gestures.pointer) is not None:
            shade = QPainterPath()
            shade.addRect(everything)
            shade.addEllipse(pointer, _SPOT, _SPOT)
            canvas.path(shade, faded("black", 0.55))

    def _refresh(self) -> None:
        if not self.active:
            return
        if not self._classroom.name and self._view_name not in (*VIEWS, ""):  # the Table
            self._workspace.update(Scene, UndoStep.QUIET, view="overview")
        player, view = self._classroom.player, self._stage.view
        snapshot = player.lesson.snapshot if player else self._workspace.snapshot if view else None
        groups = snapshot.mapping.groups if snapshot else None
        self.board.theme = for_projector(
            self._style.theme, bool(groups and len(groups.levels) == 2)
        )
        self.board.animated = self._style.animated
        self.board.shows(
            *(player, player.at) if player else (view, snapshot and snapshot.analysis.data)
        )
        self.board.refresh()
        if player:
            following = self._classroom.following
            upcoming = player.upcoming or (LESSONS[following].title if following else "the end")
            texts = f"{player.step.kind}: {player.caption}", player.step.notes, upcoming
        elif view:
            texts = (
                view.title,
                " ".join([view.hint(), *(view.remarks() or ())]),
                VIEWS[self._neighbour(1)].title,
            )
        else:
            return
        self.now.setText("The screen is blank." if self.blank else texts[0])
        self.notes.setText(texts[1])
        self.upcoming.setText(f"Next: {texts[2]}")
