"""Lines that do not fit the table: too many cells, or a quotation mark left open."""

import csv
import io
from collections.abc import Iterator

from pcaview.data.cells.grid import TextCells
from pcaview.data.cells.notation import CellType, cell_type
from pcaview.data.formats.delimited import dialect
from pcaview.data.structure.header import TextFormat
from pcaview.data.structure.layout import filled_length, is_comment
from pcaview.runtime.errors import UserError


def split(text: bytes, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = (line.decode(errors="replace") for line in text.splitlines(keepends=True))
    return dialect.split(lines, separator)


def writable(separator: str) -> str:
    return "\t" if separator == " " else separator


def repaired(text: bytes, first_line: int, text_format: TextFormat) -> tuple[bytes, list[int]]:
    """The piece with its long rows shortened, and the rows that had to be left blank instead."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=writable(text_format.separator))
    long = []
    for row, (line, cells) in enumerate(split(text, text_format.separator)):
        if any(_contains_rows(cell, text_format) for cell in cells if "\n" in cell):
            raise _open_quote(first_line + line)
        if len(cells) > text_format.width:
            cells = _shortened(cells, text_format)
        if len(cells) > text_format.width:
            long.append(row)
            cells = []
        writer.writerow(cells)
    return out.getvalue().encode(), long


def _shortened(cells: list[str], text_format: TextFormat) -> list[str]:
    filled = [cell for cell in cells if cell]
    if filled_length(cells) <= text_format.width:
        return cells[: text_format.width]
    if text_format.separator == "\t" and len(filled) == text_format.width:
        return filled  # aligned with runs of tabs
    glue = text_format.separator.strip() + " "
    types = [cell_type(cell) for cell in cells]
    few_numbers = 2 * types.count(CellType.NUMBER) <= text_format.width - len(
        text_format.header.text_columns
    )
    if is_comment(cells) or (few_numbers and 2 * types.count(CellType.WORD) > len(filled)):
        return [glue.join(filled)]  # a remark
    surplus = len(cells) - text_format.width
    for at in sorted(text_format.header.text_columns):
        if all(kind is CellType.WORD for kind in types[at : at + surplus + 1]):
            label = glue.join(cells[at : at + surplus + 1])  # Korea, Rep.
            return [*cells[:at], label, *cells[at + surplus + 1 :]]
    return cells


def _contains_rows(cell: str, text_format: TextFormat) -> bool:
    """Whether a quoted cell runs on over what look like whole rows."""
    separator = text_format.separator.strip() or None
    alike = [
        line for line in cell.splitlines()[1:] if len(line.split(separator)) == text_format.width
    ]
    return any(CellType.NUMBER in map(cell_type, line.split(separator)) for line in alike)


def refuse_open_quote(words: TextCells, first_line: int, text_format: TextFormat) -> None:
    for row, text in zip(words.rows.tolist(), words.texts.tolist(), strict=True):
        if "\n" in text and _contains_rows(text, text_format):
            raise _open_quote(first_line + row)


def _open_quote(line: int) -> UserError:
    return UserError(f"A quotation mark on line {line} is not closed. Remove it or close it.")
