"""A table written in any dialect gives its numbers back."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pcaview.export.delimited import delimited


@settings(
    derandomize=True,
    max_examples=300,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    seed=st.integers(0, 2**32),
    shape=st.tuples(st.integers(6, 130), st.integers(2, 8)),
    separator=st.sampled_from(",;\t| "),
    decimal=st.sampled_from(".,"),
    form=st.sampled_from(["{:.2f}", "{:,.2f}", "{:.4e}", "{:.1f}%", "€{:.2f}"]),
    missing=st.sampled_from(["NA", "?", "", "#N/A"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    extras=st.sets(st.sampled_from(["header", "labels", "title", "footnote"])),
)
def test_round_trip(
    read, seed, shape, separator, decimal, form, missing, quoting, end, encoding, extras
):
    random = np.random.default_rng(seed)
    values = random.normal(size=shape) * 10.0 ** random.integers(1, 6, shape[1])
    cells = [[form.format(value) for value in row] for row in values]
    expected = np.array([[float(c.strip("€%").replace(",", "")) for c in row] for row in cells])
    marks = str.maketrans(".,", ",." if decimal == "," else ".,")
    rows = [[cell.translate(marks) for cell in row] for row in cells]
    gap = random.integers(shape)
    rows[gap[0]][gap[1]], expected[*gap] = missing or ("NA" if separator == " " else ""), np.nan
    names = [f"größe {at}" for at in range(shape[1])]
    if "labels" in extras:
        rows, names = [[f"site {at}, é", *row] for at, row in enumerate(rows)], ["site", *names]
    text = io.StringIO()
    text.write(f"Measurements{end}{end}" * ("title" in extras))
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=end)
    writer.writerows([names] * ("header" in extras) + rows)
    text.write(f"{end}Source: field notes{end}" * ("footnote" in extras))

    np.testing.assert_allclose(read(text.getvalue().encode(encoding)).numbers, expected)


@pytest.mark.parametrize("name", ["ID", "IDs", "ID, new"])
def test_a_written_table_does_not_start_like_a_sylk_file(read, name):
    text = "".join(delimited(pd.DataFrame({name: ["a", "b", "c"], "x": [1.5, 2.5, 0.5]})))
    assert text.startswith('"ID') and read(text).names == (name, "x")
