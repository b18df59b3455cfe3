"""Cautions about a single cell."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from pcaview.core.arrays import Indices, Vector
from pcaview.model.findings.finding import Finding, leaving_out, rough_percent, row_title, sampled
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.formatting import number

_FEWEST_ROWS, _GLANCED_ROWS = 12, 400
_OF_ITS_COLUMN, _OF_THE_TABLE = 0.4, 0.005  # shares of variance: the cell's, and its column's
_MOST_CELLS = 3  # more are the nature of the data, and no slips


def extreme_values(snapshot: Snapshot) -> Iterator[Finding]:
    for row, column, held in find_extreme_values(snapshot):
        name, fitted = snapshot.features[column], snapshot.analysis.fitted.copy()
        fitted[row] = False
        values = snapshot.table.values(name)
        low, high = np.nanquantile(values[snapshot.rows[fitted]], [0, 1]).tolist()
        yield Finding(
            f"One cell may be a slip: “{name}” of {row_title(snapshot, row)} is "
            f"{number(float(values[snapshot.rows[row]]), 6)}, while the other rows run from "
            f"{number(low)} to {number(high)}. It holds {rough_percent(held)} "
            "of that column's variance, which distorts the components.",
            fix=leaving_out(snapshot, np.array([row])),
        )


def find_extreme_values(snapshot: Snapshot) -> list[tuple[int, int, float]]:
    """Each wild cell's drawn row, its feature, and its share of that feature's variance."""
    analysis, pca = snapshot.analysis, snapshot.analysis.pca
    if pca.rows < _FEWEST_ROWS:
        return []
    squares = pca.variances * pca.scale**2 * pca.divisor
    fitted = slice(None) if pca.rows == len(snapshot.rows) else analysis.fitted
    found = []
    for column in _suspects(snapshot, squares / pca.rows).tolist():
        values = analysis.data.x[fitted, column]
        at = max(values.argmin(), values.argmax(), key=lambda i: abs(values[i] - pca.mean[column]))
        gap = values[at] - values.mean()
        held = gap**2 * pca.rows / (pca.rows - 1) / squares[column]
        if held >= _OF_ITS_COLUMN and _stands_alone(values * np.sign(gap)):
            row = int(np.arange(len(snapshot.rows))[fitted][at])
            found.append((row, column, min(float(held), 1.0)))
    # A row that is far out in several columns is an odd row, with no one cell to blame.
    uses = Counter(row for row, _, _ in found)
    found = [cell for cell in found if uses[cell[0]] == 1 and not analysis.data.imputed[cell[0]]]
    return found if len(found) <= _MOST_CELLS else []


def _suspects(snapshot: Snapshot, variances: Vector) -> Indices:
    """Weighty columns that vary far more than a glance at them, less its extremes, would say."""
    pca = snapshot.analysis.pca
    columns = np.flatnonzero(pca.variances >= _OF_THE_TABLE * pca.total_variance)
    rows = sampled(snapshot, len(snapshot.features))
    rows = rows[:: -(-len(rows) // _GLANCED_ROWS)]
    glance = np.sort(snapshot.analysis.data.x[np.ix_(rows, columns)], axis=0)[1:-1]
    return columns[glance.var(axis=0) < 0.75 * variances[columns]]


def _stands_alone(values: Vector) -> bool:
    """Whether the largest is far past the rest, even on a log scale that evens out their skew."""
    ordered = np.sort(values)
    low, middle, high, wild = ordered[[0, len(values) // 2 - 1, -2, -1]].tolist()
    below, above = middle - low, high - middle
    if not below or not above:
        return False
    least = 0.7 + 15 / len(values)  # few rows leave wide gaps by chance
    if above <= below:
        return bool(wild - high > least * (high - low))
    # The logs of low, middle and high are evenly spaced when taken from an origin this far down.
    origin = above**2 / (above - below)
    return bool(np.log1p((wild - high) / origin) > least * 2 * np.log1p((above - below) / below))
