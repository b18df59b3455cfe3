"""The recap, and questions about a biplot that the student has not seen."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.scaling import Scaling
from pcaview.lessons.dataset import Dataset, simulated
from pcaview.lessons.geometry import angle_of, mix, projected
from pcaview.lessons.lesson import Lesson, Question, Slide, Slider, percentages
from pcaview.lessons.pictures.charts import draw_bar_chart, draw_scree, draw_table
from pcaview.lessons.pictures.line import draw_line
from pcaview.lessons.pictures.scatter import draw_biplot
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import TextStyle

# Correlations among sunshine, rainfall, summer temperature and winter temperature.
_CORRELATIONS = [
    [1, -0.85, 0.3, 0.05],
    [-0.85, 1, -0.1, 0.15],
    [0.3, -0.1, 1, 0.8],
    [0.05, 0.15, 0.8, 1],
]
_MEANS, _DEVIATIONS = np.array([2100, 900, 22, 6]), np.array([400, 260, 4, 5])
_SUNSHINE, _RAINFALL, _WINTER = 0, 1, 3


class Checklist(Lesson):
    name, view = "checklist", "overview"
    k = 2

    def prepare(self) -> None:
        x = simulated(_CORRELATIONS, 40, seed=1).x * _DEVIATIONS + _MEANS
        self.data = data = Dataset(x, Scaling.STANDARD)
        self.towns = [data.scores[1].argmin(), x[:, _WINTER].argmin(), x[:, _RAINFALL].argmax()]
        self.hidden = 1 - data.pca.cumulative[1]

    def slides(self) -> list[Slide]:
        data = self.data
        scale = Question("scale", 0)
        town = Question("town", int(data.x[self.towns, _RAINFALL].argmax()))
        pair = Question("pair", int(data.correlations[_SUNSHINE, 1:].argmin()))
        hidden = Question("hidden", self.hidden, percentages())
        return [
            Slide("scale", self.draw_table, scale),
            self.animated("scale-answer", self.draw_deviations, scale, 1.5),
            Slide("hidden", self.draw_biplot, hidden),
            Slide("hidden-answer", self.draw_scree, hidden),
            Slide("how-many", self.draw_scree, Slider("k", range(1, data.features + 1))),
            Slide("town", partial(self.draw_biplot, named=True), town),
            self.animated("town-answer", self.draw_projections, town),
            Slide("pair", self.draw_biplot, pair),
            Slide("pair-answer", self.draw_pair, pair),
            Slide("limits", self.draw_biplot),
            Slide("takeaway", self.draw_biplot),
        ]

    @property
    def share(self) -> float:
        return self.data.pca.cumulative[self.k - 1]

    def draw_table(self, canvas: Canvas, area: QRectF) -> None:
        rows = [[f"{value:z,.0f}".replace("-", "−") for value in row] for row in self.data.x[:9]]
        draw_table(canvas, area, self.label("table"), rows)

    def draw_deviations(self, canvas: Canvas, area: QRectF) -> None:
        title, names = self.label("deviations"), self.label("table")
        draw_bar_chart(
            canvas, area, title, names, self.data.pca.scale, "{:.0f}".format, self.progress
        )

    def draw_scree(self, canvas: Canvas, area: QRectF) -> None:
        draw_scree(canvas, area, self.data.shares, self.k, self.label("scree"), self.label("total"))

    def draw_biplot(
        self, canvas: Canvas, area: QRectF, named: bool = False, marked: Sequence[int] = ()
    ) -> Plot:
        plot = draw_biplot(canvas, area, self.data, self.label("features"), marked=marked)
        for name, point in zip("ABC" * named, self.data.scores.T[self.towns], strict=False):
            plot.overlay.circle(plot.pixel(*point), 8, canvas.theme.foreground)
            plot.overlay.text(
                plot.pixel(*point), name, canvas.theme.background, TextStyle.STRONG, 0.5
            )
        return plot

    def draw_projections(self, canvas: Canvas, area: QRectF) -> None:
        plot = self.draw_biplot(canvas, area, True, [_RAINFALL])
        angle, towns = (
            angle_of(self.data.pca.components[:2, _RAINFALL]),
            self.data.scores[:, self.towns],
        )
        draw_line(plot, angle, canvas.theme.contrast, dashed=True)
        plot.segments(
            towns,
            feet := mix(towns, projected(towns, angle), self.progress),
            canvas.theme.foreground,
            1.6,
        )
        plot.dots(feet, 3.5, canvas.theme.foreground)

    def draw_pair(self, canvas: Canvas, area: QRectF) -> None:
        self.draw_biplot(canvas, area, marked=[_SUNSHINE, _RAINFALL])
