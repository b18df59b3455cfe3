"""Projects in the window, and unsaved work: closed on, left behind, or cut off by a crash."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QPushButton

from pcaview.model.project import read_project
from tests.driver import Driver
from tests.export.made import write_table

_CRASH = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from tests.driver import Driver
application = QApplication()
app = Driver(QSettings("pcaview", "test")).open(Path(sys.argv[1])).act("flip_x")
while not any(draft.path.exists() for draft in app.window.autosave.drafts.held.values()):
    app.settle()
os._exit(9)
"""


@pytest.fixture(autouse=True)
def drafts(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    return lambda: sorted(tmp_path.glob("pcaview/unsaved/*.pcaview"))


@pytest.fixture
def table(tmp_path):
    return write_table(tmp_path / "mine.csv")


@pytest.fixture
def worked(app, table, tmp_path, monkeypatch):
    monkeypatch.setattr(app.window.files, "choose_target", lambda *_: tmp_path / "p.pcaview")
    return app.open(table).act("flip_x")


@pytest.fixture
def launch(settings, app):
    """Another copy of the program."""
    drivers = []

    def start():
        drivers.append(Driver(settings).open("iris"))
        drivers[-1].window.unsaved_work.offer_recovered()
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()


def answer(app, text):
    buttons = QApplication.activeModalWidget().findChildren(QPushButton)
    return app.press(next(button for button in buttons if button.text().startswith(text)))


def test_a_saved_project_can_be_dropped_and_saved_again(worked, table, tmp_path):
    assert worked.window.isWindowModified()
    assert not worked.act("save").window.isWindowModified()
    assert worked.window.browser.entries[1].title == "p.pcaview"
    table.unlink()
    worked.open("iris").drop(path := tmp_path / "p.pcaview")
    assert (worked.scene.flips, worked.window.autosave.path) == ({0}, path)
    worked.act("flip_y").act("save")
    assert read_project(path).scene.flips == {0, 1}
    assert worked.window.close()


def test_a_damaged_project_leaves_the_work_on_screen(worked, tmp_path):
    (path := tmp_path / "bad.pcaview").write_text("nothing")
    assert "damaged" in worked.drop(path).error
    assert worked.scene.flips == {0}
    assert not worked.window.messages.banner.fix.isVisible()


def test_a_sample_a_mere_look_and_an_undone_change_ask_nothing(app, table):
    app.open("iris").act("flip_x").open(table, "variance").act("flip_x").act("undo")
    assert app.window.close()


def test_closing_asks_first(worked, drafts):
    assert not worked.window.close()
    assert answer(worked, "Cancel").window.isVisible()
    worked.window.autosave.write_draft()
    worked.window.close()
    assert not answer(worked, "Discard").window.isVisible()
    assert not drafts()


def test_closing_saves_and_waits_for_the_save(worked, drafts, tmp_path):
    worked.window.close()
    assert not answer(worked, "Save").window.isVisible()
    assert read_project(tmp_path / "p.pcaview").scene.flips == {0}
    assert not drafts()


def test_a_failed_save_keeps_the_window_open(worked, tmp_path):
    (tmp_path / "p.pcaview").mkdir()
    worked.window.close()
    assert "could not be written" in answer(worked, "Save").error
    assert worked.window.isWindowModified()


def test_work_outlasts_other_tables_and_the_same_file_opened_afresh(worked, table):
    assert worked.open(table).window.messages.notice.isVisible()
    for sample in ("iris", "wine", "houses", "cloud"):
        worked.open(sample)
    table.unlink()
    assert not worked.window.close()
    answer(answer(worked, "Cancel").act("unsaved"), "Open")
    assert (worked.snapshot.table.title, worked.scene.flips) == ("mine.csv", {0})
    assert worked.window.isWindowModified()
    assert not worked.window.autosave.others


def test_undo_goes_back_to_work_that_is_still_unsaved(worked):
    assert worked.open("iris").act("undo").window.isWindowModified()
    assert not worked.window.autosave.others


def test_a_draft_is_offered_only_once_its_window_has_gone(worked, launch, drafts):
    assert worked.window.autosave.keep_all().result()
    assert not launch().window.autosave.others
    worked.window.close()
    answer(worked, "Keep")
    second, third = launch(), launch()
    assert not third.window.messages.notice.isVisible()
    assert second.press(second.window.messages.notice.fix).scene.flips == {0}
    assert second.window.autosave.path is None
    assert len(drafts()) == 1


def test_no_room_for_a_draft_is_said_and_stops_the_closing(worked, tmp_path):
    (tmp_path / "pcaview").write_text("not a folder")
    worked.window.close()
    assert "save your work" in answer(worked, "Keep").error


@pytest.mark.slow
def test_work_is_offered_back_after_a_crash(table, launch):
    command, root = [sys.executable, "-c", _CRASH, table], Path(__file__).parents[2]
    assert subprocess.run(command, cwd=root, env=os.environ, timeout=120).returncode == 9
    app = launch()
    assert "mine.csv" in app.window.messages.notice.message.text()
    assert app.press(app.window.messages.notice.fix).scene.flips == {0}


def test_a_draft_finds_its_table_without_holding_the_full_path(worked, table, drafts, launch):
    worked.window.close()
    answer(worked, "Keep")
    with zipfile.ZipFile(*drafts()) as draft:
        assert table.parent.name.encode() not in draft.read("project.json")
    write_table(table, rows=30)
    again = launch()
    assert again.press(again.window.messages.notice.fix).act("reload").snapshot.table.rows == 30


def test_a_draft_that_failed_is_written_before_closing(worked, drafts, tmp_path):
    (obstacle := tmp_path / "pcaview").write_text("not a folder")
    worked.open("iris").window.close()
    assert answer(worked, "Keep").window.isVisible()
    obstacle.unlink()
    worked.window.close()
    assert not answer(worked, "Keep").window.isVisible()
    assert read_project(*drafts()).scene.flips == {0}
