"""The bundle: built, unpacked from its archive into an awkward place, and used."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import rdata
import xlwt
from scipy.io import mmwrite, savemat
from scipy.sparse import coo_array

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="a .deb")]

ROOT = Path(__file__).parents[2]


def write_xls(table, path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for row, cells in enumerate([list(table), *table.to_numpy().tolist()]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(path)


WRITERS = {
    "csv": lambda table, path: table.add_prefix("Größe ").to_csv(path, encoding="cp1252"),
    "gz": lambda table, path: path.write_bytes(gzip.compress(table.to_csv().encode("utf-16"))),
    "xlsx": pd.DataFrame.to_excel,
    "ods": pd.DataFrame.to_excel,
    "xls": write_xls,
    "npy": lambda table, path: np.save(path, table.to_numpy()),
    "sav": pyreadstat.write_sav,
    "dta": pyreadstat.write_dta,
    "sas7bdat": pyreadstat.write_sas7bdat,
    "xpt": pyreadstat.write_xport,
    "rds": lambda table, path: rdata.write_rds(path, table, compression="xz"),
    "rda": lambda table, path: rdata.write_rda(path, {"t": table}, compression="bzip2"),
    "mat": lambda table, path: savemat(path, {"x": table.to_numpy()}, do_compression=True),
    "mtx": lambda table, path: mmwrite(path, coo_array(table.to_numpy())),
    "json": lambda table, path: table.to_json(path, orient="records"),
}


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    subprocess.run([sys.executable, ROOT / "packaging/build.py"], check=True)
    (archive,) = ROOT.glob("dist/*.tar.gz")
    place = tmp_path_factory.mktemp("Mes données à moi")
    subprocess.run(["tar", "-xf", archive, "-C", place], check=True)
    subprocess.run(["chmod", "-R", "a-w", place], check=True)
    before = set(place.rglob("*"))
    yield place / "pcaview"
    assert set(place.rglob("*")) == before  # root can write even to a read-only folder
    subprocess.run(["chmod", "-R", "u+w", place], check=True)


def test_the_commands(bundle):
    subprocess.run([sys.executable, ROOT / "packaging/smoke.py", bundle / "pcaview"], check=True)


def test_the_window(bundle, open_and_quit):
    open_and_quit(bundle / "pcaview", "iris")


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_reader(bundle, tmp_path, suffix):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 3)), columns=["a", "b", "c"])
    WRITERS[suffix](table, path := tmp_path / f"table.{suffix}")
    found = json.loads(subprocess.check_output([bundle / "pcaview", "analyze", path, "--json"]))
    assert found["ratios"] == pytest.approx(np.linalg.eigvalsh(table.corr())[::-1] / 3)


def test_what_it_holds(bundle):
    assert not [*bundle.rglob("*readline*"), *bundle.rglob("make.py")]
    assert all(path.exists() for path in bundle.rglob("*"))  # no link dangles
    assert "LESSER GENERAL PUBLIC" in (bundle / "licences/LGPL-3.0.txt").read_text()
    for name in ("Python", "pcaview", "numpy", "scipy", "scikit-learn", "pandas", "libxcb-cursor"):
        assert list(bundle.glob(f"licences/{name}*/*")), name


def test_the_debian_package(bundle, tmp_path):
    (package,) = ROOT.glob("dist/*.deb")
    subprocess.run(["dpkg-deb", "--extract", package, tmp_path], check=True)
    entry = tmp_path / "usr/share/applications/pcaview.desktop"
    assert subprocess.check_output(["desktop-file-validate", entry]) == b""
    program = tmp_path / (tmp_path / "usr/bin/pcaview").readlink().relative_to("/")
    assert b"PC1" in subprocess.check_output([program, "analyze", "iris"])
