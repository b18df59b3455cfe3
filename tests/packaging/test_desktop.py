"""Meeting the desktop: a real X server, and what is said when something is missing."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's troubles")

ROOT = Path(__file__).parents[2]
NO_DISPLAY = dict.fromkeys(("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
PYSIDE = Path(importlib.util.find_spec("PySide6").origin).parent
HANDED = """
import sys
from PySide6.QtGui import QFileOpenEvent
from pcaview.ui.application import Application

application = Application()
application.handed.connect(lambda source: print(source.path))
for name in (sys.argv[1], "/from the Finder.csv"):
    application.sendEvent(application, QFileOpenEvent(name))
"""


def private_qt(folder, library, needed):
    """PySide, with one library asking in capitals for another, which no machine then has."""
    shutil.copytree(PYSIDE, folder / "PySide6", copy_function=os.symlink)
    path = folder / "PySide6/Qt/lib" / library
    content = path.read_bytes()
    path.unlink()  # or the real one would be written to
    path.write_bytes(content.replace(needed.encode(), needed.upper().encode()))
    return {"PYTHONPATH": f"{folder}:{ROOT}", "LD_LIBRARY_PATH": str(path.parent)}


def test_no_display(cli):
    said = cli(status=2, **NO_DISPLAY).stderr
    assert "no display" in said and "ssh -X" in said


def test_a_dead_display(cli, tmp_path):
    dead = str(tmp_path / "no-compositor")
    said = cli(status=2, **NO_DISPLAY | {"WAYLAND_DISPLAY": dead}).stderr
    assert f"“{dead}” does not answer" in said and len(said.splitlines()) == 1


@pytest.mark.parametrize(
    ("library", "needed"),
    [("libQt6Gui.so.6", "libEGL.so.1"), ("libQt6XcbQpa.so.6", "libxcb-cursor.so.0")],
)
def test_a_missing_library(cli, tmp_path, library, needed):
    private = private_qt(tmp_path / "private", library, needed) | {"QT_QPA_PLATFORM": "xcb"}
    said = cli(status=2, **NO_DISPLAY | private).stderr
    assert needed.upper() in said and "sudo apt install" in said


def test_a_file_handed_over_by_the_desktop():
    command = [sys.executable, "-c", HANDED, "/on the command line.csv"]
    assert subprocess.check_output(command, cwd=ROOT, text=True) == "/from the Finder.csv\n"


def test_the_window_opens_and_quits(open_and_quit):
    open_and_quit(sys.executable, "-m", "pcaview", "iris", PYTHONPATH=str(ROOT))


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb-run")
def test_an_x_server_that_has_gone(cli):
    find = ["xvfb-run", "--auto-servernum", "--server-num=81", "printenv", "DISPLAY"]
    gone = subprocess.check_output(find, text=True).strip()
    said = cli(status=2, **NO_DISPLAY | {"DISPLAY": gone}).stderr
    assert f"“{gone}” does not answer" in said and len(said.splitlines()) == 1
