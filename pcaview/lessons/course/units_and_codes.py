from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Indices, Matrix
from pcaview.core.pca import fit
from pcaview.core.scaling import Scaling
from pcaview.lessons.lesson import Figures, Knob, Lesson, Slide, SlideKind, percent_guess
from pcaview.lessons.tables import classes, neighbour_accuracy, sample
from pcaview.model.snapshot import resolve
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.bars import draw_bars
from pcaview.runtime.formatting import percent

_UNITS = {"its own unit": 1, "unit × 10": 10, "unit × 100": 100, "unit × 1,000": 1000}
_CODES = ((1, 2, 3), (1, 3, 2), (2, 1, 3))  # for setosa, versicolor and virginica


@dataclass(frozen=True, eq=False)
class _Result:
    points: Matrix
    figures: Figures
    share: float


class UnitsAndCodes(Lesson):
    name, title = "units-and-codes", "Units and codes"
    question = "Can a unit change the answer?"
    yours = (
        "loadings",
        "Your table's loadings. Does one column rule? Is any of them really a code?",
    )

    def prepare(self) -> None:
        wine, iris = resolve(sample("wine")), resolve(sample("iris"))
        self.x, self.names = wine.analysis.data.x, wine.features
        is_proline = np.array(self.names) == "proline"
        self.by_unit = [
            self.analysed(self.x / np.where(is_proline, divisor, 1), Scaling.CENTER, classes(wine))
            for divisor in _UNITS.values()
        ]
        self.standard = self.analysed(self.x, Scaling.STANDARD, classes(wine))
        length = iris.table.values("petal length (cm)")
        self.coded = [np.array([length, np.array(codes)[classes(iris)]]) for codes in _CODES]

    def analysed(self, x: Matrix, scaling: Scaling, labels: Indices) -> _Result:
        pca = fit(x, scaling)
        scores, heaviest = pca.transform(x, 2), np.abs(pca.components[0]).argmax()
        figures = [
            ("PC1 keeps", percent(pca.explained_variance_ratio[0])),
            ("Heaviest in PC1", self.names[heaviest]),
            ("Told apart", percent(neighbour_accuracy(scores, labels), 0)),
        ]
        return _Result(scores.T, figures, float(pca.explained_variance_ratio[0]))

    def steps(self) -> list[Slide]:
        guess, raw, titles = percent_guess(), self.by_unit[0], ("PC1", "PC2")
        unit = Knob("unit", 0, len(_UNITS) - 1, 1, lambda at: list(_UNITS)[int(at)])
        order = Knob("order", 0, 2, 1, lambda at: ", ".join(map(str, _CODES[int(at)])))
        return [
            Slide(
                SlideKind.PREDICT,
                f"Wines, with {len(self.names)} columns in their own units, not scaled. What "
                "share will PC1 keep?",
                self.draw_spreads,
                "The bars are the columns that spread widest. Let the class notice proline for "
                "itself.",
                knob=guess,
                enter=lambda: self.use(sample("wine")),
            ),
            Slide(
                SlideKind.REVEAL,
                "Nearly all, and that is bad news: PC1 is just proline, whose numbers spread "
                "widest.",
                lambda canvas, area: self.plot(canvas, area, raw.points, titles),
                "A high share is not a good result in itself.",
                lambda: raw.figures[1:2],
                knob=guess.beside(raw.share),
            ),
            Slide(
                SlideKind.TRY,
                "Write proline in a larger unit. The wines are the same, yet the map changes.",
                lambda canvas, area: self.plot(canvas, area, self.in_unit.points, titles),
                "Another column takes over. “Told apart” is how often a wine's five nearest on "
                "the map name its cultivar.",
                lambda: self.in_unit.figures,
                knob=unit,
            ),
            Slide(
                SlideKind.REVEAL,
                "Standardised, every column has an equal say, whatever its unit. The cultivars "
                "part.",
                lambda canvas, area: self.plot(canvas, area, self.standard.points, titles),
                "PC1 keeps far less, and the map is far better. This is why pcaview standardises "
                "at first.",
                lambda: [*self.standard.figures[::2], ("Unscaled, it was", raw.figures[2][1])],
            ),
            Slide(
                SlideKind.TRY,
                "Here species is coded as a number. Reorder the codes: PCA takes them for "
                "amounts, and PC1 changes.",
                self.draw_coded,
                "Any order is as good as another, so none of these results means anything. Use "
                "codes as colours.",
                lambda: [
                    ("PC1 keeps", percent(fit(self.in_order.T).explained_variance_ratio[0], 0))
                ],
                knob=order,
                enter=lambda: self.use(sample("iris")),
            ),
        ]

    @property
    def in_unit(self) -> _Result:
        return self.by_unit[int(self.values["unit"])]

    @property
    def in_order(self) -> Matrix:
        return self.coded[int(self.values["order"])]

    def draw_spreads(self, canvas: Canvas, area: QRectF) -> None:
        spreads = self.x.std(axis=0, ddof=1)
        order = np.argsort(-spreads)[:9]
        names = [self.names[at] for at in order]
        draw_bars(
            canvas,
            area,
            names,
            ["standard deviation, of the nine widest"],
            spreads[None, order],
            "{:.1f}".format,
        )

    def draw_coded(self, canvas: Canvas, area: QRectF) -> None:
        view = self.plot(canvas, area, self.in_order, ("petal length (cm)", "code"))
        pca = fit(self.in_order.T)
        ends = pca.inverse_transform(np.array([[-2.5], [2.5]]))
        view.curve(ends.T, canvas.theme.accent, 2)
