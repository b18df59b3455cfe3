"""Between a Document and JSON. Arrays go into the archive, and tables into a list of their own."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import StrEnum
from functools import partial, reduce
from pathlib import Path
from typing import Any, get_args, get_origin
from zipfile import ZipFile

import numpy as np
from cattrs import Converter

from pcaview.core.arrays import Indices, Mask, Matrix
from pcaview.core.pca import Keep
from pcaview.data.source import EmbeddedTable, Source
from pcaview.data.table import Table, Texts
from pcaview.model.document import Document
from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.model.project.archive import read_array, write_array
from pcaview.model.project.checksum import checksum
from pcaview.model.project.location import folder_of, restored_path, stored_path
from pcaview.model.project.schema import OPTION_PATHS, RECORDS, stored_fields
from pcaview.model.project.validation import require, validated
from pcaview.model.snapshot import Snapshot

_ARRAYS: dict[Any, Any] = {Matrix: np.float64, Indices: np.intp, Mask: np.bool_, Texts: object}


class NewerFormat(Exception):
    """The file holds a choice that this release does not know, and so could not honour."""


def encode(snapshot: Snapshot, archive: ZipFile) -> tuple[Any, list[Any]]:
    """The JSON of the Document, and of the tables that it refers to by number."""
    document, tables, places = snapshot.document, list[Any](), dict[int, int]()
    read = {document.source: snapshot.analysis.table}
    if document.new_rows and snapshot.new:
        read[document.new_rows] = snapshot.new.table

    def record(value: Any) -> dict[str, Any]:
        # An invalid value is better refused now than when the project will not open.
        fields = stored_fields(validated(value).__class__).items()
        return {key: json(getattr(value, each.attribute), each.type) for key, each in fields}

    def place(table: Table) -> int:
        # A table with the user's groups added counts the same rows as the one that was read.
        table = table.unedited  # the edits are stored in the Document
        if (key := id(table.numbers)) not in places:
            places[key] = len(tables)
            tables.append(record(table))
        return places[key]

    def source(value: Source) -> dict[str, Any]:
        table = read.get(value) or (value.embedded and value.embedded.table)  # a pin holds its own
        assert table
        return {**record(value), "table": place(table)}

    def with_options(value: Document) -> dict[str, Any]:
        data = record(value)
        for (*way, last), option in OPTION_PATHS.items():
            holder = reduce(lambda holder, key: holder.setdefault(key, {}), way, data)
            holder[last] = json(value.value(option), option.type)
        return data

    converter = Converter(unstruct_collection_overrides={frozenset: partial(sorted, key=repr)})
    json, register = converter.unstructure, converter.register_unstructure_hook
    for each in RECORDS:
        register(each, record)
    register(Table, place)
    register(Source, source)
    register(Document, with_options)
    register(Path, lambda path: stored_path(path, folder_of(archive)))
    converter.register_unstructure_hook_func(_ARRAYS.__contains__, partial(write_array, archive))
    converter.register_unstructure_hook_func(_has_pairs_as_keys, lambda it: list(it.items()))

    place(snapshot.analysis.table)
    return with_options(document), tables


def decode(data: Any, stored_tables: Any, archive: ZipFile) -> Document:
    """Raises ValueError or TypeError for whatever does not fit, since a file may hold anything."""
    arrays, tables = dict[tuple[str, Any], Any](), list[Table]()

    def record(data: Any, kind: Any) -> Any:
        fields = stored_fields(kind)
        if _exactly(data, dict).keys() - fields.keys():
            raise NewerFormat
        values = {fields[key].attribute: read(each, fields[key].type) for key, each in data.items()}
        value = validated(kind(**values))
        return NO_ROWS if isinstance(value, RowSet) and not value else value

    def source(data: Any, _: Any) -> Source:
        table = read(_exactly(data, dict).pop("table"), Table)
        found = record(data, Source)
        return replace(found, embedded=EmbeddedTable(found, table, checksum(archive)))

    def with_options(data: Any, _: Any) -> Document:
        sections = {path[0] for path in OPTION_PATHS}
        others = {k: v for k, v in _exactly(data, dict).items() if k not in sections}
        document = record(others, Document)
        values = {
            OPTION_PATHS[at].declared.key: read(value, OPTION_PATHS[at].type)
            for at, value in _options({key: data[key] for key in sections & data.keys()})
        }
        return validated(document.with_options(**values))

    def array(name: Any, kind: Any) -> Any:
        # Read once, however often it is named: only the members' own sizes were checked.
        if (name, kind) not in arrays:
            found = read_array(archive, _exactly(name, str))
            require(found.dtype.kind == np.dtype(_ARRAYS[kind]).kind)
            arrays[name, kind] = np.asarray(found, _ARRAYS[kind], order="F")
        return arrays[name, kind]

    def path(text: Any, _: Any) -> Path:
        require("\0" not in _exactly(text, str))
        return restored_path(text, folder_of(archive))

    converter = Converter(detailed_validation=False)
    read, register = converter.structure, converter.register_structure_hook
    for kind in (str, bool, int, float, Keep, int | str):
        register(kind, scalar)
    for each in RECORDS:
        register(each, record)
    register(StrEnum, lambda value, kind: kind(value))
    register(Table, lambda number, _: tables[read(number, int)])
    register(Source, source)
    register(Document, with_options)
    register(Path, path)
    converter.register_structure_hook_func(_ARRAYS.__contains__, array)
    converter.register_structure_hook_func(
        _has_pairs_as_keys,
        lambda pairs, kind: dict(tuple(map(read, pair, get_args(kind))) for pair in pairs),
    )

    tables += [record(table, Table) for table in stored_tables]
    return read(data, Document)


def _options(data: Any, *way: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in _exactly(data, dict).items():
        if (path := (*way, key)) in OPTION_PATHS:
            yield path, value
        elif any(known[: len(path)] == path for known in OPTION_PATHS):
            yield from _options(value, *path)
        else:
            raise NewerFormat


def _has_pairs_as_keys(kind: Any) -> bool:
    """JSON's keys are text, so such a mapping is stored as a list of its items."""
    return get_origin(kind) is Mapping and get_origin(get_args(kind)[0]) is tuple


def scalar(value: Any, kind: Any) -> Any:
    """cattrs would convert any value. And to keep 1 component is not to keep a share of 1.0."""
    value = float(value) if kind is float and type(value) is int else value
    require(type(value) in (get_args(kind) or [kind]))
    require(
        0 <= value < 2**31
        if type(value) is int
        else type(value) is not float or math.isfinite(value)
    )
    return value


def _exactly(value: Any, kind: type) -> Any:
    require(type(value) is kind)
    return value
