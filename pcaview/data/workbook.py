"""Spreadsheets, through calamine."""

import datetime
import io
from collections.abc import Sequence
from dataclasses import replace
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

from pcaview.core import progress
from pcaview.core.arrays import blocks
from pcaview.core.problem import Problem
from pcaview.data import layout, limits
from pcaview.data.found import Found, decimal_notes
from pcaview.data.grid import Grid, Words, spread, words_among
from pcaview.data.header import read_header
from pcaview.data.layout import Head
from pcaview.data.notation import guess_decimal
from pcaview.data.phrases import Aside, named, quoted
from pcaview.data.source import Reading

_HEAD_ROWS = 300
_HEAD_CELLS = 300_000
_TABLE_ROWS, _TABLE_COLUMNS = 3, 2  # of numbers; less is a cover sheet or a list of contents


def read_workbook(data: bytes, asked: Reading) -> Found:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        if asked.sheet is not None and asked.sheet not in names:
            raise Problem(f"There is no sheet {quoted(asked.sheet)}, only {named(names, 10)}.")
        shown_first = sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        candidates = [asked.sheet] if asked.sheet else [sheet.name for sheet in shown_first]
        sheet, head = _first_with_table(book, candidates, asked.header_row or 0)
        found = _read_sheet(sheet, head, asked)
    except PasswordError:
        raise Problem("The workbook is protected by a password. Save a copy without.") from None
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise Problem(
                "The sheet is too large: its used range has over 100 million cells. "
                "Clear any stray cells far from the table."
            ) from None
        raise Problem("The file is damaged, or is not a workbook or any other table.") from None
    notes = found.notes
    if asked.sheet is None and sheet.name != names[0]:
        notes += (Aside(f"Opened the sheet {quoted(sheet.name)}, the first that holds a table."),)
    return replace(found, notes=notes, sheets=names)


def _first_with_table(book: CalamineWorkbook, names: Sequence[str], least: int) -> tuple[Any, Head]:
    """The first sheet with a table of numbers, or else the fullest."""
    seen = []
    for name in names:
        progress.report("Reading")
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            continue
        limits.check_cells(sheet.height, sheet.width, limits.SHEET_CELL)
        count = least + min(_HEAD_ROWS, max(20, _HEAD_CELLS // sheet.width))
        rows = sheet.to_python(nrows=count, preserve_errors=True)
        head = Head([[_text(cell) for cell in row] for row in rows])
        table = layout.first_table(head)
        if len(table.rows) >= _TABLE_ROWS and head.numeric.sum() >= _TABLE_COLUMNS:
            return sheet, head
        seen.append((sheet, head))
    if not seen:
        raise Problem(
            f"The sheet {quoted(names[0])} is empty."
            if len(names) == 1
            else "The workbook is empty."
        )
    return max(seen, key=lambda pair: np.count_nonzero(pair[1].kinds))


def _read_sheet(sheet: Any, head: Head, asked: Reading) -> Found:
    top = sheet.start[0] + 1
    header = read_header(head, range(top, top + len(head.rows)), asked.header_row)
    rows = islice(sheet.iter_rows(preserve_errors=True), top - 1 + header.start, None)
    numbers = np.full((sheet.height - header.start, sheet.width), np.nan, order="F")
    parts = []
    for block in blocks(len(numbers), sheet.width, "Reading"):
        cells = np.array([*islice(rows, block.stop - block.start)], object)
        types = np.frompyfunc(type, 1, 1)(cells)
        plain = np.equal(types, np.array(float)) | np.equal(types, np.array(int))
        numbers[block][plain] = cells[plain]
        cells[~plain] = [_text(cell) for cell in cells[~plain].tolist()]
        parts.append(words_among(cells, ~plain, np.arange(sheet.width)).moved(block.start))
    words = Words.joined(parts)
    decimal, doubt = asked.decimal, None
    if not decimal:
        decimal, doubt = guess_decimal([words.texts[spread(len(words))].tolist()], None)
    header_row = 0 if header.row is None else top + header.row
    reading = Reading(sheet.name, decimal=decimal, header_row=header_row)
    grid = Grid(numbers, words, top + header.start)
    return Found(header, grid, reading, decimal_notes(decimal, doubt))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return cell.value if isinstance(cell, CellError) else str(cell).strip()
