"""The cells under a header, held so that no later step visits them one by one."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pcaview.core.arrays import Indices, Mask, Matrix, blocks, concatenate_objects
from pcaview.data.table import Texts

_LEAST_SAMPLE_ROWS, _SAMPLE_ROWS = 50, 1000
_TESTED_FOR_REPEATS = 200  # cells
_SAMPLE_CELLS = 500_000
_STRING_COST = 32  # in cells


@dataclass(frozen=True, eq=False)
class TextCells:
    """The cells that are neither blank nor plain numbers."""

    rows: Indices
    columns: Indices
    # The cells are filtered many times, and moving strings is slow. So the strings stay in place.
    pool: Texts
    places: Indices  # in the pool

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, which: Mask | Indices) -> Self:
        if which.dtype == bool and which.all():
            return self
        return type(self)(self.rows[which], self.columns[which], self.pool, self.places[which])

    @cached_property
    def texts(self) -> Texts:
        return self.pool[self.places]

    @classmethod
    def at(cls, rows: Indices, columns: Indices, texts: Texts) -> Self:
        return cls(rows, columns, texts, np.arange(len(texts)))

    @classmethod
    def of(cls, cells: Iterable[tuple[int, int, str]] = ()) -> Self:
        rows, columns, texts = np.array(list(cells), object).reshape(-1, 3).T
        return cls.at(rows.astype(np.intp), columns.astype(np.intp), texts)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        parts = [cls.of(), *parts]
        starts = accumulate((len(part.pool) for part in parts), initial=0)
        return cls(
            np.concatenate([part.rows for part in parts]),
            np.concatenate([part.columns for part in parts]),
            concatenate_objects([part.pool for part in parts]),
            np.concatenate([part.places + at for part, at in zip(parts, starts, strict=False)]),
        )

    def matching(self, wanted: Callable[[list[str]], Set[str]]) -> Self:
        """Those whose text is among what `wanted` gives for its block of the pool."""
        chosen = np.zeros(len(self.pool), bool)
        for block in blocks(len(chosen), _STRING_COST, "Reading"):
            if found := wanted(texts := self.pool[block].tolist()):
                chosen[block] = np.fromiter(map(found.__contains__, texts), bool)
        return self[chosen[self.places]]

    def by_column(self, columns: Indices) -> Iterator[Self]:
        order = np.argsort(self.columns, kind="stable")
        for start, stop in np.searchsorted(self.columns[order], [columns, columns + 1]).T:
            yield self[order[start:stop]]

    def in_row(self, row: int) -> dict[int, str]:
        """The texts of one row, by column."""
        mine = self[self.rows == row]
        return dict(zip(mine.columns.tolist(), mine.texts, strict=True))

    def moved(self, down: int) -> Self:
        return replace(self, rows=self.rows + down)


@dataclass(frozen=True, eq=False)
class CellGrid:
    numbers: Matrix  # every column, column-major; NaN where a cell is blank or one of `words`
    text_cells: TextCells
    first_line: int = 1
    short: tuple[int, ...] = ()  # rows with fewer cells than the table is wide
    long: tuple[int, ...] = ()  # rows with more, which are left blank
    block_rows: int | None = None  # the height of each block, if they stood side by side

    def cells(self, column: int, rows: Indices) -> Texts:
        """Some cells of a column as text. `rows` must be in rising order."""
        values = self.numbers[rows, column].tolist()
        cells = np.array(["" if value != value else f"{value:.15g}" for value in values], object)
        words = self.text_cells[self.text_cells.columns == column]
        words = words[np.isin(words.rows, rows)]
        cells[rows.searchsorted(words.rows)] = words.texts
        return cells

    def between(self, start: int, stop: int) -> "CellGrid":
        words = self.text_cells
        return CellGrid(
            np.asfortranarray(self.numbers[start:stop]),
            words[(words.rows >= start) & (words.rows < stop)].moved(-start),
            self.first_line + start,
            tuple(row - start for row in self.short if start <= row < stop),
            tuple(row - start for row in self.long if start <= row < stop),
        )

    def lines(self, rows: Indices) -> Indices:
        """Where these rows are in the file."""
        return (rows % self.block_rows if self.block_rows else rows) + self.first_line


def sample_indices(count: int, across: int = 1) -> Indices:
    """A sample of `count` rows from top to bottom, smaller where there are many columns."""
    size = min(_SAMPLE_ROWS, max(_LEAST_SAMPLE_ROWS, _SAMPLE_CELLS // max(across, 1)))
    if count <= size:
        return np.arange(count)
    # Uneven steps, so that alternating rows (A, B, A, B) are all represented.
    jitter = np.arange(size) * 0.6180339887 % 1
    return np.unique(((np.arange(size) + jitter) * count / size).astype(np.intp))


def count_by_column(filled: Mask, columns: Indices) -> Indices:
    """The number of filled cells in these columns, and zero for the others."""
    counts = np.zeros(filled.shape[1], int)
    counts[columns] = filled[:, columns].sum(axis=0)
    return counts


def as_strings(cells: NDArray[Any]) -> Texts:
    return np.frompyfunc(str, 1, 1)(cells)


def text_cells_among(cells: Texts, where: Mask, columns: Indices) -> TextCells:
    """The chosen cells of an array of strings, whose columns are these of the grid."""
    at, rows = np.nonzero(where.T)
    texts = cells.T[where.T]
    repeating = 2 * len(set(texts[:_TESTED_FOR_REPEATS].tolist())) < len(
        texts[:_TESTED_FOR_REPEATS]
    )
    places, pool = pd.factorize(texts) if repeating else (np.arange(len(texts)), texts)
    pool = np.fromiter(map(str.strip, pool.tolist()), object, len(pool))
    return TextCells(rows, columns[at], pool, places)[(pool != "")[places]]
