"""Work in the child process, and every way that it can end."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from pcaview.core.learning.embedding import Embedder
from pcaview.model.document.learning_states import CompareState, EmbeddingOptions
from pcaview.model.document.scene import Scene
from pcaview.runtime import child_process

ENDLESS = EmbeddingOptions(Embedder.AUTOENCODER, epochs=10**7)


def children():
    found = []
    for each in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):  # it may end while it is being inspected
            if each.status() != "zombie" and child_process.SERVE in each.cmdline():
                found.append(each)
    return found


@pytest.fixture
def busy(app, qtbot):
    """In the middle of a job that would never end."""
    child_process.shutdown()
    app.open("wine").workspace.update(CompareState, embedding=ENDLESS)
    app.workspace.update(Scene, view="compare")
    qtbot.waitUntil(lambda: bool(children()))
    return app


def test_cancel_ends_the_process_and_offers_to_run_again(busy, qtbot):
    qtbot.waitUntil(
        lambda: bool(getattr(busy.workspace.busy_worker, "fraction", 0)), timeout=60_000
    )
    qtbot.waitUntil(busy.window.status.cancel.isVisible)
    busy.press(busy.window.status.cancel)
    qtbot.waitUntil(lambda: not children())
    assert "Stopped" in busy.texts() and not busy.workspace.busy_worker
    busy.window.view_host.buttons["Run again"].click()
    qtbot.waitUntil(lambda: bool(children()))


def test_a_killed_job_is_a_message_and_is_not_tried_again(busy):
    analysis = busy.snapshot.analysis
    children()[0].kill()
    assert "stopped unexpectedly" in busy.settle().texts()
    assert not busy.workspace.busy_worker and not children()
    assert busy.snapshot.analysis is analysis and busy.error is None


def test_leaving_the_tab_stops_its_job(busy, qtbot):
    busy.tab("overview")
    qtbot.waitUntil(lambda: not children())


def test_closing_leaves_no_process(busy):
    busy.window.close()
    assert not children()


def test_a_failure_is_said_in_the_view(app):
    count = app.open("houses", "cluster").window.options.controls["clustering.count"]
    count.setValue(10)
    assert "needs more than 10 rows" in app.settle().texts()
    count.setValue(2)
    assert app.settle().view.outcome.value.components.clusters.count == 2


def test_the_child_is_reused_and_dies_with_its_parent(qtbot):
    script = (
        "import os, time; from pcaview.runtime.child_process import run_in_subprocess\n"
        "print(run_in_subprocess(os.getpid), run_in_subprocess(os.getpid), flush=True)\n"
        "run_in_subprocess(time.sleep, 600)"
    )
    command, root = [sys.executable, "-c", script], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE) as parent:
        first, second = map(int, parent.stdout.readline().split())
        orphan = psutil.Process(first)
        parent.kill()
    assert first == second

    def gone():
        try:
            return orphan.status() == "zombie"
        except psutil.NoSuchProcess:
            return True

    qtbot.waitUntil(gone)


@pytest.mark.slow
@pytest.mark.parametrize("view", ["cluster", "predict", "compare"])
def test_each_view_can_be_drawn_to_a_file_without_scikit_learn_here(cli, tmp_path, view):
    done = cli("plot", "iris", "--view", view, "-o", "f.png", PYTHONPROFILEIMPORTTIME="1")
    assert (tmp_path / "f.png").stat().st_size > 20_000
    assert "sklearn" not in done.stderr


def test_cancel_leaves_no_old_findings_and_no_empty_promise(penguins):
    assert any("PC2" in each.text for _, each in penguins.window.notes.shown)
    penguins.workspace.update(Scene, axes=(0, 3), view="outliers")
    penguins.workspace.cancel()
    assert "Stopped" in penguins.settle().texts()
    assert not any("PC2" in each.text for _, each in penguins.window.notes.shown)
    assert "Stopped" not in penguins.press("Run again").texts()
    assert any("PC4" in each.text for _, each in penguins.window.notes.shown)
