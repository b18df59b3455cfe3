"""The main window, which only puts the parts together."""

from functools import cached_property

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from pcaview.live.workspace import Step, Workspace
from pcaview.ui.browser import Browser
from pcaview.ui.classroom import Classroom
from pcaview.ui.closing import Closing
from pcaview.ui.complaints import Complaints
from pcaview.ui.exports import Exports
from pcaview.ui.files import Files, source_in
from pcaview.ui.inspector import Inspector
from pcaview.ui.keeper import Keeper
from pcaview.ui.menus import analyse, edit, file, help, lessons, view
from pcaview.ui.menus.action import Actions
from pcaview.ui.notes import Notes
from pcaview.ui.options import Options
from pcaview.ui.outputs import Outputs
from pcaview.ui.presenter import Presenter
from pcaview.ui.reference import Lookup, glossary_window
from pcaview.ui.reload_offer import ReloadOffer
from pcaview.ui.saving import Saving
from pcaview.ui.settings import Arrangement, state_folder
from pcaview.ui.stage import Stage
from pcaview.ui.status import Banner, Status
from pcaview.ui.style import Style
from pcaview.ui.tabs import Tabs
from pcaview.ui.unsaved import Unsaved
from pcaview.ui.widgets import column, holding, rule


class Window(QMainWindow):
    def __init__(self, workspace: Workspace, settings: QSettings) -> None:
        super().__init__()
        self.workspace, self.look = workspace, Style(settings, self)
        self.files, self.panels_shown = Files(self, workspace, settings), True
        self.banner, self.notice, self.status = Banner(), Banner(calm=True), Status(workspace)
        # First, so that old messages have gone before the keeper has a new one.
        self.complaints = Complaints(workspace, self.banner, self.notice, self.files)
        self.keeper = Keeper(workspace, state_folder() / "unsaved", self)
        self.closing, self.outputs = Closing(self, workspace.tasks), Outputs(self)
        self.saving, self.reload_offer = Saving(self), ReloadOffer(workspace, self.files.reload)
        self.exports, self.unsaved = Exports(self, settings), Unsaved(self)
        self.classroom = Classroom(workspace, self.look, settings, self.present)
        menus = {
            "&File": file,
            "&Edit": edit,
            "&View": view,
            "&Analyse": analyse,
            "&Lessons": lessons,
            "&Help": help,
        }
        self.commands = Actions(self, {title: each.menu(self) for title, each in menus.items()})
        self.browser = Browser(workspace, self.look, settings, self.classroom, self.files.open)
        self.tabs = Tabs(workspace, self.commands, self.show_view)
        self.stage = Stage(workspace, self.look)
        self.notes = Notes(workspace, self.look, self.stage)
        self.options = Options(workspace)
        self.inspector = Inspector(workspace, self.look, self.commands)

        middle = column(self.stage, rule(), self.notes, gap=0)
        middle.setStretchFactor(self.stage, 1)
        right = column(self.options, rule(), self.inspector, gap=0)
        right.setStretchFactor(self.options, 1)
        self._sides = holding(column(self.browser), "panel"), holding(right, "panel")
        self._sides[1].setMinimumWidth(228)
        inner = _split(holding(middle, "paper"), self._sides[1], 0)
        below_tabs = column(self.tabs, rule(), inner, gap=0)
        below_tabs.setStretchFactor(inner, 1)
        self._pages = QStackedWidget()
        self._pages.addWidget(holding(below_tabs, "paper"))
        self._pages.addWidget(self.classroom)
        banners = self.banner, self.notice, self.reload_offer
        outer = _split(self._sides[0], holding(column(*banners, self._pages, gap=0)), 1)
        self.setCentralWidget(outer)
        self.setStatusBar(self.status)
        self.look.apply()  # only now: Qt styles a widget anew whenever it is put inside another
        self.setAcceptDrops(True)
        self.setWindowTitle("pcaview")
        size = self.screen().availableSize()
        self.resize(min(size.width() - 8, 1440), min(size.height() - 40, 900))  # less a frame
        left_width, right_width = (184, 228) if self.width() < 1200 else (232, 272)
        outer.setSizes([left_width, self.width() - left_width])
        inner.setSizes([self.width() - left_width - right_width, right_width])
        self._arrangement = Arrangement(self, (outer, inner), settings)
        if not self._arrangement.restore():
            self.toggle_panels()
        self.stage.board.setFocus()
        for change in (workspace.changed, workspace.redraw):
            change.connect(self.commands.refresh)
        self.keeper.changed.connect(self._follow)
        self.keeper.saved.connect(self.browser.remember)
        self.classroom.moved.connect(self._turn_page)
        for board in (self.stage.board, self.classroom.board):
            board.term_clicked.connect(lambda term: self.glossary.look_up(term))

    @cached_property
    def glossary(self) -> Lookup:
        return glossary_window(self)

    @cached_property
    def presenter(self) -> Presenter:
        return Presenter(self, self.workspace, self.look, self.stage, self.classroom)

    def present(self) -> None:
        self.presenter.start()

    def at_own_table(self) -> bool:
        """In a lesson, nothing may change the work that is out of sight."""
        return self.workspace.has_table() and not self.classroom.name

    def show_view(self, name: str) -> None:
        self.classroom.leave()
        self.stop_motion()
        self.workspace.show(Step.QUIET, view=name)

    def stop_motion(self) -> None:
        """Stop any spin or tour, so that the Document says what is on screen."""
        if shown := self.stage.view:
            shown.settle()

    def admit(self, message: str, details: str) -> None:
        """An unexpected error, after which worse may follow."""
        self.keeper.write_draft()
        self.complaints.admit(message, details)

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
        if not (self.closing.may_close() and self.unsaved.may_close()):
            event.ignore()
            return
        self._arrangement.save(self.panels_shown)
        self.hide()
        self.classroom.leave()
        self.workspace.close()
        self.keeper.close()

    def _turn_page(self) -> None:
        self._pages.setCurrentIndex(bool(self.classroom.name))
        self.commands.refresh()

    def _follow(self) -> None:
        if self.workspace.ready:
            name = self.keeper.path.name if self.keeper.path else self.workspace.frame.table.title
            self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – pcaview")
            self.setWindowModified(self.keeper.unsaved)
        self.commands.refresh()


def _split(left: QWidget, right: QWidget, growing: int) -> QSplitter:
    splitter = QSplitter(Qt.Orientation.Horizontal, handleWidth=1, childrenCollapsible=False)
    splitter.addWidget(left)
    splitter.addWidget(right)
    splitter.setStretchFactor(growing, 1)
    return splitter
