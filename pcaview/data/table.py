"""A table as read: its numbers in one matrix, its text beside them, and what was guessed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import chain
from operator import countOf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcaview.core.arrays import Indices, Matrix, Vector, blocks, chunk_slices
from pcaview.data.source import Reading

Texts = NDArray[Any]  # of str; "" is missing

_DIGITS = re.compile(r"(?<![\d.])(\d+)")  # not a fraction's: 0.25 comes before 0.5


class Role(StrEnum):
    FEATURE = "feature"
    LABEL = "label"
    GROUP = "group"
    EXTRA = "extra"  # a number kept out of the fit
    IGNORED = "ignored"


@dataclass(frozen=True, eq=False)
class Categories:
    codes: Indices  # into `levels`, one a row; -1 is missing
    levels: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Table:
    title: str
    names: tuple[str, ...]  # every column, in file order, no two alike
    numbers: Matrix  # (rows, number columns), column-major float64; NaN is missing; not written to
    positions: Mapping[str, int]  # a number column's place in `numbers`
    texts: Mapping[str, Texts]  # every other column
    roles: Mapping[str, Role]  # as guessed
    reasons: Mapping[str, str]  # why a column is no feature: "a row number"
    group: str | None = None  # the likeliest group
    notes: tuple[str, ...] = ()
    reading: Reading = field(default_factory=Reading)  # with the guesses filled in
    sheets: tuple[str, ...] = ()
    # Column → row → the text of a cell that was not read as written: 2o.4, -999, <0.005.
    original_texts: Mapping[str, Mapping[int, str]] = field(default_factory=dict)
    # `Source.fingerprints` at the time of reading.
    fingerprints: Mapping[str, str] = field(default_factory=dict)
    level_orders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # set by the user
    original: "Table | None" = None  # as it was read, if the user has edited it

    @property
    def unedited(self) -> "Table":
        """It has the same rows."""
        return self.original or self

    @property
    def rows(self) -> int:
        return len(self.numbers)

    def values(self, name: str) -> Vector:
        return self.numbers[:, self.positions[name]]

    def cell(self, row: int, name: str) -> str:
        """A cell as it is shown; "" if it is missing."""
        if name in self.texts:
            return str(self.texts[name][row])
        value = self.values(name)[row]
        return "" if np.isnan(value) else f"{value:.15g}"

    def categories(self, name: str) -> Categories:
        """Any column's distinct values, in the user's order or else in natural order."""
        if name not in self._categories:
            numeric, order = name in self.positions, self.level_orders.get(name, ())
            found = (
                _of_numbers(self.values(name)) if numeric else _of_texts(self.texts[name], order)
            )
            self._categories[name] = found
        return self._categories[name]

    def missing_counts(self) -> dict[str, int]:
        counts = {name: self._blanks(name) for name in self.texts}
        parts = blocks(len(self.positions), self.rows, "Counting missing values")
        missing = [
            count for at in parts for count in map(np.count_nonzero, np.isnan(self.numbers.T[at]))
        ]
        return counts | {name: int(missing[at]) for name, at in self.positions.items()}

    def _blanks(self, name: str) -> int:
        if known := self._categories.get(name):
            return int(np.count_nonzero(known.codes < 0))
        return countOf(cells_of(self.texts[name]), "")

    @cached_property
    def _categories(self) -> dict[str, Categories]:
        return {}


def cells_of(texts: Texts) -> Iterator[str]:
    """For `set` and the like, which would hold the GIL throughout a whole column."""
    return chain.from_iterable(texts[rows].tolist() for rows in chunk_slices(len(texts)))


def _of_numbers(values: Vector) -> Categories:
    import pandas as pd  # not above: the window needs this module before pandas has loaded

    codes, levels = pd.factorize(values, sort=True)
    return Categories(codes, tuple(f"{value:.15g}" for value in levels.tolist()))


def _of_texts(texts: Texts, order: tuple[str, ...]) -> Categories:
    import pandas as pd

    codes, places = np.empty(len(texts), np.int32), dict[str, int]()
    # A block at a time, since work on strings holds the GIL.
    for rows in blocks(len(texts), 2, "Finding the groups"):
        some, found = pd.factorize(texts[rows])
        codes[rows] = np.take([places.setdefault(text, len(places)) for text in found], some)
    levels = sorted(filter(None, places), key=natural_key)
    levels = list(dict.fromkeys([*filter(places.__contains__, filter(None, order)), *levels]))
    ranks = np.full(len(places), -1, np.int32)
    ranks[[places[level] for level in levels]] = np.arange(len(levels))
    return Categories(ranks.take(codes), tuple(levels))


def natural_key(text: str) -> str:
    """A key that puts "plot 2" before "Plot 10"."""
    parts = _DIGITS.split(text.casefold())
    parts[1::2] = [digits.zfill(20) for digits in parts[1::2]]
    return "".join(parts)
