"""Which files are pictures. The window asks this before Pillow or pandas has been imported."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pcaview.runtime import progress

_NETPBM = (".pbm", ".pgm", ".ppm", ".pnm")
SUFFIXES = (
    *(".jpg", ".jpeg", ".jfif", ".png", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".avif"),
    *_NETPBM,
)
# These are not read, but a user expects to be told so.
_UNREAD = (".heic", ".heif", ".jxl", ".dng", ".cr2", ".cr3", ".nef", ".arw", ".psd")
_SIGNATURE = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]|BM.{4}\0{4}|RIFF.{4}WEBP"
    rb"|.{4}ftyp(avif|heic)",
    re.DOTALL,
)


def may_hold_pictures(path: Path) -> bool:
    """Whether it is a folder, or has the name of a picture."""
    return path.suffix.lower() in (*SUFFIXES, *_UNREAD) or os.path.isdir(path)  # noqa: PTH112


def holds_pictures(path: Path) -> bool:
    """Whether it is a folder, or a file that begins as a picture does."""
    with suppress(OSError):
        if not path.is_file():  # a pipe can be read only once
            return path.is_dir()
        with path.open("rb") as file:
            start = file.read(16)
        # A table can begin with "P1 P2" too.
        return bool(_SIGNATURE.match(start)) or (
            path.suffix.lower() in _NETPBM and start[:1] == b"P"
        )
    return False


def files_in(paths: Sequence[Path]) -> Iterator[Path]:
    """The files among `paths`, and those in its folders at any depth, unless they are hidden."""
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
            yield path
            continue
        unlisted: list[OSError] = []
        for folder, folders, names in os.walk(path, onerror=unlisted.append):
            progress.report("Finding the pictures")
            folders[:] = [name for name in folders if not name.startswith(".")]
            yield from (Path(folder, name) for name in names if not name.startswith("."))
        yield from (Path(error.filename) for error in unlisted)
