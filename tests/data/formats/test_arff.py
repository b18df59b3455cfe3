import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pcaview.data.table import Role
from pcaview.runtime.errors import UserError

HEADER = [
    "% A comment, with an apostrophe's mark",
    "@RELATION 'some beads'",
    "@attribute 'bead length' REAL",
    "@attribute mass integer [0, 99]",
    "@attribute kiln{3,1,2}",
    "@attribute note string",
    '@attribute fired date "yyyyMMdd"',
    "@DATA",
]


def test_dense_rows(read):
    rows = [
        r"1.5,7,1,'it\'s, 5% blue',20200101",
        '2.5 , ? , 2 , "a {b}" , 20200102  % the mass was lost',
        "3.5\t9\t1\t007\t20200103",
        "4.5,10,2,two words,20200104",
    ]
    table = read(HEADER + rows)
    assert_array_equal(table.values("bead length"), [1.5, 2.5, 3.5, 4.5])
    assert_array_equal(table.values("mass"), [7, np.nan, 9, 10])
    assert table.texts["note"].tolist() == ["it's, 5% blue", "a {b}", "007", "two words"]
    assert table.roles["kiln"] is Role.GROUP and table.texts["kiln"].tolist() == [*"1212"]
    assert table.texts["fired"][0] == "20200101" and not table.notes


def test_a_sparse_row_has_zeros_and_first_levels(read):
    table = read([*HEADER, "{0 1.5, 2 1}", "{1 4, 3 'a b'}, {2.5}", "{}", "{0 ?, 1 2}"])
    assert_array_equal(table.values("bead length"), [1.5, 0, 0, np.nan])
    assert table.texts["kiln"].tolist() == [*"1333"]
    assert any("weights" in note for note in table.notes)


@pytest.mark.parametrize("row", ["1,2", "1,2,1,a,b,c", "{5 1}", "{0 1, 1", "{x 1}"])
def test_a_faulty_row_is_named(read, row):
    with pytest.raises(UserError, match="Line 10 of the ARFF"):
        read([*HEADER, "{0 1}", row])


def test_relational_attributes_are_refused(read):
    with pytest.raises(UserError, match="relational"):
        read(["@relation r", "@attribute bag relational", "@end bag", "@data", "'1,2'"])
