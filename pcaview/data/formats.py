"""Tells a file's format from its first bytes, and hands it to that format's reader."""

import gzip
import io
import re
import zipfile
import zlib
from pathlib import Path

from pcaview.core import progress
from pcaview.core.problem import Problem
from pcaview.data import limits, typed
from pcaview.data.delimited import read_delimited
from pcaview.data.found import Found
from pcaview.data.phrases import quoted
from pcaview.data.source import Reading

_STATA = re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\x00")
_UNPACKED_AT_ONCE = 1 << 23
_KEPT_UNMEASURED = 1 << 28


def read_file(path: Path, asked: Reading) -> Found:
    data = _contents(path)
    if data.startswith(b"\x1f\x8b"):
        data = _gunzipped(data)
    if data.startswith(b"PK\x03\x04"):
        _check_archive(data)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from pcaview.data.workbook import read_workbook

        return read_workbook(data, asked)
    if data.startswith(b"\x93NUMPY"):
        return typed.read_npy(data)
    if data.startswith((b"$FL2", b"$FL3")):
        return typed.read_statistical(data, "SPSS")
    if _STATA.match(data):
        return typed.read_statistical(data, "Stata")
    if data.startswith(b"PAR1") and data.endswith(b"PAR1"):
        return typed.read_parquet(data)
    return read_delimited(data, asked)


def _contents(path: Path) -> bytes:
    name = quoted(path.name or str(path))
    try:
        if path.is_dir():
            raise Problem(f"{name} is a folder, not a table.")
        if path.is_char_device():
            raise Problem(f"{name} is a device, not a table.")
        limits.check_bytes(path.stat().st_size, "The file")
        return path.read_bytes()
    except FileNotFoundError:
        raise Problem(f"The file {name} does not exist.") from None
    except OSError as error:
        raise Problem(f"The file {name} cannot be read: {error.strerror}.") from None


def _gunzipped(data: bytes) -> bytes:
    """Keeps no more than surely fits until the whole is measured: gzip records no true size."""
    packed = io.BytesIO(data)
    parts, size = [], 0
    try:
        with gzip.open(packed) as file:
            while part := file.read(_UNPACKED_AT_ONCE):
                progress.report("Reading", packed.tell() / len(data))
                size += len(part)
                limits.check_bytes(size, "Unpacked, the file")
                if size <= _KEPT_UNMEASURED:
                    parts.append(part)
        return b"".join(parts) if size <= _KEPT_UNMEASURED else gzip.decompress(data)
    except (OSError, EOFError, zlib.error):
        raise Problem("The gzip file is damaged or cut short.") from None


def _check_archive(data: bytes) -> None:
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Problem("The workbook or zip archive is damaged or cut short.") from None
    if not any(m.filename.startswith(("xl/", "xl\\", "content.xml")) for m in members):
        raise Problem("The file is a zip archive or a document, not a table. Unpack it first.")
    limits.check_bytes(sum(member.file_size for member in members), "Unpacked, the workbook")
