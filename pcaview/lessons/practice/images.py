"""A photograph compressed by PCA, and then faces: their mean, eigenfaces and reconstruction."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Matrix
from pcaview.lessons.dataset import Dataset
from pcaview.lessons.geometry import mix
from pcaview.lessons.lesson import Lesson, Question, Slide, Slider
from pcaview.lessons.pictures.images import draw_images, read_image
from pcaview.plotting.canvas import Canvas

_FACE = (56, 48)  # pixels, down and across
_COUNTS = [*range(1, 21), *range(22, 51, 2), *range(55, 121, 5)]
_EIGENFACES, _SHOWN = 6, [2, 4]


class ImageCompression(Lesson):
    name, view = "images", "rebuild"
    k = 1
    score = 0.0

    def prepare(self) -> None:
        self.photograph = read_image("photograph.png")
        self.side = len(self.photograph)
        self.rows = Dataset(self.photograph.reshape(self.side, -1))
        self.needed = self.rows.pca.count(0.95)
        self.faces = Dataset(read_image("faces.png")[..., 0].reshape(-1, _FACE[0] * _FACE[1]))
        _ = self.rows.all_scores, self.faces.all_scores  # now, and not while drawing

    def slides(self) -> list[Slide]:
        question = Question("guess", self.needed, range(1, self.side), "{}")
        return [
            Slide("table", self.draw_original),
            Slide("guess", self.draw_original, question),
            Slide("compress", self.draw_compressed, Slider("k", _COUNTS), seconds=8),
            Slide("answer", self.draw_compressed, question, self.grow),
            Slide("faces", self.draw_faces),
            self.animated("mean", self.draw_mean, seconds=4),
            Slide("eigenfaces", self.draw_eigenfaces),
            Slide("score", self.draw_score, Slider("score", (np.arange(-20, 21) / 10).tolist())),
            Slide("reconstruct", self.draw_reconstructed, Slider("k", [0, *_COUNTS]), seconds=8),
            Slide("takeaway", self.draw_compressed, enter=partial(self.grow, 1)),
        ]

    def grow(self, share: float) -> None:
        self.k = round(mix(1, self.needed, share))

    @property
    def share(self) -> float:
        return self.rows.pca.cumulative[self.k - 1]

    @property
    def stored(self) -> float:
        """The scores, the loadings and the mean, as a share of the numbers in the photograph."""
        return (self.k * sum(self.rows.x.shape) + self.rows.features) / self.rows.x.size

    def draw_original(self, canvas: Canvas, area: QRectF) -> None:
        draw_images(canvas, area, [self.photograph], 1, [self.label("credit")])

    def draw_compressed(self, canvas: Canvas, area: QRectF) -> None:
        image = self.rows.reconstruct(self.k).reshape(self.photograph.shape)
        draw_images(canvas, area, [image], 1, [self.label("credit")])

    def draw_rows(
        self, canvas: Canvas, area: QRectF, rows: Matrix, across: int, titles: Sequence[str] = ()
    ) -> None:
        draw_images(canvas, area, list(rows.reshape(-1, *_FACE)), across, titles)

    def draw_faces(self, canvas: Canvas, area: QRectF) -> None:
        across, down = (4, 3) if area.width() < 1.4 * area.height() else (5, 2)
        self.draw_rows(canvas, area, self.faces.x[: across * down], across)

    def draw_mean(self, canvas: Canvas, area: QRectF) -> None:
        count = round(self.faces.rows**self.progress)
        self.draw_rows(
            canvas, area, self.faces.x[:count].mean(axis=0), 1, [f"{self.label('mean')} {count}"]
        )

    def draw_eigenfaces(self, canvas: Canvas, area: QRectF) -> None:
        loadings = self.faces.pca.components[:_EIGENFACES]
        shades = 0.5 + loadings / np.abs(loadings).max(axis=1, keepdims=True) / 2
        self.draw_rows(canvas, area, shades, 3, [f"PC{at + 1}" for at in range(_EIGENFACES)])

    def draw_score(self, canvas: Canvas, area: QRectF) -> None:
        pca = self.faces.pca
        face = pca.inverse_transform(self.score * np.sqrt(pca.eigenvalues[:1]))
        self.draw_rows(canvas, area, face, 1, [self.label("score")])

    def draw_reconstructed(self, canvas: Canvas, area: QRectF) -> None:
        rows = np.vstack([self.faces.x[_SHOWN], self.faces.reconstruct(self.k, _SHOWN)])
        self.draw_rows(canvas, area, rows, 2, self.label("reconstructed"))
