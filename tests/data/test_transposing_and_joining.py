import numpy as np
import pytest

from pcaview.data.table import Role
from pcaview.runtime.errors import UserError

GENES = [
    "gene,a,b,c,d,length,chr",
    "tissue,leaf,leaf,root,root,,",
    "G1,1.5,2.5,oops,4.5,900,I",
    "G2,6.1,5.2,7.3,8.9,1500,II",
    "G3,2.2,9.4,1.1,3.3,700,I",
    "G4,7.7,0.4,3.1,6.3,820,I",
]


def test_transposing(read):
    table = read(GENES, transpose=True, dropped=("length", "G2"))
    assert table.names == ("Sample", "tissue", "G1", "G2", "G3", "G4")
    assert table.texts["Sample"].tolist() == ["a", "b", "c", "d"]
    assert table.texts[table.group].tolist() == ["leaf", "leaf", "root", "root"]
    np.testing.assert_equal(table.values("G1"), [1.5, 2.5, np.nan, 4.5])
    assert table.numbers.flags.f_contiguous
    assert table.original_texts == {"G1": {2: "oops"}}
    assert table.reading.dropped == ("length",)


def test_an_annotation_row_at_the_foot(read):
    table = read([*GENES, "batch,x,y,x,y,,"], transpose=True, dropped=("length",))
    assert table.roles["batch"] is Role.GROUP


def test_transposing_without_labels(read, tidy):
    assert read(tidy.lines(), transpose=True).names[:3] == ("Sample", "Row 1", "Row 2")


def test_joining(read, tidy):
    sheet = ["diet,id,mass", *(f"{'ab'[at % 2]},S{at},{at * at}.5" for at in range(13, 1, -1))]
    table = read(tidy.lines(labelled=True), joined=sheet)
    tidy.check(table)
    assert table.texts[table.group].tolist()[:3] == ["", "a", "b"]
    assert (table.roles["mass (2)"], table.cell(1, "mass (2)")) == (Role.EXTRA, "4.5")
    assert "“s1”" in table.notes[0]
    assert "“S13”" in table.notes[1]


def test_joining_text_alone_to_a_transposed_table(read):
    sheet = ["sample,light", "d,sun", "c,shade", "b,sun", "a,shade"]
    table = read(GENES, transpose=True, dropped=("length",), joined=sheet)
    assert table.texts["light"].tolist() == ["shade", "sun", "shade", "sun"]


def test_a_join_that_cannot_work(read, tidy):
    sheet = ["id,diet", "x,a", "y,b"]
    with pytest.raises(UserError, match="No name"):
        read(tidy.lines(labelled=True), joined=sheet)
    with pytest.raises(UserError, match="no labels"):
        read(tidy.lines(), joined=sheet)
