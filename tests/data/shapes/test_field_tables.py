"""Layouts that are common in public data: hierarchies, panels, coordinates and designs."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaview.data.source import Source
from pcaview.data.table import Role
from pcaview.model.document import Document
from pcaview.model.findings import findings
from pcaview.model.snapshot import resolve
from pcaview.runtime.errors import UserError
from tests.data.test_lab_sheets import workbook
from tests.model.made_kinds import opened

MEASURED = ["mass", "length", "width", "depth"]


def measured(rows=24):
    return pd.DataFrame(np.random.default_rng(0).normal(50, 5, (rows, 4)).round(2), None, MEASURED)


def features(table):
    return [name for name in table.names if table.roles[name] is Role.FEATURE]


def csv(frame):
    return frame.to_csv(index=False)


def panel():
    index = pd.MultiIndex.from_product([[f"Land {c}" for c in "ABCDEFGHIJ"], range(2001, 2007)])
    frame = index.to_frame(False, ["Area", "Year"])
    return frame.assign(Value=np.random.default_rng(0).normal(50, 5, 60).round(2))


@pytest.mark.parametrize("by_column", [True, False])
def test_one_rank_of_a_hierarchy_is_used(read, by_column):
    index = pd.MultiIndex.from_product([["k__A"], ["g__a", "g__b", "g__c"], [*"stuvwxyz"]])
    species = pd.DataFrame(100 * np.random.default_rng(0).dirichlet(np.ones(24), 8).T, index)
    parts = [species.groupby(level=[*range(depth)]).sum() for depth in (1, 2, 3)]
    frame = pd.concat([flat(it) for it in parts])
    frame = frame.add_prefix("sample ")
    text = (frame if by_column else frame.T).to_csv()
    assert_allclose(read(text).numbers, species.T)
    assert len(read(text, sheet="Rank 2").positions) == 3
    assert len(read(text, sheet="As in the file").positions) == 28


def flat(frame):
    return frame.set_axis(frame.index.to_frame().agg("|".join, axis=1).tolist())


@pytest.mark.parametrize(
    ("pair", "centre", "kept"),
    [
        (["Site Latitude", "Site Longitude"], 40, False),
        (["Easting", "Northing"], 4000, False),
        (["x", "y"], 300_000, False),
        (["x", "y"], 40, True),
        (["long jump", "high jump"], 40, True),
    ],
)
def test_coordinates_are_supplementary(read, pair, centre, kept):
    frame = measured()
    frame[pair] = np.random.default_rng(1).normal(centre, 3, (24, 2))
    assert features(read(csv(frame))) == MEASURED + pair * kept


def test_balanced_factors_before_the_measurements_are_groups(read):
    design = pd.DataFrame({"sitting": np.repeat([1, 2], 12), "place": np.tile([3, 1, 4, 2], 6)})
    assert features(read(csv(design.join(measured())))) == MEASURED
    by_chance = pd.DataFrame({"smoker": np.random.default_rng(0).permutation([0, 1] * 12)})
    assert features(read(csv(by_chance.join(measured())))) == ["smoker", *MEASURED]


def test_a_survey_export_keeps_its_first_header_and_loses_its_records(read):
    records = pd.DataFrame({"Progress": [100, 40, 100] * 8, "Finished": [1, 0, 1] * 8})
    frame = measured().join(records).assign(Duration=np.arange(24) ** 2)
    lines = csv(frame).splitlines()
    lines.insert(1, ",".join(f"{{'key': 'k{at}'}}" for at in range(7)))
    assert features(read(lines)) == MEASURED


def test_an_incomplete_panel_with_flags_is_pivoted(read):
    frame = panel().assign(Level=7, **{"Flag Description": ["official"] * 59 + ["estimated"]})
    table = read(csv(frame.drop(range(0, 60, 7))))
    assert table.rows == 10 and sorted(features(table)) == [*map(str, range(2001, 2007))]


def test_indicators_by_year_are_transposed_and_countries_are_not(read):
    frame = measured() * [1, 10, 1e3, 1e6]
    frame = frame.set_axis(MEASURED, axis=1).set_axis(range(1990, 2014)).T
    assert features(read(frame.rename_axis("Series Name").to_csv())) == MEASURED
    assert read(frame.rename_axis("Country").to_csv()).rows == 4


def test_no_transpose_switches_off_pivoting(read):
    assert read(csv(panel()), transpose=False).rows == 60
    assert read(csv(panel()), transpose=False, sheet="Pivoted").rows == 10


def test_transposing_twice_keeps_a_pivot():
    once = resolve(resolve(Document.of(Source(pasted=csv(panel())))).transposed())
    assert (once.table.rows, resolve(once.transposed()).table.rows) == (6, 10)


def test_text_alone_cannot_be_transposed(read):
    with pytest.raises(UserError, match="no columns of numbers"):
        read(["a,b,c", *["yes,no,yes", "no,no,yes"] * 5], transpose=True)


def test_relative_abundances_without_their_remainder_are_compositions():
    parts = pd.DataFrame(100 * np.random.default_rng(0).dirichlet(np.ones(40), 30))
    assert opened(parts.iloc[:, 2:].add_prefix("taxon ")).analysis.recipe.kind == "compositions"


def test_a_header_of_numbers_between_columns_of_flags(read):
    rng = np.random.default_rng(0)
    values = rng.lognormal(5, 2, (120, 1)) + rng.normal(0, 30, (120, 6))
    lines = [",".join(["Gene", *(f"{number},call" for number in (1, 2, 9, 4, 7, 30))])]
    for at, row in enumerate(values):
        lines.append(",".join([f"g{at}", *(f"{it:.0f},{'AP'[int(it > 150)]}" for it in row)]))
    table = read(lines)
    assert table.rows == 6 and len(features(table)) == 120


@pytest.mark.parametrize(
    "first", [[y * 100 + m for y in (1999, 2000) for m in range(1, 13)], np.arange(24) * 0.25]
)
def test_months_and_equal_steps_are_not_features(read, first):
    assert features(read(csv(pd.DataFrame({"X1": first}).join(measured())))) == MEASURED


@pytest.mark.parametrize("code", ["1S", "5+", "more", "5more", "5 or more", "5 and over"])
def test_numbers_beside_codes_with_letters_are_groups(read, code):
    table = read(csv(measured().assign(reach=[code, "2", "3", "4"] * 6)))
    assert table.roles["reach"] is Role.GROUP and not table.notes


def test_a_row_with_only_open_ended_levels_is_no_remark(read):
    levels = {
        "rooms": ["1", "2", "3", "4 or more"] * 6,
        "children": ["0", "1", "more"] * 8,
        "home": ["flat", "house"] * 12,
    }
    table = read(csv(pd.DataFrame(levels)))
    assert table.rows == 24 and set(table.roles.values()) == {Role.GROUP}


def answers(words):
    items = pd.DataFrame(np.random.default_rng(0).choice(words, (60, 8))).add_prefix("item ")
    return opened(items.join(measured(60)[["mass", "length"]]))


def test_less_and_crucial_have_their_places_on_a_scale():
    words = ["not important", "less important", "neutral", "important", "crucial"]
    assert answers(words).analysis.recipe.rating_scores == {w: at for at, w in enumerate(words, 1)}


def test_a_table_of_mostly_unknown_words_is_offered_as_categories():
    texts = [it.text for it in findings(answers(["red", "amber", "green"])) if it.fix]
    assert any("may hold categories" in text for text in texts)


@pytest.mark.parametrize("calls", [["B", "H", "D", "U"], ["AA", "AG", "GG", "--"]])
def test_genotypes_in_letters_are_scored_and_transposed(read, calls):
    codes = np.random.default_rng(0).choice(4, (40, 30), p=[0.8, 0.1, 0.05, 0.05])
    frame = pd.DataFrame(np.take(calls, codes)).add_prefix("line ")
    frame.insert(0, "position", np.arange(40) ** 2)
    table = read(frame.rename(lambda at: f"m{at}").rename_axis("Locus").to_csv())
    assert_allclose(table.numbers, np.take([0, 1, 2, np.nan], codes).T)


@pytest.mark.parametrize("counts", [True, False])
def test_a_last_column_unlike_the_many_others_describes_the_samples(read, counts):
    rng = np.random.default_rng(0)
    whole, continuous = rng.poisson(0.7, (30, 60)), rng.normal(7, 1, (30, 60))
    block, last = (whole, continuous) if counts else (continuous, whole)
    table = read(csv(pd.DataFrame(block).add_prefix("v").assign(last=last[:, 0])))
    assert features(table) == [f"v{at}" for at in range(60)]


def test_blank_counts_of_taxa_are_zero(read):
    frame = panel().set_axis(["site", "family", "beetle_count"], axis=1)
    frame = frame.assign(
        family="F" + frame["family"].astype(str), beetle_count=[3, None, 5, 3] * 15
    )
    table = read(csv(frame.drop(range(0, 60, 7))))
    assert table.numbers.shape == (10, 6) and set(table.numbers.ravel()) == {0, 3, 5}


def test_a_dimension_of_one_indicator_joins_its_name_and_errors_are_not_the_default(read):
    frame = panel().assign(Indicator=[*"abcdee"] * 10, Age=(["any"] * 4 + ["young", "old"]) * 10)
    frame = frame.drop(columns="Year")
    table = read(csv(pd.concat([frame.assign(Stat="SE"), frame.assign(Stat="Estimate")])))
    assert table.reading.sheet == "Stat = Estimate" and table.numbers.shape == (10, 6)
    assert features(table)[-2:] == ["e, young", "e, old"]


def test_an_item_with_few_answers_among_the_others_is_a_rating():
    items = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (60, 9))).add_prefix("q")
    items[["q0", "q4"]] = items[["q0", "q4"]].clip(upper=2)
    assert list(opened(items).features) == [f"q{at}" for at in range(1, 9)]


def test_a_measurement_beside_categories_is_not_left_out_silently():
    words = pd.DataFrame(np.random.default_rng(0).choice([*"xyz"], (60, 3))).add_prefix("c")
    snapshot = opened(words.join(measured(60)["mass"]))
    [found] = (it for it in findings(snapshot) if "long format" in it.text)
    assert "mass" in resolve(found.fix.apply(snapshot.document)).features


def test_a_year_that_follows_from_the_sample_does_not_divide_a_long_table(read):
    frame = panel().assign(Indicator=[*"abcdef"] * 10, Year=np.repeat([2001, 2002], 30))
    assert read(csv(pd.concat([frame, frame.head(1).assign(Year=2002)]))).rows == 10


def test_frequencies_are_scored_in_order():
    words = ["never", "less than once a month", "once every few weeks", "weekly"]
    words += ["2-3 times a week", "daily", "multiple times a day"]
    assert answers(words).analysis.recipe.rating_scores == {w: at for at, w in enumerate(words, 1)}


def test_a_name_that_ends_in_id(read):
    whole = np.random.default_rng(0).permutation(900)[:24]
    table = read(csv(measured().assign(studyid=whole, lipid=whole[::-1])))
    assert features(table) == [*MEASURED, "lipid"]


def test_summary_rows_are_found_among_the_genes(read):
    genes = [f"unassigned_gene_{at}" for at in range(60)]
    frame = pd.DataFrame(np.random.default_rng(0).poisson(50, (61, 4))).add_prefix("sample ")
    frame.index = pd.Index([*genes[:30], "__no_feature", *genes[30:]], name="gene")
    assert features(read(frame.to_csv())) == genes


@pytest.mark.parametrize(("rows", "sheet"), [(400, "Data"), (40, "Means")])
def test_a_far_larger_sheet_is_opened(read, rows, sheet):
    book = workbook(Means=csv(measured(4)).splitlines(), Data=csv(measured(rows)).splitlines())
    assert read(book).reading.sheet == sheet


def test_the_points_of_a_raster_are_coordinates(read):
    y, x = np.divmod(np.arange(80), 10)
    assert features(read(csv(measured(80).assign(x=x * 4.1, y=y * 11)))) == MEASURED


def test_a_few_proteins_with_several_quantities_are_transposed(read):
    columns = [
        f"{it} {s}" for it in ("Peptides", "Intensity", "iBAQ") for s in ("a", "b", "c", "d")
    ]
    frame = pd.DataFrame(np.random.default_rng(0).lognormal(9, 1, (8, 12)), [*"STUVWXYZ"], columns)
    assert read(frame.rename_axis("Protein IDs").to_csv()).numbers.shape == (4, 8)


def test_a_numbered_level_of_pathways_is_transposed(read):
    frame = measured().set_axis(["gut1", "gut2", "skin1", "skin2"], axis=1)
    assert read(frame.rename("path {}".format).rename_axis("PathwayL2").to_csv()).rows == 4


def test_education_beside_numbered_items_describes_the_respondent():
    items = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (60, 9))).add_prefix("q")
    assert "education" not in opened(items.rename(columns={"q8": "education"})).features
