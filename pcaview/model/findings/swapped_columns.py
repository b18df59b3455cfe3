"""The warning that two columns may have been swapped in a run of rows."""

from collections.abc import Iterator

import numpy as np

from pcaview.core.arrays import Indices
from pcaview.model.findings.finding import Finding, leaving_out
from pcaview.model.preprocessing.normalizations.base import row_medians
from pcaview.model.snapshot import Snapshot

_FEWEST_ROWS, _SHORTEST_RUN = 12, 3
_MOST_FEATURES, _MOST_CELLS = 60, 400_000
_UNUSUAL, _USUAL = 3.0, 3.5  # in robust standard deviations
_LONGEST_BREAK = 2  # rows within a run that do not look swapped


def swapped_columns(snapshot: Snapshot) -> Iterator[Finding]:
    if found := find_swapped(snapshot):
        rows, first, second = found
        start, end = snapshot.rows[rows[[0, -1]]] + 1
        yield Finding(
            f"In rows {start:,} to {end:,}, “{first}” and “{second}” look swapped. Each has "
            "values that are unusual for itself and usual for the other column.",
            fix=leaving_out(snapshot, rows),
        )


def find_swapped(snapshot: Snapshot) -> tuple[Indices, str, str] | None:
    """The drawn rows of the longest such run, and the two columns."""
    data, drawn = snapshot.analysis.data, np.flatnonzero(snapshot.analysis.fitted)
    count = len(data.inputs)
    if len(drawn) < _FEWEST_ROWS or not 1 < count <= min(_MOST_FEATURES, _MOST_CELLS / len(drawn)):
        return None
    x = data.read(snapshot.analysis.table, snapshot.rows[drawn]).x
    with np.errstate(all="ignore"):
        sample = x[:: len(x) // 1000 + 1]
        middle = row_medians(sample.T)[:, 0]
        spread = row_medians(np.abs(sample - middle).T)[:, 0] / 0.6745
        spread[spread == 0] = np.nan
        unusual = np.abs(x - middle) > _UNUSUAL * spread
        together = np.triu(unusual.T.astype(np.float32) @ unusual.astype(np.float32), 1)
        runs = []
        for pair in np.argwhere(together >= _SHORTEST_RUN):
            rows = np.flatnonzero(unusual[:, pair].all(axis=1))
            exchanged = np.abs(x[np.ix_(rows, pair[::-1])] - middle[pair])
            rows = rows[(exchanged < _USUAL * spread[pair]).all(axis=1)]
            run = max(
                np.split(rows, np.flatnonzero(np.diff(rows) > _LONGEST_BREAK + 1) + 1), key=len
            )
            # In a run that is swapped, no other column changes.
            if len(run) >= _SHORTEST_RUN and np.median(unusual[run].sum(axis=1)) == 2:
                runs.append(
                    (drawn[run[0] : run[-1] + 1], data.inputs[pair[0]], data.inputs[pair[1]])
                )
    return max(runs, key=lambda run: len(run[0]), default=None)
