"""Headers, summary rows and blocks that are easy to misread."""

import numpy as np
import pytest

from pcaview.runtime.errors import UserError


def line(label, values):
    return ",".join([label, *(f"{value:.2f}" for value in values)])


def test_a_comment_is_not_the_header(read, tidy):
    tidy.check(read(["# probe 3, offset", "# checked: yes, twice", *tidy.lines("  ")]))
    tidy.check(read(["# " + tidy.lines(" ")[0], "cm cm g", *tidy.lines(" ", header=False)]))


def test_one_name_over_several_columns(read, tidy):
    rows = [f"{row},{'ns'[at % 2]}" for at, row in enumerate(tidy.lines(labelled=True)[1:])]
    tidy.check(read(["name,Rank,,,region", *rows]), ["Rank 1", "Rank 2", "Rank 3"])


def test_a_survey_header_of_two_rows(read, tidy):
    rows = [f"{row},{'ns'[at % 2]}" for at, row in enumerate(tidy.lines(labelled=True)[1:])]
    table = read(["name,Rate,,,region", ",tea,milk,jam,Response", *rows])
    tidy.check(table, ["Rate tea", "Rate milk", "Rate jam"])


def test_group_statistics_at_the_foot(read, tidy):
    groups = {"north": tidy.values[::2], "south": tidy.values[1::2]}
    rows = [line(f"{[*groups][at % 2]} {at}", row) for at, row in enumerate(tidy.values)]
    foot = [line(f"Mean {name}", values.mean(0)) for name, values in groups.items()]
    foot += [line(f"{name} SD", values.std(0, ddof=1)) for name, values in groups.items()]
    tidy.check(read(["name,length,width,mass", *rows, *foot]))
    assert read(["name,length,width,mass", *rows, "Mean north,1,2,3"]).rows == 13


def test_summary_rows_without_a_label(read, tidy):
    header, *rows = tidy.lines(labelled=True)
    first, second = (line("", part.mean(0)) for part in np.split(tidy.values, 2))
    tidy.check(read([header, *rows[:6], first, *rows[6:], second]))
    tidy.check(read([*tidy.lines(), line("", tidy.values.mean(0))[1:]]))


@pytest.mark.parametrize("category", ["n", "Average", "all"])
def test_a_category_that_is_named_like_a_statistic(read, tidy, category):
    rows = [line(category if at > 5 else "y", row) for at, row in enumerate(tidy.values)]
    tidy.check(read(["answer,length,width,mass", *rows]))


@pytest.mark.parametrize("label", ["", "name,"])
@pytest.mark.parametrize("names", ["400,410,420", "0.5,1,2", "2019,2020,mass"])
def test_a_repeated_header_of_numbers(read, tidy, label, names):
    rows = tidy.lines(labelled=bool(label))[1:]
    table = read([label + names, *rows[:6], label + names, *rows[6:]])
    tidy.check(table, names.split(","))


def test_one_column_of_decimal_commas_is_not_two_columns(read, tidy):
    for lines in (
        ["mass", *(f"{row[2]:.2f}".replace(".", ",") for row in tidy.values)],
        ["name,legs,mass", *(f"s{at},{at % 5},{at + 20},{at * 7}" for at in range(12))],
    ):
        with pytest.raises(UserError, match="decimal"):
            read(lines)


def test_blocks_side_by_side_under_titles(read, tidy):
    header, *rows = tidy.lines()
    pairs = [f"{left},,{right}" for left, right in zip(rows[:6], rows[6:], strict=True)]
    lines = ["Control,,,,Treated,,", f"{header},,{header}", *pairs]
    table = read(lines)
    tidy.check(table)
    assert table.texts["Block"].tolist() == ["Control"] * 6 + ["Treated"] * 6
    assert read(lines, sheet="Blocks side by side").numbers.shape == (6, 6)


@pytest.mark.parametrize("mangled_first", [True, False])
def test_a_join_survives_the_names_that_r_makes(read, tidy, mangled_first):
    plain, mangled = ([form.format(at) for at in range(12)] for form in ("{}-cold a", "X{}.cold.a"))
    ours, theirs = (mangled, plain) if mangled_first else (plain, mangled)
    sheet = ["id,diet", *(f"{name},{'ab'[at % 2]}" for at, name in enumerate(theirs))]
    table = read(["name,length,width,mass", *map(line, ours, tidy.values)], joined=sheet)
    assert "".join(table.texts["diet"]) == "ab" * 6 and not table.notes
