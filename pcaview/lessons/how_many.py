import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.scaling import Scaling
from pcaview.core.words import fixed, percent
from pcaview.lessons.lesson import Figures, Kind, Knob, Lesson, Step
from pcaview.lessons.tables import sample
from pcaview.live.workspace import Step as Change
from pcaview.model.frame import work_out
from pcaview.model.layout import Pixels, layout
from pcaview.model.rebuild import Rebuilder, rebuilder
from pcaview.model.rules import elbow
from pcaview.plotting.annotations.text import LINE
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.images import add_gallery, draw_image
from pcaview.plotting.layout import grid
from pcaview.plotting.theme import Type
from pcaview.views.rebuild import Rebuild
from pcaview.views.variance_plot import VariancePlot

_NOISE, _INK, _SHOWN = 4, 16, [0, 13, 6]  # noise and full ink are in grey levels


class HowMany(Lesson):
    name, title = "how-many", "How many components?"
    question = "When is enough enough?"
    yours = (
        "variance",
        "Your table's variance. Drag either handle: how many components would you keep?",
    )

    def prepare(self) -> None:
        frame = work_out(sample("digits"))
        raw = work_out(sample("digits", scaling=Scaling.CENTER)).analysis
        self.pca, self.clean, pixels = (
            frame.analysis.pca,
            rebuilder(frame.analysis, 0),
            layout(frame),
        )
        self.noisy = rebuilder(raw, _NOISE / np.sqrt(raw.pca.variances.mean()))
        assert isinstance(pixels, Pixels)
        self.pixels = pixels

    def steps(self) -> list[Step]:
        variance, rebuild, pca = VariancePlot(self.workspace), Rebuild(self.workspace), self.pca
        guess, best = (
            Knob("guess", 1, pca.possible, 1, "{:.0f}".format),
            int(self.noisy.errors.argmin()),
        )
        errors = self.noisy.errors

        def slide_k(start: int, end: int, share: float) -> None:
            self.workspace.show(Change.MOVING, keep=round(start + (end - start) * share))

        return [
            Step(
                Kind.PREDICT,
                f"A digit has 64 pixels, of which {pca.possible} vary. How many components keep "
                "90% of the variance?",
                self.draw_digits,
                "After the last lesson the class will expect a handful.",
                knob=guess,
                enter=lambda: self.use(sample("digits"), keep=1),
            ),
            Step(
                Kind.TRY,
                "Drag the blue handle and watch the digits come back. Where do the bars level off?",
                variance.draw,
                "The digits can be read long before 90%. The share is not the only thing that "
                "matters.",
                self.storage,
                lambda canvas, area: self.draw_rebuilt(canvas, area, self.clean, "Original"),
                demo=lambda t: slide_k(1, 20, t),
            ),
            Step(
                Kind.REVEAL,
                "The last few percent cost many components. The elbow rule would stop far sooner.",
                variance.draw,
                "No rule is the right one. Choose k for what the components are to be used for.",
                lambda: [("For 95%", str(pca.count(0.95))), ("By the elbow", str(elbow(pca).k))],
                knob=guess.beside(pca.count(0.9)),
                enter=lambda: self.workspace.show(keep=0.9),
            ),
            Step(
                Kind.TRY,
                "Noise is added, with the dashed error. Which number of components, k, best "
                "undoes it?",
                lambda canvas, area: rebuild.draw_errors(canvas, area, self.noisy),
                "The dashed line is the error of the noisy table itself. Keeping everything "
                "keeps the noise.",
                lambda: [("Components", str(self.frame.k))],
                lambda canvas, area: self.draw_rebuilt(canvas, area, self.noisy, "Noisy"),
                enter=lambda: self.use(sample("digits", scaling=Scaling.CENTER), keep=pca.possible),
                demo=lambda t: slide_k(pca.possible, 2, t),
            ),
            Step(
                Kind.REVEAL,
                f"Fewer can be better: {best} components keep the digits and leave most noise "
                "behind.",
                lambda canvas, area: rebuild.draw_errors(canvas, area, self.noisy),
                "Noise spreads evenly over all components, while the digits crowd into the first "
                "few.",
                lambda: [
                    (f"Error at k = {k}", fixed(errors[k], 1)) for k in (2, best, pca.possible)
                ],
                lambda canvas, area: self.draw_rebuilt(canvas, area, self.noisy, "Noisy"),
                enter=lambda: self.workspace.show(keep=best),
            ),
        ]

    def storage(self) -> Figures:
        rebuilt = self.clean.rebuild(_SHOWN, self.frame.k)
        return [
            ("Numbers stored", f"{rebuilt.stored:,}"),
            ("Storage needed", percent(rebuilt.stored / rebuilt.cells, 0)),
        ]

    def draw_digits(self, canvas: Canvas, area: QRectF) -> None:
        gallery = add_gallery(canvas, area)
        for row, cell in zip(self.clean.x, grid(area, 21, 7, 6), strict=False):
            draw_image(gallery, cell, self.pixels.image(row) / _INK, signed=False)

    def draw_rebuilt(self, canvas: Canvas, area: QRectF, made: Rebuilder, before: str) -> None:
        rebuilt = made.rebuild(_SHOWN, self.frame.k)
        side = area.width() / len(_SHOWN)
        area.setHeight(2 * (side + LINE))
        gallery = add_gallery(canvas, area)
        for down, (name, rows) in enumerate(
            ((before, rebuilt.noisy), ("Rebuilt", rebuilt.rebuilt))
        ):
            corner = area.topLeft() + QPointF(0, down * (side + LINE))
            canvas.text(corner + QPointF(0, LINE / 2), name, canvas.theme.muted, Type.SMALL)
            for across, row in enumerate(rows):
                cell = QRectF(corner.x() + across * side, corner.y() + LINE, side - 3, side - 3)
                draw_image(gallery, cell, self.pixels.image(row) / _INK, signed=False)
