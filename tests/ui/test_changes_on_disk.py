"""A project or a table that something else writes while the window has it open."""

import os
import shutil

import pytest
from PySide6.QtCore import QTimer

from pcaview.model.document.view_states import ScorePlotState
from pcaview.model.project import read_project
from tests.driver import Driver
from tests.export.made import write_table
from tests.ui.slow_work import click, question


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    return write_table(tmp_path / "mine.csv")


@pytest.fixture(params=["opened", "saved"])
def project(request, app, table, target, settings):
    """The window has flipped y in it, and meanwhile a second window has flipped x and saved."""
    path = target("p.pcaview")
    app.open(table).act("save")
    if request.param == "opened":
        app.open(path)
    Driver(settings).open(path).act("flip_x").act("save").close()
    app.act("flip_y")
    return path


def test_cancel_keeps_the_other_windows_work(app, project):
    app.act("save")
    assert "“p.pcaview” has changed" in question()
    click("Cancel")
    assert (read_project(project).scene.flips, app.settle().window.isWindowModified()) == (
        {0},
        True,
    )


def test_replace_is_asked_once(app, project):
    app.act("save")
    click("Replace")
    app.settle().workspace.update(ScorePlotState, arrows=1)
    assert not app.act("save").window.isWindowModified()
    assert (read_project(project).scene.flips, question()) == ({1}, None)


def test_save_as_keeps_both_and_then_quits(app, project, target):
    other = target("other.pcaview")
    app.window.close()
    click("Save")
    assert app.settle().window.isVisible()
    click("Save as")
    assert not app.settle().window.isVisible()
    assert [read_project(each).scene.flips for each in (project, other)] == [{0}, {1}]


def test_only_a_change_of_contents_is_asked_about(app, table, target):
    path = target("p.pcaview")
    app.open(table).act("save").open(path)
    os.utime(path, (0, 0))
    assert not app.act("flip_x").act("save").window.isWindowModified()
    path.unlink()
    assert not app.act("flip_y").act("save").window.isWindowModified()
    path.write_text("something else")
    app.act("save")
    assert (path.read_text(), "has changed" in question()) == ("something else", True)


def in_place(path, rows):
    write_table(path, rows=rows)


def by_rename(path, rows):
    write_table(path.with_suffix(".new"), rows=rows).replace(path)


@pytest.mark.parametrize("save", [in_place, by_rename])
def test_reload_is_offered_each_time_the_table_changes(app, table, qtbot, save):
    offer = app.open(table).act("flip_x").window.reload_offer
    for rows in (40, 50):
        assert not offer.isVisible()
        save(table, rows)
        qtbot.waitUntil(offer.isVisible)
        assert "“mine.csv” has changed" in offer.message.text()
        assert (app.press(offer.fix).snapshot.table.rows, app.scene.flips) == (rows, {0})


@pytest.mark.parametrize("changed", [None, "mine.csv", "sites.csv"])
def test_a_project_offers_reload_only_if_a_table_has_changed(app, table, target, tmp_path, changed):
    (sites := tmp_path / "sites.csv").write_text("name,site\ns0,north\ns1,south\ns2,north\n")
    path = target("p.pcaview")
    app.open(table).workspace.change(lambda document: document.with_source(joined=sites))
    app.settle().act("save").open("iris")
    (folder := tmp_path / "copy").mkdir()
    for each in (path, table, sites):
        os.utime(shutil.copy(each, folder), (0, 0))
    if changed:
        (folder / changed).write_text((folder / changed).read_text().replace("s1,", "t1,"))
    offer = app.open(folder / path.name).window.reload_offer
    assert offer.isVisible() == bool(changed)
    if changed:
        assert f"“{changed}” has changed" in offer.message.text()
        app.press(offer.fix).act("save").open("iris").open(folder / path.name)
        assert not offer.isVisible()


def is_idle(offer):
    return not any(timer.isActive() for timer in offer.findChildren(QTimer))


def test_a_joined_table_that_goes_and_comes_back_is_noticed(app, table, tmp_path, qtbot):
    (sites := tmp_path / "sites.csv").write_text("name,site\ns0,north\ns1,south\ns2,north\n")
    app.open(table).workspace.change(lambda document: document.with_source(joined=sites))
    offer = app.settle().window.reload_offer
    qtbot.waitUntil(lambda: is_idle(offer))
    sites.unlink()
    qtbot.waitUntil(lambda: not is_idle(offer))
    qtbot.waitUntil(lambda: is_idle(offer))
    assert not offer.isVisible()
    sites.write_text("name,place\ns0,east\ns1,west\ns2,east\n")
    qtbot.waitUntil(offer.isVisible)
    assert "place" in app.press(offer.fix).snapshot.table.names
