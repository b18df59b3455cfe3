import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Indices, Matrix
from pcaview.core.pca import PCA, fit
from pcaview.core.scaling import Scaling
from pcaview.lessons.lesson import Knob, Lesson, Slide, SlideKind, percent_guess
from pcaview.lessons.tables import classes, sample
from pcaview.model.snapshot import resolve
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.bars import draw_bars
from pcaview.plotting.theme import TextStyle
from pcaview.runtime import progress
from pcaview.runtime.formatting import percent

_K, _FITTED, _TESTED, _DRAWS = 15, 30, 10, 150


def _kept(pca: PCA, x: Matrix) -> float:
    return float((pca.transform(x, _K) ** 2).sum() / (pca.scaled(x) ** 2).sum())


class Leakage(Lesson):
    name, title = "leakage", "Leakage"
    question = "May PCA see the test rows?"
    yours = (
        "predict",
        "Your table, tested properly: every step is fitted on the training rows alone.",
    )

    def prepare(self) -> None:
        snapshot = resolve(sample("digits"))
        x, labels, random = (
            np.ascontiguousarray(snapshot.analysis.data.x),
            classes(snapshot),
            np.random.default_rng(0),
        )
        trials = []
        for draw in range(_DRAWS):
            progress.report("Preparing the lesson", draw / _DRAWS)
            with progress.unreported():
                trials.append(self.trial(x, labels, random.permutation(len(x))))
        # Each has one value for every number of leaked rows.
        self.claimed, self.fresh, self.accuracy = np.mean(trials, axis=0).T

    def trial(self, x: Matrix, labels: Indices, order: Indices) -> list[tuple[float, float, float]]:
        test, clean, fresh = order[:_TESTED], order[_TESTED:][:_FITTED], order[-100:]
        known, results = clean[_TESTED:], []  # the classifier never learns a test row's label
        for leaked in range(_TESTED + 1):
            pca = fit(x[[*test[:leaked], *clean[leaked:]]], Scaling.CENTER, keep=_K)
            gaps = pca.transform(x[test], _K)[:, None] - pca.transform(x[known], _K)
            right = labels[known][(gaps**2).sum(axis=2).argmin(axis=1)] == labels[test]
            results.append((_kept(pca, x[test]), _kept(pca, x[fresh]), float(right.mean())))
        return results

    def steps(self) -> list[Slide]:
        guess = percent_guess(low=0.5)
        leak = Knob("leaked", 0, _TESTED, 1, "{:.0f} leaked".format)
        gain = 100 * (self.accuracy[-1] - self.accuracy[0])
        return [
            Slide(
                SlideKind.PREDICT,
                f"{_K} components of {_FITTED} digits keep {percent(self.claimed[0], 0)} of "
                "other, test digits. And if those are in the fit?",
                lambda canvas, area: self.draw(canvas, area, 0, 1),
                f"Raw pixels, averaged over {_DRAWS} draws. “PCA never sees the labels, so it "
                "cannot cheat” is the belief to meet.",
                knob=guess,
                enter=lambda: self.use(sample("houses")),
            ),
            Slide(
                SlideKind.TRY,
                "Let test rows into the fit, one by one. The fit stays the same size, yet looks "
                "better.",
                lambda canvas, area: self.draw(canvas, area, int(self.values["leaked"]), 1),
                "Each leaked row replaces a clean one, so the gain does not come from having "
                "more data.",
                knob=leak,
            ),
            Slide(
                SlideKind.REVEAL,
                "The gain is an illusion: on fresh rows, the leaky fit does no better than the "
                "clean one.",
                lambda canvas, area: self.draw(canvas, area, _TESTED, 2),
                "The components have bent towards the very rows that are used to judge them.",
                lambda: [("Clean, on fresh rows", percent(self.fresh[0]))],
                knob=guess.beside(self.claimed[-1]),
            ),
            Slide(
                SlideKind.REVEAL,
                f"A classifier's accuracy is not inflated here: it moves {abs(gain):.1f} points. "
                "Still, fit on training rows only.",
                lambda canvas, area: self.draw(canvas, area, _TESTED, 2),
                "The harm is small in this case, and can be large when columns are chosen by the "
                "labels. The Predict view fits every step inside each fold.",
                lambda: [
                    ("Clean accuracy", percent(self.accuracy[0])),
                    ("Leaky accuracy", percent(self.accuracy[-1])),
                ],
            ),
        ]

    def draw(self, canvas: Canvas, area: QRectF, leaked: int, bars: int) -> None:
        theme, pitch = canvas.theme, min(area.width() / 15, 20)
        rows = (("Rows in the fit", _FITTED, leaked), ("Test rows", _TESTED, _TESTED))
        top = area.top()
        for name, count, orange in rows:
            canvas.text(QPointF(area.left(), top + 8), name, type_=TextStyle.STRONG)
            for at in range(count):
                centre = QPointF(area.left() + (at % 15 + 0.5) * pitch, top + 26 + at // 15 * 17)
                if at < orange:
                    canvas.box(QRectF(centre.x() - 6, centre.y() - 6, 12, 12), theme.contrast)
                else:
                    canvas.circle(centre, 6, theme.accent)
            top += 24 + -(-count // 15) * 17
        title = f"Variance kept by the {'leaky' if leaked else 'clean'} fit"
        area = canvas.heading(area.adjusted(0, top + 8 - area.top(), 0, 0), title)
        values = np.array([[self.claimed[leaked], self.fresh[leaked]][:bars]])
        draw_bars(canvas, area, ["test rows", "fresh rows"][:bars], [""], values, percent, [1])
