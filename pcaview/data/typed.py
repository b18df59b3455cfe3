"""Formats whose columns come named and typed: NumPy and Parquet."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pcaview.core.problem import Problem
from pcaview.data import dialect, limits, roles
from pcaview.data.contents import Bytes
from pcaview.data.delimited import read_delimited
from pcaview.data.found import Found
from pcaview.data.grid import Grid, Words, as_strings, words_among
from pcaview.data.header import Header
from pcaview.data.source import Reading

_LONGEST_NPY_HEADER = 1 << 20


@contextmanager
def damage_reported(kind: str) -> Iterator[None]:
    try:
        yield
    except (Problem, MemoryError):
        raise
    except Exception as error:  # each library has errors of its own, and lets others through
        raise Problem(f"The {kind} file is damaged, or of a kind that cannot be read.") from error


def read_npy(data: Bytes, asked: Reading) -> Found:
    with damage_reported("NumPy"):
        file = io.BytesIO(data[:_LONGEST_NPY_HEADER])
        old = np.lib.format.read_magic(file) == (1, 0)
        read = np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0
        shape, fortran, kind = read(file, max_header_size=_LONGEST_NPY_HEADER)
        if kind.hasobject:
            raise Problem("The array holds Python objects, which are unsafe to load. Save numbers.")
        if len(shape) != (1 if kind.names else 2) or kind.kind == "c":
            raise Problem(f"The array is {kind.name} of shape {shape}; a table is 2D and real.")
        limits.check_cells(shape[0], len(kind.names or ()) or shape[1])
        if kind.kind not in "fiub":
            # Only `load` reads the newest header, whose names are in UTF-8.
            array = np.load(io.BytesIO(data), max_header_size=_LONGEST_NPY_HEADER)
            return _from_records(array, asked) if kind.names else _from_text(array, asked)
        array = np.frombuffer(data, kind, math.prod(shape), file.tell())
        array = array.reshape(shape, order="F" if fortran else "C")
    grid = Grid(np.array(array, float, order="F"), Words.of())
    return Found(Header([""] * shape[1]), grid, Reading())


def _from_records(array: NDArray[Any], asked: Reading) -> Found:
    names, columns = zip(*_fields(array, ""), strict=True)
    frame = pd.DataFrame(dict(enumerate(columns))).set_axis(names, axis=1)
    frame, encoding = _decoded(frame, asked.encoding)
    return replace(from_frame(frame), reading=Reading(encoding=encoding))


def _fields(array: NDArray[Any], name: str) -> Iterator[tuple[str, NDArray[Any]]]:
    """One column for each field, and for each element of a field that is an array."""
    if array.ndim > 1:
        for at in range(array.shape[1]):
            yield from _fields(array[:, at], f"{name} {at + 1}")
    elif array.dtype.names:
        for field in array.dtype.names:
            yield from _fields(array[field], f"{name} {field}".strip())
    else:
        yield name, array.astype(array.dtype.newbyteorder("="))


def _from_text(array: NDArray[Any], asked: Reading) -> Found:
    """An array of strings is read like a text file, because its first row may be a header."""
    frame, encoding = _decoded(pd.DataFrame(array.tolist()), asked.encoding)
    text = frame.to_csv(sep="\t", header=False, index=False).encode(errors="replace")
    found = read_delimited(text, replace(asked, encoding="utf-8", separator="\t"))
    return replace(found, reading=replace(found.reading, encoding=encoding, separator=None))


def _decoded(frame: pd.DataFrame, asked: str | None) -> tuple[pd.DataFrame, str | None]:
    """The frame with its byte strings as text, and their encoding if it has any."""
    places = [
        at
        for at, kind in enumerate(frame.dtypes.tolist())
        if kind.kind in "OS" and pd.api.types.infer_dtype(frame.iloc[:, at]) == "bytes"
    ]
    if not places:
        return frame, None
    cells = {cell: 0 for at in places for cell in frame.iloc[:, at].dropna().tolist()}
    encoding = dialect.encoding_for(b"\n".join(cells), asked)
    texts = {cell: cell.decode(encoding, "replace") for cell in cells}
    for at in places:
        frame.isetitem(at, np.array([*map(texts.get, frame.iloc[:, at].tolist())], object))
    return frame, encoding


def read_parquet(data: Bytes, asked: Reading) -> Found:
    try:
        import pyarrow.parquet
    except ImportError:
        raise Problem("Parquet needs `pip install pyarrow`; the bundle lacks it.") from None
    with damage_reported("Parquet"):
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(data))
        limits.check_cells(file.metadata.num_rows, file.metadata.num_columns)
        frame = file.read().to_pandas()
    frame.columns = pd.Index([" ".join(map(str, n)) if isinstance(n, tuple) else n for n in frame])
    index, levels = frame.index, frame.index.nlevels
    if index.name is None and index.equals(pd.RangeIndex(len(frame))):
        levels = 0
    else:
        names = ["" if name is None else str(name) for name in index.names]
        frame = frame.reset_index(names=names, allow_duplicates=True)
    frame, encoding = _decoded(frame, asked.encoding)
    found = from_frame(frame)
    numbers = {at for at in range(levels) if frame.dtypes.iloc[at].kind in "fiu"}
    guesses = {at: roles.guess_codes(found.grid.numbers[:, at]) for at in numbers}
    header = replace(found.header, codes=frozenset(range(levels)) - numbers)
    return replace(found, header=header, roles=guesses, reading=Reading(encoding=encoding))


def from_frame(frame: pd.DataFrame) -> Found:
    plain = np.array([kind.kind in "fiu" for kind in frame.dtypes.tolist()], bool)
    numbers = np.full(frame.shape, np.nan, order="F")
    numbers[:, plain] = frame.loc[:, plain].to_numpy(float, na_value=np.nan)
    others = frame.loc[:, ~plain]
    words = words_among(
        as_strings(others.to_numpy(object)), others.notna().to_numpy(bool), np.flatnonzero(~plain)
    )
    # A row of missing values is still a sample, which a blank line in a text file is not.
    empty = np.flatnonzero(np.isnan(numbers[:, 0])) if frame.shape[1] else np.empty(0, int)
    empty = empty[np.bincount(words.rows, minlength=len(frame))[empty] == 0]
    empty = empty[np.isnan(numbers[empty]).all(axis=1)]
    if len(empty) and plain.any():
        words = Words.joined(
            [words, Words.of((int(row), int(plain.argmax()), "NA") for row in empty)]
        )
    return Found(Header([str(name).strip() for name in frame]), Grid(numbers, words), Reading())
