"""Turns the words that are numbers into numbers, and tells number columns from text columns."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices, Mask, Matrix, Vector, blocks
from pcaview.data.cells import notation
from pcaview.data.cells.grid import CellGrid, TextCells, sample_indices
from pcaview.data.cells.notation import CellType, ParsedCell
from pcaview.data.table import Texts

_FLAGGED = re.compile(r"^[-\d.,]+(?= [a-z]$)")  # 12.5 p and 7.1 p are one oddity
_SURE_MARK = re.compile(r"lo[dq]|dl|detect|\.", re.IGNORECASE)
_MANY_WORDS = 1000
_MOST_NON_NUMERIC = 0.2  # of a number column's cells


@dataclass(frozen=True, eq=False)
class ParsedCells:
    numbers: Matrix  # every column; only those that are not `textual` count
    text_cells: TextCells
    types: Indices  # one a word, as read in its column
    textual: Mask  # one a column
    filled: Mask  # where a cell holds a result: a number, or a mark such as <LOD


def read_numbers(grid: CellGrid, decimal: str, codes: frozenset[int]) -> ParsedCells:
    """Writes into the grid's matrix, which is too large to copy."""
    numbers, words = grid.numbers, grid.text_cells
    width = numbers.shape[1]
    filled = ~np.isnan(numbers)
    textual = _plainly_text(words, filled)
    textual[list(codes)] = True
    open_words = np.flatnonzero(~textual[words.columns])
    asked = words[open_words]
    found, values = _read_in_columns(asked, numbers, filled, decimal)
    numbers[asked.rows, asked.columns] = values
    filled[asked.rows, asked.columns] = ~np.isnan(values)
    types = np.full(len(words), CellType.WORD, np.int8)
    types[open_words] = found

    # Titles and footnotes say nothing of a column, so only rows with numbers are heard.
    non_numeric = asked[found == CellType.WORD]
    if len(non_numeric):
        heard = np.any(filled, axis=1)
        non_numeric = non_numeric[heard[non_numeric.rows]] if heard.any() else non_numeric
        limits = np.bincount(asked.columns[found == CellType.LIMIT], minlength=width)
        undetected = np.bincount(asked.columns[found == CellType.UNDETECTED], minlength=width)
        textual |= _too_many(non_numeric, filled, limits, undetected)
    marked = asked[(found == CellType.UNDETECTED) | (found == CellType.UNDETECTED_OR_MISSING)]
    textual |= _only_codes(marked, filled)
    marked = marked[~textual[marked.columns]]
    filled[marked.rows, marked.columns] = True
    return ParsedCells(numbers, words, types, textual, filled)


def _only_codes(marked: TextCells, filled: Mask) -> Mask:
    """Columns with no number whose marks are names after all, such as the countries TR and BD."""
    found = np.zeros(filled.shape[1], bool)
    empty = np.flatnonzero(_counts(filled, np.unique(marked.columns)) == 0)
    marked = marked[np.isin(marked.columns, empty)]
    columns = np.unique(marked.columns)
    for column, mine in zip(columns.tolist(), marked.by_column(columns), strict=True):
        texts = set(mine.texts)
        found[column] = len(texts) > 1 and not any(map(_SURE_MARK.search, texts))
    return found


def _counts(filled: Mask, columns: Indices) -> Indices:
    counts = np.zeros(filled.shape[1], int)
    counts[columns] = filled[:, columns].sum(axis=0)
    return counts


def _plainly_text(words: TextCells, filled: Mask) -> Mask:
    """Columns that a sample shows to be text, so that a million labels need not be read."""
    width = filled.shape[1]
    if len(words) < _MANY_WORDS:
        return np.zeros(width, bool)
    sample = words[sample_indices(len(words))]
    wordy = np.array([notation.cell_type(text) is CellType.WORD for text in sample.texts])
    seen = np.bincount(sample.columns, minlength=width)
    plain = _counts(filled, np.flatnonzero(seen))
    mostly = np.bincount(sample.columns, wordy, width) > 0.9 * seen
    return mostly & (seen >= 20) & (np.bincount(words.columns, minlength=width) > 4 * plain)


