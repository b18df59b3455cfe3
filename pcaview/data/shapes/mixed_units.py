"""A table that gives the same rows in several units, of which PC1 would only show the unit."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices
from pcaview.data import names
from pcaview.data.alternatives import AS_IN_THE_FILE, Alternatives, how_to_choose, option_name
from pcaview.data.phrases import named, quoted
from pcaview.data.shapes.keys import key_of, level_count
from pcaview.data.table import Table, Texts
from pcaview.data.vocabulary import word_set

_MOST_UNITS = 2000
_LEAST_ROWS = 3  # in one unit
_COMPARED_COLUMNS = 20
_DIFFERENT_SIZE = 10  # the ratio of the typical values in two units


def in_one_unit(table: Table, alternatives: Alternatives) -> Table:
    if len(table.positions) < 2 or not any(map(_names_units, table.texts)):
        return table
    columns = dict(_text_columns(table))
    for name in filter(_names_units, columns):
        key, units = pd.factorize(columns[name])
        sizes = np.bincount(key)
        if not 1 < len(units) <= _MOST_UNITS or sizes.max() < _LEAST_ROWS:
            continue
        labels = (pd.factorize(cells)[0] for other, cells in columns.items() if other != name)
        if any(_repeats(label, key) for label in labels) and _differ_in_size(table, key):
            order = np.argsort(-np.bincount(key, np.isfinite(table.numbers).sum(1)), kind="stable")
            options = {option_name(f"{name} = {units[code]}"): code for code in order.tolist()}
            chosen = alternatives.choose([*options, AS_IN_THE_FILE])
            found = (
                f"The rows are in different units, which {quoted(name)} gives as "
                f"{named(units.tolist())}."
            )
            if chosen == AS_IN_THE_FILE:
                note = f"{found} The first component may only show the unit."
            else:
                table = _with_rows(table, np.flatnonzero(key == options[chosen]))
                used = f"Only the rows in {quoted(units[options[chosen]])} were used."
                note = f"{found} {used} {how_to_choose('another unit, or the unchanged table')}"
            return replace(table, notes=(note, *table.notes))
    return table


def _names_units(name: str) -> bool:
    return not word_set("long_tables", "units").isdisjoint(names.words(name))


def _text_columns(table: Table) -> Iterator[tuple[str, Texts]]:
    """A column named "unit,region", with cells such as "EUR,AT", counts as two."""
    for name, cells in table.texts.items():
        commas = name.count(",")
        if commas and all(cell.count(",") == commas for cell in cells.tolist()):
            parts = np.array([cell.split(",") for cell in cells.tolist()], object)
            yield from zip(name.split(","), parts.T, strict=True)
        else:
            yield name, cells


def _repeats(label: Indices, unit: Indices) -> bool:
    """Whether most of many labels occur in more than one unit."""
    pairs = np.unique(key_of(label, unit), return_index=True)[1]
    shared = np.bincount(label[pairs]) > 1
    return level_count(label) >= _LEAST_ROWS and bool(shared.mean() > 0.5)


def _differ_in_size(table: Table, unit: Indices) -> bool:
    """Whether one unit has far larger values than another in most columns."""
    sizes = pd.DataFrame(np.abs(table.numbers[:, -_COMPARED_COLUMNS:])).groupby(unit).median()
    sizes = sizes.where(sizes > 0)
    return bool((sizes.max() / sizes.min()).median() >= _DIFFERENT_SIZE)


def _with_rows(table: Table, rows: Indices) -> Table:
    places = {row: at for at, row in enumerate(rows.tolist())}
    original = {
        name: kept
        for name, cells in table.original_texts.items()
        if (kept := {places[row]: text for row, text in cells.items() if row in places})
    }
    texts = {name: cells[rows] for name, cells in table.texts.items()}
    numbers = np.asfortranarray(table.numbers[rows])
    return replace(table, numbers=numbers, texts=texts, original_texts=original)
