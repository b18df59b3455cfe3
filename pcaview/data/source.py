"""Where a table comes from, and the user's corrections to how it is read."""

from dataclasses import dataclass
from pathlib import Path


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
