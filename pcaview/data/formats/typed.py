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

from pcaview.data import limits
from pcaview.data.cells.grid import CellGrid, TextCells, as_strings, text_cells_among
from pcaview.data.formats.contents import Bytes
from pcaview.data.formats.delimited import dialect, read_delimited
from pcaview.data.raw_table import RawTable
from pcaview.data.source import Reading
from pcaview.data.structure import roles
from pcaview.data.structure.header import Header
from pcaview.runtime.errors import UserError

_LONGEST_NPY_HEADER = 1 << 20


@contextmanager
def damage_reported(kind: str) -> Iterator[None]:
    try:
        yield
    except (UserError, MemoryError):
        raise
    except Exception as error:  # each library has errors of its own, and lets others through
        raise UserError(f"The {kind} file is damaged, or of a kind that cannot be read.") from error


def read_npy(data: Bytes, asked: Reading) -> RawTable:
    with damage_reported("NumPy"):
        file = io.BytesIO(data[:_LONGEST_NPY_HEADER])
        old = np.lib.format.read_magic(file) == (1, 0)
        read = np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0
        shape, fortran, kind = read(file, max_header_size=_LONGEST_NPY_HEADER)
        if kind.hasobject:
            raise UserError(
                "The array holds Python objects, which are unsafe to load. Save numbers."
            )
        if len(shape) != (1 if kind.names else 2) or kind.kind == "c":
            raise UserError(f"The array is {kind.name} of shape {shape}; a table is 2D and real.")
        limits.check_cells(shape[0], len(kind.names or ()) or shape[1])
        if kind.kind not in "fiub":
            # Only `load` reads the newest header, whose names are in UTF-8.
            array = np.load(io.BytesIO(data), max_header_size=_LONGEST_NPY_HEADER)
            return _from_records(array, asked) if kind.names else _from_text(array, asked)
        array = np.frombuffer(data, kind, math.prod(shape), file.tell())
        array = array.reshape(shape, order="F" if fortran else "C")
    grid = CellGrid(np.array(array, float, order="F"), TextCells.of())
    return RawTable(Header([""] * shape[1]), grid, Reading())


def _from_records(array: NDArray[Any], asked: Reading) -> RawTable:
    names, columns = zip(*_fields(array, ""), strict=True)
    dataframe = pd.DataFrame(dict(enumerate(columns))).set_axis(names, axis=1)
    dataframe, encoding = _decoded(dataframe, asked.encoding)
    return replace(from_frame(dataframe), reading=Reading(encoding=encoding))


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


def _from_text(array: NDArray[Any], asked: Reading) -> RawTable:
    """An array of strings is read like a text file, because its first row may be a header."""
    dataframe, encoding = _decoded(pd.DataFrame(array.tolist()), asked.encoding)
    text = dataframe.to_csv(sep="\t", header=False, index=False).encode(errors="replace")
    found = read_delimited(text, replace(asked, encoding="utf-8", separator="\t"))
    return replace(found, reading=replace(found.reading, encoding=encoding, separator=None))


def _decoded(dataframe: pd.DataFrame, asked: str | None) -> tuple[pd.DataFrame, str | None]:
    """The frame with its byte strings as text, and their encoding if it has any."""
    places = [
        at
        for at, kind in enumerate(dataframe.dtypes.tolist())
        if kind.kind in "OS" and pd.api.types.infer_dtype(dataframe.iloc[:, at]) == "bytes"
    ]
    if not places:
        return dataframe, None
    cells = {cell: 0 for at in places for cell in dataframe.iloc[:, at].dropna().tolist()}
    encoding = dialect.encoding_for(b"\n".join(cells), asked)
    texts = {cell: cell.decode(encoding, "replace") for cell in cells}
    for at in places:
        dataframe.isetitem(at, np.array([*map(texts.get, dataframe.iloc[:, at].tolist())], object))
    return dataframe, encoding


def read_parquet(data: Bytes, asked: Reading) -> RawTable:
    try:
        import pyarrow.parquet
    except ImportError:
        raise UserError("Parquet needs `pip install pyarrow`; the bundle lacks it.") from None
    with damage_reported("Parquet"):
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(data))
        limits.check_cells(file.metadata.num_rows, file.metadata.num_columns)
        dataframe = file.read().to_pandas()
    dataframe.columns = pd.Index(
        [" ".join(map(str, n)) if isinstance(n, tuple) else n for n in dataframe]
    )
    index, levels = dataframe.index, dataframe.index.nlevels
    if index.name is None and index.equals(pd.RangeIndex(len(dataframe))):
        levels = 0
    else:
        names = ["" if name is None else str(name) for name in index.names]
        dataframe = dataframe.reset_index(names=names, allow_duplicates=True)
    dataframe, encoding = _decoded(dataframe, asked.encoding)
    found = from_frame(dataframe)
    numbers = {at for at in range(levels) if dataframe.dtypes.iloc[at].kind in "fiu"}
    guesses = {at: roles.infer_code_role(found.grid.numbers[:, at]) for at in numbers}
    header = replace(found.header, codes=frozenset(range(levels)) - numbers)
    return replace(found, header=header, roles=guesses, reading=Reading(encoding=encoding))


def from_frame(dataframe: pd.DataFrame) -> RawTable:
    plain = np.array([kind.kind in "fiu" for kind in dataframe.dtypes.tolist()], bool)
    numbers = np.full(dataframe.shape, np.nan, order="F")
    numbers[:, plain] = dataframe.loc[:, plain].to_numpy(float, na_value=np.nan)
    others = dataframe.loc[:, ~plain]
    words = text_cells_among(
        as_strings(others.to_numpy(object)), others.notna().to_numpy(bool), np.flatnonzero(~plain)
    )
    # A row of missing values is still a sample, which a blank line in a text file is not.
    empty = np.flatnonzero(np.isnan(numbers[:, 0])) if dataframe.shape[1] else np.empty(0, int)
    empty = empty[np.bincount(words.rows, minlength=len(dataframe))[empty] == 0]
    empty = empty[np.isnan(numbers[empty]).all(axis=1)]
    if len(empty) and plain.any():
        words = TextCells.joined(
            [words, TextCells.of((int(row), int(plain.argmax()), "NA") for row in empty)]
        )
    return RawTable(
        Header([str(name).strip() for name in dataframe]), CellGrid(numbers, words), Reading()
    )
