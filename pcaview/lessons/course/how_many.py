import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.scaling import Scaling
from pcaview.lessons.lesson import Figures, Knob, Lesson, Slide, SlideKind
from pcaview.lessons.tables import sample
from pcaview.live.workspace import UndoStep
from pcaview.model.display.feature_layout import ImageFeatures, layout
from pcaview.model.document.scene import Scene
from pcaview.model.snapshot import resolve
from pcaview.model.statistics.component_rules import elbow
from pcaview.model.statistics.reconstruction import Reconstructor, reconstructor
from pcaview.plotting.annotations.text import LINE
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.images import add_gallery, draw_image
from pcaview.plotting.layout import grid
from pcaview.plotting.theme import TextStyle
from pcaview.runtime.formatting import fixed, percent
from pcaview.views.parts.scree_plot import ScreePlot
from pcaview.views.reconstruction import ReconstructionView

_NOISE, _INK, _SHOWN = 4, 16, [0, 13, 6]  # noise and full ink are in grey levels


class HowMany(Lesson):
    name, title = "how-many", "How many components?"
    question = "When is enough enough?"
    yours = (
        "variance",
        "Your table's variance. Drag either handle: how many components would you keep?",
    )

    def prepare(self) -> None:
        snapshot = resolve(sample("digits"))
        raw = resolve(sample("digits", scaling=Scaling.CENTER)).analysis
        self.pca, self.clean, pixels = (
            snapshot.analysis.pca,
            reconstructor(snapshot.analysis, 0),
            layout(snapshot),
        )
        self.noisy = reconstructor(raw, _NOISE / np.sqrt(raw.pca.variances.mean()))
        assert isinstance(pixels, ImageFeatures)
        self.pixels = pixels

    def steps(self) -> list[Slide]:
        variance, rebuild, pca = (
            ScreePlot(self.workspace),
            ReconstructionView(self.workspace),
            self.pca,
        )
        guess, best = (
            Knob("guess", 1, pca.possible, 1, "{:.0f}".format),
            int(self.noisy.errors.argmin()),
        )
        errors = self.noisy.errors

        def slide_k(start: int, end: int, share: float) -> None:
            self.workspace.update(Scene, UndoStep.MOVING, keep=round(start + (end - start) * share))

        return [
            Slide(
                SlideKind.PREDICT,
                f"A digit has 64 pixels, of which {pca.possible} vary. How many components keep "
                "90% of the variance?",
                self.draw_digits,
                "After the last lesson the class will expect a handful.",
                knob=guess,
                enter=lambda: self.use(sample("digits"), keep=1),
            ),
            Slide(
                SlideKind.TRY,
                "Drag the blue handle and watch the digits come back. Where do the bars level off?",
                variance.draw,
                "The digits can be read long before 90%. The share is not the only thing that "
                "matters.",
                self.storage,
                lambda canvas, area: self.draw_reconstruction(canvas, area, self.clean, "Original"),
                demo=lambda t: slide_k(1, 20, t),
            ),
            Slide(
                SlideKind.REVEAL,
                "The last few percent cost many components. The elbow rule would stop far sooner.",
                variance.draw,
                "No rule is the right one. Choose k for what the components are to be used for.",
                lambda: [("For 95%", str(pca.count(0.95))), ("By the elbow", str(elbow(pca).k))],
                knob=guess.beside(pca.count(0.9)),
                enter=lambda: self.workspace.update(Scene, keep=0.9),
            ),
            Slide(
                SlideKind.TRY,
                "Noise is added, with the dashed error. Which number of components, k, best "
                "undoes it?",
                lambda canvas, area: rebuild.draw_errors(canvas, area, self.noisy),
                "The dashed line is the error of the noisy table itself. Keeping everything "
                "keeps the noise.",
                lambda: [("Components", str(self.snapshot.k))],
                lambda canvas, area: self.draw_reconstruction(canvas, area, self.noisy, "Noisy"),
                enter=lambda: self.use(sample("digits", scaling=Scaling.CENTER), keep=pca.possible),
                demo=lambda t: slide_k(pca.possible, 2, t),
            ),
            Slide(
                SlideKind.REVEAL,
                f"Fewer can be better: {best} components keep the digits and leave most noise "
                "behind.",
                lambda canvas, area: rebuild.draw_errors(canvas, area, self.noisy),
                "Noise spreads evenly over all components, while the digits crowd into the first "
                "few.",
                lambda: [
                    (f"Error at k = {k}", fixed(errors[k], 1)) for k in (2, best, pca.possible)
                ],
                lambda canvas, area: self.draw_reconstruction(canvas, area, self.noisy, "Noisy"),
                enter=lambda: self.workspace.update(Scene, keep=best),
            ),
        ]

    def storage(self) -> Figures:
        rebuilt = self.clean.reconstruct(_SHOWN, self.snapshot.k)
        return [
            ("Numbers stored", f"{rebuilt.stored:,}"),
            ("Storage needed", percent(rebuilt.stored / rebuilt.cells, 0)),
        ]

    def draw_digits(self, canvas: Canvas, area: QRectF) -> None:
        gallery = add_gallery(canvas, area)
        for row, cell in zip(self.clean.x, grid(area, 21, 7, 6), strict=False):
            draw_image(gallery, cell, self.pixels.image(row) / _INK, signed=False)

    def draw_reconstruction(
        self, canvas: Canvas, area: QRectF, made: Reconstructor, before: str
    ) -> None:
        rebuilt = made.reconstruct(_SHOWN, self.snapshot.k)
        side = area.width() / len(_SHOWN)
        area.setHeight(2 * (side + LINE))
        gallery = add_gallery(canvas, area)
        for down, (name, rows) in enumerate(
            ((before, rebuilt.noisy), ("Rebuilt", rebuilt.reconstructed))
        ):
            corner = area.topLeft() + QPointF(0, down * (side + LINE))
            canvas.text(corner + QPointF(0, LINE / 2), name, canvas.theme.muted, TextStyle.SMALL)
            for across, row in enumerate(rows):
                cell = QRectF(corner.x() + across * side, corner.y() + LINE, side - 3, side - 3)
                draw_image(gallery, cell, self.pixels.image(row) / _INK, signed=False)
