"""The main window, which only puts the parts together."""

from functools import cached_property

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.scene import Scene
from pcaview.ui.dialogs.reference import Lookup, glossary_window
from pcaview.ui.error_banner import ErrorBanner
from pcaview.ui.menus import analyse, edit, file, help, lessons, view
from pcaview.ui.menus.action import Actions
from pcaview.ui.panels.browser import Browser
from pcaview.ui.panels.notes import Notes
from pcaview.ui.panels.options import Options
from pcaview.ui.panels.selection import SelectionPanel
from pcaview.ui.panels.status import Banner, Status
from pcaview.ui.panels.tabs import Tabs
from pcaview.ui.panels.view_host import ViewHost
from pcaview.ui.persistence.autosave import Autosave
from pcaview.ui.persistence.closing import Closing
from pcaview.ui.persistence.exports import Exports
from pcaview.ui.persistence.files import Files, source_in
from pcaview.ui.persistence.outputs import Outputs
from pcaview.ui.persistence.reload_offer import ReloadOffer
from pcaview.ui.persistence.saving import Saving
from pcaview.ui.persistence.settings import Arrangement, state_folder
from pcaview.ui.persistence.unsaved import Unsaved
from pcaview.ui.presenter.lesson_page import LessonPage
from pcaview.ui.presenter.window import Presenter
from pcaview.ui.style import Style
from pcaview.ui.widgets import column, holding, rule


class Window(QMainWindow):
    def __init__(self, workspace: Workspace, settings: QSettings) -> None:
        super().__init__()
        self.workspace, self.look = workspace, Style(settings, self)
        self.files, self.panels_shown = Files(self, workspace, settings), True
        self.banner, self.notice, self.status = Banner(), Banner(calm=True), Status(workspace)
        # First, so that old messages have gone before the keeper has a new one.
        self.error_banner = ErrorBanner(workspace, self.banner, self.notice, self.files)
        self.autosave = Autosave(workspace, state_folder() / "unsaved", self)
        self.closing, self.outputs = Closing(self, workspace.tasks), Outputs(self)
        self.saving, self.reload_offer = Saving(self), ReloadOffer(workspace, self.files.reload)
        self.exports, self.unsaved = Exports(self, settings), Unsaved(self)
        self.lesson_page = LessonPage(workspace, self.look, settings, self.present)
        menus = {
            "&File": file,
            "&Edit": edit,
            "&View": view,
            "&Analyse": analyse,
            "&Lessons": lessons,
            "&Help": help,
        }
        self.commands = Actions(self, {title: each.menu(self) for title, each in menus.items()})
        self.browser = Browser(workspace, self.look, settings, self.lesson_page, self.files.open)
        self.tabs = Tabs(workspace, self.commands, self.show_view)
        self.view_host = ViewHost(workspace, self.look)
        self.notes = Notes(workspace, self.look, self.view_host)
        self.options = Options(workspace)
        self.selection_panel = SelectionPanel(workspace, self.look, self.commands)

        middle = column(self.view_host, rule(), self.notes, gap=0)
        middle.setStretchFactor(self.view_host, 1)
        right = column(self.options, rule(), self.selection_panel, gap=0)
        right.setStretchFactor(self.options, 1)
        self._sides = holding(column(self.browser), "panel"), holding(right, "panel")
        self._sides[1].setMinimumWidth(228)
        inner = _split(holding(middle, "paper"), self._sides[1], 0)
        below_tabs = column(self.tabs, rule(), inner, gap=0)
        below_tabs.setStretchFactor(inner, 1)
        self._pages = QStackedWidget()
        self._pages.addWidget(holding(below_tabs, "paper"))
        self._pages.addWidget(self.lesson_page)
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
        self.view_host.board.setFocus()
        for change in (workspace.changed, workspace.redraw):
            change.connect(self.commands.refresh)
        self.autosave.changed.connect(self._follow)
        self.autosave.saved.connect(self.browser.remember)
        self.lesson_page.moved.connect(self._turn_page)
        for board in (self.view_host.board, self.lesson_page.board):
            board.term_clicked.connect(lambda term: self.glossary.look_up(term))

    @cached_property
    def glossary(self) -> Lookup:
        return glossary_window(self)

    @cached_property
    def presenter(self) -> Presenter:
        return Presenter(self, self.workspace, self.look, self.view_host, self.lesson_page)

    def present(self) -> None:
        self.presenter.start()

    def at_own_table(self) -> bool:
        """In a lesson, nothing may change the work that is out of sight."""
        return self.workspace.has_table() and not self.lesson_page.name

    def show_view(self, name: str) -> None:
        self.lesson_page.leave()
        self.stop_motion()
        self.workspace.update(Scene, UndoStep.QUIET, view=name)

    def stop_motion(self) -> None:
        """Stop any spin or tour, so that the Document says what is on screen."""
        if shown := self.view_host.view:
            shown.settle()

    def admit(self, message: str, details: str) -> None:
        """An unexpected error, after which worse may follow."""
        self.autosave.write_draft()
        self.error_banner.admit(message, details)

    def find_rows(self) -> None:
        if not self.panels_shown:
            self.toggle_panels()
        self.selection_panel.search.setFocus()
        self.selection_panel.search.selectAll()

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
        self.lesson_page.leave()
        self.workspace.close()
        self.autosave.close()

    def _turn_page(self) -> None:
        self._pages.setCurrentIndex(bool(self.lesson_page.name))
        self.commands.refresh()

    def _follow(self) -> None:
        if self.workspace.ready:
            name = (
                self.autosave.path.name
                if self.autosave.path
                else self.workspace.snapshot.table.title
            )
            self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – pcaview")
            self.setWindowModified(self.autosave.unsaved)
        self.commands.refresh()


def _split(left: QWidget, right: QWidget, growing: int) -> QSplitter:
    splitter = QSplitter(Qt.Orientation.Horizontal, handleWidth=1, childrenCollapsible=False)
    splitter.addWidget(left)
    splitter.addWidget(right)
    splitter.setStretchFactor(growing, 1)
    return splitter
