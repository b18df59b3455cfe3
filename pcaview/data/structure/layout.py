"""Finds, in the first rows of a file, where the table starts and which row names its columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcaview.core.arrays import Indices, Mask
from pcaview.data.cells.notation import Kind, kind_of, read, with_sign
from pcaview.data.names import says_label

Row = Sequence[str]

_PROBES = 20  # columns examined at each end, and as many between
_LIMITS = (Kind.LIMIT, Kind.UNDETECTED)


@dataclass(frozen=True, eq=False)
class Head:
    """The first rows, and what kind of cell each holds in a sample of the columns."""

    rows: Sequence[Row]

    @cached_property
    def probes(self) -> list[int]:
        width = max(map(len, self.rows), default=0)
        between = np.linspace(0, width - 1, _PROBES).astype(int).tolist()
        ends = [*range(_PROBES), *range(width - _PROBES, width)]
        return sorted({at for at in ends + between if 0 <= at < width})

    @cached_property
    def cells(self) -> list[list[str]]:
        return [[row[at] if at < len(row) else "" for at in self.probes] for row in self.rows]

    @cached_property
    def kinds(self) -> Indices:
        kinds = np.array([list(map(kind_of, row)) for row in self.cells], np.int8)
        # In a first row of words that all differ, ND and TR are names.
        top = int(((kinds != Kind.BLANK).sum(axis=1) > 1).argmax())
        given = [cell for cell in self.cells[top] if cell]
        if Kind.NUMBER not in kinds[top] and len(set(given)) == len(given):
            kinds[top, np.isin(kinds[top], (Kind.UNDETECTED, Kind.UNCLEAR))] = Kind.WORD
        kinds[kinds == Kind.LIMIT] = Kind.NUMBER
        kinds[(kinds == Kind.ERROR) | (kinds == Kind.UNCLEAR)] = Kind.MISSING
        # "400 nm" is a name above plain numbers, and a number among others like it.
        numbers = kinds == Kind.NUMBER
        united = numbers & np.array([[c[-1:].isalpha() for c in row] for row in self.cells], bool)
        kinds[united & (2 * united.sum(axis=0) <= numbers.sum(axis=0))] = Kind.WORD
        # "LOD" and "under 5" may be names too, but not if they recur in a column of numbers.
        for at in np.flatnonzero((kinds == Kind.WORD).any(axis=0) & numbers.any(axis=0)).tolist():
            column = [row[at] for row in self.cells]
            for text, count in Counter(column).items():
                if count > 1 and text != column[top] and kind_of(with_sign(text)) in _LIMITS:
                    kinds[[cell == text for cell in column], at] = Kind.NUMBER
        kinds[(kinds == Kind.UNDETECTED) & numbers.any(axis=0)] = Kind.NUMBER
        kinds[kinds == Kind.UNDETECTED] = Kind.MISSING
        return kinds

    @cached_property
    def full(self) -> Mask:
        """Rows that hold over half as many numbers as a typical row of data."""
        counts = (self.kinds == Kind.NUMBER).sum(axis=1)
        typical = np.median(np.repeat(counts, counts**2)) if counts.any() else 0
        missing = (self.kinds == Kind.MISSING).sum(axis=1)
        return (counts > 0) & (2 * (counts + missing) > typical)

    @cached_property
    def numeric(self) -> Mask:
        """Which probes are columns of numbers."""
        numbers, words = ((self.kinds[self.full] == k).sum(0) for k in (Kind.NUMBER, Kind.WORD))
        return numbers > words

    def count(self, kind: Kind) -> Indices:
        """A row's cells of this kind, in the columns of numbers."""
        return (self.kinds[:, self.numeric] == kind).sum(axis=1)

    @cached_property
    def heading(self) -> Mask:
        """Rows that have words where the data has numbers."""
        words, filled = self.count(Kind.WORD), (self.kinds != Kind.BLANK).sum(axis=1)
        lone_title = (filled == 1) & (self.kinds[:, 0] == Kind.WORD) & (self.numeric.sum() > 1)
        return (words > self.count(Kind.NUMBER)) & (2 * words >= self.numeric.sum()) & ~lone_title

    @cached_property
    def data(self) -> Mask:
        return self.full & ~self.heading


@dataclass(frozen=True)
class Block:
    """A run of data rows, and the headings above it."""

    headings: list[int]
    rows: list[int]


def first_table(head: Head) -> Block:
    """The first block that is not dwarfed by another, as a form's summary or its metadata is."""
    blocks = [Block([], [])]
    for row in np.flatnonzero(head.heading | head.data).tolist():
        block = blocks[-1]
        if head.data[row]:
            block.rows.append(row)
        elif not block.rows:
            block.headings.append(row)
        elif not block.headings or (
            row > block.rows[-1] + 1
            and not head.heading[row - 1]
            and all(sorted(head.rows[row]) != sorted(head.rows[above]) for above in block.headings)
        ):
            blocks.append(Block([row], []))
    most = max(len(block.rows) for block in blocks)
    share = {True: 0.25, False: 0.75}
    return next(block for block in blocks if len(block.rows) >= share[bool(block.headings)] * most)


