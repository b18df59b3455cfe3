"""Files that can hold several named tables, which are offered as sheets."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from pcaview.data import limits
from pcaview.data.phrases import MinorNote, named, quoted
from pcaview.data.raw_table import RawTable
from pcaview.data.source import Reading
from pcaview.runtime.errors import UserError


class Sheet(NamedTuple):
    name: str  # blank if the table is the whole file
    rows: int
    columns: int
    read: Callable[[], RawTable]
    cell_bytes: int = limits.NUMBER_CELL


def read_sheet(sheets: Iterable[Sheet], asked: Reading, if_none: str) -> RawTable:
    """The sheet that was asked for, or else the largest. With none, `if_none` is the error."""
    found = {each.name or "(top level)": each for each in sheets if each.rows and each.columns}
    if not found:
        raise UserError(if_none)
    names = tuple(found) if any(each.name for each in found.values()) else ()
    if names and asked.sheet is not None and asked.sheet not in found:
        raise UserError(
            f"The file has no table called {quoted(asked.sheet)}. It has {named(names, 10)}."
        )
    largest = max(found, key=lambda name: found[name].rows * found[name].columns)
    sheet = found[name := asked.sheet if asked.sheet in found else largest]
    limits.check_cells(sheet.rows, sheet.columns, sheet.cell_bytes)
    table = sheet.read()
    if len(names) > 1 and asked.sheet is None:
        note = (
            f"The file holds {len(names):,} tables, and pcaview opened the largest, "
            f"{quoted(name)}. To open another, choose it as the sheet."
        )
        table = replace(table, notes=(*table.notes, MinorNote(note)))
    reading = replace(table.reading, sheet=name if names else None)
    return replace(table, sheets=names, reading=reading)
