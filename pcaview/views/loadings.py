"""The loadings, and the other statistics that say what the components mean."""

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
from pcaview.views.base import View, ViewAction, table_action
from pcaview.views.parts.correlation_circle import CorrelationCircle
from pcaview.views.parts.loading_plots import LoadingPlots
from pcaview.views.parts.statistics_plots import StatisticsPlots

_OF_LOADINGS = ("Images", "Curves", "Bars", "Heat map")
# Projects store the names on the left.
_LABELS = {
    "Circle": "Correlation circle",
    "Other columns": "Supplementary columns",
    "Correlations": "Correlation matrix",
    "Covariances": "Covariance matrix",
}
_EXPLAINED = {
    "Circle": "Each arrow shows the correlations of a feature with the two components. They "
    "explain all of its variance if it reaches the solid circle, and half at the dashed one.",
    "Contributions": "A contribution (contrib.) is the share of a component's variance that comes "
    "from one feature or row. cos² says how well the component represents that feature or row.",
    "Other columns": "These columns are not in the fit. For groups, η² is the share of a "
    "component's variance that is between the groups. For numbers, r is the correlation.",
    "Correlations": "These are the correlations between the features.",
    "Covariances": "These are the covariances between the features, before scaling.",
}


class LoadingsView(View):
    name, title = "loadings", "Loadings"
    options = ("x", "y", "image_width", "pixel_values")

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
        table = table_action(self.workspace, "loadings")
        if self.shown not in _OF_LOADINGS:
            return [table]
        show, correlations = (
            partial(self.workspace.update, LoadingsState),
            self.scene.loadings.correlations,
        )
        label = "Rotated loadings" if self.snapshot.components.rotated else "Eigenvectors"
        return [
            ViewAction(label, partial(show, correlations=False), checked=not correlations),
            ViewAction("Correlations", partial(show, correlations=True), checked=correlations),
            table,
        ]

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        area = self._draw_choices(canvas, area) if canvas.live else area
        if self.scene.loadings.correlations:
            name = "the structure matrix" if self.snapshot.components.is_oblique else "loadings"
            meaning = (
                "These are the correlations of the features with each component. SPSS calls them "
                f"{name}."
            )
        else:
            meaning = (
                f"The loadings are shown as {self._plots.meaning}. They are the weights of the "
                "features in each component, and their squares sum to 1."
            )
        height = canvas.paragraph(area, _EXPLAINED.get(self.shown, meaning))
        self.plots[self.shown](canvas, area.adjusted(0, height + GAP, 0, 0))

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        if self.shown == "Bars":
            self._plots.draw_small(canvas, area, alone=True)
        else:
            self.plots[self.shown](
                canvas, canvas.heading(area, _LABELS.get(self.shown, self.shown))
            )

    def _draw_choices(self, canvas: Canvas, area: QRectF) -> QRectF:
        theme, at = canvas.theme, area.topLeft()
        for name in self.plots:
            label = _LABELS.get(name, name)
            width = text_width(label, TextStyle.SMALL) + 2 * GAP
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
                place.center(), label, theme.background if chosen else None, TextStyle.SMALL, 0.5
            )
            at += QPointF(width + 4, 0)
        return area.adjusted(0, at.y() + 22 + GAP * 1.5 - area.top(), 0, 0)
