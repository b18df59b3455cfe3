import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog, QMenu

from pcaview.data.table import Role
from pcaview.plotting.theme import DARK, LIGHT
from tests.driver import LEFT, PLAIN, SHIFT

Data = Qt.ItemDataRole


def pick(app, start):
    """From the menu that has just popped up."""
    menu = next(each for each in app.window.findChildren(QMenu) if each.isVisible())
    action = next(each for each in menu.actions() if each.text().startswith(start))
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
    return app.settle()


def type_in(app, box, text):
    box.selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, Qt.Key.Key_Return)
    return app.settle()


def test_ticking_a_column_refits(penguins):
    columns = penguins.window.options.columns
    for name, count in (("year", 5), ("bill depth", 4)):
        type_in(penguins, columns.search, name)
        assert columns.list.model().rowCount() == 1
        QTest.mouseClick(columns.list.viewport(), LEFT, PLAIN, QPoint(10, 11))
        assert len(penguins.settle().snapshot.features) == count
    assert "year" in penguins.snapshot.features
    assert penguins.snapshot.role("bill depth (mm)") is Role.EXTRA


def test_many_columns_change_at_once(app):
    columns = app.open("breast-cancer").window.options.columns
    type_in(app, columns.search, "worst").press(columns.more)
    assert len(pick(app, "Analyse only the 10").snapshot.features) == 10


def test_the_display_options_do_not_refit(penguins):
    pca = penguins.snapshot.analysis.pca
    penguins.choose("color", "body mass").choose("shape", "sex").choose("size", "bill length")
    penguins.choose("x", "PC2").choose("y", "PC4")
    marks = penguins.snapshot.mapping
    assert (marks.color.low, marks.color.high) == (2700, 6300)
    assert marks.shape.levels == ("female", "male")
    assert marks.size.column == "bill length (mm)"
    assert "PC4 (2.7%)" in penguins.texts()
    assert penguins.snapshot.analysis.pca is pca


def test_keep_is_a_share_or_a_count(app):
    keep = app.open("digits").window.options.controls["keep"]
    assert type_in(app, keep.amount, "90").snapshot.k == 31
    assert app.choose(keep.kind, "PCs").scene.keep == 31
    assert type_in(app, keep.amount, "5").snapshot.k == 5


def test_rows_can_be_filtered(penguins):
    box = penguins.choose("missing", "Drop").window.options.controls["filter"]
    assert (
        type_in(penguins, box, "species = gentoo and body mass > 5000").snapshot.analysis.pca.rows
        == 61
    )
    assert "Did you mean “species”" in type_in(penguins, box, "speceis = Adelie").error


def test_found_rows_can_be_left_out_and_brought_back(penguins):
    selection_panel = penguins.window.selection_panel
    assert len(type_in(penguins, selection_panel.search, "gentoo").scene.selection) == 124
    assert selection_panel.title.text() == "124 rows selected"
    snapshot = penguins.press(selection_panel.leave_out).snapshot
    assert (snapshot.analysis.pca.rows, len(snapshot.rows)) == (219, 342)
    assert penguins.view.scatter.style.supplementary.sum() == 123
    assert penguins.press(selection_panel.restore).snapshot.analysis.pca.rows == 342


def test_a_selection_becomes_a_group(penguins, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("R&D <heavy>", True))
    type_in(penguins, penguins.window.selection_panel.search, "body mass >= 6000")
    groups = penguins.press(penguins.window.selection_panel.group).snapshot.mapping.color
    assert dict(zip(groups.levels, groups.counts, strict=False)) == {
        "Other rows": 338,
        "R&D <heavy>": 4,
    }
    assert "R&D <heavy>" in penguins.texts()
    assert penguins.act("undo").snapshot.mapping.color.column == "species"


def test_the_table_shows_roles_gaps_estimates_and_odd_cells(app, tmp_path):
    cells = np.random.default_rng(0).normal(20, 2, (20, 3)).round(2).astype(str)
    cells[2, 0], cells[[4, 5, 6], 1] = "2o.4", ""
    (path := tmp_path / "t.csv").write_text("\n".join(["a,b,c", *map(",".join, cells)]))
    model = app.open(path, "table").window.view_host.data_page.table_view.model()
    assert model.headerData(1, Qt.Orientation.Horizontal) == "b\nFeature ▾  3 missing"
    assert model.index(2, 0).data() == "2o.4"
    assert "read as missing" in model.index(2, 0).data(Data.ToolTipRole)
    assert float(model.index(4, 1).data().removeprefix("≈ ")) == pytest.approx(20, abs=3)
    assert "4 rows imputed" in app.window.status.summary.text()
    assert app.choose("missing", "Drop") and model.index(4, 1).data() == "–"


def test_the_table_selects_rows_and_changes_roles(penguins):
    grid = penguins.tab("table").window.view_host.data_page.table_view
    for row, held in ((1, PLAIN), (4, SHIFT)):
        QTest.mouseClick(
            grid.viewport(), LEFT, held, grid.visualRect(grid.model().index(row, 0)).center()
        )
    assert penguins.settle().scene.selection.rows.tolist() == [1, 2, 3, 4]
    assert (
        penguins.press("Selected rows only")
        .window.view_host.data_page.table_view.model()
        .rowCount()
        == 4
    )
    header = grid.horizontalHeader()
    QTest.mouseClick(
        header.viewport(), LEFT, PLAIN, QPoint(header.sectionViewportPosition(2) + 20, 9)
    )
    assert len(pick(penguins, "Extra").snapshot.features) == 3


def test_the_theme_reaches_the_pictures(penguins):
    for choice, theme in (("dark", DARK), ("light", LIGHT)):
        assert (
            penguins.act(choice).board.grab().toImage().pixelColor(2, 2).name() == theme.background
        )


def test_undo_walks_back_through_every_kind_of_change(penguins):
    steps = [
        lambda: penguins.choose("scaling", "Centre"),
        lambda: penguins.choose("color", "island"),
        lambda: penguins.click(("hide", "island", "Dream")),
        lambda: penguins.click(("pick", "island", "Biscoe")),
        lambda: penguins.act("leave_out"),
        lambda: penguins.act("flip_x"),
    ]
    documents = [penguins.snapshot.document, *(step().snapshot.document for step in steps)]
    assert [penguins.act("undo").snapshot.document for _ in steps] == documents[-2::-1]
    assert [penguins.act("redo").snapshot.document for _ in steps] == documents[1:]


def test_the_table_keeps_a_column_width_through_a_refit(penguins):
    grid = penguins.tab("table").window.view_host.data_page.table_view
    grid.setColumnWidth(2, 333)
    assert penguins.choose("scaling", "Pareto") and grid.columnWidth(2) == 333


def test_a_row_number_selects_its_row(penguins):
    numbers = penguins.tab("table").window.view_host.data_page.table_view.verticalHeader()
    QTest.mouseClick(numbers.viewport(), LEFT, PLAIN, QPoint(8, numbers.sectionPosition(2) + 9))
    assert penguins.settle().scene.selection.rows.tolist() == [2]
