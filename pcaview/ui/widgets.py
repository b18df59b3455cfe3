"""Small widgets that the panels share. Each treats the text it is given as plain text."""

import html
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QListView,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from pcaview.plotting.theme import GAP
from pcaview.ui.style import icon

Items = Sequence[tuple[str, Any]]
Part = QWidget | QLayout | None  # None is stretch
Box = TypeVar("Box", bound=QBoxLayout)


def tooltip(text: str) -> str:
    """Qt reads a tooltip as HTML, and wraps it only then."""
    return f"<p>{html.escape(text[:1000])}</p>" if text else ""


def caption(text: str) -> str:
    """Buttons and menus take & to mark a shortcut."""
    return " ".join(text.split())[:80].replace("&", "&&")


def row(*parts: Part, margin: int = 0, gap: int = GAP) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, gap)


def column(*parts: Part, margin: int = 0, gap: int = GAP) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, gap)


def form() -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout


def add_field(layout: QFormLayout, name: str, widget: QWidget, tip: str = "") -> None:
    title = label(name, "muted")
    title.setMinimumSize(68, 26)
    title.setBuddy(widget)
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(tip))
    if name:
        layout.addRow(title, widget)
    else:
        layout.addRow(widget)


def holding(layout: QLayout, style: str = "plain") -> QFrame:
    snapshot = QFrame()
    snapshot.setObjectName(style)
    snapshot.setLayout(layout)
    return snapshot


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(content)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def rule() -> QFrame:
    line = holding(row(), "rule")
    line.setFixedHeight(1)
    return line


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setObjectName(style)
    return result


def button(text: str, run: Callable[[], object], style: str = "") -> QPushButton:
    result = QPushButton(caption(text))
    result.setObjectName(style)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.clicked.connect(lambda: run())
    return result


def icon_button(name: str, meaning: str, run: Callable[[], object] | None = None) -> QToolButton:
    result = QToolButton()
    result.setIcon(icon(name))
    result.setToolTip(meaning)
    result.setAccessibleName(meaning)
    if run:
        result.clicked.connect(lambda: run())
    return result


def search_box(prompt: str) -> QLineEdit:
    box = QLineEdit(placeholderText=prompt, clearButtonEnabled=True)
    box.setAccessibleName(prompt)
    box.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    return box


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class Line(QLabel):
    """One line, or two if it may `wrap`. It is cut short, and never widens the window."""

    def __init__(self, style: str = "", wrap: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._wrap = wrap
        self.setObjectName(style)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def say(self, text: str) -> None:
        if (text := " ".join(text.split())) != self.text():
            self.setText(text)
            self.setToolTip(tooltip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        text, first, metrics = self.text(), "", self.fontMetrics()
        if self._wrap and metrics.horizontalAdvance(text) > self.width():
            fitting = metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width())
            end = fitting.rfind(" ") + 1
            first, text = text[:end] + "\n" * bool(end), text[end:]
        text = first + metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


class Choice(QComboBox):
    """Stays quick with 20,000 items."""

    chosen = Signal(object)

    def __init__(self, items: Items = ()) -> None:
        super().__init__(maxVisibleItems=16)
        self._values: list[Any] = []
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setView(QListView(uniformItemSizes=True, layoutMode=QListView.LayoutMode.Batched))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(lambda at: self.chosen.emit(self._values[at]))
        self.offer(items)

    def offer(self, items: Items) -> None:
        self._values = [value for _, value in items]
        self._model.setStringList([text.replace("\n", " ") for text, _ in items])

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def showPopup(self) -> None:
        widths = map(self.fontMetrics().horizontalAdvance, self._model.stringList()[:200])
        self.view().setMinimumWidth(min(max(widths, default=0) + 32, 360))
        super().showPopup()

    def minimumSizeHint(self) -> QSize:
        return QSize(40, super().minimumSizeHint().height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change the analysis


class Count(QSpinBox):
    chosen = Signal(object)

    def __init__(self, least: int, most: int, least_means: str = "") -> None:
        super().__init__(minimum=least, maximum=most)
        self.setKeyboardTracking(False)
        self.setSpecialValueText(least_means)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.valueChanged.connect(lambda value: self.chosen.emit(value))

    def show_value(self, value: int) -> None:
        if value != self.value():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Fold(QWidget):
    """Rare options, out of sight until asked for."""

    opened = Signal()

    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self.content = content
        self.button = button(title, lambda: self.set_open(content.isHidden()), "fold")
        self.setLayout(column(self.button, content, gap=4))
        self.set_open(False)

    def set_open(self, open_: bool) -> None:
        self.content.setVisible(open_)
        self.button.setIcon(icon("down" if open_ else "right"))
        if open_:
            self.opened.emit()


def _filled(layout: Box, parts: Sequence[Part], margin: int, gap: int) -> Box:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part, int(isinstance(part, Line) and isinstance(layout, QHBoxLayout)))
    return layout
