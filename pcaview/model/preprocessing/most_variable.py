"""Keeps the features with the largest variance."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pcaview.model.preprocessing.step import FeatureMatrix, Step


@dataclass(frozen=True, eq=False)
class MostVariable(Step):
    keeps_units = True
    count: int
    others: frozenset[str] = frozenset()

    def fit(self, data: FeatureMatrix) -> Self:
        if len(data.features) <= self.count:
            return replace(self, others=frozenset())
        variance = np.var if data.missing_cells is None else np.nanvar
        order = np.argsort(-variance(data.training, axis=0, ddof=1), kind="stable")
        return replace(
            self, others=frozenset(data.features[at] for at in order[self.count :].tolist())
        )

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        return data.without(self.others)

    def dropped_columns(self) -> dict[str, str]:
        return dict.fromkeys(self.others, f"not among the {self.count:,} most variable")

    def summary(self) -> str:
        total = self.count + len(self.others)
        return f"{self.count:,} most variable of {total:,} features" * bool(self.others)

    def methods(self) -> str:
        total = self.count + len(self.others)
        said = f"The {self.count:,} of {total:,} variables with the largest variance were kept."
        return said * bool(self.others)

    def python(self, training: str) -> list[str]:
        chosen = f"{training}.var().nlargest({self.count}).index"
        return [f"X = X.loc[:, X.columns.isin({chosen})]"] * bool(self.others)

    def r(self, training: str) -> list[str]:
        order = f"order(-apply({training}, 2, var, na.rm = TRUE))"
        return [f"x <- x[, sort({order}[1:{self.count}])]"] * bool(self.others)
