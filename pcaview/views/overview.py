"""The score plot, beside the explained variance and the loadings."""

from PySide6.QtCore import QRectF

from pcaview.live.workspace import Workspace
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.layout import main_and_sides
from pcaview.views.parts.loading_plots import LoadingPlots
from pcaview.views.parts.scree_plot import ScreePlot
from pcaview.views.score_plot import ScorePlotView


class OverviewView(ScorePlotView):
    name, title = "overview", "Overview"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.variance, self._loadings = ScreePlot(workspace), LoadingPlots(workspace)

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        super().draw(canvas, area)

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        main, variance, loadings = main_and_sides(area, 1, 1.15)
        super().draw(canvas, main)
        self.variance.draw(canvas, variance)
        self._loadings.draw_small(canvas, loadings)
