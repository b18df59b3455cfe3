"""What the normalisations have in common."""

from dataclasses import replace
from typing import ClassVar, Self

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.model.preprocessing.step import FeatureMatrix, Step, require_non_negative
from pcaview.runtime.errors import UserError


class Normalization(Step):
    """Each row becomes (row - shift) / size. A subclass gives the two, and the words."""

    needs_complete_rows = True
    label: ClassVar[str]  # in the list of choices
    help: ClassVar[str]  # when to use it
    done: ClassVar[str]  # completes "Each observation was …"
    fault: ClassVar[str]  # completes "Row 3 …", for a row that has no positive size
    needs_non_negative: ClassVar[bool] = False
    gives_negatives: ClassVar[bool] = False  # or logarithms, so that no log transform can follow

    def steps(self) -> list[Step]:
        """Itself, with any steps that belong before or after it."""
        return [self]

    def shift_and_size(self, x: Matrix) -> tuple[Matrix | float, Matrix]:
        """Each has the shape (rows, 1)."""
        raise NotImplementedError

    def normalized(self, x: Matrix) -> Matrix:
        shift, size = self.shift_and_size(x)
        return (x - shift if np.any(shift) else x) / np.where(size > 0, size, np.nan)

    def restored(self, x: Matrix, original: Matrix) -> Matrix:
        """The inverse, which needs the `original` rows for their sizes."""
        shift, size = self.shift_and_size(original)
        return x * size + shift

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        return replace(data, x=self.normalized(data.x))

    def fit_transform(self, data: FeatureMatrix) -> tuple[Self, FeatureMatrix]:
        if self.needs_non_negative:
            require_non_negative(data, f"and “{self.label}” cannot be applied to them")
        step, data = super().fit_transform(data)
        if (failed := np.isnan(data.x).all(axis=1)).any():
            raise UserError(
                f"Row {data.rows[failed.argmax()] + 1:,} {self.fault}, so it cannot be "
                "normalised. Use a filter to remove it, or choose another normalisation."
            )
        return step, data

    def methods(self) -> str:
        return f"Each observation was {self.done}."


def row_medians(x: Matrix) -> Matrix:
    """Of the values that are not NaN: (rows, 1). `np.nanmedian` would take the rows one by one."""
    ordered, counts = np.sort(x, axis=1), (~np.isnan(x)).sum(axis=1, keepdims=True)
    return (
        np.take_along_axis(ordered, (counts - 1) // 2, 1)
        + np.take_along_axis(ordered, counts // 2, 1)
    ) / 2
