"""Every format, known by its contents, and what is refused."""

import datetime
import gzip
import io
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
import xlwt

from pcaview.data import limits
from pcaview.data.load import load
from pcaview.data.source import Source
from pcaview.runtime.errors import UserError


def saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.fixture
def dataframe(tidy):
    return pd.DataFrame(tidy.values, columns=tidy.names)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(read, tidy, encoding):
    text = "\n".join(tidy.lines()).replace("width", "Größe")
    tidy.check(read(text.encode(encoding)), ["length", "Größe", "mass"])


def test_a_chosen_encoding(read, tidy):
    text = "\n".join(tidy.lines()).replace("width", "ширина")
    tidy.check(read(text.encode("cp1251"), encoding="cp1251"), ["length", "ширина", "mass"])


def test_gzip(read, tidy):
    tidy.check(read(gzip.compress("\n".join(tidy.lines(";")).encode())))


def test_pasted_cells(tidy):
    table = load(Source(pasted="\r\n".join(tidy.lines("\t"))))
    tidy.check(table)
    assert table.reading.encoding is None


def test_a_workbook_opens_on_its_first_table(read, tidy):
    rows = [[], [None, "Shells"], [None, *tidy.names], *([None, *row] for row in tidy.values)]
    book = xlsx(About=[["Made in", 2024]], Empty=[], Data=rows, Other=[["a", "b"], [1, 5], [3, 2]])
    table = read(book)
    tidy.check(table)
    assert table.sheets == ("About", "Empty", "Data", "Other")
    assert (table.reading.sheet, table.reading.header_row) == ("Data", 3)
    assert read(book, sheet="Other").names == ("a", "b")
    with pytest.raises(UserError, match=r"Dta.*Data"):
        read(book, sheet="Dta")
    with pytest.raises(UserError, match="empty"):
        read(book, sheet="Empty")


def test_a_workbooks_dates_errors_and_numbers_as_text(read):
    rows = [[datetime.date(2024, 5, day), day * 1.5, f"{day},5", day > 2] for day in range(1, 6)]
    rows[1][1] = "#DIV/0!"
    table = read(xlsx(Data=[["day", "x", "y", "wet"], *rows]))
    assert (table.cell(0, "day"), table.cell(0, "y"), table.group) == ("2024-05-01", "1.5", "wet")
    assert table.original_texts == {"x": {1: "#DIV/0!"}}


def test_xls(read, tidy):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for row, cells in enumerate([tidy.names, *tidy.values.tolist()]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    tidy.check(read(saved(book.save)))


def test_ods(read, tidy, dataframe):
    tidy.check(read(saved(lambda file: dataframe.to_excel(file, engine="odf"))))


@pytest.mark.parametrize("order", ["C", "F"])
def test_npy(read, tidy, order):
    table = read(saved(lambda file: np.save(file, np.array(tidy.values, order=order))))
    tidy.check(table, ["Column 1", "Column 2", "Column 3"])


def test_npy_records(read, tidy, dataframe):
    tidy.check(read(saved(lambda file: np.save(file, dataframe.to_records(index=False)))))


@pytest.mark.parametrize("writer", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_value_labels_make_a_group(read, tidy, dataframe, tmp_path, writer):
    labels = {"coast": {1: "east", 2: "west"}}
    writer(dataframe.assign(coast=[1, 2] * 6), tmp_path / "saved", variable_value_labels=labels)
    table = read((tmp_path / "saved").read_bytes())
    tidy.check(table)
    assert table.categories(table.group).levels == ("east", "west")


def test_a_large_stata_file_is_read_in_the_child(read, tidy, dataframe, tmp_path, monkeypatch):
    monkeypatch.setattr("pcaview.data.formats.typed._READ_HERE", 0)
    pyreadstat.write_dta(dataframe, tmp_path / "t.dta")
    monkeypatch.setattr(pyreadstat, "read_dta", None)
    tidy.check(read(data := (tmp_path / "t.dta").read_bytes()))
    with pytest.raises(UserError, match="Stata file is damaged"):
        read(data[:200])


def test_a_sheet_that_starts_away_from_its_corner(read, tidy, dataframe):
    dataframe.to_excel(file := io.BytesIO(), index=False, startrow=4, startcol=2)
    tidy.check(read(file.getvalue()))


def test_labelled_items_of_one_scale_stay_numbers(read, tmp_path):
    items = pd.DataFrame({"q1": [1, 2, 2, 1], "q2": [2, 2, 1, 1], "q3": [1, 1, 1, 2]})
    labels = {name: {1: "disagree", 2: "agree"} for name in items}
    pyreadstat.write_sav(items, tmp_path / "saved", variable_value_labels=labels)
    assert read((tmp_path / "saved").read_bytes()).numbers.shape == (4, 3)


def test_parquet(read, tidy, dataframe):
    table = read(dataframe.set_axis(list("abcdefghijkl")).to_parquet())
    tidy.check(table)
    assert table.cell(1, table.names[0]) == "b"


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(2000, 2012, name="year"),
        pd.RangeIndex(0, 36, 3),
        pd.Index([5, 3, 90, 41, 7, 8, 12, 66, 30, 2, 1, 77]),
        pd.Index(np.linspace(0.5, 9, 12) ** 2, name="depth"),
        pd.Index([f"{at * at}" for at in range(12)], name="tag"),
        pd.MultiIndex.from_product([[4, 9, 2], [10, 30, 20, 70]], names=["a", "b"]),
    ],
)
def test_a_parquet_index_is_kept_but_not_fitted(read, tidy, dataframe, index):
    table = read(dataframe.set_axis(index).to_parquet())
    tidy.check(table)
    shown = [float(table.cell(row, table.names[0])) for row in range(12)]
    np.testing.assert_allclose(shown, index.get_level_values(0).astype(float))


