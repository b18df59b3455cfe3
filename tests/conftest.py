import gc
import os
import subprocess
import sys
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True, scope="session")
def _own_home(tmp_path_factory):
    """No test, nor any process that it starts, touches the user's settings."""
    home = str(tmp_path_factory.mktemp("home"))
    os.environ.update(dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"), home))


@pytest.fixture
def settings(tmp_path):
    from PySide6.QtCore import QSettings

    return QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)


@pytest.fixture
def app(qtbot, settings):
    """The window, with nothing open yet."""
    from tests.driver import Driver

    gc.disable()  # as in the product: a collection on a worker would destroy Qt's objects there
    driver = Driver(settings)
    yield driver
    driver.close()
    gc.collect(1)


@pytest.fixture
def penguins(app):
    return app.open("penguins")


@pytest.fixture
def cli(tmp_path):
    """Run the command line as a process, in the test's own folder."""

    def run(*arguments, status=0, **environment):
        root = {"PYTHONPATH": str(Path(__file__).parents[1])}
        settings = {k: v for k, v in (os.environ | root | environment).items() if v is not None}
        command = [sys.executable, "-m", "pcaview", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, env=settings, capture_output=True, encoding="utf-8", timeout=300
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
