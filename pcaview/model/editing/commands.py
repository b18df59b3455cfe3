"""Each edit, as a function from one Document to the next.

`table` is the Document's own edited table, so columns have the names that the user sees.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pcaview.data.phrases import quoted
from pcaview.data.table import Role, Table
from pcaview.model.document import Document
from pcaview.model.document.edits import Edits
from pcaview.model.editing.references import following_columns, following_levels
from pcaview.model.preprocessing.survey import rating_key
from pcaview.runtime.errors import UserError


def rename_column(document: Document, table: Table, column: str, name: str) -> Document:
    return rename_columns(document, table, {column: name})


def rename_columns(document: Document, table: Table, typed: Mapping[str, str]) -> Document:
    tidy = {column: " ".join(name.split()) for column, name in typed.items()}
    changes = {column: name for column, name in tidy.items() if name != " ".join(column.split())}
    if not changes:
        return document
    taken = set(table.names)
    for name in changes.values():
        if not name:
            raise UserError("A column needs a name.")
        if name in taken:
            raise UserError(f"The table already has a column called {quoted(name)}.")
        taken.add(name)
    edits = document.recipe.edits
    names = {**edits.names, **{edits.name_in_file(old): new for old, new in changes.items()}}
    document = following_columns(document, table, changes)
    return _with(document, table, names={old: new for old, new in names.items() if old != new})


def correct_cell(document: Document, table: Table, row: int, column: str, text: str) -> Document:
    """Empty text makes the cell missing."""
    edits, text = document.recipe.edits, text.strip()
    if text and column in table.positions:
        text = f"{parse_number(text, table):.15g}"
    if text == table.cell(row, column):
        return document
    original, name = table.unedited, edits.name_in_file(column)
    in_file = original.cell(row, name)
    if text == edits.levels.get(name, {}).get(in_file, in_file):
        return restore_cell(document, table, row, column)
    return _with(document, table, cells={**edits.cells, (row, name): text})


def restore_cell(document: Document, table: Table, row: int, column: str) -> Document:
    edits = document.recipe.edits
    cell = row, edits.name_in_file(column)
    return _with(document, table, cells={at: it for at, it in edits.cells.items() if at != cell})


def current_levels(edits: Edits, table: Table, column: str) -> dict[str, str]:
    """Each level in the file or in a corrected cell → its name now, in the legend's order."""
    in_file = edits.name_in_file(column)
    names, shown = edits.levels.get(in_file, {}), table.categories(column).levels
    levels = {old: names.get(old, old) for old in table.unedited.categories(in_file).levels}
    levels |= {new: new for new in set(shown) - {*levels, *levels.values()}}
    places = {name: at for at, name in enumerate(shown)}
    return dict(sorted(levels.items(), key=lambda pair: places.get(pair[1], len(places))))


def set_levels(document: Document, table: Table, column: str, names: Mapping[str, str]) -> Document:
    """`names` is like the result of `current_levels`, with other names or in another order."""
    edits, names = document.recipe.edits, {old: new.strip() for old, new in names.items()}
    before, in_file = current_levels(edits, table, column), edits.name_in_file(column)
    if not all(names.values()):
        raise UserError("Every level needs a name.")
    if [*names.items()] == [*before.items()]:
        return document
    # If a merged level is split again, what referred to it goes with its first part.
    renamed = {before[old]: new for old, new in reversed([*names.items()])}
    return _with(
        following_levels(document, table, column, renamed),
        table,
        levels={**edits.levels, in_file: names},
        orders={**edits.orders, in_file: tuple(dict.fromkeys(names.values()))},
        cells={
            cell: renamed.get(text, text) if cell[1] == in_file else text
            for cell, text in edits.cells.items()
        },
    )


def current_scores(document: Document, table: Table, column: str) -> dict[str, float | None]:
    """The words of the rating scale and those of `column`, from the lowest score."""
    words = dict.fromkeys(map(rating_key, table.categories(column).levels))
    scores = {**words, **document.recipe.rating_scores}
    return dict(sorted(scores.items(), key=lambda it: math.inf if it[1] is None else it[1]))


def set_scores(document: Document, table: Table, column: str, typed: Mapping[str, str]) -> Document:
    """This also makes `column` a feature. A word with no score counts as a missing value."""
    scores = {word: parse_number(it, table) if it.strip() else None for word, it in typed.items()}
    if len(set(scores.values()) - {None}) < 2:
        raise UserError("Give different scores to at least two of the words.")
    if document.recipe.role(table, column) is not Role.FEATURE:
        document = document.with_roles({column: Role.FEATURE})
    return document.with_recipe(rating_scores=scores)


def parse_number(text: str, table: Table) -> float:
    """A comma is a decimal mark only if the file's is, since 1,200 could mean two things."""
    plain = text.replace("−", "-")
    try:
        value = float(plain.replace(",", ".") if table.reading.decimal == "," else plain)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise UserError(
            f"{quoted(text)} is not a number. Type a number such as 1250.5, "
            "or leave the cell empty for a missing value."
        )
    return value


def _with(document: Document, table: Table, **changes: Any) -> Document:
    edits = replace(document.recipe.edits, table=table.unedited, **changes)
    return document.with_recipe(edits=edits.applicable())
