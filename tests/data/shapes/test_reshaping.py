"""Long tables, stacked tables, mixed units, matrices and the columns beside the measurements."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaview.data.table import Role
from pcaview.export.script.original import original_of
from pcaview.runtime.errors import UserError
from tests.data.test_lab_sheets import workbook

LABELS = [f"s{at}" for at in range(1, 13)]


@pytest.fixture
def wide(tidy):
    return pd.DataFrame(tidy.values, pd.Index(LABELS, name="name"), tidy.names)


@pytest.fixture
def long(wide):
    return wide.reset_index().melt("name")


def csv(frame):
    return frame.to_csv(index=False)


@pytest.mark.parametrize("names", [("name", "variable", "value"), ("plot", "what", "y")])
def test_a_long_table_is_pivoted(read, tidy, long, names):
    text = csv(long.set_axis(names, axis=1))
    table = read(text)
    tidy.check(table)
    assert table.texts[names[0]].tolist() == LABELS and len(table.notes) == 1
    assert table.sheets == ("Pivoted", "As in the file") and table.reading.sheet == "Pivoted"
    assert read(text, sheet="As in the file").rows == 36


def test_what_describes_the_samples_is_kept_and_what_describes_the_values_is_not(read, tidy, long):
    long["diet"] = ["hay", "oats"] * 18
    long["unit"] = np.repeat(["cm", "cm", "kg"], 12)
    long["name"] = np.tile(np.arange(12) * 7 + 100, 3)
    long["lower"] = long["value"] - 1
    table = read(csv(long.rename(columns={"name": "subject id"})))
    tidy.check(table)
    assert table.group == "diet" and table.roles["subject id"] is Role.LABEL
    assert "unit" not in table.names and "“lower”" in table.notes[0]


def test_the_most_complete_slice_is_taken(read, tidy, long):
    men = long.assign(sex="men", value=long["value"] + 1).head(24)
    text = csv(pd.concat([men, long.assign(sex="all")]))
    table = read(text)
    tidy.check(table)
    assert table.sheets == ("sex = all", "sex = men", "Pivoted, all rows", "As in the file")
    assert_allclose(read(text, sheet="sex = men").numbers, tidy.values[:, :2] + 1)
    assert read(text, sheet="Pivoted, all rows").rows == 24


def test_repeated_absent_and_undetected_values(read, tidy, long):
    long["value"] = long["value"].astype(object)
    long.loc[13, "value"] = "<LOD"
    table = read(csv(long.drop(35)) + f"s1,length,{tidy.values[0, 0] + 2}\n")
    assert table.values("length")[0] == pytest.approx(tidy.values[0, 0] + 1)
    assert np.isnan(table.values("mass")[11])
    assert table.values("width")[1] == np.delete(tidy.values[:, 1], 1).min() / 2


def test_spellings_are_merged_before_pivoting(read, tidy, long):
    long.loc[3, "variable"] = "Length"
    tidy.check(read(csv(long)))


def test_species_that_are_not_listed_count_as_zero(read):
    rows = ["a,oak,3", "a,elm,1", "b,oak,4", "b,ash,2", "c,yew,7", "c,oak,5"]
    assert read(["site,species,count", *rows]).values("elm").tolist() == [1, 0, 0]


def test_tables_with_several_measurements_or_replicates_are_not_pivoted(read, long):
    several = long.rename(columns={"variable": "test", "value": "score"}).assign(
        time=long["value"] / 7
    )
    for frame in (several, pd.concat([long, long.assign(value=long["value"] + 1)])):
        assert read(csv(frame)).rows == len(frame)


def test_the_choices_of_a_sheet_stand_beside_the_other_sheets(read, tidy, long):
    book = workbook(
        Long=csv(long.assign(age=np.tile(np.arange(12) % 5, 3))).splitlines(), Wide=tidy.lines()
    )
    table = read(book)
    assert table.sheets == ("Long", "Long: As in the file", "Wide") and table.rows == 12
    assert read(book, sheet="Long: As in the file").rows == 36


def test_a_script_does_not_read_a_reshaped_file_plainly(read, write, tidy, long):
    stacked = ["A", *tidy.lines(labelled=True), "", "B", *tidy.lines(labelled=True)]
    for content in (csv(long), stacked, workbook(Long=csv(long).splitlines())):
        path = write(content)
        path = path.rename(path.with_suffix(".xlsx")) if isinstance(content, bytes) else path
        assert original_of(path, read(content), tidy.names, [], for_r=False) is None


@pytest.mark.parametrize("header", [True, False])
def test_tables_that_repeat_the_labels_are_not_appended(read, tidy, wide, header):
    second = (2 * wide).to_csv(header=header).splitlines()
    lines = ["Spring", *tidy.lines(labelled=True), "", "Autumn", *second]
    lines.insert(5, "")
    table = read(lines)
    tidy.check(table)
    assert table.sheets == ("Spring", "Autumn", "All tables together")
    assert_allclose(read(lines, sheet="Autumn").numbers, 2 * tidy.values)
    assert read(lines, sheet="All tables together").rows == 24


def test_batches_with_new_labels_are_one_table(read, tidy):
    header, *rows = tidy.lines(labelled=True)
    tidy.check(read(["Day 1", header, *rows[:6], "", "Day 2", header, *rows[6:]]))


def test_a_table_with_other_columns_is_offered(read, tidy):
    weather = ["day,rain,wind", *(f"d{at},{at * 1.5},{at * at % 7}" for at in range(5))]
    lines = [*tidy.lines(labelled=True), "", "Weather", *weather, "", *tidy.lines()]
    tidy.check(read(lines))
    table = read(lines, sheet="Weather")
    assert table.names == ("day", "rain", "wind") and table.rows == 5
    tidy.check(read(lines, sheet="Table 3"))


def test_one_unit_is_taken(read, tidy, wide):
    both = pd.concat([wide, wide.head(9) / 1000], keys=["kg", "t"], names=["unit"])
    joined = both.set_axis(pd.Index(map(",".join, both.index), name="unit,name"))
    for text in (both.to_csv(), joined.to_csv(sep="\t")):
        tidy.check(read(text))
        assert read(text, sheet="unit = t").rows == 9
        assert "may only show the unit" in read(text, sheet="As in the file").notes[0]
    wards = pd.concat([wide, wide + 1], keys=["east", "west"], names=["unit"])
    assert read(wards.to_csv()).rows == 24


@pytest.mark.parametrize("name", ["correlation", "covariance"])
@pytest.mark.parametrize("triangle", [False, True])
def test_a_correlation_or_covariance_matrix_is_refused(read, wide, name, triangle):
    matrix = (wide.corr() if name == "correlation" else wide.cov()).round(3)
    text = matrix.where(np.tri(3, dtype=bool) | (not triangle)).to_csv()
    with pytest.raises(UserError, match=name):
        read(text)
    assert name in read(text, transpose=False).notes[0]


def test_a_square_table_is_ordinary(read, wide):
    assert not read(wide.head(3).to_csv()).notes


@pytest.mark.parametrize("form", ["{} Err", "sd_{}", "{} (2σ)", "±", "{}_flag"])
def test_uncertainties_are_not_features(read, tidy, wide, form):
    for at, name in enumerate(tidy.names):
        wide.insert(2 * at + 1, form.format(name), wide[name] / 50, allow_duplicates=True)
    tidy.check(read(wide.to_csv()))


def test_an_error_without_its_value_is_a_feature(read, tidy, wide):
    names = ["mean radius", "radius error", "SD"]
    tidy.check(read(wide.set_axis(names, axis=1).to_csv()), names)


def test_flags_after_numbers(read, tidy):
    lines = tidy.lines(";", labelled=True)
    for at, flag in enumerate([" p", " e", " bp", " (p)"], 1):
        lines[at] += flag
    tidy.check(read(lines))
    assert np.isnan(read([*lines, "s13;1;2;: c"]).values("mass")[-1])


def test_the_columns_before_genotypes_are_not_features(read):
    markers = [f"rs{at}_A" for at in range(25)]
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 3, (12, 25)), columns=markers)
    leading = pd.DataFrame({"animal": LABELS, "sire": [3, 4] * 6, "trait": np.arange(12) / 7})
    table = read(leading.join(frame).to_csv(sep=" ", index=False))
    assert [name for name in table.names if table.roles[name] is Role.FEATURE] == markers
