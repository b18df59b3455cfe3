"""Scatter plots that fill their room, and the marks that lessons put on them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Matrix
from pcaview.core.learning.embedding import nearest_neighbors
from pcaview.lessons.dataset import NEIGHBORS, Dataset
from pcaview.lessons.geometry import mix
from pcaview.lessons.typesetting import LEADING
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.axes.axis_item import NUMBERS, Ticks
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import Bounds, add_plot
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.markers import Marker, draw_marker
from pcaview.plotting.theme import GAP, Color, TextStyle, faded

COMPONENTS = ("PC1", "PC2")
_MOST_IN_LEGEND = 4  # more groups than this are named where their points are


def add_axes(
    canvas: Canvas,
    area: QRectF,
    bounds: Bounds,
    titles: Sequence[str],
    equal: bool = True,
    ticks: tuple[Ticks | None, Ticks | None] = (NUMBERS, NUMBERS),
) -> Plot:
    """With margins no wider than the labels need, and that stay put while the range changes."""
    largest = max(abs(bounds[2]), abs(bounds[3])) * (ticks[1].factor if ticks[1] else 0)
    labels = 36 if largest >= 100 else 28 if ticks[1] else 0
    foot = 16 * bool(ticks[0]) + 20 * bool(titles[0]) + 2
    inner = area.adjusted(20 * bool(titles[1]) + labels + 2, 3, -3, -foot)
    return add_plot(
        canvas,
        "lesson",
        area,
        bounds,
        (titles[0], titles[1]),
        equal=equal,
        x_ticks=ticks[0],
        y_ticks=ticks[1],
        inner=inner,
    )


def draw_scatter(
    canvas: Canvas,
    area: QRectF,
    points: Matrix,
    titles: Sequence[str] = COMPONENTS,
    data: Dataset | None = None,
    bounds: Bounds | None = None,
    equal: bool = True,
    ticks: Ticks | None = NUMBERS,
) -> Plot:
    """Grey dots, or the markers of the groups of `data`."""
    bounds = bounds_of(points) if bounds is None else bounds
    area = draw_group_legend(canvas, area, data)
    plot = add_axes(canvas, area, bounds, titles, equal, (ticks, ticks))
    draw_points(plot, points, data)
    return plot


def draw_points(plot: Plot, points: Matrix, data: Dataset | None = None) -> None:
    if not (data and data.levels):
        radius = float(np.clip(11 / max(points.shape[1], 1) ** 0.28, 1.8, 5))
        plot.dots(points[:2], radius, faded(plot.canvas.theme.muted, 0.8))
        return
    plot.points(Points(points[:2]), data.style, 1.15)
    for code, level in enumerate(data.levels if len(data.levels) > _MOST_IN_LEGEND else ()):
        own, theme = plot.pixels(points[:2, data.groups == code]), plot.canvas.theme
        middle = np.median(own, axis=1)
        # Beside a group that is so small that the name would hide it.
        small = np.median(np.hypot(*(own - middle[:, None]))) < 5.5
        at = QPointF(*middle) + QPointF(-11, -9) * float(small)
        plot.overlay.circle(at, 8, theme.background, theme.group(code), 2)
        plot.overlay.text(at, level, type_=TextStyle.STRONG, align=0.5)


def draw_group_legend(canvas: Canvas, area: QRectF, data: Dataset | None) -> QRectF:
    """Along the top. Returns the room below."""
    if not data or not 0 < len(data.levels) <= _MOST_IN_LEGEND:
        return area
    widths = [text_width(level) + 12 + GAP for level in data.levels]
    at = QPointF(area.right() - sum(widths) + GAP, area.top() + LEADING / 2)
    for code, (level, width) in enumerate(zip(data.levels, widths, strict=True)):
        draw_marker(canvas, at + QPointF(4, 0), 4, Marker(code, code))
        canvas.text(at + QPointF(12, 0), level)
        at += QPointF(width, 0)
    return area.adjusted(0, LEADING + 1, 0, 0)


def draw_label(
    plot: Plot, at: ArrayLike, text: str, color: Color | None = None, away: ArrayLike = (0, 0)
) -> None:
    """Beside a place in the data, on the side that `away` points to, and inside the plot."""
    half = np.array([text_width(text, TextStyle.STRONG) / 2 + 2, LEADING / 2])
    heading = np.asarray(away, float) / (np.hypot(*np.asarray(away)) or 1) * [1, -1]
    centre = (
        plot.pixel(*np.asarray(at)).toTuple() + heading * 5 + (heading * 1.5).clip(-1, 1) * half
    )
    low, high = plot.area.topLeft().toTuple() + half, plot.area.bottomRight().toTuple() - half
    place = QPointF(*centre.clip(low + 1, high - 1))
    backing = QRectF(place - QPointF(*half), place + QPointF(*half)).adjusted(0, 1, 0, -1)
    plot.overlay.box(backing, faded(plot.canvas.theme.background, 0.88), radius=3)
    plot.overlay.text(place, text, color, TextStyle.STRONG, 0.5)


def draw_vector(
    plot: Plot,
    tip: ArrayLike,
    color: Color,
    name: str = "",
    width: float = 2.2,
    away: ArrayLike | None = None,
) -> None:
    """An arrow from the origin."""
    plot.overlay.arrow(plot.pixel(0, 0), plot.pixel(*np.asarray(tip)), color, width)
    if name:
        draw_label(plot, tip, name, color, tip if away is None else away)


def draw_ring(plot: Plot, at: ArrayLike, color: Color | None = None) -> None:
    plot.overlay.circle(
        plot.pixel(*np.asarray(at)), 7, None, color or plot.canvas.theme.foreground, 1.8
    )


def neighborhood(points: Matrix, data: Dataset) -> Matrix:
    """A point whose neighbours vote four to one and do not cover each other, and then those."""
    nearest = nearest_neighbors(points.T, NEIGHBORS)
    mixed = np.flatnonzero((data.groups[nearest] != data.groups[:, None]).sum(axis=1) == 1)

    def clarity(row: int) -> float:
        some = points[:, [row, *nearest[row]]]
        gaps = np.hypot(*(some[:, :, None] - some[:, None]))[np.triu_indices(NEIGHBORS + 1, 1)]
        return gaps.min() / gaps.max()

    row = max(mixed.tolist(), key=clarity)
    return points[:, [row, *nearest[row]]]


def draw_neighbors(
    canvas: Canvas, area: QRectF, points: Matrix, data: Dataset, chosen: Matrix, progress: float
) -> None:
    """The score plot zooms in on a `neighborhood`."""
    centre, others = chosen[:, :1], chosen[:, 1:]
    near = centre.repeat(2) + np.hypot(*(others - centre)).max() * np.array([-1.7, 1.7, -1.7, 1.7])
    bounds = near + (bounds_of(points) - near) * (1 - progress) ** 2
    plot = add_axes(canvas, draw_group_legend(canvas, area, data), bounds, COMPONENTS)
    plot.segments(centre.repeat(NEIGHBORS, axis=1), others, canvas.theme.foreground, 1.5)
    plot.points(Points(points), data.style, 1.15 + round(progress * 4) / 5)
    plot.overlay.circle(
        plot.pixel(*centre[:, 0]), 7 + 3 * progress, None, canvas.theme.foreground, 1.8
    )


def score_titles(data: Dataset) -> list[str]:
    return [f"{name} ({share:.1%})" for name, share in zip(COMPONENTS, data.shares, strict=False)]


def draw_biplot(
    canvas: Canvas,
    area: QRectF,
    data: Dataset,
    names: Sequence[str],
    growth: float = 1,
    flip: float = 1,
    marked: Sequence[int] = (),
) -> Plot:
    """`flip` multiplies PC1; `marked` arrows stand out."""
    theme, mirror = canvas.theme, np.array([[flip], [1]])
    loadings, reach = data.pca.components[:2], np.abs(data.scores).max()
    tips = loadings * (0.85 * reach / np.hypot(*loadings).max())
    bounds = bounds_of(np.hstack([data.scores, tips * [[1.85], [1.2]]]), 0.04)
    bounds[:2] = mix(bounds[:2], -bounds[1::-1], (1 - flip) / 2)
    plot = add_axes(canvas, area, bounds, score_titles(data))
    plot.dots(data.scores * mirror, 2 if data.rows > 99 else 3, theme.border)
    for at, (name, tip) in enumerate(zip(names, tips.T, strict=True)):
        # A name goes beyond its tip, or away from another tip that is close.
        gaps = tip[:, None] - np.delete(tips, at, axis=1)
        gap = gaps[:, np.hypot(*gaps).argmin()]
        aside = gap / np.hypot(*gap) + 0.45 * tip / np.hypot(*tip)
        away = aside if np.hypot(*gap) < 0.3 * reach else np.array([0, tip[1]])
        color, name = theme.contrast if at in marked else theme.accent, name * (growth == 1)
        draw_vector(plot, tip * (flip, 1) * growth, color, name, away=away * (flip, 1))
    return plot
