"""Starting the window."""

import gc
import sys
from collections.abc import Callable
from importlib import import_module

from PySide6.QtCore import QSettings, QTimer

from pcaview.live.workspace import Workspace
from pcaview.model.document import Document
from pcaview.model.snapshot import Snapshot
from pcaview.ui.application import Application
from pcaview.ui.exception_handler import ExceptionHandler
from pcaview.ui.settings import state_folder


def run(
    work: Callable[[], Snapshot],
    document: Document,
    lesson: str | None = None,
    present: bool = False,
) -> int:
    application = Application()
    exception_handler = ExceptionHandler(state_folder() / "errors.log")
    with exception_handler.catching():
        # The table is read while the rest of the window is still being imported and built.
        workspace = Workspace()
        workspace.begin(work, document)
        from pcaview.ui.window import MainWindow

        window = MainWindow(workspace, QSettings())
        exception_handler.happened.connect(window.report_exception)
        application.handed.connect(workspace.open)
        favour_this_thread(workspace)
        QTimer.singleShot(1500, lambda: warm_up(workspace))
        window.unsaved_work.offer_recovered()
        if not (lesson or present):
            window.welcome.show_at_first_launch()
        window.show()
        if lesson:
            window.lesson_page.open(lesson)
        if present:
            window.present()
        return application.exec()


def warm_up(workspace: Workspace) -> None:
    """Import what the statistics need, once the first plot has had its turn."""
    workspace.run_task("warm up", lambda: import_module("scipy.special"), lambda _: None)


def favour_this_thread(workspace: Workspace) -> None:
    # A paint asks for the GIL dozens of times, and a busy worker makes it wait this long for each.
    sys.setswitchinterval(0.0005)
    # Python's cycle collector, left to run on a worker, would destroy Qt's objects there.
    gc.disable()
    gc.freeze()  # what start-up made is here to stay, and need never be looked through again
    # After activity and not on a beat, so that an idle window never wakes.
    timer = QTimer(workspace, singleShot=True, interval=1000)
    timer.timeout.connect(gc.collect)
    workspace.redraw.connect(lambda: timer.isActive() or timer.start())
