"""Pinned views, in the window and when presenting."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from pcaview.core.scaling import Scaling
from pcaview.model import snapshot
from pcaview.model.pins import slide_title
from pcaview.ui.pins.dialog import PinDialog
from pcaview.views.catalogue import VIEWS
from tests.driver import LEFT, PLAIN, SHIFT

ARROW, ALT, Key = ("arrow", "bill depth (mm)"), Qt.KeyboardModifier.AltModifier, Qt.Key


def pin(app, title, caption="", beside=False):
    dialog = app.act("pin").window.findChild(PinDialog)
    dialog.titles[0].setText(title)
    dialog.captions[0].setPlainText(caption)
    dialog.place.setCurrentIndex(int(beside))
    app.press(dialog.save).window.activateWindow()
    return app.settle()


def titles(app):
    return [slide_title(slide) for slide in app.workspace.document.pins]


def place_of(app, at):
    pins = app.window.browser.list
    return pins.visualItemRect(pins.item(pins.movable[at])).center()


def open_pin(app, at):
    QTest.mouseClick(app.window.browser.list.viewport(), LEFT, PLAIN, place_of(app, at))
    return app.settle()


def choose(app, text):
    menu = app.window.pin_page.menu
    menu.aboutToShow.emit()
    actions = [
        *menu.actions(),
        *(a for m in menu.actions() if m.menu() for a in m.menu().actions()),
    ]
    next(each for each in actions if each.text().replace("&", "").startswith(text)).trigger()
    return app.settle()


def shown(app):
    return [view.snapshot for view in app.window.pin_page.live.views]


@pytest.fixture
def three(penguins):
    for title, view in zip("abc", ("map", "3d", "variance"), strict=True):
        pin(penguins.tab(view), title)
    return penguins


@pytest.fixture
def pair(penguins):
    pin(penguins.tab("map"), "Scaled").workspace.set_options(scaling=Scaling.CENTER)
    return pin(penguins.settle(), "Unscaled", beside=True)


@pytest.fixture
def file(tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(12, 4)), columns=list("abcd"))
    table.insert(0, "name", [f"row {at}" for at in range(12)])
    table.to_csv(tmp_path / "table.csv", index=False)
    return tmp_path / "table.csv"


def test_the_section_appears_with_the_first_pin_and_undo_takes_it_away(penguins):
    browser, autosave = penguins.window.browser, penguins.window.autosave
    assert browser.entries[0].title != "Pinned views"
    pin(penguins, "First")
    assert browser.entries[0].title == "Pinned views"
    assert autosave.unsaved
    penguins.act("undo")
    assert browser.entries[0].title != "Pinned views"
    assert not autosave.unsaved


def test_a_pin_shows_its_own_analysis_and_the_words_as_typed(penguins):
    penguins.tab("map").act("flip_x")
    expected = penguins.snapshot.components.points((0, 1))
    pin(penguins, "<b>A & B</b>", "*stars* {braces}").workspace.set_options(scaling=Scaling.CENTER)
    texts = open_pin(penguins.settle(), 0).texts()
    assert "<b>A & B</b>" in texts
    assert "*stars* {braces}" in texts
    assert "standardised" in penguins.window.status.summary.text()
    assert_allclose(shown(penguins)[0].components.points((0, 1)), expected)
    choose(penguins, "Continue my work")
    assert not penguins.window.on_slide()
    assert_allclose(penguins.snapshot.components.points((0, 1)), expected)
    assert titles(penguins) == ["<b>A & B</b>"]


@pytest.mark.parametrize(("title", "caption"), [(" ", "fine"), ("fine", "x" * 401)])
def test_unusable_words_are_refused_and_stay_in_the_dialog(penguins, title, caption):
    dialog = pin(penguins, title, caption).window.findChild(PinDialog)
    assert dialog.error.isVisible()
    assert dialog.captions[0].toPlainText() == caption
    assert not titles(penguins)
    dialog.reject()


def test_the_mouse_and_the_keyboard_arrange_the_pins(three):
    viewport, end = three.window.browser.list.viewport(), place_of(three, 2) + QPoint(0, 8)
    QTest.mousePress(viewport, LEFT, PLAIN, place_of(three, 0))
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, LEFT, PLAIN, end)
    assert titles(three.settle()) == ["b", "c", "a"]
    assert not three.window.on_slide()
    three.window.browser.list.setFocus()
    assert titles(three.key(Key.Key_Up, ALT).key(Key.Key_Up, ALT)) == ["a", "b", "c"]
    three.workspace.set_options(selection=three.snapshot.row_set([0]))
    assert titles(three.settle().key(Key.Key_Delete)) == ["b", "c"]
    assert not three.workspace.document.recipe.left_out
    dialog = three.key(Key.Key_F2).window.findChild(PinDialog)
    dialog.titles[0].setText("B")
    assert titles(three.press(dialog.save)) == ["B", "c"]
    assert titles(three.act("undo").act("undo")) == ["a", "b", "c"]


def test_a_drag_changes_only_the_slide_until_it_is_kept(three):
    document = open_pin(three, 0).workspace.document
    three.drag(ARROW, three.place(ARROW) + QPointF(60, 40))
    assert shown(three)[0].custom_plane is not None
    assert three.workspace.document is document
    assert shown(three.press(three.window.pin_page.reset_button))[0].custom_plane is None
    choose(three.drag(ARROW, three.place(ARROW) + QPointF(60, 40)), "Keep the changes")
    assert three.workspace.document.pins[0][0].document.scene.plane
    assert not three.scene.plane


def test_two_views_share_their_selection_but_not_their_handles(pair):
    area = pair.board.handle("map").region
    corners = area.topLeft(), area.center(), area.bottomLeft()
    pair.drag(*(each + (area.center() - each) * 0.05 for each in corners), held=SHIFT)
    left, right = shown(pair)
    assert left.selected.any()
    assert (left.selected == right.selected).all()
    assert not pair.scene.selection
    grip = "right", ("arrow", "body mass (g)")
    left, right = shown(pair.drag(grip, pair.place(grip) + QPointF(-30, -50)))
    assert left.custom_plane is None
    assert right.custom_plane is not None


def test_pairs_are_swapped_separated_and_made_again(pair):
    assert titles(choose(pair, "Swap")) == ["Unscaled | Scaled"]
    assert titles(choose(pair, "Separate")) == ["Unscaled", "Scaled"]
    assert titles(choose(pair, "Scaled")) == ["Scaled | Unscaled"]
    assert len(shown(pair)) == 2


def test_a_pin_is_fitted_on_a_worker_and_can_be_cancelled(three, hold, qtbot):
    three.workspace.set_options(scaling=Scaling.CENTER)
    gate, page = three.settle() and hold(snapshot, "analyse"), three.window.pin_page
    page.open(0)
    qtbot.waitUntil(lambda: gate.calls == 1)
    assert page.live is None
    three.workspace.cancel()
    gate.open()
    assert "Stopped" in three.settle().texts()
    assert shown(three.press(page.reset_button))


def test_a_pin_made_during_a_fit_stays_if_that_is_cancelled(penguins, refit):
    gate = refit()
    penguins.window.pin_editor.pin()
    penguins.window.findChild(PinDialog).accept()
    penguins.workspace.cancel()
    gate.open()
    assert titles(penguins.settle()) == ["Overview"]
    assert gate.calls == 1


def test_pins_stay_through_a_transpose_and_count_as_unsaved_there(app, file):
    pin(app.open(file), "Rows").act("transpose")
    assert app.window.autosave.unsaved
    pin(app, "Columns").act("transpose")
    assert titles(app) == ["Rows", "Columns"]
    assert shown(open_pin(app, 1))[0].table.rows == 4
    assert choose(app, "Continue my work").snapshot.table.rows == 4
    assert app.act("undo").snapshot.table.rows == 12


def test_a_pin_that_no_longer_fits_says_so(app, file):
    app.open(file).workspace.set_options(filter="a > -1")
    pin(app.settle(), "Filtered").workspace.set_options(filter="")
    pd.read_csv(file).drop(columns="a").to_csv(file, index=False)
    assert "does not fit the table" in open_pin(app.settle().act("reload"), 0).texts()


def test_a_change_to_the_work_brings_it_back_into_sight(three):
    open_pin(three.act("flip_x").tab("map"), 0).workspace.set_options(scaling=Scaling.CENTER)
    assert not three.settle().window.on_slide()
    assert not open_pin(three, 0).open("iris").window.on_slide()
    assert not titles(three)


def test_f5_presents_the_pins_and_then_returns_to_the_work(three):
    document, page = three.workspace.document, three.window.pin_page
    three.act("present")
    assert [
        slide_title(page.slide),
        slide_title(three.key(Key.Key_PageDown).window.pin_page.slide),
    ] == ["a", "b"]
    assert not three.key(Key.Key_Escape).window.on_slide()
    assert three.workspace.document is document
    assert not three.act("present_views").window.on_slide()
    three.key(Key.Key_Escape)


def test_the_pen_draws_over_the_slide_until_it_is_erased(three):
    pen = three.act("present").window.presenter.pen
    grip = three.place(ARROW)
    three.key(Key.Key_D).drag(grip, grip + QPointF(60, 40)).click(QPointF(50, 50))
    assert len(pen.strokes) == 2
    assert shown(three)[0].custom_plane is None
    assert not three.key(Key.Key_E).window.presenter.pen.strokes
    three.click(QPointF(50, 50)).key(Key.Key_D).drag(ARROW, grip + QPointF(60, 40))
    assert pen.strokes
    assert shown(three)[0].custom_plane is not None
    assert not three.key(Key.Key_PageDown).window.presenter.pen.strokes
    three.key(Key.Key_Escape)


def test_findings_come_on_request_one_at_a_time(pair):
    assert "explains" not in pair.act("present").texts()
    assert "Left: PC1 explains 69%" in pair.key(Key.Key_F).settle().texts()
    seen = []
    while pair.window.presenter.findings.index is not None:
        seen.append(pair.texts())
        pair.key(Key.Key_F)
    assert any("Right: Warning: “body mass (g)”" in each for each in seen)
    assert "Right:" not in pair.texts()
    pair.key(Key.Key_Escape)


def test_no_tooltip_stays_over_the_next_slide(penguins):
    pin(pin(penguins.tab("map"), "a"), "b").act("present")
    assert penguins.hover(ARROW)
    assert penguins.key(Key.Key_PageDown).board.tip is None
    penguins.key(Key.Key_Escape)


@pytest.mark.slow
@pytest.mark.parametrize("view", [name for name in VIEWS if name != "compare"])
def test_every_view_can_stand_beside_itself(app, view):
    pin(pin(app.open("iris", view), "Left"), "Right", beside=True).settle().texts()
    assert len(shown(app.settle())) == 2
    assert any(isinstance(it.key, tuple) and it.key[0] == "right" for it in app.board.handles)
