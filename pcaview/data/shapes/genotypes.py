"""Genotypes written as letters, with one row for each marker and one column for each sample."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from pcaview.core.arrays import Matrix, blocks
from pcaview.data.cells.grid import sample_indices
from pcaview.data.shapes.orientation import SampleColumns, lists_features
from pcaview.data.table import Table, Texts
from pcaview.data.vocabulary import word_set

_LEAST_SAMPLES, _LEAST_MARKERS = 8, 30
_NEARLY_ALL = 0.95
_CALL = re.compile(r"[A-Z]|[A-Z][/|]?[A-Z]|[\d.][/|][\d.]|[-?]{0,2}")
_HETEROZYGOUS = word_set("genotypes", "heterozygous")
_NO_CALL = word_set("genotypes", "no_call")
_NOTE = (
    "The genotypes were scored 0, 1 or 2, as the number of alleles that differ from the marker's "
    "commonest allele."
)


def scored(table: Table) -> tuple[Table, SampleColumns] | None:
    """The table with numbers in place of the calls. None if it holds no such genotypes."""
    least = max(_LEAST_SAMPLES, 2 * len(table.positions))  # and not a flag beside each value
    if len(table.texts) <= least or table.rows < max(_LEAST_MARKERS, len(table.texts)):
        return None
    rows = sample_indices(table.rows, len(table.texts))
    calls = [n for n, it in table.texts.items() if _are_calls(it[rows])]
    texts = {name: cells for name, cells in table.texts.items() if name not in calls}
    label = next((name for name in texts if lists_features(name, texts[name][rows].tolist())), None)
    if not label or len(calls) < max(least, len(texts)):
        return None
    numbers = np.empty((table.rows, len(table.positions) + len(calls)), order="F")
    numbers[:, : len(table.positions)] = table.numbers
    for part in blocks(table.rows, len(calls), "Scoring genotypes"):
        cells = np.column_stack([table.texts[name][part] for name in calls])
        numbers[part, len(table.positions) :] = _dosages(cells)
    positions = {name: at for at, name in enumerate([*table.positions, *calls])}
    table = replace(
        table, numbers=numbers, positions=positions, texts=texts, notes=(_NOTE, *table.notes)
    )
    reason = "the rows are genetic markers"
    return table, SampleColumns({name: name for name in calls}, label, reason, "")


def _are_calls(cells: Texts) -> bool:
    """A stray cell becomes a missing value."""
    codes, texts = pd.factorize(cells)
    return bool(np.take([bool(_CALL.fullmatch(it)) for it in texts], codes).mean() >= _NEARLY_ALL)


def _dosages(cells: Texts) -> Matrix:
    flat, calls = pd.factorize(cells.ravel())
    codes = flat.reshape(cells.shape)
    pairs = [_alleles(call) for call in calls]
    copies = np.array([[pair.count(it) for pair in pairs] for it in sorted({*"".join(pairs), "A"})])
    commonest = np.argmax([each[codes].sum(axis=1) for each in copies], axis=0)
    unpaired = np.array([1 if call in _HETEROZYGOUS else np.nan for call in calls])
    paired = np.array([*map(bool, pairs)])
    return np.where(paired[codes], 2 - copies[commonest[:, None], codes], unpaired[codes])


def _alleles(call: str) -> str:
    """Two characters, or none if the call does not name its alleles."""
    if call in _HETEROZYGOUS or call in _NO_CALL or not _CALL.fullmatch(call):
        return ""
    return call[0] + call[-1] if call[:1].isalnum() and call[-1].isalnum() else ""
