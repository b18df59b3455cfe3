"""Cross-validated accuracy against k, and the predictions at the kept k."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.core.learning.prediction import FOLDS, Curve
from pcaview.live.cached_result import Outcome
from pcaview.live.workspace import Workspace
from pcaview.model.document.learning_states import PredictPlots
from pcaview.model.document.scene import Scene
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.predict import Prediction, prediction, target
from pcaview.plotting.annotations.layer import AnnotationLayer, polyline
from pcaview.plotting.axes.axis_item import NUMBERS, PERCENTAGES, STACKED, WHOLE_NUMBERS
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.legend import LegendSymbol, draw_legend, draw_line_symbol
from pcaview.plotting.interaction.handle import Tooltip, around
from pcaview.plotting.layout import beside, stacked
from pcaview.plotting.theme import GAP, ROOM, TextStyle, Theme, faded
from pcaview.runtime.formatting import counted, fixed, percent
from pcaview.views.base import ViewAction, run_again, table_action
from pcaview.views.parts.async_view import AsyncView, duration
from pcaview.views.parts.predicted_plot import Predicted, PredictedPlot
from pcaview.views.parts.scree_plot import add_k_line


@dataclass(frozen=True)
class _Series:
    name: str
    ks: Vector
    curve: Curve
    color: str
    symbol: str  # a symbol of pyqtgraph's; a level line has none

    def along(self, values: Vector) -> Matrix:
        return np.array([self.ks, np.resize(values, len(self.ks))])


class PredictView(AsyncView[Prediction]):
    name, title = "predict", "Predict"
    options = ("target", "predictor", "predict_plots")

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.predicted = PredictedPlot(workspace)

    def job(self, snapshot: Snapshot) -> tuple[Hashable, Callable[[Snapshot], Prediction]]:
        groups = tuple(snapshot.document.groups.items())
        return (target(snapshot), snapshot.scene.predict.predictor, groups), prediction

    @property
    def _out_of_fold(self) -> Outcome[Predicted] | None:
        """For a numeric target, once its curves are up to date."""
        outcome = self.outcome
        if not outcome.value or outcome.working or outcome.value.classes:
            return None
        return self.predicted.outcome(outcome.value)

    def hint(self) -> str:
        found = self.outcome.value
        if found and self._plots(found) is PredictPlots.PREDICTED:
            return "Each row is predicted by a model that was fitted without it."
        return (
            f"The bands show one standard deviation over {FOLDS} cross-validation folds."
            if found
            else ""
        )

    def commands(self) -> list[ViewAction]:
        if (outcome := self._out_of_fold) and outcome.error:
            return [run_again(self.workspace)]
        if not (found := self.outcome.value):
            return super().commands()
        k = _enough(found)
        keep = partial(self.workspace.update, Scene, keep=k)
        suggested = ViewAction(f"Keep {counted(k, 'component')}", keep, "check", primary=True)
        return [table_action(self.workspace, "prediction"), *[suggested] * (k != self.snapshot.k)]

    def remarks(self) -> list[str]:
        if not (found := self.outcome.value):
            return []
        tried, k = found.validation, _enough(found)
        components, columns = (c.mean[tried.enough] for c in (tried.components, tried.columns))
        measure = "an accuracy" if found.classes else "a mean R² over the folds"
        remarks = [
            f"{counted(k, 'component')} {'give' if k > 1 else 'gives'} {measure} of "
            f"{_score(found, components)}, which is within one standard error of the best. The "
            f"best {f'{k} features give' if k > 1 else 'feature gives'} {_score(found, columns)}, "
            f"all {found.features:,} give {_score(found, tried.everything.mean[0])}, and guessing "
            f"gives {_score(found, tried.guessing)}.",
            "Imputation, scaling, PCA and feature selection are fitted to the training rows of "
            "each fold only, so there is no leakage.",
        ]
        if found.target in self.snapshot.features:
            remarks[1] += (
                " The target is removed from the features here, but not in the other tabs."
            )
        if (outcome := self._out_of_fold) and outcome.value:
            remarks.insert(0, outcome.value.found.describe())
        best = int(tried.components.mean.argmax())
        if tried.components.mean[best] - tried.components.deviation[best] <= tried.guessing:
            remarks.insert(
                0, f"No number of components predicts {found.target} clearly better than guessing."
            )
        return remarks

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        if found := self.outcome.value:
            series, rest = _series(found, canvas.theme), self._draw_predicted(canvas, area, found)
            if rest:
                scores, times = stacked(rest, 2.3, 1, gap=GAP)
                self._draw_scores(canvas, scores, found, series)
                self._draw_times(canvas, times, found, series)
        self.draw_state(canvas, area)

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        if (found := self.outcome.value) and (rest := self._draw_predicted(canvas, area, found)):
            self._draw_scores(canvas, rest, found, _series(found, canvas.theme))
        self.draw_state(canvas, area)

    def _plots(self, found: Prediction) -> PredictPlots:
        return PredictPlots.CURVES if found.classes else self.scene.predict.plots

    def _draw_predicted(self, canvas: Canvas, area: QRectF, found: Prediction) -> QRectF | None:
        """Returns the room that is left for the curves."""
        if (plots := self._plots(found)) is PredictPlots.CURVES:
            return area
        rest, place = beside(area, 1, 1, gap=ROOM) if plots is PredictPlots.BOTH else (None, area)
        if (outcome := self._out_of_fold) and outcome.value:
            self.predicted.draw(canvas, place, outcome.value)
        elif outcome:
            self.waiting(canvas, place, outcome.error or "Calculating…")
        return rest

    def _draw_scores(
        self, canvas: Canvas, area: QRectF, found: Prediction, series: list[_Series]
    ) -> None:
        tried, rows = found.validation, counted(found.rows, "row")
        rows = f"a sample of {rows} out of {found.sampled_from:,}" if found.sampled_from else rows
        area = canvas.heading(area, f"Predicting {found.target}", f"by {found.model}, on {rows}")
        area = draw_legend(canvas, area, _symbols(canvas, series))
        low = min((each.curve.mean - each.curve.deviation).min() for each in series)
        high = min(max((each.curve.mean + each.curve.deviation).max() for each in series), 1)
        # One extreme R² must not flatten the rest.
        low = max(low, 0 if found.classes else min(-1, high - 1))
        margin = max(high - low, 0.02) * 0.07
        bounds = (*series[0].ks, low - margin, high + margin)
        measure, ticks = ("Accuracy", PERCENTAGES) if found.classes else ("R²", NUMBERS)
        titles = "", f"{measure} on test rows"
        zoom, theme = self.zoom("scores", x="k"), canvas.theme
        view = add_plot(
            canvas,
            zoom,
            area,
            bounds,
            titles,
            x_ticks=WHOLE_NUMBERS,
            y_ticks=replace(ticks, width=STACKED.width),
            limits=bounds,
        )
        for each in series:
            mean, deviation = each.curve.mean, each.curve.deviation
            top, bottom = each.along(np.minimum(mean + deviation, 1)), each.along(mean - deviation)
            fill = faded(each.color, 0.14 if each.symbol else 0.07)
            view.curve(np.hstack([top, bottom[:, ::-1]]), None, fill=fill)
        for each in series:
            _draw_line(view, each.along(each.curve.mean), each)
        view.line((0, tried.guessing), 0, theme.muted, 1)
        chance = view.pixel(view.right, tried.guessing) - QPointF(4, 9)
        if view.area.contains(chance):
            view.overlay.text(chance, "guessing", theme.muted, TextStyle.SMALL, 1)
        _draw_diamond(view.overlay, view.pixel(_enough(found), tried.components.mean[tried.enough]))
        _add_tooltip(view, found, series)
        most, k = int(tried.ks[-1]), self.snapshot.k
        add_k_line(view, self.workspace, most, 0.85)
        foot = view.pixel(min(k, most) + 0.5, view.bottom)
        right = foot.x() > view.area.center().x()
        at = foot + QPointF(-6 if right else 6, -10)
        view.overlay.text(at, f"{k:,} kept", theme.accent, TextStyle.SMALL, right)

    def _draw_times(
        self, canvas: Canvas, area: QRectF, found: Prediction, series: list[_Series]
    ) -> None:
        aside = f"The PCA itself takes another {duration(found.validation.pca_seconds)}."
        area = canvas.heading(area, "Time to fit the model", aside)
        longest = max(each.curve.seconds.max() for each in series) * 1000
        titles = "Number of components or features (k)" if area.width() > 320 else "k", "ms"
        bounds = (*series[0].ks, 0, longest * 1.12)
        zoom = self.zoom("times", x="k")
        view = add_plot(
            canvas,
            zoom,
            area,
            bounds,
            titles,
            x_ticks=WHOLE_NUMBERS,
            y_ticks=STACKED,
            limits=bounds,
        )
        for each in series:
            _draw_line(view, each.along(each.curve.seconds * 1000), each)
        _add_tooltip(view, found, series)


def _enough(found: Prediction) -> int:
    return int(found.validation.ks[found.validation.enough])


def _score(found: Prediction, value: float) -> str:
    return percent(value) if found.classes else fixed(value, 3)


def _series(found: Prediction, theme: Theme) -> list[_Series]:
    """From back to front. The first spans the plot."""
    tried, ks = found.validation, found.validation.ks.astype(float)
    span, everything = np.array([0.4, ks[-1] + 0.75]), f"All {counted(found.features, 'feature')}"
    return [
        _Series(everything, span, tried.everything, theme.muted, ""),
        _Series("Best k features", ks, tried.columns, theme.contrast, "s"),
        _Series("First k components", ks, tried.components, theme.accent, "o"),
    ]


def _draw_line(plot: Plot, points: Matrix, series: _Series) -> None:
    plot.curve(points, series.color, 1.8, dashed=not series.symbol)
    if series.symbol:
        fill = series.color if series.symbol == "o" else plot.canvas.theme.background
        plot.dots(points, 2.6, fill, series.color, series.symbol)


def _draw_diamond(layer: AnnotationLayer, at: QPointF) -> None:
    corners = (at + QPointF(*corner) for corner in ((0, 7), (7, 0), (0, -7), (-7, 0), (0, 7)))
    layer.path(polyline(*corners), layer.theme.accent, layer.theme.foreground, 1.2)


def _symbols(canvas: Canvas, series: list[_Series]) -> list[LegendSymbol]:
    def draw(each: _Series, at: QPointF) -> None:
        draw_line_symbol(canvas, each.color, not each.symbol, at)
        if each.symbol == "o":
            canvas.circle(at, 3, each.color)
        elif each.symbol:
            canvas.box(around(at, 2.6), canvas.theme.background, each.color)

    tip = "This is the smallest k whose result is within one standard error of the best."
    return [
        *(LegendSymbol(each.name, partial(draw, each)) for each in reversed(series)),
        LegendSymbol("Suggested k", partial(_draw_diamond, canvas), tip),
    ]


def _add_tooltip(view: Plot, found: Prediction, series: list[_Series]) -> None:
    ks = found.validation.ks

    def tip(pointer: QPointF) -> Tooltip:
        place, lines = int(np.abs(ks - view.data(pointer)[0]).argmin()), []
        for each in reversed(series):
            curve, at = each.curve, place if each.symbol else 0
            score = f"{_score(found, curve.mean[at])} ± {_score(found, curve.deviation[at])}"
            lines.append((each.name, f"{score}, {duration(curve.seconds[at])}"))
        return Tooltip(f"k = {ks[place]}", lines)

    view.add_gestures(tip=tip)
