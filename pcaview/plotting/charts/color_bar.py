"""A colour bar. Its two grips narrow the range of values that the colours are spread over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.scene import Scene
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Cursor, Drag, Handle
from pcaview.plotting.theme import GAP, Color, TextStyle

_LENGTH, _THICKNESS = 100, 10
_STEPS = 50  # places of a grip along the bar


@dataclass(frozen=True)
class ColorScale:
    """Keeps its limits in `Scene.color_limits`, as shares of the way from `least` to `most`."""

    workspace: Workspace
    name: str
    least: float
    most: float
    write: Callable[[float], str]
    symmetric: bool = False

    @property
    def shares(self) -> tuple[float, float]:
        return self.workspace.snapshot.scene.color_limits.get(self.name, (0, 1))

    @property
    def limits(self) -> tuple[float, float]:
        low, high = (self.least + (self.most - self.least) * share for share in self.shares)
        return low, high

    @property
    def label_width(self) -> float:
        """The same for any limits, so that the bar keeps still. A ≤ or ≥ goes into the margin."""
        values = np.linspace(self.least, self.most, 8).tolist()
        return max(text_width(self.write(value), TextStyle.SMALL) for value in values) + GAP

    @property
    def width(self) -> float:
        return _LENGTH + 2 * self.label_width

    def move(self, end: int, share: float, step: UndoStep) -> None:
        """The lower limit is end 0, and the upper is end 1."""
        places = [round(each * _STEPS) for each in self.shares]
        other = _STEPS // 2 if self.symmetric else places[1 - end]
        low, high = (other + 1, _STEPS) if end else (0, other - 1)
        places[end] = min(max(round(share * _STEPS), low), high)
        if self.symmetric:
            places[1 - end] = _STEPS - places[end]
        self.keep((places[0] / _STEPS, places[1] / _STEPS), step)

    def keep(self, shares: tuple[float, float], step: UndoStep = UndoStep.WHOLE) -> None:
        limits = {**self.workspace.snapshot.scene.color_limits, self.name: shares}
        self.workspace.update(
            Scene, step, color_limits={k: v for k, v in limits.items() if v != (0, 1)}
        )


def draw_color_bar(
    canvas: Canvas, centre: QPointF, scale: ColorScale, colors: Sequence[Color]
) -> None:
    bar = QRectF(0, 0, _LENGTH, _THICKNESS)
    bar.moveCenter(centre)
    bar, shares = QRectF(bar.toRect()), scale.shares
    item, changed = canvas.items.take(_color_bar, bar, shares, colors)
    if changed:
        stops = np.linspace(*shares, len(colors))
        item.setColorMap(pg.ColorMap(stops, [QColor(color) for color in colors]))
        item.setGeometry(bar)
    tip = (
        "Drag either end to narrow the range of the colour scale. Double-click to restore the "
        "full range."
    )
    canvas.add_handle(
        Handle(
            ("colors", scale.name),
            bar.adjusted(-4, -4, 4, 4),
            tip=tip,
            double_click=lambda: scale.keep((0, 1)),
        )
    )
    for end, (share, value) in enumerate(zip(shares, scale.limits, strict=True)):

        def drag(drag: Drag, end: int = end) -> None:
            scale.move(end, (drag.at.x() - bar.left()) / _LENGTH, UndoStep.of_drag(drag.done))

        text = ("≤", "≥")[end] * (share != end) + scale.write(value)
        at = QPointF(bar.left() + (_LENGTH + GAP if end else -GAP), centre.y())
        canvas.text(at, text, canvas.theme.muted, TextStyle.SMALL, 1 - end)
        at, key = QPointF(bar.left() + _LENGTH * share, centre.y()), ("limit", scale.name, end)
        canvas.grip(
            key, at, drag, tip, canvas.theme.foreground, Cursor.SizeHorCursor, _LENGTH / _STEPS, 4
        )


def _color_bar() -> pg.ColorBarItem:
    item = pg.ColorBarItem(width=_THICKNESS, interactive=False, orientation="h", colorMapMenu=False)
    item.showAxes(False)
    item.layout.setContentsMargins(0, 0, 0, 0)
    return item
