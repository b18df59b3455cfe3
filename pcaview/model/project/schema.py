"""The keys of a project's JSON. They never change, whatever the classes and fields are called.

An option's key is part of its declaration. Those of the other stored fields are here.
"""

from functools import cache
from typing import Any, NamedTuple, get_type_hints

from pcaview.data.source import Reading, Source
from pcaview.data.table import Table
from pcaview.model.document import OPTIONS, PARTS, Document, Pin
from pcaview.model.document.edits import Edits
from pcaview.model.document.rows import RowSet
from pcaview.model.document.scene import Plane
from pcaview.runtime.options import options_of

# Class → key → attribute.
RECORDS: dict[type, dict[str, str]] = {
    Document: {
        "source": "source",
        "groups": "groups",
        "clusters": "clusters",
        "new_rows": "new_rows",
        "held_out": "held_out",
        "pins": "pins",
    },
    Pin: {"title": "title", "caption": "caption", "document": "document"},
    Source: {
        "path": "path",
        "sample": "example",
        "pasted": "pasted",
        "reading": "reading",
        "joined": "joined",
        "pictures": "pictures",
        "reloads": "reloads",
    },
    Table: {
        "title": "title",
        "names": "names",
        "numbers": "numbers",
        "positions": "positions",
        "texts": "texts",
        "roles": "roles",
        "reasons": "reasons",
        "group": "group",
        "notes": "notes",
        "reading": "reading",
        "sheets": "sheets",
        "odd_cells": "original_texts",
        "fingerprints": "fingerprints",
    },
    Reading: {each.declared.key: each.attribute for each in options_of(Reading)},
    RowSet: {"rows": "rows", "table": "table"},
    Edits: {key: key for key in ("names", "levels", "orders", "cells", "table")},
    Plane: {"features": "features", "basis": "basis"},
}

# Each option's place in the Document's JSON. A dot in a key stands for a nested object.
_SECTIONS = {"recipe": "recipe", "scene": "scene"}  # attribute → key
OPTION_PATHS = {
    (_SECTIONS[PARTS[option.owner][0]], *key.split(".")): option
    for key, option in OPTIONS.items()
    if option.owner is not Reading
}


class StoredField(NamedTuple):
    attribute: str
    type: Any


@cache
def stored_fields(record: type) -> dict[str, StoredField]:
    hints = get_type_hints(record)
    return {key: StoredField(name, hints[name]) for key, name in RECORDS[record].items()}
