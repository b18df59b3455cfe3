"""Arrays as members of a zip file: numbers as .npy, text as a JSON list."""

import json
from tokenize import TokenError
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import numpy as np
from numpy.typing import NDArray

from pcaview.core import progress
from pcaview.data import limits

_WORTH_PACKING = 1 << 22  # bytes; larger arrays are stored as they are, to open quickly
_JSON_GROWTH = 8  # from bytes of JSON to bytes of Python objects


def write_array(archive: ZipFile, array: NDArray[Any]) -> str:
    """Returns the member's name."""
    progress.report("Saving")
    stem = f"arrays/{len(archive.filelist)}"
    if array.dtype.kind in "OU":
        archive.writestr(f"{stem}.json", json.dumps(array.tolist(), separators=(",", ":")))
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
        texts = read_json(archive, name)
        if not isinstance(texts, list) or set(map(type, texts)) - {str}:
            raise ValueError("not a list of text")
        return np.array(texts, object)
    with archive.open(name) as file:
        try:
            return np.lib.format.read_array(file, allow_pickle=False)
        except (MemoryError, TokenError):  # the members' sizes fit, so the header must be false
            raise ValueError("a damaged header") from None


def read_json(archive: ZipFile, name: str) -> Any:
    with archive.open(name) as file:
        # Asked for everything, zipfile would unpack beyond the size that was declared and checked.
        return json.loads(file.read(archive.getinfo(name).file_size))


def check_size(archive: ZipFile) -> None:
    members = archive.infolist()
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise ValueError("a compression whose output cannot be bounded")
    sizes = (m.file_size * (1 if m.filename.endswith(".npy") else _JSON_GROWTH) for m in members)
    limits.check_bytes(sum(sizes), "Unpacked, the project")
