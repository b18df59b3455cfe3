import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLineEdit

from tests.driver import LEFT, PLAIN
from tests.ui.test_panels import pick, type_in

Data = Qt.ItemDataRole


def saved(path, names, rows):
    path.write_text("\n".join(",".join(map(str, line)) for line in [names, *rows]))
    return path


def page(app):
    return app.window.view_host.data_page


def type_in_cell(app, row, column, text):
    view = page(app).table_view
    at = view.visualRect(view.model().index(row, column)).center()
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, at)
    QTest.mouseDClick(view.viewport(), LEFT, PLAIN, at)
    return type_in(app.settle(), view.findChild(QLineEdit), text).settle()


def dialog_of_column(app, column, entry):
    header = page(app).table_view.horizontalHeader()
    at = QPoint(header.sectionViewportPosition(column) + 20, 9)
    QTest.mouseClick(header.viewport(), LEFT, PLAIN, at)
    return pick(app, entry).window.findChild(QDialog)


@pytest.fixture
def spectra(app, tmp_path):
    random, x = np.random.default_rng(0), np.arange(1000, 1400, 4)
    peak = np.exp(-(((x - 1200) / 40) ** 2))
    rows = random.normal(1, 0.2, (80, 1)) * (1 + peak) + random.normal(0, 0.002, (80, len(x)))
    return app.open(saved(tmp_path / "s.csv", [f"{at} nm" for at in x], rows.round(5)), "table")


def test_dragging_the_region_sets_the_range_in_one_undo_step(spectra):
    assert "60 of 80 rows are shown" in spectra.texts()
    start, end = spectra.place(("range", 0)), spectra.place(("range", 1))
    spectra.drag(("range", 0), start + QPointF((end.x() - start.x()) * 25 / 99, 0))
    assert spectra.snapshot.document.recipe.range == (1100, 1396)
    shown = page(spectra).plot.preview
    assert (shown.before.positions[0], shown.after.positions[0]) == (1000, 1100)
    assert spectra.act("undo").snapshot.document.recipe.range is None


def test_the_keyboard_moves_the_range_and_cannot_empty_it(spectra):
    spectra.board.setFocus()
    while spectra.board.gestures.focused != ("range", 1):
        spectra.key(Qt.Key.Key_Space)
    assert spectra.key(Qt.Key.Key_Left).snapshot.document.recipe.range == (1000, 1392)
    assert spectra.key(Qt.Key.Key_Right).snapshot.document.recipe.range is None
    spectra.drag(("range", 1), QPointF(0, 100))
    assert len(spectra.snapshot.features) == 3 and not spectra.error


def test_a_long_spectrum_keeps_its_narrow_peaks(app, tmp_path):
    random = np.random.default_rng(0)
    rows = random.normal(5, 1, (6, 1)) + random.normal(0, 0.01, (6, 3001))
    rows[2, 1234] = 20
    app.open(saved(tmp_path / "s.csv", [f"{at + 400} nm" for at in range(3001)], rows), "table")
    curves = page(app).plot.preview.before
    assert curves.values.shape == (6, 500) and curves.values[2].max() == 20
    assert curves.positions[curves.values[2].argmax()] == pytest.approx(1634, abs=12)


def test_counts_have_a_box_for_each_sample(app, tmp_path):
    random = np.random.default_rng(0)
    depths = np.array([1, 2, 4, 8, 1, 2, 4, 8])[:, None]
    counts = random.poisson(depths * np.exp(random.normal(5, 1.8, 400)))
    app.open(
        saved(tmp_path / "c.csv", [f"gene{at}x{at % 7}" for at in range(400)], counts), "table"
    )
    shown = page(app).plot.preview
    assert shown.before.log and "log scale" in app.texts()
    assert 10 ** shown.before.quantiles[2, 3] == pytest.approx(np.median(counts[3]), rel=0.01)
    assert np.ptp(shown.after.quantiles[2]) < 0.3 < np.ptp(shown.before.quantiles[2])


def test_an_ordinary_table_has_a_box_for_each_feature(penguins):
    shown = page(penguins.tab("table")).plot.preview
    assert shown.before.columns[3] == "body mass (g)" and shown.before.quantiles[2, 3] == 4050
    assert shown.after.quantiles[2, 3] == pytest.approx((4050 - 4201.754) / 800.781, abs=1e-4)
    assert not penguins.press("Show plots").board.isVisible()
    assert penguins.press("Show plots").board.isVisible()


def test_many_features_are_cut_down_to_the_most_variable(app):
    columns = page(app.open("breast-cancer", "table")).plot.preview.before.columns
    assert len(columns) == 15 and "worst area" in columns and "mean smoothness" not in columns


def test_a_cell_is_corrected_marked_and_undone(penguins):
    model = page(penguins.tab("table")).table_view.model()
    assert type_in_cell(penguins, 1, 2, "49.5").snapshot.analysis.data.x[1, 0] == 49.5
    assert "The file has “39.5” here" in model.index(1, 2).data(Data.ToolTipRole)
    assert page(penguins).table_view.currentIndex() == model.index(1, 2)
    assert penguins.act("undo") and model.index(1, 2).data() == "39.5"
    assert "“4o” is not a number" in type_in_cell(penguins, 1, 2, "4o").error


def test_a_column_is_renamed(penguins):
    dialog = dialog_of_column(penguins.tab("table"), 0, "Rename the column")
    type_in(penguins, dialog.box, "island")
    assert dialog.isVisible() and "already has a column" in dialog.error.text()
    assert "<i>R&D {0}" in type_in(penguins, dialog.box, "<i>R&D {0}").tab("overview").texts()


def test_the_order_of_the_levels_is_the_legends(penguins):
    dialog = dialog_of_column(penguins.tab("table"), 0, "Rename, merge")
    QTest.keyClick(dialog.table, Qt.Key.Key_F2)
    QTest.keyClicks(dialog.table.findChild(QLineEdit), "<5")
    QTest.keyClick(dialog.table.findChild(QLineEdit), Qt.Key.Key_Return)
    assert penguins.settle() and dialog.isVisible()
    penguins.press(dialog.down).press(dialog.apply)
    assert "Chinstrap <5 Gentoo" in penguins.tab("overview").texts()


def test_rating_words_are_scored(app, tmp_path):
    words = np.array(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"])
    answers = np.random.default_rng(0).integers(0, 5, (40, 4))
    app.open(saved(tmp_path / "r.csv", ["q1", "q2", "q3", "q4"], words[answers]), "table")
    dialog = app.press("Score the answers…").window.findChild(QDialog)
    dialog.table.items.item(4, 1).setText("10")
    assert (app.press(dialog.apply).snapshot.analysis.data.x == np.r_[1:5, 10][answers]).all()


def test_a_reload_says_which_edits_were_lost(app, tmp_path):
    rows = np.random.default_rng(0).normal(20, 2, (12, 3)).round(2)
    app.open(path := saved(tmp_path / "t.csv", "abc", rows), "table")
    type_in_cell(type_in_cell(app, 0, 0, "25"), 3, 1, "26")
    saved(path, "abc", rows[1:])
    assert "1 edit of yours could not be kept" in app.act("reload").error
    assert app.snapshot.table.cell(2, "b") == "26"
