"""How a file is read: what was guessed, and the means to correct it."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pcaview.data.source import Reading
from pcaview.ui.panels.fields import Switch
from pcaview.ui.widgets import Choice, Count, add_field, form

_CHOICES = {
    "separator": {",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar"},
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


class ReadingForm(QWidget):
    chosen = Signal(object)  # a Reading

    def __init__(self) -> None:
        super().__init__()
        self._asked, self._layout = Reading(), form()
        self._shown: object = None
        self.setLayout(self._layout)
        self.header = Count(0, 10_000, "None")
        add_field(self._layout, "Header row", self.header, "The line that names the columns.")
        self.header.chosen.connect(lambda line: self._choose(header_row=line))
        self.choices = {name: Choice() for name in _CHOICES}
        for name, choice in self.choices.items():
            add_field(self._layout, name.capitalize(), choice)
            choice.chosen.connect(lambda value, name=name: self._choose(**{name: value}))
        self.transposed = Switch("Samples are in columns")
        add_field(self._layout, "", self.transposed, "Transpose: each column becomes a row.")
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
                f"{names.get(guess, guess)} (guessed)" if guess and not given else "Automatic"
            )
            names = {**names, given: names.get(given, given)} if given else names
            choice.offer([(automatic, None), *((text, value) for value, text in names.items())])
            choice.show_value(given)
            self._layout.setRowVisible(choice, not found or guess is not None)
        self.transposed.show_value(asked.transpose)

    def _choose(self, **change: Any) -> None:
        self.chosen.emit(replace(self._asked, **change))
