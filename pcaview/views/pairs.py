"""A scatter plot matrix of the first components."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.live.workspace import Workspace
from pcaview.model.document.scene import Scene
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.annotations.text import LINE
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import Zoom, bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.layout import grid
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.theme import GAP
from pcaview.views.base import View
from pcaview.views.points.legend import Legend
from pcaview.views.points.new_rows import NewRowPoints
from pcaview.views.points.scatter import ScatterPlot, plot_bounds
from pcaview.views.score_plot import MARK_OPTIONS

_COUNT = 4
_KEYS = [f"pairs {at}" for at in range(_COUNT)]


@dataclass(frozen=True)
class _SharedZoom(Zoom):
    """Each component has one centre in all its panels, and all panels have one magnification."""

    unit: float = 1  # of the shifts of the centres

    def seen(self, whole: Vector, usual: Vector) -> Vector:
        zoom = self.workspace.snapshot.scene.zoom
        low, high = np.array([zoom.get(key, (0, 1))[:2] for key in self.keys]).T
        centres = whole.reshape(2, 2).mean(axis=1) + ((low + high) / 2 - 0.5) * self.unit
        halves = np.diff(whole)[::2] * (high - low) / 2
        return np.column_stack([centres - halves, centres + halves]).ravel()

    def store(self, whole: Vector, seen: Vector) -> None:
        zoom = self.workspace.snapshot.scene.zoom
        half = (np.diff(seen)[::2] / np.diff(whole)[::2]).min() / 2
        centres = {key: np.mean(zoom.get(key, 0.5)) for key in _KEYS}
        shifts = (seen - whole).reshape(2, 2).mean(axis=1) / self.unit
        centres.update(zip(self.keys, shifts + 0.5, strict=True))
        self._keep({key: at + half * np.array([-1, 1, -1, 1]) for key, at in centres.items()})


class PairsView(View):
    name, title = "pairs", "Pairs"
    options = MARK_OPTIONS
    has_points = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._scatter, self._legend = ScatterPlot(workspace), Legend(workspace)
        self.new = NewRowPoints(workspace)

    def hint(self) -> str:
        return "Scroll to zoom all the panels. Double-click a panel to open it in the Overview."

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        snapshot, components = self.snapshot, self.snapshot.components
        panels, ranges = self.cached("pairs", partial(_gather, snapshot), components)
        new, corners = self.new.along(components.weights[:_COUNT])
        ranges = bounds_of(np.hstack([ranges, corners * 1.08]), 0).reshape(-1, 2)
        self._scatter.prepare()
        side = min(len(components), _COUNT - (area.height() < 340)) - 1
        left, foot = LINE + 36, 2 * LINE + 6
        area = self._legend.draw(canvas, area, self.new.symbols(canvas)).adjusted(
            left, 0, -1, -foot
        )
        cells = grid(area, side * side, side, GAP)
        # One scale for all, so that a later component looks as small as it is.
        widths = np.ptp(ranges, axis=1)
        spans = np.array([widths[:-1].max(), widths[1:].max()])
        canvas.zooms |= set(_KEYS)
        for (x, y), points in panels.items():
            if y > side:
                continue
            cell, first, last = cells[(y - 1) * side + x], x == 0, y == side
            plot = add_plot(
                canvas,
                _SharedZoom(self.workspace, f"pair {x} {y}", (_KEYS[x], _KEYS[y]), spans[0]),
                cell.adjusted(-left * first, 0, 0, foot * last),
                (ranges[[x, y]].mean(axis=1)[:, None] + np.outer(spans, [-0.5, 0.5])).ravel(),
                (components.title(x) * last, components.title(y) * first),
                equal=True,
                inner=cell,
            )
            self._scatter.draw(plot, Points(points))
            self.new.draw(plot, Points(new, np.eye(len(new))[[x, y]]))
            self.explain_axes(plot, (x, y))
            plot.add_gestures(double_click=partial(self._open, x, y))
        if side > 1:
            note = "All the axes have the same scale."
            canvas.paragraph(cells[side - 1], note, centred=True)

    def _open(self, *axes: int) -> None:
        self.workspace.update(Scene, view="overview", axes=axes, plane=None, zoom={})


def _gather(snapshot: Snapshot) -> tuple[dict[tuple[int, int], Matrix], Matrix]:
    """The points of each pair, and the least and greatest to show of each component."""
    count = min(len(snapshot.components), _COUNT)
    points = snapshot.components.points(tuple(range(count)))
    panels = {(x, y): points[x : y + 1 : y - x] for x, y in combinations(range(count), 2)}
    return panels, plot_bounds(snapshot, points).reshape(-1, 2)
