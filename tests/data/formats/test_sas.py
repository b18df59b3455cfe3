import pandas as pd
import pyreadstat
import pytest

from pcaview.data.table import Role


@pytest.fixture
def sas(tmp_path):
    def written(kind, frame, **options):
        getattr(pyreadstat, f"write_{kind}")(frame, tmp_path / "sas", **options)
        return (tmp_path / "sas").read_bytes()

    return written


@pytest.mark.parametrize("kind", ["sas7bdat", "xport"])
def test_numbers_text_and_dates(read, tidy, sas, kind):
    frame = pd.DataFrame(tidy.values, columns=tidy.names)
    frame = frame.assign(site=["x", "y"] * 6, day=range(366, 378), at=86461.0, clock=61.0)
    formats = {"day": "DATE9.", "at": "DATETIME20.", "clock": "TIME8."}
    table = read(sas(kind, frame, variable_format=formats))
    tidy.check(table)
    assert (table.texts["day"][0], table.texts["at"][0]) == ("1961-01-01", "1960-01-02 00:01:01")
    assert (table.roles["site"], table.roles["clock"]) == (Role.GROUP, Role.EXTRA)


def test_the_members_of_a_transport_file_are_sheets(read, tidy, sas):
    frame = pd.DataFrame(tidy.values, columns=tidy.names)
    first, second = sas("xport", frame[:4], table_name="A"), sas("xport", frame, table_name="B")
    data = first + second[3 * 80 :]
    tidy.check(read(data))
    assert read(data).sheets == ("A", "B") and read(data, sheet="A").rows == 4
