"""pyqtgraph's axis, in the theme's colours and with a plain-text title."""

import html
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from pcaview.core.arrays import Vector
from pcaview.model.document.figure_style import Grid
from pcaview.plotting.annotations.text import LINE, elided, text_width, wrapped
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import FONT_FAMILY, GAP, TIGHT, TextStyle, font

Labels = list[tuple[float, str]]

_NAME_HEIGHT, _NAME_WIDTH = 13, 56  # the least room for a name along the axis, in pixels
_CLOSEST = 22  # pixels between two ticks
_OVERHANG = 24  # of the label at the end of an axis


@dataclass(frozen=True)
class Ticks:
    """What an axis says at its ticks."""

    factor: float = 1
    suffix: str = ""
    whole: bool = False
    step: float = 0  # the step, or a multiple, while the range holds at least two of them
    log: bool = False  # the plot holds the values' logarithms
    names: Sequence[str] = ()  # for the positions 0, 1, 2…
    upright: bool = False  # for names on a horizontal axis
    lines: int = 1  # over which a name on a horizontal axis may wrap
    width: float = 24  # the least room for a vertical axis's labels


NUMBERS, WHOLE_NUMBERS, PERCENTAGES = Ticks(), Ticks(whole=True), Ticks(100, "%")
STACKED = Ticks(width=40)  # for plots above each other, whose x axes must line up
DEGREES = Ticks(suffix="°", step=45)


