"""Each component's share of the variance and their running total, with k and its threshold."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.canvas.axes import Viewport, draw_axes, percentages, whole_numbers
from pcaview.canvas.canvas import Canvas, Color
from pcaview.canvas.handle import Cursor, Drag, Handle, Tip
from pcaview.canvas.theme import blend
from pcaview.core.arrays import Vector
from pcaview.core.words import number, percent
from pcaview.live.workspace import Step, Workspace
from pcaview.views.base import Picture


class VariancePlot(Picture):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.shown = 0
        self.view: Viewport | None = None

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        pca, k, theme = self.frame.analysis.pca, self.frame.k, canvas.theme
        count = len(pca.ratios)
        if not (canvas.dragging and 0 < self.shown <= count):
            self.shown = count if count <= 30 else min(count, max(20, round(k * 1.6)))
        shown, kept = self.shown, float(pca.cumulative[k - 1])
        verb = "keeps" if k == 1 else "keep"
        area = canvas.heading(area, "Variance", f"{k:,} of {pca.possible:,} {verb} {percent(kept)}")
        self.view = view = draw_axes(
            canvas,
            area,
            (0.4, shown + 0.75, 0, 1.06),
            ("Component" * (area.height() > 170), ""),
            x_ticks=whole_numbers,
            y_ticks=percentages,
        )
        with canvas.clipped(view.area):
            draw_columns(canvas, view, pca.ratios[:shown], k)
            line = view.pixels(np.array([np.arange(1, shown + 1), pca.cumulative[:shown]]))
            canvas.curve(line, theme.ink, 1.4)
            for at in line.T.tolist() if view.scale[0] > 9 else ():
                canvas.circle(QPointF(*at), 2.4, theme.ink)

        def tip(at: QPointF) -> Tip:
            index = min(max(round(view.data(at)[0]), 1), shown) - 1
            lines = (
                ("Eigenvalue", number(pca.eigenvalues[index], 5)),
                ("Share", percent(pca.ratios[index])),
                ("Running total", percent(pca.cumulative[index])),
            )
            return Tip(f"PC{index + 1}", lines)

        def threshold(drag: Drag) -> None:
            share = float(np.clip(round(view.data(drag.at)[1], 2), 0.01, 1))
            self.workspace.show(Step.of_drag(drag.done), keep=share)

        canvas.offer(Handle("variance", view.area, tip=tip))
        level = self.scene.keep if isinstance(self.scene.keep, float) else kept
        left, right = view.pixel(view.left, level), view.pixel(view.right, level)
        canvas.line(left, right, theme.contrast, 1.2, dashed=True)
        hint = f"Keep enough components for {percent(level, 0)}. Drag to change the threshold."
        grip, step = left + QPointF(12, 0), -view.scale[1] / 100
        canvas.grip("threshold", grip, threshold, hint, theme.contrast, Cursor.SizeVerCursor, step)
        offer_k(canvas, self.workspace, view, shown, 0.6)


def draw_columns(canvas: Canvas, view: Viewport, heights: Vector, k: int) -> None:
    """One a component: the first k in the accent colour."""
    spare = blend(canvas.theme.muted, canvas.theme.paper, 0.55)
    half = 0.38 if view.scale[0] > 4 else 0.5
    parts: tuple[tuple[slice, Color], ...] = (np.s_[:k], canvas.theme.accent), (np.s_[k:], spare)
    for part, color in parts:
        if len(tops := heights[part]):
            x = np.arange(1, len(heights) + 1)[part, None] + [-half, -half, half, half]
            corners = np.array([x.ravel(), (tops[:, None] * [0, 1, 1, 0]).ravel()])
            canvas.shape(view.pixels(corners), color)


def offer_k(canvas: Canvas, workspace: Workspace, view: Viewport, shown: int, down: float) -> None:
    """The line after the last component kept, on a plot whose x counts components."""
    k = min(workspace.frame.k, shown)
    top, bottom = view.pixel(k + 0.5, view.top), view.pixel(k + 0.5, view.bottom)

    def drag(drag: Drag) -> None:
        count = min(max(round(view.data(drag.at)[0] - 0.5), 1), shown)
        workspace.show(Step.of_drag(drag.done), keep=count)

    canvas.line(top, bottom, canvas.theme.accent, 1.2)
    hint = "Drag to keep more or fewer components"
    at = top + (bottom - top) * down
    canvas.grip("k", at, drag, hint, cursor=Cursor.SizeHorCursor, step=view.scale[0])
