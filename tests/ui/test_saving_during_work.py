"""Saves, exports and drafts take the current choices, and finish whatever else happens."""

import threading

import pytest
from PySide6.QtWidgets import QApplication

from pcaview.data import load
from pcaview.export import delimited, script
from pcaview.model import project
from pcaview.model.document.view_states import ScorePlotState
from pcaview.model.project import read_project
from pcaview.runtime.errors import UserError
from pcaview.ui.dialogs.figure_dialog import FigureDialog
from tests.driver import Driver
from tests.export.made import write_table
from tests.ui.slow_work import click, notice, question, start


@pytest.fixture(autouse=True)
def own_drafts(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))


@pytest.fixture
def saved(app, tmp_path, target):
    """The path of the project that the window has just saved."""
    path = target("p.pcaview")
    app.open(write_table(tmp_path / "mine.csv")).act("flip_x").act("save")
    return path


@pytest.fixture
def next_launch(settings):
    drivers = []

    def resume():
        drivers.append(again := Driver(settings).open("iris"))
        again.window.unsaved_work.offer_recovered()
        return again.press(again.window.messages.notice.fix)

    yield resume
    for driver in drivers:
        driver.close()


@pytest.fixture
def exporting(penguins, target, hold, qtbot):
    """The Gate that holds an export, and the older file that the export will replace."""
    (path := target("s.csv")).write_text("old")
    gate = hold(delimited, "delimited")
    start(penguins, "export_scores")
    qtbot.waitUntil(lambda: gate.calls == 1)
    return gate, path


@pytest.mark.parametrize("action", ["save", "save_as"])
def test_a_save_during_a_refit_has_the_new_choices(app, saved, refit, action):
    gate = refit()
    assert app.window.isWindowModified()
    start(app, action)
    gate.open()
    assert not app.settle().window.isWindowModified()
    document = read_project(saved)
    assert (document.recipe.scaling, document.scene.flips) == ("pareto", app.scene.flips)
    assert gate.calls == 1


def test_a_save_during_a_reload_has_the_new_table(app, saved, hold, tmp_path):
    write_table(tmp_path / "mine.csv", rows=30)
    gate = hold(load, "load")
    start(app, "reload")
    assert app.window.isWindowModified()
    start(app, "save")
    gate.open()
    assert not app.settle().window.isWindowModified()
    assert read_project(saved).source.embedded.table.rows == 30


def test_a_save_outlasts_opening_another_table(app, saved, refit, tmp_path, qtbot):
    gate = refit()
    start(app, "save")
    QApplication.clipboard().setText("a,b\n1,2\n3,5\n4,4\n")
    start(app, "paste")
    qtbot.waitUntil(lambda: gate.calls == 3)
    gate.open()
    assert app.settle().snapshot.table.rows == 3
    assert read_project(saved).recipe.scaling == "pareto"
    assert app.window.close()


def test_save_goes_to_the_name_of_an_unfinished_save_as(app, saved, refit, target):
    gate, other = refit(), target("other.pcaview")
    start(app, "save_as")
    start(app, "save")
    gate.open()
    app.settle()
    assert [read_project(each).recipe.scaling for each in (saved, other)] == ["standard", "pareto"]


@pytest.mark.parametrize("ending", ["cancelled", "failed"])
def test_a_save_outlasts_a_refit_that_does_not_finish(app, saved, refit, ending):
    app.act("flip_y")
    gate = refit()
    start(app, "save")
    if ending == "cancelled":
        app.workspace.cancel()
    gate.open(UserError("No."))
    assert "previous options" in notice(app.settle())
    document = read_project(saved)
    assert (document.recipe.scaling, document.scene.flips) == ("standard", {0, 1})
    assert not app.window.isWindowModified()


def test_exports_and_copies_during_a_refit_have_the_new_numbers(penguins, refit, target):
    gate, early = refit(), target("early.csv")
    for action in ("export_scores", "copy_loadings"):
        start(penguins, action)
    gate.open()
    penguins.settle()
    copied, late = QApplication.clipboard().text(), target("late.csv")
    penguins.act("export_scores").act("copy_loadings")
    assert (early.read_text(), copied) == (late.read_text(), QApplication.clipboard().text())


def test_a_figure_during_a_refit_shows_the_new_fit(penguins, refit):
    gate = refit()
    for action in ("copy_figure", "export_figure"):
        start(penguins, action)
    gate.open()
    penguins.settle()
    early = QApplication.clipboard().image()
    assert penguins.window.findChild(FigureDialog)
    click("Cancel")
    penguins.act("copy_figure")
    assert early == QApplication.clipboard().image()


def test_quitting_during_a_refit_asks_and_saves_the_new_choices(app, saved, refit):
    gate = refit()
    assert not app.window.close()
    click("Save")
    assert app.window.isVisible()
    gate.open()
    assert not app.settle().window.isVisible()
    assert read_project(saved).recipe.scaling == "pareto"


