"""Finding the table in delimited text."""

import numpy as np
import pytest

from pcaview.runtime.errors import UserError

NUMBERED = ("Column 1", "Column 2", "Column 3")


def test_a_clean_file_is_read_without_a_word(read, tidy):
    table = read(tidy.lines())
    tidy.check(table)
    assert table.notes == ()
    assert table.numbers.flags.f_contiguous
    reading = table.reading
    assert (reading.separator, reading.decimal, reading.header_row) == (",", ".", 1)


@pytest.mark.parametrize("labelled", [False, True])
@pytest.mark.parametrize("separator", [";", "\t", "|", " ", "   ", ", ", " ; ", "\t\t", " \t"])
def test_separators(read, tidy, separator, labelled):
    tidy.check(read(tidy.lines(separator, labelled)))


@pytest.mark.parametrize("separator", [";", "\t", " "])
def test_decimal_commas_without_a_header(read, tidy, separator):
    lines = [line.replace(".", ",") for line in tidy.lines(separator, header=False)]
    tidy.check(read(lines), NUMBERED)


@pytest.mark.parametrize("end", ["\r\n", "\r", ",\n", ",,,\r\n", "\n\n", "  \n"])
def test_line_ends(read, tidy, end):
    tidy.check(read(end.join(tidy.lines())))


def test_some_lines_aligned_with_runs_of_tabs(read, tidy):
    lines = tidy.lines("\t")
    lines[4] = lines[4].replace("\t", "\t\t", 1)
    tidy.check(read(lines))


def test_an_empty_cell_between_tabs_keeps_its_place(read, tidy):
    table = read([*tidy.lines("\t"), "21.5\t\t88.5"])
    np.testing.assert_equal(table.numbers[-1], [21.5, np.nan, 88.5])


@pytest.mark.parametrize("labelled", [False, True])
@pytest.mark.parametrize(
    "above",
    [
        ["Field season"],
        ["Shells, by site, spring", ""],
        ["Shells, by site, in spring, by hand, twice"],
        ["# made by a balance, 2 runs", '# the 5" sieve'],
        ["Operator,Kim", "Runs,12", "Date,2024-05-01"],
        ["sep=,"],
        ["site,a,b,c", "north,1,2,3", "", "All sites"],
        [f"setting {at},{at}" for at in range(30)],
    ],
)
def test_what_stands_above(read, tidy, above, labelled):
    table = read(above + tidy.lines(labelled=labelled))
    tidy.check(table)
    assert table.reading.header_row == len(above) + 1


@pytest.mark.parametrize(
    "second",
    ["mm,mm,g", "(mm),(cm),(g)", ",,g", "-,-,-", "LOD,0.1,0.5", "How long?,How wide?,Mass?"],
)
def test_a_second_header_row(read, tidy, second):
    header, *rows = tidy.lines()
    table = read([header, second, *rows])
    tidy.check(table)
    assert "line 2" in table.notes[0]


def test_merged_header_cells_complete_the_names(read, tidy):
    table = read(["id,Left,,Right", ",x,y,x", *tidy.lines(labelled=True, header=False)])
    tidy.check(table, ["Left x", "Left y", "Right x"])


@pytest.mark.parametrize("labelled", [False, True])
@pytest.mark.parametrize("at", [2, 7, 13])
@pytest.mark.parametrize("line", ["", ",,", "# checked, twice", "Source: our own survey", None])
def test_what_stands_within_or_below(read, tidy, line, at, labelled):
    lines = tidy.lines(labelled=labelled)
    lines.insert(at, lines[0] if line is None else line)
    tidy.check(read(lines))


@pytest.mark.parametrize(
    "below",
    [
        ["", "1,Estimated", "2,Dry"],
        ["Printed in May, 2024"],
        ["", "site,depth,pH", "1,2,3", "4,5,6"],
    ],
)
def test_footnotes_with_numbers_and_second_tables(read, tidy, below):
    table = read(tidy.lines() + below)
    tidy.check(table)
    assert "left out" in table.notes[0]


@pytest.mark.parametrize(
    "summaries",
    [
        {"Total": np.sum},
        {"Everything": np.sum},
        {"": np.mean},
        {"Moyenne": np.median},
        {"Mean": np.mean, "Std. dev.": np.std, "Max": np.max},
    ],
)
def test_totals_and_averages(read, tidy, summaries):
    below = [
        ",".join([label, *(f"{value:.2f}" for value in summary(tidy.values, axis=0))])
        for label, summary in summaries.items()
    ]
    table = read(tidy.lines(labelled=True) + below)
    tidy.check(table)
    assert "totals" in table.notes[0]


def test_subtotals(read, tidy):
    lines = tidy.lines(labelled=True)
    for at, label, rows in ((13, "Total", tidy.values), (7, "North total", tidy.values[:6])):
        lines.insert(at, ",".join([label, *map(str, rows.sum(axis=0))]))
    tidy.check(read(lines))


