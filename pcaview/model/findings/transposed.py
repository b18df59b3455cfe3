"""The caution that a table's samples may be its columns."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.data.vocabulary import pattern
from pcaview.model.display.feature_layout import layout
from pcaview.model.findings.finding import Finding, SuggestedFix, sampled
from pcaview.model.snapshot import Snapshot

_SAMPLE_NAME = pattern("orientation", "samples", r"(?:^|[\W_]){}[\W_]?[a-z]?\d")
_SHORT_SAMPLE_NAME = re.compile(r"^s[\W_]?\d+$", re.I)  # too little to go by on its own
_GENE_NAME = pattern("orientation", "features")
_NEARLY_ALL = 0.9  # of the variance, in PC1


def samples_in_columns(snapshot: Snapshot) -> Iterator[Finding]:
    source, features = snapshot.document.source, snapshot.features
    if source.reading.transpose or min(len(features), len(snapshot.rows)) < 3:
        return
    tall, one_sided = (
        len(features) < len(snapshot.rows),
        snapshot.analysis.pca.explained_variance_ratio[0] >= _NEARLY_ALL,
    )
    if not tall and not one_sided:
        return
    labels = [snapshot.row_name(row) for row in snapshot.rows[:20].tolist()]
    if _mostly(_SAMPLE_NAME, features):
        sign = "they are named like samples"
    elif _mostly(_GENE_NAME, labels):
        sign = "the rows are named like genes"
    elif (
        (tall and _columns_alike(snapshot))
        or (one_sided and _rows_are_quantities(snapshot, labels))
    ) and (_mostly(_SHORT_SAMPLE_NAME, features) or layout(snapshot) is None):
        sign = "they all hold much the same numbers, while the rows differ hugely in size"
    else:
        return
    yield Finding(
        f"The samples may be the columns, not the rows: {sign}.",
        fix=SuggestedFix("Turn the table", lambda _: snapshot.transposed()),
    )


def _mostly(pattern: re.Pattern[str], names: Sequence[str]) -> bool:
    return sum(bool(pattern.search(name)) for name in names) >= 0.8 * len(names)


def _columns_alike(snapshot: Snapshot) -> bool:
    """As when every column is one sample, and every row a different thing measured in it."""
    analysis, pca = snapshot.analysis, snapshot.analysis.pca
    if (
        snapshot.label_column not in snapshot.table.texts
        or analysis.recipe.log
        or pca.mean.min() <= 0
    ):
        return False
    low, high = np.quantile(pca.mean, [0.1, 0.9])  # a stray column may describe the rows
    if (
        pca.explained_variance_ratio[0] < 0.6
        or np.mean(pca.components[0] > 0) < 0.9
        or high > 3 * low
    ):
        return False
    sample = analysis.data.x[sampled(snapshot, len(snapshot.features))]
    small, large = np.quantile(np.median(sample, axis=1), [0.1, 0.9])
    return bool(sample.min() >= 0 and large > 10 * small)


def _rows_are_quantities(snapshot: Snapshot, labels: Sequence[str]) -> bool:
    """As on a lab sheet: each row has a name of its own, and keeps to a size of its own."""
    analysis = snapshot.analysis
    if snapshot.label_column not in snapshot.table.texts or analysis.recipe.log:
        return False
    stems = {re.sub(r"\d+|\b[A-Z]$", "", label) for label in labels}
    if 2 * len(stems) <= len(labels) and not _mostly(_SHORT_SAMPLE_NAME, snapshot.features):
        return False  # numbered rows are samples
    x = analysis.data.x[sampled(snapshot, len(snapshot.features))[:50], :500]
    sizes = np.median(np.abs(x), axis=1)
    low, high = np.quantile(np.abs(x).mean(axis=0), [0.1, 0.9])
    return bool(sizes.max() > 5 * sizes.min() and high <= 2 * low and not _smooth(x))


def _smooth(x: Matrix) -> bool:
    """Whether the rows are curves, as spectra are whatever their columns are called."""
    return bool(np.median(np.diff(x).var(axis=1) / x.var(axis=1).clip(1e-300)) < 0.2)
