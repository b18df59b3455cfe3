"""Names for array shapes, and the walk over a table that keeps each step in the cache."""

import math
from collections.abc import Iterable, Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pcaview.runtime import progress

Vector = NDArray[np.floating]
Matrix = NDArray[np.floating]
Indices = NDArray[np.integer]
Mask = NDArray[np.bool_]
Kind = TypeVar("Kind", bound=np.generic)

_BLOCK_CELLS, _RUN = 1 << 17, 1 << 15


def block_slices(rows: int, columns: int, least: int = 1) -> list[slice]:
    """Equal runs of rows that fit the cache, or of about `least` rows if that is more."""
    count = math.ceil(rows / max(least, _BLOCK_CELLS // max(columns, 1)))
    return [slice(rows * at // count, rows * (at + 1) // count) for at in range(count)]


def blocks(rows: int, columns: int, doing: str, least: int = 1) -> Iterator[slice]:
    """Those of `block_slices` in turn. Reports progress, so can be cancelled."""
    for block in block_slices(rows, columns, least):
        progress.report(doing, block.start / rows)
        yield block


def chunk_slices(count: int) -> Iterator[slice]:
    """For steps over single columns, which are several times faster within the cache."""
    return (slice(start, start + _RUN) for start in range(0, count, _RUN))


def take_rows(column: NDArray[Kind], rows: Indices) -> NDArray[Kind]:
    """For sorted, distinct `rows`. If they are all there are, it is no copy."""
    return column if len(rows) == len(column) else column[rows]


def concatenate_objects(parts: Iterable[NDArray[np.object_]]) -> NDArray[np.object_]:
    """As `concatenate`, which for strings holds the GIL throughout. So does `empty`."""
    whole = np.empty(0, object)
    for part in parts:
        whole.resize((start := len(whole)) + len(part), refcheck=False)
        whole[start:] = part
    return whole


def subsample(rows: Indices, most: int) -> Indices:
    """All of `rows` if they are few enough, or else a random sample: in order, always the same."""
    if len(rows) <= most:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def pooled_std(x: Matrix) -> float:
    """The columns' typical deviation. Dividing by it frees tolerances and penalties of units."""
    return float(np.sqrt(x.var(axis=0).mean())) or 1.0
