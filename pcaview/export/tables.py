"""Results as tables."""

from collections.abc import Callable, Container, Sequence
from itertools import takewhile
from pathlib import Path

import numpy as np
import pandas as pd

from pcaview.core.arrays import Matrix, Vector
from pcaview.core.distances import squared_distances
from pcaview.data.table import Role, Table, Texts
from pcaview.export.delimited import write_csv
from pcaview.export.files import kind_of, replacing
from pcaview.export.manuscript import MANUSCRIPT_TABLES, save_manuscript_table
from pcaview.export.methods import methods
from pcaview.export.workbook import fits_a_sheet, write_workbook
from pcaview.model.preprocessing.missing import Impute
from pcaview.model.preprocessing.normalizations.base import Normalization
from pcaview.model.preprocessing.step import apply_steps
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.outliers import outliers
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import listed


def scores(snapshot: Snapshot) -> pd.DataFrame:
    return _by_row(snapshot, snapshot.components.scores(snapshot.k), _kept(snapshot))


def loadings(snapshot: Snapshot) -> pd.DataFrame:
    result = pd.DataFrame(snapshot.components.loadings[: snapshot.k].T, columns=_kept(snapshot))
    result.insert(0, "feature", snapshot.features)
    return result


def variance(snapshot: Snapshot) -> pd.DataFrame:
    components, pca = snapshot.components, snapshot.analysis.pca
    shares = np.r_[components.shares, pca.explained_variance_ratio[len(components) :]]
    values = np.r_[components.variances, pca.eigenvalues[len(components) :]]
    if components.is_oblique:  # the variances of correlated scores do not add up
        values = shares * pca.total_variance
    return pd.DataFrame(
        {
            "component": list(map(components.name, range(len(values)))),
            "variance": values,
            "share": shares,
            "cumulative share": np.cumsum(shares),
        }
    )


def diagnostics(snapshot: Snapshot) -> pd.DataFrame:
    """How well the kept components describe each row."""
    analysis, found = snapshot.analysis, outliers(snapshot)
    q = found.q.values if found.q else np.zeros(len(snapshot.rows))
    squares = squared_distances(analysis.pca, analysis.data.x)
    cos2 = 1 - q / np.where(squares > 0, squares, np.nan)
    result = _by_row(
        snapshot,
        np.column_stack([found.t2.values, q, cos2]),
        ["Hotelling T2", "Q residual", "cos2"],
    )
    facts = {
        "beyond a 99% limit": found.flagged,
        "in the fit": analysis.fitted,
        "has filled cells": analysis.data.imputed,
    }
    for name, holds in facts.items():
        codes = np.full(snapshot.table.rows, 0 if name == "in the fit" else 2, np.int8)
        codes[snapshot.rows] = holds
        answers = pd.Categorical.from_codes(codes, pd.Index(["no", "yes", ""]))
        result.insert(result.shape[1], _free(name, result), pd.Series(answers))
    return result


def reconstruction(snapshot: Snapshot) -> pd.DataFrame:
    """The features from the kept components alone, in their original units."""
    data, pca = snapshot.analysis.data, snapshot.analysis.pca
    values = data.inverse_transform(pca.inverse_transform(pca.transform(data.x, snapshot.k)))
    normalization = data.step(Normalization)
    if normalization and not snapshot.document.recipe.savgol:
        # Each row gets its own size back. One with an imputed value has none that was measured.
        original = data.selected(snapshot.table, snapshot.rows)
        before = takewhile(lambda step: step is not normalization, data.transforms)
        original = apply_steps((it for it in before if not isinstance(it, Impute)), original)
        numbers = values[:, : len(data.numeric)]
        numbers[:] = normalization.restored(numbers, original.x)
    return _by_row(snapshot, values, snapshot.features)


