"""Layouts and small widgets that the panels share. Each treats its text as plain text."""

import html
from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from pcaview.plotting.theme import GAP
from pcaview.ui.style import icon

Index = QModelIndex | QPersistentModelIndex
Part = QWidget | QLayout | None  # None is stretch
Box = TypeVar("Box", bound=QBoxLayout)

_LABEL_WIDTH = 96  # the same in every form, so that the controls line up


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
    layout.setSpacing(4)
    layout.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout


def add_field(layout: QFormLayout, name: str, widget: QWidget, tip: str = "") -> None:
    title = label(name, "muted")
    title.setMinimumSize(_LABEL_WIDTH, 26)
    title.setToolTip(tooltip(tip))
    title.setBuddy(widget)
    widget.setToolTip(tooltip(tip))
    if name:
        widget.setAccessibleName(name)
        layout.addRow(title, widget)
    else:
        layout.addRow(widget)


def frame(layout: QLayout, style: str = "plain") -> QFrame:
    result = QFrame()
    result.setObjectName(style)
    result.setLayout(layout)
    return result


def scroll_area(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(content)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def separator() -> QFrame:
    line = frame(row(), "rule")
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


def add_shortcut(widget: QWidget, keys: str, run: Callable[[], object]) -> None:
    """While `widget` has the focus. Alternative keys are separated by spaces."""
    shortcut = QShortcut(widget)
    shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.setKeys([QKeySequence(each) for each in keys.split()])
    shortcut.activated.connect(run)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class ElidedLabel(QLabel):
    """One line, or two if it may `wrap`. Its tooltip has the whole text."""

    def __init__(self, style: str = "", wrap: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._wrap = wrap
        self.setObjectName(style)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def set_text(self, text: str) -> None:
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


def _filled(layout: Box, parts: Sequence[Part], margin: int, gap: int) -> Box:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(
                part, int(isinstance(part, ElidedLabel) and isinstance(layout, QHBoxLayout))
            )
    return layout
