"""Sentences that say what the picture shows, and what to be careful of."""

from pcaview.model.findings import cells, columns, numbers, rows, score_plot, transposed
from pcaview.model.findings.finding import Finding, Remedy
from pcaview.model.snapshot import Snapshot
from pcaview.runtime import progress

__all__ = ["Finding", "Remedy", "findings"]

# What would make the description misleading comes before it.
_CHECKS = (
    numbers.corrections,
    numbers.unfinished_rotation,
    transposed.samples_in_columns,
    cells.wild_cells,
    columns.ruling_unit,
    rows.steering_rows,
    columns.codes,
    score_plot.groups_part_later,
    score_plot.descriptions,
    score_plot.little_shown,
    columns.costly_column,
    columns.skewed,
    score_plot.close_components,
)


def findings(snapshot: Snapshot) -> tuple[Finding, ...]:
    """The most important first."""
    found: list[Finding] = []
    for check in _CHECKS:
        progress.report("Reading the result")
        found += check(snapshot)
    return tuple(found)
