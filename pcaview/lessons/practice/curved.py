"""Shapes that no straight axis can describe, and the nonlinear methods that can."""

from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.assets import asset
from pcaview.core.arrays import Matrix, Vector
from pcaview.core.learning.embedding import Embedder, embed
from pcaview.core.scaling import Scaling
from pcaview.lessons.dataset import Dataset, example
from pcaview.lessons.geometry import direction, facing, mix, normalized, rotation
from pcaview.lessons.lesson import Question, Slide
from pcaview.lessons.pictures.charts import draw_histograms
from pcaview.lessons.pictures.line import LineLesson, add_rotation_handles, draw_line
from pcaview.lessons.pictures.scatter import COMPONENTS, draw_scatter
from pcaview.lessons.pictures.space import add_orbit_handle, draw_space
from pcaview.model.document.learning_states import EmbeddingOptions
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.layout import stacked
from pcaview.runtime.child_process import run_in_subprocess

_START = np.array([15.0, 12])


def _embedded(data: Dataset, options: EmbeddingOptions) -> Matrix:
    points = run_in_subprocess(embed, data.z.T, options).points.T
    return normalized(facing(points, data.scores))


class CurvedData(LineLesson):
    name, view = "curved", "compare"
    angles = _START

    def prepare(self) -> None:
        self.data, self.spiral = example("rings", Scaling.CENTER), example("spiral", Scaling.CENTER)
        self.kernel = _embedded(self.data, EmbeddingOptions(Embedder.KERNEL, gamma=3))
        self.isomap = _embedded(self.spiral, EmbeddingOptions(Embedder.ISOMAP))
        # These take many seconds, and UMAP may not be installed. The folder's make.py ran them.
        stored = np.loadtxt(asset("lessons/embeddings.csv"), delimiter=",", skiprows=1).T
        self.digits = example("digits", Scaling.CENTER).take(slice(stored.shape[1]))
        self.embeddings = [normalized(each) for each in (self.digits.scores, *np.split(stored, 4))]
        self.accuracy = [self.digits.neighbor_accuracy(each) for each in self.embeddings]

    def slides(self) -> list[Slide]:
        question = Question("guess", 2)
        kernel = partial(
            self.draw_change,
            data=self.data,
            start=normalized(self.data.z),
            end=self.kernel,
            titles="kernel",
        )
        isomap = partial(
            self.draw_change,
            data=self.spiral,
            start=normalized(self.spiral.scores),
            end=self.isomap,
            titles="isomap",
        )
        digits = [
            self.animated(
                key, partial(self.draw_change, data=self.digits, start=start, end=end, titles=key)
            )
            for key, (start, end) in zip(
                ("tsne", "again", "umap", "autoencoder"), pairwise(self.embeddings), strict=True
            )
        ]
        return [
            Slide("guess", self.draw_rings, question),
            self.rotating("rotate", self.draw_rotating),
            self.animated("answer", self.draw_principal, question),
            self.animated("kernel", kernel, seconds=4),
            Slide(
                "spiral",
                self.draw_spiral,
                None,
                lambda t: self.orbit(_START + np.array([60, 8]) * t),
                6,
            ),
            self.animated("isomap", isomap, seconds=4),
            *digits,
            Slide("takeaway", kernel),
        ]

    def orbit(self, angles: Vector) -> None:
        self.angles = angles

    def draw_rings(self, canvas: Canvas, area: QRectF) -> None:
        draw_scatter(canvas, area, self.data.z, ("x", "y"), self.data)

    def draw_line(self, canvas: Canvas, area: QRectF, angle: float) -> Plot:
        above, below = stacked(area, 2.8, 1, gap=4)
        plot = draw_scatter(canvas, above, self.data.z, ("", ""), self.data, ticks=None)
        draw_line(plot, angle, canvas.theme.foreground)
        draw_histograms(
            canvas, below, direction(angle) @ self.data.z, self.data, self.label("histogram")
        )
        return plot

    def draw_rotating(self, canvas: Canvas, area: QRectF) -> None:
        add_rotation_handles(self.draw_line(canvas, area, self.angle), self.angle, self.rotate)

    def draw_principal(self, canvas: Canvas, area: QRectF) -> None:
        points = rotation(-self.data.angle * self.progress) @ self.data.z
        titles = COMPONENTS if self.progress == 1 else ("x", "y")
        draw_scatter(canvas, area, points, titles, self.data, (-1.2, 1.2, -1.2, 1.2))

    def draw_spiral(self, canvas: Canvas, area: QRectF) -> None:
        draw_space(canvas, area, self.spiral.z, self.angles, self.spiral)
        add_orbit_handle(canvas, area, self.angles, self.orbit)

    def draw_change(
        self, canvas: Canvas, area: QRectF, data: Dataset, start: Matrix, end: Matrix, titles: str
    ) -> None:
        points = mix(start, end, self.phase(0.15, 1))
        draw_scatter(
            canvas,
            area,
            points,
            self.label(titles if self.progress == 1 else "moving"),
            data,
            ticks=None,
        )
