"""The warning that a few rows dominate a component."""

from collections.abc import Iterator

import numpy as np

from pcaview.core.arrays import Indices
from pcaview.model.findings.cells import find_extreme_values
from pcaview.model.findings.finding import (
    Finding,
    SuggestedFix,
    leaving_out,
    plotted_components,
    rough_percent,
    row_title,
    sampled,
)
from pcaview.model.findings.swapped_columns import find_swapped
from pcaview.model.kinds import MEASUREMENTS
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.formatting import listed

_FEWEST_ROWS = 8
_MOST_TO_LEAVE_OUT = 20  # more are a long tail, and not a few faulty rows
_DOMINANT = 0.4  # of a component's variance


def dominant_rows(snapshot: Snapshot) -> Iterator[Finding]:
    if snapshot.analysis.pca.rows < _FEWEST_ROWS:
        return
    for axis in plotted_components(snapshot):
        rows, held = _extreme_rows(snapshot, axis)
        if held >= _DOMINANT and not _is_a_group(snapshot, rows):
            if len(rows) > _MOST_TO_LEAVE_OUT:
                yield _long_tail(snapshot, axis, len(rows), held)
            elif not find_swapped(snapshot) and not {
                row for row, _, _ in find_extreme_values(snapshot)
            }.issuperset(rows.tolist()):
                yield _finding(snapshot, axis, rows, held)
            return


def _extreme_rows(snapshot: Snapshot, axis: int) -> tuple[Indices, float]:
    """The few rows far from the rest on a component, farthest first, and their share of it."""
    components, pca = snapshot.components, snapshot.analysis.pca
    scores, n = components.points((axis,))[0], pca.rows
    sample = scores[sampled(snapshot)]
    middle = np.median(sample)
    spread = np.quantile(np.abs(sample - middle), 0.75) / 1.15  # a normal's standard deviation
    distances = np.abs(scores - middle)
    far = np.flatnonzero((distances > (5 + 40 / n) * spread) & snapshot.analysis.fitted)
    far = far[np.argsort(-distances[far], kind="stable")[: max(min(15, n // 5), n // 20)]]
    total = components.variances[axis] / components.unit**2 * pca.divisor
    return far, min(float(np.square(scores[far], dtype=float).sum() / total), 1.0)


def _is_a_group(snapshot: Snapshot, rows: Indices) -> bool:
    """A small group that stands apart is a result, and no fault."""
    return len(rows) >= 3 and any(
        len(codes := np.unique(groups.codes[rows])) == 1
        and len(rows) >= 0.8 * groups.counts[codes[0]]
        for groups in snapshot.mapping.groupings
    )


def _finding(snapshot: Snapshot, axis: int, rows: Indices, held: float) -> Finding:
    names, one = [row_title(snapshot, row) for row in rows[:4].tolist()], len(rows) == 1
    component, share = snapshot.components.name(axis), rough_percent(held)
    if one:
        text = f"One row dominates {component}: {names[0]} accounts for {share} of its variance."
    else:
        who = listed(names + [""] * (len(rows) - len(names)))
        text = (
            f"{len(rows):,} rows dominate {component}: {who} account for {share} of its variance."
        )
    if _like_a_total(snapshot, rows[0]):
        text += " It may be a total of other rows." if one else " Some may be totals of other rows."
    return Finding(text, fix=leaving_out(snapshot, rows))


def _long_tail(snapshot: Snapshot, axis: int, count: int, held: float) -> Finding:
    recipe, data = snapshot.analysis.recipe, snapshot.analysis.data
    fix = None
    if recipe.kind == MEASUREMENTS and not recipe.log and not data.levels and data.x.min() >= 0:
        fix = SuggestedFix("Log transform", lambda d: d.with_recipe(log=True))
    elif not recipe.robust and not data.levels:
        fix = SuggestedFix("Use robust PCA", lambda d: d.with_recipe(robust=True))
    return Finding(
        f"{count:,} extreme rows account for {rough_percent(held)} of the variance of "
        f"{snapshot.components.name(axis)}, so the other rows are crowded together.",
        fix=fix,
    )


def _like_a_total(snapshot: Snapshot, row: int) -> bool:
    x = snapshot.analysis.data.x
    sample = x[sampled(snapshot, len(snapshot.features))]
    tops = (x[row] >= sample.max(axis=0)) & (x[row] > 2 * sample.mean(axis=0))
    return bool(len(tops) > 3 and tops.mean() >= 0.9 and sample.min() >= 0)
