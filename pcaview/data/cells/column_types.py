"""Decides which columns hold numbers and which hold text.

The first rows give an expectation, which lets the parser skip work. Then all the cells decide.
"""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices, Mask, Matrix, Vector
from pcaview.data import names, phrases
from pcaview.data.cells.grid import TextCells, count_by_column, sample_indices
from pcaview.data.cells.notation import CellType, cell_type
from pcaview.data.table import Texts

_SURE_MARK = re.compile(r"lo[dq]|dl|detect|\.", re.IGNORECASE)
_EXACT_DIGITS = 15  # that a float can hold
_DISTINCT_CODES = 0.9  # of a column's cells
_MOST_NON_NUMERIC = 0.2  # of a number column's cells
_MOST_REPEATED_WORDS = 2  # different ones, such as "lost" and "broken"
# A sample of the text cells is enough to show that a long column is text.
_LEAST_TO_SAMPLE, _LEAST_SAMPLED, _SAMPLED_WORDS, _TEXTS_FOR_EACH_NUMBER = 1000, 20, 0.9, 4
_CELLS_FOR_A_NOTE, _NUMBERS_FOR_A_NOTE = 50, 5
# Reading an open-ended level as missing would lose exactly the most extreme answers.
_OPEN_ENDED = r"(\d+ ?(or |and )?)?(more|over|above|less|fewer|under|below)"
_CODE = re.compile(rf"\d{{1,2}}[a-z+]{{1,2}}|[a-z]{{1,2}}\d{{1,2}}|{_OPEN_ENDED}", re.IGNORECASE)
_CODE_SHARE, _MOST_CODES, _CELLS_FOR_EACH_CODE = 0.1, 12, 3


def expected(
    header: Sequence[str], columns: Iterable[tuple[int, list[str], Indices, bool]]
) -> tuple[frozenset[int], frozenset[int], frozenset[str]]:
    """The columns of text, the columns of codes, and the marks for a missing number.

    Each column is given as its position, its first cells, their types and whether most are numbers.
    """
    texts, codes, marks = set(), set(), set()
    for column, cells, types, numeric in columns:
        if column >= len(header) or not any(cells):
            continue
        # A long file that is sorted by region may show nothing but NA in its first rows.
        if not numeric and (CellType.WORD in types or names.is_place(header[column])):
            texts.add(column)
        elif _are_codes([cell for cell in cells if cell]):
            codes.add(column)
        else:
            marks |= {cells[row] for row in np.flatnonzero(types == CellType.MISSING)}
    plain_marks = (mark for mark in marks if cell_type(mark) is CellType.MISSING)
    return frozenset(texts), frozenset(codes), frozenset(plain_marks)


def _are_codes(cells: list[str]) -> bool:
    """Whether these are digits that a number would change, such as 007."""
    if not all(map(str.isdigit, cells)) or len(set(cells)) < _DISTINCT_CODES * len(cells):
        return False
    padded = min(map(len, cells)) > 2 and any(cell[0] == "0" for cell in cells)
    return padded or (len(set(map(len, cells))) == 1 and len(cells[0]) > _EXACT_DIGITS)


def obvious_text(words: TextCells, filled: Mask, codes: frozenset[int]) -> Mask:
    """Columns that a sample shows to be text, so that a million labels need not be parsed."""
    width = filled.shape[1]
    found = np.isin(np.arange(width), list(codes))
    if len(words) < _LEAST_TO_SAMPLE:
        return found
    sample = words[sample_indices(len(words))]
    wordy = np.array([cell_type(text) is CellType.WORD for text in sample.texts])
    seen = np.bincount(sample.columns, minlength=width)
    plain = count_by_column(filled, np.flatnonzero(seen))
    mostly = np.bincount(sample.columns, wordy, width) > _SAMPLED_WORDS * seen
    dominant = np.bincount(words.columns, minlength=width) > _TEXTS_FOR_EACH_NUMBER * plain
    return found | (mostly & (seen >= _LEAST_SAMPLED) & dominant)


