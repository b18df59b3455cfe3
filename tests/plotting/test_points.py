import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from pcaview.data.table import Role, Table
from pcaview.model.display.point_mapping import point_mapping
from pcaview.plotting.axes.viewport import Viewport
from pcaview.plotting.points import raster
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.layer import MOST_MARKERS, PointSet
from pcaview.plotting.points.style import PointStyle
from pcaview.plotting.theme import LIGHT

pytestmark = pytest.mark.usefixtures("qapp")


def painted(points, names, **masks):
    """Red, green and blue of each pixel. The first group is blue and the second orange."""
    texts = {"g": np.array(names, object)}
    table = Table("", ("g",), np.empty((len(names), 0)), {}, texts, {"g": Role.GROUP}, {})
    style = PointStyle(point_mapping(table, np.arange(len(names)), "g", True, "", ""), **masks)
    pixels = np.full((200, 200, 4), 255, np.uint8)
    image = QImage(pixels.data, 200, 200, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        view = Viewport(QRectF(0, 0, 200, 200), -4, 4, -4, 4)
        drawn = PointSet(view, Points(points.astype(np.float32)), style, LIGHT)
        if dense := len(names) > MOST_MARKERS:
            drawn.rasterise(1).paint(painter, view)
        drawn.paint_markers(painter, dense, live=True)
    return pixels[..., 2::-1].astype(int)


def blue_and_orange(pixels):
    warmth = pixels[..., 0] - pixels[..., 2]
    return (warmth < -20).sum(), (warmth > 20).sum()


@pytest.mark.parametrize("count", [4000, 100_000])
def test_row_order_hides_no_group(count):
    points = np.random.default_rng(0).normal(size=(2, count)) * 0.5
    names = np.repeat(["a", "b"], count // 2)
    a_first, b_first = (blue_and_orange(painted(points, each)) for each in (names, names[::-1]))
    assert a_first == pytest.approx(b_first, rel=0.15)
    assert min(a_first) > 0.7 * max(a_first)


def test_a_small_group_shows_through_a_large_one():
    points = np.random.default_rng(0).normal(size=(2, 100_000)) * 0.5
    blue, orange = blue_and_orange(painted(points, ["a"] * 1000 + ["b"] * 99_000))
    assert blue > 0.04 * orange


@pytest.mark.parametrize("count", [40, 50_000])
def test_every_point_is_drawn_in_its_place_and_none_elsewhere(count):
    points = np.zeros((2, count))
    points[:, :3] = [[2, 400, -4.6], [3, 0, -90]]
    y, x = np.nonzero(painted(points, ["a"] * count).sum(axis=2) < 740)
    lone = x > 125
    assert (x[lone].mean(), y[lone].mean()) == pytest.approx((149.5, 24.5), abs=0.6)
    assert np.hypot(x[~lone] - 100, y[~lone] - 100).max() < 9


def test_piles_are_deeper_and_hidden_points_are_gone():
    points = np.zeros((2, 50_000))
    points[0, 0] = 2
    pixels = painted(points, ["a"] * 50_000)
    assert pixels[100, 100].sum() + 150 < pixels[100, 150].sum() < 740
    assert painted(points, ["a"] * 50_000, visible=points[0] == 0)[100, 150].sum() == 765


def test_a_lone_outlier_is_larger_than_a_point_in_the_crowd():
    points = np.random.default_rng(0).normal(size=(2, 100_000)) * 0.3
    points[:, 0] = 3, 3
    corner = painted(points, ["a"] * 100_000)[10:40, 160:190]
    assert (corner.sum(axis=2) < 600).sum() >= 12


def test_a_left_out_row_shows_in_the_densest_part():
    points = np.random.default_rng(0).normal(size=(2, 100_000)) * 0.3
    points[:, 0] = 0
    usual = painted(points, ["a"] * 100_000)[100, 100]
    assert usual.sum() < 400
    assert painted(points, ["a"] * 100_000, supplementary=points[0] == 0)[100, 100].sum() > 740


def test_counting_a_sample_for_the_shading_loses_no_point(monkeypatch):
    points = np.random.default_rng(0).normal(size=(2, 20_000))
    inked = painted(points, ["a"] * 20_000).sum(axis=2) < 765
    monkeypatch.setattr(raster, "_ENOUGH", 5000)
    assert np.array_equal(painted(points, ["a"] * 20_000).sum(axis=2) < 765, inked)
