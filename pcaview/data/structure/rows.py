"""Tells the rows of data from the blank rows, repeated headers, remarks and totals among them."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices, Mask, Vector
from pcaview.data import names, phrases
from pcaview.data.cells import notation
from pcaview.data.cells.grid import CellGrid, sample_indices
from pcaview.data.cells.notation import CellType
from pcaview.data.cells.numbers import ParsedCells
from pcaview.data.structure.header import Header
from pcaview.data.structure.repeated_headers import repeated_header_rows
from pcaview.data.structure.totals import total_rows
from pcaview.data.table import Texts
from pcaview.runtime.errors import UserError

_REMARK_MARKS = ("#", "*", "//", "†")
_MOST_LONG_ROWS = 0.1  # of all rows
_ROWS_AT_AN_END = 10
_MOST_COLUMNS = 0.75  # of those in which a row of detection limits has a number
_PROSE_FACTOR, _PROSE_MARGIN = 1.5, 4  # how much longer than any label a remark is


@dataclass(frozen=True, eq=False)
class RowSelection:
    kept: Mask
    annotations: Indices  # rows of words across the number columns
    notes: list[str]
    limits: dict[str, int]  # the rows that state detection limits, by their labels


def find_rows(cells: ParsedCells, grid: CellGrid, header: Header) -> RowSelection:
    height = len(cells.numbers)
    columns = np.flatnonzero(~cells.textual & cells.filled.any(axis=0))
    numbered = np.any(cells.filled[:, columns], axis=1)
    in_numbers = ~cells.textual[cells.text_cells.columns]
    non_numeric = np.bincount(
        cells.text_cells.rows[in_numbers & (cells.types == CellType.WORD)], minlength=height
    )
    blank = ~numbered & (np.bincount(cells.text_cells.rows, minlength=height) == 0)
    kept = ~blank
    notes = []

    def leave_out(rows: Indices | list[int], what: str, verb: str, note: type[str] = str) -> None:
        rows = np.asarray(rows, int)
        if len(rows := rows[kept[rows]]):
            kept[rows] = False
            lines = phrases.lines(np.unique(grid.lines(rows)).tolist())
            notes.append(note(f"The {what} on {lines} {verb} left out."))

    leave_out(
        repeated_header_rows(cells, header, columns), "repeated header", "was", phrases.MinorNote
    )
    leave_out(_legends(cells), "legend", "was", phrases.MinorNote)
    worded = kept & ~numbered & (non_numeric >= max(2, len(columns) / 2))
    limits = _limit_rows(cells, columns, kept & numbered)
    leave_out(sorted(limits.values()), "detection limits", "were", phrases.MinorNote)
    if len(columns):
        leave_out(
            _below_the_table(cells, columns, kept, blank, worded), "cells below the table", "were"
        )
        leave_out(_remarks(cells, grid, columns, numbered, non_numeric, blank), "text", "was")
    labels = cells.text_cells[(cells.types == CellType.WORD) | ~in_numbers]
    leave_out(
        total_rows(cells.numbers, columns, labels, kept & numbered),
        "totals, averages or other statistics",
        "were",
    )
    return RowSelection(
        kept, np.flatnonzero(worded), notes + _ragged_notes(cells, grid, kept), limits
    )


def _legends(cells: ParsedCells) -> list[int]:
    """Rows of two cells that explain a mark, such as "ND" and "not detected"."""
    phrase = cells.text_cells[cells.types == CellType.UNDETECTED]
    rows = np.unique(phrase.rows[np.array([" " in text for text in phrase.texts], bool)])
    rows = rows[np.isnan(cells.numbers[rows]).all(axis=1)][-_ROWS_AT_AN_END:]
    marks = (CellType.UNDETECTED, CellType.AMBIGUOUS)
    said = {row: cells.text_cells.in_row(row).values() for row in rows.tolist()}
    return [
        row
        for row, texts in said.items()
        if len(texts) == 2 and all(notation.cell_type(text) in marks for text in texts)
        if 2 * min(map(len, texts)) < max(map(len, texts))
    ]


def _limit_rows(cells: ParsedCells, columns: Indices, data: Mask) -> dict[str, int]:
    """Rows near an end that are named like a detection limit and hold low values.

    The name alone will not do: DL may be an airline, and Lod a town.
    """
    rows = np.flatnonzero(data)
    if len(rows) < 3:
        return {}
    first, last = rows[:_ROWS_AT_AN_END][-1], rows[-_ROWS_AT_AN_END:][0]
    near = (cells.text_cells.rows <= first) | (cells.text_cells.rows >= last)
    labels = cells.text_cells[near & (cells.types == CellType.WORD)]
    labels = labels[cells.textual[labels.columns] | (labels.columns == 0)]
    named = {
        text: int(row)
        for row, text in zip(labels.rows, labels.texts, strict=True)
        if data[row] and names.may_be_limit(text) and np.isfinite(cells.numbers[row, columns]).any()
    }
    if not named:
        return {}
    numbers = cells.numbers[:, columns]
    others = numbers[np.setdiff1d(rows, list(named.values()))]
    types = cells.types[~cells.textual[cells.text_cells.columns]]
    censored = np.isin(types, (CellType.LIMIT, CellType.UNDETECTED, CellType.AMBIGUOUS)).any()

    def is_low(label: str, row: Vector) -> bool:
        if censored and names.is_limit(label):
            return True
        lowest = ~(np.fmin.reduce(others, initial=np.inf) < row)[~np.isnan(row)]
        return bool((censored or names.is_limit(label)) and lowest.mean() >= _MOST_COLUMNS)

    return {label: row for label, row in named.items() if is_low(label, numbers[row])}


def _below_the_table(
    cells: ParsedCells, columns: Indices, kept: Mask, blank: Mask, worded: Mask
) -> Indices:
    """What follows a blank row, if it is another table or has no rows like this one's."""
    gaps = np.flatnonzero(blank[:-1] & ~blank[1:]) + 1
    if not len(gaps):
        return gaps
    counts = cells.filled[:, columns].sum(axis=1) * kept
    full = np.flatnonzero(2 * counts > np.median(counts[counts > 0])) if counts.any() else gaps[:0]
    if not len(full):
        return full
    ends = gaps[gaps > full[-1]].tolist()
    for row in np.flatnonzero(worded).tolist():
        before = np.searchsorted(full, row)
        if 0 < before < len(full) and blank[full[before - 1] : row].any():
            ends.append(full[before - 1] + 1)
            break
    return np.arange(min(ends, default=len(kept)), len(kept))


