"""From the command line's words to a Document, checked against the table that it names."""

from argparse import Namespace
from collections.abc import Collection
from pathlib import Path

from pcaview.data.examples import EXAMPLES
from pcaview.data.source import Reading, Source
from pcaview.data.table import Role, Table
from pcaview.model.document import OPTIONS, Document
from pcaview.model.document.view_states import PointState
from pcaview.model.hold_out import with_new_rows
from pcaview.model.query import unknown_column
from pcaview.model.snapshot import Snapshot, read, resolve
from pcaview.model.user_columns import with_user_columns
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted

_MOST_PARTS = 8  # of a name that holds commas


def first_document(options: Namespace) -> Document:
    """All that can be known without reading the file."""
    name = options.source or "penguins"
    is_example = name in EXAMPLES and not Path(name).is_file()
    source = Source(example=name) if is_example else Source(Path(name).expanduser().absolute())
    view = "map" if options.command == "plot" else "overview"
    return _with_options(Document.of(source).with_scene(view=view), options)


def _with_options(document: Document, options: Namespace) -> Document:
    """Whatever is not given stays as it is: the default, or a project's own choice."""
    given = {
        key: value for key, value in vars(options).items() if key in OPTIONS and value is not None
    }
    if given.get("transpose"):
        given["dropped"] = _runs(options.exclude or "")
    if "log_offset" in given:
        given["log"] = True
    if any(OPTIONS[key].owner is Reading for key in given):
        document = document.with_source()
    if options.join:
        document = document.with_source(joined=options.join.absolute())
    return document.with_options(**given)


def snapshot_of(options: Namespace) -> Snapshot:
    document = first_document(options)
    if document.source.names_a_project and document.source.path:
        from pcaview.model.project import read_project

        document = _with_options(read_project(document.source.path), options)
    if new_rows := getattr(options, "apply", None):
        document = with_new_rows(document, Source(new_rows.expanduser().absolute()))
    table = read(document)
    # A window goes on to fit the rest, and a map alone never needs them.
    provisional = options.command == "window" or (options.command, document.scene.view) == (
        "plot",
        "map",
    )
    snapshot = resolve(
        _with_columns(document, table, options), table=table, provisional=provisional
    )
    if isinstance(keep := getattr(options, "keep", None), int) and keep > snapshot.k:
        most = counted(snapshot.k, "component")
        raise UserError(f"This table gives {most}, so {keep} cannot be kept.")
    return snapshot


def _with_columns(document: Document, table: Table, options: Namespace) -> Document:
    roles: dict[str, Role] = {}
    if options.features is not None:
        guessed = document.recipe.columns(table, Role.FEATURE)
        chosen = _names(options.features, table.names)
        if text := next((name for name in chosen if name in table.texts), None):
            raise UserError(f"“{text}” holds text, not numbers, so it cannot be a feature.")
        roles = dict.fromkeys(guessed, Role.EXTRA) | dict.fromkeys(chosen, Role.FEATURE)
    gone = table.reading.dropped
    for name in _names(options.exclude or "", {*table.names, *gone}):
        if name in table.roles and roles.get(name, table.roles[name]) is Role.FEATURE:
            roles[name] = Role.EXTRA
    roles |= dict.fromkeys(_names(options.groups or "", table.names), Role.GROUP)
    if options.label:
        roles[label := _name(options.label, table.names)] = Role.LABEL
        document = document.with_changes(PointState, labels=label)
    if color := getattr(options, "color", None):
        names = with_user_columns(table, document.on(table)).names
        document = document.with_changes(PointState, color=_name(color, names))
    return document.with_roles(roles)


def _name(typed: str, known: Collection[str]) -> str:
    plain = " ".join(typed.split())
    found = (
        typed if typed in known else next((n for n in known if " ".join(n.split()) == plain), None)
    )
    if found is None:
        raise unknown_column(plain, known)
    return found


def _names(text: str, known: Collection[str]) -> list[str]:
    """Separated by commas. A name may hold commas too, so the longest match is taken."""
    parts, names, known = text.split(","), [], dict.fromkeys(known)
    while parts:
        counts = range(min(len(parts), _MOST_PARTS), 1, -1)
        count = next((n for n in counts if ",".join(parts[:n]).strip() in known), 1)
        if typed := ",".join(parts[:count]).strip():
            names.append(_name(typed, known))
        del parts[:count]
    return names


def _runs(text: str) -> tuple[str, ...]:
    """Everything in `text` that `_names` could take for a name."""
    parts = text.split(",")
    spans = ((at, n) for at in range(len(parts)) for n in range(1, _MOST_PARTS + 1))
    return tuple(
        dict.fromkeys(filter(None, (",".join(parts[at : at + n]).strip() for at, n in spans)))
    )
