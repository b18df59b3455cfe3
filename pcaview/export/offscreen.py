"""Records a drawing for a file. It uses the same items as the window, in a hidden view."""

import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, TypeVar

import pyqtgraph as pg
from PySide6.QtCore import QCoreApplication, QRectF, QThread, QTimer
from PySide6.QtGui import QPainter

from pcaview.live.cached_result import Outcome
from pcaview.live.worker import wait_for
from pcaview.live.workspace import Workspace
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.canvas import Canvas, Drawing, Pending
from pcaview.plotting.rendering.item_pool import ItemPool
from pcaview.plotting.rendering.recording import PaintCommand, RecordingDevice
from pcaview.plotting.theme import Theme
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError

T = TypeVar("T")

_LARGEST = 8000  # pixels of the hidden view. pyqtgraph leaves out what lies beyond it


class ExportWorkspace(Workspace):
    """One Snapshot. A drawing's cached results are computed by the thread that wants the file."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot, inline=True)
        self._results: list[tuple[str, object, Hashable, Any]] = []
        self._used: set[int] = set()

    def cached(
        self, name: str, basis: object, key: Hashable, work: Callable[[], T], *_: Any, **__: Any
    ) -> Outcome[T]:
        for at, (old_name, old_basis, old_key, value) in enumerate(self._results):
            if name == old_name and basis is old_basis and key == old_key:
                self._used.add(at)
                return Outcome(value)
        raise Pending(work=lambda: self._results.append((name, basis, key, work())))

    def forget_unused(self) -> None:
        """Keep only the results that were asked for since the last call."""
        self._results, self._used = [self._results[at] for at in self._used], set()


def record_drawing(draw: Drawing, area: QRectF, theme: Theme) -> list[PaintCommand]:
    """On any thread. Only the items are arranged on the GUI thread, as Qt demands."""
    while True:
        try:
            return on_gui_thread(partial(_record, draw, area, theme))
        except Pending as pending:
            (pending.work or partial(_wait, str(pending)))()


def _wait(failure: str) -> None:
    """For a slide on screen, whose own Workspace has already begun the work."""
    if failure:
        raise UserError(failure)
    progress.report("Drawing")
    if QThread.isMainThread():
        QCoreApplication.processEvents()
    time.sleep(0.02)


@contextmanager
def rehearsal(like: Canvas) -> Iterator[Canvas]:
    """A canvas that is never painted, to learn what a drawing has and where it goes."""
    _, items = _hidden_view("rehearsal")
    try:
        yield Canvas(items.begin(), like.theme, style=like.style, footnotes=[], legends=[])
    finally:
        items.begin().end()


def _record(draw: Drawing, area: QRectF, theme: Theme) -> list[PaintCommand]:
    view, items = _hidden_view("recording")
    canvas, device = Canvas(items.begin(), theme), RecordingDevice(view)
    try:
        draw(canvas, area)
        canvas.finish()
        view.scene().prepareForPaint()
        with QPainter(device) as painter:
            view.scene().render(painter, area, area)
        return device.engine.commands
    finally:
        items.begin().end()


@cache
def _hidden_view(_purpose: str) -> tuple[pg.GraphicsView, ItemPool]:
    view = pg.GraphicsView(background=None)
    view.resize(_LARGEST, _LARGEST)
    view.resizeEvent(None)
    return view, ItemPool(view.addItem)


def on_gui_thread(work: Callable[[], T]) -> T:
    if QThread.isMainThread():
        return work()
    result: Future[T] = Future()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

    application = QCoreApplication.instance()
    assert application
    QTimer.singleShot(0, application, run)
    try:
        return wait_for(result, "Drawing")
    finally:
        result.cancel()
