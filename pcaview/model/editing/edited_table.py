"""A table with the user's edits applied, and the sentences that report them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

import numpy as np

from pcaview.data.phrases import quoted
from pcaview.data.table import Role, Table
from pcaview.model.document.edits import Edits
from pcaview.runtime.formatting import counted, listed

T = TypeVar("T")

_MOST_STATED = 10  # corrections or merges in the methods text


def edited(table: Table, edits: Edits) -> Table:
    """Any earlier edits of `table` are replaced. Columns that are not edited are shared."""
    table = original = table.unedited
    if not edits:
        return table
    for column in edits.orders:
        table = _with_levels(table, column, edits.levels.get(column, {}))
    table = _with_cells(replace(table, level_orders=edits.orders), edits)
    notes = (f"You have edited {_counts(edits)}. The file itself is unchanged.", *table.notes)
    return replace(_with_names(table, edits.names), notes=notes, original=original)


def describe_edits(edits: Edits) -> list[str]:
    """Sentences for a methods paragraph, about the edits that can change a result."""
    table, sentences = edits.table, []
    if table and edits.cells:
        changes = [
            f"{quoted(edits.names.get(column, column))} in row {row + 1:,} from "
            f"{value_in_file(table, row, column) or 'missing'} to {text or 'missing'}"
            for (row, column), text in sorted(edits.cells.items())
        ]
        were = "was" if len(changes) == 1 else "were"
        sentences.append(
            f"Before the analysis, {counted(len(changes), 'value')} {were} corrected: "
            f"{listed(changes, _MOST_STATED)}."
        )
    for column, levels in edits.levels.items():
        for name in dict.fromkeys(levels.values()):
            if len(merged := [quoted(old) for old, new in levels.items() if new == name]) > 1:
                sentences.append(
                    f"In {quoted(edits.names.get(column, column))}, the levels "
                    f"{listed(merged, _MOST_STATED)} were merged into {quoted(name)}."
                )
    return sentences


def value_in_file(table: Table, row: int, column: str) -> str:
    table = table.unedited
    return table.original_texts.get(column, {}).get(row) or table.cell(row, column)


def _counts(edits: Edits) -> str:
    parts = (
        (len(edits.cells), counted(len(edits.cells), "cell")),
        (len(edits.names), counted(len(edits.names), "column name")),
        (len(edits.orders), f"the levels of {counted(len(edits.orders), 'column')}"),
    )
    return listed([words for count, words in parts if count])


def _with_levels(table: Table, column: str, names: Mapping[str, str]) -> Table:
    found = table.categories(column)
    texts = np.array([*(names.get(level, level) for level in found.levels), ""], object)
    table = replace(table, texts={**table.texts, column: texts[found.codes]})
    if (at := table.positions.get(column)) is None:
        return table
    return replace(
        table,
        numbers=np.asfortranarray(np.delete(table.numbers, at, axis=1)),
        positions={name: it - (it > at) for name, it in table.positions.items() if it != at},
        roles={**table.roles, column: Role.GROUP},
        reasons={column: "a group", **table.reasons},
    )


def _with_cells(table: Table, edits: Edits) -> Table:
    columns = {column for _, column in edits.cells}
    numbers = table.numbers.copy(order="F") if columns & table.positions.keys() else table.numbers
    texts = {name: it.copy() if name in columns else it for name, it in table.texts.items()}
    for (row, column), text in edits.cells.items():
        if column in texts:
            texts[column][row] = text
        else:
            numbers[row, table.positions[column]] = float(text or "nan")
    misread = {
        column: {row: text for row, text in cells.items() if (row, column) not in edits.cells}
        for column, cells in table.original_texts.items()
    }
    misread = {column: cells for column, cells in misread.items() if cells}
    return replace(table, numbers=numbers, texts=texts, original_texts=misread)


def _with_names(table: Table, names: Mapping[str, str]) -> Table:
    def renamed(by_column: Mapping[str, T]) -> dict[str, T]:
        return {names.get(name, name): value for name, value in by_column.items()}

    return replace(
        table,
        names=tuple(names.get(name, name) for name in table.names),
        positions=renamed(table.positions),
        texts=renamed(table.texts),
        roles=renamed(table.roles),
        reasons=renamed(table.reasons),
        group=table.group and names.get(table.group, table.group),
        original_texts=renamed(table.original_texts),
        level_orders=renamed(table.level_orders),
    )
