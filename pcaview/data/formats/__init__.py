"""Tells a file's format from its first bytes, and hands it to that format's reader."""

import io
import re
import zipfile
from pathlib import Path

from pcaview.data import limits
from pcaview.data.formats import typed
from pcaview.data.formats.contents import file_contents
from pcaview.data.formats.delimited import read_delimited
from pcaview.data.formats.statistical import read_statistical
from pcaview.data.raw_table import RawTable
from pcaview.data.source import Reading
from pcaview.runtime.errors import UserError

_ZIP = b"PK\x03\x04"
_STATA = re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\x00")


def read_file(path: Path, asked: Reading) -> RawTable:
    data = file_contents(path)
    start = data[:16]
    if start.startswith(_ZIP):
        _check_archive(data[:])
    if start.startswith((_ZIP, b"\xd0\xcf\x11\xe0")):
        from pcaview.data.formats.workbook import read_workbook

        return read_workbook(data[:], asked)
    if start.startswith(b"\x93NUMPY"):
        return typed.read_npy(data, asked)
    if start.startswith((b"$FL2", b"$FL3")):
        return read_statistical(data[:], "SPSS", asked)
    if _STATA.match(start):
        return read_statistical(data[:], "Stata", asked)
    if start.startswith(b"PAR1\x15"):
        return typed.read_parquet(data, asked)
    return read_delimited(data, asked)


def _check_archive(data: bytes) -> None:
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise UserError("The workbook or zip archive is damaged or cut short.") from None
    if not any(m.filename.startswith(("xl/", "xl\\", "content.xml")) for m in members):
        raise UserError("The file is a zip archive or a document, not a table. Unpack it first.")
    limits.check_bytes(sum(member.file_size for member in members), "Unpacked, the workbook")
