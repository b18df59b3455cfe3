"""A table becomes dots, four features become two, and then a tour of the Overview."""

from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.lessons.dataset import example, example_snapshot
from pcaview.lessons.geometry import mix, rotated_plane
from pcaview.lessons.lesson import Lesson, Question, Slide, percentages
from pcaview.lessons.pictures.charts import draw_bar_chart, draw_table
from pcaview.lessons.pictures.scatter import COMPONENTS, draw_biplot, draw_scatter, draw_vector
from pcaview.lessons.pictures.space import add_orbit_handle, draw_space
from pcaview.lessons.typesetting import draw_text
from pcaview.live.workspace import Workspace
from pcaview.plotting.axes.view_box import add_bare_plot
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.layout import grid, stacked
from pcaview.runtime.formatting import fixed
from pcaview.views.parts.scree_plot import ScreePlot
from pcaview.views.score_plot import ScorePlotView

_LISTED = [0, 160, 300, 60, 230, 330, 120, 200]  # rows of all three species
_FIRST_PAIR = [2, 0]  # flipper length and bill length
_SPIN = np.array([[-25, 15], [150, 22]])  # from and to


class FirstLook(Lesson):
    name, view = "first-look", "overview"

    def prepare(self) -> None:
        self.data, self.snapshot = example("penguins"), example_snapshot("penguins")
        self.angles = _SPIN[0]
        self.first = self.data.x[_LISTED[0]]

    def slides(self) -> list[Slide]:
        question = Question("guess", self.data.pca.cumulative[1], percentages())
        plain, variance = self.open_table(), self.open_table()
        return [
            Slide("table", self.draw_table),
            self.animated("dots", self.draw_dots, seconds=5),
            Slide(
                "three",
                self.draw_three,
                animation=lambda t: self.rotate(mix(_SPIN[0], _SPIN[1], t)),
                seconds=5,
            ),
            Slide("four", self.draw_pairs),
            Slide("variance", self.draw_variance),
            Slide("guess", self.draw_pairs, question),
            self.animated("answer", self.draw_projection, question, 5),
            Slide("extraction", self.draw_scores_table),
            Slide("unsupervised", self.draw_species),
            Slide("score-plot", ScorePlotView(plain).draw, workspace=plain),
            Slide("scree-plot", ScreePlot(variance).draw, workspace=variance),
            Slide("loadings", self.draw_loadings),
            Slide("arrows", partial(draw_biplot, data=self.data, names=self.label("features"))),
            Slide("takeaway", self.draw_species),
        ]

    def open_table(self) -> Workspace:
        document = self.snapshot.document.with_options(arrows=0)
        return Workspace(replace(self.snapshot, document=document), inline=True)

    def rotate(self, angles: Vector) -> None:
        self.angles = angles

    @property
    def plane(self) -> Matrix:
        return rotated_plane(np.eye(4)[_FIRST_PAIR], self.data.pca.components[:2], self.progress)

    @property
    def share(self) -> float:
        return self.data.share_along(self.plane)

    def draw_table(self, canvas: Canvas, area: QRectF) -> list[QRectF]:
        rows = [
            [f"{a:.1f}", f"{b:.1f}", f"{c:.0f}", f"{d:,.0f}"] for a, b, c, d in self.data.x[_LISTED]
        ]
        return draw_table(canvas, area, self.data.names, rows)

    def draw_scores_table(self, canvas: Canvas, area: QRectF) -> None:
        scores = enumerate(self.data.scores.T[_LISTED], 1)
        rows = [[str(number), *map(fixed, each)] for number, each in scores]
        draw_table(canvas, area, self.label("scores"), rows)

    def draw_dots(self, canvas: Canvas, area: QRectF) -> None:
        """The rows of the table move to their places in the plot, and then the others appear."""
        theme, points = canvas.theme, self.data.x.T[_FIRST_PAIR]
        shown = points[:, : round(self.phase(0.7, 1) * self.data.rows)]
        titles = [self.data.names[at] for at in _FIRST_PAIR]
        plot = draw_scatter(canvas, area, shown, titles, bounds=bounds_of(points), equal=False)
        x, y = points[:, _LISTED[0]]
        if (moved := self.phase(0.1, 0.7)) == 1:
            plot.curve([[plot.left, x, x], [y, y, plot.bottom]], theme.contrast, 1.6, dashed=True)
        elif not moved:
            canvas.box(area.adjusted(-4, -4, 4, 4), theme.background)
            self.draw_table(canvas, area)
        for at, row in enumerate(_LISTED):
            start = QPointF(area.left() + 4, area.top() + 62 + at * min(area.height() / 11, 26))
            place = mix(start, plot.pixel(*points[:, row]), moved)
            canvas.circle(place, 4, theme.accent if at else theme.contrast)

    def draw_three(self, canvas: Canvas, area: QRectF) -> None:
        order, names = [*_FIRST_PAIR, 1], self.label("features")
        draw_space(canvas, area, self.data.z[order], self.angles, names=[names[at] for at in order])
        add_orbit_handle(canvas, area, self.angles, self.rotate)

    def draw_pairs(self, canvas: Canvas, area: QRectF) -> None:
        names, cells = self.label("features"), grid(area.adjusted(32, 0, 0, -32), 9, 3, 3)
        for across, down in combinations(range(4), 2):
            points, cell = self.data.z[[across, down]], cells[3 * (down - 1) + across]
            plot = add_bare_plot(canvas, "pair", cell, bounds_of(points))
            plot.dots(points, 1.3, canvas.theme.muted)
            canvas.box(cell, None, canvas.theme.border)
        for at in range(3):
            draw_text(
                canvas, cells[6 + at].translated(0, cells[0].height() + 2), names[at], align=0.5
            )
            for line, word in enumerate(names[at + 1].split()):
                place = QPointF(area.left() + 7 + 14 * line, cells[3 * at].center().y())
                canvas.text(place, word, align=0.5, upright=True)

    def draw_variance(self, canvas: Canvas, area: QRectF) -> None:
        theme, points = canvas.theme, self.data.z[2:]
        plot = draw_scatter(canvas, area, points, self.label("features")[2:], ticks=None)
        arrows = (((1.7, 1.7), theme.accent, (-1, 1)), ((0.55, -0.55), theme.contrast, (1, -1)))
        for name, (tip, color, away) in zip(self.label("spreads"), arrows, strict=True):
            draw_vector(plot, -np.array(tip), color, width=3)
            draw_vector(plot, tip, color, name, 3, away)

    def draw_loadings(self, canvas: Canvas, area: QRectF) -> None:
        names, titles = self.label("features"), self.label("loadings")
        for at, part in enumerate(stacked(area, 1, 1)):
            draw_bar_chart(
                canvas, part, titles[at], names, self.data.pca.components[at], limits=(-0.5, 0.85)
            )

    def draw_projection(self, canvas: Canvas, area: QRectF) -> None:
        titles = COMPONENTS if self.progress == 1 else self.label("rotating")
        draw_scatter(
            canvas, area, self.plane @ self.data.z, titles, bounds=bounds_of(self.data.scores)
        )

    def draw_species(self, canvas: Canvas, area: QRectF) -> None:
        draw_scatter(canvas, area, self.data.scores, data=self.data)
