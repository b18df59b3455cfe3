"""Decides whether the samples are in the columns, and which columns they are."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import pandas as pd

from pcaview.core.arrays import Matrix, Vector
from pcaview.data import names
from pcaview.data.alternatives import Alternatives
from pcaview.data.cells.grid import sample_indices
from pcaview.data.shapes import sample_names
from pcaview.data.shapes.sample_names import MOSTLY, mostly
from pcaview.data.source import Reading
from pcaview.data.structure.assemble import DraftTable
from pcaview.data.table import Table
from pcaview.data.vocabulary import pattern, word_set

_ALL_COLUMNS = "All columns"
_FEATURE_COLUMNS = word_set("orientation", "feature_columns")
_DESCRIPTORS = word_set("orientation", "descriptors")
_MODIFIERS = word_set("orientation", "modifiers")
_SYMBOL = re.compile(r"[A-Za-z][\w.-]{1,14}$")  # such as the gene TP53
_LEAST_SAMPLES = 3
# The weaker the other evidence is, the more rows there must be.
_LEAST_ROWS, _LEAST_NAMED_ROWS, _DOZENS, _MANY, _THOUSANDS = 5, 10, 30, 100, 1000
_COMPARED_NAMES, _COMPARED_COLUMNS = 100, 60
_DISTINCT = 0.9  # of the labels
_SAME_SCALE = 20  # the ratio of the sizes of a large and a small column
_SAME_LEVEL = 2  # the range of the columns' means, in standard deviations of a column
_CORRELATED, _UNRELATED = 0.6, 0.3  # the rank correlation of a column with the other columns
_WIDE_RANGE = 30  # the ratio of the means of a large and a small row
_WHOLES, _ROUNDING = (1, 100, 1e6), 0.005  # the sums of proportions, percentages and TPM
_SMOOTH = 0.2  # the variance of the steps along a spectrum, as a share of its own variance
_DIFFERENT_STEMS = 0.2  # of symbols; "P1", "P2" and so on have only one


@dataclass(frozen=True)
class SampleColumns:
    names: dict[str, str]  # each column's name → its sample's name
    label: str | None  # the column that names the features, if it is known
    reason: str  # why the table is transposed; empty if the user asked for it
    block: str  # the quantity, if the file gives several


def sample_columns(
    draft: DraftTable, asked: Reading, alternatives: Alternatives
) -> SampleColumns | None:
    """None if the samples are in the rows."""
    table = draft.table
    forced = asked.transpose is not None or alternatives.pending
    if (asked.transpose is False and not alternatives.pending) or (
        not forced and (table.rows < _LEAST_SAMPLES or len(table.positions) < _LEAST_SAMPLES)
    ):
        return None
    label = _label(table) if draft.has_header or table.texts else None
    if not (label or forced):
        return None
    numeric = [name for name in table.positions if name != label and name not in asked.dropped]
    listed = bool(label and _names_features(label))
    blocks = sample_names.blocks(numeric) if listed or table.rows >= _DOZENS else {}
    options = dict(blocks) or {
        "Samples": {name: name for name in _without_descriptors(table, numeric)}
    }
    default = next(iter(options.values()))
    if len(default) < len(numeric):
        options[_ALL_COLUMNS] = {name: name for name in numeric}
    if asked.transpose is False:
        alternatives.take([*options])  # the choice from before the table was transposed back
        return None
    reason = ""
    if not asked.transpose:
        reason = _Evidence(draft, label, default).reason() if label else ""
        if not reason and listed and len(blocks) > 2:
            reason = "the rows are features, and the columns repeat the names of the samples"
        if not (reason or alternatives.asks_for([*options])):
            return None
    chosen = alternatives.choose([*options])
    block = chosen if len(blocks) > 1 and chosen != _ALL_COLUMNS else ""
    is_text = label in table.texts
    return SampleColumns(
        options[chosen], None if is_text and asked.transpose else label, reason, block
    )


def _names_features(name: str) -> bool:
    return names.consists_of(name, _FEATURE_COLUMNS, _MODIFIERS)


def lists_features(name: str, labels: Sequence[str]) -> bool:
    return mostly(pattern("orientation", "features"), labels) or _names_features(name)


def _is_descriptor(name: str) -> bool:
    return names.consists_of(name, _DESCRIPTORS, _MODIFIERS | _FEATURE_COLUMNS)


def _is_axis(name: str) -> bool:
    return bool(pattern("orientation", "axes").fullmatch(" ".join(names.words(name))))


def _label(table: Table) -> str | None:
    """The column that would name the features."""
    first = table.names[0]
    if first in table.positions and (_is_axis(first) or _names_features(first)):
        return first
    rows = sample_indices(table.rows, _THOUSANDS * _COMPARED_NAMES)
    leading = list(table.texts)[:_COMPARED_NAMES]
    distinct = (n for n in leading if len(set(table.texts[n][rows])) >= _DISTINCT * len(rows))
    # Numbers without a heading are the features' codes, unless they only count the rows.
    unnamed = first == names.unnamed(0) and first in table.positions
    codes = unnamed and bool((np.diff(table.values(first)[:_LEAST_NAMED_ROWS]) != 1).any())
    numbered = [first] if names.is_identifier(first) or codes else []
    return next(chain(distinct, filter(_names_features, leading), numbered), None)


def _sampled(table: Table, columns: Sequence[str]) -> Matrix:
    rows = sample_indices(table.rows, len(columns))
    values = table.numbers[rows[:, None], [table.positions[name] for name in columns]]
    return np.where(np.isfinite(values), values, np.nan)


def _evenly(items: Sequence[str], most: int) -> list[str]:
    return list(items[:: -(-len(items) // most) or 1])


def _agreement(values: Matrix) -> Vector:
    """Each column's rank correlation with the mean rank of the other columns."""
    ranks = pd.DataFrame(values).rank(pct=True).to_numpy()
    own = np.nan_to_num(ranks - np.nansum(ranks, axis=0) / np.isfinite(ranks).sum(axis=0))
    others = own.sum(axis=1, keepdims=True) - own
    lengths = np.linalg.norm(own, axis=0) * np.linalg.norm(others, axis=0)
    return np.nan_to_num((own * others).sum(axis=0) / lengths)


