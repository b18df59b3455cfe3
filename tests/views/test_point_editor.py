import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from pcaview.export.figure import Figure
from pcaview.export.files import save_project
from pcaview.export.rendering import PAGE_SIZES, as_svg
from pcaview.model.project import read_project
from pcaview.plotting.points.layer import PointLayer

RIGHT = Qt.MouseButton.RightButton


@pytest.fixture
def houses(app):
    return app.open("houses", "axis")


def test_a_click_adds_a_point_to_the_fit_and_another_removes_it(houses):
    before, view = houses.view.pair, houses.view.view
    at = QPointF(view.pixel(1.5, -1.5).toPoint())
    points = np.column_stack([before.points, view.data(at)])
    assert np.allclose(houses.click(at).view.pair.covariance, np.cov(points), atol=1e-5)
    assert houses.drag(("added", 0), at - QPointF(0, 40)).view.pair.added[0][1] > -1.4
    assert np.allclose(houses.click(("added", 0)).view.pair.covariance, before.covariance)
    assert len(houses.act("undo").scene.axis.added) == 1 and houses.snapshot.table.rows == 10


def test_a_right_click_removes_a_row_but_not_the_last_three(houses):
    points, view = houses.view.pair.points, houses.view.view
    houses.click(view.pixel(*points[:, 0].tolist()), button=RIGHT)
    assert np.allclose(houses.view.pair.covariance, np.cov(points[:, 1:]), atol=1e-5)
    assert not any(each.shown.style.visible[0] for each in houses.items(PointLayer))
    for point in points.T.tolist():
        houses.click(view.pixel(*point), button=RIGHT)
    assert houses.view.pair.fitted.shape[1] == 3
    assert houses.press("Restore points").view.pair.fitted.shape[1] == 10


def test_clearing_a_selection_or_resetting_the_zoom_adds_nothing(houses):
    view = houses.view.view
    empty = view.pixel(1, -1)
    assert houses.click(view.pixel(*houses.view.pair.points[:, 0].tolist())).scene.selection
    assert not houses.click(empty).scene.selection
    houses.wheel("axis", 1).click(empty).double_click(empty)
    assert not houses.scene.axis.added and not houses.scene.zoom


def test_the_experiment_is_saved_with_the_project(houses, tmp_path):
    view = houses.view.view
    houses.click(view.pixel(*houses.view.pair.points[:, 2].tolist()), button=RIGHT)
    save_project(houses.click(view.pixel(1, -1)).snapshot, tmp_path / "p.pcaview")
    scene = read_project(tmp_path / "p.pcaview").scene
    assert (scene.axis.added, scene.axis.removed) == (
        houses.scene.axis.added,
        {2},
    ) and scene.axis.added


def test_the_rotated_panel_shows_the_scores_and_shares_the_selection(houses):
    rotated = houses.press("Find PC1").items(PointLayer)[-1].shown
    scores = houses.snapshot.components.scores(2).T
    assert np.allclose(np.abs(rotated.points[:]), np.abs(scores), atol=1e-5)
    at = rotated.view.pixel(*rotated.points[[4]][:, 0].tolist())
    assert houses.click(at).scene.selection.rows.tolist() == [4]


def test_a_class_sees_the_histogram_and_the_curve(houses):
    texts = houses.act("present").texts()
    assert "Projections" in texts and "Explained variance" in texts


def test_an_added_point_stays_in_sight_and_is_declared_in_any_figure(houses):
    view = houses.wheel("axis", -6).view.view
    houses.click(view.pixel(0.9 * view.right, 1)).press("Reset zoom")
    assert houses.view.view.right > houses.view.pair.added[0][0] > 4
    assert b"This is an experiment, with 1" in as_svg(
        PAGE_SIZES["column"], Figure(houses.snapshot).draw
    )
