"""Gives a table the shape that PCA needs: one row for each sample and one column for each feature.

Every change needs strong evidence, gets one note, and can be undone.
"""

from dataclasses import replace

from pcaview.data.alternatives import Alternatives
from pcaview.data.cells.detection_limits import with_low_values
from pcaview.data.shapes import (
    genotypes,
    long_table,
    mixed_units,
    orientation,
    ranks,
    symmetric,
    transpose,
)
from pcaview.data.shapes.companions import with_companions
from pcaview.data.source import Reading
from pcaview.data.structure.assemble import DraftTable
from pcaview.data.table import Table


def shaped(draft: DraftTable, asked: Reading, alternatives: Alternatives) -> Table:
    draft = replace(draft, table=symmetric.checked(draft.table, refuse=asked.transpose is None))
    pivoted = long_table.pivoted(draft, alternatives)
    draft = pivoted or replace(draft, table=mixed_units.in_one_unit(draft.table, alternatives))
    if pivoted and not asked.transpose:
        asked = replace(asked, transpose=False)
    samples: orientation.SampleColumns | None
    if asked.transpose is not False and (found := genotypes.scored(draft.table)):
        draft, samples = replace(draft, table=found[0]), found[1]
    else:
        samples = orientation.sample_columns(draft, asked, alternatives)
    if samples:
        table = transpose.transposed(draft, samples, asked.dropped)
        limits, descriptions = transpose.stated_in_columns(draft.table, table)
    else:
        table, limits, descriptions = draft.finished(), draft.limits, draft.descriptions
    table = ranks.at_one_rank(table, alternatives)
    return with_low_values(with_companions(table), limits, descriptions)
