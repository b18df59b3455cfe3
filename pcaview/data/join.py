"""Adds a table of sample information, matched on the labels."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices
from pcaview.data import names as naming
from pcaview.data import phrases
from pcaview.data.cells.grid import sample_indices
from pcaview.data.structure import roles
from pcaview.data.table import Role, Table, Texts
from pcaview.runtime.errors import UserError

_LISTED = 10
_MOST_KEYS = 8
_MOST_MANGLED = 100_000  # labels that are compared in R's spelling too
_R_START, _NOT_IN_R = re.compile(r"[^\W\d_]|\.(?!\d)"), re.compile(r"[^\w.]")


def joined(table: Table, sheets: Iterable[Table], title: str) -> Table:
    """With the first of a file's tables that names half the rows, or else the most."""
    best, most = None, 0.0
    for sheet in sheets:
        share, label, key = _best_pair(table, sheet)
        if share > most:
            best, most = (sheet, label, key), share
        if share >= 0.5:
            break
    if best is None:
        label = _label_columns(table)[0]
        raise UserError(
            f"No name in {phrases.quoted(title)} matches a label in {phrases.quoted(label)}, "
            f"such as {phrases.quoted(table.cell(0, label))}. Remove the join in the File menu, "
            "or leave out --join."
        )
    return _joined_on(table, *best)


def _joined_on(table: Table, other: Table, label: str, key: str) -> Table:
    ours, theirs = _labels(table, label), _labels(other, key)
    rows = _matches(ours, theirs)
    columns = [name for name in other.names if name != key]
    given = naming.distinct([*table.names, *columns])[len(table.names) :]
    new = dict(zip(given, columns, strict=True))
    numeric = [name for name in new if new[name] in other.positions]
    numbers = np.empty((table.rows, len(table.positions) + len(numeric)), order="F")
    numbers[:, : len(table.positions)] = table.numbers
    positions = {name: at for at, name in enumerate(numeric, len(table.positions))}
    for name, at in positions.items():
        numbers[:, at] = np.append(other.values(new[name]), np.nan)[rows]
    texts = {n: np.append(other.texts[new[n]], "")[rows] for n in new if n not in positions}
    added = {
        name: Role.EXTRA if name in positions and other.roles[old] is not Role.GROUP else Role.GROUP
        for name, old in new.items()
    }
    unmatched = _notes(ours, theirs, rows, _title(other))
    result = replace(
        table,
        names=(*table.names, *new),
        numbers=numbers,
        positions={**table.positions, **positions},
        texts={**table.texts, **texts},
        roles={**table.roles, **added},
        reasons={**table.reasons, **dict.fromkeys(new, "sample information")},
        notes=phrases.important_first([*unmatched, *table.notes, *_reading_notes(other)]),
    )
    groups = [name for name, old in new.items() if other.roles[old] is Role.GROUP]
    group = roles.likeliest_group(result, groups) or table.group
    return replace(result, group=group or roles.likeliest_group(result, list(texts)))


def _label_columns(table: Table) -> list[str]:
    ours = [name for name in table.names if table.roles[name] is not Role.FEATURE]
    ours.sort(key=lambda name: table.roles[name] is not Role.LABEL)
    if not ours:
        raise UserError("The table has no labels on which to join the sample information.")
    return ours


def _best_pair(table: Table, other: Table) -> tuple[float, str, str]:
    """The share of rows that are named, by the column of each table in which most names match."""
    ours = _label_columns(table)
    theirs = [name for name in other.names if other.roles[name] is not Role.FEATURE]
    keys = {n: set(_folded(_labels(other, n))) for n in [*theirs[:_MOST_KEYS], other.names[0]]}
    in_r = {n: set(_as_in_r(known)) for n, known in keys.items() if len(known) <= _MOST_MANGLED}
    scores = {}
    for label in ours[:_MOST_KEYS]:
        sample = {table.cell(row, label).casefold() for row in sample_indices(table.rows)} - {""}
        for key, known in keys.items():
            # Any two tables' row numbers match, so names come first.
            counting = table.reasons[label] == "a row number" and label.lower() != key.lower()
            count = max(
                len(sample & known), len(in_r.get(key, set()).intersection(_as_in_r(sample)))
            )
            scores[label, key] = count / (table.rows + 1 if counting else 1)
    best = max(scores, key=scores.__getitem__)
    return scores[best] / len(sample_indices(table.rows)), *best


def _labels(table: Table, name: str) -> Texts:
    if name in table.texts:
        return table.texts[name]
    categories = table.categories(name)
    return np.array([*categories.levels, ""], object)[categories.codes]


def _folded(labels: Texts) -> Texts:
    return np.array([label.casefold() for label in labels], object)


def _matches(ours: Texts, theirs: Texts) -> Indices:
    """Each label's first row in the other table, or -1. Case counts only where it must."""
    rows = np.full(len(ours), -1)
    for mine, others in ((_folded(ours), _folded(theirs)), (ours, theirs)):
        index = pd.Index(others, dtype=object)
        first = np.flatnonzero(~index.duplicated() & (others != ""))
        found = np.append(first, -1)[index[first].get_indexer(pd.Index(mine, dtype=object))]
        rows = np.where(found >= 0, found, rows)
    if (rows < 0).any() and max(len(ours), len(theirs)) <= _MOST_MANGLED:
        mine, others = (np.array(_as_in_r(each), object) for each in (ours, theirs))
        index = pd.Index(others, dtype=object)
        single = np.flatnonzero(~index.duplicated(keep=False) & (theirs != ""))
        found = np.append(single, -1)[index[single].get_indexer(pd.Index(mine, dtype=object))]
        # "A+" and "A-" are the same to R, so one of the two names must be R's own.
        from_r = (mine == _folded(ours)) | (others == _folded(theirs))[found]
        rows = np.where((rows < 0) & from_r & ~np.isin(found, rows), found, rows)
    return rows


def _as_in_r(labels: Iterable[str]) -> list[str]:
    """As R's `make.names` changes them, in lower case: "1-cold" becomes "x1.cold"."""
    names = (label if not label or _R_START.match(label) else "X" + label for label in labels)
    return [_NOT_IN_R.sub(".", name).casefold() for name in names]


def _title(other: Table) -> str:
    file = phrases.quoted(other.title)
    sheet = other.reading.sheet
    return f"the sheet {phrases.quoted(sheet)} of {file}" if sheet and other.sheets[1:] else file


def _reading_notes(other: Table) -> list[str]:
    important = [note for note in other.notes if not isinstance(note, phrases.MinorNote)]
    notes = [f"In {_title(other)}, {note[0].lower()}{note[1:]}" for note in important]
    return (
        [*notes, phrases.MinorNote(f"The sample information comes from {_title(other)}.")]
        if other.sheets[1:]
        else notes
    )


def _notes(ours: Texts, theirs: Texts, rows: Indices, title: str) -> list[str]:
    repeated = theirs[pd.Index(theirs, dtype=object).duplicated()]
    unused = theirs[~pd.Index(theirs, dtype=object).isin(theirs[rows[rows >= 0]])]
    return [
        f"{sentence}: {phrases.named(names, _LISTED)}."
        for sentence, labels in (
            (f"These samples were not found in {title}", ours[rows < 0]),
            (f"These names are only in {title}", unused),
            (f"These names occur more than once in {title}, so the first row was used", repeated),
        )
        if (names := [name for name in dict.fromkeys(labels) if name])
    ]
