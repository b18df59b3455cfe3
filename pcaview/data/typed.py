"""Formats whose columns come named and typed: NumPy, SPSS, Stata and Parquet."""

import io
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

from pcaview.core import progress
from pcaview.core.child import in_child
from pcaview.core.problem import Problem
from pcaview.data import limits
from pcaview.data.contents import Bytes
from pcaview.data.found import Found
from pcaview.data.grid import Grid, Words, as_strings, words_among
from pcaview.data.header import Header
from pcaview.data.source import Reading

_ITEMS_OF_A_SCALE = 3
_LONGEST_NPY_HEADER = 1 << 16
_READ_HERE = 1 << 24  # bytes; a smaller file is read sooner than a child process starts


@contextmanager
def _damage_reported(kind: str) -> Iterator[None]:
    try:
        yield
    except (Problem, MemoryError):
        raise
    except Exception as error:  # each library has errors of its own, and lets others through
        raise Problem(f"The {kind} file is damaged, or of a kind that cannot be read.") from error


def read_npy(data: Bytes) -> Found:
    with _damage_reported("NumPy"):
        file = io.BytesIO(data[:_LONGEST_NPY_HEADER])
        old = np.lib.format.read_magic(file) == (1, 0)
        read = np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0
        shape, fortran, kind = read(file)
        if kind.hasobject:
            raise Problem("The array holds Python objects, which are unsafe to load. Save numbers.")
        if len(shape) != (1 if kind.names else 2) or kind.kind in "cS":
            raise Problem(f"The array is {kind.name} of shape {shape}; a table is 2D and real.")
        limits.check_cells(shape[0], len(kind.names or ()) or shape[1])
        array = np.frombuffer(data, kind, math.prod(shape), file.tell())
        array = array.reshape(shape, order="F" if fortran else "C")
        if kind.kind not in "fiub":
            return _from_frame(pd.DataFrame(array))
    grid = Grid(np.array(array, float, order="F"), Words.of())
    return Found(Header([""] * shape[1]), grid, Reading())


def read_statistical(data: bytes, kind: str) -> Found:
    # pyreadstat holds the GIL for long stretches, and cannot be cancelled.
    return (
        in_child(_statistical, data, kind) if len(data) > _READ_HERE else _statistical(data, kind)
    )


def _statistical(data: bytes, kind: str) -> Found:
    import pyreadstat

    progress.report("Reading")
    read = {"SPSS": pyreadstat.read_sav, "Stata": pyreadstat.read_dta}[kind]
    with _damage_reported(kind):
        _, about = read(io.BytesIO(data), metadataonly=True)
        limits.check_cells(about.number_rows or 0, about.number_columns, limits.SHEET_CELL)
        frame, about = read(io.BytesIO(data))
    for name, labels in _categorical(frame, about):
        frame[name] = frame[name].map(labels)
    return _from_frame(frame)


def _categorical(frame: pd.DataFrame, about: Any) -> Iterator[tuple[str, dict[Any, str]]]:
    """Columns whose every value has a label, unless they are ordered or items of one scale."""
    labelled = about.variable_value_labels
    shared = Counter(tuple(labels.items()) for labels in labelled.values())
    for name, labels in labelled.items():
        rating = shared[tuple(labels.items())] >= _ITEMS_OF_A_SCALE
        ordered = about.variable_measure.get(name) == "ordinal"
        if not (rating or ordered) and frame[name].dropna().isin(list(labels)).all():
            yield name, labels


def read_parquet(data: Bytes) -> Found:
    try:
        import pyarrow.parquet
    except ImportError:
        raise Problem("Parquet needs `pip install pyarrow`; the bundle lacks it.") from None
    with _damage_reported("Parquet"):
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(data))
        limits.check_cells(file.metadata.num_rows, file.metadata.num_columns)
        frame = file.read().to_pandas()
    if not isinstance(frame.index, pd.RangeIndex):
        labels = [name or "" for name in frame.index.names]
        frame = frame.reset_index(names=labels, allow_duplicates=True)
    return _from_frame(frame)


def _from_frame(frame: pd.DataFrame) -> Found:
    plain = np.array([kind.kind in "fiu" for kind in frame.dtypes.tolist()], bool)
    numbers = np.full(frame.shape, np.nan, order="F")
    numbers[:, plain] = frame.loc[:, plain].to_numpy(float, na_value=np.nan)
    others = frame.loc[:, ~plain]
    words = words_among(
        as_strings(others.to_numpy(object)), others.notna().to_numpy(bool), np.flatnonzero(~plain)
    )
    return Found(Header([str(name).strip() for name in frame]), Grid(numbers, words), Reading())
