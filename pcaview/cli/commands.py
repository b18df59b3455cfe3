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
from pathlib import Path
from time import monotonic

from pcaview.cli import summary
from pcaview.cli.arguments import parse
from pcaview.cli.document import first_document, snapshot_of
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.new_row_diagnostics import snapshot_of_new_rows
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted
from pcaview.ui.system import load_qt


def window(options: Namespace) -> int:
    load_qt(display=True)
    _load_reader()
    from pcaview.ui.app import run

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop never lets Python's handler run
    lesson, present = getattr(options, "name", None), options.present
    return run(lambda: snapshot_of(options), first_document(options), lesson, present)


def lesson(options: Namespace) -> int:
    if options.slide and not options.output:
        raise UserError("--slide needs a file to write, such as -o slide.png.")
    if options.output and (options.present or not options.name):
        raise UserError("-o needs the name of a lesson, and cannot be used with --present.")
    load_qt(display=bool(options.name or options.present) and not options.output)
    from pcaview.lessons.catalogue import LESSONS

    names = list(LESSONS)
    if not (options.name or options.present):
        for number, (name, each) in enumerate(LESSONS.items(), 1):
            print(f"{number:2}  {name:20}{each.question}")
        return 0
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    name = numbered.get(options.name or "1", options.name)
    if name not in LESSONS:
        raise UserError(f"There is no lesson called “{name}”. `pcaview lesson` lists them.")
    if options.output:
        _write_lesson(name, options.slide, options.output)
        return 0
    return window(Namespace(**vars(parse([])) | {"name": name, "present": options.present}))


def analyze(options: Namespace) -> None:
    from pcaview.export import tables
    from pcaview.export.delimited import write_csv
    from pcaview.export.files import same_file

    def check_outputs() -> None:
        if options.scores and options.loadings and same_file(options.scores, options.loadings):
            raise UserError(
                "The scores and the loadings would go to the same file. Name two files."
            )

    check_outputs()
    for path in filter(None, (options.scores, options.loadings)):
        if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise UserError(f"“{path.name}” would hold CSV. `pcaview tables` writes a workbook.")
    with _progress_bar():
        snapshot = snapshot_of(options)
        scored = snapshot_of_new_rows(snapshot) if options.apply else snapshot
        for path, make in ((options.scores, tables.scores), (options.loadings, tables.loadings)):
            if path:
                check_outputs()  # a disk that ignores case shows it only once the first file exists
                write_csv(snapshot, make(scored), path)
        text = (
            json.dumps(summary.as_object(snapshot)) if options.json else summary.as_text(snapshot)
        )
    print(text)


def plot(options: Namespace) -> None:
    with _drawing(options) as reading:
        from pcaview.export.figure import save_figure
        from pcaview.export.panels import figure_of, pins_of, tall_enough
        from pcaview.export.rendering import PAGE_SIZES
        from pcaview.plotting.theme import DARK, LIGHT

        if options.size in PAGE_SIZES:
            paper = PAGE_SIZES[options.size]
            paper = paper if options.size == "slide" else tall_enough(paper, len(options.panels))
        else:
            paper = replace(PAGE_SIZES["page"], width=options.size[0], height=options.size[1])
        if animated := options.output.suffix.lower() == ".gif":
            from pcaview.export.animation import gif_size, save_animation

            paper = gif_size(paper)
        pins = pins_of((snapshot := reading.result()).document)
        if any(isinstance(it, int) and it >= len(pins) for it in options.panels):
            raise UserError(f"That pin does not exist. The source has {counted(len(pins), 'pin')}.")
        panels = [pins[it] if isinstance(it, int) else it for it in options.panels]
        (save_animation if animated else save_figure)(
            figure_of(snapshot, panels, not options.no_caption),
            options.output,
            replace(paper, dpi=options.dpi or paper.dpi),
            DARK if options.theme == "dark" else LIGHT,
        )


def tables(options: Namespace) -> None:
    from pcaview.export.tables import save_tables

    with _progress_bar():
        warning = save_tables(snapshot_of(options), options.output, options.table)
    if warning:
        print(f"pcaview: {warning}", file=sys.stderr)


def report(options: Namespace) -> None:
    with _drawing(options) as reading:
        from pcaview.export.report import save_report

        if options.pins:
            from pcaview.export.teaching.handouts import save_pins_handout

        (save_pins_handout if options.pins else save_report)(reading.result(), options.output)


def script(options: Namespace) -> None:
    from pcaview.export.script import save_script

    with _progress_bar():
        remark = save_script(snapshot_of(options), options.output)
    if remark:
        print(remark)


def save(options: Namespace) -> None:
    from pcaview.export.files import save_project

    with _progress_bar():
        save_project(snapshot_of(options), options.output)


def launcher(options: Namespace) -> None:
    from pcaview.ui.launcher import set_added

    print(set_added(not options.remove))


def _write_lesson(name: str, slide: int | None, path: Path) -> None:
    from PySide6.QtWidgets import QApplication

    from pcaview.export.teaching.handouts import save_lesson_handout
    from pcaview.export.teaching.slides import save_lesson_slide

    _application = QApplication(["pcaview"])
    with _progress_bar():
        if slide:
            save_lesson_slide(name, slide, path)
        else:
            save_lesson_handout(name, path)


def _load_reader() -> None:
    """Imports hold the GIL and reading does not, so the rest can load while a file is read."""
    import pcaview.data.load  # noqa: F401


@contextmanager
def _drawing(options: Namespace) -> Iterator[Future[Snapshot]]:
    """Starts Qt, with no display, while the table is read."""
    _load_reader()
    with _progress_bar(), ThreadPoolExecutor(1) as pool:
        reading = pool.submit(copy_context().run, snapshot_of, options)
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
