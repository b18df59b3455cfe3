"""The Help menu."""

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMessageBox

from pcaview import __version__
from pcaview.ui.menus.action import Action, Menu
from pcaview.ui.reference import shortcuts_window

if TYPE_CHECKING:
    from pcaview.ui.window import Window

_ABOUT = (
    f"pcaview {__version__}\n\n"
    "See the principal component analysis of any table, and take hold of it.\n\n"
    "MIT licence. Built on Qt (LGPL), NumPy, pandas, pyqtgraph and scikit-learn."
)


def menu(window: "Window") -> Menu:
    shortcuts = cache(lambda: shortcuts_window(window, window.commands.declared))
    return [
        Action("glossary", "&Glossary", lambda: window.glossary.look_up(), "F1"),
        Action("shortcuts", "&Keyboard shortcuts", lambda: shortcuts().look_up(), "Ctrl+/"),
        None,
        Action("about", "&About pcaview", lambda: QMessageBox.about(window, "About", _ABOUT)),
    ]
