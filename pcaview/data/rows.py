"""Tells the rows of data from the blank rows, repeated headers, remarks and totals among them."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices, Mask
from pcaview.core.problem import Problem
from pcaview.data import notation, phrases
from pcaview.data.grid import Grid, Words, spread
from pcaview.data.header import Header
from pcaview.data.notation import Kind
from pcaview.data.numbers import Cells
from pcaview.data.totals import total_rows

_REMARK_MARKS = ("#", "*", "//", "†")
_MOST_LONG_ROWS = 0.1


@dataclass(frozen=True, eq=False)
class Rows:
    kept: Mask
    annotations: Indices  # rows of words across the number columns
    notes: list[str]


def find_rows(cells: Cells, grid: Grid, header: Header) -> Rows:
    height = len(cells.numbers)
    columns = np.flatnonzero(~cells.textual & cells.filled.any(axis=0))
    numbered = cells.filled[:, columns].any(axis=1)
    in_numbers = ~cells.textual[cells.words.columns]
    strays = np.bincount(
        cells.words.rows[in_numbers & (cells.kinds == Kind.WORD)], minlength=height
    )
    blank = ~numbered & (np.bincount(cells.words.rows, minlength=height) == 0)
    kept = ~blank
    notes = []

    def leave_out(rows: Indices | list[int], what: str) -> None:
        rows = np.asarray(rows, int)
        if len(rows := rows[kept[rows]]):
            kept[rows] = False
            notes.append(f"Left out {phrases.lines((rows + grid.first_line).tolist())}: {what}.")

    leave_out(_repeated_headers(cells, header, columns), "the header again")
    worded = kept & ~numbered & (strays >= max(2, len(columns) / 2))
    if len(columns):
        leave_out(_below_the_table(cells, columns, kept, blank, worded), "below the table")
        leave_out(_remarks(cells, grid, columns, numbered, strays, blank), "text, not data")
    labels = cells.words[cells.kinds == Kind.WORD]
    leave_out(total_rows(cells.numbers, columns, labels, kept & numbered), "totals or averages")
    return Rows(kept, np.flatnonzero(worded), notes + _ragged_notes(cells, grid, kept))


def _repeated_headers(cells: Cells, header: Header, columns: Indices) -> list[int]:
    found: set[int] = set()
    for row in header.rows:
        found.update(_rows_saying(cells.words, np.array(row, object)).tolist())
    if header.rows and len(columns) > 1:
        tested = columns[spread(len(columns))][-20:]
        written = [notation.read(header.rows[0][column]) for column in tested]
        same = np.arange(len(cells.numbers)) if any(w.kind is Kind.NUMBER for w in written) else []
        matched = 0
        for column, name in zip(tested, written, strict=True):
            if name.kind is Kind.NUMBER:
                values = cells.numbers[same, column]
                same = same[(values == name.with_point) | (values == name.with_comma)]
                matched += 1
        if matched > max(2, len(tested) / 2) and len(same) < len(cells.numbers) / 2:
            found.update(same.tolist())
    return sorted(found)


def _rows_saying(words: Words, row: np.ndarray) -> Indices:
    """Rows whose words are mostly those of a header row."""
    given = np.count_nonzero(row != "")
    if given < 2:
        return np.empty(0, int)
    alike = np.bincount(words.rows[words.texts == row[words.columns]])
    return np.flatnonzero(alike > max(1, given / 2))


def _below_the_table(
    cells: Cells, columns: Indices, kept: Mask, blank: Mask, worded: Mask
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
    cells: Cells, grid: Grid, columns: Indices, numbered: Mask, strays: Indices, blank: Mask
) -> list[int]:
    """Comments, headings and footnotes. A label whose numbers are all missing is not one."""
    words = cells.words
    suspect = ~numbered | (strays > 0)
    mine = suspect[words.rows]
    if not mine.any():
        return []
    labels = words.texts[~mine][spread(np.count_nonzero(~mine))].tolist()
    longest = 1.5 * max(map(len, labels), default=0) + 4
    colons = any(":" in label for label in labels)
    said: dict[int, list[tuple[str, int]]] = {}
    for row, text, kind in zip(
        words.rows[mine].tolist(), words.texts[mine], cells.kinds[mine], strict=True
    ):
        said.setdefault(row, []).append((text, kind))
    short = set(grid.short)
    last = np.flatnonzero(numbered & (strays == 0))[-1:].sum()
    found = []
    for row, entries in said.items():
        first, kind = entries[0]
        comment = kind == Kind.WORD and first.startswith(_REMARK_MARKS)
        if numbered[row]:
            numbers = cells.filled[row, columns].sum()
            sparse = 2 * numbers <= len(columns) and numbers + len(entries) < len(columns)
            remark = comment or (row > last and (sparse or row in short) and " " in first)
        elif strays[row]:
            remark = (
                len(entries) < len(columns)
                or len({text for text, _ in entries[1:]}) > 1
                or len(columns) < 3
            )
        else:
            prose = len(first) > longest or (":" in first and not colons)
            apart = row in short or (row > 0 and blank[row - 1])
            remark = kind == Kind.WORD and len(entries) == 1 and (comment or prose or apart)
        if remark:
            found.append(row)
    return sorted(found)


def _ragged_notes(cells: Cells, grid: Grid, kept: Mask) -> list[str]:
    width = cells.numbers.shape[1]
    notes = []
    if long := [row + grid.first_line for row in grid.long]:
        if len(long) > max(1, _MOST_LONG_ROWS * np.count_nonzero(kept)):
            raise Problem(
                f"There are more cells than the table's {width} on {phrases.lines(long)}. "
                "Check the separator, and look for commas in numbers or names."
            )
        notes.append(f"Left out {phrases.lines(long)}: more cells than the table's {width}.")
    short = [row + grid.first_line for row in grid.short if kept[row]]
    if short and (cells.filled[:, -1].any() or cells.textual[-1]):
        notes.append(f"Too few cells on {phrases.lines(short)}: the last ones count as missing.")
    return notes
