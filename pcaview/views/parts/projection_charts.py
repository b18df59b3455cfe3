"""The small charts that follow a line as it rotates through a FeaturePair."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.model.display.feature_pair import FeaturePair
from pcaview.plotting.annotations.text import LINE, text_width
from pcaview.plotting.axes.axis_item import DEGREES, PERCENTAGES
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import Zoom
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Cursor, Drag
from pcaview.plotting.theme import GAP, TextStyle, faded
from pcaview.runtime.formatting import number, percent

_MOST_COUNTED = 100_000  # points. The histogram of more would look the same


def draw_variance_bar(canvas: Canvas, area: QRectF, kept: float) -> QRectF:
    """Explained against residual variance, along the top of `area`. Returns the room below."""
    theme, y = canvas.theme, area.top() + LINE / 2
    explained, residual = f"Explained {percent(kept)}", f"Residual {percent(max(1 - kept, 0))}"
    bar = QRectF(area.left(), area.top() + LINE + 3, area.width(), 12)
    narrow = area.width() < text_width("Explained 100.0% Residual 10.0%", TextStyle.STRONG)
    canvas.text(QPointF(area.left(), y), explained, theme.accent, TextStyle.STRONG)
    end = QPointF(area.right(), bar.bottom() + 3 + LINE / 2 if narrow else y)
    canvas.text(end, residual, theme.contrast, TextStyle.STRONG, 1)
    canvas.box(bar.adjusted(bar.width() * kept + 1, 0, 0, 0), theme.contrast)
    canvas.box(bar.adjusted(0, 0, bar.width() * (kept - 1) - 1, 0), theme.accent)
    return area.adjusted(0, LINE * (1 + narrow) + 15 + GAP * 1.5, 0, 0)


def draw_histogram(
    canvas: Canvas, zoom: Zoom, area: QRectF, pair: FeaturePair, angle: float, unit: float
) -> None:
    """A histogram of the points' projections on the line."""
    kept = float(pair.share(angle))
    variance = kept * pair.variances.sum() * unit**2
    area = canvas.heading(area, "Projections", f"Their variance is {number(variance)}.")
    some = pair.fitted[:, :: pair.fitted.shape[1] // _MOST_COUNTED + 1]
    rows, deviation = some.shape[1], math.sqrt(pair.variances[0]) or 1
    reach = min(max(3.5 * deviation, 1.02 * pair.radius), 6 * deviation)
    bins = 2 * min(round(math.sqrt(rows)), 25) + 5
    projections = np.array([math.cos(angle), math.sin(angle)]) @ some
    counts, edges = np.histogram(projections, bins, (-reach, reach))
    # A fixed height, so that a narrow pile looks tall and a wide one low.
    bounds = (-reach, reach, 0, max(rows * min(7 / bins, 0.5), counts.max() * 1.05))
    titles, accent = ("Position on the line" * (area.height() > 80), ""), canvas.theme.accent
    plot = add_plot(canvas, zoom, area, bounds, titles, y_ticks=None, limits=bounds)
    plot.steps(edges, counts.astype(float), faded(accent, 0.45), accent)


def draw_variance_curve(
    canvas: Canvas,
    zoom: Zoom,
    area: QRectF,
    pair: FeaturePair,
    angle: float,
    revealed: bool,
    rotate_to: Callable[[Drag, float], None],
) -> None:
    """The share that a line keeps, at every angle."""
    theme, degrees = canvas.theme, math.degrees(angle) % 180
    # Padded with spaces as wide as digits, so that it wraps in the same way at every angle.
    subtitle = f"The line is at {degrees:.0f}°.".ljust(20, "\N{FIGURE SPACE}")
    area = canvas.heading(area, "Explained variance", subtitle)
    titles, bounds = ("Angle of the line" * (area.height() > 100), ""), (-6, 186, 0, 1.12)
    view = add_plot(
        canvas, zoom, area, bounds, titles, x_ticks=DEGREES, y_ticks=PERCENTAGES, limits=bounds
    )
    angles, layer = np.linspace(0, 180, 181), view.overlay
    view.curve([angles, pair.share(np.radians(angles))], theme.foreground)
    for index, best in enumerate((pair.best_angle, pair.best_angle + math.pi / 2) * revealed):
        at = view.pixel(math.degrees(best) % 180, float(pair.share(best)))
        if not view.area.contains(at):
            continue
        layer.circle(at, 3, theme.foreground)
        x = min(max(at.x(), view.area.left() + 16), view.area.right() - 16)
        y = at.y() + (16 if at.y() < view.area.top() + 22 else -14)
        layer.text(QPointF(x, y), f"PC{index + 1}", None, TextStyle.SMALL, 0.5, backed=True)

    def slide(drag: Drag) -> None:
        rotate_to(drag, math.radians(view.data(drag.at)[0]))

    at = view.pixel(degrees, float(pair.share(angle)))
    layer.line(view.pixel(degrees, 0), at, theme.accent, 1.2)
    layer.circle(at, 4, theme.accent)
    if view.area.contains(at):
        hint = "Drag to rotate the line."
        canvas.grip("angle", at, slide, hint, cursor=Cursor.SizeHorCursor, step=view.scale[0])
