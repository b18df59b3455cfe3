"""Zeros that stand for a value too small to detect."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pcaview.core.arrays import Vector
from pcaview.model.preprocessing.step import FeatureMatrix, Step
from pcaview.runtime.formatting import counted


@dataclass(frozen=True, eq=False)
class ReplaceZeros(Step):
    """By half the smallest positive value of their column."""

    keeps_units = True
    halves: Vector | float = 0.0
    found: int = 0

    def fit(self, data: FeatureMatrix) -> Self:
        smallest = np.where(data.training > 0, data.training, np.inf).min(axis=0)
        # In a fold of cross-validation, a rare feature may have no positive value.
        halves = np.where(np.isfinite(smallest), smallest, smallest.min()) / 2
        return replace(self, halves=halves, found=int(np.count_nonzero(data.x == 0)))

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        return replace(data, x=np.where(data.x == 0, self.halves, data.x))

    def summary(self) -> str:
        return "zeros replaced" * bool(self.found)

    def methods(self) -> str:
        return "Zeros were replaced by half the variable's smallest positive value." * bool(
            self.found
        )

    def notes(self) -> list[str]:
        said = (
            f"The table has {counted(self.found, 'zero')}. A zero was taken to be below the "
            "detection limit, and replaced by half the smallest positive value of its feature."
        )
        return [said] * bool(self.found)

    def python(self, training: str) -> list[str]:
        halves = f"{training}.where({training} > 0).min() / 2"
        return [f"X = X.astype(float).mask(X == 0, {halves}, axis=1)"] * bool(self.found)

    def r(self, training: str) -> list[str]:
        halves = f"halves <- apply({training}, 2, function(each) min(each[which(each > 0)]) / 2)"
        return [halves, "x[which(x == 0)] <- halves[col(x)[which(x == 0)]]"] * bool(self.found)
