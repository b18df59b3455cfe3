"""Frames of rotating, panning and zooming with every point drawn, beside ScatterPlotItem."""

import time
from collections.abc import Callable
from itertools import count

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEventLoop, QPoint, QPointF, QRectF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.common import heading, line, race, table_file, verdict
from benchmarks.window import open_window
from pcaview.core.projection_plane import camera
from pcaview.lessons.catalogue import LESSONS
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.axes.view_box import add_bare_plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.layer import PointLayer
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


def layers(snapshot: Snapshot) -> tuple[float, float]:
    """The two point layers alone, in widgets of one size."""
    points, style = snapshot.components.points((0, 1, 2)), PointStyle(snapshot.mapping)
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
    assert snapshot.mapping.groups
    brushes = np.array([pg.mkBrush(color) for color in "rgb"])[snapshot.mapping.groups.codes]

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
        widget.hide()
    return times[0], times[1]


def rates(app: Driver, move: Callable[[int], None]) -> tuple[float, float]:
    """Under a mouse that never rests: new frames a second, and those with new points."""
    board, loop, moves = app.board, QEventLoop(), count()
    layer, changes = app.items(PointLayer)[-1], np.zeros(2)
    last: tuple[object, object] = None, None

    def note() -> None:
        nonlocal last, changes
        now = layer.shown, layer.raster or layer.shown
        changes += [new is not old for new, old in zip(now, last, strict=True)]
        last = now

    mouse = QTimer(interval=4, timerType=Qt.TimerType.PreciseTimer)
    mouse.timeout.connect(lambda: move(next(moves)))
    board.painted.connect(note)
    mouse.start()
    start = time.perf_counter()
    QTimer.singleShot(2000, loop.quit)
    loop.exec()
    mouse.stop()
    board.painted.disconnect(note)
    drawn, redrawn = changes / (time.perf_counter() - start)
    return drawn, redrawn


def gestures(app: Driver) -> dict[str, tuple[float, float]]:
    viewport, found = app.board.viewport(), {}

    def drag(moves: int) -> None:
        offset = QPoint(abs(moves % 240 - 120), abs(moves % 74 - 37))
        QTest.mouseMove(viewport, start.toPoint() + offset)

    for name, view, plot in (("Rotating", "3d", "3d"), ("Panning", "overview", "map")):
        start = app.tab(view).board.handle(plot).region.topLeft() + QPointF(20, 20)
        QTest.mousePress(viewport, LEFT, PLAIN, start.toPoint())
        found[name] = rates(app, drag)
        QTest.mouseRelease(viewport, LEFT, PLAIN, start.toPoint())
    found["Zooming"] = rates(app, lambda moves: app.turn_wheel("map", 1 if moves % 14 < 7 else -1))
    # While the cloud rotates, a frame shows nothing new until its points are redrawn.
    return found | {"Rotating": (found["Rotating"][1],) * 2}


def slowest_step(app: Driver, name: str) -> float:
    """The slowest of a lesson's moving steps, on a projector."""
    show, times = app.act(f"lesson {name}").window.lesson_page.slide_show, []
    for _ in show.slides:
        if show.can_play:
            show.play()
            times.append(frame_time(lambda _: app.board.viewport().repaint(), 0.5))
        show.go(1)
    return max(times)


def main() -> None:
    app, views = open_window(), {}
    heading("One frame, every point", "pcaview", "`ScatterPlotItem`", "Speed-up", "Target")
    for rows, target in TARGETS.items():
        views[rows] = gestures(app.open(table_file(rows, 20)))
        race(f"{rows:,} points", *layers(app.snapshot), target)
    views[10_000_000] = gestures(app.open(table_file(10_000_000, 20)))

    app.open("penguins").act("animate").act("present").window.presenter.audience.resize(1280, 720)
    lessons = {name: slowest_step(app, name) for name in LESSONS}
    heading("Frames a second", "On screen", "With every point redrawn", "Target")
    slowest = max(lessons, key=lessons.__getitem__)
    for rows, found in views.items():
        for name, (drawn, redrawn) in found.items():
            target = 20 if rows > 1e6 else 60
            met = verdict(str(target), drawn >= target)
            line(f"{name} {rows:,} points", f"{drawn:.0f}", f"{redrawn:.0f}", met)
    rate = 1 / lessons[slowest]
    line(
        f"The slowest lesson, `{slowest}`", f"{rate:.0f}", f"{rate:.0f}", verdict("60", rate >= 60)
    )
    app.close()


if __name__ == "__main__":
    main()
