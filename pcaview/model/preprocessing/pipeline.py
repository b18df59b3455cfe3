"""The steps that a Recipe asks for, in order."""

from collections.abc import Iterator

from pcaview.data.table import Role, Table
from pcaview.model.column_names import item_names
from pcaview.model.document.recipe import Recipe
from pcaview.model.preprocessing.batch_effect import RemoveBatchEffect
from pcaview.model.preprocessing.detection_limit import ReplaceZeros
from pcaview.model.preprocessing.log_transform import LogTransform
from pcaview.model.preprocessing.missing import IMPUTED_BY, DropIncompleteRows, Impute, Missing
from pcaview.model.preprocessing.most_variable import MostVariable
from pcaview.model.preprocessing.normalizations import NORMALIZATIONS
from pcaview.model.preprocessing.one_hot import OneHotEncode
from pcaview.model.preprocessing.spectra import SavitzkyGolay, SelectRange
from pcaview.model.preprocessing.step import FeatureMatrix, Step
from pcaview.model.preprocessing.survey import MissingCodes, ReverseItems, ScoreWords
from pcaview.model.preprocessing.unusable_columns import DropConstantColumns, DropUnusableColumns
from pcaview.model.preprocessing.zero_rows import DropZeroRows


def selection_steps(recipe: Recipe, table: Table) -> Iterator[Step]:
    """Those that choose the rows and columns. Cross-validation takes their result as given."""
    if recipe.rating_scores:
        yield ScoreWords(recipe.rating_scores)
    if recipe.range:
        yield SelectRange(*recipe.range)
    if recipe.missing_codes:
        yield MissingCodes(recipe.missing_codes)
    yield DropUnusableColumns()
    yield DropIncompleteRows(recipe.missing, table, recipe.columns(table, Role.GROUP))
    if recipe.normalization in NORMALIZATIONS:
        yield DropZeroRows()
    yield DropUnusableColumns()


def transform_steps(recipe: Recipe, missing: Missing, data: FeatureMatrix) -> list[Step]:
    """Those that change the values. Cross-validation fits them again in each fold."""
    steps = list(_numeric_steps(recipe, data)) if data.features else []
    if missing in IMPUTED_BY and data.features:
        first = next((at for at, step in enumerate(steps) if step.needs_complete_rows), None)
        if first is not None:
            steps.insert(first, Impute(missing, recipe.imputation_rank, provisional=True))
        steps.append(Impute(missing, recipe.imputation_rank))
    return steps + [OneHotEncode()] * bool(data.categories)


def _numeric_steps(recipe: Recipe, data: FeatureMatrix) -> Iterator[Step]:
    if recipe.reversed_items.strip():
        yield ReverseItems(tuple(item_names(recipe.reversed_items, data.features)))
    if normalization := NORMALIZATIONS.get(recipe.normalization):
        yield from normalization().steps()
        yield DropConstantColumns()
    if recipe.replace_zeros:
        yield ReplaceZeros()
    if recipe.log:
        yield LogTransform(recipe.log_offset, same_unit=bool(normalization))
    if recipe.savgol:
        yield SavitzkyGolay(*recipe.savgol)
    if recipe.batch:
        yield RemoveBatchEffect(recipe.batch)
    if recipe.top:
        yield MostVariable(max(recipe.top, 2))
