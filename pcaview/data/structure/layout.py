"""Finds, in the first rows of a file, where the table starts and which row names its columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from pcaview.core.arrays import Indices, Mask
from pcaview.data.cells.notation import FLAG, CellType, cell_type, parse, with_sign
from pcaview.data.names import is_label

Row = Sequence[str]

_SAMPLED_COLUMNS = 20  # columns examined at each end, and as many between
_LIMITS = (CellType.LIMIT, CellType.UNDETECTED)
# The least length of the first table, as a share of the longest, with and without a header.
_LEAST_SHARE = {True: 0.25, False: 0.75}
# What shows that a first row of numbers is a header.
_COMPARED_ROWS = 30
_FIRST_YEAR, _LAST_YEAR = 1800, 2100
_FEW_ROWS = 0.3  # of the rows below, which may share its trait
_UNLIKELY, _VERY_UNLIKELY = 0.02, 1e-4  # the chance that a row of data is all whole numbers
_SHORT_SCALE, _LONG_SCALE = 5, 8  # columns in rising order
_MOSTLY_OUTSIDE = 0.7  # of its numbers, which lie far outside their columns' ranges
_ROWS_A_LEVEL = 8
_ENOUGH_NAMES = 0.92  # of the most that any row has: a few repeated names do not spoil a header


@dataclass(frozen=True, eq=False)
class Preview:
    """The first rows, and what kind of cell each holds in a sample of the columns."""

    rows: Sequence[Row]

    @cached_property
    def sampled_columns(self) -> list[int]:
        width = max(map(len, self.rows), default=0)
        between = np.linspace(0, width - 1, _SAMPLED_COLUMNS).astype(int).tolist()
        ends = [*range(_SAMPLED_COLUMNS), *range(width - _SAMPLED_COLUMNS, width)]
        return sorted({at for at in ends + between if 0 <= at < width})

    @cached_property
    def cells(self) -> list[list[str]]:
        return [
            [row[at] if at < len(row) else "" for at in self.sampled_columns] for row in self.rows
        ]

    @cached_property
    def types(self) -> Indices:
        types = np.array([list(map(cell_type, row)) for row in self.cells], np.int8)
        # In a first row of words that all differ, ND and TR are names.
        top = int(((types != CellType.BLANK).sum(axis=1) > 1).argmax())
        given = [cell for cell in self.cells[top] if cell]
        if CellType.NUMBER not in types[top] and len(set(given)) == len(given):
            types[top, np.isin(types[top], (CellType.UNDETECTED, CellType.AMBIGUOUS))] = (
                CellType.WORD
            )
        types[types == CellType.LIMIT] = CellType.NUMBER
        types[(types == CellType.ERROR) | (types == CellType.AMBIGUOUS)] = CellType.MISSING
        # "400 nm" is a name above plain numbers, and a number among others like it.
        numbers = types == CellType.NUMBER
        united = numbers & np.array([[*map(_ends_in_unit, row)] for row in self.cells], bool)
        types[united & (2 * united.sum(axis=0) <= numbers.sum(axis=0))] = CellType.WORD
        # "LOD" and "under 5" may be names too, but not if they recur in a column of numbers.
        for at in np.flatnonzero(
            (types == CellType.WORD).any(axis=0) & numbers.any(axis=0)
        ).tolist():
            column = [row[at] for row in self.cells]
            for text, count in Counter(column).items():
                if count > 1 and text != column[top] and cell_type(with_sign(text)) in _LIMITS:
                    types[[cell == text for cell in column], at] = CellType.NUMBER
        types[(types == CellType.UNDETECTED) & numbers.any(axis=0)] = CellType.NUMBER
        types[types == CellType.UNDETECTED] = CellType.MISSING
        return types

    @cached_property
    def full(self) -> Mask:
        """Rows that hold over half as many numbers as a typical row of data."""
        counts = (self.types == CellType.NUMBER).sum(axis=1)
        typical = np.median(np.repeat(counts, counts**2)) if counts.any() else 0
        missing = (self.types == CellType.MISSING).sum(axis=1)
        return (counts > 0) & (2 * (counts + missing) > typical)

    @cached_property
    def numeric(self) -> Mask:
        """Which of the sampled columns are columns of numbers."""
        numbers, words = (
            (self.types[self.full] == k).sum(0) for k in (CellType.NUMBER, CellType.WORD)
        )
        return numbers > words

    def count(self, kind: CellType) -> Indices:
        """A row's cells of this kind, in the columns of numbers."""
        return (self.types[:, self.numeric] == kind).sum(axis=1)

    @cached_property
    def heading(self) -> Mask:
        """Rows that have words where the data has numbers."""
        words, filled = self.count(CellType.WORD), (self.types != CellType.BLANK).sum(axis=1)
        lone_title = (filled == 1) & (self.types[:, 0] == CellType.WORD) & (self.numeric.sum() > 1)
        return (
            (words > self.count(CellType.NUMBER)) & (2 * words >= self.numeric.sum()) & ~lone_title
        )

    @cached_property
    def data(self) -> Mask:
        return self.full & ~self.heading


