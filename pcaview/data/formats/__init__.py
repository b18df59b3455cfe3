"""Recognises a file's format from its first bytes, and passes the file to that format's reader."""

import codecs
import io
import re
import zipfile
from dataclasses import replace
from pathlib import Path

from pcaview.data import limits
from pcaview.data.formats import typed, unsupported
from pcaview.data.formats.compression import decompressed
from pcaview.data.formats.contents import Bytes, file_contents
from pcaview.data.formats.delimited import read_delimited
from pcaview.data.raw_table import RawTable
from pcaview.data.source import Reading
from pcaview.runtime.errors import UserError

_START = 1 << 18  # bytes; an ARFF file may begin with a long comment
_ZIP = b"PK\x03\x04"
_SIGNATURES = {
    "workbook": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "NumPy": rb"\x93NUMPY",
    "SPSS": rb"\$FL[23]",
    "Stata": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0",
    "SAS": rb"\0{12}\xc2\xea\x81\x60",
    "SAS transport": rb"HEADER RECORD\*{7}LIB",
    "Parquet": rb"PAR1\x15",
    # Version 5 and later, then version 4 in each byte order.
    "MATLAB": rb"MATLAB 5\.0 MAT|.{124}(\0\x01IM|\x01\0MI)"
    rb"|[\0-\x34]\0\0\0.{8}[\0\x01]\0\0\0[\x02-\x40]\0\0\0[A-Za-z]"
    rb"|\0\0[\x03\x04].{9}\0\0\0[\0\x01]\0\0\0[\x02-\x40][A-Za-z]",
    "R": rb"(RD[XAB][23]\r?\n)?(X\n\0\0\0[\x02\x03]|B\n[\x02\x03]\0\0\0"
    rb"|A\r?\n[23]\r?\n\d{6}\r?\n\d{6}\r?\n)",
    "Matrix Market": rb"(?i)%%MatrixMarket",
    "ARFF": rb"(?i)(?:\s*+[%#][^\r\n]*+)*+\s*+@relation\b",
    # The zero bytes are those of UTF-16.
    "JSON": rb'(\xff\xfe|\xfe\xff)?[\s\0]*+(\{[\s\0]*+["}]|\[[\s\0]*+[\[{\]])',
}


def read_file(path: Path, asked: Reading) -> RawTable:
    return _read(decompressed(file_contents(path)), asked, path)


def read_text(text: str, asked: Reading) -> RawTable:
    """Text that was pasted or piped, and so has no encoding to choose."""
    found = _read(text.encode(errors="replace"), replace(asked, encoding="utf-8"), None)
    return replace(found, reading=replace(found.reading, encoding=None))


def format_of(data: Bytes) -> str | None:
    """None for delimited text. Raises `UserError` for a format that is known but is not read."""
    start = data[:_START].removeprefix(codecs.BOM_UTF8)
    unsupported.check_signature(start)
    return next((name for name, it in _SIGNATURES.items() if re.match(it, start, re.DOTALL)), None)


def _read(data: Bytes, asked: Reading, path: Path | None) -> RawTable:
    match name := format_of(data):
        case None:
            return read_delimited(data, asked)
        case "workbook":
            from pcaview.data.formats.workbook import read_workbook

            _check_container(data := data[:])
            return read_workbook(data, asked)
        case "NumPy":
            return typed.read_npy(data, asked)
        case "Parquet":
            return typed.read_parquet(data, asked)
        case "ARFF":
            from pcaview.data.formats.arff import read_arff

            return typed.read_in_subprocess_if_large(name, read_arff, data[:], asked)
        case "JSON":
            from pcaview.data.formats.json_tables import read_json

            return typed.read_in_subprocess_if_large(name, read_json, data[:], asked)
        case "MATLAB":
            from pcaview.data.formats.matlab import read_matlab

            return typed.read_in_subprocess(name, read_matlab, data[:], asked)
        case "Matrix Market":
            from pcaview.data.formats.matrix_market import read_matrix_market

            return typed.read_in_subprocess(name, read_matrix_market, data[:], path)
        case "R":
            from pcaview.data.formats.r_objects import read_r

            return typed.read_in_subprocess(name, read_r, data[:], asked)
        case _:
            from pcaview.data.formats.statistical import read_statistical

            return read_statistical(data[:], name, asked)


def _check_container(data: bytes) -> None:
    """Workbooks share their zip and OLE containers with other documents."""
    if not data.startswith(_ZIP):
        return unsupported.check_ole(data)
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise UserError("The workbook or zip archive is damaged or cut short.") from None
    unsupported.check_zip([member.filename for member in members])
    return limits.check_bytes(sum(each.file_size for each in members), "The unpacked workbook")
