import threading

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from pcaview.data import load
from pcaview.data.examples import EXAMPLES
from pcaview.data.source import Reading, Source
from pcaview.data.table import Role
from pcaview.model.document.rows import RowSet
from pcaview.model.document.scene import Scene
from pcaview.runtime import progress
from pcaview.ui.panels.reading import ReadingForm
from tests.driver import LEFT, PLAIN


@pytest.fixture
def flowers(tmp_path):
    table = pd.read_csv(EXAMPLES["iris"].path)
    table.insert(0, "Id", np.arange(1, 151))
    table.to_csv(path := tmp_path / "flowers.csv", index=False)
    return path


@pytest.fixture
def endless(monkeypatch):
    """Makes reading go on until it is cancelled."""
    began, ended = threading.Event(), threading.Event()

    def read(source):
        began.set()
        try:
            while not ended.wait(0.005):
                progress.report("Reading", 0.5)
        finally:
            ended.set()

    def start(app):
        with monkeypatch.context() as patch:
            patch.setattr(load, "load", read)
            app.workspace.open(Source(example="wine"))
            assert began.wait(20)
        return ended

    yield start
    ended.set()


def test_a_dropped_file_is_plotted_coloured_and_remembered(penguins, flowers, settings):
    snapshot = penguins.drop(flowers).snapshot
    assert "PC1 (73.0%)" in penguins.texts()
    assert "Id" not in snapshot.features
    assert snapshot.mapping.color.column == "species"
    assert settings.value("recent", [], list) == [str(flowers)]
    assert penguins.act("undo").snapshot.table.title == "Penguins"


def test_each_sample_opens_from_the_browser_and_is_as_described(app):
    browser = app.window.browser
    for sample in EXAMPLES.values():
        item = browser.list.findItems(sample.title, Qt.MatchFlag.MatchExactly)[0]
        browser.list.scrollToItem(item)
        QTest.mouseClick(
            browser.list.viewport(), LEFT, PLAIN, browser.list.visualItemRect(item).center()
        )
        analysis = app.settle().snapshot.analysis
        assert (analysis.table.rows, analysis.cells_in_a_row) == (sample.rows, sample.features)


def test_pasted_cells_open(penguins):
    QGuiApplication.clipboard().setText("a\tb\tc\n1,5\t2\t7\n2,5\t9\t3\n4\t1\t1\n")
    assert penguins.act("paste").snapshot.table.values("a").tolist() == [1.5, 2.5, 4]


def test_bad_input_is_a_sentence_and_the_work_stays(penguins, tmp_path):
    snapshot = penguins.choose("color", "sex").snapshot
    (path := tmp_path / "<b>.csv").write_text("fruit,colour\npear,green\nplum,purple\n")
    assert "<b>.csv was not opened" in penguins.drop(path).error
    assert penguins.snapshot is snapshot
    assert penguins.workspace.document is snapshot.document
    assert penguins.act("undo").scene.points.color is None
    assert not penguins.error


def test_a_file_that_failed_can_be_read_another_way(penguins, tmp_path):
    (path := tmp_path / "t.csv").write_text("a|b\n1|5\n2|3\n4|4\n")
    penguins.workspace.open(Source(path, reading=Reading(separator=";")))
    penguins.settle().press(penguins.window.messages.banner.fix)
    form = next(each for each in penguins.window.findChildren(ReadingForm) if each.isVisible())
    assert penguins.choose(form.choices["separator"], "Vertical bar").snapshot.features == (
        "a",
        "b",
    )


def test_a_choice_that_cannot_work_is_taken_back(app):
    app.open("cloud").expand_options()
    log = app.settle().window.options.controls["log"]
    assert "negative" in app.press(log).error
    assert not log.isChecked()


def test_long_work_shows_progress_and_can_be_cancelled(penguins, endless, qtbot):
    ended, status = endless(penguins), penguins.window.status
    qtbot.waitUntil(lambda: status.cancel.isVisible() and status.bar.value() == 50)
    penguins.press(status.cancel)
    assert ended.wait(20)
    assert penguins.workspace.document.source.example == "penguins"
    assert not status.progress.isVisible()


def test_the_latest_request_wins(penguins, endless):
    endless(penguins)
    penguins.workspace.open(Source(example="digits"))
    assert penguins.open("iris").snapshot.table.title == "Iris"


def test_closing_in_the_middle_of_a_job_ends_it(penguins, endless):
    ended = endless(penguins)
    penguins.window.close()
    assert ended.is_set()


