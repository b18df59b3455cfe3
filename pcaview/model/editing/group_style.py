"""Changing a group's colour, marker, name or place in the legend."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from pcaview.data.phrases import quoted
from pcaview.data.table import Role, Table
from pcaview.model.display.point_mapping import Grouping
from pcaview.model.document import Document
from pcaview.model.document.figure_style import FigureStyle, GroupColor
from pcaview.model.document.view_states import PointState
from pcaview.model.editing.commands import current_levels, set_levels
from pcaview.model.editing.references import following_levels
from pcaview.model.snapshot import Snapshot
from pcaview.model.user_columns import groups_column, with_user_columns
from pcaview.runtime.errors import UserError

T = TypeVar("T")


def set_colors(document: Document, column: str, colors: Mapping[str, GroupColor]) -> Document:
    merged = _merged(document.scene.style.group_colors, column, colors)
    return document.with_changes(FigureStyle, group_colors=merged)


def set_markers(document: Document, column: str, markers: Mapping[str, int]) -> Document:
    merged = _merged(document.scene.style.group_markers, column, markers)
    return document.with_changes(FigureStyle, group_markers=merged)


def rename_group(document: Document, table: Table, column: str, old: str, new: str) -> Document:
    """`table` is without the user's own groups and clusters, though `column` may be either."""
    if not (new := new.strip()):
        raise UserError("A group needs a name.")
    if column in table.roles:
        levels = current_levels(document.recipe.edits, table, column)
        names = {in_file: new if name == old else name for in_file, name in levels.items()}
        return set_levels(document, table, column, names)
    own = column == groups_column(table)
    sets = document.groups if own else document.clusters
    if old not in sets:
        raise UserError(f"{quoted(old)} is not a group that you made, so it cannot be renamed.")
    if new != old and new in sets:
        raise UserError(f"There is already a group called {quoted(new)}.")
    renamed = {new if name == old else name: rows for name, rows in sets.items()}
    document = following_levels(document, with_user_columns(table, document), column, {old: new})
    if order := document.scene.points.orders.get(column):
        document = _with_order(document, column, [new if it == old else it for it in order])
    return replace(document, groups=renamed) if own else replace(document, clusters=renamed)


def order_groups(document: Document, table: Table, column: str, first: Sequence[str]) -> Document:
    """With these levels first, and the others after them as they were."""
    if column not in table.roles:
        return _with_order(document, column, first)
    places = {name: at for at, name in enumerate(first)}
    levels = current_levels(document.recipe.edits, table, column).items()
    ordered = sorted(levels, key=lambda pair: places.get(pair[1], len(places)))
    return set_levels(document, table, column, dict(ordered))


def swap_groups(document: Document, table: Table, groups: Grouping, a: int, b: int) -> Document:
    """The levels with these codes change places, and each keeps its colour and its marker."""
    names, column = list(groups.levels), groups.column
    document = set_colors(document, column, {names[at]: groups.color(at) for at in (a, b)})
    document = set_markers(document, column, {names[at]: groups.marker(at) for at in (a, b)})
    names[a], names[b] = names[b], names[a]
    return order_groups(document, table, column, names)


def with_legend_of(snapshot: Snapshot, other: Snapshot) -> Document:
    """With the names and order that its groups have in `other`, unless a result could change."""
    document, table, theirs = snapshot.document, snapshot.analysis.table, other.analysis.table
    for column in (groups.column for groups in snapshot.mapping.groupings):
        if column not in table.roles:
            document = _with_order(document, column, other.scene.points.orders.get(column, ()))
        elif column in theirs.roles and snapshot.role(column) is not Role.FEATURE:
            old = current_levels(document.recipe.edits, table, column)
            new = current_levels(other.document.recipe.edits, theirs, column)
            unmerged = len(old) == len(set(old.values())) == len(set(new.values()))
            if unmerged and old.keys() == new.keys():
                document = set_levels(document, table, column, new)
    return document


def _with_order(document: Document, column: str, names: Sequence[str]) -> Document:
    orders = {**document.scene.points.orders, column: tuple(names)}
    return document.with_changes(PointState, orders=orders)


def _merged(
    columns: Mapping[str, Mapping[str, T]], column: str, levels: Mapping[str, T]
) -> dict[str, Mapping[str, T]]:
    return {**columns, column: {**columns.get(column, {}), **levels}}
