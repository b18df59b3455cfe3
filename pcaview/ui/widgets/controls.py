"""Input controls. Each has `show_value`, and emits `chosen` only when the user changes it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QListView,
    QSizePolicy,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
)

Items = Sequence[tuple[str, Any]]  # each item's text and value

_COMBO_MARGINS = 28  # pixels beside the text, for the padding and the arrow
_WIDEST_COMBO = 180
_LONG_LIST = 40  # items. Qt's own list would measure each of them


class ComboBox(QComboBox):
    """Stays quick with 20,000 items."""

    chosen = Signal(object)

    def __init__(self, items: Items = ()) -> None:
        super().__init__(maxVisibleItems=16)
        self._values: list[Any] = []
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self._has_list = False
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(lambda at: self.chosen.emit(self._values[at]))
        self.currentTextChanged.connect(self.updateGeometry)
        self.set_items(items)

    def set_items(self, items: Items) -> None:
        self._values = [value for _, value in items]
        if len(items) > _LONG_LIST:
            self._make_list()
        self._model.setStringList([text.replace("\n", " ") for text, _ in items])

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def _make_list(self) -> None:
        """Only when it is needed, since forty of them would delay the first plot."""
        if not self._has_list:
            self._has_list = True
            self.setView(QListView(uniformItemSizes=True, layoutMode=QListView.LayoutMode.Batched))

    def showPopup(self) -> None:
        self._make_list()
        widths = map(self.fontMetrics().horizontalAdvance, self._model.stringList()[:200])
        self.view().setMinimumWidth(min(max(widths, default=0) + 32, 360))
        super().showPopup()

    def minimumSizeHint(self) -> QSize:
        """Wide enough for the current item. A form puts it under its label if need be."""
        width = self.fontMetrics().horizontalAdvance(self.currentText()) + _COMBO_MARGINS
        return QSize(min(width, _WIDEST_COMBO), super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        option, room = QStyleOptionComboBox(), self.width() - _COMBO_MARGINS + 1
        self.initStyleOption(option)
        elide = Qt.TextElideMode.ElideMiddle
        option.currentText = self.fontMetrics().elidedText(self.currentText(), elide, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change the analysis


class SpinBox(QSpinBox):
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


class CheckBox(QCheckBox):
    chosen = Signal(object)

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.clicked.connect(lambda: self.chosen.emit(self.isChecked()))

    def show_value(self, value: bool) -> None:
        self.setChecked(value)


class LineEdit(QLineEdit):
    chosen = Signal(object)

    def __init__(self, example: str) -> None:
        # Grey numbers alone would look like the current value.
        prompt = f"e.g. {example}" if example[:1].isdigit() else example
        super().__init__(placeholderText=prompt, clearButtonEnabled=True)
        self._shown = ""
        self.editingFinished.connect(self._finish)
        self.textEdited.connect(lambda text: None if text else self._finish())

    def show_value(self, value: str) -> None:
        # While it has the focus, a refused query stays there to be corrected.
        if not self.hasFocus() or (value != self._shown and self.text() == self._shown):
            self.setText(value)
        self._shown = value

    def _finish(self) -> None:
        if self.isModified() or not self.text():
            self.setModified(False)
            self.chosen.emit(self.text().strip())
