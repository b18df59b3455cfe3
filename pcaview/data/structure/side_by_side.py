"""Repeated column names, which may be those of several blocks of one table side by side."""

from collections import Counter
from dataclasses import replace

import numpy as np

from pcaview.core.arrays import Indices
from pcaview.data import names as naming
from pcaview.data import phrases
from pcaview.data.alternatives import SIDE_BY_SIDE, Alternatives, how_to_choose
from pcaview.data.cells.grid import CellGrid, TextCells, sample_indices
from pcaview.data.phrases import MinorNote
from pcaview.data.structure.header import Header

_MOSTLY_DIFFERENT = 0.8  # of the rows in which two blocks both have a label
_STACKED = "Blocks under one another"


def stacked(
    grid: CellGrid, header: Header, alternatives: Alternatives
) -> tuple[CellGrid, Header, list[str]]:
    """The blocks one under another, if they hold different samples."""
    # Titles over the blocks have been added to the header's names, but not to its rows.
    written = header.rows[0] if header.rows else header.names
    named = np.flatnonzero([bool(name) for name in written])
    given = [written[at] for at in named.tolist()]
    width = len(set(given))
    if width == len(given):
        return grid, header, []
    between = np.setdiff1d(np.arange(len(written)), named)
    used = np.isin(grid.text_cells.columns, between).any()
    used = used or np.isfinite(grid.numbers[:, between]).any()
    if used or width < 2 or given != given[:width] * (len(given) // width):
        repeated = [name for name, count in Counter(header.names).items() if name and count > 1]
        note = f"Columns with the same name were numbered: {phrases.named(repeated)}."
        return grid, header, [MinorNote(note)] * bool(repeated)
    blocks = named.reshape(-1, width)
    options = [_STACKED, SIDE_BY_SIDE]
    different = _hold_different_samples(grid, header, blocks)
    found = f"The same header stands {len(blocks)} times side by side."
    if alternatives.choose(options if different else options[::-1]) == SIDE_BY_SIDE:
        note = "Each block was read as further columns of the same rows."
        return grid, header, [f"{found} {note} {how_to_choose('them as different samples')}"]
    note = "The blocks were read as different samples, and put one under another."
    return *_restacked(grid, header, blocks), [
        f"{found} {note} {how_to_choose('them as they are')}"
    ]


def _restacked(grid: CellGrid, header: Header, blocks: Indices) -> tuple[CellGrid, Header]:
    """The titles of the blocks, if they have any, become a last column."""
    height, first, words = len(grid.numbers), blocks[0].tolist(), grid.text_cells
    block, column = np.divmod(np.searchsorted(blocks.ravel(), words.columns), len(first))
    words = replace(words, rows=words.rows + height * block, columns=column)
    numbers = np.concatenate([grid.numbers[:, each] for each in blocks])
    rows = [[row[at] for at in first] for row in header.rows]
    names = rows[0] if rows else [header.names[at] for at in first]
    texts = {at for at, column in enumerate(first) if column in header.text_columns}
    above = header.above[-1] if header.above else []
    titles = [" ".join(above[each[0] : each[-1] + 1]).strip() for each in blocks]
    if all(titles):
        filled = np.flatnonzero(np.isfinite(numbers).any(axis=1))
        cells = np.array(titles, object)[filled // height]
        words = TextCells.joined([words, TextCells.at(filled, 0 * filled + len(first), cells)])
        numbers = np.column_stack([numbers, np.full(len(numbers), np.nan)])
        names, rows, texts = [*names, "Block"], [[*row, ""] for row in rows], {*texts, len(first)}
    codes = frozenset(at for at, column in enumerate(first) if column in header.codes)
    return (
        replace(
            grid, numbers=np.asfortranarray(numbers), text_cells=words, short=(), block_rows=height
        ),
        replace(header, names=names, rows=rows, text_columns=frozenset(texts), codes=codes),
    )


def _hold_different_samples(grid: CellGrid, header: Header, blocks: Indices) -> bool:
    """By their labels, or else if they differ in length or have an empty column between them."""
    ends = {
        np.flatnonzero(np.isfinite(grid.numbers[:, b]).any(axis=1)).max(initial=0) for b in blocks
    }
    tests = (naming.is_identifier, naming.is_label, naming.is_numbering)
    for columns in blocks.T.tolist():
        name = (header.rows[0] if header.rows else header.names)[columns[0]]
        if columns[0] in header.text_columns or any(test(name) for test in tests):
            rows = sample_indices(len(grid.numbers))
            first, second = (grid.cells(column, rows) for column in columns[:2])
            both = (first != "") & (second != "")
            return bool(both.any() and (first != second)[both].mean() >= _MOSTLY_DIFFERENT)
    return len(ends) > 1 or bool(blocks[1, 0] > blocks[0, -1] + 1)
