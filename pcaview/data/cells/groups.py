"""Groups as people type them: once for a block of rows, or in more than one spelling."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from unicodedata import normalize

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices, Mask, blocks
from pcaview.data import names, phrases
from pcaview.data.cells.grid import sample_indices
from pcaview.data.cells.notation import MISSING_TEXT
from pcaview.data.table import Role, Table, Texts, cells_of
from pcaview.data.vocabulary import pattern
from pcaview.runtime.formatting import listed

_ALLELES = re.compile(r"(?:(.)\1)+")
_SHORT_CODE = re.compile(r"(?=.*[A-Z].*[A-Z])[A-Za-z\d&/-]{2,6}")  # EU, ACh, 5-HT
_GENOTYPE = re.compile(r"[ACGT]{2}|[AB]{2}")
_REGION = pattern("classes", "regions")
_LEAST_ROWS_TO_FILL = 4
_MOST_WRITTEN = 0.6  # of a sample of the cells of a column that is filled down
_LONGEST_LAST_BLOCK = 5  # times the longest other block
_LONGEST_HAPLOTYPE = 3  # letters


def without_missing_marks(
    texts: Mapping[str, Texts], numbers_use_na: bool
) -> tuple[dict[str, Texts], list[str]]:
    """The columns with NA, null and the like made missing, and notes on how NA was read."""
    texts, kept, blanked = dict(texts), [], []
    for name, column in texts.items():
        sample = column[sample_indices(len(column))]
        levels = set(sample)
        if len(levels) == len(sample):  # among labels that all differ, NA is Namibia
            continue
        is_code = _na_is_a_code(name, levels - MISSING_TEXT - {""}, numbers_use_na)
        marks = MISSING_TEXT - {"NA"} if is_code else MISSING_TEXT
        if "NA" in levels and len(levels) > 1 and not (is_code or numbers_use_na):
            blanked.append(name)
        parts = blocks(len(column), 2, "Reading")
        marked = np.concatenate([pd.Index(column[at], dtype=object).isin(marks) for at in parts])
        if marked.any():
            texts[name] = np.where(marked, "", column)
        if is_code and "NA" in cells_of(column):
            kept.append(name)
    return texts, [
        phrases.MinorNote(f"“NA” in {phrases.named(columns)} was read as {meaning}.")
        for columns, meaning in (
            (kept, "a name like the others, not as a missing value"),
            (blanked, "a missing value. If it is a name, spell it another way in the file"),
        )
        if columns
    ]


def _na_is_a_code(name: str, others: set[str], numbers_use_na: bool) -> bool:
    """As for North America, Namibia or noradrenaline, among other abbreviations."""
    codes = set(filter(_SHORT_CODE.fullmatch, others))
    if not codes or 2 * len(codes) < len(others) or all(map(_GENOTYPE.fullmatch, codes)):
        return False
    if 2 * sum(bool(_REGION.fullmatch(code)) for code in codes) >= len(codes):
        return True
    two_letters = len(codes) > 1 and "YES" not in codes and any(len(code) == 2 for code in codes)
    return not numbers_use_na and (two_letters or names.is_place(name))


def filled_down(table: Table) -> Table:
    """A group written only on the first row of each block, as merged cells leave it."""
    if table.rows < _LEAST_ROWS_TO_FILL:
        return table
    incomplete = np.isnan(table.numbers[1:_LEAST_ROWS_TO_FILL].sum(axis=0))
    codes = [
        name for name, at in table.positions.items() if incomplete[at] and names.is_class(name)
    ]
    filled = {}
    for name in [*table.texts, *codes]:
        column = table.texts[name] if name in table.texts else table.values(name)
        if _written(
            column[sample_indices(table.rows)]
        ).mean() > _MOST_WRITTEN or not _may_label_blocks(table, name):
            continue
        starts = np.flatnonzero(_written(column))
        if _labels_blocks(column, starts):
            filled[name] = np.repeat(column[starts], np.diff(starts, append=table.rows))
    if not filled:
        return table
    note = (
        f"The values of {phrases.named([*filled])} are written only once for each block of rows, "
        "so they were filled down."
    )
    numbers = table.numbers.copy(order="F") if filled.keys() & codes else table.numbers
    for name in filled.keys() & codes:
        numbers[:, table.positions[name]] = filled.pop(name)
    return replace(
        table, numbers=numbers, texts={**table.texts, **filled}, notes=(*table.notes, note)
    )


def _written(column: Texts) -> Mask:
    return np.asarray(column != "" if column.dtype == object else ~np.isnan(column))


def _may_label_blocks(table: Table, name: str) -> bool:
    """Groups stand before the measurements. Sparse text after them is a remark on its own row."""
    before = sum(other in table.positions for other in table.names[: table.names.index(name)])
    leading = 2 * before < len(table.positions)
    return (leading or names.is_class(name)) and not names.is_remark(name)


def _labels_blocks(column: Texts, starts: Indices) -> bool:
    if not 2 <= len(starts) <= len(column) / 2 or starts[0]:
        return False
    values, sizes = column[starts], np.diff(starts, append=len(column))
    # A column that someone stopped filling in has blocks of one row, and then a long one.
    even = np.median(sizes) >= 2 and sizes[-1] <= _LONGEST_LAST_BLOCK * sizes[:-1].max()
    return bool(even and (values[1:] != values[:-1]).all())


def with_spellings_merged(table: Table) -> Table:
    """Names of a group that differ only in case or spaces, all in their commonest spelling."""
    texts, notes = dict(table.texts), []
    for name, column in table.texts.items():
        if table.roles[name] is Role.GROUP and (usual := _respellings(column)):
            texts[name] = np.fromiter((usual.get(text, text) for text in column), object)
            notes.append(_respelling_note(name, usual))
    return replace(table, texts=texts, notes=(*table.notes, *notes))


def _respellings(column: Texts) -> dict[str, str]:
    alike: dict[str, list[str]] = {}
    for text in sorted(set(cells_of(column))):
        alike.setdefault(" ".join(normalize("NFKC", text).casefold().split()), []).append(text)
    rivals = [found for found in alike.values() if len(found) > 1 and not _case_matters(found)]
    counts = Counter(cells_of(column) if rivals else ())
    return {
        text: usual
        for found in rivals
        for usual in [max(found, key=counts.__getitem__)]
        for text in found
        if text != usual
    }


def _case_matters(spellings: Sequence[str]) -> bool:
    """As in A and a, the genotypes AaBb and aabb, and the haplotypes AB, Ab and aB."""
    letters = {"".join(filter(str.isalpha, normalize("NFKC", text))) for text in spellings}
    folded = min(letters).casefold()
    if len(letters) == 1:
        return False
    irregular = any(text[0].islower() and not text.islower() for text in letters)
    haplotype = len(folded) <= _LONGEST_HAPLOTYPE and (irregular or len(letters) > len(folded))
    return len(folded) == 1 or haplotype or bool(_ALLELES.fullmatch(folded))


def _respelling_note(column: str, usual: Mapping[str, str]) -> str:
    pairs = [f"{phrases.quoted(text)} as {phrases.quoted(to)}" for text, to in usual.items()]
    return (
        f"Some names in {phrases.quoted(column)} differ only in case, spaces or encoding, so "
        f"pcaview read {listed(pairs)}."
    )
