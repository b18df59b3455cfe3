"""What can be done with pinned views. Each change is one step of Undo. `at` counts the slides."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from pcaview.live.workspace import Workspace
from pcaview.model import pins
from pcaview.model.document import Pin, PinSlide
from pcaview.ui.panels.view_host import ViewHost
from pcaview.ui.pins.dialog import PinDialog
from pcaview.ui.pins.page import PinPage
from pcaview.ui.widgets import caption


class PinEditor:
    def __init__(
        self, window: QWidget, workspace: Workspace, view_host: ViewHost, page: PinPage
    ) -> None:
        self._window, self._workspace = window, workspace
        self._view_host, self._page = view_host, page
        page.menu.aboutToShow.connect(lambda: self._fill(page.menu, page.index))

    def can_pin(self) -> bool:
        return self._workspace.has_table() and self._view_host.view is not None

    def pin(self) -> None:
        def add(slide: PinSlide, partner: PinSlide) -> None:
            slides = self._page.slides
            if partner in slides:
                self._put(slides.index(partner), partner + slide)
                self._page.open(slides.index(partner))
            else:
                self._put(len(slides), slide)

        singles = [slide for slide in reversed(self._page.slides) if len(slide) == 1]
        PinDialog(self._window, "Pin this view", (self._pin_of_work(),), add, singles).open()

    def edit(self, at: int) -> None:
        def put(slide: PinSlide, _: PinSlide) -> None:
            self._put(at, slide)

        PinDialog(self._window, "Edit the title and caption", self._page.slides[at], put).open()

    def remove(self, at: int) -> None:
        self._put(at)

    def move(self, at: int, to: int) -> None:
        self._workspace.change(lambda document: pins.with_slide_moved(document, at, to))

    def show_menu(self, at: int, place: QPoint) -> None:
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill(menu, at)
        menu.popup(place)

    def _fill(self, menu: QMenu, at: int) -> None:
        def add(to: QMenu, text: str, run: Callable[[], object], enabled: object = True) -> None:
            action = to.addAction(text)
            action.triggered.connect(lambda: run())
            action.setEnabled(bool(enabled))

        menu.clear()
        slides, slide = self._page.slides, self._page.slides[at]
        single, shown = len(slide) == 1, self._page.slide == slide
        add(menu, "&Edit the title and caption…\tF2", partial(self.edit, at))
        if shown:
            add(menu, "&Keep the changes on this slide", self._keep_changes, self._page.live)
        if single:
            replaced = partial(self._replace, at)
            add(menu, "Re&place it with the view of my work", replaced, self.can_pin())
        for side, pin in zip([""] if single else [" left", " right"], slide, strict=True):
            add(menu, f"Continue my &work from this{side} view", partial(self._restore, pin))
        menu.addSeparator()
        if single:
            others = menu.addMenu("Show it &beside")
            for other, each in enumerate(slides):
                if other != at and len(each) == 1:
                    add(others, caption(each[0].title), partial(self._pair, other, at))
            others.setEnabled(not others.isEmpty())
        else:
            add(menu, "S&wap left and right", partial(self._put, at, slide[::-1]))
            add(menu, "&Separate the two views", partial(self._put, at, slide[:1], slide[1:]))
        add(menu, "Move &up\tAlt+Up", partial(self.move, at, at - 1), at > 0)
        add(menu, "Move &down\tAlt+Down", partial(self.move, at, at + 1), at + 1 < len(slides))
        menu.addSeparator()
        add(menu, "&Remove\tDel", partial(self.remove, at))

    def _pin_of_work(self) -> Pin:
        self._view_host.stop_motion()
        view = self._view_host.view
        return pins.pin_of(self._workspace.snapshot, view.title if view else "")

    def _put(self, at: int, *slides: PinSlide) -> None:
        self._workspace.change(lambda document: pins.with_slide(document, at, *slides))

    def _pair(self, left: int, right: int) -> None:
        self._workspace.change(lambda document: pins.with_slides_paired(document, left, right))
        self._page.open(left - (right < left))

    def _replace(self, at: int) -> None:
        (pin,) = self._page.slides[at]
        self._put(at, (replace(pin, document=self._pin_of_work().document),))

    def _keep_changes(self) -> None:
        if live := self._page.live:
            slide = tuple(
                pin if isinstance(shown, str) else pins.pin_of(shown, pin.title, pin.caption)
                for pin, shown in zip(self._page.slide, live.settled(), strict=True)
            )
            self._put(self._page.index, slide)

    def _restore(self, pin: Pin) -> None:
        workspace = self._workspace
        if workspace.has_table():
            self._page.leave()
            document = pins.document_of(pin, workspace.snapshot)
            workspace.restore(replace(document, pins=workspace.document.pins))
