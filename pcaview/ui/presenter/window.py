"""Full screen for a class: a lesson, the pinned views or the open table, worked by a clicker."""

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
from pcaview.lessons.pin_layout import SLIDE_ROOM
from pcaview.lessons.text import SlideKind
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.scene import Scene
from pcaview.model.pins import slide_title
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import ROOM, faded, for_projector
from pcaview.plotting.widget import PROJECTOR, PlotWidget
from pcaview.ui.panels.view_host import ViewHost
from pcaview.ui.pins.page import PinPage
from pcaview.ui.presenter.findings_bar import FindingsBar
from pcaview.ui.presenter.lesson_page import LessonPage
from pcaview.ui.presenter.pen import Pen
from pcaview.ui.style import Style
from pcaview.ui.widgets import column, label
from pcaview.views.catalogue import VIEWS
from pcaview.views.parts.styling import draw_title, styling

KEYS = {
    "forward": ("PgDown Right Down", "Play this slide, or go to the next one"),
    "back": ("PgUp Left Up", "Go back"),
    "blank": ("B .", "Make the screen black"),
    "spotlight": ("S", "Put a spotlight under the pointer"),
    "play": ("P", "Play the animation again"),
    "pen": ("D", "Draw with a pen, or put it down"),
    "erase": ("E", "Erase what was drawn"),
    "findings": ("F", "Show the findings, one at a time"),
    "swap": ("X", "Swap the two screens"),
    "stop": ("Esc F5", "Stop presenting"),
}
_ON_A_COPY = "This is a copy of the open table. Nothing that you do here changes the original."
_HOW_TO_GUESS = (
    "Press PageDown to start the marker, and press it again when the class says “stop”. "
    "To go on without a guess, press it twice quickly."
)
_PRESENTED_VIEWS = [name for name in VIEWS if name != "map"]
_SPOTLIGHT_RADIUS = 46


