"""The loading arrows of a biplot. Dragging a tip rotates the plane (a manual tour)."""

import math
from collections.abc import Callable
from copy import copy
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from pcaview.core import projection_plane
from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.live.workspace import UndoStep
from pcaview.model.document.scene import Plane
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.annotations.label_placer import LabelPlacer
from pcaview.plotting.axes.axis_item import multiples, round_step
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.viewport import Viewport, circle
from pcaview.plotting.interaction.handle import Drag, around
from pcaview.plotting.theme import faded
from pcaview.views.points.labels import Label


class LoadingArrows:
    """Which features have one, and the factor by which their loadings are scaled."""

    def __init__(self, snapshot: Snapshot, loadings: Matrix, bounds: Vector) -> None:
        """`loadings`, (2, features), is the plane of the components; `bounds` holds its scores."""
        lengths = np.hypot(*loadings)
        self.numeric = len(snapshot.analysis.data.numeric)  # levels are drawn as points
        longest = longest_arrows(loadings[:, : self.numeric], snapshot.scene.score_plot.arrows)
        names = snapshot.features
        pinned = [
            names.index(name) for name in sorted(snapshot.scene.score_plot.pinned) if name in names
        ]
        self.features: Indices = np.array([*dict.fromkeys([*pinned, *longest])], np.intp)
        self.names = names
        # About as far as the points go.
        reach = 0.8 * np.diff(bounds)[::2].mean() / 2 / lengths.max()
        self.factor = rounded_down(reach)

    def within(self, loadings: Matrix, seen: Vector) -> "LoadingArrows":
        """Short enough for their tips to be in sight, if the origin is."""
        tips, limits = self.tips(loadings), seen.reshape(2, 2)
        if not (limits[:, 0] < 0).all() or not (limits[:, 1] > 0).all() or not tips.size:
            return self
        excess = max(float((tips / limits[:, [0]]).max()), float((tips / limits[:, [1]]).max()))
        shorter = copy(self)
        # Near an edge some tips go out of sight, or all the arrows would shrink to nothing.
        least = 0.25 * np.diff(limits).min() / np.hypot(*tips).max()
        shorter.factor = rounded_down(self.factor * min(max(0.9 / excess, least), 1))
        return shorter

    def tips(self, basis: Matrix) -> Matrix:
        return basis[:, self.features] * self.factor

    def caption(self, eigenvectors: bool) -> str:
        count, total = len(self.features), self.numeric
        which = f" of {count} of the {total:,} features" * (count < total)
        loadings = "loadings" + " (eigenvectors)" * eigenvectors
        text = f"Points show scores. Arrows show {loadings}{which}, scaled by {self.factor:g}."
        return text * bool(count)

    def draw(self, view: Plot, tips: Matrix, placer: LabelPlacer) -> list[Label]:
        canvas = view.canvas
        if canvas.dragging and isinstance(canvas.hot, tuple) and canvas.hot[0] == "arrow":
            view.curve(circle(self.factor), faded(canvas.theme.accent, 0.6), 1, dashed=True)
        return [draw_arrow(view, name, tip, placer) for name, tip in self._each(view, tips)]

    def draw_grips(
        self, view: Plot, tips: Matrix, basis: Matrix, show: Callable[[UndoStep, Plane], None]
    ) -> None:
        def manual_tour(feature: int, tip: QPointF, drag: Drag) -> None:
            target = view.data(tip + drag.moved) / self.factor
            plane = Plane(
                self.names,
                projection_plane.manual_tour(projection_plane.orthonormal(basis), feature, target),
            )
            show(UndoStep.of_drag(drag.done), plane)

        for feature, (name, tip) in zip(self.features, self._each(view, tips), strict=True):
            if view.area.contains(tip):
                hint = f"Drag to rotate the plot by moving the arrow of {name}."
                view.canvas.grip(
                    ("arrow", name), tip, partial(manual_tour, feature, tip), hint, radius=3.6
                )

    def _each(self, view: Viewport, tips: Matrix) -> list[tuple[str, QPointF]]:
        pixels = view.pixels(tips).T.tolist()
        return [(self.names[f], QPointF(*at)) for f, at in zip(self.features, pixels, strict=True)]


def draw_arrow(plot: Plot, name: str, tip: QPointF, placer: LabelPlacer) -> Label:
    """A feature's, from the origin. Returns its label, which is still to be placed."""
    origin, theme, hot = plot.pixel(0, 0), plot.canvas.theme, plot.canvas.hot == ("arrow", name)
    plot.overlay.line(origin, tip, faded(theme.background, 0.55), 3)
    plot.overlay.arrow(
        origin, tip, theme.accent if hot else faded(theme.foreground, 0.8), 1.2 + hot
    )
    placer.take(around(tip, 3))
    placer.avoid(origin, tip)
    return name, name, tip, math.atan2(tip.y() - origin.y(), tip.x() - origin.x())


def rounded_down(value: float) -> float:
    """To a figure that a caption can state."""
    return float(multiples(0, value, round_step(value, 10))[-1])


def longest_arrows(loadings: Matrix, count: int) -> list[int]:
    """The longest arrows. Those that nearly coincide with a longer one count as less long."""
    lengths = np.linalg.norm(loadings, axis=0)
    apart = 0.25 * lengths.max(initial=0) * (len(lengths) > 3 * count)
    chosen: list[int] = []
    while len(chosen) < count and lengths.max(initial=-1) >= 0:
        chosen.append(best := int(lengths.argmax()))
        lengths[np.linalg.norm(loadings - loadings[:, [best]], axis=0) < apart] *= 0.6
        lengths[best] = -1
    return chosen
