"""The sentence that explains the score plot at the first launch."""

from PySide6.QtCore import QSettings

from pcaview.live.workspace import Workspace
from pcaview.ui.settings import setting
from pcaview.ui.widgets.banner import Banner


class WelcomeBanner(Banner):
    def __init__(self, workspace: Workspace, settings: QSettings) -> None:
        super().__init__(calm=True)
        self._workspace, self._settings = workspace, settings
        self._explained: object = None

    def show_at_first_launch(self) -> None:
        if not setting(self._settings, "welcomed", ""):
            self._workspace.changed.connect(self._follow)

    def _follow(self) -> None:
        if not self._workspace.ready:
            return
        snapshot = self._workspace.snapshot
        source, view = snapshot.document.source, snapshot.scene.view
        if self._explained is None and view in ("overview", "map"):
            self._explained = source.opening, view
            self._settings.setValue("welcomed", "yes")
            dot = "one penguin" if source.example == "penguins" else "one row of the table"
            self.show_message(
                f"Each dot is {dot}, and PCA has combined its measurements into new axes, "
                "PC1 and PC2, along which the dots are spread out as much as possible."
            )
        elif self._explained != (source.opening, view):
            self.hide()
