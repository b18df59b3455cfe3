"""From a Document to JSON. It follows the dataclasses, so a new field needs nothing here."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np

from pcaview.data.source import Source
from pcaview.data.table import Table
from pcaview.model.frame import Frame
from pcaview.model.project.archive import write_array
from pcaview.model.project.checks import sound
from pcaview.model.project.location import folder_of, stored_path


def stored_fields(kind: Any) -> list[str]:
    return [field.name for field in fields(kind) if field.metadata.get("stored", True)]


class Encoder:
    """Arrays go into the archive and tables into `tables`; the JSON refers to both."""

    def __init__(self, archive: ZipFile, frame: Frame) -> None:
        self.tables: list[Any] = []
        self._archive, self._read = archive, {frame.document.source: frame.analysis.table}
        if frame.document.new_rows and frame.new:
            self._read[frame.document.new_rows] = frame.new.table
        self._places: dict[int, int] = {}
        self._place(frame.analysis.table)

    def encode(self, value: Any) -> Any:
        match value:
            case Enum():
                return value.value
            case np.generic():
                return value.item()
            case None | bool() | int() | float() | str():
                return value
            case Path():
                return stored_path(value, folder_of(self._archive))
            case np.ndarray():
                return write_array(self._archive, value)
            case Table():
                return self._place(value)
            case Source():
                return {**self._fields(value), "table": self._place(self._read[value])}
            case Mapping() if all(isinstance(key, str) for key in value):
                return {key: self.encode(each) for key, each in value.items()}
            case Mapping():
                return [self.encode(pair) for pair in value.items()]
            case frozenset():
                return sorted(map(self.encode, value), key=repr)
            case tuple() | list():
                return list(map(self.encode, value))
            case _ if is_dataclass(value):
                return self._fields(value)
        raise TypeError(f"A project cannot hold a {type(value).__name__}.")

    def _fields(self, value: Any) -> dict[str, Any]:
        if not sound(value):  # better said now than when the project will not open
            raise ValueError(f"A project cannot hold this {type(value).__name__}.")
        return {name: self.encode(getattr(value, name)) for name in stored_fields(value)}

    def _place(self, table: Table) -> int:
        # A table with the user's groups added counts the same rows as the one that was read.
        if (key := id(table.numbers)) not in self._places:
            self._places[key] = len(self.tables)
            self.tables.append(self._fields(table))
        return self._places[key]
