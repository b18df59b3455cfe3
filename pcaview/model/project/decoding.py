"""From JSON to a Document. Each value is held to its field's type, for a file may hold anything."""

import math
from collections.abc import Mapping
from dataclasses import is_dataclass, replace
from enum import Enum
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints
from zipfile import ZipFile

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix
from pcaview.data.source import Held, Source
from pcaview.data.table import Table, Texts
from pcaview.model.project.archive import read_array
from pcaview.model.project.checks import sound
from pcaview.model.project.checksum import checksum
from pcaview.model.project.encoding import stored_fields
from pcaview.model.project.location import folder_of, restored_path
from pcaview.model.rows import NO_ROWS, RowSet

_ARRAYS: dict[Any, Any] = {Matrix: np.float64, Indices: np.intp, Mask: np.bool_, Texts: object}


class Newer(Exception):
    """The file holds a choice that this release does not know, and so could not honour."""


class Decoder:
    """Raises ValueError or TypeError for whatever does not fit."""

    def __init__(self, archive: ZipFile, tables: Any) -> None:
        self._archive = archive
        self._arrays: dict[tuple[str, Any], Any] = {}
        self._tables = [self._instance(Table, table) for table in tables]

    def decode(self, kind: Any, data: Any) -> Any:
        if kind in (str, bool, NoneType):
            return _of(kind, data)
        if kind is int:
            return _unless(not 0 <= _of(int, data) < 2**31, data)
        if kind is float:
            return float(_unless(not math.isfinite(data), data))
        if kind is Path:
            return restored_path(_unless("\0" in _of(str, data), data), folder_of(self._archive))
        if kind is Table:
            return self._tables[self.decode(int, data)]
        if kind is Source:
            return self._source(dict(_of(dict, data)))
        if kind in _ARRAYS:
            return self._array(_of(str, data), _ARRAYS[kind])
        if is_dataclass(kind):
            return self._instance(kind, data)
        if isinstance(kind, type) and issubclass(kind, Enum):
            return kind(data)
        return self._compound(get_origin(kind), get_args(kind), data)

    def _compound(self, origin: Any, kinds: tuple[Any, ...], data: Any) -> Any:
        if origin in (Union, UnionType):
            return self._either(kinds, data)
        if origin in (Mapping, dict):
            pairs = data.items() if isinstance(data, dict) else _of(list, data)
            return {self.decode(kinds[0], key): self.decode(kinds[1], each) for key, each in pairs}
        if origin is tuple and kinds[-1] is not ...:
            return tuple(self.decode(*pair) for pair in zip(kinds, _of(list, data), strict=True))
        return origin(self.decode(kinds[0], each) for each in _of(list, data))

    def _either(self, kinds: tuple[Any, ...], data: Any) -> Any:
        # The value's own type first: to keep 1 is not to keep 1.0.
        if type(data) in kinds:
            return self.decode(type(data), data)
        return self.decode(next(kind for kind in kinds if kind is not NoneType), data)

    def _instance(self, kind: Any, data: Any) -> Any:
        hints = _hints(kind)
        if _of(dict, data).keys() - hints.keys():
            raise Newer
        value = kind(**{name: self.decode(hints[name], each) for name, each in data.items()})
        _unless(not sound(value), value)
        return NO_ROWS if isinstance(value, RowSet) and not value else value

    def _source(self, data: dict[str, Any]) -> Source:
        table = self.decode(Table, data.pop("table"))
        source: Source = self._instance(Source, data)
        return replace(source, held=Held(source, table, checksum(self._archive)))

    def _array(self, name: str, dtype: Any) -> Any:
        # Read once, however often it is named: only the members' own sizes were checked.
        if (name, dtype) not in self._arrays:
            array = read_array(self._archive, name)
            _unless(array.dtype.kind != np.dtype(dtype).kind, array)
            self._arrays[name, dtype] = np.asarray(array, dtype, order="F")
        return self._arrays[name, dtype]


@cache
def _hints(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {name: hints[name] for name in stored_fields(kind)}


def _of(kind: Any, data: Any) -> Any:
    return _unless(type(data) is not kind, data)


def _unless(wrong: bool, value: Any) -> Any:
    if wrong:
        raise ValueError("a value that its field cannot take")
    return value