def usual_length(rows: Sequence[Row]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0] if rows else 0


def filled_length(row: Row) -> int:
    length = len(row)
    while length and not row[length - 1]:
        length -= 1
    return length


def is_comment(row: Row) -> bool:
    return bool(row) and row[0].startswith(("#", "//", "%")) and row[0] != "%"


def find_header(head: Head, block: Block) -> int | None:
    if not block.rows:
        return _fullest_row(head)
    first = block.rows[0]
    width = usual_length([head.rows[row] for row in block.rows])

    def distinct_names(row: int) -> int:
        return len(
            {cell for cell, n in zip(head.cells[row], head.numeric, strict=True) if n and cell}
        )

    def merit(row: int) -> tuple[int, ...]:
        cells = head.rows[row]
        comment = is_comment(cells) and cells[0] != "#"
        fits = filled_length(cells) <= width + (cells[0] == "#")
        unbroken = all(any(above) for above in head.cells[row : block.headings[-1]])
        return fits, distinct_names(row), not comment, unbroken, row if is_comment(cells) else -row

    candidates = [
        row
        for row in block.headings
        if not is_comment(head.rows[row]) or len(head.rows[row]) - width in (0, 1)
    ]
    best = max(candidates, key=merit, default=None)
    if best is None:
        return first if _names_columns(head, block) or _is_scale(head, block) else None
    doubtful = distinct_names(best) < head.numeric.sum() - 1 or not any(head.cells[first - 1])
    return first if doubtful and _is_scale(head, block) else best


def _fullest_row(head: Head) -> int | None:
    """In a table without numbers, the first row that is about as full as any."""
    filled = (head.kinds != Kind.BLANK).sum(axis=1)
    rows = np.flatnonzero((filled >= filled.max() - 1) & (filled >= min(2, filled.max())))
    return int(rows[0])


def _names_columns(head: Head, block: Block) -> bool:
    """Whether a first row that holds numbers has a name, or the empty corner, of a header."""
    first, *rest = block.rows
    kinds, below, cells = head.kinds[first], head.kinds[rest], head.cells[first]
    if not rest:
        return False
    alone = head.numeric & (kinds == Kind.WORD) & np.all(below != Kind.WORD, axis=0)
    if any(cells[at][0].isalpha() for at in np.flatnonzero(alone)):
        return len(set(cells)) > len(cells) / 2 and (alone[0] or alone.sum() > 1 or _whole(cells))
    corner = int(np.any(below != Kind.BLANK, axis=0).argmax())
    if kinds[corner] == Kind.BLANK and (below[:, corner] != Kind.BLANK).all():
        return not head.numeric[corner] or _whole(cells)
    if len(head.rows[first]) + 1 == usual_length([head.rows[row] for row in rest]):
        return _whole(cells)
    again = any(
        head.cells[row][corner] == cells[corner] and head.cells[row] != cells for row in rest
    )
    return says_label(cells[corner]) and not again


def _whole(cells: Row) -> bool:
    numbers = [cell for cell in cells if kind_of(cell) is Kind.NUMBER]
    return all(map(str.isdigit, numbers)) and len(set(numbers)) == len(numbers)


def _is_scale(head: Head, block: Block) -> bool:
    """Whether the first row's numbers are years, wavelengths or codes, unlike the rows below."""
    columns = np.flatnonzero(head.numeric & (head.kinds[block.rows[0]] == Kind.NUMBER))
    top = block.rows[0]
    rows = [top, *(row for row in block.rows[:30] if head.cells[row] != head.cells[top])]
    if len(columns) < 2 or len(rows) < 3:
        return False
    values = np.array([[_value(head.cells[r][at]) for at in columns] for r in rows])
    first, rest = values[0], values[1:]
    low, high = np.fmin.reduce(rest), np.fmax.reduce(rest)
    outside = ((first > 2 * high - low) | (first < 2 * low - high)).mean()
    steps = np.diff(values, axis=1)
    ordered = np.all(steps > 0, axis=1) | np.all(steps < 0, axis=1)
    whole = values == np.rint(values)
    years = np.all(whole & (values >= 1800) & (values <= 2100), axis=1)
    regular = len(first) > 2 and np.allclose(steps[0], steps[0, 0])
    unusual_order = ordered[0] and ordered[1:].mean() < 0.3
    # The chance that a row of data would be all different whole numbers.
    chance = np.prod(((whole[1:] | np.isnan(rest)).sum(axis=0) + 1) / (len(rest) + 1))
    unusually_whole = whole[0].all() and len(set(first)) == len(first) and chance < 0.02
    beyond = ((first > high) | (first < low)).any()
    return bool(
        (years[0] and ordered[0] and years[1:].mean() < 0.3)
        or (unusual_order and (len(first) >= 8 or (regular and len(first) > 4 and beyond)))
        or (unusually_whole and (regular or chance < 1e-4 or first.tolist() == [0, 1]))
        or (outside > 0.7 and (unusually_whole or unusual_order or regular))
    )


def _value(cell: str) -> float:
    written = read(cell)
    return written.with_comma if np.isnan(written.with_point) else written.with_point
