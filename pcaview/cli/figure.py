"""The command line's words for a figure's panels, colours, style and labels."""

import re
from argparse import ArgumentTypeError, Namespace
from collections.abc import Collection

from pcaview.data.phrases import quoted
from pcaview.data.table import Table
from pcaview.model.document import Document
from pcaview.model.document.figure_style import HEX_COLOR, FigureStyle, Palette
from pcaview.model.document.rows import RowSet
from pcaview.model.document.view_states import PointState
from pcaview.model.editing.group_style import order_groups, set_colors
from pcaview.model.query import matching
from pcaview.model.snapshot import color_column
from pcaview.model.user_columns import with_user_columns
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import listed

_GROUP_COLOR = re.compile(rf"\s*(.+?)\s*=\s*({HEX_COLOR})\s*(?:,|$)")
_PIN = re.compile(r"pin([1-9]\d{0,5})")


def parse_panels(views: Collection[str], text: str) -> list[str | int]:
    """Each is a view's name, or the index of a pinned view."""
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in views and not _PIN.fullmatch(name):
            raise ArgumentTypeError(
                f"{quoted(name)} is not a view. The views are {', '.join(views)}. The pinned "
                "views of a project are pin1, pin2 and so on."
            )
    return [name if name in views else int(name.removeprefix("pin")) - 1 for name in names]


def parse_palette(text: str) -> Palette | dict[str, str]:
    if (name := text.lower().replace("gray", "grey")) in list(Palette):
        return Palette(name)
    # A name that swallows a failed colour, as in a=red,b=#000000, is found to be no group's.
    if not text or _GROUP_COLOR.sub("", text):
        raise ArgumentTypeError(
            f"{quoted(text)} is not a palette. Give one of {', '.join(Palette)}, or colours for "
            "the groups, such as control=#1f77b4,treated=#d62728."
        )
    return {group: color.lower() for group, color in _GROUP_COLOR.findall(text)}


def with_style_file(document: Document, options: Namespace) -> Document:
    if not (path := getattr(options, "style_file", None)):
        return document
    from pcaview.model.project.style_file import read_style

    return document.with_scene(style=read_style(path.expanduser(), document.scene.style))


def with_colors_and_labels(document: Document, table: Table, options: Namespace) -> Document:
    if query := getattr(options, "label_rows", None):
        if not (rows := RowSet.where(matching(table, query), table)):
            raise UserError(f"No row matches {quoted(query)}, so there is none to label.")
        document = document.with_changes(PointState, labeled=rows)
    colors = getattr(options, "colors", None)
    if isinstance(colors, Palette):
        return document.with_changes(FigureStyle, palette=colors)
    if not colors:
        return document
    extended = with_user_columns(table, document.on(table))
    column, grouped = color_column(extended, document)
    if not grouped:
        raise UserError("The points are not coloured by groups. Name a column with --color.")
    levels = extended.categories(column).levels
    if unknown := [name for name in colors if name not in levels]:
        raise UserError(
            f"{quoted(column)} has no group called {quoted(unknown[0])}. "
            f"Its groups are {listed(levels, 12)}."
        )
    document = set_colors(document, column, colors)
    return order_groups(document, table, column, [*colors])
