import math

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.core.pca import fit
from pcaview.core.scaling import Scaling
from pcaview.lessons.lesson import Figures, Knob, Slide, SlideKind
from pcaview.lessons.lines import LineLesson, between, degrees
from pcaview.lessons.tables import classes, made_up, neighbour_accuracy, sample
from pcaview.live.workspace import UndoStep
from pcaview.model.document.view_states import AxisState
from pcaview.model.snapshot import resolve
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Drag
from pcaview.plotting.theme import TextStyle
from pcaview.runtime.formatting import percent
from pcaview.views.axis import AxisElements

_FEW, _FAR = 30, np.array([0.0, 10.0])
_WIDE, _STRIPS = np.array([-6.0, 6, -3.4, 11]), np.array([-9.8, 9.8, -3, 3])


def _angle(x: Matrix) -> float:
    return math.atan2(*fit(x, Scaling.CENTER).components[0, ::-1])


class OutliersLesson(LineLesson):
    name, title = "outliers", "Outliers and strips"
    question = "Is the most variance what matters?"
    yours = ("outliers", "Your table's rows: far along the components, or far off them?")

    def prepare(self) -> None:
        self.x = resolve(sample("cloud")).analysis.data.x
        self.few = made_up({"x": self.x[:_FEW, 0], "y": self.x[:_FEW, 1]}, scaling=Scaling.CENTER)
        random, upper = np.random.default_rng(0), np.arange(300) % 2
        along, across = random.normal(0, 3, 300), 1.6 * upper + random.normal(0, 0.25, 300)
        strips = {"x": along, "y": across, "strip": np.array(["lower", "upper"])[upper]}
        self.strips = made_up(strips, scaling=Scaling.CENTER)

    def steps(self) -> list[Slide]:
        guess = Knob("guess", 0, math.pi / 2, math.pi / 180, degrees)
        return [
            Slide(
                SlideKind.PREDICT,
                f"The line is PC1 of {_FEW} points. If one of them moves to the cross, how far "
                "will it turn?",
                self.draw_cloud,
                f"“It is only one in {_FEW}” is the usual reasoning.",
                knob=guess,
                enter=lambda: self.use(self.few, angle=None),
            ),
            Slide(
                SlideKind.TRY,
                "Drag the ringed point up to y = 10, or anywhere. PC1 swings after it.",
                lambda canvas, area: self.draw_cloud(canvas, area, held=True),
                "Variance squares distances, so a point ten times as far counts a hundred times "
                "as much.",
                lambda: [
                    (
                        "PC1 has turned",
                        degrees(between(self.pair.best_angle, _angle(self.x[:_FEW]))),
                    )
                ],
                demo=lambda t: self.move(self.x[0] + (_FAR - self.x[0]) * t),
            ),
            Slide(
                SlideKind.REVEAL,
                "One typing error can steer a small table. Among many rows it matters much less.",
                self.draw_cloud,
                "Look at the map before the loadings. The Outliers view offers a robust fit.",
                lambda: [(f"Among {len(self.x)} points", degrees(self.turned(len(self.x))))],
                knob=guess.beside(self.turned(_FEW)),
                enter=lambda: self.move(_FAR),
            ),
            Slide(
                SlideKind.TRY,
                "Two groups, and the line is PC1. Turn it until their shadows come apart.",
                lambda canvas, area: self.axis.draw_plane(
                    canvas,
                    area,
                    AxisElements.LINE | AxisElements.GRIPS | AxisElements.PROJECTIONS,
                    _STRIPS,
                ),
                "“Told apart” is how often the five nearest shadows name a point's group. "
                "Guessing gives 50%.",
                lambda: [
                    ("Kept", percent(self.kept, 0)),
                    ("Told apart", self.parted(self.axis.angle)),
                ],
                enter=lambda: self.use(self.strips, angle=None),
                demo=lambda t: self.turn(self.pair.best_angle + t * math.pi / 2),
            ),
            Slide(
                SlideKind.REVEAL,
                "PC1 has the variance, but tells the groups apart no better than a coin. PC2 has "
                "the difference.",
                lambda canvas, area: self.axis.draw_plane(canvas, area, AxisElements.NONE, _STRIPS),
                "Dropping small components can drop the very thing you are looking for.",
                self.both,
                enter=lambda: self.workspace.update(AxisState, revealed=True),
            ),
        ]

    def turned(self, count: int) -> float:
        return between(_angle(np.vstack([_FAR, self.x[1:count]])), _angle(self.x[:count]))

    def move(self, to: Vector) -> None:
        self.workspace.update(
            AxisState, UndoStep.MOVING, moved_cells={(0, "x"): float(to[0]), (0, "y"): float(to[1])}
        )

    def parted(self, angle: float) -> str:
        shadows = self.pair.fitted.T @ [[math.cos(angle)], [math.sin(angle)]]
        return percent(neighbour_accuracy(shadows, classes(self.snapshot)), 0)

    def both(self) -> Figures:
        best = self.pair.best_angle
        kept = ("PC1 keeps", percent(float(self.pair.share(best)), 0))
        return [
            kept,
            ("Told apart on PC1", self.parted(best)),
            ("Told apart on PC2", self.parted(best + math.pi / 2)),
        ]

    def draw_cloud(self, canvas: Canvas, area: QRectF, held: bool = False) -> None:
        view, theme = self.axis.draw_plane(canvas, area, AxisElements.LINE, _WIDE), canvas.theme
        mean = self.snapshot.analysis.pca.mean
        view.overlay.text(view.pixel(*(_FAR - mean)), "×", theme.contrast, TextStyle.FIGURE, 0.5)
        if self.scene.axis.moved_cells:
            self.draw_ray(view, _angle(self.x[:_FEW]), "before", theme.muted, np.zeros(2))
        at = view.pixel(*self.pair.points[:, 0].tolist())

        def drag(drag: Drag) -> None:
            self.move(
                view.data(drag.at).clip([view.left, view.bottom], [view.right, view.top]) + mean
            )

        if held:
            canvas.grip("far", at, drag, "Drag this point", theme.contrast)
        else:
            view.overlay.circle(at, 7, None, theme.contrast, 1.5)
