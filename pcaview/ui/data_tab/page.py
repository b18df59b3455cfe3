"""The Data tab: a picture of the preprocessing above the table."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from pcaview.live.workspace import UndoStep, Workspace
from pcaview.plotting.widget import PlotWidget
from pcaview.ui.data_tab.preview_plot import PreviewPlot
from pcaview.ui.data_tab.table_view import TableView
from pcaview.ui.dialogs.edit_dialogs import ScoresDialog
from pcaview.ui.style import Style
from pcaview.views.base import ViewAction

_LOWEST_PICTURE = 170  # pixels


class DataPage(QSplitter):
    def __init__(self, workspace: Workspace, style: Style) -> None:
        super().__init__(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        self._workspace, self._style = workspace, style
        self.plot, self.table_view = PreviewPlot(workspace), TableView(workspace, style)
        self.plot_widget = PlotWidget(self.plot.draw)
        self.plot_widget.setAccessibleName("The data before and after preprocessing")
        self.plot_widget.setMinimumHeight(_LOWEST_PICTURE)
        self.addWidget(self.plot_widget)
        self.addWidget(self.table_view)
        self.setSizes([4500, 5500])  # in proportion

    def hint(self) -> str:
        if self._workspace.snapshot.document.recipe.kind == "spectra" and self._has_picture:
            return "Drag the two lines to choose a range. Double-click a cell to correct it."
        return "Double-click a cell to correct it. Click a heading to edit its column."

    def commands(self) -> list[ViewAction]:
        def toggle() -> None:
            self._workspace.set_options(UndoStep.QUIET, data_plot=not self._has_picture)

        tip = "Show or hide the plots of the data before and after preprocessing."
        picture = ViewAction("Show plots", toggle, checked=self._has_picture, tooltip=tip)
        numeric = bool(self._workspace.snapshot.analysis.data.numeric)
        return [*self.table_view.commands(), *self._scoring(), *[picture] * numeric]

    def refresh(self) -> None:
        widget = self.plot_widget
        widget.theme, widget.animated = self._style.theme, self._style.animated
        widget.setVisible(self._has_picture)
        widget.shows(self.plot, self._workspace.snapshot.table.unedited.numbers.shape)
        widget.refresh()
        self.table_view.refresh()

    def _scoring(self) -> list[ViewAction]:
        analysis = self._workspace.snapshot.analysis
        worded = [name for name in analysis.table.texts if name in analysis.data.inputs]

        def show_dialog() -> None:
            ScoresDialog(self, self._workspace, worded[0]).open()

        tip = "Set the number that each rating word stands for."
        return [ViewAction("Score the answers…", show_dialog, tooltip=tip)] * bool(worded)

    @property
    def _has_picture(self) -> bool:
        snapshot = self._workspace.snapshot
        return snapshot.scene.data_plot and bool(snapshot.analysis.data.numeric)
