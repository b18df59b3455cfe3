"""The logarithm, after an offset if there are zeros."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pcaview.core.arrays import Matrix, Vector
from pcaview.core.logarithm import Offset, offset_for
from pcaview.model.preprocessing.source_code import numerals, packed
from pcaview.model.preprocessing.step import FeatureMatrix, Step, require_non_negative


@dataclass(frozen=True, eq=False)
class LogTransform(Step):
    has_inverse = True
    given_offset: float | None
    same_unit: bool  # whether all the columns are known to have one
    offset: Offset = 0.0
    features: tuple[str, ...] = ()  # that `offset` and `lowest` belong to
    lowest: Vector | None = None

    def fit(self, data: FeatureMatrix) -> Self:
        if self.features:  # in cross-validation, a test row's zero needs the same offset
            return self
        lowest = np.fmin.reduce(data.x)
        if (lowest < 0).any():
            require_non_negative(data, "and they have no logarithm")
        offset = self.given_offset or offset_for(data.training, lowest == 0, self.same_unit)
        return replace(self, offset=offset, features=data.features, lowest=lowest)

    def fit_transform(self, data: FeatureMatrix) -> tuple[Self, FeatureMatrix]:
        step = self.fit(data)
        return step, replace(data, x=np.log10(data.x + step._of(step.offset, data.features)))

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        x, offset = data.x, self._of(self.offset, data.features)
        if isinstance(offset, np.ndarray) and self.lowest is not None:
            # In a column that had no zero, a new zero counts as half its smallest value.
            x = np.where((x == 0) & (offset == 0), self._of(self.lowest, data.features) / 2, x)
        return replace(data, x=np.log10(np.where((x >= 0) & (x + offset > 0), x + offset, np.nan)))

    def inverse_transform(self, x: Matrix, features: tuple[str, ...]) -> Matrix:
        return 10**x - self._of(self.offset, features)

    @property
    def formula(self) -> str:
        if not isinstance(self.offset, np.ndarray):
            return f"log10(x + {self.offset:g})" if self.offset else "log10(x)"
        return (
            "log10(x + c), where c is 1 for counts, about the smallest positive value for other "
            "columns that hold a zero, and 0 for the rest"
        )

    def summary(self) -> str:
        return "log-transformed"

    def methods(self) -> str:
        return f"Each variable was transformed to {self.formula}."

    def notes(self) -> list[str]:
        said = f"Zero has no logarithm, so the transformation is {self.formula}."
        return [said] * bool(np.any(self.offset))

    def python(self, training: str) -> list[str]:
        if isinstance(self.offset, np.ndarray):
            offsets = packed("offsets = [", numerals(self.offset), "]  # zero has no logarithm")
            return [*offsets, "X = np.log10(X + offsets)"]
        return [f"X = np.log10(X{f' + {self.offset!r}' * bool(self.offset)})"]

    def r(self, training: str) -> list[str]:
        if isinstance(self.offset, np.ndarray):
            offsets = packed("offsets <- c(", numerals(self.offset), ")  # zero has no logarithm")
            return [*offsets, 'x <- log10(sweep(x, 2, offsets, "+"))']
        return [f"x <- log10(x{f' + {self.offset!r}' * bool(self.offset)})"]

    def _of(self, values: Offset, features: tuple[str, ...]) -> Offset:
        if not isinstance(values, np.ndarray) or features == self.features:
            return values
        wanted = set(features)
        return values[[name in wanted for name in self.features]]
