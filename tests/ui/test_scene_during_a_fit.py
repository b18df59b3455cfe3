"""Looking around while a fit runs: it shows at once, and neither restarts the fit nor is lost."""

import numpy as np
import pytest

from pcaview.core import pca, solvers
from pcaview.data import load
from pcaview.data.source import Source
from pcaview.live.workspace import UndoStep
from pcaview.model import snapshot
from pcaview.model.document.rows import NO_ROWS
from pcaview.model.document.scene import Scene
from pcaview.model.document.view_states import PointState, Scatter3DState
from pcaview.runtime.errors import UserError
from tests.export.made import rows_of, write_table
from tests.ui.slow_work import choose_pareto, start

ZOOM = {"map": (0.25, 0.75, 0.25, 0.75)}


def look_around(app):
    app.workspace.update(Scene, UndoStep.QUIET, zoom=ZOOM)
    app.workspace.update(Scene, selection=rows_of(app.snapshot, [3, 4]))
    app.workspace.update(Scatter3DState, UndoStep.MOVING, camera=(0.1, 0.1))
    app.workspace.update(Scatter3DState, UndoStep.QUIET, camera=(0.2, 0.3))
    app.window.show_view("3d")


def assert_looked_around(app):
    scene = app.scene
    assert (scene.zoom, scene.scatter_3d.camera, scene.view) == (ZOOM, (0.2, 0.3), "3d")
    assert scene.selection.rows.tolist() == [3, 4]


def test_it_shows_at_once_and_the_fit_goes_on(app, refit):
    app.open("wine")
    gate = refit()
    look_around(app)
    assert_looked_around(app)
    assert app.snapshot.analysis.recipe.scaling == "standard"
    gate.open()
    assert_looked_around(app.settle())
    assert (gate.calls, app.snapshot.analysis.recipe.scaling) == (1, "pareto")
    assert app.workspace.document is app.snapshot.document


def test_a_colour_and_a_flip_do_not_wait_for_the_fit(penguins, refit, qtbot):
    before = penguins.snapshot.components.scores(1)[:, 0]
    gate = refit()
    penguins.workspace.update(PointState, color="island")
    start(penguins, "flip_x")
    qtbot.waitUntil(lambda: penguins.scene.flips == {0})
    assert penguins.snapshot.mapping.color.column == "island"
    gate.open()
    after = penguins.settle().snapshot.components.scores(1)[:, 0]
    assert (gate.calls, penguins.snapshot.mapping.color.column) == (1, "island")
    assert np.corrcoef(before, after)[0, 1] < -0.5


def test_undo_takes_back_one_step_at_a_time_and_flips_nothing(app, refit):
    app.open("wine").act("flip_y")
    flips = app.act("undo").choose("scaling", "Pareto").scene.flips
    assert flips  # the new fit changes a sign, to stay close to the old one
    app.act("undo")
    gate = refit()
    look_around(app)
    gate.open()
    assert app.settle().scene.flips == flips
    assert (app.act("undo").scene.selection, app.scene.flips) == (NO_ROWS, flips)
    assert (app.snapshot.analysis.recipe.scaling, gate.calls) == ("pareto", 1)
    assert app.act("undo").snapshot.analysis.recipe.scaling == "standard"
    assert not app.workspace.history.can_step(-1)
    assert_looked_around(app.act("redo").act("redo"))


def test_a_selection_can_be_undone_during_the_fit(penguins, refit):
    gate = refit()
    penguins.workspace.update(Scene, selection=rows_of(penguins.snapshot, [3]))
    start(penguins, "undo")
    assert not penguins.scene.selection
    gate.open()
    assert not penguins.settle().scene.selection
    assert (len(penguins.act("redo").scene.selection), gate.calls) == (1, 1)


@pytest.mark.parametrize("ending", ["cancelled", "failed"])
def test_it_outlasts_a_fit_that_does_not_finish(penguins, refit, ending):
    gate = refit()
    look_around(penguins)
    if ending == "cancelled":
        penguins.workspace.cancel()
    gate.open(UserError("No."))
    assert_looked_around(penguins.settle())
    assert penguins.workspace.document.recipe.scaling == "standard"
    assert not penguins.act("undo").scene.selection
    assert not penguins.workspace.history.can_step(-1)


def test_it_shows_while_the_file_is_read_again(app, tmp_path, hold):
    app.open(path := write_table(tmp_path / "t.csv"))
    write_table(path, rows=30)
    gate = hold(load, "load")
    start(app, "reload")
    look_around(app)
    assert_looked_around(app)
    gate.open()
    assert_looked_around(app.settle())
    assert (app.snapshot.table.rows, gate.calls) == (30, 1)


def test_it_is_carried_from_one_fit_to_the_next(penguins, hold):
    gate = hold(snapshot, "analyse")
    penguins.workspace.change(lambda document: document.with_recipe(log=True))
    look_around(penguins)
    choose_pareto(penguins)
    assert_looked_around(penguins)
    gate.open()
    assert_looked_around(penguins.settle())


def test_the_first_map_of_a_large_table_can_be_zoomed(app, tmp_path, hold, monkeypatch, qtbot):
    monkeypatch.setattr(pca, "_LARGE", 400)
    random = np.random.default_rng(0)
    x = random.normal(size=(700, 12)) @ random.normal(size=(12, 600))
    np.save(path := tmp_path / "large.npy", x + 3 * random.normal(size=x.shape))
    gate = hold(solvers, "exact")
    app.workspace.open(Source(path))
    qtbot.waitUntil(lambda: gate.calls == 1, timeout=60_000)
    look_around(app)
    # The other views need all the components, so only the change of view has to wait.
    assert (app.snapshot.provisional, app.scene.zoom, app.scene.view) == (True, ZOOM, "overview")
    gate.open()
    assert_looked_around(app.settle())
    assert (app.snapshot.provisional, gate.calls) == (False, 1)
