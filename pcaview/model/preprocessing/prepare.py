"""From a Table to the complete matrix of numbers that a Recipe asks for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import takewhile
from typing import TypeVar

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, take_rows
from pcaview.core.indexing import submatrix
from pcaview.core.learning.prediction import Split
from pcaview.data.table import Categories, Role, Table
from pcaview.model.document.recipe import Recipe
from pcaview.model.kinds import KINDS
from pcaview.model.kinds.categories import MOST_CODES
from pcaview.model.preprocessing.missing import DropIncompleteRows, Impute, Missing, require_rows
from pcaview.model.preprocessing.pipeline import selection_steps, transform_steps
from pcaview.model.preprocessing.step import (
    FeatureMatrix,
    Step,
    apply_steps,
    find_missing,
    fit_steps,
)
from pcaview.model.preprocessing.survey import ScoreWords
from pcaview.model.query import matching, unknown_column
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted

S = TypeVar("S", bound=Step)


@dataclass(frozen=True, eq=False, kw_only=True)
class Prepared(FeatureMatrix):
    """Complete and not yet scaled, with the fitted steps that made it."""

    selection: tuple[Step, ...]
    transforms: tuple[Step, ...]
    recipe: Recipe
    inputs: tuple[str, ...]  # the numeric columns that the transforms start from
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
        if not (steps := self._invertible()):
            return x
        numbers, indicators = np.split(x, [len(self.numeric)], axis=-1)
        for step in steps:
            numbers = step.inverse_transform(numbers, self.numeric)
        return np.concatenate([numbers, indicators], axis=-1) if self.levels else numbers

    def transform_again(self, x: Matrix) -> Matrix:
        """The opposite of `inverse_transform`."""
        numbers, indicators = np.split(x, [len(self.numeric)], axis=-1)
        rows = FeatureMatrix(numbers, self.numeric, np.arange(len(x)), np.zeros(len(x), bool))
        return np.concatenate(
            [apply_steps(reversed(self._invertible()), rows).x, indicators], axis=-1
        )

    def selected(self, table: Table, rows: Indices) -> FeatureMatrix:
        """Rows of this table or of another, as they are before the transforms."""
        return apply_steps(self.selection, self.read(table, rows))

    def read(self, table: Table, rows: Indices) -> FeatureMatrix:
        """The same before any step."""
        return _read(table, rows, self.inputs, list(self.categories), self.recipe)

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
        last = takewhile(lambda it: it.has_inverse or it.keeps_units, reversed(self.transforms))
        return [step for step in last if step.has_inverse]


@dataclass(frozen=True, eq=False)
class FoldPreprocessor:
    """Fits the transforms on a fold's training rows alone."""

    data: FeatureMatrix
    steps: tuple[Step, ...]

    @staticmethod
    def of(table: Table, prepared: Prepared, rows: Indices, without: str) -> "FoldPreprocessor":
        data = prepared.selected(table, rows)
        # What an imputer has learnt cannot be sent to another process, and is not needed there.
        steps = (
            replace(it, fill=None) if isinstance(it, Impute) else it for it in prepared.transforms
        )
        return FoldPreprocessor(data.without({without}), tuple(steps))

    def __call__(self, train: Indices, test: Indices) -> Split:
        both = self.data.with_rows(np.r_[train, test])
        both = replace(both, fitted=np.arange(len(both.rows)) < len(train))
        both = fit_steps(self.steps, both)[1]
        return Split(
            both.x[: len(train)], both.x[len(train) :], both.uncertainty, both.indicator_weights
        )


def prepare(table: Table, recipe: Recipe) -> Prepared:
    rows = filtered(table, recipe.filter)
    require_rows(fitted := ~take_rows(recipe.left_out.mask(table), rows))
    if recipe.batch and recipe.batch not in table.roles:
        raise unknown_column(recipe.batch, table.names)
    features = [name for name in recipe.columns(table, Role.FEATURE) if name != recipe.batch]
    categorical = _categorical(table, recipe, features)
    numeric = [name for name in features if name not in categorical]
    data = replace(_read(table, rows, numeric, categorical, recipe), fitted=fitted)
    selection, selected = fit_steps(selection_steps(recipe, table), data)
    missing = next(step.method for step in selection if isinstance(step, DropIncompleteRows))
    transforms, data = fit_steps(transform_steps(recipe, missing, selected), selected)
    dropped = {k: v for step in selection + transforms for k, v in step.dropped_columns().items()}
    left_out = {
        name: dropped.get(name) or _reason(table, recipe, name)
        for name in table.names
        if name not in data.places and name not in data.categories
    }
    matrix = {each.name: getattr(data, each.name) for each in fields(data)}
    return Prepared(
        **matrix,
        selection=selection,
        transforms=transforms,
        recipe=recipe,
        inputs=selected.features,
        left_out=left_out,
    )


def _categorical(table: Table, recipe: Recipe, features: list[str]) -> dict[str, None]:
    if recipe.kind == "categories":  # unless a column of numbers has too many values to be codes
        return dict.fromkeys(
            n for n in features if n in table.texts or len(table.categories(n).levels) <= MOST_CODES
        )
    words = ScoreWords(recipe.rating_scores)
    return dict.fromkeys(n for n in features if n in table.texts and not words.covers(table, n))


def _read(
    table: Table, rows: Indices, numeric: Sequence[str], categorical: Iterable[str], recipe: Recipe
) -> FeatureMatrix:
    def categories(name: str) -> Categories:
        column = table.categories(name)
        return Categories(take_rows(column.codes, rows), column.levels)

    if numeric and table.texts.keys().isdisjoint(numeric):
        x = cells(table, rows, numeric)
    else:
        words, x = ScoreWords(recipe.rating_scores), np.empty((len(rows), len(numeric)), order="F")
        for column, name in zip(x.T, numeric, strict=True):
            column[:] = (words.values(table, name) if name in table.texts else table.values(name))[
                rows
            ]
    return FeatureMatrix(
        x,
        tuple(numeric),
        rows,
        np.zeros(len(rows), bool),
        find_missing(x),
        categories={name: categories(name) for name in categorical},
        batches=categories(recipe.batch) if recipe.batch else None,
    )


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
    if name == recipe.batch:
        return "the batch"
    if name not in recipe.roles and recipe.kind_roles.get(name) is Role.EXTRA:
        return KINDS[recipe.kind].other_columns
    return table.reasons[name] if recipe.role(table, name) is table.roles[name] else "by choice"
