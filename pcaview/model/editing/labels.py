"""Choosing the rows that have a label."""

import numpy as np

from pcaview.data.table import Table
from pcaview.model.document import Document
from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.model.document.view_states import PointState


def label_selection(document: Document) -> Document:
    """The selection is cleared, so that the other points are no longer faded."""
    labeled = document.scene.points.labeled | document.scene.selection
    return document.with_changes(PointState, labeled=labeled).with_scene(selection=NO_ROWS)


def toggle_label(document: Document, table: Table, row: int) -> Document:
    labeled, one = document.scene.points.labeled, RowSet(np.array([row], np.intp), table)
    labeled = labeled - one if row in labeled.rows else labeled | one
    return document.with_changes(PointState, labeled=labeled)
