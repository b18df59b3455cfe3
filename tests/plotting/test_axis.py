import numpy as np
import pyqtgraph as pg
import pytest

from pcaview.plotting.axes.axis_item import NUMBERS, ThemedAxisItem, Ticks


@pytest.fixture
def axis(qapp):
    box = pg.ViewBox()
    yield ThemedAxisItem("left", box)


def said(text):
    return float(text.replace("−", "-").replace(",", "").removesuffix("%"))


def test_ticks_say_where_they_are_and_keep_apart(axis):
    random = np.random.default_rng(0)
    for _ in range(300):
        span, pixels = 10 ** random.uniform(-12, 12), random.uniform(90, 1500)
        low = span * random.normal() * 10 ** random.uniform(-1, 6)
        values, texts = zip(*axis.labels_for(NUMBERS, low, low + span, pixels), strict=True)
        assert [*map(said, texts)] == pytest.approx(values, rel=0, abs=span / 100)
        assert (np.diff(values) / span * pixels > 20).all() and len(values) > 1


@pytest.mark.parametrize("ends", [(-6, 0), (-2.3, -0.9), (-1.2, -1.0)])
def test_a_logarithmic_axis_says_the_values_themselves(axis, ends):
    labels = axis.labels_for(Ticks(100, "%", log=True), *ends, 300)
    assert len(labels) >= 3
    assert [said(text) for _, text in labels] == pytest.approx([100 * 10**at for at, _ in labels])


def test_names_are_thinned_until_a_zoom_makes_room(axis):
    ticks = Ticks(names=[f"gene {at}" for at in range(5000)])
    assert 20 <= len(axis.labels_for(ticks, -0.5, 4999.5, 400)) <= 31
    assert axis.labels_for(ticks, 99.5, 102.5, 400) == [
        (at, f"gene {at}") for at in (100, 101, 102)
    ]
