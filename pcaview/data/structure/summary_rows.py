"""Finds the rows of standard deviations, extremes and the like beside a total or an average."""

from collections.abc import Collection
from typing import Final

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, Vector
from pcaview.data import names
from pcaview.data.cells.grid import TextCells
from pcaview.runtime import progress

_LONGEST_RUN = 10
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