def _read_in_columns(
    words: TextCells, numbers: Matrix, filled: Mask, decimal: str
) -> tuple[Indices, Vector]:
    """Each word's kind and value, under its column's decimal mark and unit."""
    if not len(words):
        return np.empty(0, int), np.empty(0)
    codes, texts = pd.factorize(words.texts)
    written = [
        notation.parse(text) for block in blocks(len(texts), 8, "Reading") for text in texts[block]
    ]
    codes[:] = _with_limits_in_words(words, codes, texts, written, numbers)
    types, point, comma = (np.array([entry[at] for entry in written])[codes] for at in range(3))
    usual, other = (point, comma) if decimal == "." else (comma, point)
    values = np.where(_written_otherwise(words, usual, other, numbers)[words.columns], other, usual)
    unit_codes, units = pd.factorize(np.array(["", *(entry.unit for entry in written)], object))
    if len(units) > 1:
        unit_codes = unit_codes[1:][codes]
        # Beside plain numbers, 0.5 U is a laboratory's flag for "undetected at a limit of 0.5".
        plain = _counts(filled, np.unique(words.columns)) > 0
        flagged = (units == "U")[unit_codes] & plain[words.columns] & (types <= CellType.LIMIT)
        values[flagged & (types == CellType.NUMBER)] /= 2
        types[flagged], unit_codes[flagged] = CellType.LIMIT, 0
        limits = types == CellType.LIMIT
        values[~_in_column_unit(words, unit_codes, units, values, filled, limits)] = np.nan
    types[np.isnan(values) & (types <= CellType.LIMIT)] = CellType.WORD
    return types, values


def _with_limits_in_words(
    words: TextCells, codes: Indices, texts: Texts, written: list[ParsedCell], numbers: Matrix
) -> Indices:
    """Adds a reading of words such as “less than 0.5”, for their cells that are among numbers."""
    others = np.arange(len(written))
    is_number = np.array([entry.kind is CellType.NUMBER for entry in written])
    for at, text in enumerate(texts.tolist()):
        if written[at].kind is CellType.WORD and (signed := notation.with_sign(text)) != text:
            others[at] = len(written)
            written.append(notation.parse(signed))
    if len(written) == len(texts):
        return codes
    measured = ~np.isnan(np.fmax.reduce(numbers))
    measured[words.columns[is_number[codes]]] = True
    # Among sample numbers, one “LOD” is the label of a row of limits.
    first = codes[words.columns == 0]
    once = np.bincount(first, minlength=len(texts)) == 1
    label = once & np.array([written[at].kind is CellType.UNDETECTED for at in others])
    label &= not (numbers[:, 0] % 1 > 0).any()
    return np.where(
        measured[words.columns] & ~(label[codes] & (words.columns == 0)), others[codes], codes
    )


def _written_otherwise(words: TextCells, usual: Vector, other: Vector, numbers: Matrix) -> Mask:
    """Columns in which more cells can be read with the other decimal mark than with the file's."""
    votes = np.isnan(usual).astype(int) - np.isnan(other)
    lead = np.bincount(words.columns, votes, numbers.shape[1])
    columns = np.flatnonzero(lead > 0)
    plain = numbers[:, columns]
    lead[columns] -= (np.isfinite(plain) & (plain != np.rint(plain))).sum(axis=0)
    return lead > 0


def _in_column_unit(
    words: TextCells, units: Indices, names: Texts, values: Vector, filled: Mask, limits: Mask
) -> Mask:
    """A unit counts where most of the column has it: 12 kg among grams, or 2o, is no number.

    Money and limits such as <0.8 mg/L need only be the column's one unit.
    """
    width = filled.shape[1]
    read = ~np.isnan(values)
    marked = read & (units > 0)
    pair, _ = pd.factorize(words.columns * len(names) + units)
    alike = np.bincount(pair, read)[pair]
    numbers = np.bincount(words.columns, read, width) + _counts(filled, np.unique(words.columns))
    rivals = np.bincount(words.columns, marked, width)[words.columns] - alike
    money = np.array([notation.is_currency(name) for name in names])[units]
    usual = (2 * alike > numbers[words.columns]) & (rivals <= _MOST_NON_NUMERIC * alike)
    return ~marked | usual | ((money | limits) & (rivals == 0))


def _too_many(non_numeric: TextCells, filled: Mask, limits: Indices, undetected: Indices) -> Mask:
    """A few words among numbers are typos. So are more, if they are one or two words repeated."""
    width = filled.shape[1]
    count = np.bincount(non_numeric.columns, minlength=width)
    numbers = _counts(filled, np.flatnonzero(count)) - limits
    numbers += undetected * (numbers > 0)
    codes, texts = pd.factorize(non_numeric.texts)
    alike, texts = pd.factorize(np.array([_FLAGGED.sub("", text) for text in texts], object))
    codes = alike[codes]
    different = np.bincount(
        np.unique(non_numeric.columns * len(texts) + codes) // max(len(texts), 1), minlength=width
    )
    tolerated = (count <= _MOST_NON_NUMERIC * (count + numbers)) | (
        (different <= 2) & (count < numbers)
    )
    return (count > 0) & ~tolerated
