"""The menu entry for one user."""

import shutil
import subprocess
import sys
import time

import pytest

from pcaview.ui import launcher

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the launcher is for Linux")


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"needs {tool}")


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    return tmp_path / "share"


def test_adding_and_removing(cli, home):
    assert "now in the applications menu" in cli("launcher").stdout
    assert {path.suffix for path in home.rglob("pcaview.*")} == {".desktop", ".svg", ".xml"}
    assert "no longer" in cli("launcher", "--remove").stdout
    assert not list(home.rglob("*pcaview*"))
    assert "no launcher" in cli("launcher", "--remove").stdout


def test_a_folder_that_cannot_be_written(cli, home):
    home.write_text("a file")
    assert "could not be changed" in cli("launcher", status=2).stderr


@needs("desktop-file-validate")
@needs("update-mime-database")
def test_the_entry_is_valid_and_registered(home):
    launcher.set_added(True)
    entry = home / "applications/pcaview.desktop"
    assert subprocess.check_output(["desktop-file-validate", entry]) == b""
    assert "application/x-pcaview:*.pcaview" in (home / "mime/globs2").read_text()
    assert "text/csv=pcaview.desktop" in entry.with_name("mimeinfo.cache").read_text()


@needs("gio")
def test_the_entry_starts_a_program_with_an_awkward_path(home, tmp_path, monkeypatch):
    program, heard = tmp_path / 'my "é" $HOME \\ 100% python', tmp_path / "heard"
    program.write_text(f'#!/bin/sh\necho "$@" > {heard}.part && mv {heard}.part {heard}\n')
    program.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(program))
    launcher.set_added(True)
    subprocess.run(["gio", "launch", home / "applications/pcaview.desktop", "/a b.csv"], check=True)
    deadline = time.monotonic() + 10
    while not heard.exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert heard.read_text() == "-P -m pcaview /a b.csv\n"


@pytest.mark.skipif(not launcher.is_wanted(), reason="the Debian package is installed")
def test_the_menu_item(home, penguins):
    item = penguins.window.commands["launcher"]
    for added in (True, False):
        item.trigger()
        penguins.settle()
        assert item.isChecked() == launcher.is_added() == added
