"""Cells of number columns that are not taken at their word, and the notes that report them."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices, Mask, Matrix
from pcaview.data import phrases
from pcaview.data.cells.grid import TextCells, sample_indices
from pcaview.data.cells.notation import FOOTNOTE_MARKS, UNCERTAINTY, CellType
from pcaview.data.phrases import quoted
from pcaview.runtime.formatting import counted, listed

_EXAMPLES = 4


def by_column(cells: TextCells, names: Sequence[str]) -> dict[str, dict[int, str]]:
    found: dict[str, dict[int, str]] = {}
    for row, column, text in zip(
        cells.rows.tolist(), cells.columns.tolist(), cells.texts, strict=True
    ):
        found.setdefault(names[column], {})[row] = text
    return found


def _having(pattern: re.Pattern[str], cells: TextCells) -> Mask:
    texts = cells.texts.tolist()
    together = "".join(texts)
    if together.isascii() and "*" not in together and "+/-" not in together:
        return np.zeros(len(texts), bool)
    return np.array([bool(pattern.search(text)) for text in texts])


def report(
    words: TextCells,
    types: Indices,
    codes: TextCells,
    doubtful: TextCells,
    numbers: Matrix,
    names: Sequence[str],
    lines: Indices,
) -> list[str]:
    """A sentence for each kind of oddity. `lines` has each row's line in the file."""

    def where(cells: TextCells) -> str:
        columns = phrases.named([names[column] for column in np.unique(cells.columns)])
        return f"{counted(len(cells), 'cell')} of {columns}"

    def examples(cells: TextCells) -> str:
        return phrases.named(list(dict.fromkeys(cells.texts.tolist())))

    def reading(cells: TextCells) -> str:
        return f"{quoted(cells.texts[0])} as {numbers[cells.rows[0], cells.columns[0]]:.15g}"

    notes = []
    if len(non_numeric := words[types == CellType.WORD]):
        shown = non_numeric[np.argsort(non_numeric.rows, kind="stable")[:_EXAMPLES]]
        places = [
            f"{quoted(text)} in {quoted(names[column])} (row {row + 1}, line {lines[row]})"
            for row, column, text in zip(shown.rows, shown.columns, shown.texts, strict=True)
        ]
        notes.append(f"Not a number, so missing: {listed(places, total=len(non_numeric))}.")
    if len(errors := words[types == CellType.ERROR]):
        notes.append(f"Took {examples(errors)} for missing, in {where(errors)}.")
    if len(codes):
        notes.append(f"Took {examples(codes)}, far from the rest, for missing in {where(codes)}.")
    if len(doubtful):
        notes.append(
            f"Kept {examples(doubtful)} in {where(doubtful)}, although such a value apart from "
            "the rest may be a code for a missing value. If it is, leave those cells empty in "
            "the file."
        )
    if len(limits := words[types == CellType.LIMIT]):
        notes.append(
            f"Read limits such as {reading(limits)}, in {where(limits)}. A value below a limit "
            "counts as half the limit, and a value above a limit counts as the limit."
        )
    written = words[types == CellType.NUMBER]
    for pattern, what in ((UNCERTAINTY, "uncertainty"), (FOOTNOTE_MARKS, "marks")):
        if (having := _having(pattern, written)).any():
            cells, written = written[having], written[~having]
            notes.append(f"Read {reading(cells)}, without the {what}, in {where(cells)}.")
    sample = written[sample_indices(len(written))]
    values = numbers[sample.rows, sample.columns]
    if len(
        sample := sample[
            (pd.to_numeric(sample.texts, errors="coerce") != values) & ~np.isnan(values)
        ]
    ):
        columns = phrases.named([names[column] for column in np.unique(sample.columns)])
        notes.append(f"Read numbers such as {reading(sample)}, in {columns}.")
    return notes
