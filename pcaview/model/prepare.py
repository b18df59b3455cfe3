"""From a Table to the complete matrix of numbers that a Recipe asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, among
from pcaview.core.gaps.estimate import Uncertainty
from pcaview.core.gathering import gathered, subset
from pcaview.core.logarithm import Offset, offset_for
from pcaview.core.problem import Problem
from pcaview.core.words import counted, listed
from pcaview.data.table import Role, Table
from pcaview.model.document import Missing, Normalise, Recipe
from pcaview.model.missing import FILLED_BY, chosen, learn, lost_groups
from pcaview.model.query import matching

CONSTANT, EMPTY, MOSTLY_EMPTY = "constant", "empty", "more than half empty"


@dataclass(frozen=True, eq=False)
class Prepared:
    features: tuple[str, ...]
    rows: Indices  # of the table: all that can be scored, in order
    x: Matrix  # (rows, features), complete, not yet scaled; may be a view of the table
    fitted: Mask  # which of `rows` the fit sees; the rest are ghosts
    filled: Mask  # which of `rows` had a cell estimated
    incomplete: int  # rows left out for missing cells
    missing: Missing | None  # what was done about missing cells, if there were any
    log_offset: Offset | None  # x is log10(value + this)
    left_out: dict[str, str]  # every other column → why
    notes: tuple[str, ...]
    inputs: tuple[str, ...]  # the features, and any column that normalising made constant
    uncertainty: Uncertainty | None = None  # of the cells that EM estimated, in the rows it saw
    lost_groups: tuple[str, ...] = ()  # most of whose rows were left out for missing cells

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: at for at, name in enumerate(self.features)}

    def logged(self, x: Matrix) -> Matrix:
        return x if self.log_offset is None else np.log10((x + self.log_offset).clip(1e-300))

    def unlogged(self, x: Matrix) -> Matrix:
        return x if self.log_offset is None else 10**x - self.log_offset

    def learnt_from(self, rows: Mask, table: Table, recipe: Recipe) -> "Prepared":
        """With the cells that EM filled estimated again, from these `rows` alone."""
        if not self.uncertainty or (rows.all() and len(self.uncertainty.holes) == len(rows)):
            return self
        holes = np.isnan(cells(table, self.rows, self.features))
        x, uncertainty = _filled(np.where(holes, np.nan, self.x), rows, Missing.EM, recipe)
        return replace(self, x=x, uncertainty=uncertainty)


def prepare(table: Table, recipe: Recipe) -> Prepared:
    names = recipe.columns(table, Role.FEATURE)
    rows = filtered(table, recipe.filter)
    fitted = ~among(recipe.left_out.mask(table), rows)
    _require_rows(fitted, "")
    x = cells(table, rows, names)

    unusable: dict[str, str] = {}
    holes = _holes(x)
    counts = np.zeros(len(names)) if holes is None else subset(holes, fitted).sum(axis=0)
    tests = {
        EMPTY: counts == fitted.sum(),
        MOSTLY_EMPTY: counts > fitted.sum() / 2,
        CONSTANT: _constant(x, fitted),
    }
    x, names = _without(x, names, tests, unusable)

    missing, incomplete, filled = None, 0, np.zeros(len(rows), bool)
    lost: list[str] = []
    if holes is not None and (holes := _holes(x)) is not None:
        gappy = np.logical_or.reduce(holes, axis=1)
        empty = np.logical_and.reduce(holes, axis=1)
        missing = chosen(table, recipe, rows[fitted], gappy[fitted], empty[fitted])
        kept = ~gappy if missing is Missing.DROP else ~empty
        lost = lost_groups(table, recipe, rows, ~kept)
        incomplete = int((~kept).sum())
        x, rows, fitted, filled = subset(x, kept), rows[kept], fitted[kept], gappy[kept]
        _require_rows(fitted, " without missing cells. Fill them instead of dropping rows")
        x, names = _without(x, names, {CONSTANT: _constant(x, fitted)}, unusable)

    inputs = tuple(names)
    # A row's total needs all its cells; otherwise estimates are better made on the log scale.
    if recipe.normalise is not Normalise.NONE:
        given, x = x, normalised(_filled(x, fitted, missing, recipe)[0], recipe.normalise)
        _require_normalised(x, recipe.normalise, rows)
        if missing is Missing.EM:  # which estimates them again, on the scale that is fitted
            x[np.isnan(given)] = np.nan
        x, names = _without(x, names, {CONSTANT: _constant(x, fitted)}, unusable)
    x, log_offset = _logged(x, names, fitted, recipe) if recipe.log else (x, None)
    x, uncertainty = _filled(x, fitted, missing, recipe)

    features = set(names)
    left_out = {
        name: unusable.get(name) or _reason(table, recipe, name)
        for name in table.names
        if name not in features
    }
    notes = _notes(unusable, incomplete, int(filled.sum()), missing, log_offset, lost)
    return Prepared(
        tuple(names),
        rows,
        x,
        fitted,
        filled,
        incomplete,
        missing,
        log_offset,
        left_out,
        notes,
        inputs,
        uncertainty,
        tuple(lost),
    )


def cells(table: Table, rows: Indices, names: Sequence[str]) -> Matrix:
    """As they are in the table: (rows, names), perhaps a view of it."""
    return gathered(
        table.numbers, rows, np.array([table.positions[name] for name in names], np.intp)
    )


def normalised(x: Matrix, how: Normalise) -> Matrix:
    """A row that cannot be normalised becomes NaN."""
    if how is Normalise.TOTAL:
        size = x.sum(axis=1)
    else:
        size = x.std(axis=1, ddof=1) * (np.ptp(x, axis=1) > 0)
        x = x - x.mean(axis=1, keepdims=True)
    return x / np.where(size > 0, size, np.nan)[:, None]


def filtered(table: Table, query: str) -> Indices:
    if not query.strip():
        return np.arange(table.rows)
    rows = np.flatnonzero(matching(table, query))
    if len(rows) < 2:
        raise Problem(f"The filter “{query}” leaves {counted(len(rows), 'row')}; PCA needs two.")
    return rows


def log_formula(offset: Offset) -> str:
    if not isinstance(offset, np.ndarray):
        return f"log10(x + {offset:g})" if offset else "log10(x)"
    return (
        "log10(x + c), where c is 1 for counts, about the smallest positive value for other "
        "columns that hold a zero, and 0 for the rest"
    )


def _require_rows(fitted: Mask, which: str) -> None:
    if (count := int(fitted.sum())) < 2:
        raise Problem(f"PCA needs at least two rows, and this has {counted(count, 'row')}{which}.")


def _holes(x: Matrix) -> Mask | None:
    with np.errstate(all="ignore"):
        suspect = np.isnan(np.dot(np.ones(len(x)), x)).any()
    return holes if suspect and (holes := np.isnan(x)).any() else None


def _constant(x: Matrix, fitted: Mask) -> Mask:
    def flat(values: Matrix) -> Mask:
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        return ~(high / 2 - low / 2 > 2 * np.finfo(float).eps * np.abs(high))

    # A few rows show that most columns vary; only the rest are read to the end.
    rows = np.flatnonzero(fitted)
    suspects = flat(x[rows[:: max(1, len(rows) // 16)]])
    suspects[suspects] = flat(subset(x[:, suspects], fitted))
    return suspects


def _without(
    x: Matrix, names: list[str], tests: dict[str, Mask], unusable: dict[str, str]
) -> tuple[Matrix, list[str]]:
    """Drop the columns that fail a test, noting in `unusable` the first that each fails."""
    for reason, fails in tests.items():
        for column in np.flatnonzero(fails):
            unusable.setdefault(names[column], reason)
    columns = np.flatnonzero([name not in unusable for name in names])
    if len(columns) < 2:
        has = f"only “{names[columns[0]]}”" if len(columns) else "none"
        why = listed([f"“{name}” is {reason}" for name, reason in unusable.items()], 2)
        raise Problem(
            f"PCA needs at least two columns of numbers that vary, and this has {has}"
            + (f": {why}." if why else ".")
        )
    return gathered(x, None, columns), [names[column] for column in columns]


def _filled(
    x: Matrix, fitted: Mask, missing: Missing | None, recipe: Recipe
) -> tuple[Matrix, Uncertainty | None]:
    if missing is None or missing is Missing.DROP or _holes(x) is None:
        return x, None
    whole, fill, uncertainty = learn(subset(x, fitted), missing, recipe.fill_rank)
    if fitted.all():
        return whole, uncertainty
    # Ghosts must not inform the fit, so theirs are filled from it and not the other way round.
    x = x.copy(order="F")
    x[~fitted] = fill(x[~fitted])
    x[fitted] = whole
    return x, uncertainty


def _require_normalised(x: Matrix, how: Normalise, rows: Indices) -> None:
    if (failed := np.isnan(x[:, 0])).any():
        row = rows[failed.argmax()] + 1
        fault = "has no positive total" if how is Normalise.TOTAL else "has one value throughout"
        raise Problem(f"Row {row:,} {fault}, so it cannot be normalised. Filter it out first.")


def _logged(x: Matrix, names: list[str], fitted: Mask, recipe: Recipe) -> tuple[Matrix, Offset]:
    lowest = np.fmin.reduce(x)
    if negative := [f"“{names[column]}”" for column in np.flatnonzero(lowest < 0)]:
        raise Problem(
            f"There are negative values in {listed(negative)}, and they have no logarithm. "
            "Leave those columns out, or do without the log."
        )
    same_unit = recipe.normalise is not Normalise.NONE
    offset = recipe.log_offset or offset_for(subset(x, fitted), lowest == 0, same_unit)
    return np.log10(x + offset), offset


def _reason(table: Table, recipe: Recipe, name: str) -> str:
    if recipe.role(table, name) is table.roles[name]:
        return table.reasons[name]
    return "by choice"


def _notes(
    unusable: dict[str, str],
    incomplete: int,
    filled: int,
    missing: Missing | None,
    log_offset: Offset | None,
    lost: list[str],
) -> tuple[str, ...]:
    notes = [
        f"Left out as {reason}: {listed(names)}."
        for reason in (CONSTANT, EMPTY, MOSTLY_EMPTY)
        if (names := [name for name, why in unusable.items() if why == reason])
    ]
    if incomplete:
        notes.append(f"Left out for missing cells: {counted(incomplete, 'row')}.")
    if lost:
        notes.append(f"Missing cells remove most or all rows of these groups: {listed(lost, 8)}.")
    if filled and missing:
        notes.append(
            f"Missing cells in {counted(filled, 'row')} were filled by {FILLED_BY[missing]}."
        )
    if log_offset is not None and np.any(log_offset):
        notes.append(f"Zero has no logarithm, so the transformation is {log_formula(log_offset)}.")
    return tuple(notes)
