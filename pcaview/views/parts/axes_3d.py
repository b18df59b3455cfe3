"""The floor of the 3D view, and the three edges that carry its ticks."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.plotting.annotations.label_placer import LabelPlacer
from pcaview.plotting.annotations.text import LINE, text_width
from pcaview.plotting.axes.axis_item import multiples, round_step, tick_texts, widest
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.interaction.handle import Cursor, Handle, TooltipSource
from pcaview.plotting.theme import GAP, ROOM, TextStyle, faded

_TICK = 4  # pixels


@dataclass(frozen=True)
class AxisScale:
    """What one coordinate measures: `origin + unit * coordinate`."""

    name: str
    origin: float = 0
    unit: float = 1
    tip: TooltipSource | None = None  # of its name

    def ticks(self, low: float, high: float, most: float) -> tuple[Vector, list[str]]:
        """Their coordinates and their labels."""
        least, greatest = sorted(self.origin + self.unit * end for end in (low, high))
        values = multiples(least, greatest, step := round_step(greatest - least, most))
        return (values - self.origin) / self.unit, tick_texts(values, step)


def padded(box: Matrix) -> Matrix:
    return box + np.array([-0.04, 0.04]) * (np.ptp(box, axis=1).max() or 1)


def corners_of(box: Matrix) -> Matrix:
    return np.array([*product(*box)]).T


def bounds_at(tilt: float, points: Matrix) -> Vector:
    """That hold these points, (3, n), however they are turned about the vertical."""
    out, up = np.hypot(points[0], points[2]), points[1] * math.cos(tilt)
    rise = out * abs(math.sin(tilt))
    return np.array([-out.max(), out.max(), (up - rise).min(), (up + rise).max()])


def draw_axes(
    plot: Plot, camera: Matrix, box: Matrix, scales: list[AxisScale], placer: LabelPlacer
) -> None:
    theme, onto = plot.canvas.theme, camera[:2]
    # The vertical edge stands on the corner that is farthest left. The others are the nearest.
    left = [box[axis, int(camera[0, axis] < 0)] for axis in range(3)]
    near = [
        box[axis, int(camera[1, axis] * math.copysign(1, camera[1, 1]) < 0)] for axis in range(3)
    ]
    near[1] = box[1, 0]
    middle = plot.pixel(*onto @ box.mean(axis=1))
    for axis, (scale, (low, high)) in enumerate(zip(scales, box, strict=True)):
        start = left if axis == 1 else near
        edge = onto @ _along(start, axis, box[axis])
        line = QLineF(*(plot.pixel(*end) for end in edge.T))
        places, texts = scale.ticks(low, high, min(max(line.length() / 32, 4), 9))
        if axis != 1:
            lines = np.r_[low, places, high]
            starts, ends = (onto @ _along([x, near[1], z], axis, lines) for x, z in box[::2].T)
            plot.segments(starts, ends, faded(theme.border, 0.8))
        plot.curve(edge, theme.muted, 1)
        if line.length() < 40:  # its ticks would be crowded, and mostly in the margin
            places, texts = places[:0], []
        if line.length() > 1:
            ticks = plot.pixels(onto @ _along(start, axis, places))
            _label(plot, line, middle, ticks, texts, scale, placer)


def _along(start: list[float], axis: int, places: Vector) -> Matrix:
    """The points, (3, n), that differ from `start` in one coordinate."""
    points = np.array(start, float)[:, None].repeat(len(places), axis=1)
    points[axis] = places
    return points


def _label(
    plot: Plot,
    edge: QLineF,
    middle: QPointF,
    ticks: Matrix,
    texts: list[str],
    scale: AxisScale,
    placer: LabelPlacer,
) -> None:
    """On the side of the edge that is away from the `middle`."""
    layer, color, normal = plot.overlay, plot.canvas.theme.muted, edge.normalVector().unitVector()
    name = plot.canvas.axis_title(scale.name)

    def explain(title: QRectF) -> None:
        if scale.tip:
            plot.canvas.add_handle(
                Handle(("title", name), title, Cursor.WhatsThisCursor, scale.tip)
            )

    out = normal.p2() - normal.p1()
    out *= math.copysign(1, QPointF.dotProduct(out, edge.center() - middle))
    angle = math.atan2(out.y(), out.x())
    for pixel, text in zip(ticks.T.tolist(), texts, strict=True):
        at = QPointF(*pixel)
        layer.line(at, at + out * _TICK, color)
        if place := placer.place(at, text_width(text, TextStyle.SMALL), angle, 1, turns=1):
            layer.text(place.center(), text, color, TextStyle.SMALL, 0.5)
    at = edge.center() + QPointF(out.x() * (widest(texts) + GAP), out.y() * LINE)
    if abs(edge.dx()) < 1:
        at.setX(max(at.x() + 12 * out.x(), plot.area.left() + LINE / 2))
        title = layer.text(at, name, align=0.5, width=plot.area.height() / 2, upright=True)
        placer.take(title)
        explain(title)
        return
    # A long name moves along the edge until it fits.
    width, room = min(text_width(name[:200]), 200), plot.area.adjusted(ROOM, 0, -ROOM, 0)
    end = at.x() + math.copysign(width, out.x()) * (abs(out.x()) > 0.3)
    shift = min(max(end, room.left()), room.right()) - end
    at += QPointF(shift, min(abs(shift * edge.dy() / edge.dx()), edge.length() / 2))
    if place := placer.place(at, width, angle, 3, turns=5):
        explain(layer.text(place.center(), name, align=0.5, width=width))
