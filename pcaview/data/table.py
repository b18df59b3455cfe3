"""A table as read: its numbers in one matrix, its text beside them, and what was guessed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.data.source import Reading

Texts = NDArray[Any]  # of str; "" is missing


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
    numbers: Matrix  # (rows, number columns), column-major float64; NaN is missing; never written to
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
        raise NotImplementedError
