"""Sentences that say what the score plot shows, and warn of problems in the data."""

from collections.abc import Callable, Iterator
from functools import partial

from pcaview.model.findings import (
    cells,
    columns,
    computation,
    kinds,
    rows,
    score_plot,
    swapped_columns,
    transposed,
)
from pcaview.model.findings.finding import Finding, SuggestedFix
from pcaview.model.snapshot import Snapshot
from pcaview.runtime import progress

__all__ = ["Finding", "SuggestedFix", "findings"]

# What would make the description misleading comes before it.
_CHECKS = (
    computation.corrections,
    computation.unfinished_rotation,
    transposed.samples_in_columns,
    kinds.other_kind,
    kinds.unused_measurement,
    swapped_columns.swapped_columns,
    cells.extreme_values,
    kinds.follows_row_totals,
    kinds.follows_batch,
    columns.dominant_feature,
    rows.dominant_rows,
    columns.coded_categories,
    computation.unstable_components,
    kinds.inferred_kind,
    score_plot.separation_on_later_component,
    score_plot.descriptions,
    computation.correlated_components,
    score_plot.low_explained_variance,
    columns.often_missing_column,
    columns.skewed,
    score_plot.similar_eigenvalues,
)
# These do not change with the colours or the axes, and are slow on a wide table.
_OF_THE_FIT_ALONE = (kinds.other_kind, columns.coded_categories, columns.skewed)


def findings(snapshot: Snapshot) -> tuple[Finding, ...]:
    """The most important first."""
    found: list[Finding] = []
    for check in _CHECKS:
        progress.report("Checking the result")
        if check in _OF_THE_FIT_ALONE:
            found += snapshot.analysis.memoized(check, partial(_listed, check, snapshot))
        else:
            found += check(snapshot)
    return tuple(found)


def _listed(check: Callable[[Snapshot], Iterator[Finding]], snapshot: Snapshot) -> list[Finding]:
    return list(check(snapshot))
