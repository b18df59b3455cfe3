import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.lessons.lesson import Figures, Slide, SlideKind
from pcaview.lessons.lines import LineLesson, degrees
from pcaview.lessons.tables import sample
from pcaview.model.document.view_states import AxisState
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.canvas import Canvas
from pcaview.runtime.formatting import percent
from pcaview.views.axis import AxisElements

_TURNING = (
    AxisElements.LINE | AxisElements.GRIPS | AxisElements.PROJECTIONS | AxisElements.RESIDUALS
)


class BestLine(LineLesson):
    name, title = "best-line", "The best line"
    question = "Can one number sum up a house?"
    yours = (
        "axis",
        "Two columns of your table. Turn the line: where do the shadows spread widest?",
    )

    _last = 0.0  # the angle as last drawn

    def steps(self) -> list[Slide]:
        turning = partial(self.axis.draw_plane, parts=_TURNING)
        return [
            Slide(
                SlideKind.PREDICT,
                "Each dot is a house, with a shadow on the line. Drag a ring until the shadows "
                "spread widest.",
                turning,
                "Both columns are standardised. Many choose the size axis: the “important” column.",
                enter=lambda: self.use(sample("houses")),
                demo=lambda t: self.turn(math.pi * t),
            ),
            Slide(
                SlideKind.TRY,
                "The spread of the shadows is the variance that the line keeps. Turn it all the "
                "way round.",
                turning,
                "The curve fills in as the line turns. Ask where it peaks, and where it is lowest.",
                self.readout,
                self.draw_curve,
                enter=lambda: self.values.update(line=self.scene.axis.angle, swept=frozenset()),
                demo=lambda t: self.sweep(self.values["line"], math.pi * t),
            ),
            Slide(
                SlideKind.REVEAL,
                lambda: (
                    "The best line is the first principal component, PC1. It keeps "
                    f"{percent(self.share(0))}; size alone, {percent(float(self.pair.share(0)))}."
                ),
                partial(self.draw_guess, parts=AxisElements.LINE | AxisElements.PROJECTIONS),
                "PC1 is a mix of the columns, not one of them. The peak is broad: near misses "
                "cost little.",
                lambda: [
                    *self.gap(),
                    ("Your line keeps", percent(float(self.pair.share(self.values["line"])))),
                    ("10° off would keep", percent(self.share(math.radians(10)))),
                ],
                enter=lambda: self.workspace.update(AxisState, angle=None),
            ),
            Slide(
                SlideKind.TRY,
                "Height and arm span of 200 simulated adults. Find the line: one number nearly "
                "replaces two.",
                turning,
                "The more two columns are correlated, the more one line keeps. Call this one "
                "“body size”.",
                self.readout,
                self.draw_curve,
                enter=self.start_heights,
                demo=lambda t: self.sweep(0, (math.pi + self.pair.best_angle) * t),
            ),
        ]

    def start_heights(self) -> None:
        self.use(sample("heights"))
        self.values["swept"] = frozenset()

    def sweep(self, start: float, by: float) -> None:
        self.turn(start + by)
        self.note_angles(start, start + by)

    def note_angles(self, *ends: float) -> None:
        low, high = sorted(round(math.degrees(end)) for end in ends)
        self.values["swept"] |= {angle % 180 for angle in range(low, high + 1)}

    def share(self, off: float) -> float:
        return float(self.pair.share(self.pair.best_angle + off))

    def readout(self) -> Figures:
        return [("Angle", degrees(self.axis.angle % math.pi)), ("Kept", percent(self.kept))]

    def draw_curve(self, canvas: Canvas, area: QRectF) -> None:
        now = round(math.degrees(self.axis.angle))
        if canvas.dragging:
            self.note_angles(self._last, self.axis.angle)
        self._last = self.axis.angle
        area.setHeight(min(area.height(), 130))
        zoom, bounds, titles = self.zoom("angles"), (-8, 188, 0, 1.1), ("kept, by angle", "")
        view = add_plot(
            canvas, zoom, area, bounds, titles, x_ticks=None, y_ticks=None, limits=bounds
        )
        seen = np.array(sorted(self.values["swept"]), float)
        starts, ends = (
            np.array([at, self.pair.share(np.radians(at))]) for at in (seen, seen + 1.2)
        )
        view.segments(starts, ends, canvas.theme.foreground, 1.6)
        view.dots([now % 180, self.kept], 4, canvas.theme.accent)
