"""The dialog of the tables for a paper."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pcaview.export.files import save_project
from pcaview.ui.persistence.table_dialog import TableDialog


@pytest.fixture
def previewed(app, qtbot):
    def wait():
        dialog = app.settle().window.findChild(TableDialog)
        qtbot.waitUntil(lambda: not dialog.busy, timeout=60_000)
        return dialog

    yield wait
    QApplication.clipboard().clear()


def test_the_loading_table_is_copied_as_it_is_on_screen(penguins, previewed, tmp_path):
    penguins.tab("loadings").press("Correlations").press("Table…")
    controls = (dialog := previewed()).options.controls
    assert "Loadings (correlations)" in dialog.preview.toPlainText()
    controls["loading_table.decimals"].setValue(3)
    QTest.keyClick(controls["loading_table.decimals"], Qt.Key.Key_Return)
    penguins.choose(controls["loading_table.cutoff"], "0.5")
    assert "0.956" in previewed().preview.toPlainText()
    penguins.press(dialog.copy_button)
    data = QApplication.clipboard().mimeData()
    assert "<table" in data.html() and "<strong>0.956</strong>" in data.html()
    assert "flipper length (mm)\t0.956\t\t\t" in data.text()

    save_project(penguins.snapshot, tmp_path / "p.pcaview")
    assert penguins.act("undo").scene.loading_table.cutoff is None
    penguins.open(tmp_path / "p.pcaview").act("paper_table").press(previewed().latex_button)
    assert not (data := QApplication.clipboard().mimeData()).hasHtml()
    assert r"\toprule" in data.text() and "below 0.5" in data.text()


def test_the_top_features_are_copied_as_names(penguins, previewed, target):
    penguins.act("paper_table").choose((dialog := previewed()).table, "Top features")
    penguins.choose(dialog.options.controls["top_features.sign"], "Negative")
    penguins.press(previewed().copy_button)
    assert QApplication.clipboard().text() == "bill depth (mm)\n"
    path = target("t.html")
    penguins.act("paper_table").press(previewed().save_button)
    assert "Loadings (eigenvectors)" in path.read_text("utf-8")


def test_the_tests_of_the_groups_are_copied(penguins, previewed):
    penguins.tab("groups").press("Table…").press(previewed().copy_button)
    assert "All groups\t413\t0.71\t0.001" in QApplication.clipboard().text()


def test_no_two_actions_share_a_shortcut(app):
    keys = [key for action in app.window.commands.declared for key in action.keys.split()]
    assert len(keys) == len(set(keys))
