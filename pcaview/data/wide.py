"""A quicker way through very wide rows, where pandas spends more on columns than on cells."""

import io

import numpy as np
import pandas as pd

from pcaview.core.arrays import Matrix, blocks
from pcaview.data import ragged
from pcaview.data.grid import Words
from pcaview.data.header import Format

_LEAST_WIDTH = 1000


def read_as_one_column(text: memoryview, numbers: Matrix, form: Format) -> Words | None:
    """Fills `numbers`. Gives None unless every line is plain numbers with text only at its ends."""
    texts = form.header.text_columns
    if form.width < _LEAST_WIDTH or form.separator in (" ", form.decimal):
        return None
    mark = form.separator.encode()
    before = next(at for at in range(form.width) if at not in texts)
    after = next(at for at in range(form.width) if form.width - 1 - at not in texts)
    ends = [*range(before), *range(form.width - after, form.width)]
    lines = bytes(text).splitlines()
    if len(ends) < len(texts) or any(line.count(mark) != form.width - 1 for line in lines):
        return None
    numbers[:, ends] = np.nan
    words = []
    for block in blocks(len(lines), form.width // 4, "Reading"):
        middles = []
        for row, line in enumerate(lines[block], block.start):
            *left, rest = line.split(mark, before)
            middle, *right = rest.rsplit(mark, after)
            _, cells = next(ragged.split(mark.join([*left, *right, b""]) + b"\n", form.separator))
            if b'"' in middle or b"\0" in middle or len(cells[:-1]) != len(ends):
                return None
            middles.append(middle.replace(mark, b"\n"))
            words += [(row, at, cell) for at, cell in zip(ends, cells, strict=False) if cell]
        column = pd.read_csv(
            io.BytesIO(b"\n".join([b"0", *middles, b""])),
            sep=form.separator,
            decimal=form.decimal,
            na_values=form.missing_marks,
            keep_default_na=False,
            skip_blank_lines=False,
            low_memory=False,
            encoding_errors="replace",
        ).to_numpy()
        if column.dtype.kind not in "fi":
            return None
        numbers[block, before : form.width - after] = column.reshape(len(middles), -1)
    return Words.of(words)
