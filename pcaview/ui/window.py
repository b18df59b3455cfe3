"""The main window, which only puts the parts together."""

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from pcaview.live.workspace import Step, Workspace
from pcaview.model.document import Document
from pcaview.ui.browser import Browser
from pcaview.ui.files import Files, source_in
from pcaview.ui.inspector import Inspector
from pcaview.ui.menus import edit, file, help, view
from pcaview.ui.menus.action import Actions
from pcaview.ui.notes import Notes
from pcaview.ui.options import Options
from pcaview.ui.stage import Stage
from pcaview.ui.status import Banner, Status
from pcaview.ui.style import Style
from pcaview.ui.tabs import Tabs
from pcaview.ui.widgets import column, holding, rule


class Window(QMainWindow):
    def __init__(self, workspace: Workspace, settings: QSettings) -> None:
        super().__init__()
        self.workspace, self.look = workspace, Style(settings, self)
        self.files, self.panels_shown = Files(self, workspace, settings), True
        menus = {"&File": file, "&Edit": edit, "&View": view, "&Help": help}
        self.commands = Actions(self, {title: each.menu(self) for title, each in menus.items()})
        self.browser = Browser(workspace, self.look, settings, self.files.open)
        self.tabs = Tabs(workspace, self.commands, self.show_view)
        self.stage = Stage(workspace, self.look)
        self.notes = Notes(workspace, self.look, self.stage)
        self.options = Options(workspace)
        self.inspector = Inspector(workspace, self.look, self.commands)
        self.banner, self.status = Banner(), Status(workspace)
        self._complained_of: Document | None = None

        middle = column(self.banner, self.stage, rule(), self.notes, gap=0)
        middle.setStretchFactor(self.stage, 1)
        right = column(self.options, rule(), self.inspector, gap=0)
        right.setStretchFactor(self.options, 1)
        self._sides = holding(column(self.browser), "panel"), holding(right, "panel")
        self._sides[1].setMinimumWidth(228)
        inner = _split(holding(middle, "paper"), self._sides[1], 0)
        below_tabs = column(self.tabs, rule(), inner, gap=0)
        below_tabs.setStretchFactor(inner, 1)
        outer = _split(self._sides[0], holding(below_tabs, "paper"), 1)
        self.setCentralWidget(outer)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        self.setWindowTitle("pcaview")
        size = self.screen().availableSize()
        self.resize(min(size.width(), 1440), min(size.height(), 900))
        left_width, right_width = (184, 228) if self.width() < 1200 else (232, 272)
        outer.setSizes([left_width, self.width() - left_width])
        inner.setSizes([self.width() - left_width - right_width, right_width])
        self.stage.board.setFocus()
        workspace.redraw.connect(self.commands.refresh)
        workspace.changed.connect(self._follow)
        workspace.failed.connect(self._complain)

    def show_view(self, name: str) -> None:
        if shown := self.stage.view:
            shown.settle()
        self.workspace.show(Step.QUIET, view=name)

    def find_rows(self) -> None:
        if not self.panels_shown:
            self.toggle_panels()
        self.inspector.search.setFocus()
        self.inspector.search.selectAll()

    def toggle_panels(self) -> None:
        self.panels_shown = not self.panels_shown
        for side in self._sides:
            side.setVisible(self.panels_shown)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Words dragged out of one of our own boxes are no table.
        if event.source() is None and source_in(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if source := source_in(event.mimeData()):
            # A copy: the program it came from must not take it for a move, and delete it.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.workspace.open(source)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self.workspace.close()

    def _follow(self) -> None:
        if self.workspace.ready:
            frame = self.workspace.frame
            self.setWindowTitle(f"{frame.table.title} – pcaview".replace("[*]", "[*][*]"))
            if frame.document is not self._complained_of:
                self.banner.hide()

    def _complain(self, message: str, document: Document | None) -> None:
        shown = self.workspace.frame.document if self.workspace.ready else None
        self._complained_of = shown
        source = document.source if document else None
        now = shown.source if shown else None
        if (
            not document
            or not source
            or (now and (now.path, now.pasted) == (source.path, source.pasted))
        ):
            self.banner.say(message)
        else:
            about = f"{source.path.name} was not opened. " if source.path else ""
            readable = bool(source.pasted) or bool(source.path and source.path.is_file())
            fix = ("Read it another way…", lambda: self.files.retry(document))
            self.banner.say(about + message, fix if readable else None)


def _split(left: QWidget, right: QWidget, growing: int) -> QSplitter:
    splitter = QSplitter(Qt.Orientation.Horizontal, handleWidth=1, childrenCollapsible=False)
    splitter.addWidget(left)
    splitter.addWidget(right)
    splitter.setStretchFactor(growing, 1)
    return splitter
