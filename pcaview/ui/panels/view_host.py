"""The middle of the window: the open view, with its hint and its buttons underneath."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QPushButton, QStackedLayout, QWidget

from pcaview.live.workspace import Workspace
from pcaview.plotting.axes.viewport import reset_zoom
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import ROOM
from pcaview.plotting.widget import PlotWidget
from pcaview.ui.data_tab.table_view import TableView
from pcaview.ui.style import Style, icon
from pcaview.ui.widgets import Line, button, clear, column, holding, row
from pcaview.views.base import View, ViewAction, run_again
from pcaview.views.catalogue import VIEWS


class ViewHost(QWidget):
    def __init__(self, workspace: Workspace, style: Style) -> None:
        super().__init__()
        self._workspace, self._style = workspace, style
        self._views: dict[str, View] = {}
        self._table: object = None
        self._commands: list[ViewAction] = []
        self._looks: object = None
        self.buttons: dict[str, QPushButton] = {}
        self.board = PlotWidget(self._draw)
        self.board.setAccessibleName("The plot. Space moves between its handles; arrows drag them.")
        self.grid: TableView | None = None
        self._pages, self._bar = QStackedLayout(), row(gap=6)
        self._pages.addWidget(self.board)
        self.hint = Line("muted", wrap=True)
        foot = holding(foot_row := row(self.hint, self._bar), "paper")
        foot_row.setContentsMargins(ROOM, 2, ROOM, 2)
        foot_row.setStretch(0, 1)
        foot.setFixedHeight(40)
        self.setLayout(column(self._pages, foot, gap=0))
        workspace.changed.connect(self._follow)
        workspace.redraw.connect(self._redraw)
        style.changed.connect(self._redraw)
        self.board.zooms_changed.connect(self._refresh_page, Qt.ConnectionType.QueuedConnection)
        self._redraw()

    @property
    def view(self) -> View | None:
        """None while the Table is open, or nothing is yet."""
        if not self._workspace.ready or (name := self._workspace.snapshot.scene.view) not in VIEWS:
            return None
        snapshot = self._workspace.snapshot
        if snapshot.analysis.table is not self._table:
            # What the views remember of another table would only keep it in memory.
            self._table, self._views = snapshot.analysis.table, {}
        if name not in self._views:
            self._views[name] = VIEWS[name](self._workspace)
        return self._views[name]

    def _draw(self, canvas: Canvas, area: QRectF) -> None:
        if view := self.view:
            view.draw(canvas, area)
        elif self._workspace.busy_worker:
            canvas.paragraph(area, "Opening…", centred=True)
        else:
            canvas.paragraph(area, "Drop a table here, or choose a sample.", centred=True)

    def _follow(self) -> None:
        if self._workspace.ready:
            snapshot = self._workspace.snapshot
            self.board.shows(snapshot.scene.view, snapshot.analysis.data)
        else:
            self.board.refresh()  # to say whether anything is being opened
        if self.view or not self._workspace.ready:
            if self.grid:
                self.grid.deleteLater()
                self.grid = None
        elif not self.grid:
            self.board.clear()
            self.grid = TableView(self._workspace, self._style)
            self._pages.addWidget(self.grid)
        self._pages.setCurrentWidget(self.grid or self.board)
        self._refresh_page()

    def _redraw(self) -> None:
        self.board.theme, self.board.animated = self._style.theme, self._style.animated
        self.board.refresh()
        self._refresh_page()

    def _refresh_page(self) -> None:
        page, theme = self.view or self.grid, self._style.theme
        if self.grid and page is self.grid:
            self.grid.refresh()
        self.hint.say(page.hint() if page else "")
        self._commands = page.commands() if page else []
        zoomed = self.view and self.board.zooms & self.view.scene.zoom.keys()
        if zoomed and all(each.label != "Reset" for each in self._commands):  # which includes it
            reset = partial(reset_zoom, self._workspace, self.board.zooms)
            self._commands.insert(0, ViewAction("Reset zoom", reset, "fit"))
        if self._workspace.stopped and (again := run_again(self._workspace)) not in self._commands:
            self._commands.append(again)
        looks = theme, [(each.label, each.checked) for each in self._commands]
        if looks == self._looks:
            return
        self._looks, focused = looks, any(each.hasFocus() for each in self.buttons.values())
        clear(self._bar)
        self.buttons = {}
        for at, command in enumerate(self._commands):
            self.buttons[command.label] = each = button(
                command.label,
                lambda at=at: self._commands[at].run(),  # type: ignore[misc]
                "primary" * command.primary,
            )
            each.setCheckable(command.checked is not None)
            each.setChecked(bool(command.checked))
            if command.icon:
                each.setIcon(
                    icon(command.icon, theme.background if command.primary else theme.foreground)
                )
            self._bar.addWidget(each)
            if focused:
                each.setFocus(Qt.FocusReason.OtherFocusReason)
