"""Looks into the XML of xlsx and ods files before calamine does.

calamine takes memory for a sheet's whole used range, and shows a formula with no saved value as an
empty cell. So such cells are found here, and taken out of the copy that calamine reads.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import cache
from html import unescape
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from pcaview.core.arrays import Mask
from pcaview.data.formats.workbook import distant_cells
from pcaview.runtime import progress

HOW_TO_STORE_RESULTS = "Open the file in a spreadsheet program, recalculate it and save it again."

_SHEET_START = 1 << 20  # bytes; a longer sheet is read here only if its start gives a reason
_REPORT_EVERY = 10_000  # cells

_XLSX_CELL = re.compile(rb"<((?:\w+:)?)c\b([^>]*?)(?:/>|>(.*?)</\1c>)", re.DOTALL)
_XLSX_ADDRESS = re.compile(rb"""\br=["']([A-Z]{1,3})(\d{1,9})""")
_XLSX_CORNER = re.compile(rb"""dimension ref=["'][A-Z\d]+:([A-Z]{1,3})(\d{1,9})""")
_XLSX_LETTERS = re.compile(rb""" r=["']([A-Z]{2,3})""")
_XLSX_VALUE = re.compile(rb"<(?:\w+:)?(?:v(?: [^>]*)?>([^<]+)|is>)")
_XLSX_FORMULA = re.compile(rb"[<:]f[ />]")
_XLSX_NO_RESULT = re.compile(rb"/(?:\w+:)?f>(?!<(?:\w+:)?v>(?!0?<))")

_ODS_TAG = re.compile(
    rb"<table:(?:(table|table-row)( [^>]*)?>"
    rb"|(?:covered-)?table-cell([^>]*?)(?:/>|>.*?</table:(?:covered-)?table-cell>))",
    re.DOTALL,
)
_ODS_REPEATS = re.compile(rb'-repeated="(\d{1,9})"')
_ODS_NAME = re.compile(rb'table:name="([^"]*)"')
_ODS_LONG_RUN = re.compile(rb'-repeated="\d{3}')
_ODS_NO_RESULT = re.compile(rb'table:formula="[^"]*"(?![^>]*value-type)')


class RepairedWorkbook(NamedTuple):
    data: bytes | None  # the workbook without those cells; None if it has none
    notes: dict[str, list[str]]  # by sheet


class _Cell(NamedTuple):
    row: int
    column: int
    start: int  # in the XML
    stop: int
    formula: bool
    value: bytes | None
    blank: bytes = b""  # what keeps its place when it is taken out


def repaired_xlsx(data: bytes, sheet: str) -> RepairedWorkbook:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not (member := _xlsx_member(archive, sheet)):
            return RepairedWorkbook(None, {})
        # A program that cannot calculate may write 0, and ask the next one to calculate it all.
        uncalculated = b"fullCalcOnLoad" in archive.read("xl/workbook.xml")
        with archive.open(member) as file:
            xml = file.read(_SHEET_START)
            suspect = b"f>" in xml and _XLSX_NO_RESULT.search(xml)
            unsaved = suspect and _unsaved([*_xlsx_cells(xml)], uncalculated).any()
            size = archive.getinfo(member).file_size
            if not (unsaved or distant_cells.is_mostly_empty(_xlsx_area(xml), size)):
                return RepairedWorkbook(None, {})
            xml += file.read()
        cells, notes = _cells_to_remove([*_xlsx_cells(xml)], sheet, uncalculated)
        return RepairedWorkbook(_without(cells, xml, archive, member), {sheet: notes})


def repaired_ods(data: bytes) -> RepairedWorkbook:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        xml = archive.read("content.xml")
        if not (_ods_has_far_cells(xml) or _ODS_NO_RESULT.search(xml)):
            return RepairedWorkbook(None, {})
        found = {
            name: _cells_to_remove(cells, name, False) for name, cells in _ods_sheets(xml).items()
        }
        cells = [cell for some, _ in found.values() for cell in some]
        notes = {name: notes for name, (_, notes) in found.items()}
        return RepairedWorkbook(_without(cells, xml, archive, "content.xml"), notes)


def _unsaved(cells: list[_Cell], uncalculated: bool) -> Mask:
    zeros = uncalculated and all(cell.value in (None, b"0") for cell in cells if cell.formula)
    return np.array([cell.formula and (zeros or cell.value is None) for cell in cells], bool)


