"""Times the exports of a large table, and prints each figure beside its peer and its target.

Run from the project's root: python -m benchmarks.exporting
"""

import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.reading import best_times, labelled, table
from pcaview.data.load import load
from pcaview.data.source import Source
from pcaview.export import tables
from pcaview.export.files import save_project
from pcaview.model.document import Document
from pcaview.model.frame import work_out
from pcaview.model.project import read_project


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        csv, project, out = (Path(name, each) for each in ("t.csv", "t.pcaview", "out.csv"))
        print(f"{'1,000,000 × 20':34}{'pcaview':>9}{'Peer':>9}{'Ratio':>8}{'Target':>8}  Peer")
        numbers = table(1_000_000, 20)
        for kind, text in (("numbers", numbers), ("labelled", labelled(numbers))):
            csv.write_text(text)
            frame = work_out(Document(Source(csv)).with_scene(keep=3))
            save_project(frame, project)
            write, reopen = partial(tables.save_tables, frame, out), partial(read_project, project)
            to_csv = partial(tables.scores(frame).to_csv, out, index=False)
            for title, work, peer, peer_name in (
                ("Write 3 scores", write, to_csv, "DataFrame.to_csv"),
                ("Open the project", reopen, partial(load, Source(csv)), "its CSV, in pcaview"),
                ("Open the project", reopen, partial(pd.read_csv, csv), "its CSV, in pandas"),
            ):
                ours, theirs = best_times(work, peer)
                figures = f"{ours:8.3f}s{theirs:8.3f}s{ours / theirs:7.2f}×{'1×':>8}"
                print(f"{f'{title}, {kind}':34}{figures}  {peer_name}", flush=True)


if __name__ == "__main__":
    main()
