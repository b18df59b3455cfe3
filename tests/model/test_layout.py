import numpy as np
import pytest
from sklearn.datasets import load_digits

from pcaview.data.pixels import shape_of
from pcaview.model.display.feature_layout import _ordered, layout
from tests.model.made import sample


def named(pattern, numbers):
    return [pattern.format(number) for number in numbers]


@pytest.mark.parametrize(
    ("pattern", "numbers"),
    [
        ("{}", range(1100, 1120, 2)),
        ("X{}", range(1960, 1970)),
        ("gdp_{}", range(1960, 1970)),
        ("{} cm-1", [4000.5, 3990.5, 3980.5, 3970.5, 3960.5]),
        ("week {}", range(1, 9)),
    ],
)
def test_ordered_names(pattern, numbers):
    assert _ordered(named(pattern, numbers)).positions.tolist() == list(numbers)


@pytest.mark.parametrize("pattern", ["{}", "V{}", "Column {}", "Q{}", "gene_{}"])
def test_counting_is_no_scale(pattern):
    assert _ordered(named(pattern, range(1, 20))) is None


def test_a_stray_column_is_passed_over():
    assert _ordered(["fat", *named("{}", range(900, 920))]).features.tolist() == [*range(1, 21)]


def test_widths():
    assert shape_of(named("pixel{}", range(784))) == (28, 28, 1)
    assert shape_of(named("pixel{}", range(50))) is None
    assert shape_of([f"{r}x{c}" for r in range(1, 4) for c in range(1, 6)]) == (3, 5, 1)


def test_an_image_has_its_constant_pixels_back():
    snapshot = sample("digits")
    pixels = layout(snapshot)
    assert (pixels.image(snapshot.analysis.data.x[3]) == load_digits().images[3]).all()
    assert np.flatnonzero(pixels.image(np.zeros(61), fill=1)).tolist() == [0, 32, 39]


def test_a_declared_width_wins():
    assert layout(sample("digits", image_width=0)) is None
    assert layout(sample("wine", image_width=5)).image(np.ones(13)).shape == (3, 5)
