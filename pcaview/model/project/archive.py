"""Arrays as members of a zip file: numbers as .npy, text as a JSON list."""

import io
import json
from tokenize import TokenError
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import numpy as np
from numpy.typing import NDArray

from pcaview.core.arrays import blocks, concatenate_objects
from pcaview.data import limits
from pcaview.runtime import progress

_WORTH_PACKING = 1 << 22  # bytes; larger arrays are stored as they are, to open quickly
_JSON_GROWTH = 8  # from bytes of JSON to bytes of Python objects


def write_array(archive: ZipFile, array: NDArray[Any]) -> str:
    """Returns the member's name."""
    progress.report("Saving")
    stem = f"arrays/{len(archive.filelist)}"
    if array.dtype.kind in "OU":
        with archive.open(f"{stem}.json", "w", force_zip64=len(array) > 1e6) as file:
            file.write(b"[")
            # A line for each block, since json holds the GIL for as long as a call takes.
            for rows in blocks(len(array), 2, "Saving"):
                line = json.dumps(array[rows].tolist(), separators=(",", ":"))[1:-1]
                file.write((",\n" * bool(rows.start) + line).encode())
            file.write(b"]")
        return f"{stem}.json"
    member = ZipInfo(f"{stem}.npy")
    member.compress_type = ZIP_DEFLATED if array.nbytes < _WORTH_PACKING else ZIP_STORED
    member.file_size = array.nbytes  # from which zipfile sees whether it needs 64-bit sizes
    with archive.open(member, "w") as file:
        np.lib.format.write_array(file, array, allow_pickle=False)
    return member.filename


def read_array(archive: ZipFile, name: str) -> NDArray[Any]:
    progress.report("Reading")
    if name.endswith(".json"):
        listing = _contents(archive, name).strip()
        if not (listing.startswith(b"[") and listing.endswith(b"]")):
            raise ValueError("not a list of text")
        return concatenate_objects(map(_texts, io.BytesIO(listing[1:-1])))
    with archive.open(name) as file:
        try:
            return np.lib.format.read_array(file, allow_pickle=False)
        except (MemoryError, TokenError):  # the members' sizes fit, so the header must be false
            raise ValueError("a damaged header") from None


def read_json(archive: ZipFile, name: str) -> Any:
    return json.loads(_contents(archive, name))


def _texts(line: bytes) -> NDArray[Any]:
    progress.report("Reading")
    texts = json.loads(b"[%b]" % line.strip().removesuffix(b","))
    if set(map(type, texts)) - {str}:
        raise ValueError("not a list of text")
    return np.array(texts, object)


def _contents(archive: ZipFile, name: str) -> bytes:
    with archive.open(name) as file:
        # Asked for everything, zipfile would unpack beyond the size that was declared and checked.
        return file.read(archive.getinfo(name).file_size)


def check_size(archive: ZipFile) -> None:
    members = archive.infolist()
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise ValueError("a compression whose output cannot be bounded")
    sizes = (m.file_size * (1 if m.filename.endswith(".npy") else _JSON_GROWTH) for m in members)
    limits.check_bytes(sum(sizes), "Unpacked, the project")
