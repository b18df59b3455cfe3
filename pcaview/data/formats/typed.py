"""What the formats with named and typed columns share, and two of them: NumPy and Parquet."""

import io
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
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
from pcaview.data.names import unnamed
from pcaview.data.raw_table import RawTable
from pcaview.data.source import Reading
from pcaview.data.structure import roles
from pcaview.data.structure.header import Header
from pcaview.runtime.child_process import SubprocessDied, run_in_subprocess
from pcaview.runtime.errors import UserError

Reader = Callable[..., RawTable]

_LONGEST_NPY_HEADER = 1 << 20
_READ_HERE = 1 << 24  # bytes; a smaller file is read sooner than a subprocess starts
_PARSER_BYTES, _PARSER_BYTES_PER_BYTE = 1 << 28, 200


def read_in_subprocess(kind: str, read: Reader, data: bytes, *more: Any) -> RawTable:
    """For a library that a damaged file could crash, or that is slow to import."""
    try:
        return run_in_subprocess(_read_checked, kind, read, data, *more)
    except SubprocessDied:
        raise UserError(f"The {kind} file is damaged, or too large for the free memory.") from None


def read_in_subprocess_if_large(kind: str, read: Reader, data: bytes, *more: Any) -> RawTable:
    """For a library that holds the GIL for a long time, and cannot be cancelled."""
    run = read_in_subprocess if len(data) > _READ_HERE else _read_checked
    return run(kind, read, data, *more)


def _read_checked(kind: str, read: Reader, *arguments: Any) -> RawTable:
    with damage_reported(kind):
        return read(*arguments)


@contextmanager
def damage_reported(kind: str) -> Iterator[None]:
    try:
        yield
    except (UserError, MemoryError):
        raise
    except Exception as error:  # each library has errors of its own, and lets others through
        raise UserError(
            f"The {kind} file is damaged or cut short, or is of a kind that cannot be read."
        ) from error


@contextmanager
def memory_limited(size: int) -> Iterator[None]:
    """For a parser that trusts the lengths inside a file of `size` bytes.

    The limit is that of the whole process, so use this in a subprocess. Only Linux enforces it.
    """
    if sys.platform != "linux":
        yield
        return
    import resource

    import psutil

    before = resource.getrlimit(resource.RLIMIT_DATA)
    more = _PARSER_BYTES + min(_PARSER_BYTES_PER_BYTE * size, 2 * limits.most_bytes())
    most = min(n for n in (psutil.Process().memory_info().data + more, *before) if n >= 0)
    resource.setrlimit(resource.RLIMIT_DATA, (most, before[1]))
    try:
        yield
    except MemoryError:
        raise UserError("The file is damaged, or its contents are too large to read.") from None
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)


def read_npy(data: Bytes, asked: Reading) -> RawTable:
    with damage_reported("NumPy"):
        file = io.BytesIO(data[:_LONGEST_NPY_HEADER])
        old = np.lib.format.read_magic(file) == (1, 0)
        read = np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0
        shape, fortran, kind = read(file, max_header_size=_LONGEST_NPY_HEADER)
        if kind.hasobject:
            raise UserError(
                "The array holds Python objects, which are unsafe to load. Save it as numbers."
            )
        if len(shape) != (1 if kind.names else 2) or kind.kind == "c":
            raise UserError(
                f"The array has the type {kind.name} and the shape {shape}. "
                "pcaview needs a two-dimensional array of real numbers."
            )
        limits.check_cells(shape[0], len(kind.names or ()) or shape[1])
        if kind.kind not in "fiub":
            # Only `load` reads the newest header, whose names are in UTF-8.
            array = np.load(io.BytesIO(data), max_header_size=_LONGEST_NPY_HEADER)
            return _from_records(array, asked) if kind.names else from_cells(array.tolist(), asked)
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


def from_cells(rows: list[list[Any]], asked: Reading) -> RawTable:
    """Rows of cells are read like a text file, because the first row may be a header."""
    dataframe, encoding = _decoded(pd.DataFrame(rows, dtype=object), asked.encoding)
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
        raise UserError(
            "Reading Parquet needs pyarrow, which the bundled application does not include. "
            "If you installed pcaview with pip, run “pip install pyarrow”."
        ) from None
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
    declared_roles = {at: roles.infer_code_role(found.grid.numbers[:, at]) for at in numbers}
    header = replace(found.header, codes=frozenset(range(levels)) - numbers)
    return replace(found, header=header, roles=declared_roles, reading=Reading(encoding=encoding))


def from_frame(
    dataframe: pd.DataFrame,
    text_columns: Iterable[int] = (),
    row_names: Sequence[str] | None = None,
) -> RawTable:
    """`text_columns` stay text even if they look like numbers. `row_names` become column 0."""
    names = [str(name).strip() for name in dataframe]
    if row_names and not _only_count(row_names):
        names = ["Row name", *(name or unnamed(at) for at, name in enumerate(names))]
        labels = pd.Series(row_names, dataframe.index, object)
        dataframe = pd.concat([labels, dataframe], axis=1)
        text_columns = [0, *(at + 1 for at in text_columns)]
    numeric = np.array([kind.kind in "fiu" for kind in dataframe.dtypes.tolist()], bool)
    numbers = np.full(dataframe.shape, np.nan, order="F")
    numbers[:, numeric] = dataframe.loc[:, numeric].to_numpy(float, na_value=np.nan)
    numbers[np.isnan(numbers)] = np.nan  # R's NA is a signalling NaN, which makes numpy warn
    others = dataframe.loc[:, ~numeric]
    text_cells = text_cells_among(
        as_strings(others.to_numpy(object)), others.notna().to_numpy(bool), np.flatnonzero(~numeric)
    )
    # A row of missing values is still a sample, which a blank line in a text file is not.
    empty = np.flatnonzero(np.isnan(numbers[:, 0])) if dataframe.shape[1] else np.empty(0, int)
    empty = empty[np.bincount(text_cells.rows, minlength=len(dataframe))[empty] == 0]
    empty = empty[np.isnan(numbers[empty]).all(axis=1)]
    if len(empty) and numeric.any():
        text_cells = TextCells.joined(
            [text_cells, TextCells.of((int(row), int(numeric.argmax()), "NA") for row in empty)]
        )
    header = Header(names, codes=frozenset(text_columns))
    return RawTable(header, CellGrid(numbers, text_cells), Reading())


def _only_count(names: Sequence[str]) -> bool:
    return any(all(name == str(at) for at, name in enumerate(names, start)) for start in (0, 1))