def test_parquet_with_a_plain_index_and_byte_strings(read, tidy, dataframe):
    table = read(dataframe.assign(site=["Köln".encode(), None, b"Ulm"] * 4).to_parquet())
    assert table.names == (*tidy.names, "site")
    assert table.categories("site").levels == ("Köln", "Ulm")


@pytest.mark.filterwarnings("ignore:Stored array in format 3.0")
@pytest.mark.parametrize("name", ["Größe", "ширина", "长度"])
@pytest.mark.parametrize(
    ("site", "encoding", "asked"),
    [("Köln", "utf-8", None), ("Köln", "cp1252", None), ("Омск", "cp1251", "cp1251")],
)
def test_npy_names_and_byte_strings(read, tidy, name, site, encoding, asked):
    array = np.zeros(12, [("site", "S9"), (name, ">f8"), ("xy", "f8", 2)])
    array["site"] = [site.encode(encoding), b"Ulm"] * 6
    array[name], array["xy"] = tidy.values[:, 0], tidy.values[:, 1:]
    table = read(saved(lambda file: np.save(file, array)), encoding=asked)
    tidy.check(table, [name, "xy 1", "xy 2"])
    assert table.cell(0, "site") == site


@pytest.mark.parametrize("kind", ["S", "U"])
def test_npy_of_strings_has_a_header(read, tidy, kind):
    array = np.array([line.split(",") for line in tidy.lines(labelled=True)], kind)
    tidy.check(read(saved(lambda file: np.save(file, array))))


def test_parquet_without_its_extra(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(UserError, match="pip install pyarrow"):
        read(b"PAR1\x15\x00PAR1")


REFUSED = [
    (b"", "empty"),
    (b" \n\n", "empty"),
    (b",,\n,,\n", "empty"),
    (b"a,b,c\n", "no rows"),
    (b"Hello\nworld\n", "No table"),
    (bytes(range(256)), "binary"),
    (b"<html><table></table></html>", "HTML"),
    (b'{"a": 1, "b": 2}', "JSON file holds no table"),
    (gzip.compress(b"a,b\n1,2\n")[:-5], "cut short"),
    (xlsx(Data=[[1]])[:-50], "cut short"),
    (zipped("letter.txt", "Hello"), "zip"),
    (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
    (b"$FL2" + bytes(50), "damaged"),
    (saved(lambda file: np.save(file, np.array([[{}]]))), "objects"),
    (saved(lambda file: np.save(file, np.zeros((2, 2, 2)))), "shape"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_bad_input(read, content, cause):
    with pytest.raises(UserError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("reading", "cause"),
    [
        ({"encoding": "klingon"}, "klingon"),
        ({"separator": "ab"}, "separator"),
        ({"decimal": "x"}, "decimal"),
        ({"header_row": 99}, "Line 99"),
        ({"sheet": "Data"}, "not a workbook"),
    ],
)
def test_bad_choices(read, tidy, reading, cause):
    with pytest.raises(UserError, match=cause):
        read(tidy.lines(), **reading)


def test_no_such_file(tmp_path):
    with pytest.raises(UserError, match="does not exist"):
        load(Source(tmp_path / "absent.csv"))
    with pytest.raises(UserError, match="folder"):
        load(Source(tmp_path))


@pytest.mark.parametrize(
    "content",
    [
        b"1.5,2.5\n" * 20_000,
        b"1,2\n" * 10_000,
        gzip.compress(b" " * 200_000),
        zipped("xl/sheet.xml", " " * 200_000),
    ],
    ids=["bytes", "cells", "gzip", "workbook"],
)
def test_limits(read, monkeypatch, content):
    monkeypatch.setattr(limits, "_SURELY_FITS", 0)
    monkeypatch.setattr(limits, "most_bytes", lambda: 100_000)
    with pytest.raises(UserError, match="too large"):
        read(content)


def test_libraries_load_only_when_needed():
    script = """if True:
        import sys
        from pcaview.data import examples, source, table
        assert "pandas" not in sys.modules
        from pcaview.data.load import load
        load(source.Source(example="iris"))
        late = {"chardet", "psutil", "pyreadstat", "python_calamine", "rdata", "scipy", "sklearn"}
        assert late.isdisjoint(sys.modules)
    """
    subprocess.run([sys.executable, "-c", script], check=True)
