"""The Help menu."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMessageBox

from pcaview import __version__
from pcaview.ui.menus.action import Action, Menu

if TYPE_CHECKING:
    from pcaview.ui.window import Window

_ABOUT = (
    f"pcaview {__version__}\n\n"
    "See the principal component analysis of any table, and take hold of it.\n\n"
    "MIT licence. Built on Qt (LGPL), NumPy, pandas, pyqtgraph and scikit-learn."
)


def menu(window: "Window") -> Menu:
    return [Action("about", "&About pcaview", lambda: QMessageBox.about(window, "About", _ABOUT))]
