"""A large table's pictures, which are drawn on a worker."""

import threading
from contextlib import contextmanager

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from pcaview.canvas import easel, raster
from pcaview.canvas.handle import Drag, Pointer
from pcaview.model.document import Outline
from pcaview.views.scatter import Scatter
from tests.driver import SHIFT
from tests.export.made import write_table


@pytest.fixture
def large(penguins, monkeypatch):
    monkeypatch.setattr(easel, "MOST_ROWS", 0)
    penguins.workspace.redraw.emit()
    return penguins.settle()


def pixels(app):
    image = app.board.grab().toImage()
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


@contextmanager
def held_up(app, monkeypatch):
    """The worker stops in mid-picture. Gives the Frames that it sees, there and after."""
    reached, released, seen, draw = threading.Event(), threading.Event(), [], Scatter.draw

    def waiting(scatter, *arguments, **options):
        seen.append(scatter.frame)
        reached.set()
        assert released.wait(30)
        seen.append(scatter.frame)
        draw(scatter, *arguments, **options)

    monkeypatch.setattr(Scatter, "draw", waiting)
    app.workspace.redraw.emit()
    app.board.repaint()
    assert reached.wait(30)
    try:
        yield seen
    finally:
        released.set()


@pytest.mark.parametrize("view", ["overview", "3d", "pairs", "rebuild", "outliers", "variance"])
def test_the_picture_is_the_same_either_way(penguins, monkeypatch, view):
    penguins.workspace.show(outline=Outline.DATA)
    direct, keys = pixels(penguins.tab(view)), [each.key for each in penguins.board.handles]
    monkeypatch.setattr(easel, "MOST_ROWS", 0)
    penguins.open("iris").open("penguins").workspace.show(outline=Outline.DATA)
    assert np.abs(pixels(penguins.settle()) - direct).mean() < 0.6  # text is smoothed otherwise
    assert [each.key for each in penguins.board.handles] == keys


def test_no_points_are_rasterised_on_the_windows_thread(app, tmp_path, monkeypatch):
    threads, rasterise = [], raster.rasterise

    def watched(*arguments):
        threads.append(threading.current_thread())
        return rasterise(*arguments)

    monkeypatch.setattr(raster, "rasterise", watched)
    monkeypatch.setattr(easel, "MOST_ROWS", 12_999)
    app.open(write_table(tmp_path / "t.csv", rows=13_000)).tab("3d").tab("axis")
    assert len(threads) >= 3 and threading.main_thread() not in threads


def test_gestures_work_on_it(large):
    at = large.view.view.pixel(*large.frame.components.points((0, 1))[:, 0].tolist())
    assert large.hover(at).title == "Row 1"
    assert large.click(at).scene.selection.rows.tolist() == [0]
    area = large.view.view.area
    corners = area.topRight(), area.bottomRight(), area.bottomLeft()
    large.drag(area.topLeft() + QPointF(3, 3), *corners, held=SHIFT)
    assert len(large.scene.selection) == len(large.frame.rows)


def test_a_key_straight_after_a_lasso_acts_on_it(large):
    area, handle = large.view.view.area, large.board.handle("map")
    path = [area.topLeft(), area.topRight(), area.center()]
    handle.drag(Drag(Pointer(path[0], shift=True), path, done=True))
    chosen = large.scene.selection
    assert chosen and large.act("leave_out").frame.document.recipe.left_out is chosen


def test_a_change_waits_for_no_picture_and_spoils_none(large, monkeypatch):
    before, old = large.frame, pixels(large)
    with held_up(large, monkeypatch) as seen:
        large.workspace.show(axes=(2, 3))
        QApplication.processEvents()
        assert large.frame.axes[:2] == (2, 3) and np.array_equal(pixels(large), old)
    large.settle()
    assert seen[:2] == [before, before] and seen[-1] is large.frame
    assert not np.array_equal(pixels(large), old)


def test_turns_of_the_wheel_add_up_while_it_is_drawn(large, monkeypatch):
    at = large.place("map")
    large.board.handle("map").wheel(at, 3)
    wanted = large.scene.zoom["map"]
    large.act("unzoom")
    with held_up(large, monkeypatch):
        for _ in range(3):
            large.board.handle("map").wheel(at, 1)
    assert large.settle().scene.zoom["map"] == pytest.approx(wanted)


def test_an_old_picture_offers_no_handles(large, monkeypatch):
    with held_up(large, monkeypatch):
        large.window.show_view("3d")
        large.board.repaint()
        assert not large.board.handles
    assert large.settle().board.handle("3d")


def test_a_spin_keeps_moving_and_then_rests(large, qtbot):
    large.tab("3d").window.stage.buttons["Spin"].click()
    angles = set()
    qtbot.waitUntil(lambda: angles.add(large.view.drawn.tobytes()) or len(angles) > 5)
    large.press("Spin")
    qtbot.wait(60)
    with qtbot.assertNotEmitted(large.settle().board.painted, wait=100):
        pass
