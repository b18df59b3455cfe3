"""Removes a batch effect: each batch is moved so that its mean is the overall mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from pcaview.core.arrays import Vector
from pcaview.model.preprocessing.step import FeatureMatrix, Step
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted

_MOST_SINGLES = 0.25  # of the rows, in batches of their own


@dataclass(frozen=True, eq=False)
class RemoveBatchEffect(Step):
    """Rows of a batch that was not fitted, or of none, are left as they are."""

    keeps_units = needs_complete_rows = True
    column: str
    shifts: Mapping[str, Vector] = field(default_factory=dict)
    singles: int = 0  # batches of one row

    def fit(self, data: FeatureMatrix) -> Self:
        import pandas as pd

        assert data.batches
        x, codes = data.training, data.batches.codes[data.fitted]
        sizes = np.bincount(codes[codes >= 0], minlength=1)
        if (sizes == 1).sum() > _MOST_SINGLES * sizes.sum() and not self.shifts:
            raise UserError(
                f"Many rows have their own value of “{self.column}”, so removing its effect would "
                "remove their variance too. Choose a column of groups."
            )
        means = pd.DataFrame(x, copy=False).groupby(codes).mean().drop(-1, errors="ignore")
        names = (data.batches.levels[code] for code in means.index)
        shifts = dict(zip(names, means.to_numpy() - x.mean(axis=0), strict=True))
        return replace(self, shifts=shifts, singles=int((sizes == 1).sum()))

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        assert data.batches
        none = np.zeros(len(data.features))
        shifts = np.array([*(self.shifts.get(name, none) for name in data.batches.levels), none])
        return replace(data, x=data.x - shifts[data.batches.codes])

    def summary(self) -> str:
        return f"effect of {self.column} removed"

    def methods(self) -> str:
        return f"The mean of each level of “{self.column}” was subtracted, as a batch effect."

    def notes(self) -> list[str]:
        said = (
            f"In “{self.column}”, {counted(self.singles, 'group')} "
            f"{'has' if self.singles == 1 else 'have'} only one row. Removing the batch effect "
            "puts such a row at the centre of the plot."
        )
        return [said] * bool(self.singles)

    def python(self, training: str) -> list[str]:
        return [
            f"shifts = {training}.groupby(batch).mean() - {training}.mean()",
            "X = X - shifts.reindex(batch[X.index]).fillna(0).to_numpy()",
        ]

    def r(self, training: str) -> list[str]:
        return [
            'own <- factor(batch[rownames(x)], exclude = c(NA, ""))',
            f"known <- own[rownames({training})]",
            f"shifts <- apply({training}, 2, function(v) tapply(v, known, mean) - mean(v))",
            "shifts <- matrix(shifts, ncol = ncol(x))[own, ]",
            "x <- x - ifelse(is.na(shifts), 0, shifts)",
        ]
