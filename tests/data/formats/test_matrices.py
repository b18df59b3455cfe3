"""MATLAB and Matrix Market files."""

import gzip
import io
import struct
import sys

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse
from scipy.io import mmwrite, savemat

from pcaview.data import limits
from pcaview.data.formats.matlab import read_matlab
from pcaview.data.load import load
from pcaview.data.source import Reading, Source
from pcaview.data.table import Role
from pcaview.runtime.errors import UserError

NUMBERED = ("Column 1", "Column 2", "Column 3")
COUNTS = np.random.default_rng(0).poisson(1.0, (7, 5))


def mat(variables, **options):
    savemat(file := io.BytesIO(), variables, **options)
    return file.getvalue()


def mtx(matrix, **options):
    mmwrite(file := io.BytesIO(), matrix, **options)
    return file.getvalue()


@pytest.mark.parametrize("options", [{}, {"do_compression": True}, {"format": "4"}])
@pytest.mark.parametrize("kind", [np.array, sparse.csc_array])
def test_a_matlab_matrix(read, tidy, kind, options):
    tidy.check(read(mat({"x": kind(tidy.values), "n": 12}, **options)), NUMBERED)


def test_vectors_beside_a_matrix_describe_it(read, tidy):
    fields = {
        "X": tidy.values,
        "names": np.array(tidy.names, object),
        "y": np.arange(12) % 2,
        "octane": np.linspace(80, 90, 12),
        "sample": [f"s{at}" for at in range(12)],
    }
    table = read(mat({"small": np.eye(2), "data": fields}))
    tidy.check(table)
    assert [table.roles[n] for n in ("y", "octane", "sample")] == [
        Role.GROUP,
        Role.EXTRA,
        Role.LABEL,
    ]
    assert table.reading.sheet == "data.X" and "small" in table.sheets


def test_matlab_columns_records_and_cells(read, tidy):
    columns = dict(zip(tidy.names, tidy.values.T, strict=True))
    records = np.rec.fromarrays(tidy.values.T, names=tidy.names)
    cells = np.array([tidy.names, *tidy.values.tolist()], object)
    for variables in (columns, {"s": columns}, {"s": records}, {"c": cells}):
        tidy.check(read(mat(variables)))


@pytest.mark.parametrize("value", [np.ones((2, 3, 4)), np.ones((3, 3), complex), "text"])
def test_a_matlab_file_without_a_table(read, value):
    with pytest.raises(UserError, match="no two-dimensional matrix"):
        read(mat({"x": value}))


def test_a_matlab_file_is_measured_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "_SURELY_FITS", 0)
    monkeypatch.setattr(limits, "most_bytes", lambda: 100_000)
    monkeypatch.setattr("scipy.io.loadmat", None)
    with pytest.raises(UserError, match="too large"):
        read_matlab(mat({"x": np.zeros((200, 200))}, do_compression=True), Reading())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_cell_array_that_declares_too_many_cells(read):
    data = mat({"c": np.full((3, 7), 1.0, object)})
    with pytest.raises(UserError, match="too large to read"):
        read(data.replace(struct.pack("ii", 3, 7), struct.pack("ii", 8000, 8000)))


def test_a_sparse_matrix_that_is_too_large_in_full(read):
    huge = sparse.coo_array(([1.0], ([0], [0])), (10**9, 10**4))
    for data in (mat({"x": huge.tocsc()}), mtx(huge)):
        with pytest.raises(UserError, match="too large"):
            read(data)


@pytest.mark.parametrize("kind", [np.array, sparse.coo_array])
def test_matrix_market(read, kind):
    assert_array_equal(read(mtx(kind(COUNTS))).numbers, COUNTS)
    symmetric = COUNTS @ COUNTS.T
    table = read(mtx(kind(symmetric), symmetry="symmetric"), transpose=False)
    assert_array_equal(table.numbers, symmetric)


@pytest.mark.parametrize("prefix", ["", "GSM1_"])
@pytest.mark.parametrize("stored", [COUNTS, COUNTS.T], ids=["cells in columns", "cells in rows"])
def test_features_and_barcodes_name_the_matrix(tmp_path, prefix, stored):
    files = {
        "matrix.mtx": mtx(sparse.coo_array(stored)),
        "features.tsv": "".join(f"E{at}\tID{at}\tGene Expression\n" for at in range(7)).encode(),
        "barcodes.tsv": "".join(f"{letter * 4}-1\n" for letter in "ACGTN").encode(),
    }
    for name, data in files.items():
        (tmp_path / f"{prefix}{name}.gz").write_bytes(gzip.compress(data))
    source = Source(tmp_path / f"{prefix}matrix.mtx.gz")
    table = load(source)
    assert_array_equal(table.numbers, COUNTS.T)
    assert table.texts["Row name"][0] == "AAAA-1" and table.roles["ID1"] is Role.FEATURE

    (tmp_path / f"{prefix}barcodes.tsv.gz").write_bytes(gzip.compress(b"one\ntwo\n"))
    assert any("were not used" in note for note in load(source).notes)
