"""Choosing features with the test rows makes pure noise look perfectly predictable."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Indices
from pcaview.core.pca import PCA
from pcaview.lessons.dataset import Dataset, example
from pcaview.lessons.geometry import facing, mix
from pcaview.lessons.lesson import Lesson, Question, Slide, Slider, percentages
from pcaview.lessons.pictures.charts import draw_bar_chart, draw_table
from pcaview.lessons.pictures.scatter import (
    COMPONENTS,
    add_axes,
    draw_group_legend,
    draw_points,
    draw_scatter,
)
from pcaview.lessons.typesetting import draw_text, text_height
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.layout import beside, stacked
from pcaview.plotting.rendering.animation import Tween
from pcaview.plotting.theme import TextStyle
from pcaview.runtime.formatting import fixed

_ROWS, _COLUMNS, _CHOSEN, _FOLDS = 40, 5000, 50, 5
_TABLES = 30  # over which the honest accuracy is averaged: on 40 rows alone it varies widely
_OFFERED = (50, 100, 300, 1000, 5000)


def _noise(random: np.random.Generator, rows: int, levels: Sequence[str]) -> Dataset:
    return Dataset(random.normal(size=(rows, _COLUMNS)), labels=np.arange(rows) % 2, levels=levels)


def _best_features(data: Dataset, among: int = _COLUMNS) -> Indices:
    """Those in which the means of the two groups differ most."""
    a, b = (data.x[data.groups == code, :among].mean(axis=0) for code in (0, 1))
    return np.argsort(np.abs(a - b))[-_CHOSEN:]


def _selected(data: Dataset, features: Indices) -> Dataset:
    return replace(data, x=data.x[:, features])


def _accuracy(training: Dataset, test: Dataset, pca: PCA | None = None) -> float:
    """Each test row is given the group whose mean is nearest in the score plot."""
    known, new = ((pca or training.pca).transform(each.x, 2) for each in (training, test))
    means = np.array([known[training.groups == code].mean(axis=0) for code in (0, 1)])
    return float(
        np.mean(np.linalg.norm(new[:, None] - means, axis=2).argmin(axis=1) == test.groups)
    )


def _cross_validated(
    data: Dataset, score: Callable[[Dataset, Dataset], float] = _accuracy
) -> float:
    folds = np.arange(data.rows) * _FOLDS // data.rows
    return float(
        np.mean([score(data.take(folds != at), data.take(folds == at)) for at in range(_FOLDS)])
    )


def _honest_accuracy(training: Dataset, test: Dataset) -> float:
    features = _best_features(training)
    return _accuracy(_selected(training, features), _selected(test, features))


class Leakage(Lesson):
    name, view = "leakage", "predict"
    offered, tables = _OFFERED[0], _TABLES

    def prepare(self) -> None:
        random, levels = np.random.default_rng(0), self.label("groups")
        self.noise = _noise(random, _ROWS, levels)
        chosen = {n: _selected(self.noise, _best_features(self.noise, n)) for n in _OFFERED}
        self.leaky = chosen[_COLUMNS]
        self.scores = {n: facing(data.scores, self.leaky.scores) for n, data in chosen.items()}
        self.claimed = _cross_validated(self.leaky)
        self.fresh = _selected(_noise(random, 200, levels), _best_features(self.noise))
        self.on_fresh = _accuracy(self.leaky, self.fresh)
        tables = (_noise(random, _ROWS, levels) for _ in range(_TABLES))
        self.honest = float(np.mean([_cross_validated(each, _honest_accuracy) for each in tables]))
        self.tumors = tumors = example("breast-cancer").take(slice(None, None, 5))
        self.fitted_on_all = _cross_validated(tumors, partial(_accuracy, pca=tumors.pca))
        self.fitted_on_training = _cross_validated(tumors)
        self.training = tumors.take(slice(len(tumors.x) // _FOLDS, None))
        self._points = Tween(0.9)

    def slides(self) -> list[Slide]:
        question = Question("guess", self.claimed, percentages(30))
        return [
            Slide("noise", self.draw_table),
            self.animated("folds", self.draw_folds, seconds=5),
            Slide("guess", self.draw_steps, question),
            Slide("select", self.draw_selected, Slider("offered", _OFFERED)),
            Slide("answer", self.draw_selected, question, enter=self.offer_all),
            self.animated("fresh", self.draw_fresh, seconds=4),
            self.animated("inside", self.draw_accuracies, seconds=1.5),
            self.animated("scaling", self.draw_refitting),
            Slide("takeaway", partial(self.draw_steps, label="right-steps")),
        ]

    def offer_all(self) -> None:
        self.offered = _COLUMNS

    def draw_table(self, canvas: Canvas, area: QRectF) -> None:
        noise = self.noise
        rows = [
            [noise.levels[group][-1], *map(fixed, row[:2]), "…", fixed(row[-1])]
            for group, row in zip(noise.groups[:10], noise.x, strict=False)
        ]
        draw_table(canvas, area, self.label("table"), rows)

    def draw_folds(self, canvas: Canvas, area: QRectF) -> None:
        theme, (test, training) = canvas.theme, self.label("folds")
        shown = 1 + round(self.progress * (_FOLDS - 1))
        for turn, strip in enumerate(stacked(area, *[1] * _FOLDS, gap=6)[:shown]):
            strip.setTop(
                strip.top() + draw_text(canvas, strip, f"{self.label('round')} {turn + 1}")
            )
            for fold, cell in enumerate(beside(strip, *[1] * _FOLDS, gap=3)):
                tested = fold == turn
                canvas.box(cell, theme.contrast if tested else theme.panel, theme.border, 3)
                color, style = (
                    (theme.background, TextStyle.STRONG)
                    if tested
                    else (theme.foreground, TextStyle.BODY)
                )
                canvas.text(cell.center(), test if tested else training, color, style, 0.5)

    def draw_steps(self, canvas: Canvas, area: QRectF, label: str = "steps") -> None:
        steps = self.label(label)
        for at, (words, box) in enumerate(
            zip(steps, stacked(area, *[1] * len(steps), gap=14), strict=True)
        ):
            canvas.box(box, canvas.theme.panel, canvas.theme.border, 6)
            inner = box.adjusted(
                6, (box.height() - text_height(words, box.width() - 12)) / 2, -6, 0
            )
            draw_text(canvas, inner, words, align=0.5)
            if at:
                tip = QPointF(box.center().x(), box.top())
                canvas.arrow(tip - QPointF(0, 14), tip, canvas.theme.foreground, 1.8)

    def draw_selected(self, canvas: Canvas, area: QRectF) -> None:
        points = self._points.toward(canvas, self.scores[self.offered])
        draw_scatter(canvas, area, points, data=self.noise)

    def draw_fresh(self, canvas: Canvas, area: QRectF) -> None:
        """The rows that chose the features stay as outlines, and the fresh rows drop in."""
        old, new = self.leaky.scores, self.leaky.pca.transform(self.fresh.x, 2).T
        plot = add_axes(
            canvas, draw_group_legend(canvas, area, self.fresh), bounds_of(old), COMPONENTS
        )
        plot.dots(old, 3.5, None, canvas.theme.muted)
        waiting = np.arange(self.fresh.rows) >= self.progress * self.fresh.rows
        draw_points(plot, new + np.outer((0, 1e3), waiting), self.fresh)

    def draw_accuracies(self, canvas: Canvas, area: QRectF) -> None:
        title, *names = self.label("accuracies")
        values = (self.claimed, self.honest, self.on_fresh, 0.5)
        draw_bar_chart(canvas, area, title, names, values, "{:.0%}".format, self.progress)

    def draw_refitting(self, canvas: Canvas, area: QRectF) -> None:
        before = self.tumors.scores
        after = facing(self.training.pca.transform(self.tumors.x, 2).T, before)
        plot = add_axes(
            canvas, draw_group_legend(canvas, area, self.tumors), bounds_of(before, 0.1), COMPONENTS
        )
        points = mix(before, after, self.progress)
        draw_points(plot, points, self.tumors)
        plot.segments(before, points, canvas.theme.foreground, 1.3)
