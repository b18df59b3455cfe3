"""The commands, as processes and with no display."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PySide6.QtGui import QImage

from pcaview.cli import arguments
from pcaview.cli.arguments import parse
from pcaview.cli.document import snapshot_of
from pcaview.data.source import Source
from pcaview.export.files import save_project
from pcaview.export.manuscript import MANUSCRIPT_TABLES
from pcaview.export.rendering import PAGE_SIZES
from pcaview.export.tables import TABLES
from pcaview.model.document import Document
from pcaview.model.snapshot import resolve
from pcaview.ui.persistence import exports
from tests.export.made import values, write_table

NO_DISPLAY = dict.fromkeys(("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))


@pytest.fixture
def table(tmp_path):
    return write_table(tmp_path / "t.csv")


@pytest.fixture
def analyze(cli):
    return lambda *words: json.loads(cli("analyze", *words, "--json", **NO_DISPLAY).stdout)


def test_json_has_the_promised_keys_and_the_right_numbers(analyze, table):
    answer, x = analyze(table, "--components", 2), values()
    eigenvalues = np.linalg.eigvalsh(np.corrcoef(x.T))[::-1]
    assert (answer["rows"], answer["rows_used"], answer["components_kept"]) == (60, 60, 2)
    assert (answer["features"], list(answer["left_out"])) == (list("abcde"), ["name", "group"])
    assert answer["eigenvalues"] == pytest.approx(eigenvalues * 60 / 59)
    assert answer["ratios"] == pytest.approx(eigenvalues / 5)
    assert answer["reconstruction_mse"] == pytest.approx(eigenvalues[2:].sum() / 5)
    assert np.linalg.norm(answer["loadings"], axis=1) == pytest.approx([1, 1])
    assert all(isinstance(note, str) for note in answer["notes"])


def test_the_scores_file_keeps_a_place_for_every_row(cli, tmp_path):
    done = cli("analyze", "penguins", "--scores", "s.csv", "--loadings", "l.csv")
    assert "342 of 344 rows" in done.stdout
    scores = pd.read_csv(tmp_path / "s.csv")
    assert (scores.columns[0], list(scores)[-3:]) == ("species", ["PC1", "PC2", "PC3"])
    assert np.flatnonzero(scores["PC1"].isna()).tolist() == [3, 271]
    assert pd.read_csv(tmp_path / "l.csv").shape == (4, 4)


def test_choosing_columns(analyze, table):
    assert analyze(table, "--features", "d,a,b", "--exclude", "b,name")["features"] == ["a", "d"]


def test_exclude_takes_rows_and_columns_of_a_turned_table(analyze, table):
    answer = analyze(table, "--transpose", "--exclude", "e,s0")
    assert (answer["rows"], answer["features"][0], len(answer["features"])) == (4, "s1", 59)


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("analyze absent.csv", "does not exist"),
        ("analyze absent.pcaview", "cannot be read"),
        ("analyze t.csv --exclude grop", "Did you mean “group”"),
        ("analyze t.csv --components 9", "gives 5 components"),
        ("analyze t.csv --scale huge", "must be one of standard"),
        ("analyze t.csv --scores t.csv", "the table itself"),
        ("plot t.csv -o f.bmp", ".tif, .svg or .pdf"),
        ("plot t.csv -o f.png --size 1x1", "millimetres"),
        ("script t.csv -o f.jl", ".py, .ipynb or .R"),
        ("save t.csv -o t.zip", ".pcaview"),
    ],
)
def test_bad_input_gets_status_2_and_a_plain_line(cli, table, words, says):
    done = cli(*words.split(), status=2, **NO_DISPLAY)
    assert says in done.stderr
    assert len(done.stderr.splitlines()) <= 2
    assert [path.name for path in table.parent.iterdir()] == ["t.csv"]


def test_the_window_says_when_there_is_no_display(cli):
    assert "no display" in cli("iris", status=2, **NO_DISPLAY).stderr


def test_a_picture_needs_neither_a_display_nor_the_heavy_libraries(cli, tmp_path):
    words = ("plot", "iris", "--size", "100x80", "--dpi", 127, "-o", "f.png")
    imported = cli(*words, PYTHONPROFILEIMPORTTIME="1", **NO_DISPLAY).stderr
    assert "pandas" in imported
    assert not re.search(r"\| +(sklearn|scipy|matplotlib)\b", imported)
    assert QImage(str(tmp_path / "f.png")).size().toTuple() == (500, 400)


@pytest.mark.slow
def test_a_project_is_a_source_for_every_command(cli, analyze, table, tmp_path):
    choices = ("--scale", "pareto", "--exclude", "c", "--components", 3)
    wanted = analyze(table, *choices)
    cli("save", table, *choices, "--view", "variance", "-o", "p.pcaview", **NO_DISPLAY)
    table.unlink()
    assert analyze("p.pcaview") == wanted
    assert analyze("p.pcaview", "--scale", "center")["scaling"] == "center"
    for command, name in {"plot": "f.svg", "report": "r.html", "tables": "t.xlsx"}.items():
        cli(command, "p.pcaview", "-o", name, **NO_DISPLAY)
    assert "a-data.csv" in cli("script", "p.pcaview", "-o", "a.R", **NO_DISPLAY).stdout
    assert "Variance explained" in "".join(
        ElementTree.parse(tmp_path / "f.svg").getroot().itertext()
    )
    assert "Pareto" in (tmp_path / "r.html").read_text("utf-8")
    loadings = pd.read_excel(tmp_path / "t.xlsx", "Loadings", engine="openpyxl", index_col=0)
    assert loadings.T.to_numpy().tolist() == wanted["loadings"]


def test_the_lists_kept_for_a_quick_start_are_whole():
    assert tuple(TABLES | MANUSCRIPT_TABLES) == arguments.TABLE_NAMES
    assert tuple(TABLES) == tuple(exports.TABLES)
    assert all(arguments.parse(["plot", "x", "-o", "f", "--size", name]) for name in PAGE_SIZES)


def test_the_page_size_is_not_taken_for_the_size_of_the_points(tmp_path):
    sized = Document.of(Source(example="iris")).with_options(size="petal width (cm)")
    save_project(resolve(sized), path := tmp_path / "p.pcaview")
    snapshot = snapshot_of(parse(["plot", str(path), "--size", "column", "-o", "f.png"]))
    assert snapshot.scene.points.size == "petal width (cm)"
