"""Where a table comes from, and the user's corrections to how it is read."""

import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pcaview.data.picture_files import may_hold_pictures
from pcaview.runtime.options import option

PROJECT = ".pcaview"
_FINGERPRINTED = 1 << 21  # bytes at each end of a file


def _separator(text: str) -> str:
    return {"tab": "\t", "\\t": "\t", "space": " "}.get(text, text)


def _size(text: str) -> tuple[int, int]:
    width, height = map(int, text.lower().replace("×", "x").split("x"))
    return width, height


@dataclass(frozen=True)
class Reading:
    """How a file is read. `None` leaves the matter to be inferred."""

    sheet: str | None = option(
        None,
        "sheet",
        "Sheet",
        "The sheet of a workbook to read, or another table or part that the file offers.",
        flags="--sheet",
        example="NAME",
    )
    encoding: str | None = option(
        None,
        "encoding",
        "Encoding",
        "The character encoding of a text file, such as cp1250 or gb18030.",
        flags="--encoding",
        example="NAME",
    )
    separator: str | None = option(  # " " is any run of spaces or tabs
        None,
        "separator",
        "Separator",
        "The character between the cells of a row. It can also be “tab” or “space”.",
        flags="--separator",
        example="CHARACTER",
        parse=_separator,
    )
    decimal: str | None = option(
        None,
        "decimal",
        "Decimal mark",
        "Whether one and a half is written as 1.5 or as 1,5.",
        choices={".": "Point (1.5)", ",": "Comma (1,5)"},
        flags="--decimal",
        example=".|,",
    )
    header_row: int | None = option(
        None,
        "header_row",
        "Header row",
        "The row that holds the column names, counted from 1. Use 0 if there is none.",
        limits=(0, 2**31 - 1),
        flags="--header-row",
    )
    transpose: bool | None = option(
        None,
        "transpose",
        "Transpose",
        "Swap the rows and the columns. Use this when each sample is a column of the file.",
        flags="--transpose",
    )
    # Columns of the file that do not become rows when it is transposed.
    dropped: tuple[str, ...] = option((), "dropped")
    picture_size: tuple[int, int] | None = option(
        None,
        "picture_size",
        "Picture size",
        "The width and the height to which every picture is resized, such as 64x48. A picture "
        "can have as many pixels as one of 512x512.",
        valid=lambda it: not it or (min(it) > 0 and it[0] * it[1] <= 512**2),
        flags="--picture-size",
        example="64x48",
        parse=_size,
        format=lambda it: "x".join(map(str, it or ())),
    )
    greyscale: bool | None = option(
        None,
        "greyscale",
        "Greyscale",
        "Use only the brightness of the pictures, and not their colour.",
        flags="--greyscale --grayscale",
    )
    # The width and the height of a single picture, whose patches are the rows.
    photograph: tuple[int, int] | None = option(
        None, "photograph", valid=lambda it: not it or min(it) > 0
    )

    def of_sheet(self, sheet: str) -> "Reading":
        """Keeps the choices that hold for the whole file."""
        return Reading(sheet, self.encoding, self.separator, self.decimal)


@dataclass(frozen=True)
class Source:
    """One of a file, a folder of pictures, the name of example data or pasted cells."""

    path: Path | None = None
    example: str | None = None
    pasted: str | None = None
    reading: Reading = field(default_factory=Reading)
    joined: Path | None = None  # a table of sample information, matched on the labels
    pictures: tuple[Path, ...] = ()  # if only these files and folders of `path` were chosen
    reloads: int = 0  # a higher count makes this another source, so the file is read again
    project: Path | None = None  # that it was opened from
    embedded: "EmbeddedTable | None" = None
    # Tells one piece of work from another that was begun on the same file.
    opening: str = field(default_factory=lambda: os.urandom(8).hex(), compare=False)

    @staticmethod
    def of(paths: Sequence[Path]) -> "Source":
        """Pictures and folders of them are opened together. Of other files, the first is opened."""
        if sum(map(may_hold_pictures, set(paths))) < 2:
            return Source(paths[0])
        paths = [Path(os.path.normpath(path.absolute())) for path in paths]
        try:
            return Source(Path(os.path.commonpath(paths)), pictures=tuple(paths))
        except ValueError:  # they are on different drives
            return Source(paths[0].parent, pictures=tuple(paths))

    @property
    def file(self) -> Path | None:
        """The one that the user opened."""
        return self.project or self.path

    @property
    def stem(self) -> str:
        """The name to suggest for files that are made from it."""
        return self.file.stem if self.file else self.example or "pasted"

    @property
    def names_a_project(self) -> bool:
        """Whether `path` is a project, yet to be opened, and not a table."""
        return bool(self.path and self.path.suffix.lower() == PROJECT and not self.embedded)

    def holding(self, table: Any) -> "Source":
        """With `table`, which was read from it, so that the file is no longer needed."""
        plain = replace(self, project=None, embedded=None)
        return replace(plain, embedded=EmbeddedTable(plain, table))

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
class EmbeddedTable:
    """A table that came in a project, and the source that it was first read from."""

    source: Source
    table: Any  # a Table, whose module needs this one
    checksum: int | None = None  # of the project file, when it was read
