"""From the command line's words to a Document, checked against the table that it names."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from pcaview.cli.figure import with_colors_and_labels, with_style_file
from pcaview.data.examples import EXAMPLES
from pcaview.data.source import Reading, Source
from pcaview.data.table import Role, Table
from pcaview.model.column_names import MOST_PARTS, column_name, column_names
from pcaview.model.document import OPTIONS, Document
from pcaview.model.document.view_states import PointState
from pcaview.model.editing.edited_table import edited
from pcaview.model.hold_out import with_new_rows
from pcaview.model.kind_defaults import asking_for, with_kind_defaults
from pcaview.model.snapshot import Snapshot, read, resolve
from pcaview.model.user_columns import with_user_columns
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted


def first_document(options: Namespace) -> Document:
    """All that can be known without reading the file."""
    name = options.source or "penguins"
    is_example = name in EXAMPLES and not Path(name).is_file()
    source = Source(example=name) if is_example else Source(Path(name).expanduser().absolute())
    if options.more:
        paths = [Path(each).expanduser() for each in (name, *options.more)]
        if not (source := Source.of(paths)).pictures:
            raise UserError(
                "Name one table. Only pictures, or folders of them, can be opened together."
            )
    elif name == "-":
        from pcaview.data.formats.standard_input import read_standard_input

        source = Source(pasted=read_standard_input(getattr(options, "encoding", None)))
    view = "map" if options.command == "plot" else "overview"
    return _with_options(Document.of(source).with_scene(view=view), options)


def _given(options: Namespace) -> dict[str, Any]:
    # Some commands have arguments of their own with the name of an option, such as `--size`.
    keys = {"view", *(key for key, option in OPTIONS.items() if option.declared.flags)}
    given = {key: it for key, it in vars(options).items() if key in keys and it is not None}
    return given | ({"log": True} if "log_offset" in given else {})


def _with_options(document: Document, options: Namespace) -> Document:
    """Whatever is not given stays as it is: the default, or a project's own choice."""
    given = _given(options)
    inferred = options.exclude and not (document.source.names_a_project or document.source.project)
    if given.get("transpose", inferred):
        given["dropped"] = _runs(options.exclude or "")
    if "rotation" in given and "keep" not in given:
        document = document.with_rotation(given["rotation"])
    if kind := given.pop("kind", None):
        document = asking_for(document, kind)
    if any(OPTIONS[key].owner is Reading for key in given):
        document = document.with_source()
    if options.join:
        document = document.with_source(joined=options.join.absolute())
    return with_style_file(document, options).with_options(**given)


def snapshot_of(options: Namespace) -> Snapshot:
    document = first_document(options)
    if document.source.names_a_project and document.source.path:
        from pcaview.model.project import read_project

        document = _with_options(read_project(document.source.path), options)
    if new_rows := getattr(options, "apply", None):
        document = with_new_rows(document, Source(new_rows.expanduser().absolute()))
    table = read(document)
    # A window goes on to fit the rest, and a map alone never needs them.
    still = options.command == "plot" and options.output.suffix.lower() != ".gif"
    still = still and all(panel == "map" for panel in options.panels)
    provisional = options.command == "window" or (still and document.scene.view == "map")
    given = [*_given(options), *["kind_roles"] * (options.features is not None)]
    document = with_kind_defaults(_with_columns(document, table, options), table, given)
    edits, document = document.recipe.edits, with_colors_and_labels(document, table, options)
    if document.recipe.edits != edits:
        table = edited(table, document.recipe.edits.on(table))
    snapshot = resolve(document, table=table, provisional=provisional)
    if isinstance(keep := getattr(options, "keep", None), int) and keep > snapshot.k:
        most = counted(snapshot.k, "component")
        raise UserError(f"This table gives {most}, so {keep} cannot be kept.")
    return snapshot


def _with_columns(document: Document, table: Table, options: Namespace) -> Document:
    roles: dict[str, Role] = {}
    if options.features is not None:
        guessed = document.recipe.columns(table, Role.FEATURE)
        chosen = column_names(options.features, table.names)
        roles = dict.fromkeys(guessed, Role.EXTRA) | dict.fromkeys(chosen, Role.FEATURE)
    gone = table.reading.dropped
    for name in column_names(options.exclude or "", {*table.names, *gone}):
        if name in table.texts or roles.get(name, table.roles.get(name)) is Role.FEATURE:
            roles[name] = Role.EXTRA  # which leaves a column of text with its inferred role
    roles |= dict.fromkeys(column_names(options.groups or "", table.names), Role.GROUP)
    if options.label:
        roles[label := column_name(options.label, table.names)] = Role.LABEL
        document = document.with_changes(PointState, labels=label)
    if color := getattr(options, "color", None):
        names = with_user_columns(table, document.on(table)).names
        document = document.with_changes(PointState, color=column_name(color, names))
    for key in ("test", "target"):
        if column := getattr(options, key, None):
            names = with_user_columns(table, document.on(table)).names
            document = document.with_options(**{key: column_name(column, names)})
    if batch := getattr(options, "batch", None):
        document = document.with_recipe(batch=column_name(batch, table.names))
    return document.with_roles(roles)


def _runs(text: str) -> tuple[str, ...]:
    """Everything in `text` that `column_names` could take for a name."""
    parts = text.split(",")
    spans = ((at, n) for at in range(len(parts)) for n in range(1, MOST_PARTS + 1))
    return tuple(
        dict.fromkeys(filter(None, (",".join(parts[at : at + n]).strip() for at, n in spans)))
    )
