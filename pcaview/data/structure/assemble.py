"""From the cells that a reader found to a table: numbers, rows, columns, roles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcaview.core.arrays import (
    Indices,
    Mask,
    Matrix,
    Vector,
    blocks,
    concatenate_objects,
    take_rows,
)
from pcaview.data import names as naming
from pcaview.data import phrases
from pcaview.data.alternatives import Alternatives
from pcaview.data.cells import cell_notes, column_types, detection_limits, groups, notation
from pcaview.data.cells.grid import TextCells
from pcaview.data.cells.missing_codes import with_codes_missing
from pcaview.data.cells.notation import CellType
from pcaview.data.cells.numbers import ParsedCells, read_numbers
from pcaview.data.raw_table import RawTable
from pcaview.data.structure import duplicates, repeated_headers
from pcaview.data.structure.roles import InferredRole, with_roles
from pcaview.data.structure.rows import RowSelection, find_rows
from pcaview.data.structure.side_by_side import stacked
from pcaview.data.table import Table, Texts
from pcaview.runtime.errors import UserError

Annotation = dict[str, str]  # a row of words, by column

_MOST_ANNOTATIONS = 50


@dataclass(frozen=True, eq=False)
class DraftTable:
    """A table as the file has it, before its shape is settled and its columns have roles."""

    table: Table
    annotations: list[Annotation]  # under the header and among the rows
    rows_above: list[Annotation]  # above the header
    limits: detection_limits.StatedLimits
    notes: list[str]  # on the layout of the file; they come after those on its cells
    marks: Annotation  # the last row of the header
    declared: dict[str, InferredRole]
    missing_codes: frozenset[float]
    has_header: bool

    @property
    def descriptions(self) -> list[str]:
        return [text for row in self.annotations for text in row.values()]

    def with_roles(self, table: Table) -> Table:
        declared = {name: role for name, role in self.declared.items() if name in table.names}
        return with_roles(table, self.has_header, self.marks, declared)

    def finished(self) -> Table:
        """The table with its samples in the rows."""
        table = groups.filled_down(with_codes_missing(self.table, self.missing_codes))
        table = groups.with_spellings_merged(self.with_roles(table))
        notes = [*table.notes, *duplicates.row_notes(table), *self.notes]
        return replace(table, notes=phrases.important_first(notes))


def assemble(found: RawTable, title: str, alternatives: Alternatives) -> DraftTable:
    """The matrix of `found` is too large to copy, so the table takes it over."""
    grid, header, restacked = stacked(found.grid, found.header, alternatives)
    grid, moved = repeated_headers.aligned(grid, header)
    found = replace(found, header=header)
    cells = read_numbers(grid, found.reading.decimal or ".", header.codes)
    rows = find_rows(cells, grid, header)
    kept = np.flatnonzero(rows.kept)
    if not len(kept) or not header.names:
        raise UserError("The table has a header but no rows.")
    staying = rows.kept[cells.text_cells.rows]
    words, types = cells.text_cells[staying], cells.types[staying]
    if len(kept) < len(rows.kept):
        words = replace(words, rows=kept.searchsorted(words.rows))

    used = _used_columns(cells, words, rows.kept, header.names)
    given = naming.distinct([header.names[column] for column in used])
    names = dict(zip(used.tolist(), given, strict=True))
    stated = _stated_limits(found, cells, rows, names)
    is_text = cells.textual.copy()
    worded = np.unique(words.columns[(types == CellType.WORD) & ~is_text[words.columns]])
    for column in worded:
        values = cells.numbers[cells.filled[:, column], column]
        is_text[column] = column_types.is_identifier_with_letters(names[column], values)
    textual = used[is_text[used]]
    texts = {
        names[column]: _texts(take_rows(cells.numbers[:, column], kept), mine)
        for column, mine in zip(textual.tolist(), words.by_column(textual), strict=True)
    }
    texts, text_notes = groups.without_missing_marks(texts, "NA" in header.missing_marks)
    columns = used[~is_text[used]]
    number_names = [names[column] for column in columns.tolist()]
    numbers = _compacted(cells.numbers, kept, columns)
    inside = np.isin(words.columns, columns)
    words, types = words[inside], types[inside]
    words = replace(words, columns=np.searchsorted(columns, words.columns))
    changed = words[~np.isin(types, (CellType.NUMBER, CellType.MISSING))]

    lines = grid.lines(kept)
    notes = [*found.notes, *restacked, *moved]
    notes += cell_notes.report(words, types, numbers, number_names, lines)
    notes += column_types.mixed_column_notes(texts) + text_notes
    table = Table(
        title,
        tuple(given),
        numbers,
        {name: position for position, name in enumerate(number_names)},
        texts,
        roles={},
        reasons={},
        notes=tuple(notes),
        reading=replace(found.reading, transpose=False),
        sheets=found.sheets,
        original_texts=cell_notes.by_column(changed, number_names),
    )

    def annotation(row: Mapping[int, str]) -> Annotation:
        return {name: row.get(column, "") for column, name in names.items()}

    under = [annotation(dict(enumerate(row))) for row in header.rows[1:]]
    within = map(cells.text_cells.in_row, rows.annotations[:_MOST_ANNOTATIONS])
    above = [row for row in header.above[-_MOST_ANNOTATIONS:] if len(row) == len(header.names)]
    return DraftTable(
        table,
        annotations=[*under, *map(annotation, within)],
        rows_above=[annotation(dict(enumerate(row))) for row in above],
        limits=stated,
        notes=[*header.notes, *rows.notes],
        marks=under[-1] if under else {},
        declared={names[at]: role for at, role in found.roles.items() if at in names},
        missing_codes=found.missing_codes,
        has_header=any(header.names),
    )


def _stated_limits(
    found: RawTable, cells: ParsedCells, rows: RowSelection, names: dict[int, str]
) -> detection_limits.StatedLimits:
    """From the rows that are named like a detection limit, in or around the header or the data."""
    decimal = found.reading.decimal or "."
    written = {
        row[0]: dict(enumerate(row))
        for row in (*found.header.above, *found.header.rows[1:])
        if row and naming.may_be_limit(row[0])
    }
    stated = {}
    for label, row in rows.limits.items():
        stated[label] = {name: float(cells.numbers[row, at]) for at, name in names.items()}
        written[label] = cells.text_cells.in_row(row)
    for label, texts in written.items():
        limits = {
            n: notation.stated_limit(texts[at], decimal) for at, n in names.items() if at in texts
        }
        stated[label] = stated.get(label, {}) | limits
    return stated


def _used_columns(
    cells: ParsedCells, words: TextCells, kept: Mask, names: Sequence[str]
) -> Indices:
    """All but those with neither a name nor a cell."""
    used = np.array(list(map(bool, names)))
    used[words.columns] = True
    unsure = np.flatnonzero(~used)
    used[unsure] = (cells.filled[:, unsure] & kept[:, None]).any(axis=0)
    return np.flatnonzero(used)


def _texts(numbers: Vector, words: TextCells) -> Texts:
    places = np.full(len(numbers), -1)
    places[words.rows] = words.places

    def written(rows: slice) -> Texts:
        some = np.full(rows.stop - rows.start, "", object)
        plain, worded = ~np.isnan(numbers[rows]), places[rows] >= 0
        some[plain] = [f"{value:.15g}" for value in numbers[rows][plain].tolist()]
        some[worded] = words.pool[places[rows][worded]]
        return some

    return concatenate_objects(map(written, blocks(len(numbers), 2, "Reading")))


def _compacted(numbers: Matrix, rows: Indices, columns: Indices) -> Matrix:
    """These rows and columns, moved to the front of the matrix's own memory."""
    if (len(rows), len(columns)) == numbers.shape:
        return numbers
    front = numbers.reshape(-1, order="F")[: len(rows) * len(columns)]
    compact = front.reshape(len(rows), len(columns), order="F")
    unbroken = rows[-1] - rows[0] < len(rows)
    for block in blocks(len(columns), len(numbers), "Reading"):
        part = numbers.T[columns[block]]
        compact.T[block] = part[:, rows[0] : rows[-1] + 1] if unbroken else part.take(rows, axis=1)
    return compact
