"""R's rds and RData files. Each data frame and matrix is a sheet, also inside a list or an object.

rdata parses the file, and nothing in it is evaluated. Its converter is not used, because that
converts every object in a workspace and not only the tables.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pcaview.data import limits
from pcaview.data.formats.delimited import dialect
from pcaview.data.formats.sheets import Sheet, read_sheet
from pcaview.data.formats.typed import from_frame, memory_limited
from pcaview.data.phrases import named
from pcaview.data.raw_table import RawTable
from pcaview.data.source import Reading
from pcaview.runtime.errors import UserError

_ATOMIC = ("LGL", "INT", "REAL", "STR")
_LATIN1, _UTF8 = 1 << 2, 1 << 3  # the flags of a string
_MOST_DEPTH = 6
_MOST_SECONDS = 1e15
_NO_TABLE = (
    "The R file holds no data frame or matrix. "
    "In R, convert the object with “as.data.frame” and save it again."
)


@dataclass(frozen=True)
class _Object:
    """One of rdata's parsed objects."""

    parsed: Any
    encoding: str  # of the strings that declare none

    def child(self, parsed: Any) -> "_Object":
        return _Object(parsed.referenced_object or parsed, self.encoding)

    @property
    def type(self) -> str:
        return self.parsed.info.type.name

    @cached_property
    def attributes(self) -> dict[str, "_Object"]:
        return dict(self.child(self.parsed.attributes).items()) if self.parsed.attributes else {}

    def attribute(self, name: str) -> list[Any]:
        found = self.attributes.get(name)
        return found.values().tolist() if found and found.type in _ATOMIC else []

    def items(self) -> Iterator[tuple[str, "_Object"]]:
        """The elements of a list or a pairlist, or the slots of an S4 object."""
        if self.type == "S4":
            yield from self.attributes.items()
        elif self.type == "VEC":
            names = self.attribute("names") or [""] * len(self.parsed.value)
            yield from zip(names, map(self.child, self.parsed.value), strict=True)
        pair = self
        while pair.type == "LIST":
            tag = pair.parsed.tag and self._text(pair.child(pair.parsed.tag).parsed.value)
            yield tag or "", self.child(pair.parsed.value[0])
            pair = self.child(pair.parsed.value[1])

    def values(self) -> NDArray[Any]:
        """Of an atomic vector: floats with NaN, or strings with None."""
        if self.type == "STR":
            return np.array([self._text(each) for each in self.parsed.value], object)
        return np.ma.filled(self.parsed.value.astype(float), np.nan)

    def _text(self, string: Any) -> str | None:
        flags = string.info.gp
        encoding = "utf-8" if flags & _UTF8 else "cp1252" if flags & _LATIN1 else self.encoding
        try:
            return None if string.value is None else string.value.decode(encoding)
        except UnicodeError:
            return string.value.decode("cp1252", "replace")


def read_r(data: bytes, asked: Reading) -> RawTable:
    from rdata.parser import DEFAULT_ALTREP_MAP, parse_data

    expanded = 0

    def expand(name: bytes, state: Any) -> Any:
        """R stores a sequence such as 1:1e9 in a few bytes."""
        nonlocal expanded
        if not name.startswith(b"compact"):
            return DEFAULT_ALTREP_MAP[name](state)
        count, start, step = state.value
        limits.check_bytes(expanded := expanded + limits.SHEET_CELL * abs(int(count)), "The R file")
        # rdata 1.1 would leave out the last two values of a falling sequence.
        info, first = DEFAULT_ALTREP_MAP[name](replace(state, value=[1, 0, 1]))
        return info, (start + step * np.arange(int(count))).astype(first.dtype)

    try:
        with memory_limited(len(data)):
            constructors = {name: partial(expand, name) for name in DEFAULT_ALTREP_MAP}
            file = parse_data(data, altrep_constructor_dict=constructors)
    except (NotImplementedError, ValueError, RecursionError):
        raise UserError(
            "The R file is damaged, or holds a type of object that pcaview does not read. "
            "In R, save the data frame or matrix by itself with “saveRDS”."
        ) from None
    encoding = dialect.codec(asked.encoding) if asked.encoding else _codec(file.extra.encoding)
    return read_sheet(_tables(_Object(file.object, encoding), "", 0), asked, _NO_TABLE)


def _codec(declared: str | None) -> str:
    try:
        return dialect.codec(declared or "utf-8").replace("ascii", "utf-8")
    except UserError:
        return "utf-8"


