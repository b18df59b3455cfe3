"""Sentences that say what the picture shows, and what to be careful of."""

from pcaview.core import progress
from pcaview.model.findings import cells, columns, numbers, picture, rows, turned
from pcaview.model.findings.finding import Finding, Remedy
from pcaview.model.frame import Frame

__all__ = ["Finding", "Remedy", "findings"]

# What would make the description misleading comes before it.
_CHECKS = (
    numbers.corrections,
    numbers.unfinished_rotation,
    turned.samples_in_columns,
    cells.wild_cells,
    columns.ruling_unit,
    rows.steering_rows,
    columns.codes,
    picture.groups_part_later,
    picture.descriptions,
    picture.little_shown,
    columns.costly_column,
    columns.skewed,
    picture.close_components,
)


def findings(frame: Frame) -> tuple[Finding, ...]:
    """The most important first."""
    found: list[Finding] = []
    for check in _CHECKS:
        progress.report("Reading the result")
        found += check(frame)
    return tuple(found)