def test_a_refit_that_fails_while_quitting_keeps_the_window_open(app, saved, refit):
    gate = refit()
    app.window.close()
    click("Save")
    gate.open(UserError("No."))
    assert (app.settle().error, question()) == ("No.", None)


@pytest.mark.parametrize("fails", [False, True])
def test_the_draft_does_not_wait_for_the_fit(app, saved, refit, next_launch, qtbot, fails):
    app.act("flip_y")
    gate = refit()
    app.window.close()
    click("Keep")
    qtbot.waitUntil(lambda: not app.window.isVisible())
    gate.open(
        UserError("No.") if fails else None,
        when=lambda _, recipe, *more: recipe.scaling == "pareto",
    )
    again = next_launch()
    assert again.snapshot.analysis.recipe.scaling == ("standard" if fails else "pareto")
    assert ("without its last change" in notice(again), again.scene.flips) == (fails, {0, 1})


def test_a_change_that_is_still_being_fitted_is_set_aside(app, saved, refit, qtbot):
    gate = refit()
    QApplication.clipboard().setText("a,b\n1,2\n3,5\n4,4\n")
    start(app, "paste")
    gate.open()
    assert "mine.csv is kept" in notice(app.settle())
    assert app.press(app.window.messages.notice.fix).snapshot.analysis.recipe.scaling == "pareto"


def test_quitting_waits_for_an_export_and_shows_its_progress(penguins, exporting, qtbot):
    gate, path = exporting
    assert not penguins.window.close()
    qtbot.waitUntil(lambda: "Saving s.csv" in question())
    gate.open()
    assert not penguins.settle().window.isVisible()
    assert path.read_text().startswith("species")


def test_quitting_waits_for_a_script_and_the_table_beside_it(penguins, target, hold, qtbot):
    path, gate = target("s.py"), hold(script, "delimited")
    start(penguins, "export_script")
    qtbot.waitUntil(lambda: gate.calls == 1)
    start(penguins, "quit")
    assert "will close when it has finished" in question()
    gate.open()
    assert not penguins.settle().window.isVisible()
    assert path.exists() and path.with_name("s-data.csv").exists()


def test_an_export_that_fails_keeps_the_window_open(penguins, exporting):
    gate, path = exporting
    penguins.window.close()
    gate.open(OSError(28, "No space left on device"))
    assert "s.csv was not saved" in penguins.settle().act("flip_x").error
    assert (path.read_text(), question()) == ("old", None)
    gate.open()
    assert not penguins.act("export_scores").error


@pytest.mark.parametrize(("answer", "quits"), [("Stop and quit", True), ("Do not quit", False)])
def test_the_user_need_not_wait(penguins, exporting, qtbot, answer, quits):
    gate, path = exporting
    penguins.window.close()
    click(answer)
    if not quits:
        gate.open()
    assert penguins.settle().window.isVisible() is not quits
    assert (path.read_text() == "old") is quits
    assert not list(path.parent.glob(".*.part"))


def test_cancelling_a_refit_leaves_an_export_running(penguins, exporting, refit, qtbot):
    gate, path = exporting
    refit()
    qtbot.waitUntil(penguins.window.status.cancel.isVisible)
    penguins.window.status.cancel.click()
    gate.open()
    penguins.settle()
    assert path.read_text().startswith("species")


def test_an_export_can_be_cancelled_and_that_is_said(penguins, exporting, qtbot):
    cancel = penguins.window.status.task.cancel
    qtbot.waitUntil(cancel.isVisible)
    assert "s.csv was not saved, because you cancelled it" in notice(penguins.press(cancel))
    assert exporting[1].read_text() == "old"


def test_two_saves_to_one_file_keep_their_order(app, saved, hold):
    gate = hold(project, "write_project")
    app.workspace.update(ScorePlotState, arrows=1)
    start(app, "save")
    app.workspace.update(ScorePlotState, arrows=2)
    start(app, "save")
    assert not app.window.close()
    gate.open()
    assert not app.settle().window.isVisible()
    assert read_project(saved).scene.score_plot.arrows == 2


def test_no_thread_stays_behind_for_a_file(penguins, target):
    target("first.csv")
    penguins.act("export_scores")
    threads = set(threading.enumerate())
    for number in range(5):
        target(f"{number}.csv")
        penguins.act("export_scores")
    assert set(threading.enumerate()) <= threads


def test_the_window_belongs_to_the_name_that_was_chosen_last(app, saved, refit, target):
    gate = refit()
    target("first.pcaview")
    start(app, "save_as")
    start(app, "undo")
    last = target("last.pcaview")
    start(app, "save_as")
    # Only the first save still waits for a fit, so nothing but the order holds the second back.
    assert len(app.workspace.tasks.workers) == 1
    gate.open()
    assert (app.settle().window.autosave.path, app.window.isWindowModified()) == (last, False)
