"""Lines that do not fit the table: too many cells, or a quotation mark left open."""

import csv
import io
from collections.abc import Iterator

from pcaview.data.cells.grid import Words
from pcaview.data.cells.notation import Kind, kind_of
from pcaview.data.formats.delimited import dialect
from pcaview.data.structure.header import Format
from pcaview.data.structure.layout import filled_length, is_comment
from pcaview.runtime.errors import UserError


def split(text: bytes, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = (line.decode(errors="replace") for line in text.splitlines(keepends=True))
    return dialect.split(lines, separator)


def writable(separator: str) -> str:
    return "\t" if separator == " " else separator


def mended(text: bytes, first_line: int, form: Format) -> tuple[bytes, list[int]]:
    """The piece with its long rows shortened, and the rows that had to be left blank instead."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=writable(form.separator))
    long = []
    for row, (line, cells) in enumerate(split(text, form.separator)):
        if any(_swallows_rows(cell, form) for cell in cells if "\n" in cell):
            raise _open_quote(first_line + line)
        if len(cells) > form.width:
            cells = _shortened(cells, form)
        if len(cells) > form.width:
            long.append(row)
            cells = []
        writer.writerow(cells)
    return out.getvalue().encode(), long


def _shortened(cells: list[str], form: Format) -> list[str]:
    filled = [cell for cell in cells if cell]
    if filled_length(cells) <= form.width:
        return cells[: form.width]
    if form.separator == "\t" and len(filled) == form.width:
        return filled  # aligned with runs of tabs
    glue = form.separator.strip() + " "
    kinds = [kind_of(cell) for cell in cells]
    few_numbers = 2 * kinds.count(Kind.NUMBER) <= form.width - len(form.header.text_columns)
    if is_comment(cells) or (few_numbers and 2 * kinds.count(Kind.WORD) > len(filled)):
        return [glue.join(filled)]  # a remark
    surplus = len(cells) - form.width
    for at in sorted(form.header.text_columns):
        if all(kind is Kind.WORD for kind in kinds[at : at + surplus + 1]):
            label = glue.join(cells[at : at + surplus + 1])  # Korea, Rep.
            return [*cells[:at], label, *cells[at + surplus + 1 :]]
    return cells


def _swallows_rows(cell: str, form: Format) -> bool:
    """Whether a quoted cell runs on over what look like whole rows."""
    separator = form.separator.strip() or None
    alike = [line for line in cell.splitlines()[1:] if len(line.split(separator)) == form.width]
    return any(Kind.NUMBER in map(kind_of, line.split(separator)) for line in alike)


def refuse_open_quote(words: Words, first_line: int, form: Format) -> None:
    for row, text in zip(words.rows.tolist(), words.texts.tolist(), strict=True):
        if "\n" in text and _swallows_rows(text, form):
            raise _open_quote(first_line + row)


def _open_quote(line: int) -> UserError:
    return UserError(f"A quotation mark on line {line} is not closed. Remove it or close it.")
