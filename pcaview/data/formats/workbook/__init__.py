"""Spreadsheets, through calamine."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from pcaview.core.arrays import Indices, blocks
from pcaview.data import limits
from pcaview.data.alternatives import how_to_choose
from pcaview.data.cells.grid import CellGrid, TextCells, sample_indices, text_cells_among
from pcaview.data.cells.notation import infer_decimal
from pcaview.data.formats.workbook import distant_cells, sheet_xml
from pcaview.data.phrases import MinorNote, named, quoted
from pcaview.data.raw_table import RawTable, decimal_notes
from pcaview.data.source import Reading
from pcaview.data.structure import layout
from pcaview.data.structure.header import read_header
from pcaview.data.structure.layout import Preview
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError

_PREVIEW_ROWS = 300
_PREVIEW_CELLS = 300_000
_TABLE_ROWS, _TABLE_COLUMNS = 3, 2  # of numbers; less is a cover sheet or a list of contents
_SMALL_SHEET, _FAR_LARGER = 2000, 50  # cells, and a factor
_CELL_BYTES = 10  # at least, so that a small file need not be searched


@dataclass(frozen=True)
class _Sheet:
    cells: Any  # calamine's
    rows: range  # those to read, counted from the top of the sheet
    columns: range
    notes: list[str]

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    def lines(self, skipped: int = 0) -> Iterator[list[Any]]:
        left = self.columns.start - self.cells.start[1]
        lines = islice(_lines(self.cells), self.rows.start + skipped, self.rows.stop)
        if len(self.columns) == self.cells.width:
            return lines
        return (line[left : left + len(self.columns)] for line in lines)


def read_workbook(data: bytes, asked: Reading) -> RawTable:
    try:
        sizes = _unpacked_sizes(data)
        ods = (
            sheet_xml.repaired_ods(data)
            if "content.xml" in sizes
            else sheet_xml.RepairedWorkbook(None, {})
        )
        book = CalamineWorkbook.from_filelike(io.BytesIO(ods.data or data))
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        if asked.sheet is not None and asked.sheet not in names:
            raise UserError(
                f"There is no sheet {quoted(asked.sheet)}. The sheets are {named(names, 10)}."
            )
        shown_first = sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        candidates = [asked.sheet] if asked.sheet else [sheet.name for sheet in shown_first]
        loaded = (_loaded(book, data, sizes, name, ods.notes.get(name, [])) for name in candidates)
        sheet, preview = _first_with_table(loaded, asked.header_row or 0)
        first = sheet
        if (
            asked.transpose is not False
            and asked.header_row is None
            and sum(sizes.values()) > _FAR_LARGER * _CELL_BYTES * sheet.size
        ):
            sheet, preview = _far_larger(sheet, loaded) or (sheet, preview)
        found = _read_sheet(sheet, preview, asked)
    except PasswordError:
        raise UserError(
            "The workbook is protected by a password. Save a copy that has none."
        ) from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        if "limit exceeded" in str(error):
            raise UserError(
                "The sheet is too large: its used range has over 100 million cells. "
                "Clear any stray cells far from the table."
            ) from None
        raise UserError("The file is damaged, or is not a workbook or any other table.") from None
    notes, name = (*sheet.notes, *found.notes), sheet.cells.name
    if sheet is not first:
        notes += (
            f"The sheet {quoted(name)} was opened, because its table is far larger than that of "
            f"{quoted(first.cells.name)}. {how_to_choose('another sheet')}",
        )
    elif asked.sheet is None and name != names[0]:
        notes += (
            MinorNote(
                f"The sheet {quoted(name)} was opened, because it is the first with a table."
            ),
        )
    return replace(found, notes=notes, sheets=names)


def _unpacked_sizes(data: bytes) -> dict[str, int]:
    if not data.startswith(b"PK"):
        return {"": len(data)}
    return {each.filename: each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist()}


def _loaded(
    book: CalamineWorkbook, data: bytes, sizes: dict[str, int], name: str, notes: list[str]
) -> _Sheet:
    """A sheet, without the cells that lie far from its table."""
    progress.report("Reading")
    if "xl/workbook.xml" in sizes:
        xlsx = sheet_xml.repaired_xlsx(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(xlsx.data)) if xlsx.data else book
        notes = xlsx.notes.get(name, [])
    cells = book.get_sheet_by_name(name, load_merged_cells=False)
    if cells.start is None or cells.end is None:
        return _Sheet(cells, range(0), range(0), notes)
    (top, left), (bottom, right) = cells.start, cells.end
    if not data.startswith(b"PK"):
        notes = _empty_formulas(cells)
    if distant_cells.is_mostly_empty(cells.height * cells.width, sum(sizes.values())):
        limits.check_cells(cells.height, cells.width, limits.SHEET_CELL)
        rows, columns = _filled_places(cells)
        if (far := distant_cells.far_cells(rows, columns, name)).any():
            notes = [*notes, *distant_cells.far_notes(rows[far], columns[far])]
            top, bottom = int(rows[~far].min()), int(rows[~far].max())
            left, right = int(columns[~far].min()), int(columns[~far].max())
    return _Sheet(cells, range(top, bottom + 1), range(left, right + 1), notes)


def _lines(cells: Any, empty_as_none: bool = False) -> Iterator[list[Any]]:
    """The rows, from the top of the sheet."""
    count, lines = 0, cells.iter_rows(preserve_errors=True, empty_as_none=empty_as_none)
    try:
        for line in lines:
            count += 1
            yield line
    except BaseException as error:  # a panic in calamine is no Exception, and cannot be imported
        if not isinstance(error, OverflowError) and "TimeDelta" not in str(error):
            raise
        raise UserError(
            f"Row {count + 1} of the sheet {quoted(cells.name)} holds a duration that is too large "
            "to read. Correct that cell, or give it the format of a number."
        ) from None


def _empty_formulas(cells: Any) -> list[str]:
    """In an xls file, a formula with no saved result looks like one whose result is empty text."""
    rows = islice(_lines(cells, empty_as_none=True), cells.start[0], cells.start[0] + _PREVIEW_ROWS)
    columns = ([cell for cell in column if cell is not None] for column in zip(*rows, strict=True))
    names = [_text(c[0]) for c in columns if len(c) > 1 and c[0] and c.count("") == len(c) - 1]
    note = f"The cells of {named(names)} seem to be formulas with no saved result."
    return [f"{note} {sheet_xml.HOW_TO_STORE_RESULTS}"] if names else []


def _filled_places(cells: Any) -> tuple[Indices, Indices]:
    places = []
    for row, line in enumerate(_lines(cells)):
        if row % distant_cells.FAR_ROWS == 0:
            progress.report("Reading")
        if line.count("") < len(line):
            places += [(row, at) for at, cell in enumerate(line, cells.start[1]) if cell != ""]
    rows, columns = np.array(places, int).reshape(-1, 2).T
    return rows, columns


def _far_larger(first: _Sheet, later: Iterable[_Sheet]) -> tuple[_Sheet, Preview] | None:
    """Beside such a table of numbers, a small first sheet is a summary or a list of the samples."""
    if first.size <= _SMALL_SHEET:
        with suppress(UserError):  # a fault in a sheet that nobody asked for
            for sheet in later:
                if sheet.size >= _FAR_LARGER * first.size:
                    preview = _first_with_table([sheet], 0)[1]
                    if preview.data.sum() >= _TABLE_ROWS and preview.numeric.mean() > 0.5:
                        return sheet, preview
    return None


def _first_with_table(sheets: Iterable[_Sheet], least: int) -> tuple[_Sheet, Preview]:
    """The first sheet with a table of numbers, or else the fullest."""
    seen, empty = [], []
    for sheet in sheets:
        if not sheet.rows:
            empty.append(sheet)
            continue
        limits.check_cells(len(sheet.rows), len(sheet.columns), limits.SHEET_CELL)
        count = least + min(_PREVIEW_ROWS, max(20, _PREVIEW_CELLS // len(sheet.columns)))
        preview = Preview([[_text(cell) for cell in row] for row in islice(sheet.lines(), count)])
        table = layout.first_table(preview)
        if len(table.rows) >= _TABLE_ROWS and preview.numeric.sum() >= _TABLE_COLUMNS:
            return sheet, preview
        seen.append((sheet, preview))
    # Formulas with no results may be why there are no numbers.
    causes = [note for sheet in empty for note in sheet.notes]
    if seen:
        sheet, preview = max(seen, key=lambda pair: np.count_nonzero(pair[1].types))
        if not (causes := sheet.notes) or preview.numeric.sum() >= _TABLE_COLUMNS:
            return sheet, preview
    if causes:
        raise UserError(" ".join(["The workbook has too few numbers for a table.", *causes]))
    alone = len(empty) == 1
    raise UserError(
        f"The sheet {quoted(empty[0].cells.name)} is empty." if alone else "The workbook is empty."
    )


def _read_sheet(sheet: _Sheet, preview: Preview, asked: Reading) -> RawTable:
    top, width = sheet.rows.start + 1, len(sheet.columns)
    header = read_header(preview, range(top, top + len(preview.rows)), asked.header_row)
    rows = sheet.lines(header.start)
    numbers = np.full((len(sheet.rows) - header.start, width), np.nan, order="F")
    parts = []
    for block in blocks(len(numbers), width, "Reading"):
        cells = np.array([*islice(rows, block.stop - block.start)], object)
        types = np.frompyfunc(type, 1, 1)(cells)
        plain = np.equal(types, np.array(float)) | np.equal(types, np.array(int))
        numbers[block][plain] = cells[plain]
        cells[~plain] = [_text(cell) for cell in cells[~plain].tolist()]
        parts.append(text_cells_among(cells, ~plain, np.arange(width)).moved(block.start))
    words = TextCells.joined(parts)
    decimal, doubt = asked.decimal, None
    if not decimal:
        decimal, doubt = infer_decimal([words.texts[sample_indices(len(words))].tolist()], None)
    header_row = 0 if header.row is None else top + header.row
    reading = Reading(sheet.cells.name, decimal=decimal, header_row=header_row)
    grid = CellGrid(numbers, words, top + header.start)
    return RawTable(header, grid, reading, decimal_notes(decimal, doubt))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return cell.value if isinstance(cell, CellError) else str(cell).strip()
