"""How one point looks."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPen, QPolygonF

from pcaview.core.arrays import Matrix
from pcaview.model.display.point_mapping import STEPS, Grouping
from pcaview.model.document.figure_style import PALETTE_COLORS, USUAL_OPACITY, GroupColor
from pcaview.plotting.annotations.layer import AnnotationLayer
from pcaview.plotting.points.qt_arrays import polygon
from pcaview.plotting.theme import Color, Theme, blend, brush, faded, pen

# The palette holds the ten group colours, then these, then a colour ramp. Groups need no ramp,
# so colours that the user has given them take its places.
MISSING_COLOR, PLAIN_COLOR, NEW_COLOR, FLAGGED_COLOR, RAMP_COLOR = range(
    PALETTE_COLORS, PALETTE_COLORS + 5
)
PALETTE_SIZE = RAMP_COLOR + STEPS


class MarkerState(IntEnum):
    """In order of what covers what."""

    SUPPLEMENTARY = 0  # left out of the fit
    DIMMED = 1  # while others are selected
    NORMAL = 2
    SELECTED = 3


class Marker(NamedTuple):
    color: GroupColor
    shape: int = 0
    size: float = 1  # times the usual radius
    state: int = MarkerState.NORMAL
    imputed: bool = False  # some of the row's cells are estimates
    on_raster: bool = False  # it must stand out from a dense image

    def reach(self, radius: float) -> float:
        """How far from its centre it may paint."""
        return 9 if self.shape == RINGED_CROSS else radius * 1.7 * self.size + 1


def _regular(corners: int, turn: float, *radii: float) -> Matrix:
    angles = 2 * np.pi * (np.arange(corners) + turn) / corners
    return np.resize(radii, corners) * np.array([np.sin(angles), -np.cos(angles)])


def _plus(width: float, length: float) -> Matrix:
    arm = np.array([[-width, width, width], [-length, -length, -width]])
    return np.hstack([np.linalg.matrix_power([[0, -1], [1, 0]], turn) @ arm for turn in range(4)])


# Those of MARKERS, of about equal area. None is the circle.
_SHAPES = (
    None,
    _regular(3, 0, 1.42),
    _regular(4, 0.5, 1.25),
    _regular(4, 0, 1.32),
    _regular(3, 0.5, 1.42),
    _plus(0.42, 1.2),
    _regular(10, 0, 1.55, 0.7),
)
CROSS, RINGED_CROSS = len(_SHAPES), len(_SHAPES) + 1  # for new rows
_CROSS = np.sqrt(0.5) * np.array([[1, -1], [1, 1]]) @ _plus(0.2, 1.25)


def marker_color(theme: Theme, color: GroupColor) -> str:
    return color if isinstance(color, str) else palette(theme)[color]


def group_color(theme: Theme, groups: Grouping | None, code: int) -> str:
    return marker_color(theme, groups.color(code) if groups else PLAIN_COLOR)


@lru_cache(64)
def palette(theme: Theme, own: tuple[str, ...] = ()) -> tuple[str, ...]:
    missing = blend(theme.muted, theme.background, 0.4).name()
    return (
        *theme.groups,
        missing,
        theme.groups[0],
        theme.foreground,
        theme.contrast,
        *own,
        *theme.ramp(STEPS)[len(own) :],
    )


class _Part(NamedTuple):
    outline: QPolygonF | float  # or the radius of a circle
    fill: Color | None
    edge: Color | None = None
    width: float = 1


def paint_marker(
    painter: QPainter, theme: Theme, at: QPointF, radius: float, marker: Marker, far: float = 0
) -> None:
    """`far`, from 0 to 1, shrinks it and fades it into the background."""
    for outline, edge, fill in _strokes(theme, radius, marker, far):
        painter.setPen(edge)
        painter.setBrush(fill)
        if isinstance(outline, QPolygonF):
            painter.drawPolygon(outline.translated(at))
        else:
            painter.drawEllipse(at, outline, outline)


def draw_marker(layer: AnnotationLayer, at: QPointF, radius: float, marker: Marker) -> None:
    """A single one, as in a legend."""
    for outline, fill, edge, width in _parts(layer.theme, radius, marker, 0):
        if isinstance(outline, QPolygonF):
            path = QPainterPath()
            path.addPolygon(outline.translated(at))
            path.closeSubpath()
            layer.path(path, fill, edge, width)
        else:
            layer.circle(at, outline, fill, edge, width)


@lru_cache(4096)
def _strokes(
    theme: Theme, radius: float, marker: Marker, far: float
) -> list[tuple[QPolygonF | float, QPen, QBrush]]:
    parts = _parts(theme, radius, marker, far)
    return [(outline, pen(edge, width), brush(fill)) for outline, fill, edge, width in parts]


@lru_cache(1024)
def _parts(theme: Theme, radius: float, marker: Marker, far: float) -> list[_Part]:
    color = blend(marker_color(theme, marker.color), theme.background, 0.5 * far)
    radius *= marker.size * (1 - 0.35 * far)
    if marker.shape >= CROSS:
        ringed = marker.shape == RINGED_CROSS
        cross = polygon(_CROSS * (radius := 4 if ringed else min(radius, 4)))
        ring = [_Part(1.8 * radius, theme.background, color, 1.5)] * ringed
        return [*ring, _Part(cross, None, theme.background, radius / 2.2), _Part(cross, color)]
    fill: Color | None = faded(color, theme.opacity)
    edge: Color = blend(color, theme.background if theme.dark else theme.foreground, 0.4)
    if theme.greyscale and not theme.dark:
        edge = blend(color, theme.foreground, 0.8)
    if marker.state == MarkerState.NORMAL:
        edge = faded(edge, min(100 * theme.opacity / USUAL_OPACITY, 1))
    width = radius / 6
    if marker.state == MarkerState.SUPPLEMENTARY and marker.on_raster:
        fill, edge, width = theme.background, theme.foreground, 1
    elif marker.state == MarkerState.SUPPLEMENTARY:
        fill, edge, width = None, faded(color, 0.6), 1
    elif marker.state == MarkerState.DIMMED:
        fill, edge = faded(color, 0.22), faded(color, 0.22)
    elif marker.state == MarkerState.SELECTED:
        fill, edge, width, radius = color, theme.foreground, min(1.3, radius / 3), radius * 1.12
    corners = _SHAPES[marker.shape]
    body = _Part(radius if corners is None else polygon(corners * radius), fill, edge, width)
    dot = _Part(radius * 0.36, faded(theme.foreground, faded(edge, 1).alphaF()))
    return [body, dot] if marker.imputed else [body]
