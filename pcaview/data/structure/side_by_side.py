"""Repeated column names, which may be those of several blocks of one table side by side."""

from collections import Counter
from dataclasses import replace

import numpy as np

from pcaview.core.arrays import Indices
from pcaview.data import names as naming
from pcaview.data import phrases
from pcaview.data.cells.grid import CellGrid, sample_indices
from pcaview.data.phrases import MinorNote
from pcaview.data.structure.header import Header
from pcaview.data.table import Texts

_MOSTLY_DIFFERENT = 0.8  # of the rows in which two blocks both have a label


def stacked(grid: CellGrid, header: Header) -> tuple[CellGrid, Header, list[str]]:
    """The blocks one under another, if their labels show that they hold different samples."""
    named = np.flatnonzero([bool(name) for name in header.names])
    given = [header.names[at] for at in named.tolist()]
    width = len(set(given))
    if width == len(given):
        return grid, header, []
    if width < 2 or given != given[:width] * (len(given) // width):
        repeated = phrases.named([name for name, count in Counter(given).items() if count > 1])
        return grid, header, [MinorNote(f"Columns with the same name were numbered: {repeated}.")]
    blocks = named.reshape(-1, width)
    between = np.setdiff1d(np.arange(len(header.names)), named)
    used = (
        np.isin(grid.text_cells.columns, between).any()
        or np.isfinite(grid.numbers[:, between]).any()
    )
    if used or not _hold_different_samples(grid, header, blocks):
        note = (
            f"The same header stands {len(blocks)} times side by side, and each block was read as "
            "further columns of the same rows. If the blocks hold different samples, put them "
            "one under another in the file."
        )
        return grid, header, [note]
    height, first = len(grid.numbers), blocks[0].tolist()
    block, column = np.divmod(np.searchsorted(named, grid.text_cells.columns), width)
    grid = replace(
        grid,
        numbers=np.asfortranarray(np.concatenate([grid.numbers[:, each] for each in blocks])),
        text_cells=replace(
            grid.text_cells, rows=grid.text_cells.rows + height * block, columns=column
        ),
        short=(),
        block_rows=height,
    )
    header = replace(
        header,
        names=given[:width],
        rows=[[row[at] for at in first] for row in header.rows],
        text_columns=frozenset(at for at in range(width) if first[at] in header.text_columns),
        codes=frozenset(at for at in range(width) if first[at] in header.codes),
    )
    note = (
        f"The file has {len(blocks)} blocks side by side, with the same header and different "
        "samples. They were put one under another."
    )
    return grid, header, [note]


def _hold_different_samples(grid: CellGrid, header: Header, blocks: Indices) -> bool:
    for columns in blocks.T.tolist():
        name = header.names[columns[0]]
        labels = (naming.is_identifier, naming.is_label, naming.is_numbering)
        if columns[0] in header.text_columns or any(says(name) for says in labels):
            first, second = (_cells(grid, column) for column in columns[:2])
            both = (first != "nan") & (second != "nan")
            return bool(both.any() and (first != second)[both].mean() >= _MOSTLY_DIFFERENT)
    return False


def _cells(grid: CellGrid, column: int) -> Texts:
    cells = grid.numbers[:, column].astype(object)
    words = grid.text_cells[grid.text_cells.columns == column]
    cells[words.rows] = words.texts
    return cells[sample_indices(len(cells))].astype(str)
