import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from pcaview.core.problem import Problem
from pcaview.export import tables, workbook
from pcaview.export.delimited import delimited
from pcaview.model.document import Normalise
from tests.export.made import AWKWARD, GROUPS, frame_of, values, write_table

pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells")


@pytest.fixture
def frame(tmp_path):
    return frame_of(write_table(tmp_path / "t.csv", AWKWARD, GROUPS, holes=1), left_out=[0])


def test_scores_keep_every_digit_and_every_row(frame, tmp_path):
    tables.save_tables(frame, path := tmp_path / "s.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbfname,group,PC1")
    read = pd.read_csv(path)
    assert read["name"].tolist() == [f"s{at}" for at in range(60)]
    assert read["group"][:4].tolist() == ["<5", "'@home", "a,b;c", "甲"]
    assert read.iloc[3, 2:].isna().all()
    assert np.array_equal(read.iloc[frame.rows, 2:], frame.components.scores(frame.k))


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
def test_the_workbook_holds_every_table_exactly(frame, tmp_path, engine):
    path = tmp_path / "t.xlsx"
    assert not tables.save_tables(frame, path)
    sheets = pd.read_excel(path, sheet_name=None, engine=engine)
    assert list(sheets) == ["Scores", "Loadings", "Variance", "Diagnostics", "Rebuilt", "Methods"]
    for name, make in tables.TABLES.items():
        wanted, read = make(frame), sheets[name.capitalize()]
        assert read.to_csv() == wanted.to_csv()


def test_the_workbook_holds_text_as_text(tmp_path):
    texts = ["=1+1", "bell\a", "_x0041_", " a\nb "]
    workbook.write_workbook({"One": pd.DataFrame({"t": texts})}, path := tmp_path / "t.xlsx")
    assert {cell.data_type for cell in openpyxl.load_workbook(path)["One"]["A"]} == {"s"}
    assert pd.read_excel(path, engine="calamine")["t"].tolist() == texts


def test_a_table_too_large_for_a_sheet_is_named(frame, tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_ROWS", 50)
    assert "scores, diagnostics and rebuilt" in tables.save_tables(frame, tmp_path / "t.xlsx")
    with pytest.raises(Problem, match="only as CSV"):
        tables.save_tables(frame, tmp_path / "t.xlsx", "scores")


@pytest.mark.parametrize("normalise", list(Normalise))
def test_all_components_rebuild_the_original_units(tmp_path, normalise):
    path, log = write_table(tmp_path / "t.csv"), normalise is not Normalise.SNV
    frame = frame_of(path, scene={"keep": 5}, normalise=normalise, log=log)
    np.testing.assert_allclose(tables.rebuilt(frame).iloc[:, 2:], values())


def test_diagnostics_and_variance(frame):
    table, scores = tables.diagnostics(frame).iloc[frame.rows], frame.components.scores(frame.k)
    variances, z = tables.variance(frame), frame.analysis.pca.scaled(frame.analysis.data.x)
    t2 = (scores**2 / variances["variance"].to_numpy()[: frame.k]).sum(axis=1)
    np.testing.assert_allclose(table["Hotelling T2"], t2)
    np.testing.assert_allclose(table["cos2"], (scores**2).sum(axis=1) / (z**2).sum(axis=1))
    assert table["in the fit"][:2].tolist() == ["no", "yes"]
    assert variances["cumulative share"].iloc[-1] == pytest.approx(1)
