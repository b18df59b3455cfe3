"""The control of each declared option, and the controls whose choices come from the table."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import Enum
from functools import partial
from typing import Any

from pcaview.core.learning.embedding import Embedder, has_umap
from pcaview.data.source import Reading
from pcaview.data.table import Role
from pcaview.model.document import OPTIONS, Document
from pcaview.model.document.figure_style import FigureStyle
from pcaview.model.document.recipe import Recipe
from pcaview.model.document.view_states import AxisState
from pcaview.model.kind_defaults import asking_for
from pcaview.model.kinds import KINDS
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics import clusters, group_tests, predict
from pcaview.runtime.options import Option, Section, options_of
from pcaview.ui.panels.fields import Control, Field, KeepControl
from pcaview.ui.widgets.controls import CheckBox, ComboBox, Items, LineEdit, SpinBox


def _control(option: Option) -> Callable[[], Control]:
    declared = option.declared
    if option.type is bool:
        return partial(CheckBox, declared.label)
    if declared.choices:
        return partial(ComboBox, [(text, value) for value, text in declared.choices.items()])
    if isinstance(option.default, Enum):
        return partial(ComboBox, [(each.value, each) for each in option.type])
    if declared.limits and option.type in (int, int | None):
        return partial(SpinBox, int(declared.limits[0]), int(declared.limits[1]))
    return (
        partial(LineEdit, f"e.g. {declared.example}")
        if option.type is str or declared.parse
        else ComboBox
    )


def field_of(option: Option) -> Field:
    declared, key = option.declared, option.declared.key
    typed = declared.parse and key != "keep"

    def put(_: Snapshot, document: Document, value: Any) -> Document:
        if typed:
            value = option.from_text(value) if value else option.default
        return document.with_options(**{key: value}) if declared.accepts(value) else document

    return Field(
        "" if option.type is bool else declared.label,
        _control(option),
        lambda _, it: declared.format(it.value(option)) if typed else it.value(option),
        put,
        declared.help,
        applies=declared.applies,
        section=declared.section,
        advanced=declared.advanced,
    )


def _fields(option: Option) -> dict[str, Field]:
    """An option that belongs to some kinds of table is an advanced one for the others."""
    key, kinds = option.declared.key, option.declared.kinds
    field = replace(field_of(option), **_ADJUSTED.get(key, {}))
    if not kinds:
        return {key: field}

    def usual(snapshot: Snapshot) -> bool:
        return snapshot.document.recipe.kind in kinds

    advanced = replace(field, advanced=True, applies=lambda it: not usual(it) and field.applies(it))
    return {
        key: replace(field, applies=lambda it: usual(it) and field.applies(it)),
        f"{key}.advanced": advanced,
    }


def _named(names: Iterable[str]) -> Items:
    return [(name, name) for name in names]


def _columns(snapshot: Snapshot, *roles: Role, numbers: bool = False) -> Items:
    """Those with these roles, in the order of the roles."""
    table, recipe = snapshot.table, snapshot.document.recipe
    names = (name for role in roles for name in recipe.columns(table, role))
    return _named(name for name in names if name in table.positions or not numbers)


def _component(which: int, label: str) -> Field:
    return Field(
        label,
        ComboBox,
        lambda snapshot, _: snapshot.axes[which],
        lambda snapshot, document, index: document.with_axis(which, index, snapshot.axes),
        "The component on this axis.",
        items=lambda it: [(it.components.title(at), at) for at in range(len(it.components))],
        basis=lambda snapshot: snapshot.components,
        applies=lambda snapshot: which < len(snapshot.axes),
        section=Section.APPEARANCE,
    )


def _feature(which: int, label: str) -> Field:
    def put(snapshot: Snapshot, document: Document, name: str) -> Document:
        pair = [snapshot.features[at] for at in snapshot.pair]
        pair = [pair[which] if each == name else each for each in pair]
        pair[which] = name
        return document.with_changes(AxisState, pair=(pair[0], pair[1])).with_scene(zoom={})

    return Field(
        label,
        ComboBox,
        lambda snapshot, _: snapshot.features[snapshot.pair[which]],
        put,
        "The feature on this axis.",
        items=lambda snapshot: _named(snapshot.features),
        basis=lambda snapshot: snapshot.features,
        section=Section.APPEARANCE,
    )


def _keep(snapshot: Snapshot, document: Document) -> tuple[Any, ...]:
    pca = snapshot.analysis.pca
    return document.scene.keep, snapshot.k, float(pca.cumulative[snapshot.k - 1]), pca.possible


def _offsets(snapshot: Snapshot) -> Items:
    offsets = sorted({0.001, 0.01, 0.1, 0.5, 1.0, snapshot.document.recipe.log_offset or 1.0})
    return [("Automatic", None), *((f"{offset:g}", offset) for offset in offsets)]


def _resamples(snapshot: Snapshot) -> Items:
    counts = sorted({200, 1000, 5000, snapshot.scene.resamples or 200})
    return [("Off", 0), *((f"{count:,}", count) for count in counts)]


def _embedders() -> ComboBox:
    absent = {} if has_umap() else {Embedder.UMAP: "UMAP (pip install umap-learn)"}
    return ComboBox([(absent.get(method, method), method) for method in Embedder])


def _image_width(_: Snapshot, document: Document) -> int:
    return -1 if (width := document.scene.loadings.image_width) is None else width


_ALL = (Role.GROUP, Role.EXTRA, Role.FEATURE, Role.LABEL, Role.IGNORED)

# Where a control needs more than its declaration says.
_ADJUSTED: dict[str, dict[str, Any]] = {
    "keep": {"make": KeepControl, "get": _keep},
    "kind": {
        "get": lambda _, it: (
            it.recipe.kind_wanted if it.recipe.kind_wanted in KINDS else it.recipe.kind
        ),
        "put": lambda _, document, kind: asking_for(document, kind),
    },
    "top": {"make": partial(SpinBox, 0, 10_000_000, "All")},
    "batch": {
        "make": ComboBox,
        "items": lambda it: [
            ("None", ""),
            *_named(it.document.recipe.columns(it.analysis.table, Role.GROUP)),
        ],
        "applies": lambda it: it.document.recipe.batch or it.mapping.groupings or it.table.group,
    },
    "rotation": {"put": lambda _, document, method: document.with_rotation(method)},
    "bootstrap": {"make": ComboBox, "items": _resamples, "basis": lambda it: it.scene.resamples},
    "test": {
        "items": lambda it: _named(group_tests.group_columns(it)),
        "get": lambda it, _: group_tests.tested_column(it),
        "applies": group_tests.group_columns,
    },
    "log_offset": {"items": _offsets},
    "color": {
        "items": lambda it: [("None", ""), *_columns(it, *_ALL)],
        "get": lambda it, _: it.mapping.color.column if it.mapping.color else "",
    },
    "shape": {"items": lambda it: [("Same as colour", None), ("None", ""), *_columns(it, *_ALL)]},
    "size": {
        "make": ComboBox,
        "items": lambda it: [("None", ""), *_columns(it, *_ALL, numbers=True)],
    },
    "labels": {
        "items": lambda it: [
            ("Automatic", None),
            ("None", ""),
            *_columns(it, Role.LABEL, *_ALL[:3]),
        ]
    },
    "image_width": {
        "make": partial(SpinBox, -1, 4096, "Automatic"),
        "get": _image_width,
        "put": lambda _, document, n: document.with_options(image_width=None if n < 0 else n),
    },
    "clustering.count": {
        "make": partial(SpinBox, 2, 50),
        "get": lambda it, document: (
            clusters.clustering(it, document.scene.cluster.clustering).count
        ),
    },
    "known": {
        "items": lambda it: [("Nothing", ""), *_named(clusters.known_columns(it))],
        "get": lambda it, _: clusters.known_column(it),
        "applies": clusters.known_columns,
    },
    "target": {
        "items": lambda it: _named(predict.targets(it)),
        "get": lambda it, _: predict.target(it),
    },
    "predict_plots": {"applies": lambda it: not predict.has_classes(it, predict.target(it))},
    "embedding.method": {"make": _embedders},
}

FIELDS = {
    "sheet": replace(
        field_of(OPTIONS["sheet"]),
        get=lambda snapshot, _: snapshot.table.reading.sheet,
        put=lambda _, document, sheet: document.reopened(document.source.reading.of_sheet(sheet)),
        items=lambda snapshot: _named(snapshot.table.sheets),
        applies=lambda snapshot: len(snapshot.table.sheets) > 1,
        section=Section.DATA,
    ),
    "picture_size": replace(
        field_of(OPTIONS["picture_size"]),
        get=lambda it, _: OPTIONS["picture_size"].declared.format(it.table.reading.picture_size),
        applies=lambda it: it.table.reading.picture_size and not it.table.reading.photograph,
        section=Section.DATA,
        advanced=True,
    ),
    "greyscale": replace(
        field_of(OPTIONS["greyscale"]),
        label="",
        make=partial(CheckBox, "Greyscale"),
        get=lambda snapshot, _: bool(snapshot.table.reading.greyscale),
        put=lambda _, document, grey: document.with_reading(greyscale=grey or None),
        applies=lambda it: (
            it.table.reading.greyscale is False or it.document.source.reading.greyscale
        ),
        section=Section.DATA,
        advanced=True,
    ),
    "x": _component(0, "X axis"),
    "y": _component(1, "Y axis"),
    "z": _component(2, "Z axis"),
    "x_feature": _feature(0, "X axis"),
    "y_feature": _feature(1, "Y axis"),
    **{
        key: field
        for option in OPTIONS.values()
        if option.declared.label and option.owner not in (Reading, FigureStyle)
        for key, field in _fields(option).items()
    },
}
_ANALYSIS = {"rotation", "bootstrap", *(option.declared.key for option in options_of(Recipe))}
# These change the fit, so they show in every view. Each view lists the others that it uses.
IN_EVERY_VIEW = {
    *("sheet", "picture_size", "greyscale", "keep"),
    *(key for key in FIELDS if key.removesuffix(".advanced") in _ANALYSIS),
}
