import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from pcaview.export import tables, workbook
from pcaview.export.delimited import delimited
from pcaview.runtime.errors import UserError
from tests.export.made import AWKWARD, GROUPS, snapshot_of, values, write_table

pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells")


@pytest.fixture
def snapshot(tmp_path):
    return snapshot_of(write_table(tmp_path / "t.csv", AWKWARD, GROUPS, holes=1), left_out=[0])


def test_scores_keep_every_digit_and_every_row(snapshot, tmp_path):
    tables.save_tables(snapshot, path := tmp_path / "s.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbfname,group,PC1")
    read = pd.read_csv(path)
    assert read["name"].tolist() == [f"s{at}" for at in range(60)]
    assert read["group"][:4].tolist() == ["<5", "'@home", "a,b;c", "甲"]
    assert read.iloc[3, 2:].isna().all()
    assert np.array_equal(read.iloc[snapshot.rows, 2:], snapshot.components.scores(snapshot.k))


def test_text_stays_in_its_cell_and_is_no_formula():
    texts = ["=1+1", " @x", "-3.5", "-", "+cmd|x", "a\nb", "a\rb", 'say "hi"', "a\tb", "x;=1", ""]
    table = pd.DataFrame({"=name": texts, "n": np.arange(len(texts)) / 2})
    for separator, decimal in (",.", "\t,"):
        text = io.StringIO("".join(delimited(table, separator, decimal)), newline="")
        header, *rows = csv.reader(text, delimiter=separator)
        assert header == ["'=name", "n"]
        assert [row[0] for row in rows] == ["'=1+1", "' @x", "-3.5", "-", "'+cmd|x", *texts[5:]]
        assert rows[1][1] == f"0{decimal}5"


@pytest.mark.parametrize("engine", ["openpyxl", "calamine"])
def test_the_workbook_holds_every_table_exactly(snapshot, tmp_path, engine):
    path = tmp_path / "t.xlsx"
    assert not tables.save_tables(snapshot, path)
    sheets = pd.read_excel(path, sheet_name=None, engine=engine)
    assert list(sheets) == ["Scores", "Loadings", "Variance", "Diagnostics", "Rebuilt", "Methods"]
    for name in tables.WORKBOOK:
        wanted, read = tables.TABLES[name](snapshot), sheets[name.capitalize()]
        assert read.to_csv() == wanted.to_csv()


def test_the_workbook_holds_text_as_text(tmp_path):
    texts = ["=1+1", "bell\a", "_x0041_", " a\nb "]
    workbook.write_workbook({"One": pd.DataFrame({"t": texts})}, path := tmp_path / "t.xlsx")
    assert {cell.data_type for cell in openpyxl.load_workbook(path)["One"]["A"]} == {"s"}
    assert pd.read_excel(path, engine="calamine")["t"].tolist() == texts


def test_a_table_too_large_for_a_sheet_is_named(snapshot, tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_ROWS", 50)
    assert "scores, diagnostics and rebuilt" in tables.save_tables(snapshot, tmp_path / "t.xlsx")
    with pytest.raises(UserError, match="as CSV"):
        tables.save_tables(snapshot, tmp_path / "t.xlsx", "scores")


@pytest.mark.parametrize("normalise", ["none", "total", "snv"])
def test_all_components_rebuild_the_original_units(tmp_path, normalise):
    path, log = write_table(tmp_path / "t.csv"), normalise != "snv"
    snapshot = snapshot_of(path, scene={"keep": 5}, normalization=normalise, log=log)
    np.testing.assert_allclose(tables.reconstruction(snapshot).iloc[:, 2:], values())


def test_diagnostics_and_variance(snapshot):
    table, scores = (
        tables.diagnostics(snapshot).iloc[snapshot.rows],
        snapshot.components.scores(snapshot.k),
    )
    variances, z = tables.variance(snapshot), snapshot.analysis.pca.scaled(snapshot.analysis.data.x)
    t2 = (scores**2 / variances["variance"].to_numpy()[: snapshot.k]).sum(axis=1)
    np.testing.assert_allclose(table["Hotelling T2"], t2)
    np.testing.assert_allclose(table["cos2"], (scores**2).sum(axis=1) / (z**2).sum(axis=1))
    assert table["in the fit"][:2].tolist() == ["no", "yes"]
    assert variances["cumulative share"].iloc[-1] == pytest.approx(1)