def _ends_in_unit(cell: str) -> bool:
    return cell[-1:].isalpha() and not FLAG.search(cell)


@dataclass(frozen=True)
class RowBlock:
    """A run of data rows, and the headings above it."""

    headings: list[int]
    rows: list[int]


def first_table(preview: Preview) -> RowBlock:
    """The first block that is not far shorter than another, as a summary or metadata is."""
    blocks = [RowBlock([], [])]
    for row in np.flatnonzero(preview.heading | preview.data).tolist():
        block = blocks[-1]
        if preview.data[row]:
            block.rows.append(row)
        elif not block.rows:
            block.headings.append(row)
        elif not block.headings or (
            row > block.rows[-1] + 1
            and not preview.heading[row - 1]
            and all(
                sorted(preview.rows[row]) != sorted(preview.rows[above]) for above in block.headings
            )
        ):
            blocks.append(RowBlock([row], []))
    most = max(len(block.rows) for block in blocks)
    return next(
        block for block in blocks if len(block.rows) >= _LEAST_SHARE[bool(block.headings)] * most
    )


def usual_length(rows: Sequence[Row]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0] if rows else 0


def filled_length(row: Row) -> int:
    length = len(row)
    while length and not row[length - 1]:
        length -= 1
    return length


def filled_right(cells: Row) -> list[str]:
    """Blank cells take the text to their left, as if they were merged with it."""
    return list(accumulate(cells, lambda left, cell: cell or left, initial=""))[1:]


def is_comment(row: Row) -> bool:
    return bool(row) and row[0].startswith(("#", "//", "%")) and row[0] != "%"


def find_header(preview: Preview, block: RowBlock) -> int | None:
    if not block.rows:
        return _fullest_row(preview)
    first = block.rows[0]
    width = usual_length([preview.rows[row] for row in block.rows])

    def distinct_names(row: int) -> int:
        return len(
            {
                cell
                for cell, n in zip(preview.cells[row], preview.numeric, strict=True)
                if n and cell and cell[0] != "{"  # a program's record, not a name
            }
        )

    enough = _ENOUGH_NAMES * max(map(distinct_names, block.headings), default=0)
    any_comment = any(is_comment(preview.rows[row]) for row in block.headings)

    def merit(row: int) -> tuple[float, ...]:
        cells = preview.rows[row]
        comment = is_comment(cells) and cells[0] != "#"
        fits = filled_length(cells) <= width + (cells[0] == "#")
        unbroken = all(any(above) for above in preview.cells[row : block.headings[-1]])
        # A comment is the header only if no other row names every column.
        complete = not comment and _names_every_column(cells, width)
        return (
            fits,
            complete and any_comment,
            min(distinct_names(row), enough),
            not comment,
            unbroken,
            row if is_comment(cells) else -row,
        )

    candidates = [
        row
        for row in block.headings
        if not is_comment(preview.rows[row]) or len(preview.rows[row]) - width in (0, 1)
    ]
    best = max(candidates, key=merit, default=None)
    if best is None:
        if _names_columns(preview, block) or _is_scale(preview, block):
            return first
        return _partial_header(preview, first, width)
    doubtful = distinct_names(best) < preview.numeric.sum() - 1 or not any(preview.cells[first - 1])
    return first if doubtful and _is_scale(preview, block) else best


def _names_every_column(cells: Row, width: int) -> bool:
    """With different names, which a row of units in brackets or of short symbols does not do."""
    names = {cell for cell in cells if cell[:1].isalpha()}
    return len(names) == len(cells) == width and 2 * sum(len(name) > 2 for name in names) > width


def _partial_header(preview: Preview, first: int, width: int) -> int | None:
    """A row as wide as the data that has only words, although it leaves most columns unnamed."""
    for row in range(first):
        cells, types = preview.rows[row], preview.types[row]
        words = types == CellType.WORD
        if (
            len(cells) == width
            and not is_comment(cells)
            and CellType.NUMBER not in types
            and words.sum() > 1
            and words[preview.numeric].any()
            and all(any(below) for below in preview.rows[row:first])
        ):
            return row
    return None


