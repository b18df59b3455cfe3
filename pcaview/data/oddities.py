"""Cells of number columns that are not taken at their word, and the notes that report them."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices, Mask, Matrix, Vector, blocks
from pcaview.core.words import counted, listed
from pcaview.data import phrases
from pcaview.data.grid import Words, spread
from pcaview.data.notation import FOOTNOTE_MARKS, UNCERTAINTY, Kind
from pcaview.data.phrases import quoted

_NINES = [10.0**digits - 1 for digits in range(2, 10)]
_CODES = np.array([*_NINES, 999.9, 9999.9, 999.99, 99.99, 999.25, 888, 8888, 998, 9998, 32768])
_CODES = np.concatenate([_CODES, -_CODES, [-99.9]])
_REPEATS_OF_A_CODE = 3
_ROWS_TO_DOUBT_99 = 15
_EXAMPLES = 4


def blank_out_codes(numbers: Matrix) -> tuple[Words, Words]:
    """Makes infinities, and codes such as -999, missing in place. Returns the cells of each."""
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
    return Words.joined(infinite), Words.joined(codes)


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


def by_column(cells: Words, names: Sequence[str]) -> dict[str, dict[int, str]]:
    found: dict[str, dict[int, str]] = {}
    for row, column, text in zip(
        cells.rows.tolist(), cells.columns.tolist(), cells.texts, strict=True
    ):
        found.setdefault(names[column], {})[row] = text
    return found


def _having(pattern: re.Pattern[str], cells: Words) -> Mask:
    texts = cells.texts.tolist()
    together = "".join(texts)
    if together.isascii() and "*" not in together and "+/-" not in together:
        return np.zeros(len(texts), bool)
    return np.array([bool(pattern.search(text)) for text in texts])


def report(
    words: Words,
    kinds: Indices,
    codes: Words,
    numbers: Matrix,
    names: Sequence[str],
    lines: Indices,
) -> list[str]:
    """A sentence for each kind of oddity. `lines` has each row's line in the file."""

    def where(cells: Words) -> str:
        columns = phrases.named([names[column] for column in np.unique(cells.columns)])
        return f"{counted(len(cells), 'cell')} of {columns}"

    def examples(cells: Words) -> str:
        return phrases.named(list(dict.fromkeys(cells.texts.tolist())))

    def reading(cells: Words) -> str:
        return f"{quoted(cells.texts[0])} as {numbers[cells.rows[0], cells.columns[0]]:.15g}"

    notes = []
    if len(strays := words[kinds == Kind.WORD]):
        shown = strays[np.argsort(strays.rows, kind="stable")[:_EXAMPLES]]
        places = [
            f"{quoted(text)} in {quoted(names[column])} (row {row + 1}, line {lines[row]})"
            for row, column, text in zip(shown.rows, shown.columns, shown.texts, strict=True)
        ]
        notes.append(f"Not a number, so missing: {listed(places, total=len(strays))}.")
    if len(errors := words[kinds == Kind.ERROR]):
        notes.append(f"Took {examples(errors)} for missing, in {where(errors)}.")
    if len(codes):
        notes.append(f"Took {examples(codes)}, far from the rest, for missing in {where(codes)}.")
    if len(limits := words[kinds == Kind.LIMIT]):
        notes.append(f"Read limits such as {reading(limits)}, in {where(limits)}.")
    if len(undetected := words[kinds == Kind.UNDETECTED]):
        notes.append(
            f"Below a detection limit, and treated as missing: {examples(undetected)} in "
            f"{where(undetected)}."
        )
    written = words[kinds == Kind.NUMBER]
    for pattern, what in ((UNCERTAINTY, "uncertainty"), (FOOTNOTE_MARKS, "marks")):
        if (having := _having(pattern, written)).any():
            cells, written = written[having], written[~having]
            notes.append(f"Read {reading(cells)}, without the {what}, in {where(cells)}.")
    sample = written[spread(len(written))]
    values = numbers[sample.rows, sample.columns]
    if len(
        sample := sample[
            (pd.to_numeric(sample.texts, errors="coerce") != values) & ~np.isnan(values)
        ]
    ):
        columns = phrases.named([names[column] for column in np.unique(sample.columns)])
        notes.append(f"Read numbers such as {reading(sample)}, in {columns}.")
    return notes
