"""Finds the rows of standard deviations, extremes and the like beside a total or an average."""

import re
from collections.abc import Collection
from typing import Final

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, Vector
from pcaview.data import names
from pcaview.data.cells.grid import TextCells
from pcaview.runtime import progress

_WORD = re.compile(r"[^\W\d_]+|\d+")
_LONGEST_RUN, _MOST_GROUP_ROWS = 10, 60
_MOST_LABELS = 200_000  # among which the members of a group are looked for
# Programs calculate quantiles in different ways.
_QUANTILE_METHODS: Final = ("linear", "weibull", "hazen", "averaged_inverted_cdf")
HALF_STEP = 0.51  # of the last digit, which rounding may add
MOST_COLUMNS = 0.6  # the share in which a row must hold the statistic
_CLOSE = 0.005  # a relative difference
_OF_THE_RANGE = 0.02


def statistics_beside(
    numbers: Matrix, tested: Indices, labels: TextCells, rows: Indices, totals: Collection[int]
) -> list[int]:
    """Those named like a statistic that hold one, of the section above or below their run.

    The name alone will not do: SD may be South Dakota, and Max a person.
    """
    if not totals:
        return []
    is_total = np.isin(rows, list(totals))
    near = np.convolve(is_total, np.ones(2 * _LONGEST_RUN + 1))[_LONGEST_RUN:-_LONGEST_RUN] > 0
    words = labels[np.isin(labels.rows, rows[near & ~is_total])]
    matching = set(filter(names.mentions_statistic, set(words.texts)))
    named = np.isin(rows, words.rows[np.array([text in matching for text in words.texts], bool)])
    if not named.any():
        return []
    apart = is_total | named
    parts = np.split(np.arange(len(rows)), np.flatnonzero(np.diff(apart)) + 1)
    label = {
        row: text for row, text in zip(words.rows, words.texts, strict=True) if text in matching
    }
    values, found = numbers[:, tested][rows], []
    for at, run in enumerate(parts):
        if is_total[run].any() and named[run].any():
            progress.report("Reading")
            sections = parts[max(at - 1, 0) : at] + parts[at + 1 : at + 2]
            found += [
                int(rows[i])
                for i in run[named[run]]
                if any(holds_statistic(label[rows[i]], values[i], values[s]) for s in sections)
            ]
    return found


def group_statistics(
    numbers: Matrix, tested: Indices, labels: TextCells, rows: Indices
) -> list[int]:
    """The last rows, if each names a statistic and a group and holds that, as "Mean north" may."""
    foot, wanted = labels[labels.rows >= rows[-_MOST_GROUP_ROWS:][0]], {}
    for row in rows[::-1][:_MOST_GROUP_ROWS].tolist():
        words = set(_WORD.findall(" ".join(foot.in_row(row).values()).casefold()))
        if not (statistic := set(filter(names.is_statistic, words))):
            break
        wanted[row] = statistic, words - statistic
    totals = [
        row for row, (name, group) in wanted.items() if group and any(map(names.is_total, name))
    ]
    if not totals or len(tested) < 2 or len(labels) > _MOST_LABELS:
        return []
    members: dict[str, set[int]] = {}
    above = labels[np.isin(labels.rows, rows[rows < min(wanted)])]
    for row, text in zip(above.rows.tolist(), above.texts, strict=True):
        for word in _WORD.findall(text.casefold()):
            members.setdefault(word, set()).add(row)
    found = []
    for row, (statistic, group) in wanted.items():
        sets = [members[word] for word in group if word in members]
        values = numbers[:, tested][sorted(set.intersection(*sets)) if sets else []]
        if len(values) > 1 and not statistic & members.keys():
            own = numbers[row, tested]
            if is_sum_or_mean(own, values) or (
                row not in totals and holds_statistic(" ".join(statistic), own, values)
            ):
                found.append(row)
    return found if set(found) & set(totals) else []


def is_sum_or_mean(row: Vector, values: Matrix) -> bool:
    """In every filled cell, to its rounding. The values must vary in two of those columns."""
    filled = ~np.isnan(row)
    row, values = row[filled], values[:, filled]
    if len(values) < 2 or np.count_nonzero(np.fmax.reduce(values) > np.fmin.reduce(values)) < 2:
        return False
    total = np.nansum(values, axis=0)
    return any(as_rounded(row, each).all() for each in (total, total / np.isfinite(values).sum(0)))


def as_rounded(row: Vector, exact: Vector) -> Mask:
    """Which cells are the exact values, to the one, two or three decimals that they show."""
    decimals = next((d for d in (1, 2) if np.allclose(row, row.round(d), 0, 1e-9, True)), 3)
    return np.abs(row - exact) <= HALF_STEP * 10.0**-decimals


def _statistics(values: Matrix) -> list[Vector]:
    count = (~np.isnan(values)).sum(axis=0)
    mean = np.nansum(values, axis=0) / count
    squares = np.nansum((values - mean) ** 2, axis=0)
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    median = np.nanmedian(np.where(count > 0, values, 0), axis=0)
    found = [count, mean, low, high, high - low, median]
    for variance in (squares / count, squares / (count - 1)):
        sd = np.sqrt(variance)
        found += [variance, sd, sd / np.sqrt(count), sd / mean, 100 * sd / mean]
    return found


def holds_statistic(label: str, row: Vector, values: Matrix) -> bool:
    """Whether a row holds the extreme or quantile that its label names, or else any statistic."""
    most = np.full(len(row), np.inf)
    if extreme := names.extreme_in(label):
        statistics = [(np.fmin if extreme == "min" else np.fmax).reduce(values)]
    elif share := names.quantile_in(label):
        some = np.where(np.isnan(values).all(axis=0), 0, values)
        statistics = [np.nanquantile(some, share, axis=0, method=m) for m in _QUANTILE_METHODS]
        most = _OF_THE_RANGE * (
            np.fmax.reduce(values) - np.fmin.reduce(values)
        )  # if the values hardly vary
    else:
        statistics = _statistics(values)
    filled = ~np.isnan(row)
    close = (
        (abs(row - s) <= np.fmin(_CLOSE * abs(s), most)) | as_rounded(row, s) for s in statistics
    )
    return bool(filled.any()) and any(each[filled].mean() > MOST_COLUMNS for each in close)
