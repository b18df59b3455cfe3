"""Missing values: a step that drops the incomplete rows, and a step that imputes the rest."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Self

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, take_rows
from pcaview.core.missing import estimate_missing, imputation
from pcaview.core.missing.estimate import Uncertainty
from pcaview.data.table import Table
from pcaview.model.preprocessing.step import FeatureMatrix, Step, find_missing
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted, listed


class Missing(StrEnum):
    AUTO = "auto"
    DROP = "drop"
    MEAN = "mean"
    ITERATIVE = "iterative"
    EM = "em"


IMPUTED_BY = {
    Missing.EM: "the EM algorithm",
    Missing.MEAN: "column means",
    Missing.ITERATIVE: "iterative PCA",
}
_MOST_DROPPED = 0.1  # of the rows, automatically
_MOST_GROUPS = 50  # in a column with more, a group of one or two rows is hardly more than a label

Fill = Callable[[Matrix], Matrix]


@dataclass(frozen=True, eq=False)
class DropIncompleteRows(Step):
    """Decides between dropping and imputing. Rows with no number at all are always dropped."""

    keeps_units = True
    method: Missing
    table: Table
    groups: list[str]  # the columns whose groups should not be lost
    needed: bool = False  # whether any value was missing
    dropped: int = 0
    lost_groups: tuple[str, ...] = ()  # most of whose rows were dropped

    def fit(self, data: FeatureMatrix) -> Self:
        if data.missing_cells is None:
            return self
        step = replace(self, method=self._chosen(data), needed=True)
        kept = step._kept(data)
        require_rows(data.fitted & kept, " without missing values. Impute the values instead")
        lost = self._lost_groups(data.rows, ~kept)
        return replace(step, dropped=int((~kept).sum()), lost_groups=lost)

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        return data if data.missing_cells is None else data.with_rows(self._kept(data))

    def summary(self) -> str:
        return f"{counted(self.dropped, 'incomplete row')} dropped" * bool(self.dropped)

    def methods(self) -> str:
        said = f"Because of missing values, {observations_were(self.dropped)} excluded."
        return said * bool(self.dropped)

    def notes(self) -> list[str]:
        dropped = f"{counted(self.dropped, 'row')} {'was' if self.dropped == 1 else 'were'}"
        lost = f"That removed most or all rows of these groups: {listed(self.lost_groups, 8)}."
        return [
            *[f"{dropped} left out because of missing values."] * bool(self.dropped),
            *[lost] * bool(self.lost_groups),
        ]

    def python(self, training: str) -> list[str]:
        how = 'how="all"' * (self.method in IMPUTED_BY)
        return [f"X = X.dropna({how})"] * bool(self.dropped)

    def r(self, training: str) -> list[str]:
        test = "rowSums(!is.na(x)) > 0" if self.method in IMPUTED_BY else "complete.cases(x)"
        return [f"data <- data[{test}, ]", f"x <- x[{test}, ]"] * bool(self.dropped)

    def _kept(self, data: FeatureMatrix) -> Mask:
        return ~_empty(data) if self.method in IMPUTED_BY else ~data.imputed

    def _chosen(self, data: FeatureMatrix) -> Missing:
        if self.method is not Missing.AUTO:
            return self.method
        if data.imputed[data.fitted].mean() > _MOST_DROPPED:
            return Missing.EM
        usable = data.fitted & ~_empty(data)
        return (
            Missing.EM
            if self._lost_groups(data.rows[usable], data.imputed[usable])
            else Missing.DROP
        )

    def _lost_groups(self, rows: Indices, dropped: Mask) -> tuple[str, ...]:
        """Those that lose more than half of their `rows`, in words."""
        lost: list[str] = []
        for name in self.groups if dropped.any() else ():
            groups = self.table.categories(name)
            codes, bins = take_rows(groups.codes, rows) + 1, len(groups.levels) + 1
            had, gone = (np.bincount(each, minlength=bins)[1:] for each in (codes, codes[dropped]))
            counts = had >= (1 if len(had) <= _MOST_GROUPS else 3)
            lost += [
                f"{name} = {groups.levels[at]} ({gone[at]:,} of {had[at]:,})"
                for at in np.flatnonzero(counts & (2 * gone > had))
            ]
        return tuple(lost)


@dataclass(frozen=True, eq=False)
class Impute(Step):
    """A `provisional` one completes the rows for a step that needs them, and reports nothing.

    EM then estimates the same cells again at the end, on the scale that is fitted.
    """

    keeps_units = True
    method: Missing
    rank: int
    provisional: bool = False
    fill: Fill | None = None
    imputed: int = 0  # rows
    model: str = ""

    def fit_transform(self, data: FeatureMatrix) -> tuple[Self, FeatureMatrix]:
        x = self._with_missing_values(data)
        training = replace(data, x=x).training
        step = replace(self, imputed=int(np.count_nonzero(data.imputed)))
        if data.missing_cells is None or find_missing(x) is None:
            learnt = cache(lambda: self._learn(training)[1])  # only if a new row needs it
            return replace(step, fill=lambda rows: learnt()(rows)), data
        filled, fill, uncertainty = self._learn(training)
        # The model of the numbers does not cover the indicator columns that are still to come.
        uncertainty = None if data.categories else uncertainty
        if not data.fitted.all():
            # Supplementary rows must not inform the fit, so theirs are estimated from it.
            x = x.copy(order="F")
            x[~data.fitted], x[data.fitted] = fill(x[~data.fitted]), filled
        data = replace(data, x=filled if data.fitted.all() else x, uncertainty=uncertainty)
        return replace(step, fill=fill, model=uncertainty.model if uncertainty else ""), data

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        if data.missing_cells is None or not self.fill:
            return data
        failed = np.isnan(data.x) & ~data.missing_cells  # in an earlier step
        return replace(data, x=np.where(failed, np.nan, self.fill(self._with_missing_values(data))))

    def summary(self) -> str:
        said = (
            f"missing values in {counted(self.imputed, 'row')} imputed by {IMPUTED_BY[self.method]}"
        )
        return said * self._reports

    def methods(self) -> str:
        how = {
            Missing.MEAN: "the variable's mean.",
            Missing.ITERATIVE: f"regularised iterative PCA (Josse and Husson) of rank {self.rank}.",
            Missing.EM: f"their expected values under {self.model}. The variances and covariances "
            "include the uncertainty of these values."
            if self.model
            else "the EM algorithm.",
        }[self.method]
        said = f"Missing values in {counted(self.imputed, 'observation')} were imputed by {how}"
        return said * self._reports

    def notes(self) -> list[str]:
        rows, method = counted(self.imputed, "row"), IMPUTED_BY[self.method]
        return [f"Missing values in {rows} were imputed (estimated) by {method}."] * self._reports

    def python(self, training: str) -> list[str] | None:
        return self._code([f"X = X.fillna({training}.mean())"])

    def r(self, training: str) -> list[str] | None:
        means = f"means <- colMeans({training}, na.rm = TRUE)"
        return self._code([means, "x[is.na(x)] <- means[col(x)[is.na(x)]]"])

    @property
    def _reports(self) -> bool:
        return self.imputed > 0 and not self.provisional

    def _code(self, by_means: list[str]) -> list[str] | None:
        return [] if not self.imputed else by_means if self.method is Missing.MEAN else None

    def _with_missing_values(self, data: FeatureMatrix) -> Matrix:
        cells = data.missing_cells
        if self.method is not Missing.EM or cells is None or np.isnan(data.x[cells]).all():
            return data.x
        return np.where(cells, np.nan, data.x)

    def _learn(self, x: Matrix) -> tuple[Matrix, Fill, Uncertainty | None]:
        if self.method is Missing.EM:
            found = estimate_missing(x)
            return found.filled, found.fill, found.uncertainty
        filled, filler = imputation.fit_imputer(x, 0 if self.method is Missing.MEAN else self.rank)
        return filled, filler.fill, None


def require_rows(fitted: Mask, which: str = "") -> None:
    if (count := int(fitted.sum())) < 2:
        rows = counted(count, "row")
        raise UserError(f"PCA needs at least two rows, and this table has {rows}{which}.")


def observations_were(count: int) -> str:
    return f"{counted(count, 'observation')} {'was' if count == 1 else 'were'}"


def _empty(data: FeatureMatrix) -> Mask:
    assert data.missing_cells is not None
    return np.logical_and.reduce(data.missing_cells, axis=1)
