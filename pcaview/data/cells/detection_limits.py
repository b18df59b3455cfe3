"""Gives a low value to the cells that say only that they are below a detection limit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices, Mask, Matrix, Vector
from pcaview.data import names, phrases
from pcaview.data.cells import notation
from pcaview.data.cells.grid import sample_indices
from pcaview.data.cells.notation import CellType
from pcaview.data.phrases import named, quoted
from pcaview.data.table import Role, Table
from pcaview.runtime import progress
from pcaview.runtime.formatting import counted, listed

# A label such as "LOD" → column → the limit that the file states for it.
StatedLimits = Mapping[str, Mapping[str, float]]

_MOSTLY = 0.5  # of a column's cells
_FEW = 0.2  # likewise
_FAR_FROM_ZERO = 0.5  # the lowest value, as a share of the median
_COMPARED_COLUMNS = 40
_CLEAR_CORRELATION = 3.5  # standard errors
_ENOUGH_EVIDENCE = 1.0  # cells, each weighted by a squared correlation
_NEVER_DETECTED = "below the detection limit in every row"


class _Marks(NamedTuple):
    """The rows of one column that hold each kind of mark."""

    undetected: Indices  # <LOD
    unclear: Indices  # n.d.
    numbered: Indices  # <0.005, which is read as a number already


def with_low_values(table: Table, stated: StatedLimits, descriptions: Sequence[str]) -> Table:
    """`descriptions` are the cells under the header, which may give units."""
    marks = _marks(table)
    if not marks:
        return table
    unclear = _unclear_but_low(table, marks, stated, descriptions)
    if any(len(mine.undetected) for mine in marks.values()) or unclear:
        table = replace(table, numbers=table.numbers.copy(order="F"))
    roles, reasons = dict(table.roles), dict(table.reasons)
    low: dict[str, Indices] = {}
    missing: dict[str, Indices] = {}
    sources: dict[str, dict[str, Indices]] = {}
    mostly = []
    for name, mine in marks.items():
        progress.report("Reading")
        values = table.values(name)
        low[name] = unclear.get(name, mine.unclear[:0])
        missing[name] = np.setdiff1d(mine.unclear, low[name])
        rows = np.concatenate([mine.undetected, low[name]])
        below = len(rows) + len(mine.numbered)
        detected = np.count_nonzero(~np.isnan(values)) - len(mine.numbered)
        if below and not detected and roles[name] is Role.FEATURE:
            roles[name], reasons[name] = Role.EXTRA, _NEVER_DETECTED
        elif below > _MOSTLY * (below + detected):
            mostly.append(name)
        if len(rows) and (found := _low_values(table, name, rows, mine.numbered, stated)):
            source, values[rows] = found
            sources.setdefault(source, {})[name] = rows
    table = replace(table, roles=roles, reasons=reasons)
    notes = _notes(table, sources, low, missing, mostly)
    return replace(table, notes=phrases.important_first([*notes, *table.notes]))


def _marks(table: Table) -> dict[str, _Marks]:
    @cache
    def place(text: str) -> int:
        text = notation.with_sign(text)
        kind = notation.parse(text).kind
        numbered = kind is CellType.LIMIT and not text.startswith((">", "≥", "＞"))
        return [kind is CellType.UNDETECTED, kind is CellType.AMBIGUOUS, numbered, True].index(True)

    found = {}
    for name, cells in table.original_texts.items():
        rows, places = np.fromiter(cells, int), np.fromiter(map(place, cells.values()), int)
        undetected, unclear, numbered = (rows[places == at] for at in range(3))
        numbered = numbered[~np.isnan(table.values(name)[numbered])]
        if len(undetected) or len(unclear) or len(numbered):
            found[name] = _Marks(undetected, unclear, numbered)
    return found


def _low_values(
    table: Table, name: str, rows: Indices, numbered: Indices, stated: StatedLimits
) -> tuple[str, Vector | float] | None:
    """Where the value of these cells comes from, in words, and the value."""
    values = table.values(name)
    limits = {
        names.is_quantification_limit(label): row[name]
        for label, row in stated.items()
        if row.get(name, 0) > 0
    }
    if limits:
        texts = [table.original_texts[name][row] for row in rows.tolist()]
        limit = {
            t: limits.get(names.is_quantification_limit(t), min(limits.values())) for t in {*texts}
        }
        return "half the limit that the file states", np.array([limit[t] for t in texts]) / 2
    if len(numbered):
        return "half the limit that other cells of the column state", values[numbered].min()
    lowest = np.fmin.reduce(values)
    if lowest > 0:
        return "half the lowest detected value of the column", lowest / 2
    return None if np.isnan(lowest) else ("the lowest value of the column", lowest)


def _unclear_but_low(
    table: Table, marks: Mapping[str, _Marks], stated: StatedLimits, descriptions: Sequence[str]
) -> dict[str, Indices]:
    """The cells in which n.d. means "not detected", and not "no data" or "not determined"."""
    features = [name for name in table.positions if table.roles[name] is Role.FEATURE]
    asked = {n: marks[n].unclear for n in features if n in marks and len(marks[n].unclear)}
    if not asked:
        return {}
    analysed = _analysed_rows(table, features, marks)
    asked = {name: rows[analysed[rows]] for name, rows in asked.items()}
    limited = {name for row in stated.values() for name, limit in row.items() if limit > 0}
    limited |= {name for name, mine in marks.items() if len(mine.numbered)}
    possible = {
        name: rows
        for name, rows in asked.items()
        if name in limited or _may_reach_a_limit(table.values(name), marks[name])
    }
    low = _low_in_related_columns(table, features, possible)
    if low is None:
        others = any(len(mine.undetected) for mine in marks.values())
        low = bool(limited) or others or names.are_concentrations([*features, *descriptions])
    return {name: rows for name, rows in possible.items() if low or name in limited}


def _analysed_rows(table: Table, features: Sequence[str], marks: Mapping[str, _Marks]) -> Mask:
    """A row with no result was not analysed, if some column has a number in every other row."""
    filled = ~np.isnan(table.numbers)[:, [table.positions[name] for name in features]]
    some = np.any(filled, axis=1)
    for mine in marks.values():
        some[mine.undetected] = True
    return some | ~filled[some].all(axis=0).any()


def _may_reach_a_limit(values: Vector, marks: _Marks) -> bool:
    """Not so a temperature, which may be negative, or a pH, which stays far from zero."""
    values = values[~np.isnan(values)]
    if len(marks.undetected) or not len(values):
        return True
    few = len(marks.unclear) < _FEW * (len(values) + len(marks.unclear))
    return bool(
        values.min() >= 0 and not (few and values.min() > _FAR_FROM_ZERO * np.median(values))
    )


def _low_in_related_columns(
    table: Table, features: Sequence[str], asked: Mapping[str, Indices]
) -> bool | None:
    """Whether correlated columns predict low values for these cells. None if they cannot tell.

    Undetected cells lie some two standard deviations below the detected ones, and cells with no
    data lie among them. So the dividing line is at one.
    """
    chosen = [*asked][:_COMPARED_COLUMNS]
    compared = [*dict.fromkeys([*chosen, *features[:_COMPARED_COLUMNS]])]
    rows = sample_indices(table.rows)
    ranks = pd.DataFrame({name: table.values(name)[rows] for name in compared}).rank().to_numpy()
    shift = weight = 0.0
    for at, name in enumerate(chosen):
        marked, others = np.isin(rows, asked[name]), np.delete(ranks, at, axis=1)
        correlations, shifts, counts = _compared(ranks[:, at], others, marked)
        if len(counts):
            best = (counts * correlations**2).argmax()
            shift += counts[best] * correlations[best] * shifts[best]
            weight += counts[best] * correlations[best] ** 2
    return bool(shift < -weight) if weight >= _ENOUGH_EVIDENCE else None


def _compared(column: Vector, others: Matrix, marked: Mask) -> tuple[Vector, Vector, Indices]:
    """For each clearly correlated column: the correlation, and the marked rows' mean z-score and
    number."""
    both = ~np.isnan(others) & ~np.isnan(column)[:, None]
    pairs = both.sum(axis=0)

    def standardised(values: Matrix) -> Matrix:
        centred = values - np.where(both, values, 0).sum(axis=0) / pairs
        return centred / np.sqrt(np.where(both, centred**2, 0).sum(axis=0) / pairs)

    z = standardised(others)
    correlations = np.where(both, z * standardised(column[:, None]), 0).sum(axis=0) / pairs
    counts = np.isfinite(z[marked]).sum(axis=0)
    errors = np.abs(np.arctanh(correlations.clip(-1, 1))) * np.sqrt(pairs - 3)
    clear = (errors >= _CLEAR_CORRELATION) & (counts > 0)
    return correlations[clear], (np.nansum(z[marked], axis=0) / counts)[clear], counts[clear]


def _notes(
    table: Table,
    sources: Mapping[str, Mapping[str, Indices]],
    low: Mapping[str, Indices],
    missing: Mapping[str, Indices],
    mostly: Sequence[str],
) -> list[str]:
    def where(cells: Mapping[str, Indices]) -> str:
        cells = {name: rows for name, rows in cells.items() if len(rows)}
        texts = {
            table.original_texts[n][row]: 0 for n, rows in cells.items() for row in rows.tolist()
        }
        count = counted(sum(map(len, cells.values())), "cell")
        return f"{named([*texts])} in {count} of {named([*cells])}" if cells else ""

    notes = []
    for source, cells in sources.items():
        taken = [f"{table.values(n)[rows[0]]:.6g} in {quoted(n)}" for n, rows in cells.items()]
        notes.append(
            f"The text {where(cells)} was read as a value below a detection limit, and replaced "
            f"with {source}: {listed(taken)}."
        )
    if cells_low := where(low):
        notes.append(
            f"The text {cells_low} was read as “not detected”. If it means “no data”, leave those "
            "cells empty in the file."
        )
    if cells_missing := where(missing):
        notes.append(
            f"The text {cells_missing} was read as “no data”, so those values are missing. If it "
            "means “not detected”, write <LOD in the file."
        )
    if mostly:
        notes.append(
            f"Most cells of {named(mostly)} are below the detection limit, so the result depends "
            "on the value that was used for them."
        )
    if never := [name for name, reason in table.reasons.items() if reason == _NEVER_DETECTED]:
        notes.append(
            f"The values of {named(never)} were left out of the fit, because all of them are "
            "below the detection limit."
        )
    return notes
