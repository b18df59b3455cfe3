"""The caution that a table's samples may be its columns."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.data.shapes.sample_names import are_samples, mostly
from pcaview.data.vocabulary import pattern
from pcaview.model.display.feature_layout import layout
from pcaview.model.findings.finding import Finding, SuggestedFix, sampled
from pcaview.model.snapshot import Snapshot

_SHORT_SAMPLE_NAME = re.compile(r"^s[\W_]?\d+$", re.I)  # too little to go by on its own
_GENE_NAME = pattern("orientation", "features")
_NEARLY_ALL = 0.9  # of the variance, in PC1
_COMPARED_LABELS, _COMPARED_ROWS, _COMPARED_COLUMNS = 20, 50, 500
_MOST_VARIANCE, _MOST_LOADINGS = 0.6, 0.9  # shares that show PC1 to be the size of the rows
# The ratios of large to small columns and rows, in a table of abundances and on a lab sheet.
_ABUNDANCE_COLUMNS, _ABUNDANCE_ROWS, _SHEET_COLUMNS, _SHEET_ROWS = 3, 10, 2, 5
_SMOOTH = 0.2  # the variance of the steps along a row, as a share of its own variance


def samples_in_columns(snapshot: Snapshot) -> Iterator[Finding]:
    features = snapshot.features
    if snapshot.table.reading.transpose or min(len(features), len(snapshot.rows)) < 3:
        return
    tall, one_sided = (
        len(features) < len(snapshot.rows),
        snapshot.analysis.pca.explained_variance_ratio[0] >= _NEARLY_ALL,
    )
    if not tall and not one_sided:
        return
    labels = [snapshot.row_name(row) for row in snapshot.rows[:_COMPARED_LABELS].tolist()]
    if are_samples(features):
        sign = "the columns are named like samples"
    elif mostly(_GENE_NAME, labels):
        sign = "the rows are named like genes"
    elif (
        (tall and _columns_alike(snapshot))
        or (one_sided and _rows_are_quantities(snapshot, labels))
    ) and (mostly(_SHORT_SAMPLE_NAME, features) or layout(snapshot) is None):
        sign = "the columns hold similar numbers, while the rows differ greatly in size"
    else:
        return
    yield Finding(
        f"The samples may be the columns, not the rows, because {sign}.",
        fix=SuggestedFix("Transpose", lambda _: snapshot.transposed()),
    )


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
        pca.explained_variance_ratio[0] < _MOST_VARIANCE
        or np.mean(pca.components[0] > 0) < _MOST_LOADINGS
        or high > _ABUNDANCE_COLUMNS * low
    ):
        return False
    sample = analysis.data.x[sampled(snapshot, len(snapshot.features))]
    small, large = np.quantile(np.median(sample, axis=1), [0.1, 0.9])
    return bool(sample.min() >= 0 and large > _ABUNDANCE_ROWS * small)


def _rows_are_quantities(snapshot: Snapshot, labels: Sequence[str]) -> bool:
    """As on a lab sheet: each row has a name of its own, and keeps to a size of its own."""
    analysis = snapshot.analysis
    if snapshot.label_column not in snapshot.table.texts or analysis.recipe.log:
        return False
    stems = {re.sub(r"\d+|\b[A-Z]$", "", label) for label in labels}
    if 2 * len(stems) <= len(labels) and not mostly(_SHORT_SAMPLE_NAME, snapshot.features):
        return False  # numbered rows are samples
    x = analysis.data.x[
        sampled(snapshot, len(snapshot.features))[:_COMPARED_ROWS], :_COMPARED_COLUMNS
    ]
    sizes = np.median(np.abs(x), axis=1)
    low, high = np.quantile(np.abs(x).mean(axis=0), [0.1, 0.9])
    return bool(
        sizes.max() > _SHEET_ROWS * sizes.min() and high <= _SHEET_COLUMNS * low and not _smooth(x)
    )


def _smooth(x: Matrix) -> bool:
    """Whether the rows are curves, as spectra are whatever their columns are called."""
    return bool(np.median(np.diff(x).var(axis=1) / x.var(axis=1).clip(1e-300)) < _SMOOTH)
