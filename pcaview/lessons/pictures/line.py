"""A line through a cloud of points, with their projections onto it."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.lessons.dataset import Dataset
from pcaview.lessons.geometry import angle_between, angle_of, direction, mix, projected
from pcaview.lessons.lesson import Lesson, Question, Slide
from pcaview.lessons.pictures.scatter import draw_label
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.canvas import Canvas, Drawing
from pcaview.plotting.interaction.handle import Drag
from pcaview.plotting.theme import Color

_ORIGIN = np.zeros(2)


def draw_line(
    plot: Plot,
    angle: float,
    color: Color,
    name: str = "",
    dashed: bool = False,
    through: Vector = _ORIGIN,
) -> None:
    """A dashed line has its name at the other end, where it does not cover a solid one's."""
    plot.line(through, angle, color, 1.6 if dashed else 2.2, dashed)
    if name:
        draw_label(plot, _end(plot, angle % 180 + 180 * dashed, through), name, color)


def draw_projections(plot: Plot, points: Matrix, angle: float, progress: float = 1) -> None:
    """As strokes across the line, which no one takes for points. They slide there by `progress`."""
    theme, feet = plot.canvas.theme, mix(points, projected(points, angle), progress)
    plot.segments(points, feet, theme.border, 1.3)
    across = direction(angle + 90)[:, None] * 6 / plot.scale[0]
    plot.segments(feet - across, feet + across, theme.accent, 2.4)


def add_rotation_handles(plot: Plot, angle: float, rotate: Callable[[float], object]) -> None:
    """A handle near each end of a line through the origin."""

    def drag(drag: Drag) -> None:
        rotate(angle_of(plot.data(drag.at)) % 180)

    for end in (0, 1):
        at = plot.pixel(*_end(plot, angle + 180 * end, _ORIGIN))
        plot.canvas.grip(("line", end), at, drag, "Drag to rotate the line")


def add_point_handle(
    plot: Plot, key: object, at: Vector, move: Callable[[Vector], object], color: Color
) -> None:
    """A handle that can be dragged anywhere inside the plot."""

    def drag(drag: Drag) -> None:
        room = plot.area.adjusted(6, 6, -6, -6)
        x = min(max(drag.at.x(), room.left()), room.right())
        move(plot.data(QPointF(x, min(max(drag.at.y(), room.top()), room.bottom()))))

    plot.canvas.grip(("point", key), plot.pixel(*at), drag, "Drag this point", color)


def _end(plot: Plot, angle: float, through: Vector) -> Vector:
    """Where the line comes near the edge of the plot."""
    heading, margin = direction(angle), 12 / np.abs(plot.scale)
    room = np.where(
        heading > 0, [plot.right, plot.top] - through, through - [plot.left, plot.bottom]
    )
    return through + heading * ((room - margin) / np.maximum(np.abs(heading), 1e-9)).min()


class LineLesson(Lesson):
    """A lesson in which the class rotates a line through two features."""

    data: Dataset
    angle = 0.0

    @property
    def share(self) -> float:
        """Of the variance, along the line."""
        return self.data.share_along(direction(self.angle))

    def rotate(self, angle: float) -> None:
        self.angle = angle % 180

    def rotating(self, key: str, picture: Drawing, start: float = 0, by: float = 180) -> Slide:
        return Slide(key, picture, animation=lambda t: self.rotate(start + by * t), seconds=by / 25)

    def guessing(self, draw: Callable[[Canvas, QRectF, float], Plot]) -> tuple[Slide, Slide]:
        """The slide that asks for PC1, and the one on which the line rotates to it."""
        question = Question("guess", self.data.angle, range(180), "{:.0f}°")

        def ask(canvas: Canvas, area: QRectF) -> None:
            angle = self.guesses.get("guess", 0)
            add_rotation_handles(
                draw(canvas, area, angle), angle, lambda to: self.guess("guess", round(to))
            )

        def animate(share: float) -> None:
            start, self.progress = self.guesses.get("guess", 0), share
            self.rotate(start + angle_between(start, self.data.angle) * share)

        def answer(canvas: Canvas, area: QRectF) -> None:
            plot = draw(canvas, area, self.angle)
            if "guess" in self.guesses:
                draw_line(
                    plot, self.guesses["guess"], canvas.theme.foreground, "your guess", dashed=True
                )
            if self.progress == 1:
                draw_line(plot, self.angle, canvas.theme.accent, "PC1")

        return Slide("guess", ask, question), Slide("answer", answer, question, animate)
