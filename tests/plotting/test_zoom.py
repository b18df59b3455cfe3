"""Zooming, panning and the colour bar, through the mouse, on every kind of plot."""

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPointF, Qt

from pcaview.export.report.contents import ReportFigure, contents
from pcaview.model.document.scene import Scene
from pcaview.model.document.view_states import ScorePlotState
from pcaview.plotting.axes.axis_item import ThemedAxisItem
from pcaview.plotting.axes.view_box import ViewBox


def boxes(app):
    return {box.zoom.name: box for box in app.items(ViewBox) if box.zoom}


def seen(app):
    return {name: box.seen for name, box in boxes(app).items()}


def spectra(path, rows=40, columns=300):
    x = np.random.default_rng(0).normal(size=(rows, columns)).cumsum(axis=1)
    header = ",".join(f"{400 + 2 * at} nm" for at in range(columns))
    np.savetxt(path, x, "%.5g", ",", header=header, comments="")
    return path


@pytest.mark.parametrize(
    "view", ["overview", "3d", "axis", "pairs", "variance", "rebuild", "outliers", "cluster"]
)
def test_every_plot_zooms_and_is_reset(penguins, view):
    usual = seen(penguins.tab(view))
    assert usual
    for name in usual:
        penguins.wheel(name, 1)
        assert np.ptp(seen(penguins)[name][:2]) == pytest.approx(
            np.ptp(usual[name][:2]) / 1.2, 0.05
        )
        assert not penguins.press("Reset zoom").scene.zoom
        assert np.allclose(seen(penguins)[name], usual[name])
    assert "Reset zoom" not in penguins.window.view_host.buttons


def test_the_button_resets_only_the_plots_in_sight(penguins):
    penguins.wheel("map", 2).tab("variance")
    assert "Reset zoom" not in penguins.window.view_host.buttons
    assert list(penguins.wheel("scree", 2).press("Reset zoom").scene.zoom) == ["map"]


def test_a_zoom_is_no_step_to_undo_and_the_keys_make_one_too(penguins):
    depth, width = penguins.workspace.history.depth, np.ptp(seen(penguins)["map"][:2])
    penguins.board.setFocus()
    assert np.ptp(seen(penguins.key(Qt.Key.Key_Plus))["map"][:2]) == pytest.approx(
        width / 1.2, 0.02
    )
    assert penguins.workspace.history.depth == depth


def test_pairs_share_their_axes_and_one_scale(penguins):
    penguins.tab("pairs").wheel(penguins.place("pair 0 1") + QPointF(30, 20), 3)
    penguins.drag("pair 1 2", penguins.place("pair 1 2") + QPointF(25, -15))
    ranges = seen(penguins)
    assert np.allclose(ranges["pair 0 1"][:2], ranges["pair 0 3"][:2], atol=0.03)
    assert np.allclose(ranges["pair 0 2"][2:], ranges["pair 1 2"][2:], atol=0.03)
    assert ranges["pair 1 2"][:2].mean() == pytest.approx(ranges["pair 0 1"][2:].mean())
    assert np.ptp([np.ptp(each[:2]) for each in ranges.values()]) < 0.05


def test_the_scree_plot_and_the_running_total_share_their_x_axis(app):
    app.open("digits", "variance").wheel("scree", 5)
    app.drag(at := app.place("scree") + QPointF(40, -60), at - QPointF(60, 0))
    ranges = seen(app)
    assert np.allclose(ranges["scree"][:2], ranges["variance"][:2]) and ranges["scree"][0] > 15
    # The bars that are in sight fill the plot.
    assert (
        ranges["scree"][3]
        < 1.2 * app.snapshot.analysis.pca.explained_variance_ratio[int(ranges["scree"][0]) - 1]
    )
    assert seen(app.wheel("scree", -30))["scree"][:2] == pytest.approx((-0.22, 61.75))


def test_a_scree_plot_of_many_components_is_logarithmic_until_told_otherwise(app, tmp_path):
    app.open(spectra(tmp_path / "s.csv", 300), "variance").workspace.update(Scene, keep=200)
    ratios = app.settle().snapshot.analysis.pca.explained_variance_ratio
    assert app.window.view_host.buttons["Log scale"].isChecked()
    assert seen(app)["scree"][3] == pytest.approx(np.log10(ratios[0]), abs=0.4)
    assert seen(app.press("Log scale"))["scree"][2:] == pytest.approx((0, ratios[0] * 1.06))


