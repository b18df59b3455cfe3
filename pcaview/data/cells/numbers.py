"""Parses the cells that are not plain numbers, with the decimal mark and unit of their column."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices, Mask, Matrix, Vector, blocks
from pcaview.data.cells import column_types, notation
from pcaview.data.cells.grid import CellGrid, TextCells, count_by_column
from pcaview.data.cells.notation import CellType, ParsedCell
from pcaview.data.table import Texts

_MOST_OTHER_UNITS = 0.2  # cells, for each cell in the column's usual unit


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
    filled = ~np.isnan(numbers)
    textual = column_types.obvious_text(words, filled, codes)
    open_words = np.flatnonzero(~textual[words.columns])
    asked = words[open_words]
    found, values = _read_in_columns(asked, numbers, filled, decimal)
    numbers[asked.rows, asked.columns] = values
    filled[asked.rows, asked.columns] = ~np.isnan(values)
    types = np.full(len(words), CellType.WORD, np.int8)
    types[open_words] = found
    textual |= column_types.text_by_contents(asked, found, filled)
    worded = asked[(found == CellType.WORD) & ~textual[asked.columns]]
    textual |= column_types.numbers_beside_codes(worded, numbers, filled)
    marked = asked[(found == CellType.UNDETECTED) | (found == CellType.AMBIGUOUS)]
    marked = marked[~textual[marked.columns]]
    filled[marked.rows, marked.columns] = True
    return ParsedCells(numbers, words, types, textual, filled)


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
        plain = count_by_column(filled, np.unique(words.columns)) > 0
        flagged = (units == "U")[unit_codes] & plain[words.columns] & (types <= CellType.LIMIT)
        values[flagged & (types == CellType.NUMBER)] /= 2
        types[flagged], unit_codes[flagged] = CellType.LIMIT, 0
        # Letters are flags unless the column has real units too.
        lettered = np.array([bool(notation.FLAG.search(text)) for text in texts])
        lettered = np.append(lettered, np.zeros(len(written) - len(texts), bool))[codes]
        with_units = np.unique(words.columns[(unit_codes > 0) & ~lettered])
        unit_codes[lettered & ~np.isin(words.columns, with_units)] = 0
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
    numbers = np.bincount(words.columns, read, width) + count_by_column(
        filled, np.unique(words.columns)
    )
    rivals = np.bincount(words.columns, marked, width)[words.columns] - alike
    money = np.array([notation.is_currency(name) for name in names])[units]
    usual = (2 * alike > numbers[words.columns]) & (rivals <= _MOST_OTHER_UNITS * alike)
    return ~marked | usual | ((money | limits) & (rivals == 0))
