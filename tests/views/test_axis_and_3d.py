import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPointF, Qt


def test_dragging_the_line_changes_what_is_kept(app):
    view = app.open("houses", "axis").view.view
    assert "Explained 50.0%" in app.texts()
    app.drag(("line", 1), view.pixel(1.5, 0.5), view.pixel(1.5, 1.5))
    assert math.degrees(app.scene.axis.angle) == pytest.approx(45, abs=0.5)
    assert "Explained 93.4% Residual 6.6%" in app.texts()
    assert app.act("undo").scene.axis.angle == 0


def test_find_pc1_glides_to_the_answer(app, qtbot):
    app.open("cloud", "axis").act("animate")
    angles = []
    app.board.painted.connect(lambda: angles.append(app.view.angle))
    app.press("Find PC1")
    qtbot.waitUntil(lambda: abs(angles[-1] - math.atan2(0.564, 0.826)) < 1e-3)
    assert angles[0] < 0.3
    assert "Explained 94.6%" in app.texts()


def test_the_curve_turns_the_line_by_mouse_and_keyboard(app):
    app.open("houses", "axis").drag("angle", app.place("angle") + QPointF(60, 0))
    dragged = app.scene.axis.angle
    assert dragged > 0.3
    app.board.setFocus()
    assert app.key(Qt.Key.Key_Up).scene.axis.angle != dragged


def test_a_dragged_point_turns_pc1_and_leaves_the_table_alone(app):
    view = app.open("houses", "axis").view.view
    numbers, pca = app.snapshot.table.numbers.copy(), app.snapshot.analysis.pca
    app.press("Find PC1").drag(
        view.pixel(*app.view.pair.points[:, 2].tolist()), view.pixel(2.2, -0.5)
    )
    points = app.view.pair.points
    assert_allclose(points[:, 2], [2.2, -0.5], atol=0.02)
    best = np.linalg.eigh(np.cov(points))[1][:, -1]
    assert abs(best @ [math.cos(app.view.angle), math.sin(app.view.angle)]) == pytest.approx(1)
    assert abs(math.degrees(app.view.angle) - 45) > 2
    assert (app.snapshot.table.numbers == numbers).all()
    assert app.snapshot.analysis.pca is pca
    assert math.degrees(app.press("Restore points").view.angle) == pytest.approx(45)


def test_any_two_columns_can_be_chosen(app):
    app.open("iris", "axis").choose("x_feature", "petal length").choose("y_feature", "petal width")
    assert "Explained 98.1%" in app.press("Find PC1").texts()
    assert app.choose("x_feature", "petal width").snapshot.pair == (3, 2)


def test_dragging_turns_the_3d_view_and_the_wheel_zooms(app):
    before = app.open("iris", "3d").view.drawn
    picture = app.board.grab().toImage()
    after = app.drag("3d", app.place("3d") + QPointF(120, -40)).view.drawn
    assert_allclose(after @ after.T, np.eye(3), atol=1e-12)
    # What was nearest the eye has gone with the hand: right, and up.
    assert (after[:2] @ before[2] > 0.1).all()
    assert app.board.grab().toImage() != picture
    *_, bottom, top = app.wheel("3d", 2).scene.zoom["3d"]
    assert top - bottom == pytest.approx(1 / 1.44)
    assert_allclose(app.act("undo").view.drawn, before)


def test_spin_stops_where_it_is(app, qtbot):
    start = app.open("iris", "3d").view.drawn
    app.press("Spin")
    qtbot.waitUntil(lambda: np.abs(app.view.drawn - start).max() > 0.02)
    assert app.press("Spin").scene.scatter_3d.camera[0] > -0.59


def test_three_columns_flatten_onto_their_plane(app):
    app.open("plane", "3d").press("Original features")
    assert "The plane explains 99.8%" in app.texts()
    x, y, z = app.snapshot.analysis.pca.components[2]
    assert np.linalg.norm(app.view.drawn @ [x, z, -y]) == pytest.approx(1)
    assert_allclose(app.press("Project to 2D").view.drawn @ [x, z, -y], 0, atol=1e-12)


@pytest.mark.slow
def test_thousands_of_frames_can_be_painted(app):
    """PySide6 6.12.0 aborted after some 230."""
    painted = []
    app.open("iris", "3d").press("Spin").board.painted.connect(lambda: painted.append(1))
    for _ in range(3000):
        app.board.viewport().repaint()
    assert len(painted) == 3000
