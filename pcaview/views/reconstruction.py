"""Rows reconstructed from k components, with or without noise, and the row at any position."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.view_states import ReconstructionState
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.reconstruction import Reconstructor, reconstructor, row_at
from pcaview.plotting.annotations.slider import draw_slider
from pcaview.plotting.annotations.text import LINE
from pcaview.plotting.axes.axis_item import WHOLE_NUMBERS
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Drag
from pcaview.plotting.layout import beside, stacked
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.theme import GAP, ROOM, TextStyle
from pcaview.runtime.formatting import counted, number, percent
from pcaview.views.base import View
from pcaview.views.parts.photograph import PhotographRenderer
from pcaview.views.parts.row_plots import RowPlots
from pcaview.views.parts.scree_plot import add_k_line
from pcaview.views.points.scatter import ScatterPlot
from pcaview.views.score_plot import MARK_OPTIONS

_MOST_ROWS, _MOST_NOISE = 10, 2.0


class ReconstructionView(View):
    name, title = "rebuild", "Reconstruction"
    options = ("x", "y", *MARK_OPTIONS, "image_width", "pixel_values")
    has_points = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._scatter, self._rows = ScatterPlot(workspace), RowPlots(workspace)
        self._photograph = PhotographRenderer(workspace)

    def hint(self) -> str:
        if self._photograph.applies:
            return "Drag the slider to change k. The Loadings tab shows the components."
        return (
            "Drag the line on the error curve to change k. Select points to reconstruct those rows."
        )

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        if self._photograph.applies:
            self._photograph.draw(canvas, area)
            return
        top, foot = stacked(area, 1.35, 1)
        self._scatter.prepare()
        scores = self._scatter.scores()
        if made := self._draw_rows(canvas, top):
            errors, places, probed = beside(foot, 1.05, 1, 1.1, gap=ROOM)
            self.draw_errors(canvas, errors.adjusted(0, 0, 0, -LINE - GAP), made)
            self._draw_noise(canvas, errors.adjusted(0, errors.height() - LINE, 0, 0))
            places = canvas.heading(places, "Score plot", "Drag the point." * canvas.live)
            row = self._draw_probe(canvas, places, *scores)
            self._rows.draw_one(canvas, canvas.heading(probed, "Row at that point"), row)

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        if self._photograph.applies:
            self._photograph.draw(canvas, area)
            return
        top, foot = stacked(area, 2, 1, gap=GAP)
        if made := self._draw_rows(canvas, top):
            self.draw_errors(canvas, foot, made)

    def _draw_rows(self, canvas: Canvas, area: QRectF) -> Reconstructor | None:
        snapshot, noise = self.snapshot, self.scene.reconstruction.noise
        work = partial(reconstructor, snapshot.analysis, noise)
        if not (made := self.workspace.cached("rebuild", snapshot.analysis, noise, work).value):
            self.waiting(canvas, area)
            return None
        chosen = self.cached(
            "reconstructed rows",
            partial(_chosen, snapshot),
            snapshot.mapping,
            snapshot.scene.selection,
        )
        reconstruction = made.reconstruct(chosen, snapshot.k)
        numbers, cells = reconstruction.stored, reconstruction.cells
        stored = (
            f"This needs {numbers:,} numbers instead of {cells:,} ({percent(numbers / cells, 0)})."
        )
        title = f"Reconstruction from {counted(reconstruction.k, 'component')}"
        area = canvas.heading(area, title, stored)
        self._rows.draw_reconstruction(canvas, area, chosen, reconstruction, bool(made.noise_error))
        return made

    def draw_errors(self, canvas: Canvas, area: QRectF, made: Reconstructor) -> None:
        theme, errors = canvas.theme, made.errors[1:]
        error = float(errors[min(self.snapshot.k, len(errors)) - 1])
        area = canvas.heading(area, "Mean squared error", number(error, 3))
        bounds = (0.4, len(errors) + 0.75, 0, max(errors.max(), made.noise_error) * 1.08)
        zoom, titles = self.zoom("errors"), ("Components" * (area.height() > 170), "")
        plot = add_plot(canvas, zoom, area, bounds, titles, x_ticks=WHOLE_NUMBERS, limits=bounds)
        plot.curve([np.arange(1, len(errors) + 1), errors], theme.foreground)
        plot.dots([min(self.snapshot.k, len(errors)), error], 3.5, theme.accent)
        if made.noise_error:
            plot.line((0, made.noise_error), 0, theme.contrast, 1, dashed=True)
        add_k_line(plot, self.workspace, len(errors), 0.25)

    def _draw_noise(self, canvas: Canvas, area: QRectF) -> None:
        def slide(share: float, done: bool) -> None:
            self.workspace.update(
                ReconstructionState,
                UndoStep.of_drag(done),
                noise=round(share * _MOST_NOISE * 20) / 20,
            )

        noise, track = self.scene.reconstruction.noise, area.adjusted(72, 0, -GAP, 0)
        hint = (
            "Drag to add noise, measured in standard deviations. The dashed line shows how far "
            "the noisy table is from the clean one."
        )
        canvas.text(
            QPointF(area.left(), area.center().y()), f"Noise {noise:.2f}", type_=TextStyle.SMALL
        )
        if not canvas.live:
            return
        draw_slider(
            canvas, "noise", track, noise / _MOST_NOISE, slide, 40, canvas.theme.contrast, hint
        )

    def _draw_probe(self, canvas: Canvas, area: QRectF, points: Matrix, bounds: Vector) -> Vector:
        snapshot, components, axes = self.snapshot, self.snapshot.components, self.snapshot.axes[:2]
        titles = components.name(axes[0]), components.name(axes[1])
        view = add_plot(canvas, self.zoom("probe map"), area, bounds, titles, equal=True)
        self._scatter.draw(view, Points(points))
        self.explain_axes(view, axes)
        deviations = np.sqrt(components.variances[list(axes)]) / components.unit
        corners = np.array([[view.left, view.bottom], [view.right, view.top]])
        place = (deviations * self.scene.reconstruction.probe).clip(*corners)

        def drag(drag: Drag) -> None:
            to = view.data(drag.at).clip(*corners) / np.where(deviations > 0, deviations, np.inf)
            self.workspace.update(
                ReconstructionState, UndoStep.of_drag(drag.done), probe=tuple(to.tolist())
            )

        canvas.circle(view.pixel(*place), 5, canvas.theme.foreground)
        hint = "Drag to see the row that would have these scores."
        canvas.grip("probe", view.pixel(*place), drag, hint, canvas.theme.foreground, radius=7)
        return row_at(snapshot, *place)


def _chosen(snapshot: Snapshot) -> Indices:
    """The selected rows, or else the first of each group and then others, evenly spaced."""
    if snapshot.selected is not None and snapshot.selected.any():
        return np.flatnonzero(snapshot.selected)[:_MOST_ROWS]
    groups, firsts = snapshot.mapping.groups, []
    if groups:
        firsts = [(groups.codes == code).argmax() for code in groups.present[:_MOST_ROWS]]
    spaced = np.linspace(0, len(snapshot.rows) - 1, _MOST_ROWS).astype(int)
    return np.array([*dict.fromkeys([*firsts, *spaced])][:_MOST_ROWS])
