"""Steps for spectra: a range of the columns, and the Savitzky–Golay filter."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pcaview.model.column_names import number_in
from pcaview.model.preprocessing.step import FeatureMatrix, Step
from pcaview.runtime.errors import UserError


@dataclass(frozen=True, eq=False)
class SelectRange(Step):
    """By the numbers in the columns' names. Both ends are kept."""

    low: float
    high: float
    outside: frozenset[str] = frozenset()

    def fit(self, data: FeatureMatrix) -> Self:
        numbers = {name: at for name in data.features if (at := number_in(name)) is not None}
        outside = frozenset(name for name, at in numbers.items() if not self.low <= at <= self.high)
        if not numbers:
            raise UserError("A range needs column names that hold numbers, such as wavelengths.")
        if len(numbers) - len(outside) < 2:
            raise UserError(
                f"Fewer than two columns lie in the range {self._ends}. The columns go from "
                f"{min(numbers.values()):g} to {max(numbers.values()):g}."
            )
        return replace(self, outside=outside)

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        return data.without(self.outside)

    def dropped_columns(self) -> dict[str, str]:
        return dict.fromkeys(self.outside, "outside the range")

    def summary(self) -> str:
        return f"range {self._ends}"

    def methods(self) -> str:
        return f"Only the variables from {self._ends} were used."

    def python(self, training: str) -> list[str]:
        return []  # a script reads only the columns in the range

    r = python

    @property
    def _ends(self) -> str:
        return f"{self.low:g} to {self.high:g}"


@dataclass(frozen=True, eq=False)
class SavitzkyGolay(Step):
    needs_complete_rows = True
    window: int
    order: int
    derivative: int

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        from scipy.signal import savgol_filter

        if self.window > len(data.features):
            raise UserError(
                f"The Savitzky–Golay window of {self.window} is wider than the "
                f"{len(data.features)} features. Choose a narrower window."
            )
        # A new row that an earlier step could not transform must not stop the others.
        usable = np.isfinite(data.x).all(axis=1, keepdims=True)
        x = savgol_filter(np.where(usable, data.x, 0), self.window, self.order, self.derivative)
        return replace(data, x=np.where(usable, x, np.nan))

    def summary(self) -> str:
        return f"Savitzky–Golay {self._result}"

    def methods(self) -> str:
        return (
            f"Each observation was processed by Savitzky–Golay {self._result}, with a window of "
            f"{self.window} points and a polynomial of order {self.order}."
        )

    def python(self, training: str) -> list[str]:
        filtered = f"savgol_filter(X, {self.window}, {self.order}, {self.derivative})"
        return [
            "from scipy.signal import savgol_filter",
            f"X = pd.DataFrame({filtered}, X.index, X.columns)",
        ]

    def r(self, training: str) -> list[str]:
        last = self.window - 1
        return [
            "x[] <- sapply(seq_len(ncol(x)), function(i) {",
            f"  window <- min(max(i - {last // 2}, 1), ncol(x) - {last}) + 0:{last}",
            f'  polynomial <- qr.solve(outer(window - i, 0:{self.order}, "^"), t(x[, window]))',
            f"  polynomial[{self.derivative + 1}, ] * factorial({self.derivative})",
            "})",
        ]

    @property
    def _result(self) -> str:
        names = {0: "smoothing", 1: "first derivative", 2: "second derivative"}
        return names.get(self.derivative, f"derivative of order {self.derivative}")
