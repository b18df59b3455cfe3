"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from pathlib import Path

from pcaview.core.problem import Problem
from pcaview.data.samples import SAMPLES
from pcaview.data.source import PROJECT, Source
from pcaview.model.document import Document
from pcaview.model.frame import Frame


def kind_of(path: Path, what: str, suffixes: Collection[str]) -> str:
    """Which of `suffixes` the name ends in."""
    for suffix in suffixes:
        if path.suffix.lower() == suffix.lower():
            return suffix
    *others, last = suffixes
    raise Problem(f"{what}'s name must end in {', '.join(others)}{' or ' * bool(others)}{last}.")


def save_project(frame: Frame, path: Path) -> None:
    from pcaview.model.project import write_project  # a figure should not wait for zipfile

    kind_of(path, "A project", [PROJECT])
    with replacing(path, frame.document, project=True) as draft:
        write_project(frame, draft)


def save_bytes(frame: Frame, path: Path, data: bytes) -> None:
    with replacing(path, frame.document) as draft:
        draft.write_bytes(data)


@contextmanager
def replacing(path: Path, document: Document, project: bool = False) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` once all is written.

    Only a `project` may take the place of the project that `document` came from.
    """
    try:
        for original in [*_tables(document), None if project else document.source.project]:
            if original and _same(original, path):
                raise Problem(f"“{path.name}” is the table itself. Choose another name.")
        if path.exists() and not path.is_file() and not path.is_dir():
            yield path  # a pipe or a device, which must not be replaced
            return
        target = Path(os.path.realpath(path))
        if target.is_file() and not os.access(target, os.W_OK):
            raise OSError("it is read-only")
        draft = target.parent / f".{threading.get_native_id()}-{target.name[-50:]}.part"
        draft.touch()
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Problem(f"“{path}” could not be written: {error.strerror or error}.") from None


def _tables(document: Document) -> Iterator[Path]:
    project = document.source.project
    for source in _sources(document):
        sample = SAMPLES.get(source.sample or "")
        for path in filter(None, (source.path, source.joined, sample.path if sample else None)):
            yield path
            if project and not sample:  # the two may have been moved together
                yield project.parent / path.name


def _sources(value: object) -> Iterator[Source]:
    if isinstance(value, Source):
        yield value
        if value.held:
            yield value.held.source
    elif is_dataclass(value):
        for field in fields(value):
            yield from _sources(getattr(value, field.name))


def _same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False
