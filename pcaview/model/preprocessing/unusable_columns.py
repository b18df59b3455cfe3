"""Drops the columns that are constant or mostly empty."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from pcaview.core.arrays import Mask, Matrix
from pcaview.core.indexing import subset
from pcaview.model.preprocessing.step import FeatureMatrix, Step
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import listed

CONSTANT, EMPTY, MOSTLY_EMPTY = "constant", "empty", "more than half empty"


@dataclass(frozen=True, eq=False)
class DropUnusableColumns(Step):
    """Once fitted it keeps its decision, so that all folds have the same columns."""

    keeps_units = True
    reasons: Mapping[str, str] = field(default_factory=dict)
    decided: bool = False

    def fit(self, data: FeatureMatrix) -> Self:
        if self.decided:
            return self
        tests = {CONSTANT: _constant(data.x, data.fitted)}
        if data.missing_cells is not None:
            counts, rows = data.missing_cells[data.fitted].sum(axis=0), data.fitted.sum()
            tests |= {MOSTLY_EMPTY: counts > rows / 2, EMPTY: counts == rows}
        reasons = {
            data.features[at]: reason
            for reason, fails in tests.items()
            for at in np.flatnonzero(fails)
        }
        for name, column in data.categories.items():
            reasons |= {name: CONSTANT} if not np.ptp(column.codes[data.fitted]) else {}
        if len(names := [*data.features, *data.categories]) - len(reasons) < 2:
            usable = [f"only “{name}”" for name in names if name not in reasons]
            why = listed([f"“{name}” is {reason}" for name, reason in reasons.items()], 2)
            raise UserError(
                "PCA needs at least two columns of numbers that vary, and this table has "
                f"{[*usable, 'none'][0]}{f': {why}' * bool(why)}."
            )
        return replace(self, reasons=reasons, decided=True)

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        return data.without(self.reasons)

    def dropped_columns(self) -> dict[str, str]:
        return dict(self.reasons)

    def notes(self) -> list[str]:
        return [
            f"{listed(names)} {'is' if len(names) == 1 else 'are'} {reason}, "
            f"so {'it was' if len(names) == 1 else 'they were'} left out."
            for reason in (CONSTANT, EMPTY, MOSTLY_EMPTY)
            if (names := [f"“{name}”" for name, why in self.reasons.items() if why == reason])
        ]

    def python(self, training: str) -> list[str] | None:
        return []  # a script reads only the other columns

    r = python


class DropConstantColumns(DropUnusableColumns):
    """Those that a normalisation has made constant."""

    def python(self, training: str) -> list[str] | None:
        return None if self.reasons else []

    r = python


def _constant(x: Matrix, fitted: Mask) -> Mask:
    def flat(values: Matrix) -> Mask:
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        return ~(high / 2 - low / 2 > 2 * np.finfo(float).eps * np.abs(high))

    # A few rows show that most columns vary; only the rest are read to the end.
    rows = np.flatnonzero(fitted)
    suspects = flat(x[rows[:: max(1, len(rows) // 16)]])
    suspects[suspects] = flat(subset(x[:, suspects], fitted))
    return suspects
