"""Curves with one value a feature: spectra, or rows seen as profiles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.canvas.axes import Ticks, bounds_of, draw_axes, no_ticks, numbers
from pcaview.canvas.canvas import LINE, Canvas, Color, fitted, text_width
from pcaview.canvas.handle import Handle, Tip
from pcaview.canvas.theme import GAP, Type
from pcaview.core.arrays import Matrix, Vector
from pcaview.model.layout import Ordered


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    heights: Vector
    values: Vector  # what a tip says, which may be in other units
    color: Color
    dashed: bool = False


def draw_key(canvas: Canvas, area: QRectF, profiles: Sequence[Profile]) -> QRectF:
    """Along the top of `area`. Returns the room below."""
    at = area.topLeft() + QPointF(0, LINE / 2)
    for profile in profiles:
        if at.x() + 20 + text_width(profile.name, Type.SMALL) > area.right():
            at = QPointF(area.left(), at.y() + LINE)
        canvas.line(at, at + QPointF(16, 0), profile.color, 2, profile.dashed)
        words = canvas.text(at + QPointF(20, 0), profile.name, type_=Type.SMALL)
        at.setX(words.right() + GAP * 1.5)
    return area.adjusted(0, at.y() + LINE / 2 + 2 - area.top(), 0, 0)


def draw_profiles(
    canvas: Canvas,
    area: QRectF,
    names: Sequence[str],
    scale: Ordered | None,
    profiles: Sequence[Profile],
    write: Callable[[float], str],
    span: Matrix,
    named: bool = True,
) -> None:
    """Along a `scale` if the features lie on one. `span`, (rows, features), is kept in range."""
    on = scale.features if scale else np.arange(len(names))
    x = scale.positions if scale else on.astype(float)
    heights = np.vstack([*(profile.heights for profile in profiles), span])[:, on]
    bottom, top = bounds_of(heights.reshape(1, -1), 0.08)
    edge = 0.5 * (scale is None)

    def by_name(low: float, high: float, pixels: float) -> Ticks:
        step = int(len(names) * 56 // pixels) + 1
        room = pixels / len(names) * (step if step > 1 else 1) - GAP - 2
        return [(at, fitted(names[at], room, Type.SMALL)) for at in range(step // 2, len(x), step)]

    ticks = (by_name if scale is None else numbers) if named else no_ticks
    view = draw_axes(canvas, area, (x.min() - edge, x.max() + edge, bottom, top), x_ticks=ticks)
    with canvas.clipped(view.area):
        for profile in profiles:
            pixels = _envelope(view.pixels(np.array([x, profile.heights[on]])), view.area.width())
            canvas.curve(pixels, profile.color, 1.6, profile.dashed and len(x) <= 400)
            for at in pixels.T.tolist() if len(x) <= 16 else ():
                canvas.circle(QPointF(*at), 2.5, profile.color)

    def tip(at: QPointF) -> Tip:
        feature = on[np.abs(x - view.data(at)[0]).argmin()]
        return Tip(names[feature], [(each.name, write(each.values[feature])) for each in profiles])

    canvas.offer(Handle(("profile", area.left(), area.top()), view.area, tip=tip))


def _envelope(pixels: Matrix, width: float) -> Matrix:
    """The least and greatest in each column of pixels, which draws the same as all the points."""
    if pixels.shape[1] <= 4 * width:
        return pixels
    starts = np.flatnonzero(np.diff(np.floor(pixels[0]), prepend=np.inf))
    extremes = np.minimum.reduceat(pixels[1], starts), np.maximum.reduceat(pixels[1], starts)
    return np.array([pixels[0, starts].repeat(2), np.column_stack(extremes).ravel()])
