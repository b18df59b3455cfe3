"""The real window, with a stopwatch on it."""

import math
import os
import time
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.common import FOLDER
from pcaview.ui.app import favour_this_thread, warm_up
from tests.driver import Driver

STALL = 0.1


def open_window() -> Driver:
    FOLDER.mkdir(exist_ok=True)
    os.environ["XDG_STATE_HOME"] = str(FOLDER)
    if not QApplication.instance():
        QApplication([]).setStyle("fusion")
    settings = QSettings(str(FOLDER / "settings.ini"), QSettings.Format.IniFormat)
    settings.clear()
    app = Driver(settings, (1440, 900)).open("penguins")
    favour_this_thread(app.workspace)
    warm_up(app.workspace)
    return app.settle()


def cell(seconds: float, stall: float, limit: float = math.inf) -> str:
    marks = ["**" * over for over in (seconds > limit, stall > STALL)]
    return "{0}{2:,.0f}{0} / {1}{3:.0f}{1}".format(*marks, 1000 * seconds, 1000 * stall)


def timed(app: Driver, action: Callable[[], object]) -> tuple[float, float]:
    """Seconds until all the work is done and painted, and the GUI thread's longest stall."""
    beats, loop, idle = [time.perf_counter()], QEventLoop(), 0

    def beat() -> None:
        nonlocal idle
        QApplication.sendPostedEvents()  # or a paint that is due could still be waiting
        beats.append(time.perf_counter())
        idle = 0 if app.busy_worker else idle + 1
        if idle == 3:  # a paint can ask for more work
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(beat)
    timer.start()
    action()
    loop.exec()
    timer.stop()
    assert not app.error, app.error
    return beats[-1] - beats[0], max(b - a for a, b in pairwise(beats))
