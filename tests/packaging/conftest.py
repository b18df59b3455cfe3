import os
import shutil
import subprocess

import pytest

_OPEN_AND_QUIT = """
timeout 60 "$@" &
window=$(timeout 60 xdotool search --sync --onlyvisible --name 'Iris.*pcaview') || exit 9
xdotool windowfocus --sync "$window" sleep 0.3 key ctrl+q
wait $!
"""


@pytest.fixture
def open_and_quit(tmp_path):
    """On a real X server, a command must show Iris, end at Ctrl+Q, and say nothing."""
    if not (shutil.which("xvfb-run") and shutil.which("xdotool")):
        pytest.skip("needs xvfb-run and xdotool")

    def run(*command, **environment):
        screen = ["xvfb-run", "--auto-servernum", "--server-num=81"]
        homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_STATE_HOME"), str(tmp_path))
        done = subprocess.run(
            [*screen, "sh", "-c", _OPEN_AND_QUIT, "sh", *command],
            cwd=tmp_path,
            env=os.environ | homes | {"QT_QPA_PLATFORM": "xcb", "LC_ALL": "C.UTF-8"} | environment,
            capture_output=True,
            text=True,
        )
        assert (done.returncode, done.stdout + done.stderr) == (0, "")

    return run
