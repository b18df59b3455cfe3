"""What every preprocessing step can do, and the matrix that passes from one step to the next."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, Vector
from pcaview.core.indexing import submatrix, subset
from pcaview.core.missing.estimate import Uncertainty
from pcaview.data.table import Categories
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import listed


class Level(NamedTuple):
    column: str
    name: str


@dataclass(frozen=True, eq=False)
class FeatureMatrix:
    x: Matrix  # (rows, features); it may be a view of the table, so it is never written to
    features: tuple[str, ...]
    rows: Indices  # their numbers in the table
    fitted: Mask  # the rows to learn from; the others are supplementary
    missing_cells: Mask | None = None  # where `x` had no value; None if it had them all
    uncertainty: Uncertainty | None = None  # of the cells that EM estimated in the fitted rows
    categories: Mapping[str, Categories] = field(default_factory=dict)  # the categorical features
    levels: tuple[Level, ...] = ()  # that the last columns of `x` indicate, once they are encoded
    batches: Categories | None = None

    @property
    def training(self) -> Matrix:
        return subset(self.x, self.fitted)

    @property
    def numeric(self) -> tuple[str, ...]:
        """The features that are not indicators."""
        return self.features[: len(self.features) - len(self.levels)]

    @cached_property
    def indicator_weights(self) -> Vector | None:
        """For `pca.fit`. MCA gives each categorical column an equal part of one unit."""
        weight = 1 if self.numeric else len(self.categories)
        return (
            np.r_[np.zeros(len(self.numeric)), [weight] * len(self.levels)] if self.levels else None
        )

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: at for at, name in enumerate(self.features)}

    @cached_property
    def imputed(self) -> Mask:
        """The rows that had a missing value."""
        if self.missing_cells is None:
            return np.zeros(len(self.rows), bool)
        return np.logical_or.reduce(self.missing_cells, axis=1)

    def with_rows(self, chosen: Mask | Indices) -> Self:
        def taken(x: Matrix) -> Matrix:
            return subset(x, chosen) if chosen.dtype == bool else x[chosen]  # type: ignore[arg-type]

        def some(column: Categories) -> Categories:
            return Categories(column.codes[chosen], column.levels)

        return replace(
            self,
            x=taken(self.x),
            rows=self.rows[chosen],
            fitted=self.fitted[chosen],
            missing_cells=None if self.missing_cells is None else _any(self.missing_cells[chosen]),
            categories={name: some(column) for name, column in self.categories.items()},
            batches=self.batches and some(self.batches),
        )

    def without(self, names: Collection[str]) -> Self:
        if not names:
            return self
        columns = np.flatnonzero([name not in names for name in self.features])
        return replace(
            self,
            x=submatrix(self.x, None, columns) if len(columns) else self.x[:, :0],
            features=tuple(self.features[at] for at in columns.tolist()),
            missing_cells=None
            if self.missing_cells is None
            else _any(self.missing_cells[:, columns]),
            categories={name: it for name, it in self.categories.items() if name not in names},
        )


class Step:
    """Like a scikit-learn transformer, except that `fit` returns a fitted copy."""

    has_inverse: ClassVar[bool] = False
    keeps_units: ClassVar[bool] = False  # so that an earlier step's inverse still applies
    needs_complete_rows: ClassVar[bool] = False

    def fit(self, data: FeatureMatrix) -> Self:
        return self

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        """A new row that cannot be transformed gets NaN."""
        raise NotImplementedError

    def fit_transform(self, data: FeatureMatrix) -> tuple[Self, FeatureMatrix]:
        fitted = self.fit(data)
        return fitted, fitted.transform(data)

    def inverse_transform(self, x: Matrix, features: tuple[str, ...]) -> Matrix:
        return x

    def summary(self) -> str:
        """A few words for the status line and for captions. Empty if the step did nothing."""
        return ""

    def methods(self) -> str:
        """Sentences for the methods section of a paper."""
        return ""

    def notes(self) -> list[str]:
        """What the step decided or removed, which the user did not ask for."""
        return []

    def dropped_columns(self) -> dict[str, str]:
        """Name → the reason."""
        return {}

    def python(self, training: str) -> list[str] | None:
        """Lines that update the DataFrame `X`. `training` is the expression for its fitted rows.

        None if a script cannot repeat the step, and must start from the preprocessed table.
        """
        return None

    def r(self, training: str) -> list[str] | None:
        """The same for the matrix `x` in R."""
        return None


def fit_steps(steps: Iterable[Step], data: FeatureMatrix) -> tuple[tuple[Step, ...], FeatureMatrix]:
    fitted = []
    for step in steps:
        step, data = step.fit_transform(data)
        fitted.append(step)
    return tuple(fitted), data


def apply_steps(steps: Iterable[Step], data: FeatureMatrix) -> FeatureMatrix:
    for step in steps:
        data = step.transform(data)
    return data


def require_non_negative(data: FeatureMatrix, consequence: str) -> None:
    if negative := [f"“{data.features[at]}”" for at in np.flatnonzero(np.fmin.reduce(data.x) < 0)]:
        raise UserError(
            f"There are negative values in {listed(negative)}, {consequence}. "
            "Leave those columns out, or do without that step."
        )


def find_missing(x: Matrix) -> Mask | None:
    with np.errstate(all="ignore"):
        suspect = np.isnan(np.dot(np.ones(len(x)), x)).any()  # quicker than looking at each cell
    return _any(np.isnan(x)) if suspect else None


def _any(cells: Mask | None) -> Mask | None:
    return cells if cells is not None and cells.any() else None
