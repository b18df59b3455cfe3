import math

import numpy as np
import pyqtgraph as pg
import pytest

from pcaview.data.table import Role
from pcaview.model.document.view_states import Scatter3DState
from pcaview.plotting.points.layer import PointLayer


@pytest.fixture
def original(penguins):
    penguins.workspace.change(lambda old: old.with_roles({"bill length (mm)": Role.IGNORED}))
    return penguins.settle().tab("3d").press("Original features")


def lines(app):
    """The projection lines, as (2, lines, 2)."""
    pairs = [each for each in app.items(pg.PlotCurveItem) if each.opts["connect"] == "pairs"]
    return np.hstack([each.getData() for each in pairs[2:]]).reshape(2, -1, 2)  # after the floor's


def test_nothing_is_cut_off_from_any_side(original):
    random = np.random.default_rng(0)
    for turn, tilt in [(-0.6, 0.4), *random.uniform(-1, 1, (12, 2)) * (math.pi, math.pi / 2)]:
        original.workspace.update(Scatter3DState, camera=(turn, tilt))
        layers = [each.shown for each in original.settle().items(PointLayer)]
        curves = [each.getData() for each in original.items(pg.PlotCurveItem)]
        view, (x, y) = (
            layers[0].view,
            np.hstack([*(each.points[:][:2] for each in layers), *curves]),
        )
        assert view.left <= x.min() and x.max() <= view.right
        assert view.bottom <= y.min() and y.max() <= view.top


def test_the_plane_is_drawn_over_just_the_points_behind_it(penguins):
    third = penguins.tab("3d").snapshot.components.ready[2]
    for turn, behind in ((0.3, third < 0), (math.pi - 0.3, third >= 0)):
        penguins.workspace.update(Scatter3DState, camera=(turn, 0.2))
        items = penguins.settle().items(PointLayer | pg.PlotCurveItem)
        plane = next(
            at for at, each in enumerate(items) if getattr(each, "opts", {}).get("fillLevel")
        )
        far = [each for each in items[:plane] if isinstance(each, PointLayer)][-1]
        assert np.array_equal(far.shown.style.visible, behind)
        assert np.array_equal(items[-1].shown.style.visible, ~behind)


def test_projection_lines_are_the_residuals_of_all_rows_or_of_the_selected(original):
    original.workspace.update(Scatter3DState, camera=(0.0, 0.0))
    drawn, pca = lines(original.settle()), original.snapshot.analysis.pca
    foreshortened = math.hypot(*pca.components[2, [0, 2]])
    lengths = np.abs(original.snapshot.components.ready[2]) * foreshortened
    assert np.allclose(np.sort(np.hypot(*np.diff(drawn)[..., 0])), np.sort(lengths), atol=1e-4)
    assert lines(original.click(("pick", "species", "Chinstrap"))).shape[1] == 68
    original.workspace.update(Scatter3DState, projection_lines=False)
    assert not lines(original.settle()).size


def test_ticks_are_in_the_columns_own_units_and_the_components_are_named(original):
    texts = original.texts()
    for each in ("5000", "body mass (g)", "200", "PC1 (76.7%)", "PC2 ("):
        assert each in texts


def test_loading_arrows_are_optional(penguins):
    assert "flipper" not in penguins.tab("3d").texts()
    penguins.workspace.update(Scatter3DState, loading_arrows=True)
    assert all(name in penguins.settle().texts() for name in penguins.snapshot.features)
