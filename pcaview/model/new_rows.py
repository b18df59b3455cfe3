"""Rows that the fit has never seen: those of a second table, or those held out of the first."""

from dataclasses import dataclass, replace

import numpy as np

from pcaview.data.phrases import named, quoted
from pcaview.data.table import Table
from pcaview.model.analysis import Analysis
from pcaview.model.document.rows import RowSet
from pcaview.model.editing.edited_table import edited
from pcaview.model.preprocessing.prepare import Prepared
from pcaview.model.preprocessing.step import apply_steps
from pcaview.runtime.errors import UserError


@dataclass(frozen=True, eq=False)
class NewRows:
    table: Table
    data: Prepared  # those that can be scored, none of them fitted
    held_out: bool  # of the analysis's own table
    unscored: int = 0


def opened(analysis: Analysis, table: Table) -> NewRows:
    """The rows of another `table`, prepared exactly as the fitted rows were."""
    # They have the file's names for the columns and levels, but none of its corrected cells.
    table = edited(table, replace(analysis.recipe.edits, cells={}).on(table))
    data = analysis.data
    new = data.selected(_matched(table, analysis), np.arange(table.rows))
    why = "values that cannot be transformed" if len(new.rows) else "missing values"
    new = apply_steps(data.transforms, new) if len(new.rows) else new
    whole = np.logical_and.reduce(np.isfinite(new.x), axis=1)
    if not whole.any():
        raise UserError(f"No row of {quoted(table.title)} can be scored: they all have {why}.")
    return NewRows(table, data.holding(new.with_rows(whole)), False, table.rows - int(whole.sum()))


def held_out(analysis: Analysis, rows: RowSet) -> NewRows | None:
    """Those of `rows` that are still out of the fit."""
    data = analysis.data
    held = rows.mask(analysis.table)[data.rows] & ~data.fitted
    return NewRows(analysis.table, data.with_rows(held), held_out=True) if held.any() else None


def _matched(table: Table, analysis: Analysis) -> Table:
    """With the fit's names for its columns. Case and spacing matter only to break a tie."""
    data, batch = analysis.data, analysis.recipe.batch
    names = dict.fromkeys([*data.inputs, *data.categories, *[batch] * bool(batch)])
    loosely = {_loose(name): name for name in table.names if name not in names}
    found = [name if name in table.roles else loosely.pop(_loose(name), "") for name in names]
    title = quoted(table.title)
    if absent := [name for name, match in zip(names, found, strict=True) if not match]:
        raise UserError(
            f"The new rows in {title} lack {named(absent, 8)}. "
            "They need every column that is in the fit."
        )
    pairs = dict(zip(names, found, strict=True))
    numeric = (pairs[name] for name in data.inputs if name in analysis.table.positions)
    if text := [name for name in numeric if name in table.texts and any(table.texts[name])]:
        raise UserError(f"The new rows in {title} have text, not numbers, in {named(text, 8)}.")
    return replace(
        table,
        positions={
            name: table.positions[it] for name, it in pairs.items() if it in table.positions
        },
        texts={name: table.texts[it] for name, it in pairs.items() if it in table.texts},
    )


def _loose(name: str) -> str:
    return " ".join(name.casefold().split())
