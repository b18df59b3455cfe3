"""Names for array shapes, and slices that divide a table into blocks that fit the cache."""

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
Scalar = TypeVar("Scalar", bound=np.generic)

_BLOCK_CELLS, _CHUNK = 1 << 17, 1 << 15


def block_slices(rows: int, columns: int, least: int = 1) -> list[slice]:
    """Equal blocks of rows that fit the cache, or of about `least` rows if that is more."""
    count = math.ceil(rows / max(least, _BLOCK_CELLS // max(columns, 1)))
    return [slice(rows * at // count, rows * (at + 1) // count) for at in range(count)]


def blocks(rows: int, columns: int, doing: str, least: int = 1) -> Iterator[slice]:
    """Iterates over `block_slices`. It reports progress, so it can be cancelled."""
    for block in block_slices(rows, columns, least):
        progress.report(doing, block.start / rows)
        yield block


def chunk_slices(count: int) -> Iterator[slice]:
    """For steps over single columns, which are several times faster within the cache."""
    return (slice(start, start + _CHUNK) for start in range(0, count, _CHUNK))


def take_rows(column: NDArray[Scalar], rows: Indices) -> NDArray[Scalar]:
    """`column[rows]` for sorted, distinct `rows`, without a copy if they are all the rows."""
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
    """The root of the columns' mean variance, or 1. Dividing by it removes the unit."""
    return float(np.sqrt(x.var(axis=0).mean())) or 1.0
