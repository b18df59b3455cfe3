import numpy as np
import pytest
from PySide6.QtCore import QPointF

from pcaview.model.document.rows import RowSet
from pcaview.model.document.scene import Scene


def write(path, values, names=None):
    names = names or [f"c{at}" for at in range(values.shape[1])]
    np.savetxt(path, values, "%.9g", ",", header=",".join(names), comments="")
    return path


def awkward_tables():
    random = np.random.default_rng(0)
    column = random.normal(size=(30, 1))
    holes = np.where(random.random((40, 5)) < 0.1, np.nan, random.normal(size=(40, 5)))
    return {
        "two rows": random.normal(size=(2, 3)),
        "rank one": column * [1, 2, 3],
        "wide": random.normal(size=(5, 300)),
        "tiny": random.normal(size=(30, 3)) * 1e-60,
        "huge": random.normal(size=(30, 3)) * 1e60,
        "holes": holes,
        "raster": random.normal(size=(13_000, 3)),
    }


@pytest.mark.parametrize("kind", awkward_tables())
def test_every_view_draws_an_awkward_table(app, tmp_path, kind):
    app.open(write(tmp_path / "t.csv", awkward_tables()[kind])).choose("scaling", "Centre")
    for name in ("overview", "3d", "axis", "pairs", "variance", "rebuild", "outliers", "loadings"):
        assert "Working" not in app.tab(name).texts()
    for picture in app.view.plots:
        assert app.click(("picture", picture)).view.shown == picture
        assert "nan" not in app.texts().split()
    assert not app.error


def test_loadings_say_which_kind_they_are(app):
    assert "eigenvectors" in app.open("iris", "loadings").texts()
    assert "0.58" in app.texts()
    assert "0.99" in app.press("Correlations").texts()
    assert "KMO measure is 0.54" in app.click(("picture", "Correlations")).texts()
    assert "species (η²)" in app.click(("picture", "Other columns")).texts()


def test_pixels_are_images_and_wavelengths_are_curves(app, tmp_path):
    assert app.open("digits", "loadings").view.shown == "Images"
    spectra = np.random.default_rng(0).normal(size=(20, 36)).cumsum(axis=1)
    app.open(write(tmp_path / "s.csv", spectra, [f"{400 + 5 * at} nm" for at in range(36)]))
    assert app.view.shown == "Curves"
    app.window.options.controls["image_width"].setValue(6)
    assert app.settle().view.shown == "Images"


def test_varimax_renames_the_axes(app):
    app.open("wine").expand_options()
    texts = app.settle().choose("rotation.advanced", "Varimax").texts()
    assert "RC1 (" in texts
    assert "PC1 (" not in texts


def test_each_rule_for_k_can_be_followed(app):
    app.open("wine", "variance")
    expected = {"Kaiser": 3, "Broken stick": 2, "Parallel analysis": 3, "Threshold": 10}
    assert {rule: app.click(("rule", rule)).snapshot.k for rule in expected} == expected


def test_rebuilding_follows_k_noise_and_the_probe(app):
    assert "0.0469" in app.open("digits", "rebuild").texts()
    app.drag("noise", app.place("noise") + QPointF(60, 0))
    assert "With noise" in app.texts()
    assert app.drag("k", app.place("k") - QPointF(60, 0)).snapshot.k < 40

    def mass():
        words = app.texts().split(" body mass (g)")[-2]
        return float(words.split()[-1])

    light = app.open("penguins").drag("probe", app.place("probe") - QPointF(50, 0)) and mass()
    heavy = app.drag("probe", app.place("probe") + QPointF(60, 0)) and mass()
    assert 2500 < light < heavy - 500


def test_a_robust_fit_unmasks_a_cluster_of_outliers(app, tmp_path):
    random = np.random.default_rng(1)
    x = random.normal(size=(80, 3)) * [3, 2, 0.3]
    x[:14] = random.normal(size=(14, 3)) * 0.5 + [15, 20, 30]
    app.open(write(tmp_path / "t.csv", x), "outliers").workspace.update(Scene, keep=2)
    assert app.settle().view.plotted.found.flagged[:14].sum() < 7
    app.press("Robust PCA").press("Select outliers")
    assert set(range(14)) <= set(app.scene.selection.rows)


def test_a_pair_opens_on_the_map(penguins):
    penguins.tab("pairs").double_click("pair 1 2")
    assert (penguins.scene.view, penguins.snapshot.axes[:2]) == ("overview", (1, 2))


def test_one_selection_lights_up_in_every_view(penguins):
    rows = RowSet(np.arange(200, 240), penguins.snapshot.table)
    for name in ("overview", "3d", "axis", "pairs", "rebuild", "outliers"):
        plain = penguins.tab(name).board.grab().toImage()
        penguins.workspace.update(Scene, selection=rows)
        assert penguins.settle().board.grab().toImage() != plain
        penguins.act("deselect")


def test_a_remedy_is_one_click(app):
    app.open("wine").choose("scaling", "Centre")
    kind, finding = app.window.notes.shown[0]
    assert kind == "caution"
    assert "proline" in finding.text
    button = next(
        b
        for b in app.window.notes.findChildren(type(app.window.notes.more))
        if b.text() == finding.fix.label and b.isVisible()
    )
    assert app.press(button).snapshot.analysis.recipe.scaling == "standard"
