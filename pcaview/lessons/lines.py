"""What the lessons about a line through two columns share."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Vector
from pcaview.lessons.lesson import Figures, Lesson
from pcaview.live.workspace import UndoStep
from pcaview.model.display.feature_pair import FeaturePair
from pcaview.model.document.view_states import AxisState
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import Color, TextStyle
from pcaview.views.axis import AxisElements, AxisView


def degrees(angle: float) -> str:
    return f"{math.degrees(angle):.0f}°"


def between(a: float, b: float) -> float:
    """The angle between two lines."""
    return abs((a - b + math.pi / 2) % math.pi - math.pi / 2)


class LineLesson(Lesson):
    def __init__(self) -> None:
        super().__init__()
        self.axis = AxisView(self.workspace)

    @property
    def pair(self) -> FeaturePair:
        return self.axis.pair

    @property
    def kept(self) -> float:
        return self.axis.kept

    def turn(self, angle: float) -> None:
        self.workspace.update(AxisState, UndoStep.MOVING, angle=angle % math.pi)

    def keep_guess(self) -> None:
        self.values["line"] = self.scene.axis.angle

    def gap(self) -> Figures:
        guess, best = self.values["line"], self.pair.best_angle
        return [
            ("Answer", degrees(best)),
            ("Your guess", degrees(guess)),
            ("Off by", degrees(between(guess, best))),
        ]

    def draw_guess(self, canvas: Canvas, area: QRectF, parts: AxisElements) -> None:
        view = self.axis.draw_plane(canvas, area, parts)
        self.draw_ray(view, self.values["line"], "guess", canvas.theme.contrast)

    def draw_ray(
        self, view: Plot, angle: float, name: str, color: Color, through: Vector | None = None
    ) -> None:
        """A dashed line with its name."""
        through = self.pair.mean if through is None else through
        view.line(through, math.degrees(angle), color, 1.8, dashed=True)
        centre, heading = view.pixel(*through), QPointF(np.cos(angle), -np.sin(angle))
        room = view.area.adjusted(36, 10, -36, -10)
        places = (centre + heading * length for length in range(600, 0, -8))
        at = next(filter(room.contains, places), centre)
        view.overlay.text(at, name, color, TextStyle.SMALL, 0.5, backed=True)
