"""A grid of the leading components, each against each."""

from itertools import combinations

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.canvas.axes import Viewport
from pcaview.canvas.canvas import LINE, Canvas
from pcaview.canvas.handle import Handle
from pcaview.canvas.layout import grid
from pcaview.canvas.motion import Memo
from pcaview.canvas.theme import GAP
from pcaview.core.arrays import Matrix, Vector
from pcaview.live.workspace import Workspace
from pcaview.views.base import View
from pcaview.views.legend import Legend
from pcaview.views.scatter import Scatter, framed
from pcaview.views.score_map import MARK_OPTIONS

_COUNT = 4


class Pairs(View):
    name, title = "pairs", "Pairs"
    options = (*MARK_OPTIONS, "varimax")
    has_points = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._scatter, self._legend = Scatter(workspace), Legend(workspace)
        self._panels: Memo[dict[tuple[int, int], tuple[Matrix, Vector]]] = Memo()

    def hint(self) -> str:
        return "Double-click a pair to open it on the map."

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        components, theme = self.frame.components, canvas.theme
        panels = self._panels.get(self._gather, components)
        side = min(len(components), _COUNT - (area.height() < 340)) - 1
        area = self._legend.draw(canvas, area).adjusted(LINE + 6, 0, -1, -LINE - 6)
        cells = grid(area, side * side, side, GAP)
        # One scale for all, so that a later component looks as small as it is.
        spans = np.max([np.diff(bounds)[::2] for _, bounds in panels.values()], axis=0)
        for (x, y), (points, bounds) in panels.items():
            if y > side:
                continue
            cell = QRectF(cells[(y - 1) * side + x].toRect()).translated(0.5, 0.5)
            box = bounds.reshape(2, 2).mean(axis=1)[:, None] + np.outer(spans, [-0.5, 0.5])
            view = Viewport.fitting(cell, box.ravel(), equal=True)
            with canvas.clipped(cell):
                canvas.line(view.pixel(view.left, 0), view.pixel(view.right, 0), theme.grid)
                canvas.line(view.pixel(0, view.bottom), view.pixel(0, view.top), theme.grid)
            canvas.box(cell, None, theme.border)
            self._scatter.draw(canvas, f"pair {x} {y}", view, points)

            def open_pair(axes: tuple[int, int] = (x, y)) -> None:
                self.workspace.show(view="overview", axes=axes, plane=None, zoom={})

            canvas.offer(Handle(("open", x, y), cell, double_click=open_pair))
            if x == 0:
                at = QPointF(cell.left() - 14, cell.center().y())
                canvas.text(at, components.title(y), align=0.5, width=cell.height(), upright=True)
            if y == side:
                at = QPointF(cell.center().x(), cell.bottom() + 14)
                canvas.text(at, components.title(x), align=0.5, width=cell.width())
        if side > 1:
            note = "All panels share one scale, the same across as up."
            canvas.paragraph(cells[side - 1], note, centred=True)

    def _gather(self) -> dict[tuple[int, int], tuple[Matrix, Vector]]:
        components = self.frame.components
        pairs = combinations(range(min(len(components), _COUNT)), 2)
        return {
            pair: (points := components.points(pair), framed(self.frame, points)) for pair in pairs
        }
