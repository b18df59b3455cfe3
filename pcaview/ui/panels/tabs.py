"""The tabs of the views, with the mouse tools at the end. The last tab is a menu of the others."""

from PySide6.QtGui import QAction, QWheelEvent
from PySide6.QtWidgets import QMenu, QTabBar, QToolButton, QWidget

from pcaview.live.workspace import Tool, Workspace
from pcaview.plotting.theme import GAP
from pcaview.ui.style import icon
from pcaview.ui.widgets import frame, row, tooltip
from pcaview.views.catalogue import VIEWS

# The views that have a tab of their own, in the order of the work, and their tooltips.
TABS = {
    "table": "The table, and what preprocessing does to it.",
    "overview": "The score plot, the explained variance and the loadings together.",
    "3d": "The scores on three components, in a plot that you can rotate.",
    "axis": "Rotate an axis through two features to see how PCA finds PC1.",
    "variance": "The eigenvalues, with rules for choosing how many components to keep.",
    "loadings": "The loadings (eigenvectors): how much each feature contributes to a component.",
    "groups": "Whether the groups differ: box plots of their scores, and statistical tests.",
}
OTHER_VIEWS = [name for name in VIEWS if name not in TABS]
TITLES = {"table": "Data"} | {name: view.title for name, view in VIEWS.items()}


class _TabBar(QTabBar):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # or scrolling would open the menu


class ViewTabs(QWidget):
    def __init__(self, workspace: Workspace, actions: dict[str, QAction]) -> None:
        """`actions` has one for each view and each tool, by name."""
        super().__init__()
        self._workspace, self.bar = workspace, _TabBar(expanding=False, usesScrollButtons=False)
        self._actions = [actions[name] for name in TABS]
        self.bar.setAccessibleName("Views")
        for name, tip in TABS.items():
            self.bar.setTabToolTip(self.bar.addTab(TITLES[name]), tooltip(tip))
        others = ", ".join(TITLES[name] for name in OTHER_VIEWS)
        self.bar.setTabToolTip(self.bar.addTab("More ▾"), tooltip(f"The other views: {others}."))
        self.menu = QMenu(self)
        self.menu.addActions([actions[name] for name in OTHER_VIEWS])
        self.bar.currentChanged.connect(self._choose)
        self.bar.tabBarClicked.connect(
            lambda at: self._choose(at) if at == self.bar.currentIndex() == len(TABS) else None
        )
        self.tools = {tool: QToolButton() for tool in Tool}
        for tool, each in self.tools.items():
            action = actions[tool]
            action.setIcon(icon(tool))
            action.setIconVisibleInMenu(False)
            action.setToolTip(f"{action.text()} ({action.shortcut().toString()})")
            each.setDefaultAction(action)
        self._tools = frame(row(*self.tools.values(), gap=2))
        self.setLayout(layout := row(self.bar, self._tools))
        layout.setContentsMargins(GAP, 0, GAP, 0)
        layout.setStretch(0, 1)
        workspace.changed.connect(self._follow)
        self._follow()

    def _choose(self, at: int) -> None:
        if at < len(TABS):
            self._actions[at].trigger()
        else:
            self.menu.popup(self.bar.mapToGlobal(self.bar.tabRect(at).bottomLeft()))
        self._follow()

    def _follow(self) -> None:
        name = self._workspace.document.scene.view if self._workspace.ready else "overview"
        self.bar.blockSignals(True)
        self.bar.setCurrentIndex(list(TABS).index(name) if name in TABS else len(TABS))
        self.bar.blockSignals(False)
        if self.bar.tabText(len(TABS)) != (
            text := f"{TITLES[name] if name in OTHER_VIEWS else 'More'} ▾"
        ):
            self.bar.setTabText(len(TABS), text)
        self._tools.setEnabled(name in VIEWS and VIEWS[name].has_points)
