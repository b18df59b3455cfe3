"""One frame of turning in 3D with every point drawn, beside pyqtgraph's scatter plot."""

import time
from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEventLoop, QRectF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.common import duration, heading, line, race, table_file, verdict
from benchmarks.window import open_window
from pcaview.canvas.axes import Viewport
from pcaview.canvas.board import Board
from pcaview.canvas.canvas import Canvas
from pcaview.canvas.cloud import Cloud, Looks
from pcaview.core.steering import camera
from pcaview.lessons.catalogue import LESSONS
from pcaview.live.workspace import Step
from pcaview.model.frame import Frame
from tests.driver import Driver

TARGETS = {2000: 1, 100_000: 15, 1_000_000: 80}


def frame_time(draw: Callable[[float], object], seconds: float = 1.5) -> float:
    """The median."""
    times, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end or len(times) < 4:
        start = time.perf_counter()
        draw(len(times) / 50)
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def layers(frame: Frame) -> tuple[float, float]:
    """The two point layers alone, in widgets of one size."""
    points, looks, cloud = frame.components.points((0, 1, 2)), Looks(frame.marks), Cloud()
    reach, turn = float(np.abs(points).max()), [0.0]

    def draw(canvas: Canvas, area: QRectF) -> None:
        view = Viewport.fitting(area, (-reach, reach, -reach, reach), equal=True)
        cloud.draw(canvas, view, points, looks, camera(turn[0], 0.4))

    board, plot, item = Board(draw), pg.PlotWidget(), pg.ScatterPlotItem(size=5, pen=None)
    plot.addItem(item)
    plot.hideAxis("left")
    plot.hideAxis("bottom")
    plot.setAspectLocked()
    plot.setRange(xRange=(-reach, reach), yRange=(-reach, reach))
    assert frame.marks.groups
    brushes = np.array([pg.mkBrush(color) for color in "rgb"])[frame.marks.groups.codes]

    def ours(angle: float) -> None:
        turn[0] = angle
        board.repaint()

    def theirs(angle: float) -> None:
        item.setData(*camera(angle, 0.4)[:2] @ points, brush=brushes)
        plot.viewport().repaint()

    times = []
    for widget, step in ((board, ours), (plot, theirs)):
        widget.resize(800, 600)
        widget.show()
        QTest.qWaitForWindowExposed(widget)
        times.append(frame_time(step))
        widget.close()
    return times[0], times[1]


def whole_view(app: Driver) -> float:
    def turn(angle: float) -> None:
        app.workspace.show(Step.MOVING, camera=(angle, 0.4))
        QApplication.processEvents()
        while app.at_work:  # a large table's picture is drawn on a worker, and then shown
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()

    return frame_time(turn)


def slowest_step(app: Driver, name: str) -> float:
    """The slowest of a lesson's moving steps, on a projector."""
    player, times = app.act(f"lesson {name}").window.classroom.player, []
    for _ in player.steps:
        if player.can_play:
            player.play()
            times.append(frame_time(lambda _: app.board.repaint(), 0.5))
        player.go(1)
    return max(times)


def main() -> None:
    app, views = open_window(), {}
    heading("One frame, every point", "pcaview", "`ScatterPlotItem`", "Speed-up", "Target")
    for rows, target in TARGETS.items():
        views[rows] = whole_view(app.open(table_file(rows, 20), "3d"))
        race(f"{rows:,} points", *layers(app.frame), target)
    views[10_000_000] = whole_view(app.open(table_file(10_000_000, 20), "3d"))

    app.open("penguins").act("animate").act("present").window.presenter.audience.resize(1280, 720)
    lessons = {name: slowest_step(app, name) for name in LESSONS}
    heading("The whole window", "One frame", "Frames a second", "Target")
    slowest = max(lessons, key=lessons.__getitem__)
    rows_ = [(f"3D, {rows:,} rows", each, 20 if rows > 1e6 else 60) for rows, each in views.items()]
    for title, seconds, target in (
        *rows_,
        (f"The slowest lesson, `{slowest}`", lessons[slowest], 60),
    ):
        line(
            title,
            duration(seconds),
            f"{1 / seconds:.0f}",
            verdict(str(target), 1 / seconds >= target),
        )
    app.close()


if __name__ == "__main__":
    main()
