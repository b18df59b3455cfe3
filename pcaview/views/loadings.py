"""What the components are made of, in several pictures."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.display.feature_layout import ImageFeatures, OrderedFeatures
from pcaview.model.document.view_states import LoadingsState
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Cursor, Handle
from pcaview.plotting.theme import GAP, TextStyle, faded
from pcaview.views.base import View, ViewAction
from pcaview.views.parts.correlation_circle import CorrelationCircle
from pcaview.views.parts.loading_plots import LoadingPlots
from pcaview.views.parts.statistics_plots import StatisticsPlots

_OF_LOADINGS = ("Images", "Curves", "Bars", "Heat map")
_EXPLAINED = {
    "Circle": "Each feature's correlation with the two components. "
    "One that reaches the ring is wholly shown; at the dashed ring, half.",
    "Contributions": "“To” is the share of a component's variance that each supplies. "
    "cos² is the share of its own that the component shows.",
    "Other columns": "Columns outside the fit. η² is the share of a component's variance that lies "
    "between the groups; r is the correlation with a number.",
    "Correlations": "Between the features, over the fitted rows.",
    "Covariances": "Between the features, over the fitted rows, before scaling.",
}


class LoadingsView(View):
    name, title = "loadings", "Loadings"
    options = ("x", "y", "varimax", "image_width")

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._plots, self._circle = LoadingPlots(workspace), CorrelationCircle(workspace)
        self._statistics = StatisticsPlots(workspace)

    @property
    def plots(self) -> dict[str, Callable[[Canvas, QRectF], None]]:
        loading_plots, statistics = self._plots, self._statistics
        plots: dict[str, Callable[[Canvas, QRectF], None]] = {}
        if isinstance(loading_plots.layout, ImageFeatures):
            plots["Images"] = loading_plots.draw_images
        if isinstance(loading_plots.layout, OrderedFeatures):
            plots["Curves"] = loading_plots.draw_curves
        return plots | {
            "Bars": loading_plots.draw_bars,
            "Heat map": loading_plots.draw_heat_map,
            "Circle": self._circle.draw,
            "Contributions": statistics.draw_contributions,
            "Other columns": partial(
                statistics.draw_associations, indices=loading_plots.leading(8)
            ),
            "Correlations": partial(statistics.draw_matrix, scaled=True),
            "Covariances": partial(statistics.draw_matrix, scaled=False),
        }

    @property
    def shown(self) -> str:
        return (
            self.scene.loadings.plot
            if self.scene.loadings.plot in self.plots
            else next(iter(self.plots))
        )

    def commands(self) -> list[ViewAction]:
        if self.shown not in _OF_LOADINGS:
            return []
        return [
            ViewAction(
                label, partial(self.workspace.update, LoadingsState, correlations=value), "", chosen
            )
            for label, value in (("Unit directions", False), ("Correlations", True))
            for chosen in [value == self.scene.loadings.correlations]
        ]

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        area = self._draw_choices(canvas, area) if canvas.live else area
        if self.scene.loadings.correlations:
            meaning = "Correlations of each feature with the component: what SPSS calls loadings."
        else:
            meaning = "Unit directions: each component's weights, whose squares sum to 1."
        height = canvas.paragraph(area, _EXPLAINED.get(self.shown, meaning))
        self.plots[self.shown](canvas, area.adjusted(0, height + GAP, 0, 0))

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        if self.shown == "Bars":
            self._plots.draw_small(canvas, area)
        else:
            self.plots[self.shown](canvas, canvas.heading(area, self.shown))

    def _draw_choices(self, canvas: Canvas, area: QRectF) -> QRectF:
        theme, at = canvas.theme, area.topLeft()
        for name in self.plots:
            width = text_width(name, TextStyle.SMALL) + 2 * GAP
            if at.x() + width > area.right():
                at = QPointF(area.left(), at.y() + 26)
            place, chosen = QRectF(at.x(), at.y(), width, 22), name == self.shown
            handle = Handle(
                ("picture", name),
                place,
                Cursor.PointingHandCursor,
                click=lambda _, name=name: self.workspace.update(
                    LoadingsState, UndoStep.QUIET, plot=name
                ),  # type: ignore[misc]
                anchor=place.center(),
            )
            fill = theme.border if canvas.add_handle(handle) else faded(theme.border, 0.35)
            canvas.box(place, theme.accent if chosen else fill, radius=11)
            canvas.text(
                place.center(), name, theme.background if chosen else None, TextStyle.SMALL, 0.5
            )
            at += QPointF(width + 4, 0)
        return area.adjusted(0, at.y() + 22 + GAP * 1.5 - area.top(), 0, 0)
