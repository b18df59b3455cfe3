"""A quicker way through very wide rows, where pandas spends more on columns than on cells."""

import io
from collections.abc import Sequence

import numpy as np
import pandas as pd

from pcaview.core.arrays import Matrix, blocks
from pcaview.data.cells.grid import Words
from pcaview.data.formats.delimited import ragged
from pcaview.data.structure.header import Format

_LEAST_WIDTH = 1000


def plain_span(form: Format) -> range | None:
    """The number columns of a very wide table, if it has text only at its ends."""
    if form.width < _LEAST_WIDTH or form.separator in (" ", form.decimal):
        return None
    numeric = [at for at in range(form.width) if at not in form.header.text_columns]
    span = range(numeric[0], numeric[-1] + 1)
    return span if len(span) == len(numeric) else None


def read_plain_lines(
    lines: Sequence[bytes], numbers: Matrix, span: range, form: Format
) -> tuple[Words, list[int]]:
    """Fills the rows of `numbers` that it can. Returns their words, and the other rows."""
    ends = [*range(span.start), *range(span.stop, form.width)]
    numbers[:, ends] = np.nan
    words = []
    left: list[int] = []
    for block in blocks(len(lines), form.width // 4, "Reading"):
        rows = range(block.start, block.stop)
        parts = {row: part for row in rows if (part := _parted(lines[row], span, form))}
        values = _as_one_column([middle for middle, _ in parts.values()], form)
        if values.dtype.kind not in "fi":
            left += rows
            continue
        left += [row for row in rows if row not in parts]
        numbers[list(parts), span.start : span.stop] = values.reshape(len(parts), len(span))
        for row, (_, cells) in parts.items():
            words += [(row, at, cell) for at, cell in zip(ends, cells, strict=True) if cell]
    return Words.of(words), left


def _parted(line: bytes, span: range, form: Format) -> tuple[bytes, list[str]] | None:
    """A line's numbers and its other cells, unless it is irregular."""
    mark = form.separator.encode()
    if line.count(mark) != form.width - 1:
        return None
    *before, rest = line.split(mark, span.start)
    middle, *after = rest.rsplit(mark, form.width - span.stop)
    _, cells = next(ragged.split(mark.join([*before, *after, b"end"]), form.separator))
    if b'"' in middle or b"\0" in middle or len(cells) - 1 != form.width - len(span):
        return None
    return middle, cells[:-1]


def _as_one_column(middles: Sequence[bytes], form: Format) -> Matrix:
    text = b"\n".join([b"name", b"0", *middles, b""]).replace(form.separator.encode(), b"\n")
    return pd.read_csv(
        io.BytesIO(text),
        sep=form.separator,
        decimal=form.decimal,
        na_values=form.missing_marks,
        keep_default_na=False,
        skip_blank_lines=False,
        low_memory=False,
        encoding_errors="replace",
    ).to_numpy()[1:]
