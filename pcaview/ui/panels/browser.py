"""The left panel: Open, the recent files, the samples and the lessons."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSettings, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from pcaview.data.examples import EXAMPLES
from pcaview.data.source import Source
from pcaview.lessons.catalogue import LESSONS
from pcaview.live.workspace import Workspace
from pcaview.plotting.annotations.text import LINE, elided, text_width, wrapped
from pcaview.plotting.theme import GAP, TextStyle, brush, faded, font, pen
from pcaview.ui.panels.columns import Index
from pcaview.ui.persistence.settings import setting
from pcaview.ui.presenter.lesson_page import LessonPage
from pcaview.ui.style import Style, icon, tint
from pcaview.ui.widgets import button, column, tooltip

_MOST_RECENT = 5


@dataclass(frozen=True)
class Entry:
    """With no `open`, a heading."""

    title: str
    open: Callable[[], None] | None = None
    aside: str = ""
    about: str = ""
    credit: str = ""  # shown while it is the one open
    current: bool = False


class Browser(QWidget):
    def __init__(
        self,
        workspace: Workspace,
        style: Style,
        settings: QSettings,
        lesson_page: LessonPage,
        choose_file: Callable[[], None],
    ) -> None:
        super().__init__()
        self._workspace, self._settings, self._classroom = workspace, settings, lesson_page
        self._source: Source | None = None
        self.entries: list[Entry] = []
        self.list = QListWidget()
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setMouseTracking(True)
        self.list.setObjectName("browser")
        self.list.setAccessibleName("Recent files, samples and lessons")
        self.list.setItemDelegate(_Delegate(self, style))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.itemClicked.connect(self._open)
        self.list.itemActivated.connect(self._open)
        opener = button(" Open a table…", choose_file)
        opener.setIcon(icon("open"))
        opener.setToolTip("Or drop a file on the window, or paste cells from a spreadsheet")
        self.invitation = button(
            "New to PCA? Start here", partial(lesson_page.open, next(iter(LESSONS))), "primary"
        )
        self.setLayout(column(opener, self.invitation, self.list, margin=GAP, gap=4))
        lesson_page.moved.connect(self._fill)
        workspace.changed.connect(self._follow)
        self._fill()

    def remember(self, file: Path | None) -> None:
        # One already listed keeps its place, so that the list does not move under the pointer.
        if file and (path := str(file.absolute())) not in self._recent():
            self._settings.setValue("recent", [path, *self._recent()][:_MOST_RECENT])
        self._fill()

    def _recent(self) -> list[str]:
        # Qt gives a list of one back as its one item.
        paths = setting(self._settings, "recent", []) or [setting(self._settings, "recent", "")]
        return [path for path in paths if path and isinstance(path, str)][:_MOST_RECENT]

    def _follow(self) -> None:
        source = self._workspace.snapshot.document.source if self._workspace.ready else None
        if source == self._source:
            return
        self._source = source
        self.remember(source.file if source else None)

    def _fill(self) -> None:
        room = self._classroom
        shown = self._source if self._source and not room.name else Source()

        def opener(source: Source) -> Callable[[], None]:
            def run() -> None:
                room.leave()
                workspace = self._workspace
                now = workspace.document.source if workspace.ready else Source()
                if (now.file or now.example) != (source.file or source.example):
                    workspace.open(source)

            return run

        recent = [
            Entry(
                path.name,
                opener(Source(path)),
                credit=f"In {path.parent.name}",
                current=path == shown.file,
            )
            for path in map(Path, self._recent())
        ]
        samples = [
            Entry(
                sample.title,
                opener(Source(example=name)),
                f"{sample.rows:,} × {sample.features}",
                sample.shows,
                f"Data: {sample.credit}",
                name == shown.example and not shown.project,
            )
            for name, sample in EXAMPLES.items()
        ]
        lessons = [
            Entry(
                f"{number}  {lesson.title}",
                partial(room.open, name),
                "✓" * (name in room.finished),
                lesson.question,
                current=name == room.name,
            )
            for number, (name, lesson) in enumerate(LESSONS.items(), 1)
        ]
        self.entries = [*[Entry("Recent")] * bool(recent), *recent]
        self.entries += [Entry("Samples"), *samples, Entry("Lessons"), *lessons]
        self.invitation.setHidden(bool(room.finished or room.name))
        position = self.list.verticalScrollBar().value()
        self.list.clear()
        for entry in self.entries:
            item = QListWidgetItem(entry.title, self.list)
            item.setToolTip(tooltip(f"{entry.title} · {entry.credit}" * bool(entry.credit)))
            if not entry.open:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            if entry.current:
                self.list.setCurrentItem(item)
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(position)
        self.list.scrollTo(self.list.currentIndex())

    def _open(self, item: QListWidgetItem) -> None:
        if run := self.entries[self.list.row(item)].open:
            run()


class _Delegate(QStyledItemDelegate):
    def __init__(self, browser: Browser, style: Style) -> None:
        super().__init__(browser)
        self._browser, self._style = browser, style

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        entry = self._browser.entries[index.row()]
        return QSize(0, LINE + 14 * len(self._lines(entry)) + (10 if entry.open else 16))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, theme = self._browser.entries[index.row()], self._style.theme
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        area = QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5)
        line = QRectF(area.left() + GAP, area.top() + 5, area.width() - 2 * GAP, LINE)

        def write(place: QRectF, text: str, color: str, type_: TextStyle) -> None:
            painter.setPen(color)
            painter.setFont(font(type_))
            painter.drawText(
                place, Qt.AlignmentFlag.AlignVCenter, elided(text, place.width(), type_)
            )

        if not entry.open:
            write(line.translated(0, GAP), entry.title, theme.muted, TextStyle.STRONG)
        else:
            hovered = (
                faded(theme.foreground, 0.06)
                if QStyle.StateFlag.State_MouseOver in option.state
                else None
            )
            painter.setPen(
                pen(theme.accent if QStyle.StateFlag.State_HasFocus in option.state else None)
            )
            painter.setBrush(brush(tint(theme) if entry.current else hovered))
            painter.drawRoundedRect(area, 6, 6)
            aside = text_width(entry.aside, TextStyle.SMALL)
            write(
                line.adjusted(line.width() - aside, 0, 1, 0),
                entry.aside,
                theme.muted,
                TextStyle.SMALL,
            )
            type_ = TextStyle.STRONG if entry.current else TextStyle.BODY
            write(line.adjusted(0, 0, -aside - 4, 0), entry.title, theme.foreground, type_)
        for count, text in enumerate(self._lines(entry), 1):
            write(line.translated(0, 14 * count + 1), text, theme.muted, TextStyle.SMALL)
        painter.restore()

    def _lines(self, entry: Entry) -> list[str]:
        width = self._browser.list.width() - 2 * GAP - 11  # as if the scroll bar were there
        texts = (entry.about, entry.credit * entry.current)
        return [line for text in texts for line in wrapped(text, width, TextStyle.SMALL)]