class _FullScreenWindow(QFrame):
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
        pin_page: PinPage,
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._style = window, workspace, style
        self._view_host, self._lesson_page = view_host, lesson_page
        self._pin_page, self.pen, self.findings = pin_page, Pen(), FindingsBar()
        self._wants_pins = self._opened_pins = False
        self._subject: object = None
        self.active = self.blank = self.spotlight = self._swapped = False
        self.plot_widget = PlotWidget(self._draw, math.inf)
        self.plot_widget.setAccessibleName("The slide that the audience sees")
        self.audience, self.console = (
            _FullScreenWindow(window, self.stop),
            _FullScreenWindow(window, self.stop),
        )
        self.audience.setLayout(column(self.plot_widget))
        self.now, self.notes, self.upcoming = (
            label(style=name, wrap=True) for name in ("cue", "script", "cue")
        )
        keys = "     ".join(f"{keys.split()[0]}: {does}." for keys, does in KEYS.values())
        parts = (self.now, self.notes, None, self.upcoming, label(keys, "muted", wrap=True))
        self.console.setLayout(column(*parts, margin=3 * ROOM, gap=2 * ROOM))
        for screen in (self.audience, self.console):
            screen.setWindowTitle("pcaview: presenting")
            for name, (sequences, _) in KEYS.items():
                shortcut = QShortcut(screen)
                shortcut.setKeys([QKeySequence(key) for key in sequences.split()])
                shortcut.activated.connect(lambda name=name: self._do(name))
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        for change in (application.screenAdded, application.screenRemoved):
            change.connect(self._place, Qt.ConnectionType.QueuedConnection)
        for change in (workspace.redraw, lesson_page.redraw, pin_page.redraw, style.changed):
            change.connect(self._refresh)

    def start(self, pins: bool = True) -> None:
        """It shows the lesson or pinned view that is open, or else the `pins` if there are any."""
        self.active, self.blank, self.spotlight = True, False, False
        self.pen.active, self._subject, self._opened_pins = False, None, False
        self._wants_pins = pins and not (self._lesson_page.name or self._pin_page.slide)
        self._pause_window(True)
        self._arrange()

    def stop(self) -> None:
        self.active = False
        self.audience.hide()
        self.console.hide()
        self.plot_widget.clear()
        self._pause_window(False)
        self._subject = None
        if self._opened_pins:
            self._pin_page.leave()
        self._window.activateWindow()

    @property
    def _view_name(self) -> str:
        return self._workspace.snapshot.scene.view if self._workspace.ready else ""

    def _pause_window(self, paused: bool) -> None:
        """The picture behind would draw every frame again, and at another size."""
        for page in (self._view_host, self._lesson_page, self._pin_page):
            page.plot_widget.setUpdatesEnabled(not paused)

    def _do(self, name: str) -> None:
        if name == "stop":
            self.stop()
        elif name == "blank" or self.blank:  # any key brings the picture back, and does no more
            self.blank = not self.blank
        elif name == "spotlight":
            self.spotlight = not self.spotlight
        elif name == "pen":
            self.pen.active = not self.pen.active
        elif name == "erase":
            self.pen.erase()
        elif name == "findings":
            self._step_findings()
        elif name == "swap":
            self._swapped = not self._swapped
            self._arrange()
        elif name == "play":
            self._play()
        else:
            self._step(1 if name == "forward" else -1)
        self._refresh()

    def _step(self, by: int) -> None:
        if self._lesson_page.name:
            self._lesson_page.click(by)
        elif self._pin_page.slide:
            self._pin_page.step(by)
        elif view := self._view_host.view:
            view.settle()
            self._workspace.update(Scene, UndoStep.QUIET, view=self._neighboring_view(by))

    def _step_findings(self) -> None:
        hidden = self.findings.index is None
        self.findings.step()
        if hidden != (self.findings.index is None) and not self._lesson_page.name:
            self.pen.erase()  # the plot changes its size, and would move from under the strokes

    def _play(self) -> None:
        if show := self._lesson_page.slide_show:
            show.play()
        elif self._pin_page.slide:
            self._pin_page.play()
        elif view := self._view_host.view:
            view.play()

    def _neighboring_view(self, by: int) -> str:
        at = _PRESENTED_VIEWS.index(self._view_name) if self._view_name in _PRESENTED_VIEWS else 0
        return _PRESENTED_VIEWS[min(max(at + by, 0), len(_PRESENTED_VIEWS) - 1)]

    def _place(self) -> None:
        if self.active:
            self._arrange()

    def _arrange(self) -> None:
        screens, current = QGuiApplication.screens(), self._window.screen()
        other = next((screen for screen in screens if screen is not current), None)
        if other:
            theirs, ours = (current, other) if self._swapped else (other, current)
            self.console.fill(ours)
        else:
            theirs = current
            self.console.hide()
        self.audience.fill(theirs)
        self.audience.activateWindow()
        self.plot_widget.setFocus()
        self._refresh()

    def _draw(self, canvas: Canvas, area: QRectF) -> None:
        everything = area.adjusted(-99, -99, 99, 99)
        if self.blank:
            canvas.box(everything, "black")
            return
        canvas.explain = None
        room = self.findings.reserve(area, self._shown_workspaces())
        if self._lesson_page.name:
            self._lesson_page.draw(canvas, area)  # its words need all the height
        elif self._pin_page.slide:
            self._pin_page.draw(canvas, room)
        elif view := self._view_host.view:
            with styling(canvas, view.scene.style):
                view.draw_large(canvas, draw_title(canvas, room))
        self.findings.draw(canvas, area)
        self.pen.draw(canvas, area)
        if self.spotlight and (pointer := self.plot_widget.gestures.pointer) is not None:
            shade = QPainterPath()
            shade.addRect(everything)
            shade.addEllipse(pointer, _SPOTLIGHT_RADIUS, _SPOTLIGHT_RADIUS)
            canvas.path(shade, faded("black", 0.55))

    def _shown_workspaces(self) -> list[Workspace]:
        if self._lesson_page.name:
            show = self._lesson_page.slide_show
            return [show.slide.workspace] if show and show.slide.workspace else []
        if self._pin_page.slide:
            return self._pin_page.live.workspaces if self._pin_page.live else []
        return [self._workspace] * self._workspace.ready

    def _follow_slide(self, *subject: object) -> None:
        """What was drawn or shown over one slide does not stay over the next."""
        self.plot_widget.shows(*subject)
        if subject != self._subject:
            self._subject, self.findings.index = subject, None
            self.pen.erase()

    def _refresh(self) -> None:
        if not self.active:
            return
        if (
            self._wants_pins and self._workspace.has_table()
        ):  # a project may still have been opening
            self._wants_pins, self._opened_pins = False, True
            self._pin_page.open(0)
        pinned = self._pin_page.slide
        on_slide = self._lesson_page.name or pinned
        if not on_slide and self._view_name not in (*VIEWS, ""):  # the Table
            self._workspace.update(Scene, UndoStep.QUIET, view="overview")
        show, view = self._lesson_page.slide_show, self._view_host.view
        snapshot = self._workspace.snapshot if view and not on_slide else None
        groups = snapshot.mapping.groups if snapshot else None
        self.plot_widget.theme = for_projector(
            self._style.theme, bool(groups and len(groups.levels) == 2)
        )
        self.plot_widget.animated = self._style.animated
        self.plot_widget.set_room(SLIDE_ROOM if pinned else PROJECTOR)
        if show:
            self._follow_slide(show, show.index)
        elif pinned:
            self._follow_slide(self._pin_page, self._pin_page.live)
        else:
            self._follow_slide(view, snapshot and snapshot.analysis.data)
        self.plot_widget.refresh()
        if show:
            following = self._lesson_page.following
            upcoming = show.upcoming or (
                LESSONS[following].title if following else "the end of the course"
            )
            text = show.text
            now = f"{text.kind}: {text.caption}".replace("*", "")
            notes = _ON_A_COPY if text.kind is SlideKind.YOUR_DATA else text.notes
            texts = now, f"{notes} {_HOW_TO_GUESS}" if show.question else notes, upcoming
        elif pinned:
            following_slides = self._pin_page.slides[self._pin_page.index + 1 :]
            texts = (
                slide_title(pinned),
                " ".join(pin.caption for pin in pinned),
                slide_title(following_slides[0]) if following_slides else "the end",
            )
        elif view:
            texts = (
                view.title,
                " ".join([view.hint(), *(view.remarks() or ())]),
                VIEWS[self._neighboring_view(1)].title,
            )
        else:
            return
        self.now.setText(
            "The audience's screen is black. Press PageDown to show the slide again."
            if self.blank
            else texts[0]
        )
        self.notes.setText(texts[1])
        self.upcoming.setText(f"Next: {texts[2]}")
