"""The steps that a Recipe asks for, in order."""

from collections.abc import Iterator

from pcaview.data.table import Role, Table
from pcaview.model.document.recipe import Recipe
from pcaview.model.preprocessing.log_transform import LogTransform
from pcaview.model.preprocessing.missing import IMPUTED_BY, DropIncompleteRows, Impute, Missing
from pcaview.model.preprocessing.normalizations import NORMALIZATIONS
from pcaview.model.preprocessing.step import Step
from pcaview.model.preprocessing.unusable_columns import DropUnusableColumns


def selection_steps(recipe: Recipe, table: Table) -> Iterator[Step]:
    """Those that choose the rows and columns. Cross-validation takes their result as given."""
    yield DropUnusableColumns()
    yield DropIncompleteRows(recipe.missing, table, recipe.columns(table, Role.GROUP))
    yield DropUnusableColumns()


def transform_steps(recipe: Recipe, missing: Missing) -> list[Step]:
    """Those that change the values. Cross-validation fits them again in each fold."""
    steps = list(_transforms(recipe))
    if missing in IMPUTED_BY:
        first = next((at for at, step in enumerate(steps) if step.needs_complete_rows), None)
        if first is not None:
            steps.insert(first, Impute(missing, recipe.imputation_rank, provisional=True))
        steps.append(Impute(missing, recipe.imputation_rank))
    return steps


def _transforms(recipe: Recipe) -> Iterator[Step]:
    if normalization := NORMALIZATIONS.get(recipe.normalization):
        yield normalization()
        yield DropUnusableColumns()
    if recipe.log:
        yield LogTransform(recipe.log_offset, same_unit=bool(normalization))
