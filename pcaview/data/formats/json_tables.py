"""JSON and JSON Lines: lists of records, objects of columns and lists of rows, at any depth."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import orjson
import pandas as pd

from pcaview.data import limits
from pcaview.data.formats.delimited import dialect
from pcaview.data.formats.sheets import Sheet, read_sheet
from pcaview.data.formats.typed import Reader, from_cells, from_frame
from pcaview.data.phrases import MinorNote, named
from pcaview.data.raw_table import RawTable
from pcaview.data.source import Reading
from pcaview.runtime.errors import UserError

_VALUE_BYTES = 64  # of memory, for a parsed value and its place in a list or an object
_MOST_DEPTH = 8
_HEADER_KEYS = ("columns", "feature_names", "fields", "header", "headers", "names")
_NOT_SPACE = re.compile(r"[^\s\x1e]|\Z")
_NO_TABLE = "The JSON file holds no table. It needs a list of records, or a list for each column."


def read_json(data: bytes, asked: Reading) -> RawTable:
    limits.check_bytes(len(data) + _VALUE_BYTES * data.count(b","), "The JSON file")
    return read_sheet(_tables(_parsed(data, asked.encoding), "", asked, 0), asked, _NO_TABLE)


def _parsed(data: bytes, encoding: str | None) -> Any:
    """Several values one after another, as in JSON Lines, are returned as a list."""
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError:  # it also refuses NaN, which Python and R write
        text = data.decode(dialect.encoding_for(data, encoding), "replace").removeprefix("\ufeff")
    values, at, decoder = [], 0, json.JSONDecoder(strict=False)
    try:
        while (match := _NOT_SPACE.search(text, at)) and match[0]:
            value, at = decoder.raw_decode(text, match.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise UserError(
            f"The JSON file is damaged or cut short at line {error.lineno:,}, "
            f"character {error.colno:,}."
        ) from None
    return values[0] if len(values) == 1 else values


def _tables(value: Any, name: str, asked: Reading, depth: int) -> Iterator[Sheet]:
    def sheet(rows: int, columns: int, read: Reader, *arguments: Any) -> Sheet:
        return Sheet(name, rows, columns, partial(read, *arguments), limits.SHEET_CELL)

    if depth > _MOST_DEPTH or not isinstance(value, dict | list):
        return
    children = dict(value if isinstance(value, dict) else enumerate(value, 1))
    if isinstance(value, list):
        items = [item for item in value if item is not None]
        if len(items) > 1 and all(isinstance(item, dict) for item in items):
            records = [dict(_flattened(item)) for item in items]
            yield sheet(len(records), len(_keys(records)), _from_records, records)
            return
        if _is_rows(items):
            yield sheet(len(items), max(map(len, items)), from_cells, items, asked)
            return
    elif split := _header_and_rows(value):
        header, rows = split
        yield sheet(len(rows), len(header), _from_split, header, rows, value)
        return
    elif len(value) > 1 and _share_keys(objects := list(value.values())):
        yield sheet(len(objects), len(_keys(objects)), _from_objects, value)
        if not any(isinstance(cell, list) for cell in objects[0].values()):
            return
    elif len(columns := _columns(value)) > 1:
        yield sheet(len(next(iter(columns.values()))), len(columns), _from_columns, columns, value)
    for key, child in children.items():
        yield from _tables(child, f"{name}.{key}" if name else str(key), asked, depth + 1)


def _is_flat_list(value: Any) -> bool:
    return isinstance(value, list) and {list, dict}.isdisjoint(map(type, value))


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 1 and all(map(_is_flat_list, value))


def _keys(records: list[dict[str, Any]]) -> list[str]:
    return list({key: None for record in records for key in record})


def _share_keys(values: list[Any]) -> bool:
    """Whether these are objects that have, on average, more than half of all their keys."""
    if not all(isinstance(value, dict) for value in values):
        return False
    return 2 * sum(map(len, values)) > len(values) * len(_keys(values))


def _columns(value: dict[str, Any]) -> dict[str, list[Any]]:
    """The lists of values that have the commonest length."""
    lists = {key: each for key, each in value.items() if _is_flat_list(each) and len(each) > 2}
    counts = Counter(map(len, lists.values()))
    length = max(counts, key=lambda length: (counts[length], length), default=0)
    return {key: each for key, each in lists.items() if len(each) == length}


def _header_and_rows(value: dict[str, Any]) -> tuple[list[Any], list[list[Any]]] | None:
    """As in pandas' “split” layout. A column may be described by an object that has a name."""
    header: list[Any] = next(
        (value[key] for key in _HEADER_KEYS if isinstance(value.get(key), list)), []
    )
    names = [each.get("name", "") if isinstance(each, dict) else each for each in header]
    for rows in value.values() if names else ():
        if _is_rows(rows) and rows is not header and set(map(len, rows)) == {len(names)}:
            return names, rows
    return None


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A nested object gives a column for each key, and a list of numbers one for each place."""
    for key, value in record.items():
        if type(value) is dict:
            yield from _flattened(value, f"{prefix}{key}.")
        elif type(value) is not list:
            yield prefix + key, value
        elif {int, float, type(None)}.issuperset(map(type, value)):
            yield from ((f"{prefix}{key} {at}", each) for at, each in enumerate(value, 1))
        else:
            yield prefix + key, ", ".join(map(str, value)) if _is_flat_list(value) else value


def _from_records(records: list[dict[str, Any]], labels: list[str] | None = None) -> RawTable:
    nested = list({key: None for each in records for key in each if type(each[key]) is list})
    dataframe = pd.DataFrame(records).drop(columns=nested)
    note = f"pcaview left out {named(nested)}, because the cells there hold lists of objects."
    return replace(from_frame(dataframe, row_names=labels), notes=(note,) * bool(nested))


def _from_columns(columns: dict[str, list[Any]], parent: dict[str, Any]) -> RawTable:
    other = [key for key, each in parent.items() if _is_flat_list(each) and key not in columns]
    note = f"pcaview left out {named(other)}, which differ in length from the other columns."
    return replace(from_frame(pd.DataFrame(columns)), notes=(note,) * bool(other))


def _from_split(header: list[Any], rows: list[list[Any]], parent: dict[str, Any]) -> RawTable:
    index: Any = parent.get("index")
    labelled = _is_flat_list(index) and len(index) == len(rows)
    dataframe = pd.DataFrame(rows).set_axis(list(map(str, header)), axis=1)
    return from_frame(dataframe, row_names=list(map(str, index)) if labelled else None)


def _from_objects(objects: dict[str, dict[str, Any]]) -> RawTable:
    """An object of objects. Its outer keys may name the rows or, as pandas writes, the columns."""
    records = [dict(_flattened(each)) for each in objects.values()]
    inner = _keys(records)
    limits.check_cells(len(records), len(inner), limits.SHEET_CELL)
    crosswise = [
        {k: r[key] for k, r in zip(objects, records, strict=True) if key in r} for key in inner
    ]
    # A row may mix text with numbers, and a column does not. Otherwise rows are the longer side.
    evidence = [
        (any(map(_is_mixed, rows)), all(map(str.isdecimal, labels)), len(rows))
        for rows, labels in ((records, list(objects)), (crosswise, inner))
    ]
    by_outer = evidence[0] >= evidence[1]
    found = _from_records(records, list(objects)) if by_outer else _from_records(crosswise, inner)
    if evidence[0][:2] != evidence[1][:2]:
        return found
    note = (
        f"The outer keys of the JSON file were read as its {'rows' if by_outer else 'columns'}. "
        "If that is wrong, transpose the table."
    )
    return replace(found, notes=(*found.notes, MinorNote(note)))


def _is_mixed(record: dict[str, Any]) -> bool:
    types = set(map(type, record.values()))
    return str in types and not types.isdisjoint((int, float))
