"""Numbers as people write them."""

import numpy as np
import pytest

NAN = np.nan


@pytest.fixture
def column(read):
    def column(cells, **reading):
        rows = (f"s{at}\t{cell}\t{7 * at % 5}" for at, cell in enumerate(cells))
        return read(["name\tx\ty", *rows], **reading)

    return column


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "12", "1,234,567"], [1234.5, 12, 1234567]),
        (["1.234,5", "0,5", "2.000"], [1234.5, 0.5, 2000]),
        (["1 234,5", "2\u202f000", "3"], [1234.5, 2000, 3]),
        (["1'234.5", "12,34,567", ".5"], [1234.5, 1234567, 0.5]),
        (["12%", "7.5 %", "-1%"], [12, 7.5, -1]),
        (["$1,200.50", "-$3", "($4.00)"], [1200.5, -3, -4]),
        (["3,5 €", "12 €", "7"], [3.5, 12, 7]),
        (["3.5 kg", "12kg", "7 kg"], [3.5, 12, 7]),
        (["−3.5", "12-", "(7)"], [-3.5, -12, -7]),
        (["１２．５", "－３", "4"], [12.5, -3, 4]),
        (["1.5E+03", "1.5D-02", "2e3"], [1500, 0.015, 2000]),
        (["<0.005", "0.2", "> 10"], [0.0025, 0.2, 10]),
    ],
)
def test_notations(column, cells, values):
    np.testing.assert_allclose(column(cells).values("x"), values)


@pytest.mark.parametrize("mark", ["", "NA", "n/a", "?", "-", "...", ".", "null", "None"])
def test_missing_marks_are_quiet(column, mark):
    table = column(["1.5", mark, "2.5", mark, mark])
    np.testing.assert_equal(table.values("x"), [1.5, NAN, 2.5, NAN, NAN])
    assert table.notes == ()


@pytest.mark.parametrize(
    "odd", ["#DIV/0!", "inf", "-inf", "2o.4", "broken", "1.2.3", "12 kg", "-999", "9999", "TRUE"]
)
def test_an_odd_cell_is_missing_and_named(column, odd):
    table = column(["21.5", "20.25", odd, "19.5", "23", "22"])
    np.testing.assert_equal(table.values("x"), [21.5, 20.25, NAN, 19.5, 23, 22])
    assert table.original_texts == {"x": {2: odd}}
    assert odd in table.notes[0]


def test_a_typo_is_named_with_its_row(column):
    assert "row 3, line 4" in column(["1", "5", "x3", "4"]).notes[0]


def test_any_far_negative_that_repeats_is_a_code(column):
    assert len(column([3, -200, 8, -200, 5, -200, 4]).original_texts["x"]) == 3


@pytest.mark.parametrize(
    "cells", [[-100, 0, 100] * 3, [450, 999, 720, 1300], [-99, -60, 40, 85], [99, 95.5, 95.6, 95]]
)
def test_nines_among_their_like_are_numbers(column, cells):
    np.testing.assert_equal(column(cells).values("x"), cells)


@pytest.mark.parametrize(
    "cells",
    [
        ["<18", "18-65", ">65"],
        ["1a", "2a", "3b"],
        ["1-Jan", "2-Jan", "3-Jan"],
        ["True", "False", "True"],
        ["007", "012", "345"],
    ],
)
def test_text_stays_as_written(column, cells):
    assert column(cells).texts["x"].tolist() == cells


def test_mixed_units_are_text_and_said(column):
    table = column([f"{at}.5 {'kg' if at % 3 else 'g'}" for at in range(12)])
    assert "x" in table.texts
    assert "units" in table.notes[0]


def test_an_ambiguous_mark_is_said_and_can_be_set(column):
    cells = ["1,234", "12", "5,678"]
    assert "decimals or thousands" in column(cells).notes[0]
    np.testing.assert_equal(column(cells).values("x"), [1234, 12, 5678])
    np.testing.assert_equal(column(cells, decimal=",").values("x"), [1.234, 12, 5.678])


def test_always_three_decimals_or_none_are_thousands(read):
    table = read(["a;b", *(f"{at}.250;{at}00" for at in range(1, 10)), "980;5"])
    assert table.values("a")[0] == 1250


def test_flagged_numbers_do_not_turn_a_column_to_text(column):
    table = column(["1.5", "2.5 p", "3", "4.1 p", "8", "2.2 p", "7"])
    assert table.values("x").tolist() == [1.5, 2.5, 3, 4.1, 8, 2.2, 7] and "flag" in table.notes[0]


def test_each_column_may_have_its_own_decimal_mark(read):
    table = read(["a,b,c", '"1,5","7,25",0.25', '"2,25",8,1.5', '3,"9,5",2.125'])
    np.testing.assert_equal(table.numbers, [[1.5, 7.25, 0.25], [2.25, 8, 1.5], [3, 9.5, 2.125]])


def test_none_is_a_level_but_na_is_not(column):
    table = column(["None", "low", "NA", "low", "None"])
    assert table.categories("x").levels == ("low", "None")