def text_by_contents(parsed: TextCells, types: Indices, filled: Mask) -> Mask:
    """The other columns of text, once their cells have been parsed."""
    found = _only_codes(parsed[np.isin(types, (CellType.UNDETECTED, CellType.AMBIGUOUS))], filled)
    if not len(words := parsed[types == CellType.WORD]):
        return found
    # Titles and footnotes say nothing about a column, so only rows with numbers count.
    with_numbers = np.any(filled, axis=1)
    words = words[with_numbers[words.rows]] if with_numbers.any() else words
    limits, undetected = (
        np.bincount(parsed.columns[types == each], minlength=len(found))
        for each in (CellType.LIMIT, CellType.UNDETECTED)
    )
    return found | _too_many(words, filled, limits, undetected)


def _only_codes(marked: TextCells, filled: Mask) -> Mask:
    """Columns with no number whose marks are names after all, such as the countries TR and BD."""
    found = np.zeros(filled.shape[1], bool)
    empty = np.flatnonzero(count_by_column(filled, np.unique(marked.columns)) == 0)
    marked = marked[np.isin(marked.columns, empty)]
    columns = np.unique(marked.columns)
    for column, mine in zip(columns.tolist(), marked.by_column(columns), strict=True):
        texts = set(mine.texts)
        found[column] = len(texts) > 1 and not any(map(_SURE_MARK.search, texts))
    return found


def _too_many(non_numeric: TextCells, filled: Mask, limits: Indices, undetected: Indices) -> Mask:
    """A few words among numbers are errors. So are more, if they are one or two repeated."""
    width = filled.shape[1]
    count = np.bincount(non_numeric.columns, minlength=width)
    numbers = count_by_column(filled, np.flatnonzero(count)) - limits
    numbers += undetected * (numbers > 0)
    codes, texts = pd.factorize(non_numeric.texts)
    different = np.bincount(
        np.unique(non_numeric.columns * len(texts) + codes) // max(len(texts), 1), minlength=width
    )
    tolerated = (count <= _MOST_NON_NUMERIC * (count + numbers)) | (
        (different <= _MOST_REPEATED_WORDS) & (count < numbers)
    )
    return (count > 0) & ~tolerated


def is_identifier_with_letters(name: str, numbers: Vector) -> bool:
    """Whether a word among these numbers, such as 1031b, is one more identifier and no error."""
    identifies = names.is_identifier(name)
    if not (
        identifies or names.is_label(name) or names.is_numbering(name) or name == names.unnamed(0)
    ):
        return False
    return bool((numbers == np.rint(numbers)).all()) and (identifies or pd.Index(numbers).is_unique)


def mixed_column_notes(texts: dict[str, Texts]) -> list[str]:
    """For text columns that look like measurements with errors in them."""
    mixed = []
    for name, column in texts.items():
        cells = set(column[:: len(column) // _CELLS_FOR_A_NOTE + 1].tolist())
        numbers = [cell for cell in cells if cell_type(cell) is CellType.NUMBER]
        many = len(numbers) > max(_NUMBERS_FOR_A_NOTE, len(cells) / 2)
        if many and not all(map(str.isalnum, numbers)):
            mixed.append(name)
    note = f"There are too many words or units among the numbers in {phrases.named(mixed)}, so"
    return [f"{note} the cells were read as text."] if mixed else []


def numbers_beside_codes(words: TextCells, numbers: Matrix, filled: Mask) -> Mask:
    """Columns in which a few whole numbers stand beside repeated codes, as 1S or "5 or more"."""
    found = np.zeros(filled.shape[1], bool)
    places, texts = pd.factorize(words.texts)  # `matching` would also search every row label
    codes = words[np.array([bool(_CODE.fullmatch(text)) for text in texts], bool)[places]]
    count, among = (np.bincount(each.columns, minlength=len(found)) for each in (codes, words))
    columns = np.flatnonzero((count >= _CELLS_FOR_EACH_CODE) & (2 * count > among))
    codes = codes[np.isin(codes.columns, columns)]
    for column, mine in zip(columns.tolist(), codes.by_column(columns), strict=True):
        values = numbers[filled[:, column], column]
        if len(mine) >= max(_CODE_SHARE * len(values), _CELLS_FOR_EACH_CODE * len(set(mine.texts))):
            levels = np.unique(values)
            found[column] = len(levels) <= _MOST_CODES and not (levels % 1).any()
    return found
