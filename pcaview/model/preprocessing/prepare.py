"""From a Table to the complete matrix of numbers that a Recipe asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import takewhile
from typing import TypeVar

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, take_rows
from pcaview.core.indexing import submatrix
from pcaview.core.missing.estimate import Uncertainty
from pcaview.data.table import Role, Table
from pcaview.model.document.recipe import Recipe
from pcaview.model.preprocessing.missing import DropIncompleteRows, Impute, Missing, require_rows
from pcaview.model.preprocessing.pipeline import selection_steps, transform_steps
from pcaview.model.preprocessing.step import (
    FeatureMatrix,
    Step,
    apply_steps,
    find_missing,
    fit_steps,
)
from pcaview.model.query import matching
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted

S = TypeVar("S", bound=Step)


@dataclass(frozen=True, eq=False, kw_only=True)
class Prepared(FeatureMatrix):
    """Complete and not yet scaled, with the fitted steps that made it."""

    selection: tuple[Step, ...]
    transforms: tuple[Step, ...]
    inputs: tuple[str, ...]  # the columns that the transforms start from
    left_out: dict[str, str] = field(default_factory=dict)  # every other column → the reason

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.selection + self.transforms

    def step(self, kind: type[S]) -> S | None:
        return next((step for step in reversed(self.steps) if isinstance(step, kind)), None)

    @property
    def incomplete_rows(self) -> DropIncompleteRows:
        step = self.step(DropIncompleteRows)
        assert step
        return step

    @property
    def missing(self) -> Missing | None:
        """What was done about missing values, if there were any."""
        return self.incomplete_rows.method if self.incomplete_rows.needed else None

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(note for step in self.steps for note in step.notes())

    def inverse_transform(self, x: Matrix) -> Matrix:
        """Back through the last steps, as far as they have an inverse."""
        for step in self._invertible():
            x = step.inverse_transform(x, self.features)
        return x

    def transform_again(self, x: Matrix) -> Matrix:
        """The opposite of `inverse_transform`."""
        rows = FeatureMatrix(x, self.features, np.arange(len(x)), np.zeros(len(x), bool))
        return apply_steps(reversed(self._invertible()), rows).x

    def holding(self, data: FeatureMatrix) -> "Prepared":
        """Other rows that have been through the same steps."""
        return replace(self, **{it.name: getattr(data, it.name) for it in fields(FeatureMatrix)})

    def imputed_from(self, rows: Mask) -> "Prepared":
        """With the cells that EM imputed estimated again, from these `rows` alone."""
        if not self.uncertainty or (rows.all() and len(self.uncertainty.missing_mask) == len(rows)):
            return self
        *others, impute = self.transforms
        impute, data = impute.fit_transform(replace(self, fitted=rows))
        return replace(self, x=data.x, uncertainty=data.uncertainty, transforms=(*others, impute))

    def _invertible(self) -> list[Step]:
        return list(takewhile(lambda step: step.elementwise, reversed(self.transforms)))


@dataclass(frozen=True, eq=False)
class FoldPreprocessor:
    """Fits the transforms on a fold's training rows alone."""

    data: FeatureMatrix
    steps: tuple[Step, ...]

    @staticmethod
    def of(table: Table, prepared: Prepared, rows: Indices, without: str) -> "FoldPreprocessor":
        data = apply_steps(prepared.selection, matrix_of(table, rows, prepared.inputs))
        # What an imputer has learnt cannot be sent to another process, and is not needed there.
        steps = (
            replace(it, fill=None) if isinstance(it, Impute) else it for it in prepared.transforms
        )
        return FoldPreprocessor(
            data.with_columns(n != without for n in data.features), tuple(steps)
        )

    def __call__(self, train: Indices, test: Indices) -> tuple[Matrix, Matrix, Uncertainty | None]:
        both = self.data.with_rows(np.r_[train, test])
        both = replace(both, fitted=np.arange(len(both.rows)) < len(train))
        both = fit_steps(self.steps, both)[1]
        return both.x[: len(train)], both.x[len(train) :], both.uncertainty


def prepare(table: Table, recipe: Recipe) -> Prepared:
    rows = filtered(table, recipe.filter)
    require_rows(fitted := ~take_rows(recipe.left_out.mask(table), rows))
    data = replace(matrix_of(table, rows, recipe.columns(table, Role.FEATURE)), fitted=fitted)
    selection, selected = fit_steps(selection_steps(recipe, table), data)
    missing = next(step.method for step in selection if isinstance(step, DropIncompleteRows))
    transforms, data = fit_steps(transform_steps(recipe, missing), selected)
    dropped = {k: v for step in selection + transforms for k, v in step.dropped_columns().items()}
    left_out = {
        name: dropped.get(name) or _reason(table, recipe, name)
        for name in table.names
        if name not in data.places
    }
    matrix = {each.name: getattr(data, each.name) for each in fields(data)}
    return Prepared(
        **matrix,
        selection=selection,
        transforms=transforms,
        inputs=selected.features,
        left_out=left_out,
    )


def matrix_of(table: Table, rows: Indices, names: Sequence[str]) -> FeatureMatrix:
    x = cells(table, rows, names)
    return FeatureMatrix(x, tuple(names), rows, np.zeros(len(rows), bool), find_missing(x))


def cells(table: Table, rows: Indices, names: Sequence[str]) -> Matrix:
    """As they are in the table: (rows, names), perhaps a view of it."""
    columns = np.array([table.positions[name] for name in names], np.intp)
    return submatrix(table.numbers, rows, columns)


def filtered(table: Table, query: str) -> Indices:
    if not query.strip():
        return np.arange(table.rows)
    rows = np.flatnonzero(matching(table, query))
    if len(rows) < 2:
        left = counted(len(rows), "row")
        raise UserError(f"The filter “{query}” leaves {left}, and PCA needs at least two.")
    return rows


def _reason(table: Table, recipe: Recipe, name: str) -> str:
    return table.reasons[name] if recipe.role(table, name) is table.roles[name] else "by choice"
