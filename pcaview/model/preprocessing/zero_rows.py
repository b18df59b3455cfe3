"""Drops the rows that hold only zeros, such as a failed sample. They cannot be normalised."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pcaview.core.arrays import Mask
from pcaview.model.preprocessing.missing import observations_were, require_rows
from pcaview.model.preprocessing.step import FeatureMatrix, Step
from pcaview.runtime.formatting import counted, listed


@dataclass(frozen=True, eq=False)
class DropZeroRows(Step):
    dropped: tuple[int, ...] = ()  # rows of the table

    def fit(self, data: FeatureMatrix) -> Self:
        kept = _kept(data)
        require_rows(data.fitted & kept, " with a value other than zero")
        return replace(self, dropped=tuple(data.rows[~kept].tolist()))

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        return data if (kept := _kept(data)).all() else data.with_rows(kept)

    def summary(self) -> str:
        return f"{counted(len(self.dropped), 'row')} of zeros dropped" * bool(self.dropped)

    def methods(self) -> str:
        said = f"Because every value was zero, {observations_were(len(self.dropped))} excluded."
        return said * bool(self.dropped)

    def notes(self) -> list[str]:
        rows = listed([f"row {row + 1:,}" for row in self.dropped])
        said = f"A row of only zeros cannot be normalised, so these were left out: {rows}."
        return [said] * bool(self.dropped)

    def python(self, training: str) -> list[str] | None:
        return None if self.dropped else []

    r = python


def _kept(data: FeatureMatrix) -> Mask:
    return np.logical_or.reduce(np.abs(data.x) > 0, axis=1) | (not data.features)
