"""A quicker way through very wide rows, where pandas spends more on columns than on cells."""

import io
from collections.abc import Sequence

import numpy as np
import pandas as pd

from pcaview.core.arrays import Matrix, blocks
from pcaview.data.cells.grid import TextCells
from pcaview.data.formats.delimited import ragged
from pcaview.data.structure.header import TextFormat

_LEAST_WIDTH = 1000


def plain_span(text_format: TextFormat) -> range | None:
    """The number columns of a very wide table, if it has text only at its ends."""
    if text_format.width < _LEAST_WIDTH or text_format.separator in (" ", text_format.decimal):
        return None
    numeric = [at for at in range(text_format.width) if at not in text_format.header.text_columns]
    span = range(numeric[0], numeric[-1] + 1)
    return span if len(span) == len(numeric) else None


def read_plain_lines(
    lines: Sequence[bytes], numbers: Matrix, span: range, text_format: TextFormat
) -> tuple[TextCells, list[int]]:
    """Fills the rows of `numbers` that it can. Returns their words, and the other rows."""
    ends = [*range(span.start), *range(span.stop, text_format.width)]
    numbers[:, ends] = np.nan
    words = []
    left: list[int] = []
    for block in blocks(len(lines), text_format.width // 4, "Reading"):
        rows = range(block.start, block.stop)
        parts = {row: part for row in rows if (part := _split_line(lines[row], span, text_format))}
        values = _as_one_column([middle for middle, _ in parts.values()], text_format)
        if values.dtype.kind not in "fi":
            left += rows
            continue
        left += [row for row in rows if row not in parts]
        numbers[list(parts), span.start : span.stop] = values.reshape(len(parts), len(span))
        for row, (_, cells) in parts.items():
            words += [(row, at, cell) for at, cell in zip(ends, cells, strict=True) if cell]
    return TextCells.of(words), left


def _split_line(
    line: bytes, span: range, text_format: TextFormat
) -> tuple[bytes, list[str]] | None:
    """A line's numbers and its other cells, unless it is irregular."""
    mark = text_format.separator.encode()
    if line.count(mark) != text_format.width - 1:
        return None
    *before, rest = line.split(mark, span.start)
    middle, *after = rest.rsplit(mark, text_format.width - span.stop)
    _, cells = next(ragged.split(mark.join([*before, *after, b"end"]), text_format.separator))
    if b'"' in middle or b"\0" in middle or len(cells) - 1 != text_format.width - len(span):
        return None
    return middle, cells[:-1]


def _as_one_column(middles: Sequence[bytes], text_format: TextFormat) -> Matrix:
    text = b"\n".join([b"name", b"0", *middles, b""]).replace(text_format.separator.encode(), b"\n")
    return pd.read_csv(
        io.BytesIO(text),
        sep=text_format.separator,
        decimal=text_format.decimal,
        na_values=text_format.missing_marks,
        keep_default_na=False,
        skip_blank_lines=False,
        low_memory=False,
        encoding_errors="replace",
    ).to_numpy()[1:]
