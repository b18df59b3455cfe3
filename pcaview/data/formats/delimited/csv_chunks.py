"""Reads the rows under the header: pandas' C parser, on pieces of the file side by side.

Pieces, rather than pandas' own threads, so that a stray word or a ragged line slows only its own
piece, the numbers land straight in their matrix, and the read can be cancelled.
"""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pcaview.core.arrays import Matrix
from pcaview.data import limits
from pcaview.data.cells.grid import CellGrid, TextCells, as_strings, text_cells_among
from pcaview.data.formats.contents import Bytes, release
from pcaview.data.formats.delimited import ragged, wide_rows
from pcaview.data.structure.header import TextFormat
from pcaview.runtime.threads import parallel_map

_PIECE_BYTES, _MOST_BYTES = 1 << 22, 1 << 25
_BYTES_A_COLUMN = 20_000  # pandas' cost for each column of a piece must not outweigh its cells
_LONGEST_QUOTE = 200  # lines
_SWAP_MARKS = str.maketrans(",.", ".,")


def read_rows(data: Bytes, start: int, first_line: int, text_format: TextFormat) -> CellGrid:
    by_column = (
        0
        if wide_rows.plain_span(text_format)
        else min(_BYTES_A_COLUMN * text_format.width, _MOST_BYTES)
    )
    spans = list(_spans(data, start, max(_PIECE_BYTES, by_column)))
    counts = parallel_map(lambda span: _line_count(data, *span), spans, "Counting lines")
    tops = np.cumsum([0, *counts]).tolist()
    limits.check_cells(tops[-1], text_format.width)
    numbers = np.empty((tops[-1], text_format.width), order="F")

    def read(at: int) -> CellGrid:
        text = memoryview(data)[slice(*spans[at])]
        return _read_piece(
            text, numbers[tops[at] : tops[at + 1]], first_line + tops[at], text_format
        )

    pieces: list[tuple[int, CellGrid]] = []
    for at, piece in enumerate(parallel_map(read, range(len(spans)), "Reading")):
        pieces.append((tops[at], piece))
        release(data, spans[max(at - 1, 0)][0], spans[at][1])
    return CellGrid(
        numbers,
        TextCells.joined([piece.text_cells.moved(top) for top, piece in pieces]),
        first_line,
        short=tuple(top + row for top, piece in pieces for row in piece.short),
        long=tuple(top + row for top, piece in pieces for row in piece.long),
    )


def _spans(data: Bytes, start: int, size: int) -> Iterator[tuple[int, int]]:
    """Runs of lines that do not end inside quotes."""
    while start < len(data):
        stop = data.find(b"\n", start + size) + 1 or len(data)
        if stop < len(data) and data.find(b'"', start, stop) >= 0:
            quotes = np.count_nonzero(np.frombuffer(data, np.uint8, stop - start, start) == 34)
            for _ in range(_LONGEST_QUOTE):
                if quotes % 2 == 0:
                    break
                line, stop = stop, data.find(b"\n", stop) + 1 or len(data)
                quotes += data[line:stop].count(b'"')
        yield start, stop
        start = stop


def _line_count(data: Bytes, start: int, stop: int) -> int:
    codes = np.frombuffer(data, np.uint8, stop - start, start)
    ends = codes == ord("\n")
    if data.find(b"\r", start, stop) >= 0:
        ends[:-1] |= (codes[:-1] == ord("\r")) & ~ends[1:]
    return int(np.count_nonzero(ends[:-1])) + 1


def _read_piece(
    text: memoryview, numbers: Matrix, first_line: int, text_format: TextFormat
) -> CellGrid:
    """Fills `numbers`, which has a row for each line."""
    span = wide_rows.plain_span(text_format)
    lines = bytes(text).splitlines() if span else []
    if not span or any(line.count(b'"') % 2 for line in lines if b'"' in line):
        return _read_by_column(text, numbers, first_line, text_format)
    words, left = wide_rows.read_plain_lines(lines, numbers, span, text_format)
    if not left:
        return _with_short_rows(CellGrid(numbers, words, first_line), text, len(lines), text_format)
    others = memoryview(b"".join(lines[row] + b"\n" for row in left))
    rest = _read_by_column(
        others, np.empty((len(left), text_format.width)), first_line, text_format
    )
    numbers[left] = rest.numbers
    words = TextCells.joined(
        [words, replace(rest.text_cells, rows=np.take(left, rest.text_cells.rows))]
    )
    grid = CellGrid(numbers, words, first_line, long=tuple(left[row] for row in rest.long))
    return _with_short_rows(grid, text, len(lines), text_format)


