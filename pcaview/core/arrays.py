"""Names for array shapes, and the walk over a table that keeps each step in the cache."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pcaview.core import progress

Vector = NDArray[np.floating]
Matrix = NDArray[np.floating]
Indices = NDArray[np.integer]
Mask = NDArray[np.bool_]

_BLOCK_CELLS, _RUN = 1 << 17, 1 << 15


def blocks(rows: int, columns: int, doing: str, least: int = 1) -> Iterator[slice]:
    """Runs of at least `least` rows that fit the cache. Reports progress, so can be cancelled."""
    step = max(least, _BLOCK_CELLS // max(columns, 1))
    for start in range(0, rows, step):
        progress.report(doing, start / rows)
        yield slice(start, min(start + step, rows))


def runs(count: int) -> Iterator[slice]:
    """For steps over single columns, which are several times faster within the cache."""
    return (slice(start, start + _RUN) for start in range(0, count, _RUN))


def some_of(rows: Indices, most: int) -> Indices:
    """All of `rows` if they are few enough, or else a random sample: in order, always the same."""
    if len(rows) <= most:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def spread(x: Matrix) -> float:
    """The columns' typical deviation. Dividing by it frees tolerances and penalties of units."""
    return float(np.sqrt(x.var(axis=0).mean())) or 1.0
