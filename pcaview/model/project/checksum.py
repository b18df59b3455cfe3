"""A number that changes when a project's contents do, but not when the file is only touched."""

import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile


def checksum(archive: ZipFile) -> int:
    # A zip file lists the CRC of each member, so no member has to be read.
    return zlib.crc32(b"".join(member.CRC.to_bytes(4) for member in archive.infolist()))


def checksum_of(path: Path) -> int:
    """It is 0 for anything but a zip file."""
    if not path.is_file():
        return 0
    try:
        with ZipFile(path) as archive:
            return checksum(archive)
    except (BadZipFile, ValueError, NotImplementedError):
        return 0
