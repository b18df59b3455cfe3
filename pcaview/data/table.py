"""A table as read: its numbers in one matrix, its text beside them, and what was guessed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcaview.core.arrays import Indices, Matrix, Vector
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
    # Column → row → the text of a cell that was not taken at its word: a typo, -999, <0.005.
    odd_cells: Mapping[str, Mapping[int, str]] = field(default_factory=dict)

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
        """Any column's distinct values, in natural order."""
        import pandas as pd  # not above: the window needs this module before pandas has loaded

        if name in self.positions:
            codes, values = pd.factorize(self.values(name), sort=True)
            return Categories(codes, tuple(f"{value:.15g}" for value in values.tolist()))
        codes, found = pd.factorize(self.texts[name])
        levels = found.tolist()
        keys = [_natural(level) for level in levels]
        order = [at for at in sorted(range(len(keys)), key=keys.__getitem__) if levels[at]]
        ranks = np.full(len(levels), -1)
        ranks[order] = np.arange(len(order))
        return Categories(ranks[codes], tuple(levels[at] for at in order))


def _natural(text: str) -> str:
    """A key that puts "plot 2" before "Plot 10"."""
    parts = _DIGITS.split(text.casefold())
    parts[1::2] = [digits.zfill(20) for digits in parts[1::2]]
    return "".join(parts)
