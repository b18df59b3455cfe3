"""MATLAB's .mat files, up to version 7. Each matrix, cell array and struct is a sheet."""

import io
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pcaview.data import limits
from pcaview.data.formats.sheets import Sheet, read_sheet
from pcaview.data.formats.typed import from_cells, from_frame, memory_limited
from pcaview.data.phrases import MinorNote, named, quoted
from pcaview.data.raw_table import RawTable
from pcaview.data.source import Reading
from pcaview.data.structure import roles
from pcaview.data.table import Role
from pcaview.runtime.formatting import listed

Vectors = dict[str, NDArray[Any]]

_HEADER, _COMPRESSED, _PART = 128, 15, 1 << 14
_SEPARATE = roles.InferredRole(Role.EXTRA, "a separate variable in the file")
_NO_TABLE = (
    "The MATLAB file holds no two-dimensional matrix of real numbers. "
    "If it holds a MATLAB table or another object, save that as CSV with “writetable”."
)


def read_matlab(data: bytes, asked: Reading) -> RawTable:
    from scipy.io import loadmat

    with memory_limited(_unpacked_size(data)):
        variables = loadmat(io.BytesIO(data), spmatrix=False)
    objects = any(type(each).__name__ == "MatlabOpaque" for each in variables.values())
    variables = {name: each for name, each in variables.items() if not name.startswith("__")}
    found = read_sheet(_tables(variables, "", asked), asked, _NO_TABLE)
    note = "The file also holds MATLAB objects, such as tables, which pcaview does not read."
    return replace(found, notes=found.notes + (note,) * objects)


def _unpacked_size(data: bytes) -> int:
    """Each variable is compressed separately. They are measured without being kept."""
    order = {b"IM": "<", b"MI": ">"}.get(data[_HEADER - 2 : _HEADER])
    at, size = _HEADER, len(data)
    while order and at + 8 <= len(data):
        kind, length = struct.unpack_from(f"{order}II", data, at)
        at, stream = at + 8 + length, zlib.decompressobj()
        if at > len(data):
            raise EOFError
        for start in range(at - length, at, _PART) if kind == _COMPRESSED else ():
            size += len(stream.decompress(data[start : min(start + _PART, at)]))
            limits.check_bytes(size, "The unpacked file")
    return size


def _tables(variables: dict[str, Any], parent: str, asked: Reading) -> Iterator[Sheet]:
    """The tables among the variables of the file, or among the fields of one struct."""
    by_length = defaultdict[int, Vectors](dict)
    for key, value in variables.items():
        name = f"{parent}.{key}" if parent and key[0] != "{" else parent + key
        if (vector := _vector(value)) is not None:
            by_length[len(vector)][key] = vector
        elif not hasattr(value, "dtype") or type(value).__name__.startswith("Matlab"):
            continue
        elif (fields := value.dtype.names) and value.size == 1:
            yield from _tables({field: value.flat[0][field] for field in fields}, name, asked)
        elif fields:
            yield from _tables(
                {field: value[field].reshape(-1, 1) for field in fields}, name, asked
            )
        elif value.ndim == 2 and value.dtype.kind in "fiub" and min(value.shape) > 1:
            yield Sheet(
                name, value.shape[0], value.shape[1], partial(_from_matrix, value, by_length)
            )
        elif value.dtype.kind == "O" and value.ndim == 2 and (cells := _cells(value)) is not None:
            yield Sheet(
                name, len(cells), cells.shape[1], partial(from_cells, cells.tolist(), asked)
            )
        elif value.dtype.kind == "O":
            inner = {f"{{{at}}}": cell for at, cell in enumerate(value.ravel(order="F"), 1)}
            yield from _tables(inner, name, asked)
    for length, vectors in by_length.items():
        if length > 1 and sum(each.dtype.kind == "f" for each in vectors.values()) > 1:
            whole = parent and len(by_length) == 1
            name = parent if whole else f"{parent} ({listed([*vectors], 3)})".strip()
            yield Sheet(name, length, len(vectors), partial(_from_vectors, vectors))


def _vector(value: Any) -> NDArray[Any] | None:
    """A row or column of numbers or of text."""
    if type(value) is not np.ndarray or value.size != max(value.shape, default=1):
        return None
    if value.dtype.kind in "fiub":
        return value.ravel().astype(float)
    if value.dtype.kind == "U":
        return np.char.strip(value.ravel()).astype(object)
    cells = _cells(value) if value.dtype.kind == "O" else None
    return None if cells is None else pd.Series(cells.ravel().tolist()).to_numpy()


def _cells(array: NDArray[Any]) -> NDArray[Any] | None:
    """The contents of a cell array, if each cell is empty or holds one number or string."""
    if not all(
        type(c) is np.ndarray and c.size < 2 and c.dtype.kind in "fiubU" for c in array.flat
    ):
        return None
    items = [cell.item() if cell.size else None for cell in array.flat]
    items = [item if item is None or isinstance(item, str) else float(item) for item in items]
    return np.array(items, object).reshape(array.shape)


def _from_vectors(vectors: Vectors) -> RawTable:
    return from_frame(pd.DataFrame(vectors))


def _from_matrix(matrix: Any, by_length: dict[int, Vectors]) -> RawTable:
    """Vectors beside the matrix describe its rows or name its columns, if their lengths match."""
    (rows, columns), names, notes = matrix.shape, [""] * matrix.shape[1], []
    if not isinstance(matrix, np.ndarray):
        matrix = matrix.tocsc()
        matrix.check_format()  # a damaged index would make `toarray` write outside its result
        matrix = matrix.toarray()
    beside = {} if rows == columns else by_length.get(rows, {})
    headers = {} if rows == columns else by_length.get(columns, {})
    if key := next((key for key, each in headers.items() if _can_name_columns(each)), None):
        names = [each if isinstance(each, str) else f"{each:.10g}" for each in headers[key]]
        notes.append(f"The columns were named from the variable {quoted(key)}.")
    if beside:
        notes.append(f"pcaview added {named([*beside])} to the table, but not to the fit.")
    dataframe = pd.DataFrame(matrix.astype(float)).set_axis(names, axis=1)
    found = from_frame(pd.concat([dataframe, pd.DataFrame(beside, range(rows))], axis=1))
    # If the classes are a separate variable, no column of the matrix holds them.
    declared = dict.fromkeys(range(columns) if beside else (), roles.MEASUREMENT) | {
        at: roles.CATEGORY if _is_class_code(each) else _SEPARATE
        for at, each in enumerate(beside.values(), columns)
        if each.dtype.kind == "f"
    }
    return replace(found, roles=declared, notes=tuple(map(MinorNote, notes)))


def _can_name_columns(vector: NDArray[Any]) -> bool:
    """Distinct strings, or an axis such as wavelengths."""
    if vector.dtype.kind != "f":
        return all(isinstance(each, str) for each in vector) and len(set(vector)) == len(vector)
    return len(vector) > 5 and abs(np.sign(np.diff(vector)).sum()) == len(vector) - 1


def _is_class_code(vector: NDArray[Any]) -> bool:
    return not (vector % 1 > 0).any() and roles.infer_code_role(vector) is roles.CATEGORY