def _without_descriptors(table: Table, columns: list[str]) -> list[str]:
    """Columns such as the position, length or score of each feature are not samples."""
    found = set(filter(_is_descriptor, {*columns[:_COMPARED_NAMES], *columns[-_COMPARED_NAMES:]}))
    rest = [name for name in columns if name not in found]
    # In a short table, "length" and "mass" may be what the user wants as rows.
    sure = table.rows >= _DOZENS or (
        table.rows >= _LEAST_NAMED_ROWS and sample_names.are_numbered(rest)
    )
    return _without_unrelated(table, rest) if sure and len(rest) >= _LEAST_SAMPLES else columns


def _without_unrelated(table: Table, columns: list[str]) -> list[str]:
    """A column is no sample if both its name and its numbers are unlike those of all the others."""
    if table.rows < _MANY or not _LEAST_SAMPLES < len(columns) <= _THOUSANDS:
        return columns
    stems = Counter(map(sample_names.stem, columns))
    alone = [n for n in columns if stems[n] == 1 and sample_names.stem(n) == n]
    if not alone or 2 * len(alone) >= len(columns):
        return columns
    agreement = dict(zip(columns, _agreement(_sampled(table, columns)), strict=True))
    if np.median([*agreement.values()]) < _CORRELATED:
        return columns
    return [name for name in columns if name not in alone or agreement[name] >= _UNRELATED]


