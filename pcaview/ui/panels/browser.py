"""The left panel: Open, the pinned views, the recent files, the example data and the lessons."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QListView,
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
from pcaview.model.document import PinSlide
from pcaview.model.pins import slide_title
from pcaview.plotting.annotations.text import LINE, elided, text_width, wrapped
from pcaview.plotting.theme import GAP, TextStyle, brush, faded, font, pen
from pcaview.ui.settings import setting
from pcaview.ui.style import Style, icon, tint
from pcaview.ui.widgets import Index, add_shortcut, button, column, tooltip
from pcaview.ui.widgets.reorderable_list import ReorderableList

_MOST_RECENT = 5
_EXAMPLES, _LESSONS = "Example data", "Lessons"


@dataclass(frozen=True)
class Entry:
    title: str
    open: Callable[[], None] | None = None
    aside: str = ""
    about: str = ""
    credit: str = ""  # shown while it is the one open
    current: bool = False
    tip: str = ""
    wraps: bool = False  # whether a long title takes more lines, and is not shortened
    heading: bool = False
    arrow: str = ""  # the icon of a heading that can be collapsed


class Browser(QWidget):
    open_requested = Signal()
    source_chosen = Signal(Source)
    lesson_chosen = Signal(str)
    pin_chosen = Signal(int)

    def __init__(self, workspace: Workspace, style: Style, settings: QSettings) -> None:
        super().__init__()
        self._workspace, self._settings = workspace, settings
        self._lesson: str | None = None
        self._finished: set[str] = set()
        self._own_table = False
        self._expanded = {_EXAMPLES, _LESSONS}
        self._source: Source | None = None
        self._pins: tuple[PinSlide, ...] = ()
        self._open_pin: int | None = None
        self.entries: list[Entry] = []
        self.list = ReorderableList()
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setMouseTracking(True)
        self.list.setObjectName("browser")
        self.list.setAccessibleName("Pinned views, recent files, example data and lessons")
        self.list.setItemDelegate(_Delegate(self, style))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.itemClicked.connect(self._open)
        # Not `itemActivated`, which a click also emits on some desktops.
        add_shortcut(self.list, "Return Enter Space", lambda: self._open(self.list.currentItem()))
        opener = button(" Open a table…", self.open_requested.emit)
        opener.setIcon(icon("open"))
        opener.setToolTip(
            tooltip("You can also drop a file on the window, or paste cells from a spreadsheet.")
        )
        self.invitation = button(
            "New to PCA? Start here",
            partial(self.lesson_chosen.emit, next(iter(LESSONS))),
            "primary",
        )
        self.setLayout(column(opener, self.invitation, self.list, margin=GAP, gap=4))
        workspace.changed.connect(self._follow)
        self._fill()

    def show_progress(self, lesson: str | None, finished: set[str]) -> None:
        """Mark the lesson that is open, and those that are finished."""
        if lesson and lesson != self._lesson:
            self._expanded.add(_LESSONS)
        self._lesson, self._finished = lesson, finished
        self._fill()

    def show_open_pin(self, index: int | None) -> None:
        if index != self._open_pin:
            self._open_pin = index
            self._fill()
            if index is not None and index < len(self.list.movable):
                self.list.setCurrentRow(self.list.movable[index])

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
        pins = self._workspace.document.pins if self._workspace.has_document() else ()
        if pins != self._pins:
            added, self._pins = len(pins) > len(self._pins), pins
            self._fill()
            if added:
                self.list.scrollToItem(self.list.item(len(pins)))
        source = self._workspace.snapshot.document.source if self._workspace.ready else None
        if source == self._source:
            return
        self._source = source
        if self._own_table != (own := bool(source and not source.example)):
            self._own_table, self._expanded = own, set() if own else {_EXAMPLES, _LESSONS}
        # The folder around some chosen pictures was not itself opened.
        self.remember((source.project if source.pictures else source.file) if source else None)

    def _fill(self) -> None:
        working = not self._lesson and self._open_pin is None
        shown = self._source if self._source and working else Source()
        pinned = [
            Entry(
                f"{at + 1}  {slide[0].title}",
                partial(self.pin_chosen.emit, at),
                about=f"beside {slide[-1].title}" * (len(slide) > 1),
                tip=f"{slide_title(slide)} · Drag to reorder. Right-click for more.",
                current=at == self._open_pin,
                wraps=True,
            )
            for at, slide in enumerate(self._pins)
        ]
        recent = [
            Entry(
                path.name,
                partial(self.source_chosen.emit, Source(path)),
                credit=f"In the folder {path.parent.name}",
                current=path == shown.file,
            )
            for path in map(Path, self._recent())
        ]
        examples = [
            Entry(
                example.title,
                partial(self.source_chosen.emit, Source(example=name)),
                f"{example.rows:,} × {example.features}",
                example.shows,
                f"Data: {example.credit}",
                name == shown.example and not shown.project,
            )
            for name, example in EXAMPLES.items()
        ]
        lessons = [
            Entry(
                f"{number}  {lesson.title}",
                partial(self.lesson_chosen.emit, name),
                "✓" * (name in self._finished),
                lesson.question,
                current=name == self._lesson,
            )
            for number, (name, lesson) in enumerate(LESSONS.items(), 1)
        ]
        position = self.list.verticalScrollBar().value()
        row = self.list.currentRow()
        on_a_pin = row in self.list.movable and self.list is self.window().focusWidget()
        self.list.clear()  # first, because the delegate looks up the old items in `entries`
        self.entries, self.list.movable = [], range(1, 1 + len(pinned))
        for title, entries in (("Pinned views", pinned), ("Recent files", recent)):
            self.entries += [Entry(title, heading=True), *entries] if entries else []
        for title, entries in ((_EXAMPLES, examples), (_LESSONS, lessons)):
            expanded = title in self._expanded
            arrow = "down" if expanded else "right"
            heading = Entry(title, partial(self._toggle, title), heading=True, arrow=arrow)
            self.entries += [heading, *entries * expanded]
        self.invitation.setHidden(bool(self._finished or self._lesson or self._own_table))
        for entry in self.entries:
            item = QListWidgetItem(entry.title, self.list)
            credit = f"{entry.title} · {entry.credit}" * bool(entry.credit)
            item.setToolTip(tooltip(entry.tip or credit))
            if not entry.open:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            if entry.current:
                self.list.setCurrentItem(item)
        if on_a_pin and pinned:  # the keyboard stays among them
            self.list.setCurrentRow(min(row, len(pinned)))
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(position)
        if not (pinned and working):  # or a new pin would be scrolled out of sight
            self.list.scrollTo(self.list.currentIndex())

    def _toggle(self, title: str) -> None:
        self._expanded ^= {title}
        position = self.list.verticalScrollBar().value()
        self._fill()
        self.list.setCurrentRow([each.heading and each.title for each in self.entries].index(title))
        self.list.verticalScrollBar().setValue(position)

    def _open(self, item: QListWidgetItem | None) -> None:
        if item and (run := self.entries[self.list.row(item)].open):
            run()


class _Delegate(QStyledItemDelegate):
    def __init__(self, browser: Browser, style: Style) -> None:
        super().__init__(browser)
        self._browser, self._style = browser, style

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        entry = self._browser.entries[index.row()]
        lines = LINE * len(self._title_lines(entry)) + 14 * len(self._lines(entry))
        return QSize(0, lines + (14 if entry.heading else 10))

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

        hovered = entry.open and QStyle.StateFlag.State_MouseOver in option.state
        focused = QStyle.StateFlag.State_HasFocus in option.state
        painter.setPen(pen(theme.accent if focused else None))
        painter.setBrush(
            brush(
                tint(theme) if entry.current else faded(theme.foreground, 0.06) if hovered else None
            )
        )
        painter.drawRoundedRect(area.adjusted(0, 4 * entry.heading, 0, 0), 6, 6)
        if entry.heading:
            line.translate(0, 4)
            write(line, entry.title, theme.muted, TextStyle.STRONG)
            if entry.arrow:
                icon(entry.arrow).paint(painter, line.toRect(), Qt.AlignmentFlag.AlignRight)
        else:
            aside = text_width(entry.aside, TextStyle.SMALL)
            write(
                line.adjusted(line.width() - aside, 0, 1, 0),
                entry.aside,
                theme.muted,
                TextStyle.SMALL,
            )
            type_ = TextStyle.STRONG if entry.current else TextStyle.BODY
            for count, text in enumerate(self._title_lines(entry)):
                line.translate(0, LINE * bool(count))
                write(line.adjusted(0, 0, -aside - 4, 0), text, theme.foreground, type_)
        for count, text in enumerate(self._lines(entry), 1):
            write(line.translated(0, 14 * count + 1), text, theme.muted, TextStyle.SMALL)
        painter.restore()

    @property
    def _width(self) -> int:
        return self._browser.list.width() - 2 * GAP - 11  # as if the scroll bar were there

    def _title_lines(self, entry: Entry) -> list[str]:
        lines = wrapped(entry.title, self._width - 4, TextStyle.STRONG) if entry.wraps else []
        return lines or [entry.title]

    def _lines(self, entry: Entry) -> list[str]:
        texts = (entry.about, entry.credit * entry.current)
        return [line for text in texts for line in wrapped(text, self._width, TextStyle.SMALL)]
