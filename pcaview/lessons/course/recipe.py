import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Matrix
from pcaview.core.scaling import Convention
from pcaview.lessons.lesson import Knob, Lesson, Slide, SlideKind
from pcaview.lessons.tables import sample, scaled
from pcaview.model.snapshot import resolve
from pcaview.plotting.annotations.formula import FormulaMatrix, draw_formula
from pcaview.plotting.annotations.text import LINE
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import TextStyle
from pcaview.runtime.formatting import fixed

_RAW, _SCALED, _TURNED = (
    ("height (cm)", "arm span (cm)"),
    ("height, standardised", "arm span, standardised"),
    ("PC1", "PC2"),
)
# Name, the line of numpy, the axes' titles, and what it does.
_STAGES = (
    (
        "Table",
        "X = np.loadtxt(…)",
        _RAW,
        "Slide through the recipe. It starts with the table as measured, far from zero.",
    ),
    (
        "Centre",
        "Z = X - X.mean(axis=0)",
        _RAW,
        "Take off each column's mean. The cloud moves to the origin and keeps its shape.",
    ),
    (
        "Scale",
        "Z = Z / Z.std(axis=0, ddof=1)",
        _SCALED,
        "Divide by each column's standard deviation, so that units no longer matter.",
    ),
    (
        "Covariance",
        "C = np.cov(Z.T)",
        _SCALED,
        "Sum up the cloud in one small matrix: how each column varies with each.",
    ),
    (
        "Eigenvectors",
        "V = np.linalg.eigh(C)[1][:, ::-1]",
        _SCALED,
        "The eigenvectors of that matrix point along the cloud and across it.",
    ),
    (
        "Rotate",
        "T = Z @ V",
        _TURNED,
        "Turn the cloud until the eigenvectors are the axes. The new coordinates are the scores.",
    ),
    (
        "Drop",
        "T[:, 1] = 0",
        _TURNED,
        "Drop the component with little variance. Only this step loses anything.",
    ),
    (
        "Rebuild",
        "Z1 = T @ V.T",
        _SCALED,
        "Turn back. Every row is now rebuilt from one number, and lies on the line.",
    ),
)
_ROTATED = 5


class Procedure(Lesson):
    name, title = "recipe", "The recipe"
    question = "What does the computer actually do?"
    yours = (
        "map",
        "The same recipe on your table. Its map is the plane that keeps most: any other keeps "
        "less.",
    )

    def prepare(self) -> None:
        snapshot = resolve(sample("heights", convention=Convention.R))
        x, z, self.vectors = (
            snapshot.analysis.data.x,
            scaled(snapshot),
            snapshot.components.loadings,
        )
        scores = z @ self.vectors.T
        clouds = (
            x,
            x - x.mean(axis=0),
            z,
            z,
            z,
            scores,
            scores * [1, 0],
            scores * [1, 0] @ self.vectors,
        )
        self.clouds = [cloud.T for cloud in clouds]

    def steps(self) -> list[Slide]:
        guess = Knob("guess", -1, 1, 0.05, fixed)
        stage = Knob("stage", 0, len(_STAGES) - 1, 1, lambda at: _STAGES[int(at)][0])
        before, after = (
            float(np.asarray(np.corrcoef(self.clouds[at]))[0, 1]) for at in (0, _ROTATED)
        )
        return [
            Slide(
                SlideKind.PREDICT,
                f"These columns have a correlation of {fixed(before)}. What will it be between "
                "PC1 and PC2?",
                lambda canvas, area: self.draw_stage(canvas, area, 2),
                "A common belief is that the components are “the correlated part”, and so "
                "correlated too.",
                knob=guess,
                enter=lambda: self.use(sample("heights")),
            ),
            Slide(
                SlideKind.TRY,
                lambda: _STAGES[self.stage][3],
                lambda canvas, area: self.draw_stage(canvas, area, self.stage),
                "Each click is one stage. Watch the off-diagonal cells vanish at Rotate.",
                aside=lambda canvas, area: self.draw_covariance(canvas, area, self.stage),
                knob=stage,
                formula=lambda _: [_STAGES[self.stage][1]],
            ),
            Slide(
                SlideKind.REVEAL,
                "After the rotation the covariance matrix is diagonal: the scores are "
                "uncorrelated.",
                lambda canvas, area: self.draw_stage(canvas, area, _ROTATED),
                "This holds for every table. The diagonal now holds the eigenvalues.",
                aside=lambda canvas, area: self.draw_covariance(canvas, area, _ROTATED),
                knob=guess.beside(after),
            ),
        ]

    @property
    def stage(self) -> int:
        return int(self.values["stage"])

    def draw_stage(self, canvas: Canvas, area: QRectF, stage: int) -> None:
        span: Matrix = (
            np.column_stack([self.clouds[0], [0, 0]]) if stage == 0 else self.clouds[min(stage, 2)]
        )
        view = self.plot(canvas, area, self.clouds[stage], _STAGES[stage][2], bounds_of(span, 0.15))
        if stage in (4, _ROTATED):
            for tip in (self.vectors if stage == 4 else np.eye(2)) * [[2.6], [1.2]]:
                view.overlay.arrow(view.pixel(0, 0), view.pixel(*tip), canvas.theme.foreground, 2.2)

    def draw_covariance(self, canvas: Canvas, area: QRectF, stage: int) -> None:
        canvas.paragraph(area, "Covariance matrix", type_=TextStyle.SMALL)
        cells = [
            [fixed(cell, 1 if stage < 2 else 2) for cell in row]
            for row in np.cov(self.clouds[stage])
        ]
        draw_formula(canvas, QRectF(area.left(), area.top() + LINE, 96, 40), [FormulaMatrix(cells)])
