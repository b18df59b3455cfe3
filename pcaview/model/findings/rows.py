"""Cautions about the rows."""

from collections.abc import Iterator

import numpy as np

from pcaview.core.arrays import Indices
from pcaview.model.findings.cells import find_extreme_values
from pcaview.model.findings.finding import (
    Finding,
    leaving_out,
    plotted_components,
    rough_percent,
    row_title,
    sampled,
)
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.formatting import listed

_FEWEST_ROWS = 8
_STEERING = 0.4  # of a component's variance


def dominant_rows(snapshot: Snapshot) -> Iterator[Finding]:
    if snapshot.analysis.pca.rows < _FEWEST_ROWS:
        return
    for axis in plotted_components(snapshot):
        rows, held = _far_out(snapshot, axis)
        if held >= _STEERING and not _is_a_group(snapshot, rows):
            if not {row for row, _, _ in find_extreme_values(snapshot)}.issuperset(rows.tolist()):
                yield _steering(snapshot, axis, rows, held)
            return


def _far_out(snapshot: Snapshot, axis: int) -> tuple[Indices, float]:
    """The few rows far from the rest on a component, farthest first, and their share of it."""
    components, pca = snapshot.components, snapshot.analysis.pca
    scores, n = components.points((axis,))[0], pca.rows
    sample = scores[sampled(snapshot)]
    middle = np.median(sample)
    spread = np.quantile(np.abs(sample - middle), 0.75) / 1.15  # a normal's standard deviation
    gaps = np.abs(scores - middle)
    far = np.flatnonzero((gaps > (5 + 40 / n) * spread) & snapshot.analysis.fitted)
    far = far[np.argsort(-gaps[far], kind="stable")[: max(min(15, n // 5), n // 20)]]
    total = components.variances[axis] / components.unit**2 * pca.divisor
    return far, min(float(np.square(scores[far], dtype=float).sum() / total), 1.0)


def _is_a_group(snapshot: Snapshot, rows: Indices) -> bool:
    """A small group that stands apart is a result, and no fault."""
    return len(rows) >= 3 and any(
        len(codes := np.unique(groups.codes[rows])) == 1
        and len(rows) >= 0.8 * groups.counts[codes[0]]
        for groups in snapshot.mapping.groupings
    )


def _steering(snapshot: Snapshot, axis: int, rows: Indices, held: float) -> Finding:
    names, one = [row_title(snapshot, row) for row in rows[:4].tolist()], len(rows) == 1
    component = snapshot.components.name(axis)
    if one:
        text = (
            f"One row steers {component}: {names[0]} holds {rough_percent(held)} of its variance."
        )
    else:
        who = listed(names + [""] * (len(rows) - len(names)))
        text = f"{len(rows):,} rows steer {component}: {who} hold {rough_percent(held)} of it."
    if _like_a_total(snapshot, rows[0]):
        text += " It may be a total of other rows." if one else " Some may be totals of other rows."
    return Finding(text, fix=leaving_out(snapshot, rows))


def _like_a_total(snapshot: Snapshot, row: int) -> bool:
    x = snapshot.analysis.data.x
    sample = x[sampled(snapshot, len(snapshot.features))]
    tops = (x[row] >= sample.max(axis=0)) & (x[row] > 2 * sample.mean(axis=0))
    return bool(len(tops) > 3 and tops.mean() >= 0.9 and sample.min() >= 0)
