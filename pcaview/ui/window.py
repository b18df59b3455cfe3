"""The main window, which only puts the parts together."""

from functools import cached_property

from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from pcaview.data.source import Source
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.scene import Scene
from pcaview.ui.dialogs.reference import ReferenceDialog, glossary_window
from pcaview.ui.figure_style.editor import FigureEditor
from pcaview.ui.menus import analyse, edit, file, help, lessons, view
from pcaview.ui.menus.action import Action, Actions
from pcaview.ui.panels.browser import Browser
from pcaview.ui.panels.messages import MessageArea
from pcaview.ui.panels.notes import NotesPanel
from pcaview.ui.panels.options import OptionsPanel
from pcaview.ui.panels.selection import SelectionPanel
from pcaview.ui.panels.status import StatusBar
from pcaview.ui.panels.tabs import ViewTabs
from pcaview.ui.panels.view_host import ViewHost
from pcaview.ui.panels.welcome import WelcomeBanner
from pcaview.ui.persistence.autosave import Autosave
from pcaview.ui.persistence.close_guard import CloseGuard
from pcaview.ui.persistence.exports import Exporter
from pcaview.ui.persistence.files import FileChooser, source_in
from pcaview.ui.persistence.outputs import OutputTasks
from pcaview.ui.persistence.reload_offer import ReloadOffer
from pcaview.ui.persistence.saving import ProjectSaver
from pcaview.ui.persistence.teaching_exports import TeachingExporter
from pcaview.ui.persistence.unsaved_work import UnsavedWorkPrompts
from pcaview.ui.pins.editor import PinEditor
from pcaview.ui.pins.page import PinPage
from pcaview.ui.presenter.lesson_page import LessonPage
from pcaview.ui.presenter.window import Presenter
from pcaview.ui.settings import WindowLayout, state_folder
from pcaview.ui.style import Style
from pcaview.ui.widgets import column, frame, separator

