"""Results as tables."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from pcaview.core.arrays import Matrix
from pcaview.core.distances import squared_distances
from pcaview.core.problem import Problem
from pcaview.core.words import listed
from pcaview.data.table import Role, Table, Texts
from pcaview.export.delimited import write_csv
from pcaview.export.files import kind_of, replacing
from pcaview.export.methods import methods
from pcaview.export.workbook import fits_a_sheet, write_workbook
from pcaview.model.document import Normalise
from pcaview.model.frame import Frame
from pcaview.model.outliers import outliers
from pcaview.model.prepare import cells


def scores(frame: Frame) -> pd.DataFrame:
    return _by_row(frame, frame.components.scores(frame.k), _kept(frame))


def loadings(frame: Frame) -> pd.DataFrame:
    result = pd.DataFrame(frame.components.directions[: frame.k].T, columns=_kept(frame))
    result.insert(0, "feature", frame.features)
    return result


def variance(frame: Frame) -> pd.DataFrame:
    components, pca = frame.components, frame.analysis.pca
    values = np.r_[components.variances, pca.eigenvalues[len(components) :]]
    return pd.DataFrame(
        {
            "component": list(map(components.name, range(len(values)))),
            "variance": values,
            "share": values / pca.total_variance,
            "cumulative share": np.cumsum(values) / pca.total_variance,
        }
    )


def diagnostics(frame: Frame) -> pd.DataFrame:
    """How each row stands to the kept components."""
    analysis, found = frame.analysis, outliers(frame)
    q = found.q.values if found.q else np.zeros(len(frame.rows))
    squares = squared_distances(analysis.pca, analysis.data.x)
    cos2 = 1 - q / np.where(squares > 0, squares, np.nan)
    result = _by_row(
        frame, np.column_stack([found.t2.values, q, cos2]), ["Hotelling T2", "Q residual", "cos2"]
    )
    facts = {
        "beyond a 99% limit": found.flagged,
        "in the fit": analysis.fitted,
        "has filled cells": analysis.data.filled,
    }
    for name, holds in facts.items():
        codes = np.full(frame.table.rows, 0 if name == "in the fit" else 2, np.int8)
        codes[frame.rows] = holds
        answers = pd.Categorical.from_codes(codes, pd.Index(["no", "yes", ""]))
        result.insert(result.shape[1], _free(name, result), pd.Series(answers))
    return result


def rebuilt(frame: Frame) -> pd.DataFrame:
    """The features from the kept components alone, in their original units."""
    data, pca = frame.analysis.data, frame.analysis.pca
    values = data.unlogged(pca.rebuild(pca.transform(data.x, frame.k)))
    if (how := frame.document.recipe.normalise) is not Normalise.NONE:
        # Each row gets its own size back. One with a filled cell has none that was measured.
        x = cells(frame.table, frame.rows, data.inputs)
        if how is Normalise.TOTAL:
            values = values * x.sum(axis=1, keepdims=True)
        else:
            values = values * x.std(axis=1, ddof=1, keepdims=True) + x.mean(axis=1, keepdims=True)
    return _by_row(frame, values, frame.features)


TABLES: dict[str, Callable[[Frame], pd.DataFrame]] = {
    table.__name__: table for table in (scores, loadings, variance, diagnostics, rebuilt)
}
_BY_ROW = ("scores", "diagnostics", "rebuilt")


def save_tables(frame: Frame, path: Path, only: str | None = None) -> str:
    """A workbook of all, or `only` one; a CSV of the scores, or another. Returns any warning."""
    if kind_of(path, "A table", [".csv", ".xlsx"]) == ".csv":
        write_csv(frame, TABLES[only or "scores"](frame), path)
        return ""
    wanted = [only] if only else list(TABLES)
    too_long = () if fits_a_sheet(frame.table.rows, 1) else _BY_ROW
    tables = {name: TABLES[name](frame) for name in wanted if name not in too_long}
    sheets = {
        name.capitalize(): table for name, table in tables.items() if fits_a_sheet(*table.shape)
    }
    large = [name for name in wanted if name.capitalize() not in sheets]
    warning = f"Too large for Excel, so to be had only as CSV: {listed(large)}." * bool(large)
    if not sheets:
        raise Problem(warning)
    about = pd.DataFrame({"How these were made": [*methods(frame), *[warning] * bool(large)]})
    with replacing(path, frame.document) as draft:
        write_workbook({**sheets, "Methods": about}, draft)
    return warning


def as_text(table: Table, name: str) -> Texts:
    if name in table.texts:
        return table.texts[name]
    categories = table.categories(name)
    return np.array([*categories.levels, ""], object)[categories.codes]


def _by_row(frame: Frame, values: Matrix, names: Sequence[str]) -> pd.DataFrame:
    """Every row of the table beside its labels and groups. One that was not scored is empty."""
    table = frame.table
    if len(values) < table.rows:
        values, scored = np.full((table.rows, len(names)), np.nan, order="F"), values
        values[frame.rows] = scored
    result = pd.DataFrame(values, columns=list(names), copy=False)
    for at, name in enumerate(frame.document.recipe.columns(table, Role.LABEL, Role.GROUP)):
        result.insert(
            at, _free(name, result), pd.Series(as_text(table, name), dtype=object, copy=False)
        )
    return result


def _kept(frame: Frame) -> list[str]:
    return list(map(frame.components.name, range(frame.k)))


def _free(name: str, table: pd.DataFrame) -> str:
    while name in table:
        name += " (column)"
    return name
