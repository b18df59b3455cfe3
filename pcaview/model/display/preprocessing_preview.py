"""A sample of the table before and after preprocessing, as curves or as box plots."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.data.table import Role
from pcaview.model.analysis import Analysis
from pcaview.model.column_names import number_in
from pcaview.model.preprocessing.survey import ScoreWords

_MOST_ROWS, _MOST_FEATURES = 60, 15
_MOST_POINTS = 500  # along a curve, which is about the width of its plot in pixels
_MOST_VALUES = 20_000  # behind one box
_QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)


@dataclass(frozen=True, eq=False)
class Curves:
    positions: Vector  # the numbers in the columns' names, rising
    values: Matrix  # (rows, positions)
    every_position: Vector  # also those that were skipped in a long spectrum


@dataclass(frozen=True, eq=False)
class Boxes:
    quantiles: Matrix  # (5, boxes): 5%, 25%, 50%, 75% and 95%; NaN for a box without values
    columns: Sequence[str] = ()  # one a box; with none, each box is a row
    log: bool = False  # whether these are the base-10 logarithms of the positive values


@dataclass(frozen=True, eq=False)
class PreprocessingPreview:
    analysis: Analysis
    drawn: Indices  # the rows that are shown, as places in `analysis.data.rows`
    before: Curves | Boxes
    after: Curves | Boxes


def preview(analysis: Analysis) -> PreprocessingPreview | None:
    """None if no feature is numeric."""
    if not analysis.data.numeric:
        return None
    kind = analysis.recipe.kind
    if (kind == "spectra" or analysis.recipe.range) and (curves := _curves(analysis)):
        return curves
    return _row_boxes(analysis) if kind in ("counts", "intensities") else _column_boxes(analysis)


def _curves(analysis: Analysis) -> PreprocessingPreview | None:
    table, data = analysis.table, analysis.data
    drawn = _evenly(len(data.rows), _MOST_ROWS)

    def along(names: Sequence[str], matrix: Matrix, rows: Indices, places: Sequence[int]) -> Curves:
        positions = np.array([number_in(name) for name in names], float)
        order = np.argsort(positions)[: np.isfinite(positions).sum()]
        values = matrix[np.ix_(rows, np.array(places, np.intp)[order])]
        return _reduced(positions[order], values)

    features = [it for it in analysis.recipe.columns(table, Role.FEATURE) if it in table.positions]
    before = along(
        features, table.numbers, data.rows[drawn], [table.positions[n] for n in features]
    )
    after = along(data.numeric, data.x, drawn, range(len(data.numeric)))
    enough = min(len(np.unique(each.positions)) for each in (before, after)) > 1
    return PreprocessingPreview(analysis, drawn, before, after) if enough else None


def _reduced(positions: Vector, values: Matrix) -> Curves:
    """A long spectrum keeps the least and the greatest value of each bin, and so its peaks."""
    if len(positions) <= _MOST_POINTS:
        return Curves(positions, values, positions)
    edges = _evenly(len(positions) + 1, _MOST_POINTS // 2 + 1)
    extremes = [each.reduceat(values, edges[:-1], axis=1) for each in (np.fmin, np.fmax)]
    ends = np.column_stack([edges[:-1], edges[1:] - 1]).ravel()
    return Curves(positions[ends], np.stack(extremes, axis=2).reshape(len(values), -1), positions)


def _row_boxes(analysis: Analysis) -> PreprocessingPreview:
    data = analysis.data
    drawn = _evenly(len(data.rows), _MOST_ROWS)
    inputs = [data.inputs[at] for at in _evenly(len(data.inputs), _MOST_VALUES)]
    before = _cells(analysis, data.rows[drawn], inputs)
    # Intensities that are logarithms already span little, or have negative values.
    positive = before[before > 0]
    log = bool(len(positive) and not (before < 0).any() and positive.max() > 100 * positive.min())
    if log:
        before = np.log10(np.where(before > 0, before, np.nan))
    after = data.x[np.ix_(drawn, _evenly(len(data.numeric), _MOST_VALUES))]
    return PreprocessingPreview(
        analysis, drawn, Boxes(_quantiles(before.T), log=log), Boxes(_quantiles(after.T))
    )


def _column_boxes(analysis: Analysis) -> PreprocessingPreview:
    """Here the scaling is included, because it is all that happens to most tables."""
    data, pca = analysis.data, analysis.pca
    drawn = _evenly(len(data.rows), _MOST_VALUES)
    spreads = (np.sqrt(pca.variances) * pca.scale)[: len(data.numeric)]
    places = np.sort(np.argsort(-spreads)[:_MOST_FEATURES])
    names = [data.numeric[at] for at in places]
    before = _cells(analysis, data.rows[drawn], names)
    after = (data.x[np.ix_(drawn, places)] - pca.mean[places]) / pca.scale[places]
    return PreprocessingPreview(
        analysis, drawn, Boxes(_quantiles(before), names), Boxes(_quantiles(after), names)
    )


def _cells(analysis: Analysis, rows: Indices, names: Sequence[str]) -> Matrix:
    """Rating words are given as their scores."""
    table, words = analysis.table, ScoreWords(analysis.recipe.rating_scores)
    columns = (table.values(n) if n in table.positions else words.values(table, n) for n in names)
    return np.column_stack([column[rows] for column in columns])


def _quantiles(columns: Matrix) -> Matrix:
    found, filled = np.full((len(_QUANTILES), columns.shape[1]), np.nan), ~np.isnan(columns)
    for at in np.flatnonzero(filled.any(axis=0)):
        found[:, at] = np.quantile(columns[filled[:, at], at], _QUANTILES)
    return found


def _evenly(count: int, most: int) -> Indices:
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)
