"""Several tables under one another in one file or sheet: one is read and the others are offered."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcaview.core.arrays import Indices
from pcaview.data import names
from pcaview.data.alternatives import TOGETHER, Alternatives, how_to_choose, option_name
from pcaview.data.cells.grid import CellGrid
from pcaview.data.cells.notation import CellType, cell_type
from pcaview.data.phrases import clipped, quoted
from pcaview.data.raw_table import RawTable
from pcaview.data.source import Reading

_LEAST_ROWS = 2  # of a table
_MOST_BREAKS = 2000  # rows without numbers; with more, they are rows of missing values
_SAME_LABELS = 0.8  # of the labels of a later table
_COMPARED_LABELS = 200


class _Section(NamedTuple):
    title: str
    top: int  # the first row of the break above it
    header: int | None  # its own header row
    start: int  # its first row of numbers
    same_columns: bool = True


def chosen_table(
    found: RawTable, alternatives: Alternatives, read: Callable[[Reading], RawTable]
) -> RawTable:
    """`read` reads the file again, for a table that has a header of its own."""
    sections = [*_sections(found)] if found.reading.header_row else []
    if len(sections) < 2:
        return found
    titles = (option_name(clipped(s.title)) or f"Table {at + 1}" for at, s in enumerate(sections))
    options = names.distinct(titles)
    chosen = alternatives.choose(options + [TOGETHER] * all(s.same_columns for s in sections))
    if chosen == TOGETHER:
        return found
    at, first_line = options.index(chosen), found.grid.first_line
    start, stop = sections[at].top, [*(s.top for s in sections), len(found.grid.numbers)][at + 1]
    if (header := sections[at].header) is not None:
        found = read(replace(found.reading, header_row=first_line + header))
        start, stop = 0, stop + first_line - found.grid.first_line
    note = (
        f"There are {len(sections)} tables under one another. {quoted(chosen)} was read, and the "
        f"rest was left out. {how_to_choose('another table')}"
    )
    return replace(found, grid=found.grid.between(start, stop), notes=(note, *found.notes))


def _sections(found: RawTable) -> Iterator[_Section]:
    grid, header = found.grid, found.header
    breaks = _breaks(grid, header.text_columns)
    if not breaks:
        return
    above = [cells[0] for row in header.above[-2:] if len(cells := [*filter(None, row)]) == 1]
    start = 0
    if breaks[0][0] == 0:
        opening = breaks.pop(0)
        above += [text for row in opening for text in grid.text_cells.in_row(row).values()][:1]
        start = opening[-1] + 1
    yield _Section(above[-1] if above else "", 0, None, start)
    stops = [*(rows[0] for rows in breaks), len(grid.numbers)]
    first_labels = [*filter(None, _labels(found, start, stops[0]))]
    same = True
    for rows, stop in zip(breaks, stops[1:], strict=True):
        if stop - rows[-1] > _LEAST_ROWS and (
            section := _section(found, rows.tolist(), stop, first_labels, bool(above), same)
        ):
            same = section.same_columns
            yield section


def _breaks(grid: CellGrid, text_columns: frozenset[int]) -> list[Indices]:
    """The runs of rows that have some text but no plain number."""
    numeric = [at for at in range(grid.numbers.shape[1]) if at not in text_columns]
    if not numeric:
        return []
    rows = np.flatnonzero(np.isnan(grid.numbers[:, numeric[-1]]))
    rows = rows[np.isnan(grid.numbers[rows, numeric[0]])]
    rows = rows[np.isnan(grid.numbers[rows]).all(axis=1)]
    if not 0 < len(rows) <= _MOST_BREAKS:
        return []
    worded = np.bincount(grid.text_cells.rows, minlength=len(grid.numbers)) > 0
    return [
        run for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if worded[run].any()
    ]


def _section(
    found: RawTable, rows: list[int], stop: int, first_labels: list[str], titled: bool, same: bool
) -> _Section | None:
    """The table that begins after a break, unless the table above simply goes on.

    `titled` says whether the first table has a title, and `same` whether the last had its columns.
    """
    grid, start = found.grid, rows[-1] + 1
    words = grid.text_cells[(grid.text_cells.rows >= rows[0]) & (grid.text_cells.rows < start)]
    cells = {row: words.in_row(row) for row in rows}
    blank = any(not cells[row] for row in rows)
    title = next((texts for row in rows[::-1] if len(texts := [*cells[row].values()]) == 1), [""])[
        0
    ]
    header = next((row for row in rows if _is_header(cells[row], found)), None)
    if header is not None:
        known = {name.casefold() for name in found.header.rows[0]}
        new = sum(text.casefold() not in known for text in cells[header].values())
        if blank and (2 * new >= len(cells[header]) or not same):
            return _Section(title, rows[0], header, start, same_columns=False)
    if not title or title in first_labels or not (blank or titled or header is not None):
        return None
    labels = _labels(found, start, stop)
    distinct = len(set(first_labels)) == len(first_labels) >= _LEAST_ROWS
    if (
        not distinct
        or len(set(labels) & set(first_labels)) < _SAME_LABELS * (len(labels) - 1)
        or len(set(labels) & set(first_labels)) < _LEAST_ROWS
    ):
        return None
    # A header of years or wavelengths is not part of the break.
    if (
        header is None
        and labels[0] not in first_labels
        and labels[0] == found.header.rows[0][_label_column(found)]
    ):
        header = start
    return _Section(title, rows[0], header, start)


def _is_header(cells: dict[int, str], found: RawTable) -> bool:
    """Whether a row has different words over the number columns."""
    over = [text for at, text in cells.items() if at not in found.header.text_columns]
    words = {text for text in over if cell_type(text) is CellType.WORD}
    return (
        len(cells) > 1
        and len(words) == len(over) > 0
        and (len(words) > 1 or len(found.header.names) == 2)
    )


def _labels(found: RawTable, start: int, stop: int) -> list[str]:
    rows = np.arange(start, min(stop, start + _COMPARED_LABELS))
    return found.grid.cells(_label_column(found), rows).tolist()


def _label_column(found: RawTable) -> int:
    return min(found.header.text_columns, default=0)
