from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QColorDialog, QInputDialog, QMenu, QPushButton

from pcaview.model.document.figure_style import FigureStyle
from pcaview.ui.dialogs.figure_dialog import FigureDialog
from pcaview.ui.figure_style.dialog import StyleDialog

GENTOO = "pick", "species", "Gentoo"


@pytest.fixture
def typed(monkeypatch):
    return lambda text: monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: (text, True))


def right_click(app, target, *entries):
    app.click(target, button=Qt.MouseButton.RightButton)
    popup = menu = QApplication.activePopupWidget()
    for entry in entries:
        action = next(it for it in menu.actions() if it.text().replace("&", "").startswith(entry))
        # In the lowest PySide6 that is allowed, QAction.menu() makes the menu's actions invalid.
        menu = next((it for it in menu.findChildren(QMenu) if it.title() == action.text()), None)
    action.trigger()
    popup.close()
    return app.settle()


def looks(app):
    groups = app.snapshot.mapping.color
    return [(name, groups.color(at), groups.marker(at)) for at, name in enumerate(groups.levels)]


def press(app, dialog, text):
    app.press(next(each for each in dialog.findChildren(QPushButton) if each.text() == text))


def test_the_legend_edits_a_group_and_undo_takes_it_back(penguins, typed, monkeypatch):
    before = looks(penguins)
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#123456"))
    right_click(penguins, GENTOO, "Colour", "Another")
    right_click(penguins, GENTOO, "Marker", "Star")
    right_click(penguins, GENTOO, "Move earlier")
    typed("<5 & co")
    right_click(penguins, GENTOO, "Rename")
    assert looks(penguins) == [("Adelie", 0, 0), ("<5 & co", "#123456", 6), ("Chinstrap", 1, 1)]
    assert "Adelie <5 & co Chinstrap" in penguins.texts()
    for _ in range(4):
        penguins.act("undo")
    assert looks(penguins) == before


def test_a_group_made_from_a_selection_is_renamed_and_moved(penguins, typed):
    typed("Big")
    penguins.click(GENTOO).act("group")
    typed("Tall")
    right_click(penguins, ("pick", "My groups", "Big"), "Colour", "Colour 4")
    right_click(penguins, ("pick", "My groups", "Big"), "Rename")
    assert looks(penguins) == [("Other rows", 0, 0), ("Tall", 3, 1)]
    right_click(penguins, ("pick", "My groups", "Tall"), "Move earlier")
    assert looks(penguins) == [("Tall", 3, 1), ("Other rows", 0, 0)]


def test_an_axis_title_stays_with_its_component(penguins, typed):
    typed("Size")
    right_click(penguins, ("flip", 0), "Change")
    assert "Size (68.8%)" in penguins.texts()
    assert "Size" not in penguins.choose("x", "PC3").texts()


def test_points_are_labelled_without_staying_selected(penguins):
    view, points = penguins.view.view, penguins.view.scatter.scores()[0]
    drawn = int(points[0].argmax())
    row, place = int(penguins.snapshot.rows[drawn]), view.pixel(*points[:, drawn])
    assert row in right_click(penguins, place, "Label").view.labels.places
    assert row not in right_click(penguins, place, "Remove the label").view.labels.places
    assert row in penguins.click(place).act("label").view.labels.places
    assert not penguins.scene.selection
    assert row not in penguins.act("unlabel").view.labels.places


def test_a_style_is_edited_saved_and_used_on_another_table(penguins, target, monkeypatch):
    dialog = penguins.act("style").window.findChild(StyleDialog)
    QTest.keyClicks(dialog.controls["title"], "Birds\r")
    penguins.choose(dialog.controls["palette"], "Grey").choose(dialog.controls["font_size"], "12")
    dialog.controls["marker_size"].setValue(150)
    penguins.press(dialog.down)
    assert "Birds species Chinstrap Adelie" in penguins.texts()
    assert dialog.groups.currentItem().text() == "Adelie"
    assert penguins.board.magnification > 1
    path, style = target("s.json"), penguins.scene.style
    press(penguins, dialog, "Save style…")
    assert penguins.open("iris").scene.style == FigureStyle()
    monkeypatch.setattr(penguins.window.files, "choose", lambda *_: path)
    press(penguins, dialog, "Load style…")
    assert vars(penguins.scene.style) == vars(style) | {"title": ""}


def test_the_export_dialog_remembers_its_choices_and_panels(penguins, target):
    def state(dialog):
        boxes = dialog.width_box, dialog.height_box, dialog.dpi
        lists = dialog.format, dialog.preset, dialog.font_size
        checks = dialog.alone, dialog.captioned, dialog.combined
        return (
            [each.value() for each in boxes],
            [each.currentText() for each in lists],
            [each.isChecked() for each in checks],
            dialog.panels.panels,
        )

    dialog = penguins.act("export_figure").window.findChild(FigureDialog)
    penguins.choose(dialog.preset, "Journal").choose(dialog.font_size, "7 pt")
    dialog.width_box.setValue(120)
    dialog.dpi.setValue(1000)
    penguins.choose(dialog.format, "SVG")
    for check in (dialog.alone, dialog.captioned, dialog.combined):
        penguins.press(check)
    for title, ticked in (("Score plot", "Unchecked"), ("Outliers", "Checked")):
        (item,) = dialog.panels.findItems(title, Qt.MatchFlag.MatchEndsWith)
        item.setCheckState(Qt.CheckState[ticked])
    chosen, path = state(dialog), target("f.svg")
    assert chosen[2:] == ([True, False, True], ["variance", "outliers"])
    press(penguins, dialog, "Save…")
    assert {"a", "b", "Q residual"} <= set(
        map(str.strip, ElementTree.parse(path).getroot().itertext())
    )
    assert state(penguins.act("export_figure").window.findChild(FigureDialog)) == chosen
