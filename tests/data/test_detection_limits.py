"""Cells below a detection limit are low values."""

import numpy as np
import pandas as pd
import pytest

from pcaview.data.table import Role

LEAD = [4, 6, 8.5, 12, 5, 7, 9, 20]
ZINC = [41, 25, 33, 52, 38, 47, 29, 36, 44, 31]


def said(table, words):
    return any(words in note for note in table.notes)


def sheet(lead, *, above=(), under=(), foot=(), names="site;lead;zinc"):
    rows = [f"s{at};{a};{b}" for at, (a, b) in enumerate(zip(lead, ZINC, strict=True))]
    return [*above, names, *under, *rows, *foot]


def transposed(lines):
    return [";".join(cells) for cells in zip(*(line.split(";") for line in lines), strict=True)]


@pytest.mark.parametrize(
    "mark",
    [
        *("<LOD", "< loq", "BDL", "b.d.l.", "<DL", "BLQ", "<", "below detection limit", "Tr"),
        *("not detected", "Non-detect", "<NWG", "n.n.", "non détecté", "<ПО", "未检出", "<LOD*"),
    ],
)
def test_a_mark_is_half_the_lowest_detected_value(read, mark):
    table = read(sheet([mark, mark, *LEAD]))
    assert table.values("lead").tolist() == [2, 2, *LEAD]
    assert table.original_texts == {"lead": {0: mark, 1: mark}}
    assert len(table.notes) == 1 and said(table, mark) and said(table, "2 in “lead”")


@pytest.mark.parametrize("label", ["LOD", "Detection limit (mg/L)", "Nachweisgrenze", "LoQ", "DL"])
@pytest.mark.parametrize("place", ["above", "under", "foot"])
@pytest.mark.parametrize("limit", ["0.5", "<0.5"])
@pytest.mark.parametrize("mark", ["<LOD", "n.d."])
def test_a_row_of_limits_gives_the_limit(read, label, place, limit, mark):
    table = read(sheet([mark, mark, *LEAD], **{place: [f"{label};{limit};2"]}))
    assert table.values("lead").tolist() == [0.25, 0.25, *LEAD]


def test_each_mark_has_its_own_limit(read):
    table = read(sheet(["<LOD", "<LOQ", *LEAD], under=["LOD;1;1", "LOQ;3;3"]))
    assert table.values("lead")[:2].tolist() == [0.5, 1.5]


@pytest.mark.parametrize("cell", ["<0.5", "ND (0.5)", "<LOD (0.5)", "ND<0.5"])
@pytest.mark.parametrize("mark", ["BDL", "ND"])
def test_other_cells_give_the_limit(read, cell, mark):
    assert read(sheet([mark, cell, *LEAD])).values("lead")[:2].tolist() == [0.25, 0.25]


@pytest.mark.parametrize("lowest", [0, -3])
def test_a_mark_is_never_above_a_measured_value(read, lowest):
    assert read(sheet(["<LOD", lowest, *LEAD])).values("lead")[0] == lowest
    assert read(sheet([f"<{lowest}", 1, *LEAD])).values("lead")[0] == lowest


def test_a_missing_code_is_not_the_lowest_value(read):
    np.testing.assert_equal(read(sheet(["<LOD", -999, *LEAD])).values("lead")[:2], [2, np.nan])


@pytest.mark.parametrize(("foot", "value"), [([], 2), (["LOD;1;2"], 0.5), (["DL;1;2"], 0.5)])
def test_in_a_transposed_table_the_limit_is_the_rows(read, foot, value):
    lines = sheet(["<LOD", "BDL", *LEAD], foot=foot)
    table = read([*transposed(lines), "tin" + ";0.1" * (10 + len(foot))], transpose=True)
    assert table.values("lead").tolist() == [value, value, *LEAD]


def test_a_column_that_is_mostly_undetected_is_kept_with_a_warning(read):
    table = read(sheet(["BDL"] * 7 + ["lost", 3, 5]))
    np.testing.assert_equal(table.values("lead"), [1.5] * 7 + [np.nan, 3, 5])
    assert said(table, "Most cells of “lead”")


@pytest.mark.parametrize("cells", [["BDL"] * 10, ["<0.1", "<0.2"] * 5])
def test_a_column_that_is_never_detected_is_not_fitted(read, cells):
    table = read(sheet(cells))
    assert table.roles["lead"] is Role.EXTRA and said(table, "all of them")


def test_clean_sites_after_a_blank_row_are_still_rows(read):
    rows = [f"s{at},{at + 2},{9 - at},{at % 3 + 1}" for at in range(6)]
    table = read(["site,a,b,c", *rows, "", "t1,BDL,BDL,BDL", "t2,BDL,2,BDL"])
    assert table.values("a").tolist()[-2:] == [1, 1]


@pytest.mark.parametrize("legend", ["BDL;below detection limit", ";<LOD = not detected"])
def test_a_legend_is_no_sample(read, legend):
    assert read(sheet(["BDL", 3, *LEAD], foot=["", legend])).rows == 10