def test_reload_keeps_the_choices_and_finds_left_out_rows_again(app, flowers):
    app.open(flowers).choose("scaling", "Pareto")
    app.workspace.update(Scene, selection=RowSet(np.array([10, 20]), app.snapshot.table))
    app.act("leave_out")
    pd.read_csv(flowers)[::-1][5:].to_csv(flowers, index=False)
    snapshot = app.act("reload").snapshot
    assert (snapshot.table.rows, snapshot.analysis.pca.rows) == (145, 143)
    assert snapshot.analysis.recipe.scaling == "pareto"
    assert set(snapshot.table.values("Id")[snapshot.analysis.recipe.left_out.rows]) == {11, 21}


def test_every_guess_about_a_file_can_be_corrected(app, tmp_path):
    text = "имя;a;b;c\nx;1,250;2;3\ny;2,500;1;9\nz;7,125;5;4\nw;3,000;8;8\n"
    (path := tmp_path / "t.txt").write_bytes(text.encode("cp1251"))
    reading = app.open(path).window.options.reading
    assert app.choose(reading.choices["encoding"], "Cyrillic").snapshot.table.names[0] == "имя"
    assert app.choose(reading.choices["decimal"], "Point").snapshot.table.values("a")[0] == 1250
    assert app.choose(reading.choices["decimal"], "Comma").snapshot.table.values("a")[0] == 1.25
    assert app.press(reading.transposed).snapshot.features == ("x", "y", "z", "w")
    app.press(reading.transposed)
    reading.header.setValue(2)
    assert app.settle().snapshot.table.rows == 3
    assert app.choose(reading.choices["separator"], "Tab").error


def test_a_workbook_offers_its_sheets(app, tmp_path):
    with pd.ExcelWriter(path := tmp_path / "t.xlsx") as book:
        for name in ("iris", "wine"):
            pd.read_csv(EXAMPLES[name].path).to_excel(book, sheet_name=name, index=False)
    assert app.open(path).snapshot.table.rows == 150
    assert app.choose("sheet", "wine").snapshot.table.rows == 178


def test_an_inferred_shape_is_shown_and_can_be_undone(app, tmp_path):
    values = np.random.default_rng(0).uniform(1, 9, (40, 6))
    names = [f"{quantity} s{at}" for quantity in ("Area", "Height") for at in range(3)]
    pd.DataFrame(values, columns=names).rename(index="gene{}".format).to_csv(tmp_path / "t.csv")
    transposed = app.open(tmp_path / "t.csv").window.options.reading.transposed
    assert transposed.isChecked() and app.snapshot.table.rows == 3
    table = app.choose("sheet", "Height").snapshot.table
    np.testing.assert_allclose(table.numbers, values[:, 3:].T)
    assert app.press(transposed).snapshot.table.rows == 40 and not transposed.isChecked()
    assert app.press(transposed).snapshot.table.reading.sheet == "Height"


def test_coming_back_to_a_sheet_or_turning_back_finds_the_work(app, tmp_path):
    with pd.ExcelWriter(path := tmp_path / "t.xlsx") as book:
        for name in ("iris", "wine", "houses"):
            pd.read_csv(EXAMPLES[name].path).to_excel(book, sheet_name=name, index=False)
    app.open(path).workspace.update(Scene, selection=RowSet(np.array([3]), app.snapshot.table))
    app.act("leave_out").choose("scaling", "Pareto")
    for sheet in ("wine", "houses", "iris"):
        app.choose("sheet", sheet)
    transposed = app.window.options.reading.transposed
    assert app.press(transposed).snapshot.table.rows == 4
    analysis = app.press(transposed).snapshot.analysis
    assert (analysis.recipe.scaling, analysis.pca.rows) == ("pareto", 149)


def test_reload_follows_what_was_renamed_and_says_what_is_gone(app, flowers):
    table = pd.read_csv(flowers).assign(Id=np.arange(150) * 7 + 1000)
    table.to_csv(flowers, index=False)
    app.open(flowers).workspace.update(
        Scene, selection=RowSet(np.array([10, 20]), app.snapshot.table)
    )
    app.act("leave_out").workspace.change(lambda d: d.with_roles({"sepal width (cm)": Role.EXTRA}))
    table.loc[10, "Id"], table.loc[20, "petal width (cm)"] = 5, 9.9
    table.rename(columns={"sepal width (cm)": "width"}).to_csv(flowers, index=False)
    snapshot = app.settle().act("reload").snapshot
    assert (len(snapshot.features), snapshot.analysis.recipe.left_out.rows.tolist()) == (
        3,
        [10, 20],
    )
    assert not app.error
    table.drop(index=20, columns="sepal width (cm)").to_csv(flowers, index=False)
    assert "“width” and 1 row that you had left out" in app.act("reload").error


def test_opening_the_file_on_screen_reads_it_again(app, flowers):
    app.open(flowers)
    pd.read_csv(flowers)[:100].to_csv(flowers, index=False)
    assert app.drop(flowers).snapshot.table.rows == 100
