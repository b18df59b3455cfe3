"""The warning that a single value may be a typing error."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from pcaview.core.arrays import Indices, Vector
from pcaview.model.findings.finding import Finding, leaving_out, rough_percent, row_title, sampled
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.formatting import number

_FEWEST_ROWS, _SAMPLED_ROWS = 12, 400
_OF_ITS_COLUMN, _OF_THE_TABLE = 0.4, 0.005  # shares of variance: the cell's, and its column's
_MOST_CELLS = 3  # more are the nature of the data, and not typing errors


def extreme_values(snapshot: Snapshot) -> Iterator[Finding]:
    for row, column, held in find_extreme_values(snapshot):
        name, fitted = snapshot.features[column], snapshot.analysis.fitted.copy()
        fitted[row] = False
        values = snapshot.table.values(name)
        low, high = np.nanquantile(values[snapshot.rows[fitted]], [0, 1]).tolist()
        yield Finding(
            f"One value may be a typing error: “{name}” of {row_title(snapshot, row)} is "
            f"{number(float(values[snapshot.rows[row]]), 6)}, but the other rows range from "
            f"{number(low)} to {number(high)}. It accounts for {rough_percent(held)} of the "
            "variance of that column, which distorts the components.",
            fix=leaving_out(snapshot, np.array([row])),
        )


def find_extreme_values(snapshot: Snapshot) -> list[tuple[int, int, float]]:
    """Each extreme value's drawn row, its feature, and its share of that feature's variance."""
    analysis, pca = snapshot.analysis, snapshot.analysis.pca
    # After a derivative, a value no longer belongs to one cell of the table.
    if pca.rows < _FEWEST_ROWS or analysis.recipe.savgol:
        return []
    squares = pca.variances * pca.scale**2 * pca.divisor
    fitted = slice(None) if pca.rows == len(snapshot.rows) else analysis.fitted
    found = []
    for column in _candidates(snapshot, squares / pca.rows).tolist():
        values = analysis.data.x[fitted, column]
        at = max(values.argmin(), values.argmax(), key=lambda i: abs(values[i] - pca.mean[column]))
        gap = values[at] - values.mean()
        held = gap**2 * pca.rows / (pca.rows - 1) / squares[column]
        if held >= _OF_ITS_COLUMN and _is_isolated(values * np.sign(gap)):
            row = int(np.arange(len(snapshot.rows))[fitted][at])
            found.append((row, column, min(float(held), 1.0)))
    # A row that is far out in several columns is an outlier, and not one wrong value.
    uses = Counter(row for row, _, _ in found)
    found = [cell for cell in found if uses[cell[0]] == 1 and not analysis.data.imputed[cell[0]]]
    return found if len(found) <= _MOST_CELLS else []


def _candidates(snapshot: Snapshot, variances: Vector) -> Indices:
    """Columns with a large variance, much of which a trimmed sample of them lacks."""
    pca = snapshot.analysis.pca
    columns = np.flatnonzero(pca.variances >= _OF_THE_TABLE * pca.total_variance)
    columns = columns[
        np.array([snapshot.features[at] in snapshot.table.positions for at in columns], bool)
    ]
    rows = sampled(snapshot, len(snapshot.features))
    rows = rows[:: -(-len(rows) // _SAMPLED_ROWS)]
    sample = np.sort(snapshot.analysis.data.x[np.ix_(rows, columns)], axis=0)[1:-1]
    return columns[sample.var(axis=0) < 0.75 * variances[columns]]


def _is_isolated(values: Vector) -> bool:
    """Whether the largest is far past the rest, even on a log scale that evens out their skew."""
    ordered = np.sort(values)
    low, middle, high, largest = ordered[[0, len(values) // 2 - 1, -2, -1]].tolist()
    below, above = middle - low, high - middle
    if not below or not above:
        return False
    least = 0.7 + 15 / len(values)  # few rows leave wide gaps by chance
    if above <= below:
        return bool(largest - high > least * (high - low))
    # The logs of low, middle and high are evenly spaced when taken from an origin this far down.
    origin = above**2 / (above - below)
    return bool(np.log1p((largest - high) / origin) > least * 2 * np.log1p((above - below) / below))