@pytest.mark.parametrize("row", ["t;>LOQ;40", "t;LOD;40", "MDL-2;9;40", ">LOQ;9;40"])
def test_a_row_that_only_mentions_a_limit_is_data(read, row):
    assert read(sheet(["BDL", 3, *LEAD], under=[row], foot=[row])).rows == 12


def test_a_sample_named_like_a_limit_is_data(read):
    assert read(sheet([3, 3, *LEAD], foot=["Lod;9;40"])).rows == 11
    assert read(sheet(["BDL", 3, *LEAD], foot=["DL;9;40"])).rows == 11


def test_a_flag_for_undetected_gives_half_its_number(read):
    assert read(sheet(["0.5 U", "<0.5 U", *LEAD])).values("lead")[:2].tolist() == [0.25, 0.25]
    assert read(sheet([f"{at} U" for at in ZINC])).values("lead").tolist() == ZINC


def test_marks_may_be_names_of_columns_or_groups(read):
    table = read(sheet(["TR", "BD"] * 5, names="ND;NN;TR"))
    assert table.names == ("ND", "NN", "TR") and table.group == "NN" and not table.notes


def test_marks_in_a_column_of_text_are_names(read):
    table = read(sheet(["ND", "SD", "TR", "ND", "SD"] * 2))
    assert table.categories("lead").levels == ("ND", "SD", "TR") and not table.notes


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("low", [True, False])
def test_related_columns_tell_what_nd_means(read, seed, low):
    random = np.random.default_rng(seed)
    values = np.exp(random.normal(size=(80, 1)) + 0.5 * random.normal(size=(80, 4))).round(3)
    marked = values < np.quantile(values, 0.2) if low else random.random(values.shape) < 0.2
    marked[:, 3] = False
    dataframe = pd.DataFrame(values, columns=[*"abcd"]).astype(object).mask(marked, "n.d.")
    table = read(dataframe.to_csv(index=False))
    expected = np.where(marked, np.inf, values).min(axis=0) / 2 if low else np.nan
    np.testing.assert_allclose(table.numbers, np.where(marked, expected, values))
    assert said(table, "read as “not detected”" if low else "read as “no data”")


@pytest.mark.parametrize(
    ("names", "value"),
    [("site;Pb;Zn", 2), ("site;a (µg/L);b", 2), ("site;a_ppm;b", 2), ("pays;PIB;dette", np.nan)],
)
def test_without_related_columns_the_names_tell_what_nd_means(read, names, value):
    table = read(sheet(["ND", "n.d.", *LEAD], names=names))
    np.testing.assert_equal(table.numbers[:2, 0], value)
    assert said(table, "“ND” and “n.d.”")


@pytest.mark.parametrize("values", [np.linspace(6.5, 8, 9), np.linspace(-4, 12, 9)])
def test_a_ph_or_a_temperature_is_never_undetected(read, values):
    assert np.isnan(read(sheet(["n.d.", *values], names="site;x;Zn (mg/L)")).values("x")[0])


def test_a_row_with_nd_in_every_column_was_not_analysed(read):
    table = read(sheet(["n.d.", "n.d.", *LEAD], names="site;Pb;Zn", foot=["t;n.d.;n.d."]))
    np.testing.assert_equal(table.numbers[[0, -1]], [[2, 41], [np.nan, np.nan]])


@pytest.mark.parametrize(
    ("mark", "value"),
    [
        *((mark, 0.4) for mark in ["< 0.8 mg/L", "<0.8µg/kg", "ND (0.8 mg/L)", "less than 0.8"]),
        *((mark, 0.4) for mark in ["Below 0.8 mg/L", "kleiner als 0.8"]),
        *((mark, 2) for mark in ["LOD", "loq", "MDL", "u.d."]),
        ("more than 50", 50),
    ],
)
def test_a_limit_may_have_a_unit_or_be_in_words(read, mark, value):
    table = read(sheet([mark, mark, *LEAD]))
    assert table.values("lead").tolist() == [value, value, *LEAD]
    assert len(table.notes) == 1 and said(table, mark)


@pytest.mark.parametrize("mark", ["LOD", "less than 4", "< 4 mg/L"])
def test_a_first_row_of_such_limits_is_data(read, mark):
    rows = [f"{a};{b}" for a, b in zip(LEAD, LEAD[::-1], strict=True)]
    table = read(["lead;zinc", *[f"{mark};{mark}"] * 2, *rows])
    assert table.values("lead").tolist() == [2, 2, *LEAD]


def test_limits_in_different_units_are_not_compared(read):
    table = read(sheet(["<0.8 mg/L", "<800 ug/L", *LEAD]))
    assert np.isnan(table.values("lead")[:2]).all() and said(table, "read as a missing value")


def test_words_for_limits_may_name_groups_and_columns(read):
    table = read(sheet(["under 18", "over 18"] * 5, names="site;Under 5;LOD"))
    assert table.roles["Under 5"] is Role.GROUP and table.values("LOD").tolist() == ZINC


def test_a_row_of_limits_under_sample_numbers(read):
    lines = sheet(["LOD", "LOD", *LEAD], foot=["LOD;0.5;2"], names="id;lead;zinc")
    table = read([line.removeprefix("s") for line in lines])
    assert table.values("lead").tolist() == [0.25, 0.25, *LEAD]
