"""A table as CSV, or as cells to paste: every digit kept, and text that stays text."""

import re
from collections.abc import Iterator
from itertools import accumulate, chain, groupby, pairwise
from pathlib import Path

import numpy as np
import orjson
import pandas as pd

from pcaview.core.arrays import Matrix, blocks
from pcaview.export.files import replacing
from pcaview.model.snapshot import Snapshot

_FORMULA = re.compile(r"(?:[\t\r]|\s*[=+\-@])")
_HARMLESS = re.compile(r"[+-]?[\d.]+(?:[eE][+-]?\d+)?|[+-]+")
_SUSPECT = re.compile(r'[",;\t\r\n]|\0\s*[=+\-@]')


def write_csv(snapshot: Snapshot, table: pd.DataFrame, path: Path) -> None:
    # Excel takes a file without this mark for the system's own code page.
    blocks_of_text = in_blocks(table.select_dtypes(exclude="number"))
    texts = chain([table.columns.tolist()], chain.from_iterable(blocks_of_text))
    plain = all("".join(map(str, each)).isascii() for each in texts)
    with (
        replacing(path, snapshot.document) as draft,
        draft.open("w", -1, "utf-8" if plain else "utf-8-sig", "replace", newline="") as file,
    ):
        file.writelines(delimited(table))


def delimited(table: pd.DataFrame, separator: str = ",", decimal: str = ".") -> Iterator[str]:
    """The header, then runs of lines."""
    names = _cells(table.columns.tolist())
    if separator != "\t" and names and names[0].startswith("ID"):
        names[0] = f'"{names[0]}"'  # Excel takes a file that starts with ID for the SYLK format
    yield separator.join(names) + "\n"
    marks = str.maketrans({",": separator, ".": decimal})
    for block in in_blocks(table):
        parts = [
            _cells(part) if isinstance(part, list) else digits(part).translate(marks).split("\n")
            for part in block
        ]
        yield "\n".join(map(separator.join, zip(*parts, strict=True))) + "\n"


def in_blocks(table: pd.DataFrame) -> Iterator[list[Matrix | list[str]]]:
    """For each run of rows: its columns of text one by one, and its numbers side by side."""
    ends = accumulate(len(list(run)) for _, run in groupby(table.dtypes))
    runs = [table.iloc[:, start:end] for start, end in pairwise([0, *ends])]
    for rows in blocks(*table.shape, "Writing"):
        parts: list[Matrix | list[str]] = []
        for values in (run.iloc[rows].to_numpy() for run in runs):
            parts += [values] if values.dtype.kind in "fiu" else values.T.tolist()
        yield parts


def digits(numbers: Matrix) -> str:
    """A line a row, with commas: the shortest digits that read back exactly, and none for NaN."""
    text = orjson.dumps(np.ascontiguousarray(numbers), option=orjson.OPT_SERIALIZE_NUMPY)
    return text[2:-2].replace(b"],[", b"\n").replace(b"null", b"").decode()


def escape_formula(text: str) -> str:
    """With an apostrophe before it, if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def _cells(texts: list[str]) -> list[str]:
    if not _SUSPECT.search("\0" + "\0".join(texts)):
        return texts
    cells = {text: _quoted(escape_formula(text)) for text in set(texts)}
    return [cells[text] for text in texts]


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _SUSPECT.search(text) else text
