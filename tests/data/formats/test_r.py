import shutil
import subprocess

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pcaview.data.load import load
from pcaview.data.source import Reading, Source
from pcaview.data.table import Role
from pcaview.runtime.errors import UserError

pytestmark = pytest.mark.skipif(not shutil.which("Rscript"), reason="R writes these files")

SCRIPT = r"""
frame <- data.frame(
  size = c(1.5, NA, 3.5, 4.5, 5.5, 6.5), count = c(4L, 9L, NA, 2L, 7L, 5L),
  dose = factor(c(10, 20, 10, NA, 20, 10)), alive = c(TRUE, FALSE, NA, TRUE, TRUE, FALSE),
  day = as.Date("2020-02-28") + 0:5, time = as.POSIXct("2020-01-01", tz = "UTC") + 90 * 0:5,
  town = c("K\u00f6ln", iconv("K\u00f6ln", "UTF-8", "latin1"), NA, "\u6771", "\u6771", "\u6771"),
  row.names = letters[1:6])
for (packing in c("gzip", "bzip2", "xz")) saveRDS(frame, packing, compress = packing)
saveRDS(frame, "ascii", ascii = TRUE)
saveRDS(frame, "version2", version = 2, compress = FALSE)
save(frame, file = "rdata")
values <- matrix(c(2, 9, 4, 7, 1, 8, 3, 5.5), 4, dimnames = list(letters[1:4], c("x", "y")))
tibble <- structure(list(id = as.character(1:4), nir = values, parts = as.list(1:4)),
  class = c("tbl_df", "tbl", "data.frame"), row.names = c(NA, -4L))
setClass("dgCMatrix", list(i = "integer", p = "integer", x = "numeric", Dim = "integer"))
sparse <- new("dgCMatrix", i = c(0L, 2L, 1L), p = c(0L, 2L, 3L), x = c(5, 6, 7), Dim = 3:2)
danger <- compiler::cmpfun(function(x) file.create("ran"))
delayedAssign("promise", file.create("ran"))
inner <- list(first = values, model = lm(size ~ count, frame))
save(frame, tibble, sparse, danger, inner, file = "workspace")
save(frame, promise, file = "promise", eval.promises = FALSE)
saveRDS(data.frame(up = 3:7, down = 9:5), "sequences")
saveRDS(1:5, "vector")
saveRDS(list(1:2e9), "sequence")
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("r")
    subprocess.run(["Rscript", "-"], input=SCRIPT.encode(), cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("name", ["gzip", "bzip2", "xz", "ascii", "version2", "rdata"])
def test_a_data_frame(folder, name):
    """Arithmetic on a missing value must not warn, as it would on R's own NA."""
    table = load(Source(folder / name))
    assert_array_equal(np.rint(2 * table.numbers[:3]) / 2, [[1.5, 4], [np.nan, 9], [3.5, np.nan]])
    assert {name: texts[:4].tolist() for name, texts in table.texts.items()} == {
        "Row name": [*"abcd"],
        "dose": ["10", "20", "10", ""],
        "alive": ["TRUE", "FALSE", "", "TRUE"],
        "day": ["2020-02-28", "2020-02-29", "2020-03-01", "2020-03-02"],
        "time": [f"2020-01-01 00:0{time}" for time in ("0:00", "1:30", "3:00", "4:30")],
        "town": ["Köln", "Köln", "", "東"],
    }
    assert table.roles["dose"] is Role.GROUP and not table.notes


def test_the_tables_of_a_workspace_are_sheets_and_nothing_is_run(folder, monkeypatch):
    def sheet(name):
        return load(Source(folder / "workspace", reading=Reading(name)))

    monkeypatch.chdir(folder)
    assert sheet(None).reading.sheet == "frame"
    assert sheet("inner$first").names == ("Row name", "x", "y")
    assert sheet("inner$first").values("y").tolist() == [1, 8, 3, 5.5]
    assert sheet("tibble").names == ("id", "nir.x", "nir.y")
    assert any("“parts”" in note for note in sheet("tibble").notes)
    assert sheet("sparse").numbers.tolist() == [[5, 0], [0, 7], [6, 0]]
    assert not (folder / "ran").exists()


def test_sequences_that_r_stores_by_their_ends(folder):
    assert load(Source(folder / "sequences")).values("down").tolist() == [9, 8, 7, 6, 5]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("vector", "no data frame"),
        ("sequence", "too large"),
        ("promise", "by itself with “saveRDS”"),
    ],
)
def test_refusals(folder, name, cause):
    with pytest.raises(UserError, match=cause):
        load(Source(folder / name))
