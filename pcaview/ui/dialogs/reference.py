"""Two things to look up: the glossary, and the keys."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from pcaview.model.glossary import glossary
from pcaview.plotting.theme import ROOM
from pcaview.ui.menus.action import Action
from pcaview.ui.presenter.window import KEYS
from pcaview.ui.widgets import column, holding, label, row, scrolling, search_box

_IN_PICTURES = {
    "Space": "Go from handle to handle in the picture (Shift goes back)",
    "Arrow keys": "Drag that handle (Shift goes faster)",
    "Enter": "Click it",
    "+ and −": "Zoom",
    "Shift+drag": "Lasso",
    "Ctrl+click": "Add to the selection",
    "PgDown, PgUp": "Step through a lesson",
}


class Lookup(QDialog):
    """Names and what they mean, narrowed down as one types."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        entries: Iterable[tuple[str, str]],
        lay: Callable[..., QLayout],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.search = search_box("Search")
        self.entries: dict[tuple[str, str], QWidget] = {}
        for name, meaning in entries:
            head, body = label(name, "heading"), label(meaning, wrap=True)
            head.setMinimumWidth(150)
            layout = lay(head, body, gap=2)
            layout.setStretchFactor(body, 1)  # type: ignore[attr-defined]
            self.entries[name, meaning] = holding(layout)
        self._none = label("Nothing matches.", "muted")
        entries_ = column(*self.entries.values(), self._none, None, gap=10)
        entries_.setContentsMargins(0, 0, ROOM, 0)
        area = scrolling(holding(entries_))
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area.setAccessibleName(title)
        self.setLayout(column(self.search, area, margin=ROOM, gap=12))
        self.resize(520, 520)
        self.search.textChanged.connect(self._narrow)
        self._narrow("")

    def look_up(self, words: str = "") -> None:
        self.search.setText(words)
        self.search.selectAll()
        self.show()
        self.raise_()
        self.activateWindow()

    def _narrow(self, words: str) -> None:
        words = words.strip().casefold()
        named = any(name.casefold() == words for name, _ in self.entries)
        for (name, meaning), widget in self.entries.items():
            found = name.casefold() == words if named else words in f"{name} {meaning}".casefold()
            widget.setVisible(found)
        self._none.setVisible(all(widget.isHidden() for widget in self.entries.values()))


def glossary_window(parent: QWidget) -> Lookup:
    return Lookup(
        parent, "Glossary", ((name, term.meaning) for name, term in glossary().items()), column
    )


def shortcuts_window(parent: QWidget, actions: Iterable[Action]) -> Lookup:
    def written(keys: str) -> str:
        native = QKeySequence.SequenceFormat.NativeText
        return ", ".join(QKeySequence(each).toString(native) for each in keys.split())

    entries = [(written(each.keys), each.text.replace("&", "")) for each in actions if each.keys]
    presenting = [
        (written(keys), f"When presenting: {does.lower()}") for keys, does in KEYS.values()
    ]
    return Lookup(parent, "Keyboard shortcuts", [*entries, *_IN_PICTURES.items(), *presenting], row)
