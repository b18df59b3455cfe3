"""How one point looks."""

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QColor, QPen, QPolygonF

from pcaview.canvas.bulk import polygon
from pcaview.canvas.canvas import Canvas, brush, pen
from pcaview.canvas.theme import Theme, blend, faded
from pcaview.core.arrays import Indices, Matrix
from pcaview.model.marks import STEPS

# Inks: the ten group colours, then these, then a ramp.
MISSING_INK, PLAIN_INK, RAMP_INK = 10, 11, 12
INKS = RAMP_INK + STEPS


class State(IntEnum):
    """In order of what covers what."""

    GHOST = 0  # left out of the fit
    DIMMED = 1  # while others are selected
    NORMAL = 2
    SELECTED = 3


class Marker(NamedTuple):
    ink: int
    shape: int = 0
    size: float = 1  # times the usual radius
    state: int = State.NORMAL
    filled_in: bool = False  # some of the row's cells are estimates


def _regular(corners: int, turn: float, *radii: float) -> Matrix:
    angles = 2 * np.pi * (np.arange(corners) + turn) / corners
    return np.resize(radii, corners) * np.array([np.sin(angles), -np.cos(angles)])


_ARM = np.array([[-0.42, 0.42, 0.42], [-1.2, -1.2, -0.42]])
_CROSS = np.hstack([np.linalg.matrix_power([[0, -1], [1, 0]], turn) @ _ARM for turn in range(4)])
# Of about equal area. None is the circle.
_SHAPES = (
    None,
    _regular(3, 0, 1.42),
    _regular(4, 0.5, 1.25),
    _regular(4, 0, 1.32),
    _regular(3, 0.5, 1.42),
    _CROSS,
    _regular(10, 0, 1.55, 0.7),
)


def group_inks(codes: Indices) -> Indices:
    return np.where(codes < 0, MISSING_INK, codes % MISSING_INK)


def group_shapes(codes: Indices) -> Indices:
    """Seven shapes against ten colours: no pair comes round again for seventy groups."""
    return np.where(codes < 0, len(_SHAPES) - 1, codes % len(_SHAPES))


@cache
def inks(theme: Theme) -> tuple[str, ...]:
    missing = blend(theme.muted, theme.paper, 0.4).name()
    return (*theme.groups, missing, theme.groups[0], *theme.ramp(STEPS))


def draw_marker(canvas: Canvas, at: QPointF, radius: float, marker: Marker, far: float = 0) -> None:
    """`far`, from 0 to 1, shrinks it and fades it into the paper."""
    painter = canvas.painter
    edge, fill, radius, outline = _strokes(canvas.theme, radius, marker, far)
    painter.setPen(edge)
    painter.setBrush(fill)
    if outline is None:
        painter.drawEllipse(at, radius, radius)
    else:
        painter.drawPolygon(outline.translated(at))
    if marker.filled_in:
        canvas.circle(at, radius * 0.36, faded(canvas.theme.ink, edge.color().alphaF()))


@lru_cache(4096)
def _strokes(
    theme: Theme, radius: float, marker: Marker, far: float
) -> tuple[QPen, QBrush, float, QPolygonF | None]:
    color = blend(inks(theme)[marker.ink], theme.paper, 0.5 * far)
    radius *= marker.size * (1 - 0.35 * far)
    fill: QColor | None = faded(color, 0.82)
    edge, width = blend(color, theme.paper if theme.dark else theme.ink, 0.4), radius / 6
    if marker.state == State.GHOST:
        fill, edge, width = None, faded(color, 0.6), 1
    elif marker.state == State.DIMMED:
        fill, edge = faded(color, 0.22), faded(color, 0.22)
    elif marker.state == State.SELECTED:
        fill, edge, width, radius = color, QColor(theme.ink), min(1.3, radius / 3), radius * 1.12

    outline = None if (corners := _SHAPES[marker.shape]) is None else polygon(corners * radius)
    return pen(edge, width), brush(fill), radius, outline