def data_with_scores(snapshot: Snapshot) -> pd.DataFrame:
    """Every row and column of the table as it was read and edited, and then the scores."""
    table, found = snapshot.table, scores(snapshot)[_kept(snapshot)]
    columns = {
        name: pd.Series(table.texts[name], dtype=object, copy=False)
        if name in table.texts
        else _whole_if_possible(table.values(name))
        for name in table.names
    }
    taken = {*table.names, *found}
    result = pd.DataFrame(columns)
    result = result.rename(columns={name: _free(name, taken) for name in found if name in columns})
    return pd.concat([result, found], axis=1)


TABLES: dict[str, Callable[[Snapshot], pd.DataFrame]] = {
    "scores": scores,
    "loadings": loadings,
    "variance": variance,
    "diagnostics": diagnostics,
    "rebuilt": reconstruction,
    "data": data_with_scores,
}
WORKBOOK = ("scores", "loadings", "variance", "diagnostics", "rebuilt")
_BY_ROW = ("scores", "diagnostics", "rebuilt", "data")
_NUMBERS, _TEXTS = (".csv", ".xlsx"), (".html", ".tex", ".txt")


def save_tables(snapshot: Snapshot, path: Path, only: str | None = None) -> str:
    """A workbook of the results, a CSV of the scores, or the loading table as text.

    `only` chooses one table instead. Returns any warning.
    """
    suffixes = [
        *_NUMBERS * (not only or only in TABLES),
        *_TEXTS * (not only or only in MANUSCRIPT_TABLES),
    ]
    if (suffix := kind_of(path, f"The {only} table" if only else "A table", suffixes)) in _TEXTS:
        save_manuscript_table(snapshot, path, only or "loadings")
        return ""
    if suffix == ".csv":
        write_csv(snapshot, TABLES[only or "scores"](snapshot), path)
        return ""
    wanted = [only] if only else list(WORKBOOK)
    too_long = () if fits_a_sheet(snapshot.table.rows, 1) else _BY_ROW
    tables = {name: TABLES[name](snapshot) for name in wanted if name not in too_long}
    sheets = {
        name.capitalize(): table for name, table in tables.items() if fits_a_sheet(*table.shape)
    }
    large = [name for name in wanted if name.capitalize() not in sheets]
    warning = f"Too large for Excel: {listed(large)}. Export such a table as CSV." * bool(large)
    if not sheets:
        raise UserError(warning)
    about = pd.DataFrame({"How these were made": [*methods(snapshot), *[warning] * bool(large)]})
    with replacing(path, snapshot.document) as draft:
        write_workbook({**sheets, "Methods": about}, draft)
    return warning


def as_text(table: Table, name: str) -> Texts:
    if name in table.texts:
        return table.texts[name]
    categories = table.categories(name)
    return np.array([*categories.levels, ""], object)[categories.codes]


def _by_row(snapshot: Snapshot, values: Matrix, names: Sequence[str]) -> pd.DataFrame:
    """Every row of the table beside its labels and groups. One that was not scored is empty."""
    table = snapshot.table
    if len(values) < table.rows:
        values, scored = np.full((table.rows, len(names)), np.nan, order="F"), values
        values[snapshot.rows] = scored
    result = pd.DataFrame(values, columns=list(names), copy=False)
    for at, name in enumerate(snapshot.document.recipe.columns(table, Role.LABEL, Role.GROUP)):
        result.insert(
            at, _free(name, result), pd.Series(as_text(table, name), dtype=object, copy=False)
        )
    return result


def _kept(snapshot: Snapshot) -> list[str]:
    return list(map(snapshot.components.name, range(snapshot.k)))


def _whole_if_possible(values: Vector) -> Vector:
    """So that an ID or a count is not written as 12.0."""
    whole = ((np.abs(values) < 2**53) & (values == np.rint(values))).all()
    return values.astype(np.int64) if whole else values


def _free(name: str, taken: Container[str] | pd.DataFrame) -> str:
    while name in taken:
        name += " (column)"
    return name
