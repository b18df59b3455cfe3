"""An action as data. The menus, the shortcuts and the sheet that lists them are made from these."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu


@dataclass(frozen=True)
class Action:
    name: str
    text: str
    run: Callable[[], object]
    keys: str = ""  # with spaces between alternatives
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None


@dataclass(frozen=True)
class Submenu:
    title: str
    entries: "Menu"


Menu = list[Action | Submenu | None]  # None is a separator


class Actions(dict[str, QAction]):
    def __init__(self) -> None:
        super().__init__()
        self.declared: list[Action] = []

    def add_menus(self, window: QMainWindow, menus: dict[str, Menu]) -> None:
        for title, entries in menus.items():
            window.menuBar().addMenu(self._menu(title, entries, window))
        self.refresh()

    def refresh(self) -> None:
        for action in self.declared:
            self[action.name].setEnabled(bool(action.enabled()))
            if action.checked:
                self[action.name].setChecked(action.checked())

    def _menu(self, title: str, entries: Menu, window: QMainWindow) -> QMenu:
        menu = QMenu(title, window)
        for entry in entries:
            if isinstance(entry, Submenu):
                menu.addMenu(self._menu(entry.title, entry.entries, window))
            elif entry:
                self.declared.append(entry)
                menu.addAction(self._make(entry, window))
            else:
                menu.addSeparator()
        return menu

    def _make(self, action: Action, window: QMainWindow) -> QAction:
        self[action.name] = made = QAction(action.text, window, checkable=bool(action.checked))
        made.setShortcuts([QKeySequence(keys) for keys in action.keys.split()])
        made.triggered.connect(lambda: action.run())
        made.triggered.connect(lambda: self.refresh())
        return made