def _tables(it: _Object, name: str, depth: int) -> Iterator[Sheet]:
    classes = it.attribute("class")
    if "data.frame" in classes and it.type == "VEC":
        columns = list(_columns(it, ""))
        rows = max((len(values) for _, values, _ in columns if values is not None), default=0)
        yield Sheet(name, rows, len(columns), partial(_from_data_frame, it, columns))
    elif len(shape := it.attribute("dim")) == 2 and it.type in _ATOMIC:
        yield Sheet(name, int(shape[0]), int(shape[1]), partial(_from_matrix, it))
    elif "dgCMatrix" in classes:
        shape = it.attribute("Dim")
        yield Sheet(name, int(shape[0]), int(shape[1]), partial(_from_matrix, it))
    elif depth < _MOST_DEPTH:
        for at, (key, child) in enumerate(it.items(), 1):
            mark = "" if not name else "@" if it.type == "S4" else "$"
            yield from _tables(child, f"{name}{mark}{key}" if key else f"{name}[[{at}]]", depth + 1)


_Column = tuple[str, NDArray[Any] | None, bool]  # the name, the values, and whether it is text


def _columns(frame: _Object, prefix: str) -> Iterator[_Column]:
    """A column can itself be a matrix, as spectra often are, or a data frame."""
    for key, column in frame.items():
        name, classes = f"{prefix}{key or ''}", column.attribute("class")
        if "data.frame" in classes:
            yield from _columns(column, f"{name}.")
        elif column.type not in _ATOMIC or len(column.attribute("dim")) > 2:
            yield name, None, False
        elif len(column.attribute("dim")) == 2:
            matrix, _, names = _matrix(column)
            for at, values in enumerate(matrix.T):
                inner = f".{names[at] if names else at + 1}" * (matrix.shape[1] > 1)
                yield name + inner, values, False
        else:
            text = column.type == "LGL" or not {"factor", "Date", "POSIXct"}.isdisjoint(classes)
            yield name, _vector(column, classes), text


def _vector(column: _Object, classes: list[str]) -> NDArray[Any]:
    values = column.values()
    if column.type == "STR":
        return values
    if "factor" in classes or column.type == "LGL":
        levels = column.attribute("levels") if column.type != "LGL" else ["TRUE", "FALSE"]
        codes = np.nan_to_num(2 - values if column.type == "LGL" else values).astype(int)
        return np.array([None, *levels], object)[codes]
    if "integer64" in classes:
        whole = column.parsed.value.view(np.int64)
        return np.where(whole == np.iinfo(np.int64).min, np.nan, whole)
    if "Date" in classes or "POSIXct" in classes:
        known = np.abs(values) < _MOST_SECONDS
        times = np.floor(np.where(known, values, 0)).astype(np.int64)
        written = times.astype("M8[D]" if "Date" in classes else "M8[s]").astype(str)
        return np.where(known, np.char.replace(written, "T", " "), "").astype(object)
    return values


def _matrix(it: _Object) -> tuple[NDArray[Any], list[str], list[str]]:
    """With the names of its rows and columns, which may be empty."""
    if it.type == "S4":
        from scipy.sparse import csc_array

        x, i, p, shape = (it.attributes[slot].parsed.value for slot in ("x", "i", "p", "Dim"))
        sparse = csc_array((x, i, p), tuple(shape))
        sparse.check_format()  # a damaged index would make `toarray` write outside its result
        matrix = sparse.toarray()
    else:
        matrix = it.values().reshape([int(side) for side in it.attribute("dim")], order="F")
    names = it.attributes.get("dimnames") or it.attributes.get("Dimnames")
    sides = [side for _, side in names.items()] if names else []
    rows, columns = [_strings(side) for side in sides] or ([], [])
    return matrix, rows, columns


def _strings(it: _Object | None) -> list[str]:
    return [each or "" for each in it.values()] if it and it.type == "STR" else []


def _from_matrix(it: _Object) -> RawTable:
    matrix, rows, columns = _matrix(it)
    dataframe = pd.DataFrame(matrix).set_axis(columns or [""] * matrix.shape[1], axis=1)
    return from_frame(dataframe, row_names=rows)


def _from_data_frame(frame: _Object, columns: list[_Column]) -> RawTable:
    kept = [column for column in columns if column[1] is not None]
    dataframe = pd.DataFrame({at: values for at, (_, values, _) in enumerate(kept)})
    found = from_frame(
        dataframe.set_axis([name for name, _, _ in kept], axis=1),
        [at for at, (_, _, is_text) in enumerate(kept) if is_text],
        _strings(frame.attributes.get("row.names")),
    )
    others = [name for name, values, _ in columns if values is None]
    note = f"pcaview left out {named(others)}, because the cells there are not numbers or text."
    return replace(found, notes=(note,) * bool(others))
