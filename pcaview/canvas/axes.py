"""From data to pixels, and the ticks and titles that say how."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.canvas.canvas import LINE, Canvas, text_width
from pcaview.canvas.theme import GAP, TIGHT, Type
from pcaview.core.arrays import Matrix, Vector

Ticks = Sequence[tuple[float, str]]
# Given the range and the pixels it covers, where the ticks go and what they say.
Ticker = Callable[[float, float, float], Ticks]

MARGIN = 0.06  # of the points' range, on each side


@dataclass(frozen=True)
class Viewport:
    area: QRectF
    left: float
    right: float
    bottom: float
    top: float

    @staticmethod
    def fitting(area: QRectF, bounds: Sequence[float] | Vector, equal: bool = False) -> "Viewport":
        """`bounds` is left, right, bottom, top. `equal` widens one range for equal scales."""
        left, right, bottom, top = map(float, bounds)
        area = QRectF(area.left(), area.top(), max(area.width(), 1), max(area.height(), 1))
        width, height = right - left, top - bottom
        if equal:
            unit = max(width / area.width(), height / area.height())
            width, height = unit * area.width(), unit * area.height()
        x, y = (left + right) / 2, (bottom + top) / 2
        width, height = max(width, abs(x) * 1e-9) or 1, max(height, abs(y) * 1e-9) or 1
        return Viewport(area, x - width / 2, x + width / 2, y - height / 2, y + height / 2)

    @property
    def scale(self) -> Vector:
        """Pixels to a unit of x and of y. The second is negative: pixels count downwards."""
        width, height = self.right - self.left, self.bottom - self.top
        return np.array([self.area.width() / width, self.area.height() / height])

    @property
    def origin(self) -> Vector:
        return np.array([self.area.left(), self.area.top()]) - self.scale * (self.left, self.top)

    def pixel(self, x: float, y: float) -> QPointF:
        return QPointF(
            self.area.left() + (x - self.left) / (self.right - self.left) * self.area.width(),
            self.area.top() + (y - self.top) / (self.bottom - self.top) * self.area.height(),
        )

    def pixels(self, points: Matrix) -> Matrix:
        """(2, n) to (2, n)."""
        scale, origin = (each.astype(points.dtype)[:, None] for each in (self.scale, self.origin))
        return points * scale + origin

    def data(self, pixel: QPointF) -> Vector:
        return (np.array([pixel.x(), pixel.y()]) - self.origin) / self.scale


def bounds_of(points: Matrix, margin: float = MARGIN) -> Vector:
    low, high = points.min(axis=1).astype(float), points.max(axis=1).astype(float)
    return np.column_stack([low - (high - low) * margin, high + (high - low) * margin]).ravel()


def round_values(
    low: float, high: float, most: float, least_step: float = 0
) -> tuple[Vector, float]:
    """At most about `most` multiples of 1, 2 or 5 times a power of ten, and that step."""
    rough = max((high - low) / max(most, 3.5), least_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999)
    return np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1) * step, step


def numbers(low: float, high: float, pixels: float, least_step: float = 0) -> Ticks:
    values, step = round_values(low, high, pixels / (46 + pixels / 24), least_step)
    if len(values) < 3 and pixels > 80:
        values, step = round_values(low, high, 6, least_step)
    decimals, size = max(0, -math.floor(math.log10(step) + 1e-9)), max(abs(low), abs(high))
    if 1e-4 < size < 1e7:
        form = f"z{',' * (size >= 1e4)}.{decimals}f"
    else:
        form = f"z.{max(1, math.ceil(math.log10(size / step)) + 1)}g"
    return [(value, format(value, form).replace("-", "−")) for value in values]


def whole_numbers(low: float, high: float, pixels: float) -> Ticks:
    return numbers(low, high, pixels * 1.8, least_step=1)


def percentages(low: float, high: float, pixels: float) -> Ticks:
    ticks = numbers(low * 100, high * 100, pixels * 2)
    return [(value / 100, f"{text}%") for value, text in ticks]


def no_ticks(low: float, high: float, pixels: float) -> Ticks:
    return []


def draw_axes(
    canvas: Canvas,
    area: QRectF,
    bounds: Sequence[float] | Vector,
    titles: tuple[str, str] = ("", ""),
    equal: bool = False,
    x_ticks: Ticker = numbers,
    y_ticks: Ticker = numbers,
) -> Viewport:
    """Grid, ticks and titles around the edge of `area`. Returns the room inside."""
    theme = canvas.theme
    foot = LINE * (x_ticks is not no_ticks) + (LINE + TIGHT) * bool(titles[0]) + 2
    inner = area.adjusted((LINE + TIGHT) * bool(titles[1]), TIGHT, -1, -foot)
    trial = Viewport.fitting(inner, bounds, equal)
    labels = y_ticks(trial.bottom, trial.top, trial.area.height())
    # In steps, so that the plot does not jitter as the labels change under a zoom.
    widest = max((text_width(text, Type.SMALL) for _, text in labels), default=0)
    inner.adjust(
        max(math.ceil(widest / GAP) * GAP, 32 if equal else 24) + 6 if labels else 0, 0, 0, 0
    )
    view = Viewport.fitting(inner, bounds, equal)
    inner = view.area

    taken = -math.inf
    for value, text in x_ticks(view.left, view.right, inner.width()):
        x, half = round(view.pixel(value, 0).x()) + 0.5, text_width(text, Type.SMALL) / 2
        color = theme.border if value == 0 else theme.grid
        canvas.line(QPointF(x, inner.top()), QPointF(x, inner.bottom()), color)
        if x - half > taken and x + half < area.right() + GAP:
            canvas.text(QPointF(x, inner.bottom() + 10), text, theme.muted, Type.SMALL, 0.5)
            taken = x + half + GAP
    for value, text in y_ticks(view.bottom, view.top, inner.height()):
        y = round(view.pixel(0, value).y()) + 0.5
        color = theme.border if value == 0 else theme.grid
        canvas.line(QPointF(inner.left(), y), QPointF(inner.right(), y), color)
        canvas.text(QPointF(inner.left() - 6, y), text, theme.muted, Type.SMALL, 1)
    canvas.box(QRectF(inner.toRect()).translated(0.5, 0.5), None, theme.border)

    x_title, y_title = title_places(area, view)
    canvas.text(x_title, titles[0], align=0.5, width=inner.width())
    canvas.text(y_title, titles[1], align=0.5, width=inner.height(), upright=True)
    return view


def title_places(area: QRectF, view: Viewport) -> tuple[QPointF, QPointF]:
    centre = view.area.center()
    return QPointF(centre.x(), area.bottom() - LINE / 2), QPointF(
        area.left() + LINE / 2, centre.y()
    )
