"""From bytes to the first rows of delimited text: encoding, quoting and separator."""

import codecs
import csv
import locale
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from pcaview.data.cells.notation import CellType, cell_type
from pcaview.data.formats.contents import Bytes
from pcaview.data.phrases import quoted
from pcaview.runtime.errors import UserError

_SEPARATORS = (",", ";", "\t", "|", " ")
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_BLOCK = 1 << 16
_DIGITS = re.compile(rb"\d+")
_HINT = re.compile(r'"?sep=(.)"?[,;]*\s*', re.IGNORECASE)
_WRAPPED = re.compile(rb'^"((?:[^"\r\n]++|"")*+)";*(?=\r?$)', re.MULTILINE)
_MARKUP = re.compile(rb'\s*(<(\?xml|!doctype|html|table)|\[?\s*\{\s*")', re.IGNORECASE)
_PREVIEW_LINES = (100, 1000, 10_000)
_PREVIEW_BYTES = 1 << 19
_LEAST_LINES = 16

csv.field_size_limit(2**31 - 1)
_SPACES, _SPACES_BESIDE_TABS = 0.6, 0.3  # the weight of their score as a separator
_UNEVEN, _EVEN = 0.8, 0.9  # the share of rows that have one width
_SCORED_LINES = 30


def as_utf8(data: Bytes, encoding: str | None) -> tuple[Bytes, str]:
    """The text in UTF-8, which pandas reads fastest, and the encoding it came in."""
    encoding = encoding_for(data, encoding)
    if encoding not in ("utf-8", "utf-8-sig"):
        data = str(data, encoding, "replace").encode(errors="replace")
    if data[:3] == codecs.BOM_UTF8:
        data = data[3:]
    if _MARKUP.match(data[:1000]):
        raise UserError("The file holds HTML, XML or JSON, not a table. Save it as CSV or xlsx.")
    return data, encoding


def encoding_for(data: Bytes, asked: str | None) -> str:
    return codec(asked or _encoding_of(data))


def codec(encoding: str) -> str:
    """Python's name for a text encoding."""
    try:
        b"a".decode(encoding, "replace")
        return codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise UserError(f"{quoted(encoding)} is not a text encoding. Try cp1252.") from None


def _encoding_of(data: Bytes) -> str:
    if np.frombuffer(data, np.uint8).max(initial=0) < 128 and b"\0" not in data[:_BLOCK]:
        return "utf-8"  # chardet takes longer to start than most tables take to read
    import chardet

    # A lone accent may lie anywhere, and the ASCII between tells nothing.
    blocks = _line_blocks(data)
    informative = next(blocks) + b"".join(block for block in blocks if not block.isascii())
    legacy = locale.getencoding() if sys.platform == "win32" else "cp1252"
    encodings = [*_UNICODE, "cp1252" if legacy == "cp65001" else legacy]
    found = chardet.detect(
        informative,
        include_encodings=encodings,
        max_bytes=len(informative),
        no_match_encoding=legacy,
    )
    if not found["encoding"]:
        kind = "an image" if str(found["mime_type"]).startswith("image") else "binary data"
        raise UserError(f"The file is {kind}, not a table in a format that pcaview reads.")
    return found["encoding"]


def _line_blocks(data: Bytes) -> Iterator[bytes]:
    start = 0
    while start < len(data):
        stop = data.find(b"\n", start + _BLOCK) + 1 or len(data)
        yield data[start:stop]
        start = stop


def unwrapped(data: Bytes) -> bytes | None:
    """The table inside, if it was saved again as a single quoted column."""
    lines = [line for line in _first_lines(data, _PREVIEW_LINES[0]) if line.strip()]
    inner = [match[1] for line in lines if (match := _WRAPPED.match(line))]
    # A spreadsheet wraps every line, or only those that had quotation marks of their own.
    if len(inner) < len(lines):
        inner = [line for line in inner if b'""' in line]
    marks = (b",", b";", b"\t")
    if len(inner) < 2 or not any(all(mark in line for line in inner) for mark in marks):
        return None
    return _WRAPPED.sub(lambda match: match[1].replace(b'""', b'"'), data)


def _first_lines(data: Bytes, count: int, most_bytes: int = _PREVIEW_BYTES) -> list[bytes]:
    """Up to `count` lines with their ends; fewer if they are very long."""
    size = _BLOCK
    while True:
        lines = data[:size].splitlines(keepends=True)
        enough = len(lines) > count or (size >= most_bytes and len(lines) > _LEAST_LINES)
        if enough or size >= len(data):
            return (lines if size >= len(data) else lines[:-1])[:count]
        size *= 2


def preview_lines(data: Bytes, least: int) -> list[bytes]:
    """Enough lines to reach past any preamble, to where they look like the middle of the file."""

    def figures(lines: list[bytes]) -> int:
        return sorted(len(_DIGITS.findall(line[:1000])) for line in lines)[len(lines) // 2]

    middle = data[len(data) // 2 : len(data) // 2 + _BLOCK]
    typical = figures(middle.splitlines()[1:12] or [b""])
    for count in _PREVIEW_LINES:
        lines = _first_lines(data, count + least, sys.maxsize if least else _PREVIEW_BYTES)
        if len(lines) < count or 2 * figures(lines[-40:]) > typical or not typical:
            break
    return lines


def hinted_separator(first_line: str) -> str | None:
    """Excel's `sep=;`."""
    hint = _HINT.fullmatch(first_line)
    return hint[1] if hint and hint[1].isascii() else None


def split(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the index of the line on which it starts."""
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    for cells in reader:
        yield start, list(map(str.strip, cells))
        start = reader.line_num


def infer_separator(lines: list[str]) -> str:
    """The one that gives the most digits in whole numbers, in rows of one width."""
    lines = [line for line in lines if line.strip() and not line.startswith("#")] or lines
    lines = lines[-_SCORED_LINES:] if len(lines) > 2 * _SCORED_LINES else lines
    text = "".join(lines)
    present = [mark for mark in _SEPARATORS if mark in text or (mark == " " and "\t" in text)]
    if len(present) < 2:
        return present[0] if present else ","
    fits = {mark: _fit(lines, mark) for mark in present}
    # Spaces also separate the words of a label, so they must do clearly better.
    weights = {" ": _SPACES_BESIDE_TABS if "\t" in text else _SPACES}
    best = max(fits, key=lambda mark: fits[mark][0] * weights.get(mark, 1))
    padded = best == "\t" and fits[best][1] < _UNEVEN and fits[" "][1] > _EVEN
    return " " if padded else best


def _fit(lines: list[str], separator: str) -> tuple[float, float]:
    """The best score of the rows of any one width, and their share of all rows."""
    rows = [cells for _, cells in split(lines, separator)]
    scores: Counter[int] = Counter()
    for cells in rows:
        numbers = [
            cell for cell in cells[:10] + cells[10:][-5:] if cell_type(cell) is CellType.NUMBER
        ]
        scores[len(cells)] += 1 + sum(map(len, numbers)) if len(cells) > 1 else 0
    width, score = scores.most_common(1)[0]
    return score, sum(len(cells) == width for cells in rows) / len(rows)
