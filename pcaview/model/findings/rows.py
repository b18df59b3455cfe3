"""Cautions about the rows."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from pcaview.core.arrays import Indices
from pcaview.model.findings.finding import Finding, Remedy, sampled, share, shown
from pcaview.model.frame import Frame
from pcaview.model.layout import layout
from pcaview.model.words import counted, listed

_FEWEST_ROWS = 8
_STEERING = 0.4  # of a component's variance
_SAMPLE_NAME = re.compile(
    r"(?:^|[\W_])(?:sample|subject|patient|mouse|donor|gsm|srr|tcga|rep|replicate|ctrl|control"
    r"|treated|wt|ko)[\W_]?[a-z]?\d",
    re.I,
)
_GENE_NAME = re.compile(r"^(?:gene|probe|otu|asv|ens[a-z]*[gt])[\W_]?\d|\d(?:_[a-z])?_at$", re.I)


def steering_rows(frame: Frame) -> Iterator[Finding]:
    if frame.analysis.pca.rows < _FEWEST_ROWS:
        return
    for axis in shown(frame):
        rows, held = _far_out(frame, axis)
        if held >= _STEERING and not _is_a_group(frame, rows):
            yield _steering(frame, axis, rows, held)
            return


def samples_in_columns(frame: Frame) -> Iterator[Finding]:
    source, features = frame.document.source, frame.features
    if source.sample or source.reading.transpose or not 3 <= len(features) < len(frame.rows):
        return
    if _mostly(_SAMPLE_NAME, features):
        sign = "they are named like samples"
    elif _mostly(_GENE_NAME, [frame.row_name(row) for row in frame.rows[:20].tolist()]):
        sign = "the rows are named like genes"
    elif _columns_alike(frame) and layout(frame) is None:
        sign = "they all hold much the same numbers, while the rows differ hugely in size"
    else:
        return
    yield Finding(
        f"The samples may be the columns, not the rows: {sign}.",
        remedy=Remedy("Turn the table", lambda _: frame.turned()),
    )


def _far_out(frame: Frame, axis: int) -> tuple[Indices, float]:
    """The few rows far from the rest on a component, farthest first, and their share of it."""
    components, pca = frame.components, frame.analysis.pca
    scores, n = components.points((axis,))[0], pca.rows
    sample = scores[sampled(frame)]
    middle = np.median(sample)
    spread = np.quantile(np.abs(sample - middle), 0.75) / 1.15  # a normal's standard deviation
    gaps = np.abs(scores - middle)
    far = np.flatnonzero((gaps > (5 + 40 / n) * spread) & frame.analysis.fitted)
    far = far[np.argsort(-gaps[far], kind="stable")[: max(min(15, n // 5), n // 20)]]
    total = components.variances[axis] / components.unit**2 * pca.divisor
    return far, min(float(np.square(scores[far], dtype=float).sum() / total), 1.0)


def _is_a_group(frame: Frame, rows: Indices) -> bool:
    """A small group that stands apart is a result, and no fault."""
    groups = frame.marks.groups
    if not groups or len(rows) < 3:
        return False
    codes = np.unique(groups.codes[rows])
    return len(codes) == 1 and len(rows) >= 0.8 * groups.counts[codes[0]]


def _steering(frame: Frame, axis: int, rows: Indices, held: float) -> Finding:
    names = [frame.row_name(row) for row in frame.rows[rows[:3]].tolist()]
    names = [f"{frame.label_column} {name}" if name.isdigit() else name for name in names]
    one, chosen = len(rows) == 1, frame.row_set(np.sort(rows))
    component = frame.components.name(axis)
    if one:
        text = f"One row steers {component}: {names[0]} holds {share(held)} of its variance."
    else:
        who = listed(names + [""] * (len(rows) - len(names)), 3)
        text = f"{counted(len(rows), 'row')} steer {component}: {who} hold {share(held)} of it."
    if _like_a_total(frame, rows[0]):
        text += " It may be a total of other rows." if one else " Some may be totals of other rows."
    return Finding(
        text,
        remedy=Remedy(
            "Leave it out" if one else "Leave them out",
            lambda d: d.with_recipe(left_out=d.recipe.left_out | chosen),
        ),
    )


def _like_a_total(frame: Frame, row: int) -> bool:
    x = frame.analysis.data.x
    sample = x[sampled(frame, len(frame.features))]
    tops = (x[row] >= sample.max(axis=0)) & (x[row] > 2 * sample.mean(axis=0))
    return bool(len(tops) > 3 and tops.mean() >= 0.9 and sample.min() >= 0)


def _mostly(pattern: re.Pattern[str], names: Sequence[str]) -> bool:
    return sum(bool(pattern.search(name)) for name in names) >= 0.8 * len(names)


def _columns_alike(frame: Frame) -> bool:
    """As when every column is one sample, and every row a different thing measured in it."""
    analysis, pca = frame.analysis, frame.analysis.pca
    if frame.label_column not in frame.table.texts or analysis.recipe.log or pca.mean.min() <= 0:
        return False
    low, high = np.quantile(pca.mean, [0.1, 0.9])  # a stray column may describe the rows
    if pca.ratios[0] < 0.6 or np.mean(pca.directions[0] > 0) < 0.9 or high > 3 * low:
        return False
    sample = analysis.data.x[sampled(frame, len(frame.features))]
    small, large = np.quantile(np.median(sample, axis=1), [0.1, 0.9])
    return bool(sample.min() >= 0 and large > 10 * small)
