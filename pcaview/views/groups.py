"""Whether the groups differ: their scores as box plots, and the tests."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Indices, Matrix, subsample
from pcaview.model.document.figure_style import PALETTE_COLORS
from pcaview.model.document.learning_states import GroupsState
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.group_tests import (
    ASSUMPTION,
    MOST_GROUPS,
    GroupTests,
    component_tests,
    describe_tests,
    group_tests,
    tested_column,
)
from pcaview.model.text_tables import TextTable
from pcaview.model.text_tables.groups import component_table, permanova_table
from pcaview.plotting.axes.axis_item import Ticks, widest
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.box_plots import draw_box_plots
from pcaview.plotting.charts.text_table import ROW_HEIGHT, draw_table
from pcaview.plotting.layout import beside, stacked
from pcaview.plotting.points.markers import marker_color
from pcaview.plotting.theme import GAP, blend, faded
from pcaview.views.base import ViewAction, table_action
from pcaview.views.parts.async_view import AsyncView
from pcaview.views.parts.component_tooltip import component_tooltip

_MOST_DOTS = 150  # in one group
_TALLEST, _FOOT = 150, 40  # pixels for a group, and for the ticks and the title
_MOST_TABLE_ROWS = 7
_WIDE = 800  # pixels, from which the two tables stand side by side


@dataclass(frozen=True, eq=False)
class _Group:
    code: int
    name: str
    quantiles: Matrix  # (5, two components)
    dots: Matrix  # (two components, some rows)


@dataclass(frozen=True, eq=False)
class _Result:
    tests: GroupTests | str
    groups: list[_Group]
    tables: list[TextTable]


class GroupsView(AsyncView[_Result]):
    name, title = "groups", "Groups"
    options = ("test", "x", "y")

    def job(self, snapshot: Snapshot) -> tuple[Hashable, Callable[[Snapshot], _Result]]:
        roles = tuple(snapshot.document.recipe.roles.items())
        return (
            tested_column(snapshot),
            snapshot.components,
            snapshot.table,
            snapshot.axes[:2],
            snapshot.k,
            roles,
        ), _computed

    def hint(self) -> str:
        return (
            f"Boxes span 50% of the scores, and whiskers 90%. Dots show up to {_MOST_DOTS} "
            "rows a group."
        )

    def commands(self) -> list[ViewAction]:
        found, column = self.outcome.value, tested_column(self.snapshot)
        copy = [table_action(self.workspace, "groups")] * bool(found and found.tables)
        if not found or isinstance(found.tests, str):
            return super().commands() + copy
        included = self.scene.groups.tested is not None
        toggle = partial(self.workspace.update, GroupsState, tested=None if included else column)
        return [ViewAction("Include in reports", toggle, "", included), *copy]

    def remarks(self) -> list[str]:
        if not (found := self.outcome.value):
            return []
        if isinstance(found.tests, str):
            return [found.tests]
        result, *others = describe_tests(found.tests)
        return [result, ASSUMPTION, *others]

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        if found := self.outcome.value:
            self._draw_boxes(canvas, self._draw_tables(canvas, area, found.tables), found)
        self.draw_state(canvas, area)

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        if found := self.outcome.value:
            self._draw_boxes(canvas, area, found)
        self.draw_state(canvas, area)

    def _draw_tables(self, canvas: Canvas, area: QRectF, tables: list[TextTable]) -> QRectF:
        """Along the bottom. Returns the room above."""
        if not tables:
            return area
        heights = [(min(len(table.rows), _MOST_TABLE_ROWS) + 3) * ROW_HEIGHT for table in tables]
        wide = area.width() > _WIDE
        height = min(max(heights) if wide else sum(heights), area.height() * 0.55)
        room = area.adjusted(0, area.height() - height, 0, 0)
        places = (
            beside(room, *(len(it.header) + 1 for it in tables))
            if wide
            else stacked(room, *heights, gap=0)
        )
        for table, place in zip(tables, places, strict=True):
            place = canvas.heading(place, table.title, table.note)
            draw_table(canvas, place, table.header, table.rows, table.bold)
        return area.adjusted(0, 0, 0, -height - GAP)

    def _draw_boxes(self, canvas: Canvas, area: QRectF, found: _Result) -> None:
        if not (groups := found.groups):
            canvas.paragraph(area, str(found.tests), centred=True)
            return
        theme, components = canvas.theme, self.snapshot.components
        colors = self.scene.style.group_colors.get(tested_column(self.snapshot), {})
        names, count = [group.name for group in reversed(groups)], len(groups)
        margin = min(widest(names) + 2 * GAP, area.width() * 0.3)
        area.setHeight(min(area.height(), count * _TALLEST + _FOOT))
        for which, place in enumerate(beside(area.adjusted(margin, 0, 0, 0), 1, 1)):
            axis = self.snapshot.axes[which]
            values = np.concatenate(
                [np.r_[it.dots[which], it.quantiles[:, which]] for it in groups]
            )
            plot = add_plot(
                canvas,
                f"groups {which}",
                place.adjusted(0 if which else -margin, 0, 0, 0),
                (*bounds_of(values[None]), -0.6, count - 0.4),
                (components.title(axis), ""),
                y_ticks=None if which else Ticks(names=names),
                inner=place.adjusted(0, 2, -1, -_FOOT),
            )
            plot.explain_titles(component_tooltip(components, axis))
            for at, group in enumerate(reversed(groups)):
                color, dots = (
                    marker_color(theme, colors.get(group.name, group.code % PALETTE_COLORS)),
                    group.dots[which],
                )
                dots = dots[
                    : 0 if len(dots) > 2.5 * abs(plot.scale[1]) else None
                ]  # or they hide the box
                pale = blend(theme.background, color, 0.6)
                draw_box_plots(plot, np.array([at]), group.quantiles[:, [which]], pale, lying=True)
                jitter = np.random.default_rng(at).uniform(-0.22, 0.22, len(dots))
                plot.dots([dots, at + jitter], 2.2 + (len(dots) < 15), faded(color, 0.8))


def _computed(snapshot: Snapshot) -> _Result:
    tests, by_component = group_tests(snapshot), component_tests(snapshot)
    tables = [] if isinstance(tests, str) else [permanova_table(tests)]
    tables += [component_table(snapshot, by_component)] * bool(by_component.found)
    name = tested_column(snapshot)
    return _Result(tests, _groups(snapshot, name) if name else [], tables)


def _groups(snapshot: Snapshot, name: str) -> list[_Group]:
    column, scores = snapshot.table.categories(name), snapshot.components.points(snapshot.axes[:2])
    codes = np.where(snapshot.analysis.fitted, column.codes[snapshot.rows], -1)
    present = np.unique(codes[codes >= 0]).tolist()

    def group(code: int, rows: Indices) -> _Group:
        quantiles = np.quantile(scores[:, rows], [0.05, 0.25, 0.5, 0.75, 0.95], axis=1)
        return _Group(code, column.levels[code], quantiles, scores[:, subsample(rows, _MOST_DOTS)])

    return (
        [group(it, np.flatnonzero(codes == it)) for it in present]
        if len(present) <= MOST_GROUPS
        else []
    )
