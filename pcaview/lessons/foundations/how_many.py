"""Handwritten digits, reconstructed from more and more components."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.scaling import Scaling
from pcaview.lessons.dataset import Dataset, example
from pcaview.lessons.geometry import mix
from pcaview.lessons.lesson import Lesson, Question, Slide, Slider
from pcaview.lessons.pictures.charts import draw_scree
from pcaview.lessons.pictures.images import digit_images, draw_images
from pcaview.lessons.pictures.scatter import add_axes, draw_label, draw_scatter, score_titles
from pcaview.model.statistics.component_rules import elbow
from pcaview.plotting.canvas import Canvas

_SHOWN = [0, 13, 6]
_NOISE = 4  # its standard deviation, where full ink is 16


class HowMany(Lesson):
    name, view = "how-many", "variance"
    k = 1

    def prepare(self) -> None:
        self.data = data = example("digits", Scaling.CENTER)
        self.needed, self.elbow = data.pca.count(0.9), elbow(data.pca).k
        noise = np.random.default_rng(0).normal(0, _NOISE, data.x.shape)
        self.noisy = replace(data, x=data.x + noise)
        self.counts = range(1, data.features + 1)
        self.errors = np.array(
            [np.mean((self.noisy.reconstruct(k) - data.x) ** 2) for k in self.counts]
        )
        self.best = self.counts[self.errors.argmin()]

    def slides(self) -> list[Slide]:
        question = Question("guess", self.needed, self.counts, "{}")
        return [
            Slide("digits", self.draw_digits),
            Slide("two", self.draw_scores),
            Slide("guess", self.draw_digits, question),
            Slide(
                "reconstruct",
                partial(self.draw_reconstructed, data=self.data),
                Slider("k", self.counts),
                lambda t: self.keep(1, 30, t),
                7,
            ),
            Slide("answer", self.draw_cumulative, question, partial(self.keep, 1, self.needed)),
            Slide("elbow", self.draw_elbow),
            Slide(
                "noise",
                partial(self.draw_reconstructed, data=self.noisy),
                Slider("k", self.counts),
                partial(self.keep, self.data.features, self.best),
                6,
            ),
            self.animated("denoise", self.draw_errors),
            Slide("takeaway", self.draw_cumulative, enter=partial(self.keep, 1, self.needed, 1)),
        ]

    def keep(self, start: int, end: int, share: float) -> None:
        self.k = round(mix(start, end, share))

    @property
    def share(self) -> float:
        return self.data.pca.cumulative[self.k - 1]

    @property
    def error(self) -> float:
        return self.errors[self.k - 1]

    def draw_digits(self, canvas: Canvas, area: QRectF) -> None:
        across = 4 if area.width() < 1.4 * area.height() else 6
        draw_images(
            canvas, area, digit_images(self.data.x[: across * (4 if across == 4 else 3)]), across
        )

    def draw_scores(self, canvas: Canvas, area: QRectF) -> None:
        draw_scatter(canvas, area, self.data.scores, score_titles(self.data), self.data)

    def draw_reconstructed(self, canvas: Canvas, area: QRectF, data: Dataset) -> None:
        rows = np.vstack([data.x[_SHOWN], data.reconstruct(self.k, _SHOWN)])
        titles = self.label("clean" if data is self.data else "noisy")
        draw_images(canvas, area, digit_images(rows), len(_SHOWN), titles)

    def draw_cumulative(self, canvas: Canvas, area: QRectF) -> None:
        plot = draw_scree(
            canvas, area, self.data.shares[:40], self.k, self.label("scree"), self.label("total")
        )
        plot.line((0, 0.9), 0, canvas.theme.contrast, 1.6, dashed=True)
        draw_label(plot, (plot.right, 0.9), "90%", canvas.theme.contrast, (0, -1))

    def draw_elbow(self, canvas: Canvas, area: QRectF) -> None:
        plot = draw_scree(canvas, area, self.data.shares[:40], self.elbow, self.label("scree"))
        tip = np.array([self.elbow + 0.6, self.data.shares[self.elbow] + 0.004])
        plot.overlay.arrow(
            plot.pixel(*(tail := tip + np.array([6, 0.03]))),
            plot.pixel(*tip),
            canvas.theme.foreground,
            2,
        )
        draw_label(plot, tail, self.label("elbow"), away=(1, 1))

    def draw_errors(self, canvas: Canvas, area: QRectF) -> None:
        theme, curve = canvas.theme, np.array([self.counts, self.errors])
        bounds = (0, len(self.counts) + 1, 0, 1.15 * self.errors.max())
        plot = add_axes(canvas, area, bounds, self.label("errors"), equal=False)
        plot.line((0, self.errors[-1]), 0, theme.contrast, 1.6, dashed=True)
        draw_label(
            plot,
            (len(self.counts) / 2, self.errors[-1]),
            self.label("before"),
            theme.contrast,
            (0, 1),
        )
        plot.curve(curve[:, : 2 + round(self.progress * len(self.counts))], theme.accent, 2.4)
        if self.progress == 1:
            plot.dots(curve[:, self.best - 1], 4, theme.accent)
            draw_label(plot, curve[:, self.best - 1], self.label("best"), theme.accent, (0, -1))