@pytest.mark.parametrize(("at", "label"), [(5, "Total"), (12, "Max"), (12, "Mean Streets")])
def test_a_label_alone_makes_no_total(read, tidy, at, label):
    lines = tidy.lines(labelled=True)
    lines[at] = lines[at].replace(f"s{at}", label)
    tidy.check(read(lines))


@pytest.mark.parametrize("line", ["s0,,,", "s0,NA,NA,NA", "NA,NA,NA,NA", "s0,lost,lost,lost"])
def test_a_row_of_missing_cells_is_still_a_row(read, tidy, line):
    lines = tidy.lines(labelled=True)
    lines.insert(4, line)
    assert read(lines).rows == 13


@pytest.mark.parametrize(
    "names", ["1998,1999,2003", "400,402,404", "0,1,2", "400.5,402.5,404.5", "1st,2nd,3rd"]
)
@pytest.mark.parametrize("corner", [None, "", "tree"])
def test_a_header_of_numbers(read, tidy, names, corner):
    header = names if corner is None else f"{corner},{names}"
    rows = tidy.lines(labelled=corner is not None, header=False)
    tidy.check(read([header, *rows[:6], header, *rows[6:]]), names.split(","))


def test_no_header(read, tidy):
    table = read(tidy.lines(labelled=True, header=False))
    tidy.check(table, ["Column 2", "Column 3", "Column 4"])
    assert table.reading.header_row == 0


@pytest.mark.parametrize(
    ("header", "separator"),
    [("length width mass", " "), ("name,length,width,mass,", ","), ("# id length width mass", " ")],
)
def test_a_header_one_cell_short_or_long(read, tidy, header, separator):
    tidy.check(read([header, *tidy.lines(separator, labelled=True, header=False)]))


def test_names_with_spaces_in_aligned_columns(read, tidy):
    lines = ["shell length  width  dry mass", *tidy.lines("   ", header=False)]
    tidy.check(read(lines), ["shell length", "width", "dry mass"])


def test_repeated_names(read, tidy):
    tidy.check(read(["a,a,a (2)", *tidy.lines(header=False)]), ["a", "a (3)", "a (2)"])


def test_only_nameless_empty_columns_are_dropped(read, tidy):
    header, *rows = tidy.lines()
    assert read([f",{header},dose", *(f",{row}," for row in rows)]).names == (*tidy.names, "dose")


def test_some_lines_wrapped_in_quotes(read, tidy):
    lines = tidy.lines(labelled=True)
    for at in (3, 8):
        lines[at] = '"""a, b""' + lines[at][2:] + '"'
    tidy.check(read(lines))


def test_lines_wrapped_in_quotes(read, tidy):
    lines = ['"length",width,mass', *tidy.lines(header=False)]
    tidy.check(read(['"' + line.replace('"', '""') + '"' for line in lines]))


@pytest.mark.parametrize(
    ("written", "label"),
    [("Korea, Rep.", "Korea, Rep."), ('"a\nb"', "a\nb"), ('5" nail', '5" nail')],
)
def test_awkward_labels(read, tidy, written, label):
    lines = tidy.lines(labelled=True)
    lines[3] = lines[3].replace("s3", written)
    table = read(lines)
    tidy.check(table)
    assert table.cell(2, "name") == label


@pytest.mark.parametrize("at", [1, 6])
def test_a_long_line_is_left_out_and_named(read, tidy, at):
    lines = tidy.lines()
    lines.insert(at, "20,5,50.1,90.2")
    table = read(lines)
    tidy.check(table)
    assert f"line {at + 1}" in table.notes[0]


def test_a_short_line_is_named(read, tidy):
    assert "line 14" in read([*tidy.lines(), "20.1,50.2"]).notes[0]


@pytest.mark.parametrize("rows", [[3], [3, 8]])
def test_an_open_quote_is_refused(read, tidy, rows):
    lines = tidy.lines(labelled=True)
    for row in rows:
        lines[row] = '"' + lines[row]
    with pytest.raises(UserError, match="line 4"):
        read(lines)


def test_commas_for_both_columns_and_decimals_are_refused(read, tidy):
    with pytest.raises(UserError, match="semicolons"):
        read([line.replace(".", ",") for line in tidy.lines()])


def test_guesses_can_be_overruled(read, tidy):
    lines = ["a:b:c", *tidy.lines(":")]
    tidy.check(read(lines, separator=":", header_row=2))
    assert read(["1998,1999,2000", *tidy.lines(header=False)], header_row=0).rows == 13
    tidy.check(read(["7,3,5.5", *tidy.lines(header=False)], header_row=1), ["7", "3", "5.5"])


def test_a_second_table_can_be_chosen(read, tidy):
    lines = ["a,b,c", *tidy.lines(header=False)[::-1], "", *tidy.lines()]
    tidy.check(read(lines, header_row=15))


def test_the_guesses_given_back_read_the_same(read, tidy):
    lines = ["Title", "", *tidy.lines(";")]
    lines.insert(3, "mm;mm;g")
    tidy.check(read(lines, **vars(read(lines).reading)))
