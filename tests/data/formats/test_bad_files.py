"""Damaged files, and formats that are refused by name."""

import bz2
import contextlib
import io
import lzma
import os
import pickle
import zipfile

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import rdata
from scipy import sparse
from scipy.io import mmwrite, netcdf_file, savemat

from pcaview.data import limits
from pcaview.data.formats.typed import read_in_subprocess
from pcaview.runtime.errors import UserError

ARFF = "@relation r\n@attribute a real\n@attribute b real\n@attribute c real\n@attribute d {x,y}\n"


def numbers(frame):
    return frame.iloc[:, :3].to_numpy()


def variables(frame):
    cells = np.array(frame["site"], object)
    return {"s": {"x": numbers(frame), "site": cells}, "z": sparse.csc_array(np.eye(3))}


WRITERS = {
    "arff": lambda frame, path: path.write_text(
        f"{ARFF}@data\n{frame.to_csv(header=False, index=False)}"
    ),
    "json": lambda frame, path: frame.to_json(path, orient="records"),
    "mat": lambda frame, path: savemat(path, variables(frame)),
    "7.mat": lambda frame, path: savemat(path, variables(frame), do_compression=True),
    "mtx": lambda frame, path: mmwrite(path, sparse.coo_array(numbers(frame))),
    "rds": lambda frame, path: rdata.write_rds(path, frame, compression=None),
    "rda": lambda frame, path: rdata.write_rda(path, {"frame": frame}, compression="xz"),
    "sas7bdat": pyreadstat.write_sas7bdat,
    "sav": lambda frame, path: pyreadstat.write_sav(frame, path, row_compress=True),
    "xpt": pyreadstat.write_xport,
}


@pytest.mark.parametrize("tries", [4, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize("suffix", WRITERS)
def test_a_damaged_file_opens_or_gets_a_clear_error(read, tidy, tmp_path, suffix, tries):
    frame = pd.DataFrame(tidy.values, columns=tidy.names)
    WRITERS[suffix](frame.assign(site=pd.Categorical(["x", "y"] * 6)), tmp_path / f"t.{suffix}")
    data, random = (tmp_path / f"t.{suffix}").read_bytes(), np.random.default_rng(0)
    np.testing.assert_allclose(read(data).numbers, tidy.values)
    for _ in range(tries):
        changed = np.frombuffer(data, np.uint8).copy()
        changed[random.choice(np.flatnonzero(changed), 3)] = random.integers(256, size=3)
        for damaged in (data[: random.integers(len(data))], changed.tobytes()):
            try:
                read(damaged)
            except UserError as error:
                assert "unexpected" not in str(error)


def test_a_crash_in_a_reader_is_an_error():
    with pytest.raises(UserError, match="SAS file is damaged"):
        read_in_subprocess("SAS", os._exit, 1)


@pytest.mark.parametrize("module", [bz2, lzma])
def test_compressed_files_are_read_within_the_limit(read, tidy, monkeypatch, module):
    tidy.check(read(module.compress("\n".join(tidy.lines()).encode())))
    monkeypatch.setattr(limits, "_SURELY_FITS", 0)
    monkeypatch.setattr(limits, "most_bytes", lambda: 100_000)
    with pytest.raises(UserError, match="unpacked file is too large"):
        read(module.compress(bytes(200_000)))


def zipped(member):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(member, "")
    return file.getvalue()


def netcdf():
    with contextlib.closing(netcdf_file(file := io.BytesIO(), "w")) as dataset:
        dataset.flush()
        return file.getvalue()


REFUSED = {
    "TPS": b"LM=2\n1.5 2.5\n3.5 4.5\nID=a\n",
    "version 7.3": b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM",
    "HDF5": b"\x89HDF\r\n\x1a\n" + bytes(99),
    "netCDF": netcdf(),
    "FCS": b"FCS3.1         256",
    "VCF": b"##fileformat=VCFv4.2\n#CHROM\tPOS\n1\t2\n",
    "FASTA": b">one\nACGTACGTACGTAA\n>two\nACGT\n",
    "FASTQ": b"@one\nACGT\n+\nIIII\n",
    "JCAMP": b"##TITLE=water\n##JCAMP-DX=4.24\n1 2\n",
    "BIOM": b'{"id": null, "format": "Biological Observation Matrix 1.0.0", "data": [[0, 0, 1]]}',
    "pickle": pickle.dumps({"a": [1, 2]}),
    "PDF": b"%PDF-1.7\n1 0 obj\n",
    "Word": zipped("word/document.xml"),
    "a Word": b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"),
    "npz": zipped("x.npy"),
    "SQLite": b"SQLite format 3\0",
}


@pytest.mark.parametrize("name", REFUSED)
def test_other_formats_are_refused_by_name(read, name):
    with pytest.raises(UserError, match=rf"{name}.*does not read\. \w"):
        read(REFUSED[name])


@pytest.mark.parametrize(
    "first", [">5 mm", "BMI", "CDF", "FCS", "LM", "ID3", "BZh", "@id", "X", "A"]
)
def test_a_header_that_resembles_a_signature_is_a_header(read, tidy, first):
    tidy.check(read([f"{first},width,mass", *tidy.lines(header=False)]), (first, "width", "mass"))
