"""Finds the rows and columns that only sum up the others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, Vector
from pcaview.data import names
from pcaview.data.cells.grid import TextCells, sample_indices
from pcaview.data.structure.summary_rows import (
    HALF_STEP,
    MOST_COLUMNS,
    as_rounded,
    group_statistics,
    holds_statistic,
    is_sum_or_mean,
    statistics_beside,
)
from pcaview.data.table import Table
from pcaview.runtime import progress

_MOST_SUSPECT_COLUMNS = 40
_TESTED_COLUMNS = 6
_FOOT_ROWS = 20
_LONGEST_LABEL = 6  # words; a longer text is a sentence that mentions a total
_MOST_USES = 3  # of one statistic's name at an end of the table
_MOST_UNLABELLED = 8  # rows of statistics
_LONGEST_ABBREVIATION = 5  # letters; a longer name, such as Median, is not a sample's
_LEAST_ROWS = 5  # for a summary without a label to be recognised
_EXACT, _CLOSE, _NEAR = 1e-3, 0.005, 0.02  # relative differences
_COST_OF_A_CELL = 20  # which makes the sample smaller
_SAME = 1e-6
_MOST_SUBTOTALS = 200  # without a label
_FINE_ROUNDING, _COLUMNS_FOR_A_MEAN = 0.02, 3  # the first is a share of the mean and of the SD
_LEAST_ERROR, _MOST_ERROR = 0.01, 0.2  # allowed in a total column, in standard deviations
_AGREEING_ROWS = 0.9


def total_rows(numbers: Matrix, columns: Indices, labels: TextCells, kept: Mask) -> list[int]:
    """Which of the `kept` rows are totals, averages or statistics beside them."""
    rows = np.flatnonzero(kept)
    if len(rows) < 3 or not len(columns):
        return []
    tested = columns[np.unique(np.linspace(0, len(columns) - 1, _TESTED_COLUMNS).astype(int))]
    totals = labels.matching(_totals_among)
    totals = totals[kept[totals.rows]]
    named = dict(zip(totals.rows.tolist(), totals.texts.tolist(), strict=True))
    data = kept.copy()
    data[list(named)] = False
    statistics = _statistics_at_foot(numbers, tested, labels, rows, named)
    statistics += statistics_beside(numbers, tested, labels, rows, named)
    statistics += group_statistics(numbers, tested, labels, rows)
    statistics += _unlabelled_subtotals(numbers, tested, labels, rows)
    data[statistics] = False
    if not data.any():
        return []
    found = [*statistics, *_confirmed(numbers, tested, data, named)]
    data = kept.copy()
    data[[row for row in found if row < rows[-_MOST_UNLABELLED:][0]]] = False
    found += _statistics_set_apart(numbers, tested, data, labels)
    data[found] = False
    return sorted({*found, *_unlabelled(numbers, columns, data, labels)})


def _totals_among(texts: list[str]) -> set[str]:
    if not names.may_be_total(" ".join(texts)):
        return set()
    found = filter(names.is_total, filter(names.may_be_total, set(texts)))
    return {text for text in found if len(text.split()) <= _LONGEST_LABEL}


def _unlabelled_subtotals(
    numbers: Matrix, tested: Indices, labels: TextCells, rows: Indices
) -> list[int]:
    """Rows without any text, if each one holds the sum or mean of the labelled rows above it."""
    if 2 * len(labels) < len(rows):
        return []
    bare = np.flatnonzero(np.bincount(labels.rows, minlength=rows[-1] + 1)[rows] == 0).tolist()
    if not 1 < len(bare) <= _MOST_SUBTOTALS:
        return []
    found = [
        int(rows[at])
        for above, at in pairwise([-1, *bare])
        if is_sum_or_mean(numbers[rows[at], tested], numbers[rows[above + 1 : at, None], tested])
    ]
    return found if len(found) >= max(2, len(bare) - 1) else []  # the last may be a grand total


def _statistics_at_foot(
    numbers: Matrix, tested: Indices, labels: TextCells, rows: Indices, named: dict[int, str]
) -> list[int]:
    """A last run of rows such as Mean, SD, Max. They may also be South Dakota, or a person."""
    foot = labels[labels.rows >= rows[-_FOOT_ROWS:][0]]
    foot = foot[np.array([names.is_statistic(text) for text in foot.texts], bool)]
    # A text that is repeated there is a category, such as "n" for no.
    uses = Counter(foot.texts.tolist())
    foot = foot[np.array([uses[text] <= _MOST_USES for text in foot.texts], bool)]
    label = dict(zip(foot.rows.tolist(), foot.texts, strict=True))
    run = [*takewhile(label.__contains__, rows[:0:-1][:_FOOT_ROWS].tolist())][::-1]
    if len(run) < 2 and not named.keys() & run:
        return []
    found: list[int] = []
    values = numbers[:, tested]
    for row in run:
        above = np.setdiff1d(rows[rows < row], [*found, *named], assume_unique=True)
        plainly = found or row in named or len(label[row]) > _LONGEST_ABBREVIATION
        if (plainly and not (names.extreme_in(label[row]) or names.quantile_in(label[row]))) or (
            len(above) and holds_statistic(label[row], values[row], values[above])
        ):
            found.append(row)
    # Quantiles come in company. One alone is a sample such as P50 that happens to be typical.
    return [] if len(found) == 1 and names.quantile_in(label[found[0]]) else found


def _statistics_set_apart(
    numbers: Matrix, tested: Indices, data: Mask, labels: TextCells
) -> list[int]:
    """The last rows, if they hold the mean and other statistics, whatever each one is called.

    They must follow a gap, lack labels, or include one that is named like a statistic.
    """
    rows = np.flatnonzero(data)
    if len(rows) < _LEAST_ROWS or len(tested) < 2:
        return []
    last = labels[labels.rows >= rows[-_MOST_UNLABELLED:][0]]
    for at in range(max(3, len(rows) - _MOST_UNLABELLED), len(rows) - 1):
        after_gap = rows[at] > rows[at - 1] + 1
        foot = last[last.rows >= rows[at]].texts
        nameless = len(labels) >= at and not len(foot)
        if after_gap or nameless or any(map(names.is_statistic, foot)):
            values = numbers[:, tested]
            above, run = values[rows[:at]], values[rows[at:]]
            summaries = _summaries(above)
            others = [r for r in run if not any(_agrees(r, s, _EXACT, True) for s in summaries)]
            # Values that hardly vary are all near their mean, so one row must be unlike it.
            if (
                len(others) < len(run)
                and not all(_agrees(row, summaries[1], _NEAR) for row in others)
                and all(any(holds_statistic(n, r, above) for n in ("", "Q1", "Q3")) for r in others)
            ):
                return [*rows[at:].tolist()]
    return []


def _confirmed(numbers: Matrix, tested: Indices, data: Mask, named: dict[int, str]) -> list[int]:
    """Rows named like a total that lie at an end, or that add up their section or the table."""
    if not named:
        return []
    first, last = np.flatnonzero(data)[[0, -1]]
    values = numbers[:, tested]
    bounds = [-1, *sorted(named), len(data)]
    whole, uses = _summaries(values[data]), Counter(named.values())
    found = []
    for above, row, below in zip(bounds, bounds[1:], bounds[2:], strict=False):
        progress.report("Reading")
        sections = (slice(above + 1, row), slice(row + 1, below))
        summaries = whole + [s for at in sections for s in _summaries(values[at][data[at]])]
        at_end = not first < row < last and names.is_plain_total(named[row])
        at_end = at_end and uses[named[row]] <= _MOST_USES
        if at_end or any(_agrees(values[row], each, _CLOSE, rounded=True) for each in summaries):
            found.append(row)
    # Where a name is on many rows, a few of them will add up by chance.
    agreeing = Counter(named[row] for row in found)
    return [row for row in found if 2 * agreeing[named[row]] >= uses[named[row]]]


def _summaries(values: Matrix) -> list[Vector]:
    if len(values) < 2:
        return []
    total = np.nansum(values, axis=0)
    return [total, total / (~np.isnan(values)).sum(axis=0)]


def _agrees(row: Vector, summary: Vector, tolerance: float, rounded: bool = False) -> bool:
    filled = ~np.isnan(row) & (summary != 0)
    close = np.isclose(row, summary, rtol=tolerance, atol=0)
    if rounded:
        close |= as_rounded(row, summary) & (np.abs(summary) >= 1)
    return bool(filled.any() and close[filled].mean() > MOST_COLUMNS)


def _unlabelled(numbers: Matrix, columns: Indices, data: Mask, labels: TextCells) -> Iterator[int]:
    """A first or last row that is the sum of the rest, or their mean if it is set apart."""
    rows = np.flatnonzero(data)
    if len(rows) < _LEAST_ROWS or len(columns) < 2:
        return
    tested = columns[-3:]
    where = data if len(rows) < len(data) else slice(None)
    totals = np.array([_sum(numbers[where, column]) for column in tested])
    for row in rows[[0, -1]].tolist():
        nameless = len(labels) >= len(rows) - 1 and row not in labels.rows
        apart = nameless or (row == rows[-1] and not data[row - 1])
        rest = totals - np.nan_to_num(numbers[row, tested])
        if row == rows[-1] and _is_rounded_mean(numbers, columns, rows, totals):
            yield row
        elif apart or np.isclose(numbers[row, tested], rest, rtol=_EXACT, atol=0).any():
            wide = columns[sample_indices(len(columns))]
            values, others = numbers[row, wide], numbers[:, wide][rows[rows != row]]
            total, mean = _summaries(others)
            # Small counts add up by chance.
            informative = ((np.abs(others) > 0).sum(axis=0) > 2) & (np.abs(values) > 0)
            usual = (others == values).any(axis=0).all()  # as are sums of 1 and -1
            agrees = (_agrees(values, total, _EXACT) and not usual) or (
                apart and _agrees(values, mean, _EXACT)
            )
            if agrees and informative.sum() > 1:
                yield row


def _is_rounded_mean(numbers: Matrix, columns: Indices, rows: Indices, totals: Vector) -> bool:
    """Whether the last row is the mean of the others in so many columns that it is no sample."""
    last = numbers[rows[-1]]
    near = as_rounded(last[columns[-len(totals) :]], totals / len(rows))
    if len(columns) < _COLUMNS_FOR_A_MEAN or not near.all():
        return False
    wide = columns[sample_indices(len(columns))]
    others = numbers[:, wide][rows[:-1]]
    mean, sd = others.mean(axis=0), others.std(axis=0)
    exact = np.abs(last[wide] - mean) < _FINE_ROUNDING * np.minimum(sd, np.abs(mean))
    return bool(exact.all() and not (others == last[wide]).any(axis=0).all())


def _sum(values: Vector) -> float:
    total = values.sum()
    return float(np.nansum(values) if np.isnan(total) else total)


def total_columns(table: Table, features: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Features named like a total that add up their neighbours, and a last that adds up all."""
    if len(features) < 3 or table.rows < 3:
        return
    rows = sample_indices(table.rows, across=_COST_OF_A_CELL * len(features))[:, None]
    sample = table.numbers[rows, [table.positions[name] for name in features]]
    suspects = []
    if names.may_be_total(" ".join(features)):
        suspects = [at for at, name in enumerate(features) if names.is_total(name)]
    parts = np.ones(len(features), bool)
    for at in [*suspects[-_MOST_SUSPECT_COLUMNS:], len(features) - 1]:
        column = sample[:, at]
        filled = ~np.isnan(column)
        if not parts[at] or filled.sum() < 3 or not np.ptp(column[filled]):
            continue
        left, right = np.flatnonzero(parts[:at])[::-1], at + 1 + np.flatnonzero(parts[at + 1 :])
        if at in suspects:
            reason = _summary_reason(column[filled], sample[filled][:, left])
            reason = reason or _summary_reason(column[filled], sample[filled][:, right])
        else:
            varied = len(np.unique(column[filled])) > 3
            exact = np.isclose(column, np.nansum(sample[:, left], axis=1), rtol=_SAME, atol=0)
            reason = (
                "a total of other columns"
                if len(left) > 2 and varied and exact[filled].all()
                else ""
            )
        if reason:
            parts[at] = False
            yield features[at], reason


def _summary_reason(column: Vector, neighbours: Matrix) -> str:
    """Whether a column is the sum or mean of its two or more nearest neighbours, to rounding."""
    sums = np.nancumsum(neighbours, axis=1)
    means = sums / np.cumsum(~np.isnan(neighbours), axis=1)
    step = next((10.0**-d for d in range(4) if np.allclose(column, column.round(d), rtol=1e-12)), 0)
    tolerance = min(max(HALF_STEP * step, _LEAST_ERROR * column.std()), _MOST_ERROR * column.std())
    for reason, values in (("a total", sums), ("an average", means)):
        if (
            (np.abs(values[:, 1:] - column[:, None]) <= tolerance).mean(axis=0) >= _AGREEING_ROWS
        ).any():
            return f"{reason} of other columns"
    return ""