class ThemedAxisItem(pg.AxisItem):
    def __init__(self, orientation: str, box: pg.ViewBox) -> None:
        super().__init__(orientation, linkView=box)
        self.labels: Labels = []
        self._style: object = None
        self._zero_pen: Any = None
        self._zero: int | None = None
        self._upright = False
        self.enableAutoSIPrefix(False)  # it would rescale the ticks without saying so
        self.setStyle(tickLength=0, tickAlpha=255, maxTickLevel=0, autoExpandTextSpace=False)
        self.setPen(None)
        self.setTicks([self.labels])
        self.label.document().setDocumentMargin(6)

    @property
    def _vertical(self) -> bool:
        return self.orientation == "left"

    def labels_for(self, ticks: Ticks, low: float, high: float, pixels: float) -> Labels:
        if ticks.names:
            return self._names(ticks, low, high, pixels)
        if ticks.log:
            return self._logarithmic(ticks, low, high, pixels)
        low, high = low * ticks.factor, high * ticks.factor
        step = self.tickSpacing(low, high, pixels * (2 if ticks.whole or ticks.suffix else 1.4))[0][
            0
        ]
        step = max(step, round_step(high - low, max(pixels / _CLOSEST, 3)))
        if len(multiples(low, high, step)) < 2:  # one number alone gives no scale
            step = round_step(step, 2.6)
        step = max(step, ticks.whole)
        if 0 < 2 * ticks.step <= high - low:
            step = ticks.step * math.ceil(1.5 * _CLOSEST / (pixels * ticks.step / (high - low)))
        values = multiples(low, high, step)
        texts = (text + ticks.suffix for text in tick_texts(values, step))
        return list(zip((values / ticks.factor).tolist(), texts, strict=True))

    def show_ticks(
        self, canvas: Canvas, area: QRectF, labels: Labels, title: str, grid: bool, upright: bool
    ) -> None:
        """`area` is the room for the labels and the title."""
        theme, length = canvas.theme, area.height() if self._vertical else area.width()
        title = elided(title, length)
        style = theme, canvas.density, title, grid, upright, area, FONT_FAMILY.get()
        if style != self._style:
            self._style, self._upright = style, upright
            self._zero_pen = canvas.pen(None if theme.gridlines is Grid.NONE else theme.border)
            offset = (6 if self._vertical else 3) + 2 * theme.printed  # past the tick marks
            self.setStyle(tickFont=font(TextStyle.SMALL), tickTextOffset=offset)
            self.label.setFont(font(TextStyle.BODY))
            self.setGrid(255 if grid else False)
            lined = grid and theme.gridlines is Grid.FULL
            self.setTickPen(canvas.pen(theme.grid if lined else None))
            self.setTextPen(theme.text_color(theme.muted if grid else None))
            self.setLabel(html.escape(title), color=theme.foreground)  # pyqtgraph reads it as HTML
            self.setWidth(area.width()) if self._vertical else self.setHeight(area.height())
            self.setGeometry(area)
            self.resizeEvent()
        if labels != self.labels:
            self.labels = labels
            self._zero = next((at for at, (value, _) in enumerate(labels) if value == 0), None)
            self.setTicks([labels])

    def boundingRect(self) -> QRectF:
        """pyqtgraph leaves out a label that does not lie wholly inside this."""
        return super().boundingRect().adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)

    def generateDrawSpecs(self, painter: QPainter) -> Any:
        if not self._upright:
            return super().generateDrawSpecs(painter)
        return (self.pen(), QPointF(), QPointF()), [], []  # pyqtgraph cannot rotate its labels

    def drawPicture(self, painter: QPainter, line: Any, ticks: list[Any], texts: list[Any]) -> None:
        if self.grid and self._zero is not None and len(ticks) == len(self.labels):
            ticks.append((self._zero_pen, *ticks[self._zero][1:]))
        super().drawPicture(painter, line, ticks, texts)
        if self._upright:
            (low, high), height = self.range, self.height()
            painter.rotate(-90)
            for value, text in self.labels:
                middle = (value - low) / (high - low) * self.width()
                place = QRectF(6 - height, middle - LINE / 2, height, LINE)
                painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, text)

    def _names(self, ticks: Ticks, low: float, high: float, pixels: float) -> Labels:
        """Every name, or every second or third and so on if they do not all fit."""
        pitch, across = pixels / (high - low), self._vertical or ticks.upright
        first, last = max(math.ceil(low), 0), min(math.floor(high) + 1, len(ticks.names))
        needs: float = _NAME_HEIGHT if across else _NAME_WIDTH
        if not across and last - first < 100:
            needs = min(needs, widest(ticks.names[first:last]) + 4)
        step = math.ceil(needs / pitch)
        gap = GAP + 2 if ticks.lines == 1 else TIGHT
        room = math.inf if across else max(step * pitch - gap, needs - 4)
        places = range(first + (step // 2 * (not across) - first) % step, last, step)
        return [(at, _fitted(ticks.names[at], room, ticks.lines)) for at in places]

    def _logarithmic(self, ticks: Ticks, low: float, high: float, pixels: float) -> Labels:
        pitch = pixels / (high - low)
        if high - low < 0.8:
            values = multiples(10**low, 10**high, self.tickSpacing(10**low, 10**high, pixels)[0][0])
        else:
            powers = 10.0 ** multiples(low - 1, high, math.ceil(28 / pitch))
            values = np.outer(powers, (1, 2, 5) if pitch > 70 else 1).ravel()
        return [
            (math.log10(value), f"{value * ticks.factor:,.6g}{ticks.suffix}".replace("-", "−"))
            for value in values.tolist()
            if low <= math.log10(value) <= high
        ]


def _fitted(name: str, width: float, lines: int) -> str:
    """Wrapped between words. What is left for the last line is shortened if need be."""
    first = wrapped(name[:500], width, TextStyle.SMALL)[: lines - 1] if lines > 1 else []
    rest = " ".join(name.split()).removeprefix(" ".join(first))
    if first and not rest.startswith(" "):  # it all fits, or a word would be cut in two
        first, rest = [], name
    return "\n".join([*first, elided(rest, width, TextStyle.SMALL)])


def spaced(labels: Labels, low: float, pitch: float, length: float) -> Labels:
    """With only every second or third text if they would touch, and none past a finite `length`."""
    if len(labels) < 2:
        return labels
    halves = [
        max(text_width(line, TextStyle.SMALL) for line in text.split("\n")) / 2
        for _, text in labels
    ]
    step = labels[1][0] - labels[0][0]
    every = math.ceil(max(a + b + 3 for a, b in pairwise(halves)) / (step * pitch))
    slack = GAP / 2 if length < math.inf else math.inf
    return [
        (value, text if round(value / step) % every == 0 and inside else "")
        for (value, text), half in zip(labels, halves, strict=True)
        for inside in [half - slack <= (value - low) * pitch <= length + slack - half]
    ]


def widest(names: Sequence[str]) -> float:
    sample = names[:: len(names) // 100 + 1]
    return max((text_width(name[:200], TextStyle.SMALL) for name in sample), default=0)


def multiples(low: float, high: float, step: float) -> Vector:
    return np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1) * step


def round_step(span: float, most: float) -> float:
    """The least of 1, 2 or 5 times a power of ten that cuts `span` into at most `most` parts."""
    power = 10.0 ** math.floor(math.log10(span / most))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= span / most * 0.999)


def tick_texts(values: Vector, step: float) -> list[str]:
    size = float(np.abs(values).max(initial=step))
    if 1e-4 < size < 1e7:
        form = f"z{',' * (size >= 1e4)}.{max(0, -math.floor(math.log10(step) + 1e-9))}f"
    else:
        form = f"z.{max(1, math.ceil(math.log10(size / step)) + 1)}g"
    return [format(value, form).replace("-", "−") for value in values.tolist()]