def _read_by_column(
    text: memoryview, numbers: Matrix, first_line: int, text_format: TextFormat
) -> CellGrid:
    long: list[int] = []
    try:
        dataframe = _parsed(text, text_format)
    except pd.errors.ParserError:
        repaired, long = ragged.repaired(bytes(text), first_line, text_format)
        text, text_format = (
            memoryview(repaired),
            replace(text_format, separator=ragged.writable(text_format.separator)),
        )
        dataframe = _parsed(text, text_format)
    rows = len(dataframe) - 1
    numbers[rows:] = np.nan
    words = _unpack(dataframe, numbers[:rows], text_format)
    if rows < len(numbers):
        ragged.refuse_open_quote(words, first_line, text_format)
    grid = CellGrid(numbers, words, first_line, long=tuple(long))
    return _with_short_rows(grid, text, rows, text_format)


def _parsed(text: memoryview, text_format: TextFormat) -> pd.DataFrame:
    """The piece under a row of zeros, from which pandas takes the width that no row may pass."""
    zeros = text_format.separator.join("0" * text_format.width).encode() + b"\n"
    piece = (zeros + text).replace(b"\0", b"\x1a")  # pandas would end a cell at a NUL
    piece = piece if piece.isascii() else piece.decode(errors="replace").encode()
    return pd.read_csv(
        io.BytesIO(piece),
        sep=r"\s+" if text_format.separator == " " else text_format.separator,
        decimal=text_format.decimal,
        header=None,
        # Given by column, types and missing marks would cost more than the cells do. The space
        # keeps a label such as NA from being taken for a gap.
        converters=dict.fromkeys(text_format.header.text_columns, " ".__add__),
        na_values=text_format.missing_marks,
        keep_default_na=False,
        skip_blank_lines=False,
        skipinitialspace=b" " in piece,
        low_memory=False,
    )


def _unpack(dataframe: pd.DataFrame, numbers: Matrix, text_format: TextFormat) -> TextCells:
    if all(kind.kind in "fiu" for kind in dataframe.dtypes.tolist()):
        numbers[:] = dataframe.to_numpy(float)[1:]
        return TextCells.of()
    words = []
    for at, (_, column) in enumerate(dataframe.items()):
        if (cells := np.asarray(column)[1:]).dtype.kind in "fiu":
            numbers[:, at] = cells
            continue
        if at in text_format.header.text_columns:
            numbers[:, at], worded = np.nan, np.ones(len(cells), bool)
        else:
            worded, numbers[:, at] = ~pd.isna(cells := cells.astype(object)), np.nan
            numbers[worded, at] = _plain_values(cells[worded], text_format.decimal)
            worded &= np.isnan(numbers[:, at])
            cells[worded] = as_strings(cells[worded])
        words.append(text_cells_among(cells[:, None], worded[:, None], np.array([at])))
    return TextCells.joined(words)


def _plain_values(cells: NDArray[Any], decimal: str) -> NDArray[Any]:
    if decimal == "," and len(cells):
        swapped = "\0".join(map(str, cells.tolist())).translate(_SWAP_MARKS)
        cells = np.array(swapped.split("\0"), object)
    return pd.to_numeric(cells, errors="coerce")


def _with_short_rows(
    grid: CellGrid, text: memoryview, rows: int, text_format: TextFormat
) -> CellGrid:
    """Finds short rows, and tells a row of NA from a blank one: pandas gives both as NaN."""
    open_ended = np.isnan(grid.numbers[:rows, -1])
    open_ended[grid.text_cells.rows[grid.text_cells.columns == text_format.width - 1]] = False
    if not open_ended.any():
        return grid
    lines = bytes(text).splitlines()
    if len(lines) != rows:
        lines = [
            text_format.separator.join(cells).encode()
            for _, cells in ragged.split(bytes(text), text_format.separator)
        ]
    mark = text_format.separator.encode()
    suspects = np.flatnonzero(open_ended[: len(lines)])
    if mark == b" ":
        short = [row for row in suspects.tolist() if len(lines[row].split()) < text_format.width]
    else:
        short = [row for row in suspects.tolist() if lines[row].count(mark) < text_format.width - 1]
    empty = suspects[np.isnan(grid.numbers[suspects]).all(axis=1)]
    worded = np.bincount(grid.text_cells.rows, minlength=rows)
    marked = [
        (row, text_format.width - 1, "NA")
        for row in empty.tolist()
        if not worded[row] and lines[row].strip(b' \t"' + mark)
    ]
    return replace(
        grid,
        text_cells=TextCells.joined([grid.text_cells, TextCells.of(marked)]),
        short=tuple(short),
    )