def _remarks(
    cells: ParsedCells,
    grid: CellGrid,
    columns: Indices,
    numbered: Mask,
    non_numeric: Indices,
    blank: Mask,
) -> Indices:
    """Comments, headings and footnotes. A label whose numbers are all missing is not one."""
    suspect = (~numbered | (non_numeric > 0))[cells.text_cells.rows]
    words = cells.text_cells[suspect]
    if not len(words):
        return words.rows
    order = np.lexsort((words.columns, words.rows))
    rows, starts, counts = np.unique(words.rows[order], return_index=True, return_counts=True)
    first, last = words.texts[order[starts]], words.texts[order[starts + counts - 1]]
    opens_with_word = cells.types[suspect][order[starts]] == CellType.WORD
    labels = cells.text_cells[~suspect]
    comment, spaced, prose = _styles(first, labels[sample_indices(len(labels))].texts.tolist())
    numbers = cells.filled[rows][:, columns].sum(axis=1)
    short = np.isin(rows, grid.short)

    sparse = (2 * numbers <= len(columns)) & (numbers + counts < len(columns))
    below = rows > np.flatnonzero(numbered & (non_numeric == 0)).max(initial=0)
    footnote = below & spaced & (sparse | short)
    # One word in every number column, such as "lost", is a row of missing cells.
    middle = words.texts[order[starts + counts // 2]]
    lost = (non_numeric[rows] == len(columns)) & (len(columns) > 2) & (middle == last)
    heading = (counts == 1) & (prose | short | np.roll(blank, 1)[rows] & (rows > 0))
    remark = np.select(
        [numbers > 0, non_numeric[rows] > 0], [footnote, ~lost], heading & opens_with_word
    )
    return rows[remark | (comment & opens_with_word)]


def _styles(texts: Texts, labels: list[str]) -> tuple[Mask, Mask, Mask]:
    """Which texts open like a comment, have several words, and are unlike the table's labels."""
    longest = _PROSE_FACTOR * max(map(len, labels), default=0) + _PROSE_MARGIN
    colons = any(":" in label for label in labels)
    return (
        np.array([text.startswith(_REMARK_MARKS) for text in texts]),
        np.array([" " in text for text in texts]),
        np.array([len(text) > longest or (":" in text and not colons) for text in texts]),
    )


def _ragged_notes(cells: ParsedCells, grid: CellGrid, kept: Mask) -> list[str]:
    width = cells.numbers.shape[1]
    notes = []
    if long := [row + grid.first_line for row in grid.long]:
        if len(long) > max(1, _MOST_LONG_ROWS * np.count_nonzero(kept)):
            raise UserError(
                f"The table has {width} columns, but more cells on {phrases.lines(long)}. "
                "Check the separator, and look for commas in numbers or names."
            )
        notes.append(
            f"The cells on {phrases.lines(long)} were left out, because there are more of them "
            f"than the table has columns ({width})."
        )
    short = [row + grid.first_line for row in grid.short if kept[row]]
    if short and (cells.filled[:, -1].any() or cells.textual[-1]):
        notes.append(
            f"There are too few cells on {phrases.lines(short)}, so the last values are missing."
        )
    return notes
