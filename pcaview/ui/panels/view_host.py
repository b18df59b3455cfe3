"""The middle of the window: the open view, with its hint and its buttons underneath."""

from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtWidgets import QPushButton, QStackedLayout, QWidget

from pcaview.live.workspace import Workspace
from pcaview.plotting.axes.viewport import reset_zoom
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Subject
from pcaview.plotting.theme import ROOM, SCREEN_POINTS
from pcaview.plotting.widget import PlotWidget
from pcaview.ui.data_tab.page import DataPage
from pcaview.ui.style import Style, icon
from pcaview.ui.widgets import ElidedLabel, button, clear, column, frame, row, tooltip
from pcaview.views.base import View, ViewAction, run_again
from pcaview.views.catalogue import VIEWS
from pcaview.views.parts.styling import draw_title, styling


class ViewHost(QWidget):
    term_clicked = Signal(str)  # of the glossary
    edit_requested = Signal(object, QPoint)  # a Subject, and its place on the screen

    def __init__(self, workspace: Workspace, style: Style) -> None:
        super().__init__()
        self._workspace, self._style = workspace, style
        self._views: dict[str, View] = {}
        self._table: object = None
        self._commands: list[ViewAction] = []
        self._appearance: object = None
        self.buttons: dict[str, QPushButton] = {}
        self.plot_widget = PlotWidget(self._draw)
        self.plot_widget.setAccessibleName(
            "The plot. Space moves between its handles, and the arrow keys drag them."
        )
        self.data_page: DataPage | None = None
        self._pages, self._bar = QStackedLayout(), row(gap=6)
        self._pages.addWidget(self.plot_widget)
        self.plot_widget.term_clicked.connect(self.term_clicked)
        self.hint = ElidedLabel("muted", wrap=True)
        foot = frame(foot_row := row(self.hint, self._bar), "paper")
        foot_row.setContentsMargins(ROOM, 2, ROOM, 2)
        foot_row.setStretch(0, 1)
        foot.setFixedHeight(40)
        self.setLayout(column(self._pages, foot, gap=0))
        workspace.changed.connect(self._follow)
        workspace.redraw.connect(self._redraw)
        style.changed.connect(self._redraw)
        self.plot_widget.zooms_changed.connect(
            self._refresh_page, Qt.ConnectionType.QueuedConnection
        )
        self._redraw()

    @property
    def view(self) -> View | None:
        """None while the Data tab is open, or nothing is yet."""
        if not self._workspace.ready or (name := self._workspace.snapshot.scene.view) not in VIEWS:
            return None
        snapshot = self._workspace.snapshot
        if snapshot.analysis.table is not self._table:
            # What the views remember of another table would only keep it in memory.
            self._table, self._views = snapshot.analysis.table, {}
        if name not in self._views:
            self._views[name] = VIEWS[name](self._workspace)
        return self._views[name]

    def stop_motion(self) -> None:
        """Stop any spin or tour, so that the Document says what is on screen."""
        if view := self.view:
            view.settle()

    def _draw(self, canvas: Canvas, area: QRectF) -> None:
        if view := self.view:
            canvas.edit = self._request_edit
            with styling(canvas, view.scene.style):
                view.draw(canvas, draw_title(canvas, area))
        elif self._workspace.busy_worker:
            canvas.paragraph(area, "Opening…", centred=True)
        else:
            canvas.paragraph(
                area,
                "Drop a data file here, or choose one of the examples on the left.",
                centred=True,
            )

    def _request_edit(self, subject: Subject, at: QPointF) -> None:
        widget = self.plot_widget
        self.edit_requested.emit(subject, widget.mapToGlobal(widget.mapFromScene(at)))

    def _follow(self) -> None:
        if self._workspace.ready:
            snapshot = self._workspace.snapshot
            self.plot_widget.shows(snapshot.scene.view, snapshot.analysis.data)
            points = snapshot.scene.style.font_size or SCREEN_POINTS
            self.plot_widget.magnify_up_to(max(points / SCREEN_POINTS, 1))
        else:
            self.plot_widget.refresh()  # to say whether anything is being opened
        if self.view or not self._workspace.ready:
            if self.data_page:
                self.data_page.deleteLater()
                self.data_page = None
        elif not self.data_page:
            self.plot_widget.clear()
            self.data_page = DataPage(self._workspace, self._style)
            self.data_page.plot_widget.term_clicked.connect(self.term_clicked)
            self._pages.addWidget(self.data_page)
        self._pages.setCurrentWidget(self.data_page or self.plot_widget)
        self._refresh_page()

    def _redraw(self) -> None:
        self.plot_widget.theme, self.plot_widget.animated = self._style.theme, self._style.animated
        self.plot_widget.refresh()
        self._refresh_page()

    def _refresh_page(self) -> None:
        page, theme = self.view or self.data_page, self._style.theme
        if self.data_page and page is self.data_page:
            self.data_page.refresh()
        self.hint.set_text(page.hint() if page else "")
        self._commands = page.commands() if page else []
        zoomed = self.view and self.plot_widget.zooms & self.view.scene.zoom.keys()
        if zoomed and all(each.label != "Reset" for each in self._commands):  # which includes it
            reset = partial(reset_zoom, self._workspace, self.plot_widget.zooms)
            self._commands.insert(0, ViewAction("Reset zoom", reset, "fit"))
        if self._workspace.stopped and (again := run_again(self._workspace)) not in self._commands:
            self._commands.append(again)
        appearance = theme, [(each.label, each.checked) for each in self._commands]
        if appearance == self._appearance:
            return
        self._appearance, focused = (
            appearance,
            any(each.hasFocus() for each in self.buttons.values()),
        )
        clear(self._bar)
        self.buttons = {}
        for at, command in enumerate(self._commands):
            self.buttons[command.label] = each = button(
                command.label,
                lambda at=at: self._commands[at].run(),  # type: ignore[misc]
                "primary" * command.primary,
            )
            each.setToolTip(tooltip(command.tooltip))
            each.setCheckable(command.checked is not None)
            each.setChecked(bool(command.checked))
            if command.icon:
                each.setIcon(
                    icon(command.icon, theme.background if command.primary else theme.foreground)
                )
            self._bar.addWidget(each)
            if focused:
                each.setFocus(Qt.FocusReason.OtherFocusReason)
