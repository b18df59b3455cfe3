"""A table as CSV, or as cells to paste: every digit kept, and text that stays text."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import pandas as pd
from numpy.typing import NDArray

from pcaview.core.arrays import Matrix, blocks
from pcaview.data.table import cells_of
from pcaview.export.files import replacing
from pcaview.model.frame import Frame

_FORMULA = re.compile(r"(?:[\t\r]|\s*[=+\-@])")
_HARMLESS = re.compile(r"[+-]?[\d.]+(?:[eE][+-]?\d+)?|[+-]+")
_SUSPECT = re.compile(r'[",;\t\r\n]|\0\s*[=+\-@]')


def write_csv(frame: Frame, table: pd.DataFrame, path: Path) -> None:
    # Excel takes a file without this mark for the system's own code page.
    text = [table.columns, *(table[name] for name in table.select_dtypes(exclude="number"))]
    plain = all(all(map(str.isascii, cells_of(np.asarray(each)))) for each in text)
    with (
        replacing(path, frame.document) as draft,
        draft.open("w", -1, "utf-8" if plain else "utf-8-sig", "replace", newline="") as file,
    ):
        file.writelines(delimited(table))


def delimited(table: pd.DataFrame, separator: str = ",", decimal: str = ".") -> Iterator[str]:
    """The header, then runs of lines."""
    yield separator.join(_cells(table.columns.tolist())) + "\n"
    marks = str.maketrans({",": separator, ".": decimal})
    for block in in_blocks(table):
        parts = [
            _cells(part) if isinstance(part, list) else digits(part).translate(marks).split("\n")
            for part in block
        ]
        yield "\n".join(map(separator.join, zip(*parts, strict=True))) + "\n"


def in_blocks(table: pd.DataFrame) -> Iterator[list[Matrix | list[str]]]:
    """For each run of rows: its columns of text one by one, and its numbers side by side."""
    parts: list[NDArray[Any]] = []
    start = 0
    for dtype, run in groupby(table.dtypes):
        end = start + len(list(run))
        values = table.iloc[:, start:end].to_numpy()
        parts += [values] if dtype.kind in "fiu" else list(values.T)
        start = end
    for rows in blocks(*table.shape, "Writing"):
        yield [part[rows] if part.ndim == 2 else part[rows].tolist() for part in parts]


def digits(numbers: Matrix) -> str:
    """A line a row, with commas: the shortest digits that read back exactly, and none for NaN."""
    text = orjson.dumps(np.ascontiguousarray(numbers), option=orjson.OPT_SERIALIZE_NUMPY)
    return text[2:-2].replace(b"],[", b"\n").replace(b"null", b"").decode()


def defused(text: str) -> str:
    """With an apostrophe before it, if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def _cells(texts: list[str]) -> list[str]:
    if not _SUSPECT.search("\0" + "\0".join(texts)):
        return texts
    cells = {text: _quoted(defused(text)) for text in set(texts)}
    return [cells[text] for text in texts]


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _SUSPECT.search(text) else text
