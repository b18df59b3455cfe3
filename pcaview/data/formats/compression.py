"""Data that is compressed with gzip, bzip2 or xz. R saves its files with all three."""

import io
import re
import zlib
from importlib import import_module

from pcaview.data import limits
from pcaview.data.formats.contents import Bytes
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError

_MODULES = {"gzip": rb"\x1f\x8b", "bz2": rb"BZh[1-9]1AY&SY", "lzma": rb"\xfd7zXZ\0"}
_PART = 1 << 22
_KEPT_UNMEASURED = 1 << 28


def decompressed(data: Bytes) -> Bytes:
    """Other data is returned as it is. A large result is measured before it is kept."""
    name = next((name for name, start in _MODULES.items() if re.match(start, data[:10])), None)
    if name is None:
        return data
    from lzma import LZMAError

    module, packed = import_module(name), io.BytesIO(data)
    parts, size = [], 0
    try:
        with module.open(packed) as file:
            while part := file.read(_PART):
                progress.report("Reading", packed.tell() / len(data))
                limits.check_bytes(size := size + len(part), "The unpacked file")
                if size <= _KEPT_UNMEASURED:
                    parts.append(part)
        return b"".join(parts) if size <= _KEPT_UNMEASURED else module.decompress(data)
    except (OSError, EOFError, zlib.error, LZMAError):
        raise UserError("The compressed file is damaged or cut short.") from None
