"""Small tables, and Frames of them."""

import csv

import numpy as np

from pcaview.data.source import Source
from pcaview.model.document import Document
from pcaview.model.document.rows import RowSet
from pcaview.model.snapshot import resolve

AWKWARD = (
    "<b>mass</b>",
    "=A1+A2",
    "R&D {0} é 身高",
    'it\'s "$x$" \\n',
    '"); stop("run")\nraise SystemExit(9) #',
)
GROUPS = ("<5", "@home", "a,b;c", "甲")


def values(rows=60, columns=5, seed=1):
    """Positive and correlated, in very different units."""
    random = np.random.default_rng(seed)
    mixed = random.normal(size=(rows, columns)) @ random.normal(size=(columns, columns))
    return (np.exp(mixed / 5) * 3.0 ** np.arange(columns)).round(6)


def write_table(path, names="abcde", groups=("x", "y", "z"), holes=0, rows=60, **dialect):
    cells = values(rows, len(names)).astype(object)
    for hole in range(holes):
        cells[3 + 5 * hole, hole % len(names)] = ""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, **dialect)
        writer.writerow(["name", "group", *names])
        writer.writerows([f"s{at}", groups[at % len(groups)], *row] for at, row in enumerate(cells))
    return path


def snapshot_of(source, left_out=(), scene=None, **recipe):
    source = Source(example=source) if isinstance(source, str) else Source(source)
    snapshot = resolve(Document.of(source).with_recipe(**recipe).with_options(**scene or {}))
    if not len(left_out):
        return snapshot
    return resolve(snapshot.document.with_recipe(left_out=rows_of(snapshot, left_out)), snapshot)


def rows_of(snapshot, rows):
    return RowSet(np.array(rows), snapshot.table)
