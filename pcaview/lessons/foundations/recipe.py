"""Every step of the calculation, each shown as a movement of the same cloud."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Matrix
from pcaview.core.scaling import Scaling
from pcaview.lessons.dataset import Dataset, example
from pcaview.lessons.geometry import direction, mix, rotation
from pcaview.lessons.lesson import PROGRESS_SLIDER, Lesson, Question, Slide
from pcaview.lessons.pictures.scatter import COMPONENTS, draw_ring, draw_scatter, draw_vector
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas

_FEATURES = [2, 0]  # flipper length and bill length: one unit, but very different spreads
_BOUNDS = np.array([-2.8, 3.1, -2.5, 3.1])


class StepByStep(Lesson):
    name, view = "recipe", "map"

    def prepare(self) -> None:
        self.data = Dataset(example("penguins").x[:, _FEATURES], Scaling.STANDARD)
        self.centered = (self.data.x - self.data.pca.mean).T
        self.covariance = np.cov(self.data.z)
        self.scores = rotation(-self.data.angle) @ self.data.z

    def slides(self) -> list[Slide]:
        correlation = Dataset(self.scores.T).correlations[0, 1]
        question = Question("guess", correlation, (np.arange(-20, 21) / 20).tolist(), "{:.2f}")
        return [
            Slide("guess", self.draw_measured, question),
            Slide("centre", self.draw_centering, PROGRESS_SLIDER, seconds=6),
            Slide("scale", self.draw_scaling, PROGRESS_SLIDER),
            Slide("covariance", partial(self.draw_cloud, points=self.data.z)),
            self.animated("eigenvectors", self.draw_eigenvectors, seconds=1.5),
            self.animated("rotate", self.draw_rotating, question, 4),
            Slide("drop", self.draw_dropping, PROGRESS_SLIDER),
            Slide("reconstruct", self.draw_reconstructing, PROGRESS_SLIDER),
            Slide("takeaway", self.draw_rotating),
        ]

    @property
    def rotated(self) -> Matrix:
        return rotation(-self.data.angle * self.progress) @ self.data.z

    @property
    def rotated_covariance(self) -> Matrix:
        return np.cov(self.rotated)

    def draw_measured(self, canvas: Canvas, area: QRectF) -> None:
        draw_scatter(canvas, area, self.data.x.T, self.label("measured"), equal=False)

    def draw_centering(self, canvas: Canvas, area: QRectF) -> None:
        """The plot zooms out, the cloud moves to the origin, and the plot zooms in again."""
        measured, moved = self.data.x.T, self.phase(0.25, 0.75)
        points, both = mix(measured, self.centered, moved), np.hstack([measured, self.centered])
        bounds = mix(bounds_of(points), bounds_of(both), self.phase(0, 0.25) - self.phase(0.75, 1))
        titles = self.label("centred" if moved == 1 else "measured")
        plot = draw_scatter(canvas, area, points, titles, bounds=bounds)
        draw_ring(plot, (0, 0), canvas.theme.contrast)

    def draw_scaling(self, canvas: Canvas, area: QRectF) -> None:
        points = self.centered / self.data.pca.scale[:, None] ** self.progress
        titles = self.label("standardised" if self.progress == 1 else "centred")
        draw_scatter(
            canvas, area, points, titles, bounds=mix(bounds_of(points), _BOUNDS, self.phase(0.7, 1))
        )

    def draw_cloud(self, canvas: Canvas, area: QRectF, points: Matrix, turned: float = 0) -> Plot:
        """`turned` is how much of the rotation from the features to the components is done."""
        titles = {0.0: self.label("standardised"), 1.0: COMPONENTS}.get(
            turned, self.label("rotating")
        )
        return draw_scatter(canvas, area, points, titles, bounds=_BOUNDS)

    def draw_arrows(self, plot: Plot, angle: float, growth: float = 1) -> None:
        for at, name in enumerate(COMPONENTS):
            tip = direction(angle + 90 * at) * 2.1 * np.sqrt(self.data.pca.eigenvalues[at])
            draw_vector(plot, tip * growth, plot.canvas.theme.accent, name, 2.8, (0, 1))

    def draw_eigenvectors(self, canvas: Canvas, area: QRectF) -> None:
        self.draw_arrows(self.draw_cloud(canvas, area, self.data.z), self.data.angle, self.progress)

    def draw_rotating(self, canvas: Canvas, area: QRectF) -> None:
        plot = self.draw_cloud(canvas, area, self.rotated, self.progress)
        self.draw_arrows(plot, self.data.angle * (1 - self.progress))

    def draw_dropping(self, canvas: Canvas, area: QRectF) -> None:
        self.draw_cloud(canvas, area, self.scores * [[1], [1 - self.progress]], 1)

    def draw_reconstructing(self, canvas: Canvas, area: QRectF) -> None:
        angle = self.data.angle * self.progress
        plot = self.draw_cloud(
            canvas, area, np.outer(direction(angle), self.scores[0]), 1 - self.progress
        )
        if self.progress == 1:
            plot.dots(self.data.z, 2, None, canvas.theme.border)
