"""How many components to keep: the usual rules, each with what it suggests."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Vector
from pcaview.core.pca import Keep
from pcaview.live.workspace import Workspace
from pcaview.model.document.scene import Scene
from pcaview.model.document.view_states import ScreeState
from pcaview.model.statistics.component_rules import RetentionRule, parallel_analysis, quick_rules
from pcaview.plotting.annotations.text import LINE, wrapped
from pcaview.plotting.axes.axis_item import PERCENTAGES, WHOLE_NUMBERS
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.bars import draw_error_bars
from pcaview.plotting.charts.legend import LegendSymbol, draw_legend, draw_line_symbol
from pcaview.plotting.interaction.handle import Cursor, Handle
from pcaview.plotting.layout import beside, grid
from pcaview.plotting.theme import GAP, ROOM, TextStyle
from pcaview.runtime.formatting import percent
from pcaview.views.base import View, ViewAction
from pcaview.views.parts.scree_plot import (
    AXIS_TITLES,
    ScreePlot,
    add_k_line,
    add_variance_tooltip,
    draw_columns,
    in_sight,
)

# What each rule keeps, its colour among the groups', and whether its line is dashed.
_RULES = {
    "Elbow": ("Keep those before the scree plot becomes flat.", 8, True),
    "Kaiser": ("Keep those above the mean eigenvalue.", 2, False),
    "Broken stick": ("Keep those larger than random shares of the variance.", 3, True),
    "Parallel analysis": ("Keep those above 95% of random tables.", 1, False),
}
_CARD = 44  # pixels high, with one line of explanation
_MANY = 100  # components, among which the small ones are lost on a linear scale
_DECADES = 8  # on a logarithmic scale, at most


class ScreeView(View):
    name, title = "variance", "Scree"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.cumulative = ScreePlot(workspace)

    def hint(self) -> str:
        return "Click a rule to keep that many components, or drag either handle."

    def commands(self) -> list[ViewAction]:
        log = self._logarithmic
        return [
            ViewAction(
                "Log scale", lambda: self.workspace.update(ScreeState, log_scale=not log), "", log
            )
        ]

    @property
    def _logarithmic(self) -> bool:
        chosen = self.scene.scree.log_scale
        return (
            len(self.snapshot.analysis.pca.explained_variance_ratio) > _MANY
            if chosen is None
            else chosen
        )

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        pca, theme = self.snapshot.analysis.pca, canvas.theme
        parallel = self.workspace.cached(
            "parallel", pca, None, lambda: parallel_analysis(pca)
        ).value
        rules = [*quick_rules(pca), *[parallel] * isinstance(parallel, RetentionRule)]
        if theme.printed:
            self._print(canvas, area, [rule for rule in rules if isinstance(rule, RetentionRule)])
            return
        across = 3 if area.width() > 900 else 2
        down = -(-5 // across)
        room = (area.width() + GAP) / across - GAP - ROOM
        lines = max(len(wrapped(meaning, room, TextStyle.SMALL)) for meaning, *_ in _RULES.values())
        plots = area.adjusted(0, 0, 0, -down * (_CARD + (lines - 1) * LINE + GAP) - GAP)
        scree, running = beside(plots, 1.2, 1)
        self.cumulative.draw(canvas, running)
        self._draw_scree(canvas, scree, [rule for rule in rules if isinstance(rule, RetentionRule)])

        places = iter(grid(area.adjusted(0, plots.height() + ROOM, 0, 0), 5, across, GAP))
        share = self.scene.keep if isinstance(self.scene.keep, float) else 0.95
        reached = pca.cumulative[-1] >= share - 1e-12
        suggestion = (
            f"keep {pca.count(share):,}"
            if reached
            else f"more than {len(pca.explained_variance_ratio):,}"
        )
        meaning = f"Keep the fewest that explain {percent(share, 0)}."
        self._draw_card(
            canvas, next(places), "Threshold", meaning, suggestion, share, theme.contrast, True
        )
        for rule in rules:
            if isinstance(rule, RetentionRule):
                meaning, group, dashed = _RULES[rule.name]
                self._draw_card(
                    canvas,
                    next(places),
                    rule.name,
                    meaning,
                    _suggestion(rule),
                    rule.k,
                    theme.group(group),
                    dashed,
                )
        if parallel is None:
            self.waiting(canvas, next(places), "Running parallel analysis…")
        elif isinstance(parallel, str):
            canvas.paragraph(next(places), parallel, type_=TextStyle.SMALL, centred=True)

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        printed = canvas.theme.printed
        area = canvas.footnote(area, self._footnote) if printed else area
        self.cumulative.draw(canvas, area, headed=not printed)

    @property
    def _footnote(self) -> str:
        intervals = self.intervals and not self.snapshot.components.rotated
        return (
            f"The line is the cumulative share. {self.cumulative.summary}"
            + " The others have faint bars."
            * (self.snapshot.k < len(self.snapshot.analysis.pca.eigenvalues))
            + " Error bars are 95% bootstrap intervals." * bool(intervals)
        )

    def _print(self, canvas: Canvas, area: QRectF, rules: list[RetentionRule]) -> None:
        """With a legend in place of the cards, which are buttons."""

        def symbol(rule: RetentionRule) -> LegendSymbol:
            _, group, dashed = _RULES[rule.name]
            color = canvas.theme.group(group)
            draw: Callable[[QPointF], object] = partial(draw_line_symbol, canvas, color, dashed)
            if rule.name == "Elbow":
                draw = partial(
                    canvas.circle, radius=5.5, fill=None, edge=color, width=2, dashed=True
                )
            return LegendSymbol(f"{rule.name} ({_suggestion(rule)})", draw)

        note = self._footnote.replace("The line", "The line on the right")
        area = draw_legend(canvas, canvas.footnote(area, note), [*map(symbol, rules)])
        scree, running = beside(area, 1, 1)
        self._draw_scree(canvas, scree, rules)
        self.cumulative.draw(canvas, running, headed=False)

    def _draw_scree(self, canvas: Canvas, area: QRectF, rules: list[RetentionRule]) -> None:
        pca, log, zoom = self.snapshot.analysis.pca, self._logarithmic, self.zoom("scree", y="")

        def heights(shares: Vector) -> Vector:
            return (
                np.log10(shares.clip(pca.explained_variance_ratio[0] / 10**_DECADES))
                if log
                else shares
            )

        whole, usual = self.cumulative.ranges(canvas)
        left, right = zoom.seen_across(whole, usual)
        numbers = in_sight(left, right, len(pca.explained_variance_ratio))
        tops = heights(pca.explained_variance_ratio)
        high = tops[min(max(math.ceil(left - 0.38), 1), len(tops)) - 1]  # of the first bar in sight
        found = None if self.snapshot.components.rotated else self.intervals
        ends = heights(found.ratios) if found else None
        high = high if ends is None or left > 1 else max(high, ends.max())
        # A component with no variance, but for rounding, does not stretch the axis.
        low = tops[numbers - 1].min(
            where=tops[numbers - 1] > tops[0] - _DECADES + 0.01, initial=high
        )
        span = (low - 0.3, high + 0.04 * (high - low) + 0.04) if log else (0, high * 1.06)
        subtitle = f"Each bar is a component's share of the variance{' (log scale)' * log}."
        subtitle += " Error bars are 95% bootstrap intervals." * bool(found)
        printed = canvas.theme.printed
        view = add_plot(
            canvas,
            zoom,
            area if printed else canvas.heading(area, "Scree plot", subtitle),
            (*usual, *span),
            (AXIS_TITLES[0], (AXIS_TITLES[1] + " (log scale)" * log) * printed),
            x_ticks=WHOLE_NUMBERS,
            y_ticks=replace(PERCENTAGES, log=log),
            limits=(*whole, *span),
        )
        draw_columns(view, tops, self.snapshot.k)
        if ends is not None:
            draw_error_bars(view, np.arange(ends.shape[1]) + 1, ends, 0.15)
        for rule in rules:
            _, group, dashed = _RULES[rule.name]
            color, hot = canvas.theme.group(group), canvas.hot == ("rule", rule.name)
            # The elbow's chord says nothing once cut short, so the bend is marked instead.
            if rule.name == "Elbow" and rule.k < len(tops):
                view.overlay.circle(
                    view.pixel(rule.k + 1, tops[rule.k]), 7, None, color, 2 + hot, True
                )
            elif rule.name != "Elbow":
                some = numbers[numbers <= len(rule.curve)]
                view.curve(
                    [some, heights(rule.curve[some - 1])], color, 3.2 if hot else 1.8, dashed
                )
        add_variance_tooltip(view, pca)
        add_k_line(view, self.workspace, len(tops), 0.3)

    def _draw_card(
        self,
        canvas: Canvas,
        place: QRectF,
        name: str,
        meaning: str,
        suggestion: str,
        keep: Keep,
        color: str,
        dashed: bool,
    ) -> None:
        theme, hot = canvas.theme, False
        if keep:
            handle = Handle(
                ("rule", name),
                place,
                Cursor.PointingHandCursor,
                click=lambda _: self.workspace.update(Scene, keep=keep),
                anchor=place.center(),
            )
            hot = canvas.add_handle(handle)
        agrees = bool(keep) and self.snapshot.analysis.pca.count(keep) == self.snapshot.k
        canvas.box(place, theme.grid if hot else None, theme.accent if agrees else theme.border, 6)
        at = place.topLeft() + QPointF(GAP, 14)
        if name == "Elbow":
            canvas.circle(at + QPointF(8, 0), 5.5, None, color, 2, dashed)
        else:
            canvas.line(at, at + QPointF(17, 0), color, 2, dashed)
        said = canvas.text(
            QPointF(place.right() - GAP, at.y()), suggestion, theme.accent, TextStyle.STRONG, 1
        )
        canvas.text(
            at + QPointF(23, 0), name, type_=TextStyle.STRONG, width=said.left() - at.x() - 27
        )
        canvas.paragraph(place.adjusted(GAP, LINE + 7, -GAP, 0), meaning, None, TextStyle.SMALL)


def _suggestion(rule: RetentionRule) -> str:
    return f"{rule.k:,} or more" if rule.at_least else f"keep {rule.k or 'none'}"
