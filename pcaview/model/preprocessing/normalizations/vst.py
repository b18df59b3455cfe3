"""For counts: size factors and a variance-stabilising transformation (Anders and Huber)."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pcaview.core.arrays import Mask, Matrix, Vector
from pcaview.core.dispersion import dispersion_trend
from pcaview.model.preprocessing.normalizations.base import Normalization, row_medians
from pcaview.model.preprocessing.step import FeatureMatrix, Step

_FEWEST_COMMON = 50  # features that every row has; with fewer, their median is too noisy


@dataclass(frozen=True, eq=False)
class SizeFactors(Normalization):
    label = "Size factors and VST"
    help = "Size factors with a variance-stabilising transformation (VST) suit sequencing counts."
    fault = "has no positive counts among the common features"
    needs_non_negative = gives_negatives = True
    common: Mask | None = None  # None if the totals are used
    reference: Vector | float = 1.0  # the common features' geometric means, or that of the totals

    def steps(self) -> list[Step]:
        return [self, StabilizeVariance()]

    def fit(self, data: FeatureMatrix) -> Self:
        x = data.training
        if (common := np.logical_and.reduce(x > 0)).sum() >= _FEWEST_COMMON:
            return replace(self, common=common, reference=np.exp(np.log(x[:, common]).mean(axis=0)))
        totals = x.sum(axis=1)
        return replace(
            self, common=None, reference=float(np.exp(np.log(totals[totals > 0]).mean()))
        )

    def shift_and_size(self, x: Matrix) -> tuple[float, Matrix]:
        if self.common is None:
            return 0, x.sum(axis=1, keepdims=True) / self.reference
        return 0, row_medians(x[:, self.common] / self.reference)

    def methods(self) -> str:
        how = "its total" if self.common is None else "the median of ratios"
        return f"Each observation was divided by a size factor, estimated from {how}."

    def python(self, training: str) -> list[str]:
        if self.common is None:
            return [f"X = X.div(X.sum(axis=1), axis=0) * {self.reference!r}"]
        return [
            f"common = {training}.loc[:, ({training} > 0).all()]",
            "ratios = X[common.columns] / np.exp(np.log(common).mean())",
            "X = X.div(ratios.median(axis=1), axis=0)",
        ]

    def r(self, training: str) -> list[str]:
        if self.common is None:
            return [f"x <- x / rowSums(x) * {self.reference!r}"]
        return [
            f"common <- colSums({training} <= 0) == 0",
            f'ratios <- sweep(x[, common], 2, exp(colMeans(log({training}[, common]))), "/")',
            "x <- x / apply(ratios, 1, median)",
        ]


@dataclass(frozen=True, eq=False)
class StabilizeVariance(Step):
    """For a dispersion of a + b / mean. For large counts the result approaches their log2."""

    has_inverse = True
    a: float = 0.1
    b: float = 0.0

    def fit(self, data: FeatureMatrix) -> Self:
        a, b = (float(f"{each:.4g}") for each in dispersion_trend(data.training))
        return replace(self, a=a, b=b)

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        x = np.sqrt(np.where(data.x >= 0, data.x, np.nan) / self._bend)
        return replace(data, x=np.arcsinh(x, out=x) * (2 / np.log(2)) + np.log2(self._bend / 4))

    def inverse_transform(self, x: Matrix, features: tuple[str, ...]) -> Matrix:
        return np.sinh((x - np.log2(self._bend / 4)).clip(0) * np.log(2) / 2) ** 2 * self._bend

    def summary(self) -> str:
        return "variance-stabilised"

    def methods(self) -> str:
        return (
            "A variance-stabilising transformation (Anders and Huber) was applied, for a "
            f"dispersion of {self.a:g} + {self.b:g} / mean, fitted to moment estimates."
        )

    def python(self, training: str) -> list[str]:
        return [
            f"bend = (1 + {self.b!r}) / {self.a!r}",
            "X = 2 * np.arcsinh(np.sqrt(X / bend)) / np.log(2) + np.log2(bend / 4)",
        ]

    def r(self, training: str) -> list[str]:
        return [
            f"bend <- (1 + {self.b!r}) / {self.a!r}",
            "x <- 2 * asinh(sqrt(x / bend)) / log(2) + log2(bend / 4)",
        ]

    @property
    def _bend(self) -> float:
        """The count below which the result is like a square root, and above which like a log."""
        return (1 + self.b) / self.a