def test_spectra_zoom_together(app, tmp_path):
    app.open(spectra(tmp_path / "s.csv"), "loadings").wheel("curves", 6)
    ranges = [box.seen[:2] for box in app.items(ViewBox)]
    assert len(ranges) == 4 and np.allclose(ranges, ranges[0]) and np.ptp(ranges[0]) < 220


def test_a_zoom_writes_the_names_and_numbers_of_a_heat_map(app):
    app.open("digits", "loadings").click(("picture", "Heat map"))
    value = f"{app.snapshot.components.loadings[0, 30]:.2f}".replace("-", "−")
    assert value not in app.texts()
    assert value in app.wheel("loadings", 8).texts() and app.snapshot.features[30] in app.texts()


def test_the_colour_bar_narrows_the_colours_of_points(penguins):
    codes = penguins.choose("color", "body mass").snapshot.mapping.color.codes
    upper, mass = ("limit", "column body mass (g)", 1), penguins.snapshot.analysis.data.x[:, 3]
    narrow = penguins.drag(
        upper, penguins.place(upper) - QPointF(50, 0)
    ).snapshot.mapping.color.codes
    assert "≥4500" in penguins.texts()
    assert (narrow[mass >= 4500] == codes.max()).all() and (narrow[mass < 4400] < codes.max()).all()
    assert np.array_equal(penguins.act("undo").snapshot.mapping.color.codes, codes)
    assert not penguins.act("redo").double_click(("colors", upper[1])).scene.color_limits


def test_the_colour_bar_of_a_heat_map_stays_centred_on_zero(penguins):
    penguins.tab("loadings").click(("picture", "Correlations"))
    lower = ("limit", "correlations", 0)
    penguins.drag(lower, penguins.place(lower) + QPointF(24, 0))
    assert "≤−0.52" in penguins.texts() and "≥0.52" in penguins.texts()
    cells = next(each.image for each in penguins.items(pg.ImageItem) if each.image.shape == (4, 4))
    assert (cells[0, 2], cells[1, 2]) == (254, 0) and 0 < cells[0, 1] < 127  # r: 0.66, −0.58, −0.24


def test_a_free_aspect_ratio_fills_the_map(penguins):
    x, y = np.abs(penguins.view.view.scale)
    assert x == pytest.approx(y)
    penguins.workspace.update(ScorePlotState, equal_aspect=False)
    x, y = np.abs(penguins.settle().view.view.scale)
    assert abs(x / y - 1) > 0.1


def test_markup_in_a_name_stays_text(app, tmp_path):
    name = "<b>a&amp;b</b><img src=x>"
    (path := tmp_path / "t.csv").write_text(f"{name},b\n1,2\n2,5\n4,3\n7,9\n")
    titles = [
        axis.label.toPlainText().strip() for axis in app.open(path, "axis").items(ThemedAxisItem)
    ]
    assert f"{name}, standardised" in titles


def test_a_zoom_leaves_some_numbered_components_in_sight(penguins):
    assert np.ptp(seen(penguins.tab("variance").wheel("scree", 30))["scree"][:2]) == pytest.approx(
        3
    )


def test_the_heat_map_of_a_very_wide_table_fills_its_plot(app, tmp_path):
    np.save(path := tmp_path / "t.npy", np.random.default_rng(0).normal(size=(8, 12_000)))
    app.open(path, "loadings").click(("picture", "Heat map"))
    box = boxes(app)["loadings"]
    (image,) = (each for each in app.items(pg.ImageItem) if each.getViewBox() is box)
    assert image.sceneBoundingRect().toRect() == box.geometry().toRect()


def test_a_report_is_zoomed_only_where_the_window_is(penguins):
    snapshot = penguins.tab("variance").wheel("scree", 1).tab("overview").wheel("map", 1).snapshot
    plates = [each.figure for each in contents(snapshot).blocks if isinstance(each, ReportFigure)]
    assert [each.view for each in plates if each.snapshot.scene.zoom] == ["map"]


@pytest.mark.parametrize("notches", [0, 7, -5])
def test_distances_do_not_pan_below_zero(penguins, notches):
    middle = penguins.tab("outliers").place("outliers")
    penguins.wheel(middle, notches)
    for _ in range(12):
        penguins.drag(middle, middle + QPointF(200, -150))
    low, high = seen(penguins)["outliers"].reshape(2, 2).T
    assert np.allclose(low / (high - low), -0.03, atol=1e-3)
