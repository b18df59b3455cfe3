"""The glossary and the list of keyboard shortcuts."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from pcaview.model.glossary import glossary
from pcaview.plotting.theme import ROOM
from pcaview.ui.widgets import column, frame, label, row, scroll_area, search_box

_IN_PLOTS = {
    "Space": "Go to the next handle in the plot. Shift+Space goes back.",
    "Arrow keys": "Drag that handle. Hold Shift to drag it faster.",
    "Enter": "Click that handle.",
    "+ and −": "Zoom in and out.",
    "Shift+drag": "Select points with a lasso.",
    "Ctrl+click": "Add a point to the selection.",
    "Right-click": "Label a point, or change an axis title or a group in the legend.",
    "PgDown, PgUp": "Go to the next or the previous step of a lesson.",
}


class ReferenceDialog(QDialog):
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
            self.entries[name, meaning] = frame(layout)
        self._none = label("Nothing matches your search.", "muted")
        entries_ = column(*self.entries.values(), self._none, None, gap=10)
        entries_.setContentsMargins(0, 0, ROOM, 0)
        area = scroll_area(frame(entries_))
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


def glossary_window(parent: QWidget) -> ReferenceDialog:
    return ReferenceDialog(
        parent, "Glossary", ((name, term.meaning) for name, term in glossary().items()), column
    )


def shortcuts_window(parent: QWidget, shortcuts: Iterable[tuple[str, str]]) -> ReferenceDialog:
    """Each shortcut is its keys, separated by spaces, and what they do."""

    def written(keys: str) -> str:
        native = QKeySequence.SequenceFormat.NativeText
        return ", ".join(QKeySequence(each).toString(native) for each in keys.split())

    entries = [(written(keys), text.replace("&", "")) for keys, text in shortcuts if keys]
    return ReferenceDialog(parent, "Keyboard shortcuts", [*entries, *_IN_PLOTS.items()], row)
