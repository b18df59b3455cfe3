"""Weka's ARFF. Its rows are rewritten as plain delimited text, which pandas reads.

SciPy's reader refuses sparse rows and string attributes, and liac-arff refuses dates.
"""

import csv
import io
import re
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from pcaview.data import limits
from pcaview.data.formats.delimited import dialect
from pcaview.data.formats.typed import from_frame
from pcaview.data.phrases import quoted
from pcaview.data.raw_table import RawTable
from pcaview.data.source import Reading
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s++({_QUOTED}|[^\s{{]++)\s*+(\S.*)", re.IGNORECASE)
# Commas and spaces both separate values. A comment runs to the end of its line.
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
_NOT_PLAIN = re.compile(r"""['"{%]""")
_SEPARATOR = "\x1f"
_ROWS_BETWEEN_REPORTS = 256


class _Attribute(NamedTuple):
    name: str
    numeric: bool
    default: str  # its value in a sparse row that leaves it out


def read_arff(data: bytes, asked: Reading) -> RawTable:
    utf8, encoding = dialect.as_utf8(data, asked.encoding)
    stripped = (line.decode(errors="replace").strip() for line in utf8[:].splitlines())
    lines = [(at, line) for at, line in enumerate(stripped, 1) if line and line[0] != "%"]
    start = next((at for at, each in enumerate(lines) if each[1][:5].lower() == "@data"), 0)
    attributes = [_attribute(*each) for each in lines[:start] if each[1][:5].lower() == "@attr"]
    if not attributes or not (lines := lines[start + 1 :]):
        raise UserError("The ARFF file is incomplete. It needs @attribute lines, @data and rows.")
    limits.check_cells(len(lines), len(attributes), 2 * limits.NUMBER_CELL)

    defaults, rows, weighted = [each.default for each in attributes], io.BytesIO(), False
    for done, (number, line) in enumerate(lines):
        if done % _ROWS_BETWEEN_REPORTS == 0:
            progress.report("Reading", done / len(lines))
        values, has_weight = _row(line, defaults)
        if len(values) != len(attributes):
            raise UserError(
                f"Line {number:,} of the ARFF file does not match its {len(attributes):,} "
                "attributes. The file may be damaged or cut short."
            )
        weighted |= has_weight
        rows.write(f"{_SEPARATOR.join(values)}\n".encode())

    rows.seek(0)
    texts = [at for at, each in enumerate(attributes) if not each.numeric]
    dataframe = pd.read_csv(
        rows,
        sep=_SEPARATOR,
        header=None,
        dtype=dict.fromkeys(texts, object),
        na_values=["?", ""],
        keep_default_na=False,
        quoting=csv.QUOTE_NONE,
        low_memory=False,
    )
    found = from_frame(dataframe.set_axis([each.name for each in attributes], axis=1), texts)
    note = "The file gives its rows weights. pcaview ignores them, so all rows count equally."
    return replace(found, reading=Reading(encoding=encoding), notes=(note,) * weighted)


def _attribute(number: int, line: str) -> _Attribute:
    if not (match := _ATTRIBUTE.match(line)):
        raise UserError(f"Line {number:,} of the ARFF file needs an attribute’s name and type.")
    name, kind = _unquoted(match[1]), match[2]
    if kind.lower().startswith("relational"):
        raise UserError(
            f"The ARFF attribute {quoted(name)} is relational, which pcaview does not read. "
            "Apply Weka’s MultiInstanceToPropositional filter first."
        )
    if kind.startswith("{"):
        return _Attribute(name, False, _unquoted([*_TOKEN.findall(kind), ""][1]))
    numeric = not kind.lower().startswith(("string", "date"))
    return _Attribute(name, numeric, "0" if numeric else "")


def _row(line: str, defaults: list[str]) -> tuple[list[str], bool]:
    """The values, and whether the row has a weight. A faulty row has the wrong number of values."""
    if not _NOT_PLAIN.search(line) and len(values := line.split(",")) == len(defaults):
        return list(map(str.strip, values)), False
    tokens = [token for token in _TOKEN.findall(line) if token[0] != "%"]
    if weighted := len(tokens) > 3 and tokens[-3::2] == ["{", "}"]:
        del tokens[-3:]
    if tokens[:1] != ["{"]:
        return list(map(_unquoted, tokens)), weighted
    places, values = tokens[1:-1:2], defaults.copy()
    if len(tokens) % 2 or tokens[-1] != "}":
        return [], weighted
    for place, value in zip(places, tokens[2:-1:2], strict=True):
        if not place.isdecimal() or int(place) >= len(values):
            return [], weighted
        values[int(place)] = _unquoted(value)
    return values, weighted


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[0] != token[-1]:
        return token
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nrt" else escape[1], token[1:-1])