class _Evidence:
    """Each test is made only when it is needed, and those of the names come first."""

    def __init__(self, draft: DraftTable, label: str, samples: dict[str, str]) -> None:
        self.draft, self.table, self.label = draft, draft.table, label
        self.columns = list(samples)
        self.names = _evenly([*samples.values()], _COMPARED_NAMES)
        rows = sample_indices(self.table.rows, _THOUSANDS * _LEAST_ROWS)
        self.labels = [self.table.cell(row, label) for row in rows.tolist()]

    def reason(self) -> str:
        """Why the samples seem to be in the columns. Empty without strong evidence."""
        rows = self.table.rows
        if len(self.columns) < _LEAST_SAMPLES:
            return ""
        if self.rows_are_indicators and self.periods:
            return "the rows are indicators, and the columns are times"
        if rows < _LEAST_ROWS:
            return ""
        if self.label in self.table.positions and _is_axis(self.label):
            spectra = rows >= _DOZENS and self.same_scale and self.smooth
            return "each column is a spectrum" * spectra
        if self.has_group_row and rows > len(self.columns) and self.same_scale:
            return "a row under the header gives the group of each column"
        if self.rows_are_analytes and not self.periods and self.alike:
            return "the rows are named like chemical substances"
        if rows < _LEAST_NAMED_ROWS or self.mostly_descriptors:
            return ""
        samples, groups = (
            sample_names.are_samples(self.names),
            sample_names.replicate_groups(self.names),
        )
        replicates = samples or (
            (groups or sample_names.are_numbered(self.names)) and not self.periods
        )
        tall, many = rows > len(self.columns), rows >= max(_MANY, len(self.columns))
        if replicates and (self.rows_are_features or self.rows_are_taxa) and self.abundances:
            return "the rows are named like genes, taxa or other features"
        if rows < _DOZENS:
            return ""
        if self.rows_are_features and (
            (tall and (self.alike or self.dosages))
            or (many and self.counts)
            or (samples and self.same_scale)
        ):
            return "the rows are named like genes, taxa or other features"
        if tall and (replicates or self.rows_are_features) and self.columns_are_wholes:
            return "the values of each column add up to the same total"
        if samples and self.rows_are_symbols and self.same_scale:
            return "the columns are named like samples, and the rows like genes"
        if not many or self.periods:
            return ""
        if samples and (self.alike or self.wide_range):
            return "the columns are named like samples"
        symbols = self.rows_are_symbols and (groups or rows >= _THOUSANDS)
        if (
            (groups > 1 or symbols)
            and self.label in self.table.texts
            and self.wide_range
            and (self.alike or self.sparse)
        ):
            return "the columns are on one scale, while the rows differ by orders of magnitude"
        return ""

    @property
    def mostly_descriptors(self) -> bool:
        """As in a table of test results, with a fold change and a p-value for each gene."""
        if sample_names.are_numbered(self.names) or sample_names.are_samples(self.names):
            return False
        columns = _evenly([*self.table.positions], _COMPARED_NAMES)
        return 2 * sum(map(_is_descriptor, columns)) >= len(columns)

    @property
    def rows_are_indicators(self) -> bool:
        return names.consists_of(self.label, word_set("orientation", "indicators"), _MODIFIERS)

    @property
    def rows_are_taxa(self) -> bool:
        words = [word for word in names.words(self.label) if len(word) > 1 and word != "level"]
        return " ".join(words) in word_set("orientation", "taxa")

    @cached_property
    def abundances(self) -> bool:
        # A sample of the rows says little about the scale of a column that is mostly zeros.
        return bool(self.values.size and np.nanmin(self.values) >= 0) and (
            self.sparse or self.same_scale
        )

    @property
    def counts(self) -> bool:
        return self.wide_range and not (self.values % 1 > 0).any()

    @property
    def dosages(self) -> bool:
        return bool(np.isin(self.values[~np.isnan(self.values)], (0, 1, 2)).all())

    @property
    def sparse(self) -> bool:
        return bool((self.values == 0).mean() > 0.5)

    @cached_property
    def values(self) -> Matrix:
        values = _sampled(self.table, _evenly(self.columns, _COMPARED_COLUMNS))
        return values[:, np.isfinite(values).any(axis=0)]

    @cached_property
    def periods(self) -> bool:
        return sample_names.are_periods(self.names)

    @cached_property
    def rows_are_features(self) -> bool:
        return lists_features(self.label, self.labels)

    @cached_property
    def rows_are_symbols(self) -> bool:
        if names.is_label(self.label) and names.words(self.label)[0] not in ("id", "name", "gene"):
            return False
        stems = {sample_names.stem(label) for label in self.labels}
        numbered = sum(any(map(str.isdigit, label)) for label in self.labels)
        varied = len(stems) > _DIFFERENT_STEMS * len(self.labels)
        return varied and 2 * numbered > len(self.labels) and mostly(_SYMBOL, self.labels)

    @property
    def rows_are_analytes(self) -> bool:
        known = word_set("detection_limits", "analytes") | word_set("orientation", "analytes")
        found = [first for text in self.labels if (first := re.split(r"[\W_]", text)[0]) in known]
        return len(set(found)) >= _LEAST_ROWS and len(found) >= MOSTLY * len(self.labels)

    @property
    def has_group_row(self) -> bool:
        for row in self.draft.annotations:
            groups = [row[name] for name in self.columns]
            few = all(groups) and 1 < len(set(groups)) <= len(groups) / 2
            if few and names.is_target(row[self.label]):
                return True
        return False

    @property
    def same_scale(self) -> bool:
        """Whether the columns could all be in one unit."""
        if not self.values.size:
            return False
        low, high = np.quantile(np.nanmean(np.abs(self.values), axis=0), [0.1, 0.9])
        first, last = np.quantile(np.nanmean(self.values, axis=0), [0.1, 0.9])
        level = last - first <= _SAME_LEVEL * np.median(np.nanstd(self.values, axis=0))
        return bool(high <= _SAME_SCALE * low and level)

    @cached_property
    def alike(self) -> bool:
        """Whether the columns also agree on which rows are large."""
        return self.same_scale and bool(np.median(_agreement(self.values)) >= _CORRELATED)

    @property
    def wide_range(self) -> bool:
        sizes = np.nansum(self.values, axis=1)
        if not (self.abundances and sizes.any()):
            return False
        small, large = np.quantile(sizes[sizes > 0], [0.05, 0.95])
        return bool(large >= _WIDE_RANGE * small)

    @property
    def columns_are_wholes(self) -> bool:
        first = np.nansum(self.table.values(self.columns[0]))
        if not np.isclose(first, _WHOLES, rtol=_ROUNDING).any():
            return False
        sums = [np.nansum(self.table.values(n)) for n in _evenly(self.columns, _COMPARED_COLUMNS)]
        return bool(np.allclose(sums, first, rtol=_ROUNDING) and np.nanmin(self.values) >= 0)

    @property
    def smooth(self) -> bool:
        steps = np.diff(self.table.values(self.label))
        roughness = np.nanvar(np.diff(self.values, axis=0), axis=0) / np.nanvar(self.values, axis=0)
        return bool(((steps > 0).all() or (steps < 0).all()) and np.median(roughness) < _SMOOTH)
