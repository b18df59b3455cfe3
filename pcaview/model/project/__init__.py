"""A project file: a Document with its tables, as a zip of JSON and plain arrays."""

import json
import zlib
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import numpy as np

from pcaview import __version__
from pcaview.data.phrases import quoted
from pcaview.model.document import Document
from pcaview.model.project.archive import check_size, read_json
from pcaview.model.project.codec import NewerFormat, decode, encode
from pcaview.model.project.migration import from_version_1, with_current_keys
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.errors import UserError

VERSION = 2
_INDEX, _FORMAT = "project.json", "pcaview project"
# What zipfile, json and numpy raise between them, for one kind of damage or another.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
)


def write_project(snapshot: Snapshot, path: Path) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        document, tables = encode(snapshot, archive)
        index = {
            "format": _FORMAT,
            "version": VERSION,
            "written_by": __version__,
            "document": document,
            "tables": tables,
        }
        archive.writestr(_INDEX, json.dumps(index, indent=1, default=np.generic.item))


def read_project(path: Path) -> Document:
    """Its sources hold their tables, so no other file is needed."""
    name = quoted(path.name)
    try:
        file = path.open("rb")
    except OSError as error:
        raise UserError(f"The project {name} cannot be read: {error.strerror}.") from None
    try:
        with file, ZipFile(file) as archive:
            check_size(archive)
            index = read_json(archive, _INDEX)
            if index["format"] != _FORMAT:
                raise ValueError("another program's file")
            if index["version"] > VERSION:
                raise NewerFormat
            document = decode(with_current_keys(index["document"]), index["tables"], archive)
    except NewerFormat:
        raise UserError(
            f"{name} was saved by a newer pcaview. Update pcaview to open it."
        ) from None
    except _DAMAGE:
        raise UserError(f"{name} is damaged or cut short, or is not a pcaview project.") from None
    document = replace(document, source=replace(document.source, project=path))
    return from_version_1(document) if index["version"] == 1 else document
