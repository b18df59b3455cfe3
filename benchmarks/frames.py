"""Frames of rotating, panning and zooming with every point drawn, beside ScatterPlotItem."""

import math
import time
from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEventLoop, QPoint, QPointF, QRectF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.common import duration, heading, line, race, table_file, verdict
from benchmarks.window import open_window
from pcaview.core.steering import camera
from pcaview.lessons.catalogue import LESSONS
from pcaview.model.frame import Frame
from pcaview.plotting.axes import add_bare_plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.style import PointStyle
from pcaview.plotting.widget import PlotWidget
from tests.driver import LEFT, PLAIN, Driver

TARGETS = {2000: 1, 100_000: 15, 1_000_000: 80}


def frame_time(draw: Callable[[float], object], seconds: float = 1.5) -> float:
    """The median."""
    times, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end or len(times) < 4:
        start = time.perf_counter()
        draw(len(times) / 50)
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def finish(busy: Callable[[], object]) -> None:
    """Until the frame is painted. A large table's points are rasterised on a worker first."""
    QApplication.processEvents()
    while busy():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()


def layers(frame: Frame) -> tuple[float, float]:
    """The two point layers alone, in widgets of one size."""
    points, style = frame.components.points((0, 1, 2)), PointStyle(frame.marks)
    reach, turn = float(np.abs(points).max()), [0.0]

    def draw(canvas: Canvas, area: QRectF) -> None:
        plot = add_bare_plot(canvas, "", area, (-reach, reach, -reach, reach), equal=True)
        plot.points(Points(points, camera(turn[0], 0.4)), style)

    board, plot, item = PlotWidget(draw), pg.PlotWidget(), pg.ScatterPlotItem(size=5, pen=None)
    plot.addItem(item)
    plot.hideAxis("left")
    plot.hideAxis("bottom")
    plot.setAspectLocked()
    plot.setRange(xRange=(-reach, reach), yRange=(-reach, reach))
    assert frame.marks.groups
    brushes = np.array([pg.mkBrush(color) for color in "rgb"])[frame.marks.groups.codes]

    def ours(angle: float) -> None:
        turn[0] = angle
        board.refresh()
        finish(lambda: board.rasteriser.busy)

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


def gestures(app: Driver) -> dict[str, float]:
    """Each frame lasts from the mouse event until all the points are painted in their places."""
    viewport, times = app.board.viewport(), {}

    def drag(progress: float) -> None:
        offset = QPointF(120 * math.sin(progress), 40 * math.sin(3 * progress))
        QTest.mouseMove(viewport, (start + offset).toPoint() + QPoint(round(50 * progress) % 2, 0))
        finish(lambda: app.at_work)

    def scroll(progress: float) -> None:
        app.turn_wheel(start, (-1) ** round(50 * progress))
        finish(lambda: app.at_work)

    for name, view, plot in (("Rotating", "3d", "3d"), ("Panning", "overview", "map")):
        area = app.tab(view).board.handle(plot).region
        start = area.topLeft() + QPointF(140, 60)
        QTest.mousePress(viewport, LEFT, PLAIN, start.toPoint())
        QTest.mouseMove(viewport, start.toPoint() + QPoint(10, 10))
        times[name] = frame_time(drag)
        QTest.mouseRelease(viewport, LEFT, PLAIN, start.toPoint())
    return times | {"Zooming": frame_time(scroll)}


def slowest_step(app: Driver, name: str) -> float:
    """The slowest of a lesson's moving steps, on a projector."""
    player, times = app.act(f"lesson {name}").window.classroom.player, []
    for _ in player.steps:
        if player.can_play:
            player.play()
            times.append(frame_time(lambda _: app.board.viewport().repaint(), 0.5))
        player.go(1)
    return max(times)


def main() -> None:
    app, views = open_window(), {}
    heading("One frame, every point", "pcaview", "`ScatterPlotItem`", "Speed-up", "Target")
    for rows, target in TARGETS.items():
        views[rows] = gestures(app.open(table_file(rows, 20)))
        race(f"{rows:,} points", *layers(app.frame), target)
    views[10_000_000] = gestures(app.open(table_file(10_000_000, 20)))

    app.open("penguins").act("animate").act("present").window.presenter.audience.resize(1280, 720)
    lessons = {name: slowest_step(app, name) for name in LESSONS}
    heading("The whole window", "One frame", "Frames a second", "Target")
    slowest = max(lessons, key=lessons.__getitem__)
    rows_ = [
        (f"{name} {rows:,} points", each, 20 if rows > 1e6 else 60)
        for rows, times in views.items()
        for name, each in times.items()
    ]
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
