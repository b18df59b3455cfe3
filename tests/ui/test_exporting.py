"""The File menu's exports."""

from xml.etree import ElementTree

import pytest
from PySide6.QtWidgets import QApplication, QPushButton

from pcaview.ui.dialogs.figure_dialog import FigureDialog


@pytest.mark.parametrize(
    ("action", "name", "holds"),
    [
        ("export_scores", "s.csv", b"species,island"),
        ("export_rebuilt", "r.csv", b"body mass (g)"),
        ("export_tables", "t.xlsx", b"xl/worksheets/sheet5.xml"),
        ("export_report", "r.html", b"342 of 344 rows"),
        ("export_report", "r.pdf", b"%PDF"),
        ("export_script", "a.py", b'signs[["PC1"]] *= -1'),
    ],
)
def test_each_export(penguins, target, action, name, holds):
    path = target(name)
    penguins.act("flip_x").act(action)
    assert holds in path.read_bytes()
    window = penguins.window
    assert f"Saved {name}" in window.status.news.text() + window.messages.notice.message.text()


def test_the_figure_dialog(penguins, target, qtbot):
    path = target("f.svg")
    dialog = penguins.act("export_figure").window.findChild(FigureDialog)
    penguins.choose(dialog.preset, "Journal").choose(dialog.format, "SVG")
    penguins.press(dialog.alone)
    dialog.height_box.setValue(100)
    qtbot.waitUntil(lambda: not dialog.preview.pixmap().isNull(), timeout=60_000)
    penguins.press(next(b for b in dialog.findChildren(QPushButton) if b.text() == "Save…"))
    root = ElementTree.parse(path).getroot()
    assert (root.get("width"), root.get("height")) == ("85mm", "100mm")
    assert "Biplot" in "".join(root.itertext())


def test_copying(penguins):
    penguins.window.theming.choose("dark")
    penguins.act("copy_figure")
    image = QApplication.clipboard().image()
    assert image.width() == 2 * penguins.board.width()
    assert image.pixelColor(0, 0).name() == "#ffffff"
    penguins.act("copy_loadings")
    assert QApplication.clipboard().text().startswith("feature\tPC1\tPC2\tPC3\nbill length")


def test_a_tour_is_exported_where_it_has_got_to(penguins):
    penguins.press("Play tour").act("copy_figure")
    assert penguins.scene.plane


def test_a_failed_export_is_a_sentence(penguins, target):
    target("absent/s.csv")
    assert "could not be written" in penguins.act("export_scores").error