def _cells_to_remove(
    cells: list[_Cell], sheet: str, uncalculated: bool
) -> tuple[list[_Cell], list[str]]:
    rows, columns = np.array([cell[:2] for cell in cells], int).reshape(-1, 2).T
    far = distant_cells.far_cells(rows, columns, sheet)
    unsaved = ~far & _unsaved(cells, uncalculated)
    notes = distant_cells.far_notes(rows[far], columns[far])
    if unsaved.any():
        where = distant_cells.cells_at(rows[unsaved], columns[unsaved])
        notes.append(
            f"The formulas in {where} have no saved result, so those cells are missing. "
            + HOW_TO_STORE_RESULTS
        )
    return [cells[at] for at in np.flatnonzero(far | unsaved)], notes


def _without(
    cells: Iterable[_Cell], xml: bytes, archive: zipfile.ZipFile, member: str
) -> bytes | None:
    parts, at = [], 0
    for cell in sorted(set(cells), key=lambda cell: cell.start):
        if cell.start >= at:
            parts += [xml[at : cell.start], cell.blank]
            at = cell.stop
    if not parts:
        return None
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            progress.report("Reading")
            copy.writestr(
                name, b"".join([*parts, xml[at:]]) if name == member else archive.read(name)
            )
    return file.getvalue()


def _xlsx_member(archive: zipfile.ZipFile, sheet: str) -> str | None:
    """The name of a sheet's XML file."""
    try:
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    except (KeyError, ElementTree.ParseError):
        return None
    entries = (entry for entry in book.iterfind(".//{*}sheet") if entry.get("name") == sheet)
    keys = [value for entry in entries for name, value in entry.items() if name.endswith("}id")]
    targets = (link.get("Target", "") for link in links if link.get("Id") in keys)
    members = (target[1:] if target.startswith("/") else f"xl/{target}" for target in targets)
    return next((member for member in members if member in archive.namelist()), None)


def _xlsx_area(start: bytes) -> int:
    """About the size of the used range, from the start of a sheet."""
    if len(start) == _SHEET_START:
        corner = _XLSX_CORNER.search(start, 0, 1 << 12)
        return (_column(corner[1]) + 1) * int(corner[2]) if corner else 0
    width = max(map(_column, {b"Z", *_XLSX_LETTERS.findall(start)})) + 1
    last = _XLSX_ADDRESS.findall(start, start.rfind(b"row r="))
    return width * int(last[-1][1]) if last else width * (1 << 20)


@cache
def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters))) - 1


def _xlsx_cells(xml: bytes) -> Iterator[_Cell]:
    for count, match in enumerate(_XLSX_CELL.finditer(xml)):
        if count % _REPORT_EVERY == 0:
            progress.report("Reading", match.start() / len(xml))
        if match[3] and (address := _XLSX_ADDRESS.search(match[2])):
            found, formula = _XLSX_VALUE.search(match[3]), bool(_XLSX_FORMULA.search(match[3]))
            # A formula whose result is an empty text has the type "str".
            value = (found[1] or b"") if found else b"" if b'"str"' in match[2] else None
            if found or formula:
                row, column = int(address[2]) - 1, _column(address[1])
                yield _Cell(row, column, *match.span(), formula, value)


def _ods_has_far_cells(xml: bytes) -> bool:
    """Whether a value follows a long run of columns in its row, or of rows in its sheet."""
    for run in _ODS_LONG_RUN.finditer(xml):
        of_rows = xml.endswith(b"rows", 0, run.start())
        end = xml.find(b"</table:table>" if of_rows else b"</table:table-row>", run.end())
        of_cells = not xml.startswith(b"<table:table-column", xml.rfind(b"<", 0, run.start()))
        if of_cells and xml.find(b"value-type", run.end(), end) >= 0:
            return True
    return False


def _ods_sheets(xml: bytes) -> dict[str, list[_Cell]]:
    """Of a repeated cell, only the first copy is listed."""
    sheets: dict[str, list[_Cell]] = {}
    cells: list[_Cell] = []
    row = next_row = column = 0
    for count, match in enumerate(_ODS_TAG.finditer(xml)):
        if count % _REPORT_EVERY == 0:
            progress.report("Reading", match.start() / len(xml))
        attributes = match[2] or match[3] or b""
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if match[1] == b"table":
            name = found[1] if (found := _ODS_NAME.search(attributes)) else b""
            cells, next_row = sheets.setdefault(unescape(name.decode(errors="replace")), []), 0
        elif match[1]:
            row, next_row, column = next_row, next_row + repeats, 0
        else:
            formula, value = b"table:formula" in attributes, b"value-type" in attributes
            if formula or value:
                blank = b'<table:table-cell table:number-columns-repeated="%d"/>' % repeats
                saved = value or b"<text:p" in match[0]
                cells.append(
                    _Cell(row, column, *match.span(), formula, b"" if saved else None, blank)
                )
            column += repeats
    return sheets
