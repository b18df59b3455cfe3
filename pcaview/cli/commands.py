"""One function a command. Each imports only what it needs: start-up is most of a small job."""

import json
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import replace
from time import monotonic

from pcaview.cli import summary
from pcaview.cli.arguments import parse
from pcaview.cli.choices import first_document, frame_of
from pcaview.core import progress
from pcaview.core.problem import Problem
from pcaview.model.frame import Frame
from pcaview.model.misfits import frame_of_new_rows
from pcaview.ui.system import load_qt


def window(options: Namespace) -> int:
    load_qt(display=True)
    _load_reader()
    from pcaview.ui.app import run

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop never lets Python's handler run
    lesson, present = getattr(options, "name", None), options.present
    return run(lambda: frame_of(options), first_document(options), lesson, present)


def lesson(options: Namespace) -> int:
    load_qt(display=bool(options.name or options.present))
    from pcaview.lessons.catalogue import LESSONS

    names = list(LESSONS)
    if not (options.name or options.present):
        for number, (name, each) in enumerate(LESSONS.items(), 1):
            print(f"{number:2}  {name:20}{each.question}")
        return 0
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    name = numbered.get(options.name or "1", options.name)
    if name not in LESSONS:
        raise Problem(f"There is no lesson called “{name}”. `pcaview lesson` lists them.")
    return window(Namespace(**vars(parse([])) | {"name": name, "present": options.present}))


def analyze(options: Namespace) -> None:
    from pcaview.export import tables
    from pcaview.export.delimited import write_csv
    from pcaview.export.files import same_file

    def check_outputs() -> None:
        if options.scores and options.loadings and same_file(options.scores, options.loadings):
            raise Problem("The scores and the loadings would go to the same file. Name two files.")

    check_outputs()
    for path in filter(None, (options.scores, options.loadings)):
        if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise Problem(f"“{path.name}” would hold CSV. `pcaview tables` writes a workbook.")
    with _progress_bar():
        frame = frame_of(options)
        scored = frame_of_new_rows(frame) if options.apply else frame
        for path, make in ((options.scores, tables.scores), (options.loadings, tables.loadings)):
            if path:
                check_outputs()  # a disk that ignores case shows it only once the first file exists
                write_csv(frame, make(scored), path)
        text = json.dumps(summary.as_object(frame)) if options.json else summary.as_text(frame)
    print(text)


def plot(options: Namespace) -> None:
    with _drawing(options) as reading:
        from pcaview.export.figure import Figure, save_figure
        from pcaview.export.paper import PAPERS
        from pcaview.plotting.theme import DARK, LIGHT

        if options.size in PAPERS:
            paper = PAPERS[options.size]
        else:
            paper = replace(PAPERS["page"], width=options.size[0], height=options.size[1])
        save_figure(
            Figure(reading.result(), not options.no_caption),
            options.output,
            replace(paper, dpi=options.dpi or paper.dpi),
            DARK if options.theme == "dark" else LIGHT,
        )


def tables(options: Namespace) -> None:
    from pcaview.export.tables import save_tables

    with _progress_bar():
        warning = save_tables(frame_of(options), options.output, options.table)
    if warning:
        print(f"pcaview: {warning}", file=sys.stderr)


def report(options: Namespace) -> None:
    with _drawing(options) as reading:
        from pcaview.export.report import save_report

        save_report(reading.result(), options.output)


def script(options: Namespace) -> None:
    from pcaview.export.script import save_script

    with _progress_bar():
        remark = save_script(frame_of(options), options.output)
    if remark:
        print(remark)


def save(options: Namespace) -> None:
    from pcaview.export.files import save_project

    with _progress_bar():
        save_project(frame_of(options), options.output)


def launcher(options: Namespace) -> None:
    from pcaview.ui.launcher import set_added

    print(set_added(not options.remove))


def _load_reader() -> None:
    """Imports hold the GIL and reading does not, so the rest can load while a file is read."""
    import pcaview.data.load  # noqa: F401


@contextmanager
def _drawing(options: Namespace) -> Iterator[Future[Frame]]:
    """Starts Qt, with no display, while the table is read."""
    _load_reader()
    with _progress_bar(), ThreadPoolExecutor(1) as pool:
        reading = pool.submit(copy_context().run, frame_of, options)
        load_qt(display=False)
        from PySide6.QtWidgets import QApplication

        _application = QApplication(["pcaview"])
        yield reading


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
