"""How a file is read: what was detected, and the controls that correct it."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pcaview.data.source import Reading
from pcaview.model.document import OPTIONS
from pcaview.runtime.options import Declaration
from pcaview.ui.widgets import add_field, form, tooltip
from pcaview.ui.widgets.controls import CheckBox, ComboBox, SpinBox

_CHOICES = {
    "separator": {",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Vertical bar"},
    "decimal": {".": "Point", ",": "Comma"},
    "encoding": {
        "utf-8": "UTF-8",
        "utf-16": "UTF-16",
        "cp1252": "Western",
        "mac_roman": "Western (old Mac)",
        "cp1250": "Central European",
        "cp1251": "Cyrillic",
        "cp1253": "Greek",
        "cp1254": "Turkish",
        "cp1255": "Hebrew",
        "cp1256": "Arabic",
        "gb18030": "Chinese, simplified",
        "big5": "Chinese, traditional",
        "cp932": "Japanese",
        "cp949": "Korean",
    },
}


def _declared(key: str) -> Declaration:
    return OPTIONS[key].declared


class ReadingForm(QWidget):
    chosen = Signal(object)  # a Reading

    def __init__(self, with_transpose: bool = True) -> None:
        """Without `with_transpose`, the caller finds a place for that check box."""
        super().__init__()
        self._asked, self._layout = Reading(), form()
        self._shown: object = None
        self.setLayout(self._layout)
        self.header = SpinBox(0, 10_000, "None")
        add_field(self._layout, "Header row", self.header, _declared("header_row").help)
        self.header.chosen.connect(lambda line: self._choose(header_row=line))
        self.choices = {name: ComboBox() for name in _CHOICES}
        for name, choice in self.choices.items():
            add_field(self._layout, _declared(name).label, choice, _declared(name).help)
            choice.chosen.connect(lambda value, name=name: self._choose(**{name: value}))
        self.transposed = CheckBox("Transpose (samples in columns)")
        self.transposed.setToolTip(tooltip(_declared("transpose").help))
        if with_transpose:
            self._layout.addRow(self.transposed)
        self.transposed.chosen.connect(lambda transposed: self._choose(transpose=transposed))

    def show_reading(self, asked: Reading, found: Reading | None) -> None:
        """`found` has the guesses filled in; it is None if the file could not be read."""
        if self._shown == (asked, found):
            return
        self._asked, self._shown = asked, (asked, found)
        line = asked.header_row if asked.header_row is not None or not found else found.header_row
        self.header.show_value(1 if line is None else line)
        self._layout.setRowVisible(self.header, not found or found.header_row is not None)
        for name, choice in self.choices.items():
            names, guess, given = _CHOICES[name], getattr(found, name, None), getattr(asked, name)
            automatic = (
                f"{names.get(guess, guess)} (detected)" if guess and not given else "Automatic"
            )
            names = {**names, given: names.get(given, given)} if given else names
            choice.set_items([(automatic, None), *((text, value) for value, text in names.items())])
            choice.show_value(given)
            self._layout.setRowVisible(choice, not found or guess is not None)
        self.transposed.show_value(bool((found or asked).transpose))

    def _choose(self, **change: Any) -> None:
        self.chosen.emit(replace(self._asked, **change))
