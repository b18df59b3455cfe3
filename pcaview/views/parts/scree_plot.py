"""The explained variance of each component and its cumulative sum, with k and the threshold."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from pcaview.core.arrays import Indices, Vector
from pcaview.core.pca import PCA
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.scene import Scene
from pcaview.plotting.axes.axis_item import PERCENTAGES, WHOLE_NUMBERS
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import Viewport
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.bars import draw_error_bars
from pcaview.plotting.interaction.handle import Cursor, Drag, Tooltip
from pcaview.plotting.theme import blend
from pcaview.runtime.formatting import counted, number, percent
from pcaview.views.base import Renderer

AXIS_TITLES = "Component", "Explained variance"  # in print, where there is no heading
_NARROWEST_BAR = 4  # pixels. Narrower ones are drawn as one outline


class ScreePlot(Renderer):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.shown = 0  # components that are in sight without a zoom
        self.view: Viewport | None = None

    def ranges(self, canvas: Canvas) -> tuple[tuple[float, float], tuple[float, float]]:
        """Of the x axis: for all the components, and for those that are usually shown."""
        count, k = len(self.snapshot.analysis.pca.explained_variance_ratio), self.snapshot.k
        if not (canvas.dragging and 0 < self.shown <= count):
            self.shown = count if count <= 30 else min(count, max(20, round(k * 1.6)))
        left = min(0.4, 1 - 0.02 * self.shown)  # the first bar must stand clear of the axis
        return (min(0.4, 1 - 0.02 * count), count + 0.75), (left, self.shown + 0.75)

    @property
    def summary(self) -> str:
        pca, k = self.snapshot.analysis.pca, self.snapshot.k
        explain = f"{k:,} of {counted(pca.possible, 'component')} explain{'s' * (k == 1)}"
        return f"{explain} {percent(pca.cumulative[k - 1])} of the variance."

    def draw(self, canvas: Canvas, area: QRectF, headed: bool = True) -> None:
        pca, k, theme = self.snapshot.analysis.pca, self.snapshot.k, canvas.theme
        (whole, usual), kept = self.ranges(canvas), float(pca.cumulative[k - 1])
        area = canvas.heading(area, "Explained variance", self.summary) if headed else area
        titles = ("Component" * (area.height() > 170), "") if headed else AXIS_TITLES
        self.view = view = add_plot(
            canvas,
            self.zoom("variance", x="scree", y=""),
            area,
            (*usual, 0, 1.06),
            titles,
            x_ticks=WHOLE_NUMBERS,
            y_ticks=PERCENTAGES,
            limits=(*whole, 0, 1.06),
        )
        draw_columns(view, pca.explained_variance_ratio, k)
        if (found := self.intervals) and not self.snapshot.components.rotated:
            draw_error_bars(view, np.arange(found.ratios.shape[1]) + 1, found.ratios, 0.15)
        numbers = in_sight(view.left, view.right, len(pca.explained_variance_ratio))
        view.curve(line := [numbers, pca.cumulative[numbers - 1]], theme.foreground, 1.4)
        if view.scale[0] > 9:
            view.dots(line, 2.4, theme.foreground)
        add_variance_tooltip(view, pca)

        def threshold(drag: Drag) -> None:
            share = float(np.clip(round(view.data(drag.at)[1], 2), 0.01, 1))
            self.workspace.update(Scene, UndoStep.of_drag(drag.done), keep=share)

        level = self.scene.keep if isinstance(self.scene.keep, float) else kept
        view.line((0, level), 0, theme.contrast, dashed=True, key="threshold line", drag=threshold)
        hint = f"The threshold is {percent(level, 0)} of the variance. Drag to change it."
        grip, step = view.pixel(view.left, level) + QPointF(12, 0), -view.scale[1] / 100
        canvas.grip("threshold", grip, threshold, hint, theme.contrast, Cursor.SizeVerCursor, step)
        add_k_line(view, self.workspace, len(pca.explained_variance_ratio), 0.6)


def in_sight(left: float, right: float, count: int) -> Indices:
    """The numbers of the components in this range, and of one more on each side."""
    return np.arange(min(max(math.floor(left), 1), count), min(math.ceil(right), count) + 1)


def draw_columns(plot: Plot, heights: Vector, k: int) -> None:
    """One a component: the first k in the accent colour."""
    theme, numbers = plot.canvas.theme, in_sight(plot.left, plot.right, len(heights))
    kept, spare = QColor(theme.accent), blend(theme.muted, theme.background, 0.55)
    if theme.printed:  # where a colour would be taken for a group's
        kept, spare = (blend(theme.foreground, theme.background, share) for share in (0.58, 0.86))
    for x, color in ((numbers[numbers <= k], kept), (numbers[numbers > k], spare)):
        tops = heights[x - 1].clip(plot.bottom)
        if plot.scale[0] > _NARROWEST_BAR:
            plot.bars([x - 0.38, np.full(len(x), plot.bottom)], [x + 0.38, tops], color)
        elif len(x):
            plot.steps(np.r_[x - 0.5, x[-1] + 0.5], tops, color, color)


def add_variance_tooltip(plot: Plot, pca: PCA) -> None:
    def tip(at: QPointF) -> Tooltip:
        index = min(max(round(plot.data(at)[0]), 1), len(pca.explained_variance_ratio)) - 1
        lines = (
            ("Eigenvalue", number(pca.eigenvalues[index], 5)),
            ("Explained variance", f"{number(100 * pca.explained_variance_ratio[index], 3)}%"),
            ("Cumulative", percent(pca.cumulative[index])),
        )
        return Tooltip(f"PC{index + 1}", lines)

    plot.add_gestures(tip=tip)


def add_k_line(plot: Plot, workspace: Workspace, most: int, down: float) -> None:
    """The line after the last component kept, on a plot whose x counts components."""
    x, canvas = min(workspace.snapshot.k, most) + 0.5, plot.canvas

    def drag(drag: Drag) -> None:
        place = min(max(plot.data(drag.at)[0], plot.left + 0.5), plot.right - 0.25)
        workspace.update(
            Scene, UndoStep.of_drag(drag.done), keep=min(max(round(place - 0.5), 1), most)
        )

    plot.line((x, plot.bottom), 90, canvas.theme.accent, key=("k line", plot.handle.key), drag=drag)
    if plot.left <= x <= plot.right:
        at = plot.pixel(x, plot.top + (plot.bottom - plot.top) * down)
        hint = "Drag to keep more or fewer components."
        canvas.grip("k", at, drag, hint, cursor=Cursor.SizeHorCursor, step=plot.scale[0])
