"""A table that is large both ways shows its map before all its components are fitted."""

import threading

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcaview.cli.arguments import parse
from pcaview.cli.document import snapshot_of
from pcaview.core import pca, solvers
from pcaview.data.source import Source


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(pca, "_LARGE", 400)
    random = np.random.default_rng(0)
    x = random.normal(size=(700, 12)) @ random.normal(size=(12, 600))
    np.save(tmp_path / "large.npy", x + 3 * random.normal(size=x.shape))
    return tmp_path / "large.npy"


@pytest.fixture
def finish(app, path, monkeypatch, qtbot):
    """With the window on the first map. Call it to let the whole fit go ahead."""
    released, exact = threading.Event(), solvers.exact
    monkeypatch.setattr(solvers, "exact", lambda *given: released.wait(30) and exact(*given))
    app.workspace.open(Source(path))
    qtbot.waitUntil(lambda: bool(app.board.handle("map")))
    yield released.set
    released.set()


def test_the_first_map_is_final_but_nothing_can_rest_on_its_k(app, finish):
    first = app.snapshot
    assert first.k == 12 and not app.window.commands["export_tables"].isEnabled()
    finish()
    assert app.settle().snapshot.analysis.pca.cumulative[app.snapshot.k - 1] >= 0.95
    assert_allclose(
        first.components.points((0, 1)), app.snapshot.components.points((0, 1)), atol=1e-3
    )
    assert app.window.commands["export_tables"].isEnabled()
    assert not app.window.autosave.unsaved and not app.workspace.history.can_step(-1)


def test_cancelling_keeps_the_components_in_hand_and_says_so(app, finish):
    app.workspace.cancel()
    finish()
    assert app.settle().scene.keep == app.snapshot.k == 12 and app.workspace.has_table()


@pytest.mark.parametrize(
    ("words", "provisional"),
    [
        ("plot -o f.png", True),
        ("plot -o f.png --view overview", False),
        ("plot -o f.png --varimax", False),
        ("analyze", False),
        ("report -o r.pdf", False),
    ],
)
@pytest.mark.slow
def test_only_a_plain_map_is_made_from_less(path, monkeypatch, words, provisional):
    monkeypatch.setattr("pcaview.model.snapshot._rotated", lambda *_: 0)  # slow here
    assert snapshot_of(parse([*words.split(), str(path)])).provisional is provisional
