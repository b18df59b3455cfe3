"""The correlation circle, with extra columns as supplementary arrows."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.live.workspace import Workspace
from pcaview.model.statistics.supplementary import extra_columns
from pcaview.plotting.annotations.label_placer import LabelPlacer
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import circle
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Tooltip
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.picking import nearest
from pcaview.plotting.theme import faded
from pcaview.runtime.formatting import fixed, percent
from pcaview.views.base import Renderer
from pcaview.views.points.labels import Label, PointLabels

_MOST_ARROWS = 30


class CorrelationCircle(Renderer):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._naming = PointLabels(workspace, "circle")

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        snapshot, theme, axes = self.snapshot, canvas.theme, list(self.snapshot.axes[:2])
        components, count = snapshot.components, len(snapshot.features)
        found = self.workspace.cached(
            "extras", components, tuple(axes), lambda: extra_columns(snapshot, axes)
        ).value
        extras = [each for each in found or () if np.isfinite(each.values).all()]
        names = [*snapshot.features, *(each.column for each in extras)]
        tips = np.column_stack([components.correlations(axes), *(each.values for each in extras)])
        titles = components.title(axes[0]), components.title(axes[1])
        bounds = (-1.1, 1.1, -1.1, 1.1)
        view = add_plot(canvas, self.zoom("circle"), area, bounds, titles, equal=True)
        self.explain_axes(view, axes)
        origin, pixels, placer = view.pixel(0, 0), view.pixels(tips), LabelPlacer(view.area)
        view.curve(circle(1), theme.muted, 1)
        view.curve(circle(math.sqrt(0.5)), theme.border, 1, dashed=True)

        order = np.argsort(-np.hypot(*tips[:, :count]), kind="stable")
        rest, dash = tips[:, order[_MOST_ARROWS:]], np.array([[1 / view.scale[0]], [0]])
        view.segments(rest - dash, rest + dash, faded(theme.accent, 0.6), 2)
        labels: list[Label] = []
        for at in [*range(count, len(names))[:_MOST_ARROWS], *order[:_MOST_ARROWS]]:
            tip = QPointF(*pixels[:, at].tolist())
            if at < count:
                view.overlay.arrow(origin, tip, theme.accent)
            else:
                view.overlay.line(origin, tip, theme.contrast, 1.3, dashed=True)
                view.overlay.circle(tip, 3, theme.contrast)
            placer.avoid(origin, tip)
            text = names[at] if at < count else f"{names[at]} (supplementary)"
            labels.append((names[at], text, tip, math.atan2(-tips[1, at], tips[0, at])))

        def describe(point: QPointF) -> Tooltip | None:
            if (at := nearest(Points(pixels), point)) is None:
                return None
            lines = [
                (f"Correlation with {components.name(a)}", fixed(r))
                for a, r in zip(axes, tips[:, at], strict=True)
            ]
            lines.append(("cos² in this plane", percent(float(tips[:, at] @ tips[:, at]))))
            return Tooltip(names[at], lines, QPointF(*pixels[:, at].tolist()))

        view.add_gestures(tip=describe)
        self._naming.draw(view, placer, labels)
