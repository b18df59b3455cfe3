"""Long work in the window: its time, and the longest that the window stood still meanwhile."""

import gzip
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat

from benchmarks.common import FOLDER, duration, heading, line, shape, table_file
from benchmarks.window import cell, open_window, timed
from pcaview.core.learning.clustering import Clusterer
from pcaview.core.learning.embedding import Embedder, has_umap
from pcaview.core.learning.prediction import Predictor
from pcaview.core.rotation import RotationMethod
from pcaview.data.source import Source
from pcaview.export.figure import Figure, save_figure
from pcaview.export.files import save_project
from pcaview.export.report import save_report
from pcaview.export.script import save_script
from pcaview.export.tables import save_tables
from pcaview.live.workspace import Workspace
from pcaview.model.hold_out import random_rows, with_hold_out

SIZES = ((2000, 30), (40_000, 30), (300_000, 20), (200, 5000))
Jobs = Iterator[tuple[str, Callable[[], object]]]
_WRITERS: dict[str, Callable[[pd.DataFrame, Path], object]] = {
    "csv.gz": lambda table, path: path.write_bytes(gzip.compress(table.to_csv().encode(), 1)),
    "xlsx": lambda table, path: table.to_excel(path, index=False),
    "npy": lambda table, path: np.save(path, table.select_dtypes("number").to_numpy()),
    "sav": lambda table, path: pyreadstat.write_sav(table, str(path)),
    "dta": lambda table, path: table.to_stata(path, write_index=False),
}


def opening(space: Workspace, csv: Path) -> Jobs:
    for kind, write in _WRITERS.items():
        if not (path := csv.with_suffix(f".{kind}")).exists():
            write(pd.read_csv(csv), path)
        yield f"Open `.{kind}`", partial(space.open, Source(path))
    yield "Open `.csv`", partial(space.open, Source(csv))


def exporting(space: Workspace) -> Jobs:
    snapshot = space.snapshot
    saves: dict[str, Callable[[Path], object]] = {
        **dict.fromkeys(("map.png", "map.svg", "map.pdf"), partial(save_figure, Figure(snapshot))),
        **dict.fromkeys(("scores.csv", "tables.xlsx"), partial(save_tables, snapshot)),
        **dict.fromkeys(("report.html", "report.pdf"), partial(save_report, snapshot)),
        "script.py": partial(save_script, snapshot),
        "work.pcaview": partial(save_project, snapshot),
    }
    for name, save in saves.items():
        work = partial(save, FOLDER / name)
        yield f"Export `{name}`", partial(space.run_task, "export", work, lambda _: None)


def analysing(space: Workspace) -> Jobs:
    plain = space.document
    yield "Varimax", partial(space.submit, plain.with_scene(rotation=RotationMethod.VARIMAX))
    yield "Robust fit", partial(space.submit, plain.with_recipe(robust=True))
    yield "Add noise", partial(space.submit, plain.with_options(view="rebuild", noise=0.5))
    for method in Clusterer:
        yield method, partial(space.set_options, view="cluster", **{"clustering.method": method})
    for kind in Predictor:
        yield f"Predict, {kind.lower()}", partial(space.set_options, view="predict", predictor=kind)
    for embedder in Embedder:
        if embedder is not Embedder.UMAP or has_umap():
            yield (
                embedder,
                partial(space.set_options, view="compare", **{"embedding.method": embedder}),
            )
    held = with_hold_out(plain, random_rows(plain, space.snapshot, 0.2))
    yield "Hold out a fifth", partial(space.submit, held)


def main() -> None:
    app, cells = open_window(), dict[str, list[str]]()
    space = app.workspace
    for size in SIZES:
        for jobs in (opening(space, table_file(*size)), exporting(space), analysing(space)):
            for name, action in jobs:
                cells.setdefault(name, []).append(cell(*timed(app, action)))
    heading("Result / longest stall, in ms", *(shape(*size) for size in SIZES))
    for name, row in cells.items():
        line(name, *row)

    space.set_options(view="compare", **{"embedding.seed": 1})
    app.board.viewport().repaint()
    time.sleep(1)
    began = time.perf_counter()
    space.cancel()
    space.close()
    line("From Cancel until t-SNE's process is gone", duration(time.perf_counter() - began))
    app.close()


if __name__ == "__main__":
    main()
