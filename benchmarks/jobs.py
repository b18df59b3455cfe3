"""Each long job's time, and the longest that the window stood still meanwhile.

python -m benchmarks.jobs [--large]
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

from pcaview.core.clustering import Clusterer, Clustering
from pcaview.core.embedding import Embedder, Embedding, has_umap
from pcaview.core.prediction import Predictor
from pcaview.data.source import Source
from pcaview.live.workspace import Workspace
from pcaview.model.hold_out import with_hold_out
from pcaview.ui.app import collect_on_this_thread
from pcaview.ui.window import Window

_LARGE = (200_000, 30)


def jobs() -> Iterator[tuple[str, dict[str, Any]]]:
    for clusterer in Clusterer:
        yield clusterer, {"view": "cluster", "clustering": Clustering(clusterer, count=10)}
    for predictor in Predictor:
        yield f"Predict, {predictor.lower()}", {"view": "predict", "predictor": predictor}
    for embedder in Embedder:
        if embedder is not Embedder.UMAP or has_umap():
            yield embedder, {"view": "compare", "embedding": Embedding(embedder)}


def watch(workspace: Workspace, limit: float = np.inf) -> tuple[float, float]:
    """Seconds until the work is done and painted, and the longest gap in a 1 ms heartbeat."""
    loop, beats, idle = QEventLoop(), [perf_counter()], 0

    def beat() -> None:
        nonlocal idle
        beats.append(perf_counter())
        idle = 0 if workspace.at_work else idle + 1
        if idle > 20 or beats[-1] - beats[0] > limit:
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(beat)
    timer.start()
    loop.exec()
    timer.stop()
    return beats[-1 - idle] - beats[0], float(np.diff(beats).max())


def report(name: str, seconds: float, stall: float, trouble: str = "") -> None:
    print(f"{name:30}{seconds:8.2f}{stall * 1000:13.0f} ms {trouble}", flush=True)


def large_table(folder: Path) -> Source:
    random, (rows, columns) = np.random.default_rng(0), _LARGE
    groups = random.integers(10, size=rows)
    x = random.normal(size=(10, columns))[groups] + random.normal(size=_LARGE)
    header = ",".join([*(f"x{at}" for at in range(columns)), "class"])
    np.savetxt(
        path := folder / "large.csv", np.c_[x, groups], "%.4g", ",", header=header, comments=""
    )
    return Source(path)


def main(folder: Path) -> None:
    _application, workspace = QApplication([]), Workspace()
    window = Window(workspace, QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat))
    window.resize(1440, 900)
    window.show()
    collect_on_this_thread(workspace)
    workspace.open(large_table(folder) if "--large" in sys.argv else Source(sample="digits"))
    watch(workspace)
    print(f"{workspace.frame.analysis.summary()}\n\n{'':30}{'Seconds':>8}{'Longest stall':>16}")
    for name, scene in jobs():
        workspace.show(**scene)
        report(name, *watch(workspace), window.stage.view.outcome.trouble)

    workspace.submit(with_hold_out(workspace.document, workspace.frame, 0.2).with_scene(view="map"))
    report("Hold out a fifth", *watch(workspace))

    workspace.show(view="compare", embedding=Embedding(seed=1))
    watch(workspace, limit=1)
    began = perf_counter()
    workspace.cancel()
    workspace.close()
    print(f"\nFrom Cancel until t-SNE's process is gone: {(perf_counter() - began) * 1000:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
