"""The strip of views, with the mouse tools at its end."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTabBar, QToolButton, QWidget

from pcaview.live.workspace import Tool, Workspace
from pcaview.plotting.theme import GAP
from pcaview.ui.style import icon
from pcaview.ui.widgets import holding, row
from pcaview.views.catalogue import VIEWS

TABS = {name: view.title for name, view in VIEWS.items() if name != "map"} | {"table": "Table"}


class Tabs(QWidget):
    def __init__(
        self, workspace: Workspace, actions: dict[str, QAction], show: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._workspace, self.bar = workspace, QTabBar(expanding=False)
        self.bar.setAccessibleName("Views")
        for title in TABS.values():
            self.bar.addTab(title)
        self.bar.currentChanged.connect(lambda at: show(list(TABS)[at]))
        self.bar.tabBarClicked.connect(lambda at: None if at else show("overview"))
        self.tools = {tool: QToolButton() for tool in Tool}
        for tool, each in self.tools.items():
            actions[tool].setIcon(icon(tool))
            actions[tool].setIconVisibleInMenu(False)
            actions[tool].setToolTip(
                f"{actions[tool].text()} ({actions[tool].shortcut().toString()})"
            )
            each.setDefaultAction(actions[tool])
        self._tools = holding(row(*self.tools.values(), gap=2))
        self.setLayout(layout := row(self.bar, self._tools))
        layout.setContentsMargins(GAP, 0, GAP, 0)
        layout.setStretch(0, 1)
        workspace.changed.connect(self._follow)

    def _follow(self) -> None:
        if self._workspace.ready:
            name = self._workspace.document.scene.view
            self.bar.blockSignals(True)
            self.bar.setCurrentIndex(list(TABS).index(name) if name in TABS else 0)
            self.bar.blockSignals(False)
            self._tools.setEnabled(name in VIEWS and VIEWS[name].has_points)
