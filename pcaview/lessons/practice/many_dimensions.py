"""The curse of dimensionality: noise features make all distances alike, and PCA helps."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Vector
from pcaview.core.learning.clustering import adjusted_rand_index, cluster, match_labels
from pcaview.lessons.dataset import Dataset, example
from pcaview.lessons.lesson import Lesson, Question, Slide, Slider, percentages
from pcaview.lessons.pictures.scatter import (
    add_axes,
    draw_label,
    draw_neighbors,
    draw_scatter,
    neighborhood,
)
from pcaview.model.document.learning_states import ClusteringOptions
from pcaview.plotting.axes.axis_item import NUMBERS, PERCENTAGES, Ticks
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.rendering.animation import Tween
from pcaview.plotting.theme import faded
from pcaview.runtime.child_process import run_in_subprocess

_ADDED = (0, 10, 30, 100, 300, 1000)
_EDGES = np.linspace(0, 2.5, 61)


def _with_noise(data: Dataset, features: int) -> Dataset:
    noise = np.random.default_rng(0).normal(size=(features, data.rows))
    return replace(data, x=np.vstack([data.z, noise]).T)


def _distance_histogram(data: Dataset) -> Vector:
    """Of all pairs of rows, in multiples of the mean distance."""
    squares = (data.z**2).sum(axis=0)
    distances = np.sqrt(
        (squares[:, None] + squares - 2 * data.z.T @ data.z)[np.triu_indices(data.rows, 1)]
    )
    counts = np.histogram(distances / distances.mean(), _EDGES)[0]
    return counts / counts.max()


class ManyDimensions(Lesson):
    name, view = "many-dimensions", "predict"
    level = reduced = 0
    added_to_wines = 200

    def prepare(self) -> None:
        self.tumors = example("breast-cancer")
        self.chosen = neighborhood(self.tumors.scores, self.tumors)
        noisy = [_with_noise(self.tumors, count) for count in _ADDED]
        self.histograms = [_distance_histogram(data) for data in noisy]
        self.in_full = [data.neighbor_accuracy(data.z) for data in noisy]
        self.after_pca = [data.neighbor_accuracy(data.scores) for data in noisy]
        wines = _with_noise(example("wine"), self.added_to_wines)
        found = (
            run_in_subprocess(cluster, x.T, ClusteringOptions(count=len(wines.levels))).labels
            for x in (wines.z, wines.scores)
        )
        self.wine_scores = wines.scores
        self.clusters = [
            replace(wines, labels=match_labels(labels, wines.groups), levels=self.label("clusters"))
            for labels in found
        ]
        self.agreements = [
            run_in_subprocess(adjusted_rand_index, each.groups, wines.groups)
            for each in self.clusters
        ]
        self._heights = Tween()

    def slides(self) -> list[Slide]:
        question = Question("guess", self.in_full[-1], percentages(50))
        return [
            self.animated("neighbours", self.draw_neighbors),
            Slide("guess", self.draw_tumors, question),
            Slide("distances", self.draw_distances, Slider("level", range(len(_ADDED)))),
            self.animated("answer", partial(self.draw_accuracies, curves=1), question),
            self.animated("pca", self.draw_accuracies),
            Slide("clusters", self.draw_clusters, Slider("reduced", range(2))),
            Slide("takeaway", self.draw_accuracies),
        ]

    @property
    def added(self) -> int:
        return _ADDED[self.level]

    @property
    def accuracy(self) -> float:
        return self.in_full[self.level]

    @property
    def agreement(self) -> float:
        return self.agreements[self.reduced]

    @property
    def clustered(self) -> str:
        return self.label("clustered")[self.reduced]

    def draw_neighbors(self, canvas: Canvas, area: QRectF) -> None:
        draw_neighbors(canvas, area, self.tumors.scores, self.tumors, self.chosen, self.progress)

    def draw_tumors(self, canvas: Canvas, area: QRectF) -> None:
        draw_scatter(canvas, area, self.tumors.scores, data=self.tumors)

    def draw_distances(self, canvas: Canvas, area: QRectF) -> None:
        bounds, accent = (0, _EDGES[-1], 0, 1.08), canvas.theme.accent
        plot = add_axes(canvas, area, bounds, self.label("distances"), False, (NUMBERS, None))
        heights = self._heights.toward(canvas, self.histograms[self.level])
        plot.steps(_EDGES, heights, faded(accent, 0.6), accent)

    def draw_accuracies(self, canvas: Canvas, area: QRectF, curves: int = 2) -> None:
        """The last curve is drawn as the slide plays."""
        theme, last = canvas.theme, len(_ADDED) - 1
        ticks = Ticks(names=[f"{count:,}" for count in _ADDED]), PERCENTAGES
        plot = add_axes(
            canvas, area, (-0.4, last + 0.5, 0.7, 1), self.label("accuracy"), False, ticks
        )
        styles = ((self.in_full, theme.contrast, (-1, -1)), (self.after_pca, theme.accent, (0, 1)))
        for at, (values, color, away) in enumerate(styles[:curves]):
            x = np.arange(last + 1).clip(max=last * (self.progress if at == curves - 1 else 1))
            plot.curve(points := np.array([x, np.interp(x, range(last + 1), values)]), color, 2.4)
            plot.dots(points, 3.5, color, symbol="os"[at])
            draw_label(
                plot,
                (last - 0.7, values[-2 if at else -1] + 0.01),
                self.label("curves")[at],
                color,
                away,
            )

    def draw_clusters(self, canvas: Canvas, area: QRectF) -> None:
        draw_scatter(canvas, area, self.wine_scores, data=self.clusters[self.reduced])
