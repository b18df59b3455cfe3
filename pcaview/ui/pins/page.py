"""The page that takes the place of the views while a pinned view is open."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QMenu

from pcaview.lessons.pin_layout import SLIDE_ROOM, draw_pins
from pcaview.lessons.pin_slides import LiveSlide, Pane, resolve_slide
from pcaview.live.cached_result import Outcome
from pcaview.live.workspace import Workspace
from pcaview.model.document import Document, PinSlide
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.canvas import Canvas, Pending
from pcaview.plotting.theme import GAP, ROOM
from pcaview.plotting.widget import PlotWidget
from pcaview.ui.style import Style
from pcaview.ui.widgets import ElidedLabel, button, column, frame, row, separator

_MAX_MAGNIFICATION = 1.25
_HELD = 3  # slides whose fits are kept: this one and its neighbours
_PATIENCE = 300  # milliseconds for which the last slide stays while the next is fitted


class PinPage(QFrame):
    slide_changed = Signal()  # also when the page is opened or left, and when its fit is ready
    redraw = Signal()

    def __init__(self, workspace: Workspace, style: Style, present: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, self._style = workspace, style
        self.index = 0
        self.slide: PinSlide = ()  # empty while the page is not open
        self.live: LiveSlide | None = None  # None while the slide is being fitted
        self._work: Document | None = None
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE)
        self.plot_widget = PlotWidget(self.draw, _MAX_MAGNIFICATION)
        self.plot_widget.set_room(SLIDE_ROOM)
        self.plot_widget.setAccessibleName("The slide of the pinned view")
        self.position, self.menu = ElidedLabel("muted"), QMenu(self)
        self.edit_button = button("Edit ▾", lambda: None)
        self.edit_button.setMenu(self.menu)
        self.reset_button = button("Reset slide", self.reset)
        self.play_button = button("Play", self.play)
        self.back = button("Back", partial(self.step, -1))
        self.next = button("Next", partial(self.step, 1))
        buttons = row(
            button("Back to my work", self.leave),
            button("Present", present, "primary"),
            self.position,
            *(self.edit_button, self.reset_button, self.play_button, self.back, self.next),
        )
        buttons.setContentsMargins(ROOM, GAP, ROOM, GAP)
        layout = column(self.plot_widget, separator(), frame(buttons, "panel"), gap=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        for key, by in (("PgDown", 1), ("PgUp", -1)):
            QShortcut(QKeySequence(key), self).activated.connect(partial(self.step, by))
        for change in (self.slide_changed, self._patience.timeout, style.changed):
            change.connect(self.redraw)
        self.redraw.connect(self._refresh)
        workspace.changed.connect(self._follow)
        workspace.redraw.connect(self._prepare)

    @property
    def slides(self) -> tuple[PinSlide, ...]:
        return self._workspace.document.pins if self._workspace.has_document() else ()

    @property
    def summary(self) -> str | None:
        """For the status line: the steps of the analyses on the slide."""
        summaries = (it.snapshot.summary() for it in (self.live.views if self.live else ()))
        return "  |  ".join(dict.fromkeys(summaries)) if self.slide else None

    def open(self, index: int) -> None:
        if self._workspace.has_table() and 0 <= index < len(self.slides):
            self._work = self._unpinned()
            self._show(index, self.slides[index])

    def leave(self) -> None:
        if self.slide:
            self._show(0, ())
            for at in range(_HELD):  # which stops their fits, and frees their memory
                self._workspace.forget(f"pinned slide {at}")
            self.plot_widget.clear()

    def step(self, by: int) -> None:
        self.open(self.index + by)

    def reset(self) -> None:
        self._workspace.rerun()
        self.open(self.index)

    def play(self) -> None:
        for view in self.live.views if self.live else ():
            view.play()

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        if self.live:
            draw_pins(canvas, area, self.live.panes)
        elif self._patience.isActive():
            raise Pending
        elif self.slide:
            draw_pins(canvas, area, [Pane(pin, message="Calculating…") for pin in self.slide])

    def _show(self, index: int, slide: PinSlide) -> None:
        if self.live:
            self.live.close()
        self.index, self.slide, self.live = index, slide, None
        self._patience.start()
        self._prepare()
        self.slide_changed.emit()

    def _prepare(self) -> None:
        if not self.slide:
            return
        if not self.live and not (outcome := self._resolved(self.index)).working:
            self.live = LiveSlide(self.slide, outcome.value or [outcome.error] * len(self.slide))
            for workspace in self.live.workspaces:
                workspace.redraw.connect(self.redraw)
                workspace.failed.connect(self._report_failure)
            self.slide_changed.emit()
        if self.live and self.index + 1 < len(self.slides):
            self._resolved(self.index + 1)
        for workspace in self.live.workspaces if self.live else ():
            workspace.tool = self._workspace.tool
        self.redraw.emit()

    def _resolved(self, index: int) -> Outcome[list[Snapshot | str]]:
        slide = self.slide if index == self.index else self.slides[index]
        work = partial(resolve_slide, slide, self._workspace.snapshot)
        name = f"pinned slide {index % _HELD}"
        return self._workspace.cached(name, slide, None, work, self._prepare, long=True)

    def _report_failure(self, message: str) -> None:
        self._workspace.failed.emit(message, None)

    def _unpinned(self) -> Document:
        """Without the signs too, which a fit that is still running may change."""
        return replace(self._workspace.document, pins=()).with_scene(flips=frozenset())

    def _follow(self) -> None:
        if not self.slide:
            return
        # A change to the work, such as an undo, must not happen out of sight.
        if not (self._workspace.has_table() and self.slides) or self._unpinned() != self._work:
            self.leave()
        elif self.slide not in self.slides:
            self.open(min(self.index, len(self.slides) - 1))
        else:
            self.index = self.slides.index(self.slide)
            self.slide_changed.emit()

    def _refresh(self) -> None:
        widget, views = self.plot_widget, self.live.views if self.live else []
        widget.theme, widget.animated = self._style.theme, self._style.animated
        widget.shows(self, self.live)
        widget.setAccessibleDescription(" ".join(f"{it.title}. {it.caption}" for it in self.slide))
        widget.refresh()
        self.position.set_text(f"{self.index + 1} of {len(self.slides)}")
        self.play_button.setEnabled(any(view.plays for view in views))
        self.back.setEnabled(self.index > 0)
        self.next.setEnabled(self.index + 1 < len(self.slides))
