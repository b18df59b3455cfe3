"""Workbooks with stray cells, formulas without results, and durations."""

import io
import zipfile

import openpyxl
import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from pcaview.data.formats import workbook
from pcaview.data.formats.workbook import sheet_xml
from pcaview.data.formats.workbook.distant_cells import address
from pcaview.runtime.errors import UserError


def written(kind, cells):
    """A workbook of one sheet, from a mapping of (row, column) to a value or a formula."""
    file = io.BytesIO()
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for (row, column), value in cells.items():
            book.active.cell(row + 1, column + 1, value)
    elif kind == "xls":
        sheet = (book := xlwt.Workbook()).add_sheet("Sheet")
        for (row, column), value in cells.items():
            sheet.write(row, column, xlwt.Formula(value[1:]) if value == "=1/2" else value)
    else:
        (book := OpenDocumentSpreadsheet()).spreadsheet.addElement(ods_table(cells))
    book.save(file)
    return file.getvalue()


def ods_table(cells):
    table, last = Table(name="Sheet"), (-1, -1)
    for (row, column), value in sorted(cells.items()):
        if row > last[0] + 1:
            table.addElement(gap := TableRow(numberrowsrepeated=row - last[0] - 1))
            gap.addElement(TableCell())
        if row > last[0]:
            table.addElement(line := TableRow())
            last = (row, -1)
        if column > last[1] + 1:
            line.addElement(TableCell(numbercolumnsrepeated=column - last[1] - 1))
        if isinstance(value, str) and value.startswith("="):
            line.addElement(TableCell(formula=f"of:{value}"))
        elif isinstance(value, str):
            line.addElement(cell := TableCell(valuetype="string"))
            cell.addElement(P(text=value))
        else:
            line.addElement(TableCell(valuetype="float", value=value))
        last = (row, column)
    return table


def edited(data, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


@pytest.fixture
def cells(tidy):
    rows = [tidy.names, *tidy.values.tolist()]
    return {(row, at): cell for row, line in enumerate(rows) for at, cell in enumerate(line)}


@pytest.fixture
def areas(monkeypatch):
    """The used ranges that calamine was made to hold."""
    areas, loaded = [], workbook._loaded

    def watched(*arguments):
        sheet = loaded(*arguments)
        areas.append(sheet.cells.height * sheet.cells.width)
        return sheet

    monkeypatch.setattr(workbook, "_loaded", watched)
    return areas


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
@pytest.mark.parametrize(
    "places", [[(1_048_575, 16_383)], [(900_000, 80)], [(3, 16_000)], [(2, 700), (500_000, 0)]]
)
def test_far_cells_are_left_out_before_they_take_memory(read, tidy, cells, areas, kind, places):
    table = read(written(kind, cells | dict.fromkeys(places, "x")))
    tidy.check(table)
    assert areas == [len(cells)] and all(address(*place) in table.notes[0] for place in places)


def test_a_far_cell_in_a_long_sheet(read, tidy, cells, areas, monkeypatch):
    monkeypatch.setattr(sheet_xml, "_SHEET_START", 500)
    data = written("xlsx", cells | {(40_000, 9): 1})
    tidy.check(read(data))
    assert areas == [len(cells)]
    tidy.check(read(edited(data, b"A1:J40001", b"A1")))


def test_a_far_cell_in_an_xls(read, tidy, cells):
    table = read(written("xls", cells | {(4000, 200): 1}))
    tidy.check(table)
    assert "GS4001" in table.notes[0]


def test_a_table_far_from_a_cell_in_the_corner(read, tidy, cells):
    moved = {(row + 9000, column + 300): cell for (row, column), cell in cells.items()}
    table = read(written("xlsx", moved | {(0, 0): "x"}))
    tidy.check(table)
    assert table.reading.header_row == 9001


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_scattered_cells_are_refused(read, cells, areas, kind):
    with pytest.raises(UserError, match="far from the table"):
        read(written(kind, cells | {(900 * at, 90 * at): 1 for at in range(1, 30)}))
    assert not areas


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls", "zeros"])
def test_formulas_without_results_are_reported(read, cells, kind):
    cells |= {(0, 3): "ratio"} | {(row, 3): "=1/2" for row in range(1, 13)}
    data = written("xlsx" if kind == "zeros" else kind, cells)
    table = read(edited(data, b"<v />", b"<v>0</v>") if kind == "zeros" else data)
    assert table.cell(0, "ratio") == ""
    assert (
        "formula" in table.notes[0]
        and ("ratio" if kind == "xls" else "12 cells (D2,") in table.notes[0]
    )


@pytest.mark.parametrize("header", [True, False])
def test_a_sheet_of_formulas_without_results_is_refused(read, cells, header):
    cells = {(row, at): "=1" if row or not header else cell for (row, at), cell in cells.items()}
    with pytest.raises(UserError, match="formula"):
        read(written("xlsx", cells))


def test_formulas_with_results_are_numbers(read, cells):
    data = written("xlsx", cells | {(1, 0): "=21", (2, 0): "=0"})
    data = edited(edited(data, b"21</f><v />", b"21</f><v>21</v>"), b"<v />", b"<v>0</v>")
    table = read(data)
    assert table.values("length")[:2].tolist() == [21, 0] and not table.notes


@pytest.mark.parametrize("days", [1e9, 1e300, -1e12, -1e300])
def test_a_huge_duration_is_refused_with_its_row(read, cells, days):
    book = openpyxl.load_workbook(io.BytesIO(written("xlsx", cells | {(4, 1): days})))
    book.active["B5"].number_format = "[h]:mm:ss"
    book.save(file := io.BytesIO())
    with pytest.raises(UserError, match=r"Row 5 .* duration"):
        read(file.getvalue())
