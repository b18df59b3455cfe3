"""Every benchmark, or those named, each in a process of its own: python -m benchmarks [NAME…]"""

import compileall
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.common import FOLDER

SUITES = ("launch", "fitting", "frames", "gestures", "endurance", "reading", "jobs", "exporting")
SUITES += ("lessons", "kinds", "pictures")
SUITES += ("bundle",) * Path("dist/pcaview").is_dir()  # it needs a build

compileall.compile_dir("pcaview", quiet=1)
screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24"]
homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_STATE_HOME"), str(FOLDER))
for suite in sys.argv[1:] or SUITES:
    command = [*screen, sys.executable, "-m", f"benchmarks.{suite}"]
    subprocess.run(command, check=True, env=os.environ | homes | {"QT_QPA_PLATFORM": "xcb"})
