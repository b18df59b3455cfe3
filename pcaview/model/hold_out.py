"""Choosing the rows that the fit is tested on: a second table, or a random part of the first."""

from dataclasses import replace

import numpy as np

from pcaview.core.arrays import take_rows
from pcaview.data.source import Source
from pcaview.model.document import Document
from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.model.snapshot import Snapshot


def without_new_rows(document: Document) -> Document:
    """Rows that were held out go back into the fit."""
    if document.held_out:
        document = document.with_recipe(left_out=document.recipe.left_out - document.held_out)
    return replace(document, new_rows=None, held_out=NO_ROWS)


def with_new_rows(document: Document, source: Source) -> Document:
    """Corrections to how the first table is read hold for the second too."""
    reading = replace(document.source.reading, sheet=None, dropped=())
    # The same file chosen twice is read twice: it may have grown.
    reloads = document.new_rows.reloads + 1 if document.new_rows else 0
    return replace(document, new_rows=replace(source, reading=reading, reloads=reloads))


def random_rows(document: Document, snapshot: Snapshot, share: float) -> RowSet:
    """To hold out. Each time another draw, though the same one from the same Document."""
    left_out = without_new_rows(document).recipe.left_out
    drawn = np.flatnonzero(~take_rows(left_out.mask(snapshot.table), snapshot.rows))
    random = np.random.default_rng(int(document.held_out.rows.sum()))
    return snapshot.row_set(np.sort(random.permutation(drawn)[: max(round(share * len(drawn)), 1)]))


def with_hold_out(document: Document, rows: RowSet) -> Document:
    document = without_new_rows(document)
    return replace(document.with_recipe(left_out=document.recipe.left_out | rows), held_out=rows)
