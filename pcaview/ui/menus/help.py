"""The Help menu."""

from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMessageBox

from pcaview import __version__
from pcaview.ui import launcher
from pcaview.ui.dialogs.reference import shortcuts_window
from pcaview.ui.menus.action import Action, Menu

if TYPE_CHECKING:
    from pcaview.ui.window import Window

_ABOUT = (
    f"pcaview {__version__}\n\n"
    "See the principal component analysis of any table, and take hold of it.\n\n"
    "MIT licence. Built on Qt (LGPL), NumPy, pandas, SciPy and scikit-learn."
)


def menu(window: "Window") -> Menu:
    def added(news: str) -> None:
        window.status.flash(news)
        window.commands.refresh()

    shortcuts = cache(lambda: shortcuts_window(window, window.commands.declared))
    in_menu = Action(
        "launcher",
        "Show in the applications &menu",
        lambda: window.workspace.run_task(
            "launcher", partial(launcher.set_added, not launcher.is_added()), added
        ),
        checked=launcher.is_added,
    )
    return [
        Action("glossary", "&Glossary", lambda: window.glossary.look_up(), "F1"),
        Action("shortcuts", "&Keyboard shortcuts", lambda: shortcuts().look_up(), "Ctrl+/"),
        None,
        *[in_menu] * launcher.is_wanted(),
        Action("about", "&About pcaview", lambda: QMessageBox.about(window, "About", _ABOUT)),
    ]
