import json

import numpy as np
import pandas as pd
import pytest

from pcaview.data.load import load
from pcaview.data.source import Source
from pcaview.data.table import Role
from pcaview.runtime.errors import UserError


@pytest.fixture
def frame(tidy):
    return pd.DataFrame(tidy.values, [f"s{at}" for at in range(12)], tidy.names)


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
@pytest.mark.parametrize("labelled", [True, False])
def test_every_layout_of_pandas(read, tidy, frame, orient, labelled):
    table = read((frame if labelled else frame.reset_index(drop=True)).to_json(orient=orient))
    tidy.check(table)
    if labelled and orient != "records":
        assert [*frame.index] in [texts.tolist() for texts in table.texts.values()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_lines(read, tidy, frame, encoding):
    tidy.check(read(frame.to_json(orient="records", lines=True).encode(encoding)))


def test_columns_rows_and_nesting(read, tidy, frame):
    records = frame.to_dict("records")
    for value in (
        {**frame.to_dict("list"), "source": "a balance"},
        [tidy.names, *tidy.values.tolist()],
        {"status": "ok", "result": {"items": records}},
        [{"page": 1}, records],
    ):
        tidy.check(read(json.dumps(value)))
    tidy.check(load(Source(pasted=json.dumps(records))))


def test_a_mixture_of_text_and_numbers_marks_the_rows(read):
    rows = {name: {"site": "x", "a": a, "b": 2 * a, "c": 0.5} for name, a in (("p", 1), ("q", 4))}
    assert read(json.dumps(rows)).values("b").tolist() == [2, 8]


def test_nested_and_missing_values(read):
    records = [
        {"size": {"w": at / 2}, "v": [at, 0.5], "ok": at > 2, "parts": [{"a": 1}]}
        for at in range(6)
    ]
    records[1]["size"]["w"] = float("nan")
    del records[2]["size"]
    table = read(json.dumps(records))
    assert table.names == ("size.w", "v 1", "v 2", "ok") and table.roles["ok"] is Role.GROUP
    np.testing.assert_array_equal(table.values("size.w")[:4], [0, np.nan, np.nan, 1.5])
    assert any("“parts”" in note for note in table.notes)


def test_several_tables_are_sheets(read, frame):
    text = json.dumps({"few": frame[:4].to_dict("records"), "all": frame.to_dict("records")})
    table = read(text)
    assert (table.sheets, table.reading.sheet, table.rows) == (("few", "all"), "all", 12)
    assert read(text, sheet="few").rows == 4
    with pytest.raises(UserError, match=r"no table called “x”.*few"):
        read(text, sheet="x")


@pytest.mark.parametrize(
    ("text", "cause"),
    [('[{"a": 1},\n{"a": ', "line 2"), ("[" * 100_000, "damaged")],
    ids=["cut", "deep"],
)
def test_damage(read, text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)


def test_a_header_that_begins_with_a_bracket_is_not_json(read, tidy):
    tidy.check(read(["[Na],[K],{x}", *tidy.lines(header=False)]), ("[Na]", "[K]", "{x}"))
