"""Keeps the options that name a column or a level true when it is renamed."""

from collections.abc import Mapping
from dataclasses import replace

from pcaview.data.source import Source
from pcaview.data.table import Role, Table
from pcaview.model.column_names import item_names
from pcaview.model.display.point_mapping import limits_name
from pcaview.model.document import OPTIONS, Document, Pin
from pcaview.model.preprocessing.survey import rating_key
from pcaview.model.query import rewritten
from pcaview.runtime.errors import UserError

_NAME_ONE_COLUMN = ("color", "shape", "size", "labels", "known", "target", "batch", "test")


def following_reload(document: Document, before: Table, after: Table) -> Document:
    """For a new reading of the file, in which a column may keep its place but change its name."""
    # A column that was ticked while it held numbers must not become a categorical feature.
    now_text, roles = before.positions.keys() & after.texts.keys(), document.recipe.roles
    document = document.with_recipe(
        roles={n: it for n, it in roles.items() if n not in now_text or it is not Role.FEATURE}
    )
    if len(before.names) != len(after.names):
        return document
    pairs = zip(before.names, after.names, strict=True)
    names = {old: new for old, new in pairs if old not in after.roles and new not in before.roles}
    return following_columns(document, before, names) if names else document


def with_pins_on(document: Document, table: Table) -> Document:
    """Pins that show an earlier reading of `table` follow it. The others keep their own tables."""
    source, table = document.source, table.unedited

    def followed(pin: Pin) -> Pin:
        state, old = pin.document, pin.table
        if old is table or _identity(state.source, old) != _identity(source, table):
            return pin
        if (old.fingerprints, old.reading) != (table.fingerprints, table.reading):
            state = following_reload(state.with_source(), old, table)
        return replace(pin, document=replace(state, source=source.holding(table)).on(table))

    pins = tuple(tuple(map(followed, slide)) for slide in document.pins)
    return document if pins == document.pins else replace(document, pins=pins)


def _identity(source: Source, table: Table) -> tuple[object, ...]:
    """What all the readings of one table have in common."""
    files = replace(source, reading=Source().reading, reloads=0, project=None, embedded=None)
    return files, table.reading.sheet, table.reading.transpose, table.reading.dropped


def following_columns(document: Document, table: Table, names: Mapping[str, str]) -> Document:
    """`table` has the old names, which are the keys of `names`."""

    def new(name: str) -> str:
        return names.get(name, name)

    recipe, scene, plane = document.recipe, document.scene, document.scene.plane
    limits = {limits_name(old): limits_name(name) for old, name in names.items()}
    return document.with_options(
        **{key: new(document.value(OPTIONS[key])) for key in _NAME_ONE_COLUMN},
        roles={new(name): role for name, role in recipe.roles.items()},
        kind_roles={new(name): role for name, role in recipe.kind_roles.items()},
        filter=rewritten(table, recipe.filter, lambda column, value: (new(column), value)),
        reverse=_in_list(recipe.reversed_items, table, names),
        hidden=frozenset((new(column), level) for column, level in scene.points.hidden),
        group_colors={new(name): it for name, it in scene.style.group_colors.items()},
        group_markers={new(name): it for name, it in scene.style.group_markers.items()},
        pinned=frozenset(map(new, scene.score_plot.pinned)),
        pair=tuple(map(new, scene.axis.pair)),
        nudged={(row, new(name)): to for (row, name), to in scene.axis.moved_cells.items()},
        added=tuple({new(name): it for name, it in point.items()} for point in scene.axis.added),
        plane=plane and replace(plane, features=tuple(map(new, plane.features))),
        color_limits={limits.get(key, key): it for key, it in scene.color_limits.items()},
        moved={
            (plot, new(label) if isinstance(label, str) else label): offset
            for (plot, label), offset in scene.moved.items()
        },
    )


def following_levels(
    document: Document, table: Table, column: str, names: Mapping[str, str]
) -> Document:
    """`table` has the old levels of `column`, which are the keys of `names`."""
    typed = {old.casefold(): new for old, new in names.items() if old != new}

    def condition(name: str, value: str) -> tuple[str, str]:
        return name, typed.get(value.casefold(), value) if name in (column, "") else value

    scores = dict(document.recipe.rating_scores)
    for old, new in names.items():
        if rating_key(old) in scores:
            scores.setdefault(rating_key(new), scores[rating_key(old)])
    hidden, style = document.scene.points.hidden, document.scene.style

    def restyled(columns: Mapping[str, Mapping[str, object]]) -> dict[str, Mapping[str, object]]:
        levels = {names.get(name, name): it for name, it in columns.get(column, {}).items()}
        return {**columns, column: levels} if levels else dict(columns)

    return document.with_options(
        group_colors=restyled(style.group_colors),
        group_markers=restyled(style.group_markers),
        filter=rewritten(table, document.recipe.filter, condition),
        hidden=frozenset((c, names.get(it, it) if c == column else it) for c, it in hidden),
        rating_scores=scores,
    )


def _in_list(text: str, table: Table, names: Mapping[str, str]) -> str:
    try:
        listed = item_names(text, table.names)
    except UserError:
        return text
    return ",".join(names.get(name, name) for name in listed) if names.keys() & listed else text
