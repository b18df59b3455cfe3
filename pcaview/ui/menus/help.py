"""The Help menu."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtWidgets import QMessageBox, QWidget

from pcaview import __version__
from pcaview.live.workspace import Workspace
from pcaview.ui import launcher
from pcaview.ui.dialogs.reference import ReferenceDialog, shortcuts_window
from pcaview.ui.menus.action import Action, Actions, Menu
from pcaview.ui.panels.messages import MessageArea
from pcaview.ui.presenter.window import KEYS

_ABOUT = (
    f"pcaview {__version__}\n\n"
    "pcaview shows the principal component analysis of a table, and lets you explore it.\n\n"
    "It has the MIT licence, and uses Qt (LGPL), pyqtgraph, NumPy, pandas, SciPy and scikit-learn."
)


def menu(
    window: QWidget,
    workspace: Workspace,
    actions: Actions,
    messages: MessageArea,
    look_up: Callable[[], None],
) -> Menu:
    def added(news: str) -> None:
        messages.status_changed.emit(news)
        actions.refresh()

    @cache
    def shortcuts() -> ReferenceDialog:
        in_menus = [(each.keys, each.text) for each in actions.declared]
        presenting = [(keys, f"When presenting: {does.lower()}") for keys, does in KEYS.values()]
        return shortcuts_window(window, in_menus + presenting)

    in_menu = Action(
        "launcher",
        "Show in the applications &menu",
        lambda: workspace.run_task(
            "launcher", partial(launcher.set_added, not launcher.is_added()), added
        ),
        checked=launcher.is_added,
    )
    return [
        Action("glossary", "&Glossary", look_up, "F1"),
        Action("shortcuts", "&Keyboard shortcuts", lambda: shortcuts().look_up(), "Ctrl+/"),
        None,
        *[in_menu] * launcher.is_wanted(),
        Action("about", "&About pcaview", lambda: QMessageBox.about(window, "About", _ABOUT)),
    ]
