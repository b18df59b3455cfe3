"""Delimited text: guesses from its first lines, then reads the rest."""

import re
from collections.abc import Sequence

from pcaview.data.cells.notation import infer_decimal
from pcaview.data.formats.contents import Bytes
from pcaview.data.formats.delimited import dialect
from pcaview.data.formats.delimited.csv_chunks import read_rows
from pcaview.data.phrases import MinorNote, quoted
from pcaview.data.raw_table import RawTable, decimal_notes
from pcaview.data.source import Reading
from pcaview.data.structure.header import TextFormat, read_header
from pcaview.data.structure.layout import Preview, usual_length
from pcaview.runtime.errors import UserError

_NOT_SPACE = re.compile(rb"\S")
_WIDE_GAP = re.compile(r"\s{2,}|\t")
_SPELLED = {"\\t": "\t", "tab": "\t", "space": " "}


def read_delimited(data: Bytes, asked: Reading) -> RawTable:
    data, encoding = dialect.as_utf8(data, asked.encoding)
    if not _NOT_SPACE.search(data):
        raise UserError("The file is empty.")
    notes: list[str] = []
    if not asked.encoding and not encoding.startswith("utf"):
        notes.append(
            MinorNote(f"The text was read as {encoding}. If letters look wrong, set the encoding.")
        )
    if inner := dialect.unwrapped(data):
        data = inner
        notes.append(MinorNote("The quotation marks around whole lines were removed."))
    raw = dialect.preview_lines(data, asked.header_row or 0)
    lines = [line.decode(errors="replace") for line in raw]
    if hint := dialect.hinted_separator(lines[0]):
        lines[0] = "\n"
    separator = _checked(asked.separator or hint or dialect.infer_separator(lines))
    starts, rows = zip(*dialect.split(_comments_unquoted(lines), separator), strict=True)
    if separator == " ":
        rows = _spaced_names_kept(rows, [lines[start] for start in starts])
    preview = Preview(rows)
    header = read_header(preview, [start + 1 for start in starts], asked.header_row, separator)
    if len(header.names) == 1 and not preview.data.any():
        raise UserError("No table was found in the text, which has no columns and no numbers.")
    decimal, doubt = asked.decimal, None
    if not decimal:
        columns = list(zip(*preview.cells[header.start :], strict=True))
        decimal, doubt = infer_decimal(columns, separator)
    top = [*starts, len(lines)][header.start]
    grid = read_rows(
        data, sum(map(len, raw[:top])), top + 1, TextFormat(header, separator, decimal)
    )
    header_row = 0 if header.row is None else starts[header.row] + 1
    reading = Reading(None, encoding, separator, decimal, header_row)
    return RawTable(header, grid, reading, (*notes, *decimal_notes(decimal, doubt)))


def _comments_unquoted(lines: list[str]) -> list[str]:
    """A quotation mark in a comment must not swallow the lines below it."""
    return [line.replace('"', "") if line.startswith("# ") else line for line in lines]


def _spaced_names_kept(rows: Sequence[list[str]], lines: list[str]) -> tuple[list[str], ...]:
    """In aligned columns, a single space lies within a name."""
    width = usual_length(rows)
    aligned = (_WIDE_GAP.split(line.strip()) for line in lines)
    return tuple(
        cells if len(row) > len(cells) >= max(2, width - 1) and len(row) > width else row
        for row, cells in zip(rows, aligned, strict=True)
    )


def _checked(separator: str) -> str:
    separator = _SPELLED.get(separator, separator)
    if (
        len(separator) != 1
        or not separator.isascii()
        or separator in '"\r\n\0'
        or separator.isalnum()
    ):
        raise UserError(
            f"{quoted(separator)} cannot be the separator. Give one character, such as “;”."
        )
    return separator
