"""Finds the rows that repeat the header, and puts the batches under them in the first order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices
from pcaview.data import phrases
from pcaview.data.cells.grid import CellGrid, TextCells
from pcaview.data.cells.notation import CellType, cell_type, parse
from pcaview.data.cells.numbers import ParsedCells
from pcaview.data.structure.header import Header
from pcaview.data.structure.layout import Row
from pcaview.data.table import Texts
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError

_COMPARED_COLUMNS = 20
_FEWEST_OF_A_LEVEL = 3


def repeated_header_rows(cells: ParsedCells, header: Header, columns: Indices) -> Indices:
    found = [_rows_with_words(cells.text_cells, np.array(row, object)) for row in header.rows]
    found += [
        _rows_with_numbers(cells, row, columns[-_COMPARED_COLUMNS:]) for row in header.rows[:1]
    ]
    return np.unique(np.concatenate([np.empty(0, int), *found]))


def _rows_with_numbers(cells: ParsedCells, row: Row, columns: Indices) -> Indices:
    """Rows whose numbers are those of a header of years or wavelengths."""
    written = {column: parse(row[column]) for column in columns.tolist()}
    names = {column: name for column, name in written.items() if name.kind is CellType.NUMBER}
    words, numbers = cells.text_cells, cells.numbers
    if len(names) > max(2, len(columns) / 2):
        same = np.arange(len(numbers))
    elif names:  # a few numbers may agree by chance, so a word of the header must be there too
        words = words.matching(set(row).intersection)
        same = np.unique(words.rows[words.texts == np.array(row, object)[words.columns]])
    else:
        return np.empty(0, int)
    for column, name in names.items():
        same = same[np.isin(numbers[same, column], (name.with_point, name.with_comma))]
    return same


def _rows_with_words(words: TextCells, row: Texts) -> Indices:
    """Rows whose words are mostly those of a header row."""
    named = row != ""
    if named.sum() < 2:
        return np.empty(0, int)
    words = _own_names(words, row)
    named &= ~np.isin(np.arange(len(row)), _named_after_a_level(words, row))
    alike = np.bincount(words.rows[named[words.columns]])
    return np.flatnonzero(alike > max(1, named.sum() / 2))


def _own_names(words: TextCells, row: Texts) -> TextCells:
    words = words.matching(set(row).intersection)
    return words[words.texts == row[words.columns]]


def _named_after_a_level(own: TextCells, row: Texts) -> Indices:
    """Columns whose name is also a value in rows that are no header, as a ticked box's is."""
    partly = np.bincount(own.rows)[own.rows] <= max(1, np.count_nonzero(row != "") / 2)
    return np.flatnonzero(np.bincount(own.columns[partly]) >= _FEWEST_OF_A_LEVEL)


def aligned(grid: CellGrid, header: Header) -> tuple[CellGrid, list[str]]:
    """The grid with every batch's columns in the first header's order."""
    if not header.rows:
        return grid, []
    names, numbers, words = header.rows[0], grid.numbers, grid.text_cells
    repeats = dict(_headers(words, names, header.text_columns))
    repeats = dict(sorted((repeats | dict(_headers_of_numbers(grid, names))).items()))
    bounds = [*repeats, len(numbers)]
    columns, moved = words.columns, list[int]()
    for (row, said), stop in zip(repeats.items(), bounds[1:], strict=True):
        if all(_key(a) == _key(b) for a, b in zip(said, names, strict=True) if a):
            continue
        progress.report("Reading")
        places = _places(said, names)
        if places is None:
            if _starts_another_table(grid, row, said, names):
                break
            raise UserError(
                f"The header on line {row + grid.first_line} names other columns than the first "
                "one does. Give every batch the same names, or save each as a file of its own."
            )
        numbers = numbers if moved else numbers.copy(order="F")
        numbers[row:stop, places] = grid.numbers[row:stop]
        columns = np.where((words.rows >= row) & (words.rows < stop), places[columns], columns)
        moved.append(row + grid.first_line)
    if not moved:
        return grid, []
    note = (
        f"The columns under {phrases.lines(moved)} are in another order, and were matched by name."
    )
    return replace(grid, numbers=numbers, text_cells=replace(words, columns=columns)), [note]


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def _headers(
    words: TextCells, names: Sequence[str], texts: frozenset[int]
) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold most of these names, in whichever columns, with their cells."""
    given = set(names) - {""}
    header = np.array(names, object)
    levels = _named_after_a_level(_own_names(words, header), header)
    among_numbers = words[~np.isin(words.columns, [*texts, *levels])]
    rows = among_numbers.rows[pd.Index(among_numbers.texts, dtype=object).isin(given)]
    if not len(rows):
        return
    theirs = words[np.isin(words.rows, rows)]
    found: dict[int, dict[int, str]] = {}
    for row, column, text in zip(theirs.rows, theirs.columns, theirs.texts, strict=True):
        found.setdefault(int(row), {})[int(column)] = text
    keys = set(map(_key, given))
    for row, said in sorted(found.items()):
        if len(keys.intersection(map(_key, said.values()))) > max(1, len(keys) / 2):
            yield row, [said.get(column, "") for column in range(len(names))]


def _headers_of_numbers(grid: CellGrid, names: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """The rows that repeat a header's words, and its years or wavelengths in whichever columns."""
    if (
        cell_type(names[-1]) is not CellType.NUMBER
        and cell_type(names[len(names) // 2]) is not CellType.NUMBER
    ):
        return
    numeric = {name: parse(name) for name in names if cell_type(name) is CellType.NUMBER}
    by_value = {value: name for name, written in numeric.items() for value in written[1:3]}
    repeated = grid.text_cells.matching((set(names) - set(numeric)).intersection)
    for row in np.unique(repeated.rows).tolist():
        values = grid.numbers[row].tolist()
        said = [by_value.get(value, "") for value in values]
        if len(set(said) - {""}) > max(1, len(numeric) / 2):
            said = [n or ("" if v != v else f"{v:g}") for n, v in zip(said, values, strict=True)]
            words = grid.text_cells.in_row(row)
            yield row, [words.get(column, name) for column, name in enumerate(said)]


def _places(said: Sequence[str], names: Sequence[str]) -> Indices | None:
    """Where each of a batch's columns belongs. None if a name is new, or could mean two."""
    keys = [_key(name) for name in names if name]
    known = {_key(name): at for at, name in enumerate(names) if name}
    places = [known.get(_key(name), -1) for name in said if name]
    if -1 in places or len(set(places)) < len(places) or len(known) < len(keys):
        return None
    named, spare = iter(places), iter(sorted(set(range(len(names))) - set(places)))
    return np.array([next(named if name else spare) for name in said])


def _starts_another_table(
    grid: CellGrid, row: int, said: Sequence[str], names: Sequence[str]
) -> bool:
    after_blank = np.isnan(grid.numbers[row - 1]).all() and row - 1 not in grid.text_cells.rows
    in_place = sum(a == b for a, b in zip(said, names, strict=True) if a)
    return bool(after_blank and 2 * in_place <= sum(map(bool, names)))
