"""The notes on cells of number columns that were not read exactly as they are written."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices, Mask, Matrix
from pcaview.data import phrases
from pcaview.data.cells.grid import TextCells, sample_indices
from pcaview.data.cells.notation import FLAG, FOOTNOTE_MARKS, UNCERTAINTY, CellType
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
    if together.isascii() and not any(mark in together for mark in ("*", "+/-", " ", ")", "]")):
        return np.zeros(len(texts), bool)
    return np.array([bool(pattern.search(text)) for text in texts])


def _where(cells: TextCells, names: Sequence[str]) -> str:
    columns = phrases.named([names[column] for column in np.unique(cells.columns)])
    return f"{counted(len(cells), 'cell')} of {columns}"


def _examples(cells: TextCells) -> str:
    return phrases.named(list(dict.fromkeys(cells.texts.tolist())))


def _error_notes(errors: TextCells, names: Sequence[str]) -> list[str]:
    note = f"The text {_examples(errors)} in {_where(errors, names)} was read as a missing value."
    return [note] if len(errors) else []


def code_notes(
    infinite: TextCells, codes: TextCells, doubtful: TextCells, names: Sequence[str]
) -> list[str]:
    notes = _error_notes(infinite, names)
    if len(codes):
        notes.append(
            f"The numbers in {_where(codes, names)} were read as codes for a missing value, "
            f"because they are far from the other values: {_examples(codes)}."
        )
    if len(doubtful):
        notes.append(
            f"The numbers in {_where(doubtful, names)} were kept, but they may be codes for a "
            f"missing value: {_examples(doubtful)}. If they are, empty those cells in the file."
        )
    return notes


def report(
    words: TextCells, types: Indices, numbers: Matrix, names: Sequence[str], lines: Indices
) -> list[str]:
    """A sentence for each kind of such cell. `lines` has each row's line in the file."""

    def reading(cells: TextCells) -> str:
        return (
            f"{quoted(cells.texts[0])} was read as {numbers[cells.rows[0], cells.columns[0]]:.15g}"
        )

    notes = []
    if len(non_numeric := words[types == CellType.WORD]):
        shown = non_numeric[np.argsort(non_numeric.rows, kind="stable")[:_EXAMPLES]]
        places = [
            f"{quoted(text)} in {quoted(names[column])} (row {row + 1}, line {lines[row]})"
            for row, column, text in zip(shown.rows, shown.columns, shown.texts, strict=True)
        ]
        notes.append(
            "Text in a column of numbers was read as a missing value: "
            f"{listed(places, total=len(non_numeric))}."
        )
    notes += _error_notes(words[types == CellType.ERROR], names)
    if len(limits := words[types == CellType.LIMIT]):
        notes.append(
            f"There are limits in {_where(limits, names)}. A value below a limit counts as half "
            "the limit, and a value above a limit counts as the limit. "
            f"For example, {reading(limits)}."
        )
    written = words[types == CellType.NUMBER]
    for pattern, what in ((UNCERTAINTY, "uncertainty"), (FOOTNOTE_MARKS, "mark"), (FLAG, "flag")):
        if (having := _having(pattern, written)).any():
            cells, written = written[having], written[~having]
            notes.append(
                f"The {what} after the number was ignored in {_where(cells, names)}. "
                f"For example, {reading(cells)}."
            )
    sample = written[sample_indices(len(written))]
    values = numbers[sample.rows, sample.columns]
    if len(
        sample := sample[
            (pd.to_numeric(sample.texts, errors="coerce") != values) & ~np.isnan(values)
        ]
    ):
        columns = phrases.named([names[column] for column in np.unique(sample.columns)])
        notes.append(
            f"Some numbers in {columns} have units or symbols. For example, {reading(sample)}."
        )
    return notes
