"""A table, prepared and fitted."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix
from pcaview.core.indexing import subset
from pcaview.core.moments import Moments, scatter
from pcaview.core.pca import PCA, Keep, fit
from pcaview.core.robust import inliers
from pcaview.core.scaling import Scaling
from pcaview.data.table import Table
from pcaview.model.document.recipe import Recipe
from pcaview.model.kinds import MEASUREMENTS
from pcaview.model.preprocessing.prepare import Prepared, prepare
from pcaview.model.preprocessing.unusable_columns import CONSTANT
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted

T = TypeVar("T")

_MEMOIZED = 16
SCALED = {
    Scaling.STANDARD: "standardised",
    Scaling.CENTER: "centred only",
    Scaling.PARETO: "Pareto-scaled",
    Scaling.ROBUST: "robustly scaled",
}


@dataclass(frozen=True, eq=False)
class Analysis:
    table: Table
    recipe: Recipe
    data: Prepared
    fitted: Mask  # which of `data.rows` the fit rests on
    pca: PCA

    @property
    def notes(self) -> tuple[str, ...]:
        aside = int(np.count_nonzero(self.data.fitted)) - self.pca.rows
        robust = (f"Robust PCA left {counted(aside, 'outlier')} out of the fit.",) if aside else ()
        return self.table.notes + self.data.notes + robust

    @property
    def cells_in_a_row(self) -> int:
        """Constant columns count, rebuilt exactly, as in scikit-learn."""
        constant = 0 if self.recipe.top else list(self.data.left_out.values()).count(CONSTANT)
        return len(self.data.features) + constant

    def scatter(self, features: Indices) -> tuple[Matrix, Moments]:
        """Some features' cross-products over the fitted rows, as the fit estimated them."""
        x, uncertainty = self.data.x, self.pca.uncertainty
        if len(features) == x.shape[1] and (np.diff(features) > 0).all():
            return scatter(subset(x, self.fitted), uncertainty)
        if not uncertainty:
            return scatter(subset(x.T[features].T, self.fitted))
        some = uncertainty.restored(subset(x, self.fitted), columns=features)
        # As rows on both sides of the mean, the further deviations leave it where it is.
        mean, more = some.mean(axis=0), uncertainty.pseudo_rows[:, features] / np.sqrt(2)
        return scatter(np.vstack([some, mean + more, mean - more]))

    def mean_squared_error(self, k: int) -> float:
        """Per cell, in scaled units."""
        return self.pca.squared_error(k) / self.pca.rows / self.cells_in_a_row

    @cached_property
    def _results(self) -> dict[Hashable, Any]:
        return {}

    def memoized(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of slow `work` on this analysis, kept for an undo or an export to find."""
        if (result := self._results.get(key)) is None:
            self._results[key] = result = work()
            for old in list(self._results)[:-_MEMOIZED]:
                self._results.pop(old, None)
        return result

    @property
    def preprocessing(self) -> list[str]:
        """A few words for each step that did something, and for the scaling."""
        steps = filter(None, (step.summary() for step in self.data.steps))
        return [*steps, *[SCALED[self.recipe.scaling]] * bool(self.data.numeric)]

    def summary(self) -> str:
        used, rows, left_out = self.pca.rows, self.table.rows, len(self.data.left_out)
        parts = [
            counted(rows, "row") if used == rows else f"{used:,} of {rows:,} rows",
            *[self.recipe.kind] * (self.recipe.kind != MEASUREMENTS),
            counted(len(self.data.numeric) + len(self.data.categories), "feature"),
            *[f"{counted(left_out, 'column')} left out"] * bool(left_out and not self.recipe.top),
            *self.preprocessing,
        ]
        return " · ".join(parts + ["robust PCA"] * self.recipe.robust)


def analyse(
    table: Table,
    recipe: Recipe,
    keep: Keep,
    previous: Analysis | None = None,
    provisional: bool = False,
) -> Analysis:
    """Fit `table`, doing again only those steps of `previous` that the recipe has changed."""
    same_data = (
        previous is not None
        and previous.table is table
        and _preparation(previous.recipe) == _preparation(recipe)
        and not (previous.recipe.robust and previous.data.uncertainty)
    )
    data = previous.data if previous and same_data else prepare(table, recipe)
    fitted = data.fitted
    if recipe.robust and data.levels:
        raise UserError("Robust PCA needs numeric features. Leave the categorical columns out.")
    # The first estimates of missing cells are bent by the outliers, so the search is made twice.
    for _ in range(recipe.robust * (2 if data.uncertainty else 1)):
        fitted = data.fitted.copy()
        fitted[data.fitted] = inliers(subset(data.x, data.fitted), recipe.scaling)
        data = data.imputed_from(fitted)
    # Three components at least, for the 3D view.
    keep = max(keep, 3) if isinstance(keep, int) else keep
    pca = fit(
        subset(data.x, fitted),
        recipe.scaling,
        recipe.convention,
        keep,
        provisional,
        data.uncertainty,
        data.indicator_weights,
    )
    return Analysis(table, recipe, data, fitted, pca.without_redundant(len(data.categories)))


def _preparation(recipe: Recipe) -> Recipe:
    usual = Recipe()
    return replace(recipe, scaling=usual.scaling, convention=usual.convention, robust=usual.robust)
