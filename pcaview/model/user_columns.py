"""Columns of groups that the user has made, from selections or by clustering."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from pcaview.core.arrays import chunk_slices, concatenate_objects
from pcaview.data.table import Role, Table
from pcaview.model.document import Document
from pcaview.model.document.rows import RowSet


def groups_column(table: Table) -> str:
    """A name for the user's own groups that the file's columns do not have."""
    return _unused("My groups", table)


def clusters_column(table: Table) -> str:
    return _unused("Cluster", table)


def with_user_columns(table: Table, document: Document) -> Table:
    if orders := document.scene.points.orders:
        table = replace(table, level_orders={**orders, **table.level_orders})
    if document.groups:
        table = with_column(table, groups_column(table), document.groups, "Other rows")
    if document.clusters:
        table = with_column(table, clusters_column(table), document.clusters, "")
    return table


def with_column(table: Table, name: str, groups: Mapping[str, RowSet], others: str) -> Table:
    names, codes = np.array([others, *groups], object), np.zeros(table.rows, np.int32)
    for code, rows in enumerate(groups.values(), 1):
        codes[rows.rows] = code
    column = concatenate_objects(names[codes[rows]] for rows in chunk_slices(table.rows))
    return replace(
        table,
        names=tuple(dict.fromkeys((*table.names, name))),
        texts={**table.texts, name: column},
        roles={**table.roles, name: Role.GROUP},
    )


def _unused(name: str, table: Table) -> str:
    while name in table.roles:
        name += "′"
    return name
