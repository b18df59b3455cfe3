"""Plots of the contributions, the supplementary columns and the correlation matrix."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Indices, Matrix
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics import contributions, correlation
from pcaview.model.statistics.supplementary import associations, centroids
from pcaview.plotting.annotations.text import LINE
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.bars import draw_bars, room_for
from pcaview.plotting.charts.heat_map import draw_heat_map
from pcaview.plotting.interaction.handle import Pointer
from pcaview.plotting.layout import beside, stacked
from pcaview.runtime.formatting import fixed, number, percent
from pcaview.views.base import Renderer
from pcaview.views.points.scatter import select

_MOST_BARS = 60


class StatisticsPlots(Renderer):
    def draw_contributions(self, canvas: Canvas, area: QRectF) -> None:
        snapshot, axes = self.snapshot, self.snapshot.axes[:2]
        found = self.workspace.cached(
            "contributions", snapshot.components, axes, lambda: _largest(snapshot)
        ).value
        if found is None:
            return self.waiting(canvas, area)
        names = [snapshot.components.name(axis) for axis in axes]
        titles = [*(f"{name} contrib." for name in names), *(f"{name} cos²" for name in names)]
        parts = (beside if area.width() > 1000 else stacked)(area, 1, 1)
        for of_rows, part, (order, values) in zip((False, True), parts, found, strict=True):
            total = snapshot.analysis.pca.rows if of_rows else len(snapshot.features)
            order = order[: room_for(part.adjusted(0, LINE + 6, 0, 0))]
            aside = f"the {len(order)} of {total:,} that contribute most" * (len(order) < total)
            part = canvas.heading(part, "Rows" if of_rows else "Features", aside)
            labels = [
                snapshot.row_name(snapshot.rows[at]) if of_rows else snapshot.features[at]
                for at in order
            ]

            def pick(at: int, order: Indices = order) -> None:
                select(self.workspace, snapshot.row_set([order[at]]), Pointer(area.center()))

            values = values[:, : len(order)]
            reach = [values[:2].max()] * 2 + [1, 1]
            draw_bars(
                canvas, part, labels, titles, values, percent, reach, pick if of_rows else None
            )
        return None

    def draw_associations(self, canvas: Canvas, area: QRectF, indices: list[int]) -> None:
        snapshot, groups, cached = (
            self.snapshot,
            self.snapshot.mapping.groups,
            self.workspace.cached,
        )
        key = (tuple(indices), snapshot.table)
        found = cached(
            "associations", snapshot.components, key, lambda: associations(snapshot, indices)
        ).value
        if found is None:
            return self.waiting(canvas, area)
        if not found:
            text = (
                "There are no supplementary columns. To make one, click the heading of a column "
                "in the Data tab and change its role."
            )
            canvas.paragraph(area, text, centred=True)
            return None
        names = list(map(snapshot.components.name, indices))
        columns = [f"{each.column} ({'η²' if each.is_group else 'r'})" for each in found]
        if groups:
            area, below = stacked(area, min(len(found), 12) + 3, min(len(groups.present), 12) + 3)
            middles = cached(
                "centroids",
                snapshot.mapping,
                (snapshot.components, *indices),
                lambda: centroids(snapshot, groups, indices),
            ).value
            below = canvas.heading(below, f"Mean scores by {groups.column}")
            if middles and len(middles.codes) and len(middles.scores) == len(names):
                levels, reach = list(map(groups.name, middles.codes)), np.abs(middles.scores).max()
                write = fixed if 0.1 < reach < 1e4 else partial(number, digits=3)
                scale = self.color_scale("mean scores", reach, write)
                draw_heat_map(canvas, below, levels, names, middles.scores.T, scale)
        values = np.array([each.values for each in found])
        if values.shape[1] == len(names):
            draw_heat_map(
                canvas, area, columns, names, values, self.color_scale("associations", 1, fixed)
            )
        return None

    def draw_matrix(self, canvas: Canvas, area: QRectF, scaled: bool) -> None:
        snapshot, cached = self.snapshot, self.workspace.cached
        found = cached(
            "matrix", snapshot.analysis, snapshot.axes, lambda: correlation.covariances(snapshot)
        ).value
        tests = cached(
            "adequacy", snapshot.analysis, None, lambda: correlation.adequacy(snapshot.analysis)
        ).value
        if found is None:
            return self.waiting(canvas, area)
        sentences = [
            f"{found.note}." * bool(found.note),
            _describe_adequacy(snapshot, tests) if tests else "",
        ]
        height = max(canvas.paragraph(area, " ".join(sentences)), 2 * LINE)
        names = [snapshot.features[at] for at in found.features]
        values = found.correlation if scaled else found.covariance
        name, write = (
            ("correlations", fixed) if scaled else ("covariances", partial(number, digits=3))
        )
        scale = self.color_scale(name, float(np.abs(values).max()), write)
        draw_heat_map(canvas, area.adjusted(0, height + 4, 0, 0), names, names, values, scale)
        return None


def _largest(snapshot: Snapshot) -> list[tuple[Indices, Matrix]]:
    """For columns, then rows: those that contribute most, and their contributions and cos²."""
    axes, found = list(snapshot.axes[:2]), list[tuple[Indices, Matrix]]()
    for compute in (contributions.of_columns, contributions.of_rows):
        each = compute(snapshot.components, axes)
        weights = snapshot.components.variances[axes] @ each.shares
        order = np.argsort(-weights, kind="stable")[:_MOST_BARS]
        order = order[np.isfinite(weights[order])]
        found.append((order, np.vstack([each.shares[:, order], each.cos2[:, order]])))
    return found


def _describe_adequacy(snapshot: Snapshot, tests: correlation.SamplingAdequacy | str) -> str:
    if isinstance(tests, str):
        return tests
    weakest = int(tests.kmo_by_feature.argmin())
    p = "p < 0.001" if tests.p_value < 0.001 else f"p = {tests.p_value:.3f}"
    return (
        f"The KMO measure is {fixed(tests.kmo)} (under 0.5 is poor, and over 0.8 is good). It is "
        f"lowest for {snapshot.features[weakest]}, at {fixed(tests.kmo_by_feature[weakest])}. "
        f"Bartlett's test gives χ² = {number(tests.chi_squared, 5)}, df = "
        f"{tests.degrees_of_freedom:,}, {p}."
    )
