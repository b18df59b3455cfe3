"""Writing a file so that a failure leaves the old one whole."""

import os
import re
import shutil
import socket
import time
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields, is_dataclass
from pathlib import Path

from pcaview.data.examples import EXAMPLES
from pcaview.data.picture_files import files_in, may_hold_pictures
from pcaview.data.source import PROJECT, Source
from pcaview.model.document import Document
from pcaview.model.snapshot import Snapshot
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError

_PART = re.compile(r"\.pcaview-(?P<computer>[0-9a-f]{8})-(?P<process>\d{1,9})-[0-9a-f]{8}\.part")
_DAY = 24 * 60 * 60  # seconds


class ChangedOnDisk(UserError):
    """Something else has written the project since it was opened or last saved."""


def kind_of(path: Path, what: str, suffixes: Collection[str]) -> str:
    """Which of `suffixes` the name ends in."""
    for suffix in suffixes:
        if path.suffix.lower() == suffix.lower():
            return suffix
    *others, last = suffixes
    raise UserError(f"{what}'s name must end in {', '.join(others)}{' or ' * bool(others)}{last}.")


def save_project(snapshot: Snapshot, path: Path, expected: int | None = None) -> int:
    """Returns the file's checksum. A file already at `path` must have any `expected` one."""
    # Not above: a figure should not wait for zipfile.
    from pcaview.model.project import write_project
    from pcaview.model.project.checksum import checksum_of

    kind_of(path, "A project", [PROJECT])
    with replacing(path, snapshot.document, project=True) as draft:
        write_project(snapshot, draft)
        if expected is not None and path.is_file() and checksum_of(path) != expected:
            raise ChangedOnDisk(f"“{path.name}” has changed on disk, so it was not replaced.")
        return checksum_of(draft)


def save_bytes(snapshot: Snapshot | None, path: Path, data: bytes) -> None:
    """The files that `snapshot` was read from are never replaced."""
    with replacing(path, snapshot.document if snapshot else Document(Source())) as draft:
        draft.write_bytes(data)


@contextmanager
def replacing(path: Path, document: Document, project: bool = False) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` once all is written.

    Only a `project` may take the place of the project that `document` came from.
    """
    try:
        for original in [*_tables(document), None if project else document.source.project]:
            if original and path.exists() and same_file(original, path):
                raise UserError(f"“{path.name}” is the table itself. Choose another name.")
        if path.is_file() and may_hold_pictures(path) and _is_among_pictures(path, document):
            raise UserError(f"“{path.name}” is one of the pictures. Choose another name.")
        if path.exists() and not path.is_file() and not path.is_dir():
            yield path  # a pipe or a device, which must not be replaced
            return
        target = Path(os.path.realpath(path))
        if target.is_file() and not os.access(target, os.W_OK):
            raise OSError("it is read-only")
        remove_stale_parts(target.parent)
        draft = target.parent / f".pcaview-{_computer()}-{os.getpid()}-{os.urandom(4).hex()}.part"
        draft.touch()
        try:
            yield draft
            progress.report("Writing", 1)  # the last chance to cancel
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"“{path}” could not be written: {error.strerror or error}.") from None


def same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file, which need not exist yet."""
    try:
        return one.samefile(other)
    except OSError:
        return Path(os.path.realpath(one)) == Path(os.path.realpath(other))


def remove_stale_parts(folder: Path) -> None:
    """Remove the temporary files of writes that were killed."""
    with suppress(OSError):
        for part in folder.glob(".pcaview-*.part"):
            if not (name := _PART.fullmatch(part.name)):
                continue
            import psutil

            with suppress(OSError):
                # In a shared folder, only its age says that another computer has given up a file.
                local, age = name["computer"] == _computer(), time.time() - part.stat().st_mtime
                if age > _DAY or (local and not psutil.pid_exists(int(name["process"]))):
                    part.unlink()


def _computer() -> str:
    return f"{zlib.crc32(os.fsencode(socket.gethostname())):08x}"


def _tables(document: Document) -> Iterator[Path]:
    project = document.source.project
    for source in _sources(document):
        sample = EXAMPLES.get(source.example or "")
        for path in filter(None, (source.path, source.joined, sample.path if sample else None)):
            yield path
            if project and not sample:  # the table may have been copied along with the project
                yield project.parent / path.name


def _is_among_pictures(path: Path, document: Document) -> bool:
    chosen = (each for it in _sources(document) for each in it.pictures or [it.path] if each)
    return any(same_file(each, path) for each in files_in(list(chosen)))


def _sources(value: object) -> Iterator[Source]:
    if isinstance(value, Source):
        yield value
        if value.embedded:
            yield value.embedded.source
    elif isinstance(value, tuple):
        for each in value:
            yield from _sources(each)
    elif is_dataclass(value):
        for field in fields(value):
            yield from _sources(getattr(value, field.name))
