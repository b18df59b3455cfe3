"""One function a command. Each imports only what it needs: start-up is most of a small job."""

import json
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from time import monotonic

from pcaview.cli import summary
from pcaview.cli.choices import first_document, frame_of
from pcaview.core import progress
from pcaview.ui.system import load_qt


def window(options: Namespace) -> int:
    load_qt(display=True)
    from pcaview.ui.app import run

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop never lets Python's handler run
    return run(lambda: frame_of(options), first_document(options))


def analyze(options: Namespace) -> None:
    from pcaview.export import tables

    with _progress_bar():
        frame = frame_of(options)
        for path, make in ((options.scores, tables.scores), (options.loadings, tables.loadings)):
            if path:
                tables.write_csv(frame, make(frame), path)
        text = json.dumps(summary.as_object(frame)) if options.json else summary.as_text(frame)
    print(text)


def plot(options: Namespace) -> None:
    with _progress_bar(), ThreadPoolExecutor(1) as pool:
        reading = pool.submit(copy_context().run, frame_of, options)
        load_qt(display=False)
        from PySide6.QtGui import QGuiApplication

        from pcaview.canvas.theme import DARK, LIGHT
        from pcaview.export.figure import save_figure

        _application = QGuiApplication(["pcaview"])
        save_figure(reading.result(), options.output, DARK if options.theme == "dark" else LIGHT)


@contextmanager
def _progress_bar() -> Iterator[None]:
    """On a terminal, once the work has taken long enough to need one."""
    due = monotonic() + 0.7

    def draw(doing: str, fraction: float | None) -> None:
        nonlocal due
        if monotonic() > due:
            due, done = monotonic() + 0.1, round(24 * min(max(fraction or 0, 0), 1))
            line = f"[{'#' * done:.<24}] {doing}"
            print(f"{line:60}", end="\r", file=sys.stderr, flush=True)

    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    try:
        with progress.watched_by(draw):
            yield
    finally:
        print(" " * 60, end="\r", file=sys.stderr, flush=True)
