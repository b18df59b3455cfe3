import math

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.projection_plane import camera
from pcaview.lessons.lesson import Lesson, Slide, SlideKind
from pcaview.lessons.tables import sample
from pcaview.live.workspace import UndoStep
from pcaview.model.display.points_3d import UPRIGHT
from pcaview.model.document.view_states import Scatter3DState
from pcaview.plotting.annotations.text import LINE
from pcaview.plotting.axes.view_box import add_bare_plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.theme import TextStyle
from pcaview.runtime.formatting import percent
from pcaview.views.points.scatter import ScatterPlot
from pcaview.views.scatter_3d import Scatter3DView

_EDGE_ON = (-1.0, -0.1)


class BestShadow(Lesson):
    name, title = "best-shadow", "The best shadow"
    question = "From where does a cloud look widest?"
    yours = (
        "3d",
        "Your table's first three components. Turn them: the map is their widest shadow.",
    )

    def steps(self) -> list[Slide]:
        space, self._small = Scatter3DView(self.workspace), ScatterPlot(self.workspace)
        space.points_only = True
        return [
            Slide(
                SlideKind.PREDICT,
                "The screen shows a flat shadow of a 3D cloud. Turn it until it spreads most "
                "both ways.",
                space.draw,
                "A photographer's problem: from which side does the picture show the most?",
                enter=lambda: self.use(sample("plane"), original_space=True, camera=_EDGE_ON),
                demo=lambda t: self.turn(_EDGE_ON, (1.2, 1.55), t),
            ),
            Slide(
                SlideKind.TRY,
                "Now with a gauge: the share of the variance that the shadow keeps. Can you do "
                "better?",
                space.draw,
                "Let the class call out “left” and “up”. They are climbing the hill that PCA "
                "solves at once.",
                lambda: [("Kept", percent(self.kept(self.scene.scatter_3d.camera)))],
                enter=lambda: self.values.update(guess=self.scene.scatter_3d.camera),
                demo=lambda t: self.turn(self.values["guess"], self.best, 0.8 * t),
            ),
            Slide(
                SlideKind.REVEAL,
                "The widest shadow falls on the plane of PC1 and PC2. You are looking along PC3.",
                space.draw,
                "With 30 columns nobody can turn the cloud by hand, but the same sum finds the "
                "plane.",
                lambda: [
                    ("Answer", percent(self.kept(self.best))),
                    ("Your guess", percent(self.kept(self.values["guess"]))),
                    (
                        "Off by",
                        f"{100 * (self.kept(self.best) - self.kept(self.values['guess'])):.1f} "
                        "points",
                    ),
                ],
                self.draw_guess,
                enter=lambda: self.workspace.update(Scatter3DState, camera=self.best),
            ),
            Slide(
                SlideKind.REVEAL,
                "Seen from the side, the cloud is thin. Pressing it flat onto that plane loses "
                "very little.",
                space.draw,
                "Three numbers a row have become two. What is lost is the thickness.",
                lambda: [("Lost", percent(1 - self.kept(self.best)))],
                enter=lambda: self.workspace.update(
                    Scatter3DState, camera=_EDGE_ON, flattened=True
                ),
            ),
        ]

    @property
    def best(self) -> tuple[float, float]:
        x, y, z = UPRIGHT @ self.snapshot.analysis.pca.components[2]
        return math.atan2(-x, z), math.asin(y)

    def kept(self, angles: tuple[float, float]) -> float:
        return self.snapshot.components.share_along(camera(*angles)[:2] @ UPRIGHT)

    def turn(self, start: tuple[float, float], end: tuple[float, float], share: float) -> None:
        angles = np.add(start, np.subtract(end, start) * share)
        self.workspace.update(Scatter3DState, UndoStep.MOVING, camera=tuple(angles.tolist()))

    def draw_guess(self, canvas: Canvas, area: QRectF) -> None:
        shadow = self.snapshot.components.along(camera(*self.values["guess"])[:2] @ UPRIGHT)
        canvas.paragraph(area, "Your shadow", canvas.theme.contrast, TextStyle.SMALL)
        area = area.adjusted(0, LINE, 0, 0)
        plot = add_bare_plot(canvas, "guess", area, (-9, 9, -7, 7), equal=True)
        canvas.box(plot.area, None, canvas.theme.contrast)
        self._small.draw(plot, Points(shadow), shrink=0.6)
