"""Exports of a large table, beside pandas."""

import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.common import best_times, heading, race, table_file
from pcaview.data.load import load
from pcaview.data.source import Source
from pcaview.export import tables
from pcaview.export.files import save_project
from pcaview.model.document import Document
from pcaview.model.project import read_project
from pcaview.model.snapshot import resolve


def main() -> None:
    heading("1,000,000 × 20, with groups", "pcaview", "Peer", "Speed-up", "Target")
    with tempfile.TemporaryDirectory() as name:
        project, out = Path(name, "p.pcaview"), Path(name, "scores.csv")
        for labels in (False, True):
            csv = table_file(1_000_000, 20, labels=labels)
            snapshot = resolve(Document(Source(csv)).with_scene(keep=3))
            save_project(snapshot, project)
            write, reopen = (
                partial(tables.save_tables, snapshot, out),
                partial(read_project, project),
            )
            to_csv = partial(tables.scores(snapshot).to_csv, out, index=False)
            for title, work, peer in (
                ("Write 3 scores, against `DataFrame.to_csv`", write, to_csv),
                ("Open the project, against its CSV", reopen, partial(load, Source(csv))),
                ("Open the project, against `read_csv`", reopen, partial(pd.read_csv, csv)),
            ):
                race(title + ", with labels" * labels, *best_times(work, peer, repeats=3), 1)


if __name__ == "__main__":
    main()
