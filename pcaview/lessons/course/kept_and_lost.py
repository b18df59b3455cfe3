import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.scaling import Convention
from pcaview.lessons.lesson import Slide, SlideKind
from pcaview.lessons.lines import LineLesson, degrees
from pcaview.lessons.tables import made_up
from pcaview.model.document.view_states import AxisState
from pcaview.plotting.annotations.formula import FormulaPart
from pcaview.plotting.canvas import Canvas
from pcaview.runtime.formatting import fixed, percent
from pcaview.views.axis import AxisElements

_TURNING = AxisElements.LINE | AxisElements.GRIPS | AxisElements.RESIDUALS


class KeptAndLost(LineLesson):
    name, title = "kept-and-lost", "Kept and lost"
    question = "Is PC1 the regression line?"
    yours = ("axis", "Two columns of your table. The strokes show what the line loses.")

    def prepare(self) -> None:
        noise = np.random.default_rng(4).normal(size=(40, 2))
        x, other = np.linalg.qr(noise - noise.mean(axis=0)).Q.T
        self.cloud = made_up(
            {"x": x, "y": 0.5 * x + math.sqrt(0.75) * other}, convention=Convention.R
        )

    def steps(self) -> list[Slide]:
        turning = partial(self.axis.draw_plane, parts=_TURNING)
        return [
            Slide(
                SlideKind.PREDICT,
                "Each short stroke is a residual: what the line loses. Turn the line to lose the "
                "least.",
                turning,
                "Those who know regression tend to stop too flat. Do not tell them yet.",
                enter=lambda: self.use(self.cloud),
                demo=lambda t: self.turn(math.pi * t),
            ),
            Slide(
                SlideKind.TRY,
                "Turn the line. Kept and lost both change, but their sum never does.",
                turning,
                "This is Pythagoras: each point's distance from the centre is the hypotenuse.",
                lambda: [("Kept", percent(self.kept)), ("Lost", percent(1 - self.kept))],
                formula=self.balance,
                enter=self.keep_guess,
                demo=lambda t: self.turn(self.values["line"] + math.pi * t),
            ),
            Slide(
                SlideKind.REVEAL,
                "So the line that keeps the most is also the line that loses the least: PC1.",
                partial(self.draw_guess, parts=AxisElements.LINE | AxisElements.RESIDUALS),
                "Two definitions of PCA, most variance and least error, turn out to be one.",
                self.gap,
                formula=self.balance,
                enter=lambda: self.workspace.update(AxisState, angle=None),
            ),
            Slide(
                SlideKind.REVEAL,
                "Regression counts only vertical misses, so its line is flatter. PC1 treats x "
                "and y alike.",
                self.draw_regression,
                "Regression predicts y from x. PCA has no target. They agree only at a "
                "correlation of ±1.",
                lambda: [
                    ("Correlation", fixed(self.slope)),
                    ("PC1", degrees(self.pair.best_angle)),
                    ("Regression line", degrees(math.atan(self.slope))),
                ],
            ),
        ]

    @property
    def slope(self) -> float:
        """With both columns standardised, this is also their correlation."""
        return float(self.pair.covariance[0, 1] / self.pair.covariance[0, 0])

    def balance(self, canvas: Canvas) -> list[FormulaPart]:
        total, theme = self.pair.variances.sum(), canvas.theme
        kept, lost = f"kept {fixed(total * self.kept)}", f"lost {fixed(total * (1 - self.kept))}"
        return [(kept, theme.accent), "+", (lost, theme.contrast), "=", f"total {fixed(total)}"]

    def draw_regression(self, canvas: Canvas, area: QRectF) -> None:
        view, points = self.axis.draw_plane(canvas, area, AxisElements.LINE), self.pair.points
        predicted = np.array([points[0], self.slope * points[0]])
        view.segments(points, predicted, canvas.theme.muted)
        self.draw_ray(view, math.atan(self.slope), "regression", canvas.theme.foreground)
