import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pcaview.data.table import Role
from pcaview.views.catalogue import VIEWS
from pcaview.views.parts.async_view import AsyncView
from tests.model import made_kinds as made


def opened(app, tmp_path, kind):
    made.TABLES[kind]().to_csv(path := tmp_path / f"{kind}.csv", index=False)
    return app.open(path)


def type_into(app, key, text):
    control = app.window.options.controls[key]
    assert control.isVisible()
    control.selectAll()
    QTest.keyClicks(control, text)
    QTest.keyClick(control, Qt.Key.Key_Return)
    return app.settle()


@pytest.mark.parametrize("slow", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", ["counts", "spectra", "ratings", "categories", "mixed"])
def test_every_view_draws(app, tmp_path, kind, slow):
    if kind == "mixed":
        app.open("penguins").workspace.set_options(roles={"island": Role.FEATURE}, log=True)
    else:
        opened(app, tmp_path, kind)
    for name, view in VIEWS.items():
        if issubclass(view, AsyncView) == slow:
            app.settle().workspace.set_options(view=name)
            assert app.settle().texts() and not app.error, name
            assert "unexpected" not in app.texts().lower(), name


def test_choosing_a_kind_is_one_step_of_undo(app, tmp_path):
    opened(app, tmp_path, "counts").choose("kind", "Measurements")
    assert len(app.snapshot.features) > 800 and app.snapshot.analysis.recipe.scaling == "standard"
    assert len(app.act("undo").snapshot.features) == 500


def test_typed_options_and_a_mistake(app, tmp_path):
    type_into(opened(app, tmp_path, "spectra"), "range", "1000:1100")
    assert len(app.snapshot.features) == 26
    type_into(app, "savgol", "8,2,1")
    assert "odd window" in app.error and app.snapshot.analysis.recipe.savgol is None


def test_a_level_is_drawn_at_the_mean_score_of_its_rows(app):
    app.open("penguins").workspace.set_options(view="map", roles={"island": Role.FEATURE})
    snapshot = app.settle().snapshot
    rows = snapshot.table.texts["island"][snapshot.rows] == "Biscoe"
    wanted = app.view.view.pixel(*snapshot.components.scores(2)[rows].mean(axis=0))
    assert np.isclose(
        (app.place(("level", "island = Biscoe")) - wanted).manhattanLength(), 0, atol=1
    )
    assert "island = Biscoe" in app.texts()
