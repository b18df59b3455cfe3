"""A large table's pictures, whose points are projected and rasterised on workers."""

import threading
from contextlib import contextmanager

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from pcaview.model.display.points_3d import Points3D
from pcaview.model.document.scene import Scene
from pcaview.model.document.view_states import Outline, ScorePlotState
from pcaview.plotting.interaction.handle import Drag, Pointer
from pcaview.plotting.points import layer, raster
from pcaview.views import base
from pcaview.views.points import scatter
from tests.driver import SHIFT
from tests.export.made import write_table


@pytest.fixture
def large(penguins, monkeypatch):
    monkeypatch.setattr(layer, "MOST_MARKERS", 0)
    monkeypatch.setattr(base, "MOST_ROWS", 0)
    penguins.workspace.redraw.emit()
    return penguins.settle()


def pixels(app):
    image = app.board.grab().toImage()
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


@contextmanager
def held_up(monkeypatch, owner=raster, name="rasterise"):
    """Until the end of the block, a worker that calls this function waits."""
    released, real = threading.Event(), getattr(owner, name)

    def waiting(*arguments):
        assert released.wait(30)
        return real(*arguments)

    monkeypatch.setattr(owner, name, waiting)
    try:
        yield
    finally:
        released.set()


@pytest.mark.parametrize(
    "view", ["overview", "3d", "axis", "pairs", "rebuild", "outliers", "cluster"]
)
def test_the_picture_is_the_same_either_way(penguins, monkeypatch, view):
    penguins.workspace.update(ScorePlotState, outline=Outline.DATA)
    direct, keys = pixels(penguins.tab(view)), [each.key for each in penguins.board.handles]
    monkeypatch.setattr(base, "MOST_ROWS", 0)
    penguins.open("iris").open("penguins").workspace.update(ScorePlotState, outline=Outline.DATA)
    assert np.abs(pixels(penguins.settle()) - direct).mean() < 0.01
    assert [each.key for each in penguins.board.handles] == keys


def test_no_points_are_rasterised_on_the_windows_thread(app, tmp_path, monkeypatch):
    threads, rasterise = [], raster.rasterise

    def watched(*arguments):
        threads.append(threading.current_thread())
        return rasterise(*arguments)

    monkeypatch.setattr(raster, "rasterise", watched)
    app.open(write_table(tmp_path / "t.csv", rows=13_000)).tab("3d").tab("axis")
    assert len(threads) >= 3 and threading.main_thread() not in threads


def test_gestures_work_on_it(large):
    at = large.view.view.pixel(*large.snapshot.components.points((0, 1))[:, 0].tolist())
    assert large.hover(at).title == "Row 1"
    assert large.click(at).scene.selection.rows.tolist() == [0]
    area = large.view.view.area
    corners = area.topRight(), area.bottomRight(), area.bottomLeft()
    large.drag(area.topLeft() + QPointF(3, 3), *corners, held=SHIFT)
    assert len(large.scene.selection) == len(large.snapshot.rows)


def test_a_key_straight_after_a_lasso_acts_on_it(large):
    area, handle = large.view.view.area, large.board.handle("map")
    path = [area.topLeft(), area.topRight(), area.center()]
    handle.drag(Drag(Pointer(path[0], shift=True), path, done=True))
    chosen = large.scene.selection
    assert chosen and large.act("leave_out").snapshot.document.recipe.left_out is chosen


def test_the_last_picture_stays_until_the_next_is_ready(large, monkeypatch):
    old = pixels(large)
    with held_up(monkeypatch, scatter, "plot_bounds"):
        large.workspace.update(Scene, axes=(2, 3))
        QApplication.processEvents()
        assert large.snapshot.axes[:2] == (2, 3) and np.array_equal(pixels(large), old)
    assert "PC4" in large.settle().texts() and not np.array_equal(pixels(large), old)


def test_a_pan_moves_the_last_image_at_once(large, monkeypatch):
    def gentoo():
        red, green, _, _ = pixels(large).reshape(large.board.height(), -1, 4).T[[2, 1, 0, 3]]
        return ((red - green > 80) & (green < 110))[80:, 40:-60]  # inside the axes

    large.workspace.set_options(view="map", arrows=0)
    large.settle()
    # By whole squares of 8 pixels, in which the raster decides which points are isolated.
    moved = np.roll(gentoo(), (-40, 8), axis=(0, 1))
    with held_up(monkeypatch):
        at = large.place("map")
        large.board.handle("map").drag(Drag(Pointer(at), [at, at + QPointF(-40, 8)], done=True))
        assert (gentoo() & moved).sum() > 0.9 * moved.sum() > 200 and large.board.rasteriser.busy
    large.settle()
    assert (gentoo() & moved).sum() > 0.9 * moved.sum()


def test_an_old_picture_offers_no_handles(large, monkeypatch):
    with held_up(monkeypatch, Points3D, "of"):
        large.window.show_view("3d")
        assert large.texts() == "Drawing…" and not large.board.handles
    assert large.settle().board.handle("3d")


def test_a_spin_keeps_moving_and_then_rests(large, qtbot):
    large.tab("3d").window.view_host.buttons["Spin"].click()
    angles = set()
    qtbot.waitUntil(lambda: angles.add(large.view.drawn.tobytes()) or len(angles) > 5)
    large.press("Spin")
    qtbot.wait(60)
    with qtbot.assertNotEmitted(large.settle().board.painted, wait=100):
        pass
