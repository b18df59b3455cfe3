"""What lies far below the head, in another piece of the file, is read as it is at the top."""

import numpy as np
import pytest

from pcaview.data.formats import contents
from pcaview.data.formats.delimited import csv_chunks
from pcaview.data.load import load
from pcaview.data.source import Source
from pcaview.runtime import progress

VALUES = np.random.default_rng(2).normal(50, 9, (6000, 3)).round(2)
LINES = ["name,a,b,c", *(f"s{at},{a},{b},{c}" for at, (a, b, c) in enumerate(VALUES))]


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(csv_chunks, "_PIECE_BYTES", 20_000)
    monkeypatch.setattr(csv_chunks, "_BYTES_A_COLUMN", 2000)
    monkeypatch.setattr(contents, "_LARGE", 20_000)


@pytest.mark.parametrize(
    "line",
    [
        LINES[0],
        "",
        "Weighed again, after drying, by hand, in May, twice",
        "s0,1,2,3,4",
        "Subtotal," + ",".join(map(str, VALUES[:4999].sum(axis=0))),
    ],
)
def test_a_line_that_is_no_data(read, line):
    table = read([*LINES[:5000], line, *LINES[5000:]])
    np.testing.assert_equal(table.numbers, VALUES)
    assert not line or "line 5001" in table.notes[0]


def test_a_long_preamble(read):
    preamble = [f"setting: {at}" for at in range(400)]
    np.testing.assert_equal(read(preamble + LINES).numbers, VALUES)


def test_a_total_and_a_footnote(read):
    total = "Total," + ",".join(map(str, VALUES.sum(axis=0)))
    np.testing.assert_equal(read([*LINES, total, "", "Source: us"]).numbers, VALUES)


@pytest.mark.parametrize("european", [False, True])
def test_a_stray_word(read, european):
    lines = [*LINES, "last,51.5,oops,49.25"]
    table = read(
        [line.replace(",", ";").replace(".", ",") for line in lines] if european else lines
    )
    np.testing.assert_equal(table.numbers, [*VALUES, [51.5, np.nan, 49.25]])
    assert table.original_texts == {"b": {6000: "oops"}}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_late_accent(read, encoding):
    table = read("\n".join([*LINES, "Orléans,50,51,52"]).encode(encoding))
    assert table.cell(6000, "name") == "Orléans"


def test_line_breaks_in_quotes_across_pieces(read):
    table = read([LINES[0], *('"two\n' + line.replace(",", '",', 1) for line in LINES[1:])])
    np.testing.assert_equal(table.numbers, VALUES)
    assert table.notes == ()


def test_reading_can_be_cancelled(read):
    def cancel(doing, fraction):
        if fraction and fraction < 0.5:
            raise progress.Cancelled

    with progress.watched_by(cancel), pytest.raises(progress.Cancelled):
        read(LINES)


@pytest.mark.parametrize("labelled", [False, True])
@pytest.mark.parametrize("gap", ["", "NA", "lost"])
def test_thousands_of_columns(read, gap, labelled):
    values = np.random.default_rng(4).normal(size=(8, 1200)).round(3)
    values[5] = np.where(np.arange(1200) % 4, values[5], np.nan)
    rows = [[f"g{at}" for at in range(1200)], *values.astype(str).tolist()]
    if labelled:
        rows = [[f'"s {at}"', *row, "AB"[at % 2]] for at, row in enumerate(rows)]
    lines = [",".join(row).replace("nan", gap) for row in rows]
    table = read([*lines[:3], "", *lines[3:], "Source: us"])
    np.testing.assert_equal(table.numbers, values)
    assert len("".join(table.notes)) < 500
    assert not labelled or (table.cell(0, "s 0"), table.cell(0, "A")) == ("s 1", "B")


def test_groups_and_gaps_are_counted_over_all_the_blocks(tmp_path):
    names = np.repeat(["plot 10", "", "plot 2", "Plot 1"], 50_000)
    rows = (f"{name},{at % 7},{at % 11 or ''}\n" for at, name in enumerate(names))
    (tmp_path / "t.csv").write_text("site,a,b\n" + "".join(rows))
    table = load(Source(tmp_path / "t.csv"))
    gaps = {"site": 50_000, "a": 0, "b": 18_182}
    assert table.missing_counts() == gaps
    assert table.categories("site").levels == ("Plot 1", "plot 2", "plot 10")
    assert np.array_equal(table.categories("site").codes, np.repeat([2, -1, 1, 0], 50_000))
    assert table.missing_counts() == gaps
