"""What the normalisations have in common."""

from dataclasses import replace
from typing import ClassVar, Self

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.model.preprocessing.step import FeatureMatrix, Step
from pcaview.runtime.errors import UserError


class Normalization(Step):
    """Each row becomes (row - shift) / size. A subclass gives the two, and the words."""

    needs_complete_rows = True
    label: ClassVar[str]  # in the list of choices
    help: ClassVar[str]  # when to use it
    done: ClassVar[str]  # completes "Each observation was …"
    fault: ClassVar[str]  # completes "Row 3 …", for a row that has no positive size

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
        step, data = super().fit_transform(data)
        if (failed := np.isnan(data.x[:, 0])).any():
            raise UserError(
                f"Row {data.rows[failed.argmax()] + 1:,} {self.fault}, so it cannot be "
                "normalised. Use a filter to remove it, or choose another normalisation."
            )
        return step, data

    def methods(self) -> str:
        return f"Each observation was {self.done}."
