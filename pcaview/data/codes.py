"""Numbers that stand for a missing value, such as -999."""

from collections.abc import Collection

import numpy as np

from pcaview.core import progress
from pcaview.core.arrays import Mask, Matrix, Vector, blocks
from pcaview.data.grid import Words

_NINES = [10.0**digits - 1 for digits in range(2, 10)]
_CODES = np.array([*_NINES, 999.9, 9999.9, 999.99, 99.99, 999.25, 888, 8888, 998, 9998, 32768])
_CODES = np.concatenate([_CODES, -_CODES, [-99.9]])
_REPEATS_OF_A_CODE = 3
_ROWS_TO_DOUBT_99 = 15
_WIDE_GAP = 0.5  # of the range of a column's other values
_OUTERMOST = 3  # different values, whose range shows how closely a column's extremes lie
_ORDINARY_COLUMNS = 10  # for each in which a number stands apart: then it does so by chance


def blank_out_codes(
    numbers: Matrix, declared: Collection[float], transposed: bool
) -> tuple[Words, Words]:
    """Makes infinities, and codes such as -999, missing in place. Returns the cells of each.

    `declared` are the codes that the file itself names for some of its columns.
    """
    infinite, codes = [], []
    for block in blocks(numbers.shape[1], len(numbers), "Reading"):
        part = numbers[:, block]
        low, high = np.fmin.reduce(part), np.fmax.reduce(part)
        if np.isinf(low).any() or np.isinf(high).any():
            infinite.append(_taken_out(part, np.isinf(part), block.start))
            low, high = np.fmin.reduce(part), np.fmax.reduce(part)
        suspects = np.flatnonzero(
            np.isin(low, _CODES) | np.isin(high, _CODES) | _round_and_low(low)
        )
        if len(suspects):
            where = np.zeros(part.shape, bool)
            where[:, suspects] = _far_codes(part[:, suspects])
            codes.append(_taken_out(part, where, block.start))
    known = {*declared, *(float(text) for part in codes for text in set(part.texts))}
    for code in sorted(known, key=abs, reverse=True):
        where = _same_code(numbers.T if transposed else numbers, code, known)
        codes.append(_taken_out(numbers, where.T if transposed else where, 0))
    return Words.joined(infinite), Words.joined(codes)


def _same_code(numbers: Matrix, code: float, known: Collection[float]) -> Mask:
    """Where a known code is one too: in every column in which it stands apart from the rest."""
    where = numbers == code
    holding = np.flatnonzero(where.any(axis=0))
    codes = np.array([*_CODES, *known])
    ordinary = 0
    for column in holding.tolist():
        progress.report("Reading")
        values = numbers[:, column]
        others = values[~np.isnan(values) & ~np.isin(values, codes)]
        if not _stands_apart(code, int(where[:, column].sum()), others):
            where[:, column] = False
            ordinary += 1
    return where & (ordinary <= _ORDINARY_COLUMNS * (len(holding) - ordinary))


def _stands_apart(code: float, count: int, others: Vector) -> bool:
    """Whether a code lies beyond the other values in a way that a measurement hardly would."""
    if not len(others) or code < 0 <= others.min():
        return True
    others = np.unique(others * np.sign(code))
    gap = abs(code) - others[-1]
    if gap <= 0:
        return False
    whole_among_fractions = code == round(code) and (others != np.rint(others)).mean() > 0.5
    repeated_beyond = count > 1 and gap > np.ptp(others[-_OUTERMOST:])
    return bool(gap > _WIDE_GAP * np.ptp(others) or repeated_beyond or whole_among_fractions)


def _round_and_low(values: Vector) -> Mask:
    return (values <= -99) & (values == np.rint(values))


def _far_codes(values: Matrix) -> Mask:
    least = np.fmin.reduce(values)
    lowest = (values == least) & _round_and_low(least) & (np.fmax.reduce(values) != -least)
    coded = np.isin(values, _CODES) | (lowest & (lowest.sum(axis=0) >= _REPEATS_OF_A_CODE))
    if len(values) < _ROWS_TO_DOUBT_99:
        coded &= np.abs(values) > 99
    others = np.where(coded, np.nan, values)
    low, high = np.fmin.reduce(others), np.fmax.reduce(others)
    span = high - low
    below = (values < 0) & ((low >= 0) | ((values < low - span) & (values < 2 * low)))
    # A large positive number is often just that, so it must stand further off.
    above = (values > high + 4 * span) & (values > 3 * high) & (high > 0)
    return coded & (below | above) & (span > 0)


def _taken_out(part: Matrix, where: Mask, first_column: int) -> Words:
    rows, columns = np.nonzero(where)
    values, codes = np.unique(part[rows, columns], return_inverse=True)
    part[rows, columns] = np.nan
    texts = np.array([f"{value:.15g}" for value in values], object)[codes]
    return Words.at(rows, columns + first_column, texts)
