"""Where a table comes from, and the user's corrections to how it is read."""

import os
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

PROJECT = ".pcaview"
_FINGERPRINTED = 1 << 21  # bytes at each end of a file
_UNSTORED = {"stored": False}  # in a project file


@dataclass(frozen=True)
class Reading:
    """How a file is read. `None` leaves the matter to be guessed."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # " " is any run of spaces or tabs
    decimal: str | None = None
    header_row: int | None = None  # counted from 1, as an editor does; 0 is no header
    transpose: bool = False
    dropped: tuple[str, ...] = ()  # columns of the file that do not become rows when it is turned


@dataclass(frozen=True)
class Source:
    """One of a file, a sample's name or pasted cells."""

    path: Path | None = None
    sample: str | None = None
    pasted: str | None = None
    reading: Reading = Reading()
    joined: Path | None = None  # a table of sample information, matched on the labels
    reloads: int = 0  # a higher count makes this another source, so the file is read again
    project: Path | None = field(default=None, metadata=_UNSTORED)  # that it was opened from
    held: "Held | None" = field(default=None, metadata=_UNSTORED)
    # Tells one piece of work from another that was begun on the same file.
    opening: str = field(
        default_factory=lambda: os.urandom(8).hex(), compare=False, metadata=_UNSTORED
    )

    @property
    def file(self) -> Path | None:
        """The one that the user opened."""
        return self.project or self.path

    @property
    def stem(self) -> str:
        """The name to suggest for files that are made from it."""
        return self.file.stem if self.file else self.sample or "pasted"

    @property
    def names_a_project(self) -> bool:
        """Whether `path` is a project, yet to be opened, and not a table."""
        return bool(self.path and self.path.suffix.lower() == PROJECT and not self.held)

    def fingerprints(self) -> dict[str, str]:
        """Of the files, by their fields' names. Unlike its date, a file's is the same in a copy."""
        found = {}
        for name, path in (("path", self.path), ("joined", self.joined)):
            with suppress(OSError):
                if path and path.is_file():  # a pipe can be read only once
                    size = path.stat().st_size
                    with path.open("rb") as file:
                        start = zlib.crc32(file.read(_FINGERPRINTED))
                        file.seek(max(file.tell(), size - _FINGERPRINTED))
                        found[name] = f"{size}-{zlib.crc32(file.read(_FINGERPRINTED), start):08x}"
        return found


@dataclass(frozen=True, eq=False)
class Held:
    """A table that came in a project, and the source that it was first read from."""

    source: Source
    table: Any  # a Table, whose module needs this one
    checksum: int | None = None  # of the project file, when it was read
