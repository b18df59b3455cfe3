import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from pcaview.canvas.axes import Viewport, numbers
from pcaview.canvas.canvas import Canvas
from pcaview.canvas.cloud import Cloud, Looks
from pcaview.canvas.theme import LIGHT
from pcaview.data.table import Role, Table
from pcaview.model.marks import marks_of

pytestmark = pytest.mark.usefixtures("qapp")


def painted(points, names, **masks):
    """Red, green and blue of each pixel. The first group is blue and the second orange."""
    texts = {"g": np.array(names, object)}
    table = Table("", ("g",), np.empty((len(names), 0)), {}, texts, {"g": Role.GROUP}, {})
    looks = Looks(marks_of(table, np.arange(len(names)), "g", True, "", ""), **masks)
    pixels = np.full((200, 200, 4), 255, np.uint8)
    image = QImage(pixels.data, 200, 200, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        view = Viewport(QRectF(0, 0, 200, 200), -4, 4, -4, 4)
        Cloud().draw(Canvas(painter, LIGHT, live=True), view, points.astype(np.float32), looks)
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


@pytest.mark.parametrize("ends", [(-3, 4), (0, 1e-7), (1e9, 1e9 + 5), (-2e12, 5e12), (0.99, 1.01)])
def test_ticks_say_where_they_are(ends):
    ticks = numbers(*ends, 400)
    assert len(ticks) >= 3
    for value, text in ticks:
        said = float(text.replace("−", "-").replace(",", ""))
        assert said == pytest.approx(value, rel=0, abs=(ends[1] - ends[0]) / 100)