def _fullest_row(preview: Preview) -> int | None:
    """In a table without numbers, the first row that is about as full as any."""
    filled = (preview.types != CellType.BLANK).sum(axis=1)
    rows = np.flatnonzero((filled >= filled.max() - 1) & (filled >= min(2, filled.max())))
    return int(rows[0])


def _names_columns(preview: Preview, block: RowBlock) -> bool:
    """Whether a first row that holds numbers has a name, or the empty corner, of a header."""
    first, *rest = block.rows
    types, below, cells = preview.types[first], preview.types[rest], preview.cells[first]
    if not rest:
        return False
    alone = preview.numeric & (types == CellType.WORD) & np.all(below != CellType.WORD, axis=0)
    if any(cells[at][0].isalpha() for at in np.flatnonzero(alone)):
        return len(set(cells)) > len(cells) / 2 and (alone[0] or alone.sum() > 1 or _whole(cells))
    if _heads_categories(preview, block) and _whole(cells):
        return True
    corner = int(np.any(below != CellType.BLANK, axis=0).argmax())
    if types[corner] == CellType.BLANK and (below[:, corner] != CellType.BLANK).all():
        return not preview.numeric[corner] or _whole(cells)
    if len(preview.rows[first]) + 1 == usual_length([preview.rows[row] for row in rest]):
        return _whole(cells)
    again = any(
        preview.cells[row][corner] == cells[corner] and preview.cells[row] != cells for row in rest
    )
    return is_label(cells[corner]) and not again


def _heads_categories(preview: Preview, block: RowBlock) -> bool:
    """Whether the first row has a word of its own over several columns that repeat a few others."""
    first, *rest = block.rows
    found = 0
    for at in np.flatnonzero(~preview.numeric & (preview.types[first] == CellType.WORD)):
        levels = {preview.cells[row][at] for row in rest}
        if len(levels) <= len(rest) / _ROWS_A_LEVEL:
            if preview.cells[first][at] in levels:
                return False
            found += 1
    return found > 1


def _whole(cells: Row) -> bool:
    numbers = [cell for cell in cells if cell_type(cell) is CellType.NUMBER]
    return all(map(str.isdigit, numbers)) and len(set(numbers)) == len(numbers)


def _is_scale(preview: Preview, block: RowBlock) -> bool:
    """Whether the first row's numbers are years, wavelengths or codes, unlike the rows below."""
    columns = np.flatnonzero(preview.numeric & (preview.types[block.rows[0]] == CellType.NUMBER))
    top = block.rows[0]
    rows = [
        top,
        *(row for row in block.rows[:_COMPARED_ROWS] if preview.cells[row] != preview.cells[top]),
    ]
    if len(columns) < 2 or len(rows) < 3:
        return False
    values = np.array([[_value(preview.cells[r][at]) for at in columns] for r in rows])
    first, rest = values[0], values[1:]
    low, high = np.fmin.reduce(rest), np.fmax.reduce(rest)
    outside = ((first > 2 * high - low) | (first < 2 * low - high)).mean()
    steps = np.diff(values, axis=1)
    ordered = np.all(steps > 0, axis=1) | np.all(steps < 0, axis=1)
    whole = values == np.rint(values)
    years = np.all(whole & (values >= _FIRST_YEAR) & (values <= _LAST_YEAR), axis=1)
    regular = len(first) > 2 and np.allclose(steps[0], steps[0, 0])
    unusual_order = ordered[0] and ordered[1:].mean() < _FEW_ROWS
    # The chance that a row of data would be all different whole numbers.
    chance = np.prod(((whole[1:] | np.isnan(rest)).sum(axis=0) + 1) / (len(rest) + 1))
    unusually_whole = whole[0].all() and len(set(first)) == len(first) and chance < _UNLIKELY
    beyond = ((first > high) | (first < low)).any()
    repeated = any(preview.cells[row] == preview.cells[top] for row in block.rows[1:])
    return bool(
        (years[0] and ordered[0] and years[1:].mean() < _FEW_ROWS)
        or (
            unusual_order
            and (len(first) >= _LONG_SCALE or (regular and len(first) >= _SHORT_SCALE and beyond))
        )
        or (ordered[0] and repeated and 2 * outside > 1)
        or (unusually_whole and (regular or chance < _VERY_UNLIKELY or first.tolist() == [0, 1]))
        or (outside > _MOSTLY_OUTSIDE and (unusually_whole or unusual_order or regular))
    )


def _value(cell: str) -> float:
    written = parse(cell)
    return written.with_comma if np.isnan(written.with_point) else written.with_point
