import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Vector
from pcaview.lessons.lesson import Figures, Knob, Slide, SlideKind
from pcaview.lessons.lines import LineLesson, between, degrees
from pcaview.lessons.tables import sample
from pcaview.live.workspace import UndoStep
from pcaview.model.document.view_states import AxisState
from pcaview.plotting.annotations.formula import FormulaMatrix, FormulaPart
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Drag
from pcaview.plotting.theme import TextStyle, faded
from pcaview.runtime.formatting import fixed
from pcaview.views.axis import AxisElements

_NEAR, _ROOMY = np.array([-4.2, 4.2, -2.9, 2.9]), np.array([-5.5, 5.5, -3.4, 5.2])


class Eigenvectors(LineLesson):
    name, title = "eigenvectors", "Eigenvectors"
    question = "How does a matrix find the best line?"
    yours = (
        "axis",
        "Two columns of your table. The eigenvectors of their covariance matrix are PC1 and PC2.",
    )

    def steps(self) -> list[Slide]:
        guess = Knob("guess", 0, 6, 1, "{:.0f}".format)
        return [
            Slide(
                SlideKind.PREDICT,
                "The covariance matrix C turns v into Cv. In half a turn of v, how often do the "
                "two line up?",
                lambda canvas, area: self.draw_vectors(canvas, area, held=False),
                "Most say once, along the cloud. Few think of the direction across it.",
                knob=guess,
                enter=self.begin,
            ),
            Slide(
                SlideKind.TRY,
                "Drag v round. Find the two directions where Cv lines up with v.",
                self.draw_vectors,
                "Pause whenever the angle between them reads 0°.",
                self.readout,
                formula=self.product,
                demo=lambda t: self.values.update(v=(math.pi / 2 + self.pair.best_angle) * t),
            ),
            Slide(
                SlideKind.REVEAL,
                "They line up on the two eigenvectors. The stretch there, the eigenvalue, is the "
                "variance.",
                lambda canvas, area: self.axis.draw_plane(canvas, area, AxisElements.NONE, _NEAR),
                "The arrows are drawn in proportion to the standard deviations: the square roots "
                "of the stretches. A book may print PC1 pointing the other way; both signs are "
                "right.",
                self.stretches,
                knob=guess.beside(2),
                enter=lambda: self.workspace.update(AxisState, revealed=True),
            ),
            Slide(
                SlideKind.TRY,
                "Drag some points. C is computed from them, so C changes, and its eigenvectors "
                "follow.",
                lambda canvas, area: self.axis.draw_plane(
                    canvas, area, AxisElements.MOVABLE_POINTS, _ROOMY
                ),
                "The diagonal holds each column's variance; the other two cells hold their "
                "covariance.",
                self.stretches,
                formula=lambda _: ["C =", self.matrix()],
                demo=self.lift_points,
            ),
        ]

    def begin(self) -> None:
        self.use(sample("cloud"))
        self.values["v"] = 0.0

    @property
    def v(self) -> Vector:
        return np.array([math.cos(self.values["v"]), math.sin(self.values["v"])])

    def matrix(self) -> FormulaMatrix:
        return FormulaMatrix([[fixed(cell) for cell in row] for row in self.pair.covariance])

    def product(self, canvas: Canvas) -> list[FormulaPart]:
        v, image = ([[fixed(x)] for x in each] for each in (self.v, self.pair.covariance @ self.v))
        return [
            "Cv =",
            self.matrix(),
            FormulaMatrix(v),
            "=",
            FormulaMatrix(image, canvas.theme.contrast),
        ]

    def readout(self) -> Figures:
        x, y = self.pair.covariance @ self.v
        turn = between(self.values["v"], math.atan2(y, x))
        return [("Angle between", degrees(turn)), ("Stretch", fixed(math.hypot(x, y)))]

    def stretches(self) -> Figures:
        return [(f"Stretch on PC{at + 1}", fixed(self.pair.variances[at], 3)) for at in (0, 1)]

    def lift_points(self, share: float) -> None:
        x, lifted = (
            self.snapshot.analysis.data.x,
            np.argsort(self.snapshot.analysis.data.x[:, 0])[:25],
        )
        nudged = {(int(row), "y"): x[row, 1] + 5 * share for row in lifted}
        self.workspace.update(AxisState, UndoStep.MOVING, moved_cells=nudged)

    def draw_vectors(self, canvas: Canvas, area: QRectF, held: bool = True) -> None:
        view, theme = self.axis.draw_plane(canvas, area, AxisElements.NONE, _NEAR), canvas.theme
        origin, layer = view.pixel(0, 0), view.overlay
        layer.box(view.area, faded(theme.background, 0.6))

        def drag(drag: Drag) -> None:
            self.values["v"] = math.atan2(*view.data(drag.at)[::-1])

        layer.circle(origin, view.scale[0], None, theme.muted, dashed=True)
        for name, tip, color, side in (
            ("Cv", self.pair.covariance @ self.v, theme.contrast, -1),
            ("v", self.v, theme.foreground, 1),
        ):
            layer.arrow(origin, view.pixel(*tip), color, 2.4)
            at = view.pixel(*tip) + QPointF(self.v[1], self.v[0]) * 17 * side
            layer.text(at, name, color, TextStyle.FIGURE, 0.5)
        if held:
            canvas.grip(
                "v",
                view.pixel(*self.v),
                drag,
                "Drag v round the circle",
                theme.foreground,
                radius=5,
            )
