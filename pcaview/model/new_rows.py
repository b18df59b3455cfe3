"""Rows that the fit has never seen: those of a second table, or those held out of the first."""

from dataclasses import dataclass, replace

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.core.gathering import subset
from pcaview.core.problem import Problem
from pcaview.data.phrases import named, quoted
from pcaview.data.table import Table
from pcaview.model.analysis import Analysis
from pcaview.model.missing import FILLED_BY
from pcaview.model.prepare import Prepared, cells
from pcaview.model.rows import RowSet
from pcaview.model.treatment import Treatment


@dataclass(frozen=True, eq=False)
class NewRows:
    table: Table
    data: Prepared  # those that can be scored, none of them fitted
    held_out: bool  # of the analysis's own table


def opened(analysis: Analysis, table: Table) -> NewRows:
    """The rows of another `table`, prepared exactly as the fitted rows were."""
    data, recipe = analysis.data, analysis.recipe
    raw = _matched(table, data.inputs)
    holes = np.isnan(raw)
    fills = (data.missing or recipe.missing) in FILLED_BY
    rows = np.flatnonzero(~(holes.all(axis=1) if fills else holes.any(axis=1)))
    filled = np.logical_or.reduce(holes[rows], axis=1)
    # The fitted rows are needed only to learn again how their own cells were filled.
    taught = analysis.fitted if data.uncertainty else data.fitted
    seen = cells(analysis.table, data.rows[taught], data.inputs) if filled.any() else raw[:0]
    x = Treatment.of(recipe, data)(seen, raw[rows])[1]
    x = x[:, [name in data.places for name in data.inputs]]
    whole = np.isfinite(x).all(axis=1)
    if not whole.any():
        why = "values that cannot be logged or normalised" if len(rows) else "missing cells"
        raise Problem(f"No row of {quoted(table.title)} can be scored: they all have {why}.")
    prepared = replace(
        data,
        rows=rows[whole],
        x=x[whole],
        fitted=np.zeros(whole.sum(), bool),
        filled=filled[whole],
        incomplete=table.rows - int(whole.sum()),
    )
    return NewRows(table, prepared, held_out=False)


def held_out(analysis: Analysis, rows: RowSet) -> NewRows | None:
    """Those of `rows` that are still out of the fit."""
    data = analysis.data
    held = rows.mask(analysis.table)[data.rows] & ~data.fitted
    if not held.any():
        return None
    prepared = replace(
        data,
        rows=data.rows[held],
        x=subset(data.x, held),
        fitted=data.fitted[held],
        filled=data.filled[held],
        incomplete=0,
    )
    return NewRows(analysis.table, prepared, held_out=True)


def _matched(table: Table, names: tuple[str, ...]) -> Matrix:
    """The columns of these names, in this order. Case and spacing matter only to break a tie."""
    loosely = {_loose(name): name for name in table.names if name not in names}
    found = [name if name in table.roles else loosely.pop(_loose(name), "") for name in names]
    title = quoted(table.title)
    if absent := [name for name, match in zip(names, found, strict=True) if not match]:
        raise Problem(
            f"The new rows in {title} lack {named(absent, 8)}. "
            "They need every column that is in the fit."
        )
    if text := [name for name in found if name in table.texts and any(table.texts[name])]:
        raise Problem(f"The new rows in {title} have text, not numbers, in {named(text, 8)}.")
    empty = np.full(table.rows, np.nan)
    return np.array([table.values(n) if n in table.positions else empty for n in found]).T


def _loose(name: str) -> str:
    return " ".join(name.casefold().split())