_MINIMUM_SIZE = QSize(860, 560)  # at which the tabs, both side panels and the plot still show
_WIDE, _NARROW_PANELS, _WIDE_PANELS = 1200, (200, 248), (232, 280)  # widths in pixels


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace, settings: QSettings) -> None:
        super().__init__()
        self.workspace, self.theming, self.panels_shown = workspace, Style(settings, self), True
        # First, so that old messages have gone before Autosave has a new one.
        self.messages, self.status = MessageArea(workspace), StatusBar(workspace)
        self.view_host = ViewHost(workspace, self.theming)
        self.lesson_page = LessonPage(workspace, self.theming, settings, self.present)
        self.pin_page = PinPage(workspace, self.theming, self.present)
        self.pin_editor = PinEditor(self, workspace, self.view_host, self.pin_page)
        self._add_persistence(settings)
        self.figure_editor = FigureEditor(self.view_host, workspace, self.theming, self.files)
        self._add_menus()
        self.browser = Browser(workspace, self.theming, settings)
        self.tabs = ViewTabs(workspace, self.commands)
        self.notes = NotesPanel(workspace, self.theming, lambda: self.view_host.view)
        self.options = OptionsPanel(workspace)
        self.selection_panel = SelectionPanel(workspace, self.theming, self.commands)
        self.welcome = WelcomeBanner(workspace, settings)
        self._lay_out(settings)
        self._connect_panels()
        self.setAcceptDrops(True)
        self.setWindowTitle("pcaview")
        self.view_host.plot_widget.setFocus()

    def _add_persistence(self, settings: QSettings) -> None:
        workspace, tasks = self.workspace, self.workspace.tasks
        self.files = FileChooser(self, workspace, settings)
        self.autosave = Autosave(workspace, state_folder() / "unsaved", self)
        self.close_guard = CloseGuard(self, tasks)
        outputs = OutputTasks(tasks, self.messages, self.close_guard)
        self.saver = ProjectSaver(self.view_host, self.autosave, self.files, outputs)
        self.exporter = Exporter(workspace, settings, self.view_host, self.files, outputs)
        self.teaching = TeachingExporter(self.exporter, self.lesson_page, self.pin_page)
        self.unsaved_work = UnsavedWorkPrompts(
            self, tasks, self.autosave, self.saver, self.close_guard, self.messages
        )
        self.reload_offer = ReloadOffer(workspace, self.files.reload)

    def _add_menus(self) -> None:
        workspace, files, exporter = self.workspace, self.files, self.exporter
        in_lesson, on_slide, teaching = self.in_lesson, self.on_slide, self.teaching
        panels = Action(
            "panels", "Side &panels", self.toggle_panels, "F9", checked=lambda: self.panels_shown
        )
        self.commands = Actions()
        menus = {
            "&File": file.menu(
                workspace,
                in_lesson,
                on_slide,
                files,
                self.saver,
                exporter,
                teaching,
                self.unsaved_work,
                self.close,
            ),
            "&Edit": edit.menu(
                self, workspace, in_lesson, on_slide, self.find_rows, self.figure_editor.show_dialog
            ),
            "&View": view.menu(
                workspace, self.theming, on_slide, self.show_view, panels, self.pin_editor
            ),
            "&Analyse": analyse.menu(workspace, files, exporter),
            "&Lessons": lessons.menu(
                workspace, self.lesson_page, teaching, self.present, self.present_views
            ),
            "&Help": help.menu(self, workspace, self.commands, self.messages, self.look_up),
        }
        self.commands.add_menus(self, menus)

    def _lay_out(self, settings: QSettings) -> None:
        left = column(self.browser, self.selection_panel, gap=0)
        left.setStretchFactor(self.browser, 1)
        middle = column(self.welcome, self.view_host, separator(), self.notes, gap=0)
        middle.setStretchFactor(self.view_host, 1)
        self._sides = frame(left, "panel"), frame(column(self.options), "panel")
        for side, width in zip(self._sides, _NARROW_PANELS, strict=True):
            side.setMinimumWidth(width)
        inner = _split(frame(middle, "paper"), self._sides[1], 0)
        below_tabs = column(self.tabs, separator(), inner, gap=0)
        below_tabs.setStretchFactor(inner, 1)
        self._pages = QStackedWidget()
        self._pages.addWidget(frame(below_tabs, "paper"))
        self._pages.addWidget(self.lesson_page)
        self._pages.addWidget(self.pin_page)
        right = column(self.messages, self.reload_offer, self._pages, gap=0)
        right.setStretchFactor(self._pages, 1)
        outer = _split(self._sides[0], frame(right), 1)
        self.setCentralWidget(outer)
        self.setStatusBar(self.status)
        self.theming.apply()  # only now: Qt styles a widget anew whenever it is put inside another
        available = self.screen().availableSize() - QSize(8, 40)  # less the window's frame
        self.setMinimumSize(_MINIMUM_SIZE.boundedTo(available))
        self.resize(QSize(1440, 900).boundedTo(available))
        self._splitters = outer, inner
        self._size_panels()
        self._window_layout = WindowLayout(self, self._splitters, settings)
        if not self._window_layout.restore():
            self.toggle_panels()

    def _connect_panels(self) -> None:
        for change in (self.workspace.changed, self.workspace.redraw):
            change.connect(self.commands.refresh)
        self.autosave.changed.connect(self._update_title)
        self.autosave.saved.connect(self.browser.remember)
        self.lesson_page.slide_changed.connect(self._follow_lesson)
        self.messages.retry_requested.connect(self.files.retry)
        self.messages.status_changed.connect(self.status.show_message)
        self.browser.open_requested.connect(self.files.open)
        self.browser.source_chosen.connect(self._open_listed)
        self.browser.lesson_chosen.connect(self.lesson_page.open)
        for widget in (self.lesson_page.plot_widget, self.selection_panel.details):
            widget.term_clicked.connect(self.look_up)
        self.view_host.term_clicked.connect(self.look_up)
        self.view_host.edit_requested.connect(self.figure_editor.show_menu)
        self.options.style_link.clicked.connect(self.commands["style"].trigger)
        self._connect_pins()
        self._follow_lesson()

    def _connect_pins(self) -> None:
        editor, pins = self.pin_editor, self.browser.list
        self.browser.pin_chosen.connect(self.pin_page.open)
        pins.move_requested.connect(editor.move)
        pins.edit_requested.connect(editor.edit)
        pins.remove_requested.connect(editor.remove)
        pins.menu_requested.connect(editor.show_menu)
        self.pin_page.slide_changed.connect(self._follow_pins)
        self.pin_page.plot_widget.term_clicked.connect(self.look_up)
        for page in (self.pin_page, self.lesson_page):
            page.redraw.connect(self.commands.refresh)

    @cached_property
    def glossary(self) -> ReferenceDialog:
        return glossary_window(self)

    @cached_property
    def presenter(self) -> Presenter:
        return Presenter(
            self, self.workspace, self.theming, self.view_host, self.lesson_page, self.pin_page
        )

    def present(self) -> None:
        self.presenter.start()

    def present_views(self) -> None:
        self.pin_page.leave()
        self.presenter.start(pins=False)

    def look_up(self, term: str = "") -> None:
        self.glossary.look_up(term)

    def in_lesson(self) -> bool:
        return bool(self.lesson_page.name)

    def on_slide(self) -> bool:
        """Whether a lesson or a pinned view hides the work."""
        return self.in_lesson() or bool(self.pin_page.slide)

    def show_view(self, name: str) -> None:
        self._leave_slides()
        self.view_host.stop_motion()
        self.workspace.update(Scene, UndoStep.QUIET, view=name)

    def report_exception(self, message: str, details: str) -> None:
        """An unexpected error, after which worse may follow."""
        self.autosave.write_draft()
        self.messages.report_exception(message, details)

    def find_rows(self) -> None:
        if not self.panels_shown:
            self.toggle_panels()
        self.selection_panel.search.setFocus()
        self.selection_panel.search.selectAll()

    def toggle_panels(self) -> None:
        self.panels_shown = not self.panels_shown
        for side in self._sides:
            side.setVisible(self.panels_shown)

    def resizeEvent(self, event: QResizeEvent) -> None:
        old = event.oldSize()
        if old.isValid() and (old.width() < _WIDE) != (self.width() < _WIDE):
            self._size_panels()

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
        if not (self.close_guard.may_close() and self.unsaved_work.may_close()):
            event.ignore()
            return
        self._window_layout.save(self.panels_shown)
        self.hide()
        self._leave_slides()
        self.workspace.close()
        self.autosave.close()

    def _size_panels(self) -> None:
        left, right = _NARROW_PANELS if self.width() < _WIDE else _WIDE_PANELS
        self._splitters[0].setSizes([left, self.width() - left])
        self._splitters[1].setSizes([self.width() - left - right, right])

    def _open_listed(self, source: Source) -> None:
        self._leave_slides()
        shown = self.workspace.document.source if self.workspace.ready else Source()
        if (shown.file or shown.example) != (source.file or source.example):
            self.workspace.open(source)

    def _leave_slides(self) -> None:
        self.lesson_page.leave()
        self.pin_page.leave()

    def _follow_lesson(self) -> None:
        if self.in_lesson():
            self.pin_page.leave()
        self.browser.show_progress(self.lesson_page.name, self.lesson_page.finished)
        self._show_page()

    def _follow_pins(self) -> None:
        if self.pin_page.slide:
            self.lesson_page.leave()
        self.browser.show_open_pin(self.pin_page.index if self.pin_page.slide else None)
        self._show_page()

    def _show_page(self) -> None:
        self._pages.setCurrentIndex(2 if self.pin_page.slide else self.in_lesson())
        self.selection_panel.setHidden(self.on_slide())
        if self.on_slide():  # nothing may change the work that is out of sight
            self.figure_editor.close_dialog()
        self.status.describe_instead(self.pin_page.summary)
        self.commands.refresh()

    def _update_title(self) -> None:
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
