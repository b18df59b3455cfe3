"""Curves with one value a feature: spectra, or rows seen as profiles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.model.display.feature_layout import OrderedFeatures
from pcaview.plotting.axes.axis_item import NUMBERS, STACKED, Ticks
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import Zoom, bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.legend import LegendSymbol, draw_legend, draw_line_symbol
from pcaview.plotting.interaction.handle import Tooltip
from pcaview.plotting.theme import Color


@dataclass(frozen=True, eq=False)
class FeatureProfile:
    name: str
    heights: Vector
    values: Vector  # what a tip says, which may be in other units
    color: Color
    dashed: bool = False


def draw_profile_legend(canvas: Canvas, area: QRectF, profiles: Sequence[FeatureProfile]) -> QRectF:
    """Along the top of `area`. Returns the room below."""
    symbols = [
        LegendSymbol(each.name, partial(draw_line_symbol, canvas, each.color, each.dashed))
        for each in profiles
    ]
    return draw_legend(canvas, area, symbols)


def draw_profiles(
    canvas: Canvas,
    zoom: Zoom,
    area: QRectF,
    names: Sequence[str],
    scale: OrderedFeatures | None,
    profiles: Sequence[FeatureProfile],
    write: Callable[[float], str],
    span: Matrix,
    name_lines: int = 1,
    stacked: bool = False,
) -> None:
    """Along a `scale` if the features lie on one. `span`, (rows, features), is kept in range."""
    on = scale.features if scale else np.arange(len(names))
    x = scale.positions if scale else on.astype(float)
    edge = 0.5 * (scale is None)
    whole = x.min() - edge, x.max() + edge
    left, right = zoom.seen_across(whole, whole)
    # With one more at each end, so that the curves reach the edges.
    gap = np.abs(np.diff(x)).max(initial=0)
    near = (left - gap <= x) & (x <= right + gap)
    on, x = on[near], x[near]
    heights = np.vstack([*(profile.heights for profile in profiles), span])[:, on]
    # A row that is reconstructed from a far-out point can lie outside a logarithm's domain.
    bounds = (*whole, *bounds_of(heights[np.isfinite(heights)][None], 0.08))
    ticks = NUMBERS if scale else Ticks(names=names, lines=name_lines)
    plot = add_plot(
        canvas,
        zoom,
        area,
        bounds,
        x_ticks=ticks if name_lines else None,
        y_ticks=STACKED if stacked else NUMBERS,
        limits=bounds,
    )
    for profile in profiles:
        points = _envelope(plot, np.array([x, profile.heights[on]]))
        plot.curve(points, profile.color, 1.6, profile.dashed and len(x) <= 400)
        if len(x) <= 16:
            plot.dots(points, 2.5, profile.color)

    def tip(at: QPointF) -> Tooltip:
        feature = on[np.abs(x - plot.data(at)[0]).argmin()]
        return Tooltip(
            names[feature], [(each.name, write(each.values[feature])) for each in profiles]
        )

    plot.add_gestures(tip=tip)


def _envelope(plot: Plot, points: Matrix) -> Matrix:
    """The least and greatest in each column of pixels, which draws the same as all the points."""
    if points.shape[1] <= 4 * plot.area.width():
        return points
    starts = np.flatnonzero(np.diff(np.floor(plot.pixels(points)[0]), prepend=np.inf))
    extremes = np.minimum.reduceat(points[1], starts), np.maximum.reduceat(points[1], starts)
    return np.array([points[0, starts].repeat(2), np.column_stack(extremes).ravel()])
