"""Which columns enter the fit."""

import numpy as np
import pytest

from pcaview.data.examples import EXAMPLES
from pcaview.data.load import load
from pcaview.data.source import Source
from pcaview.data.table import Role

RANDOM = np.random.default_rng(1)
ROWS = 40
MEASURED = RANDOM.normal(50, 9, (ROWS, 3)).round(1)
FEW = RANDOM.integers(1, 4, ROWS)
MANY = RANDOM.choice(900_000, ROWS, replace=False) + 100_000


def lines(*columns):
    return [",".join(map(str, row)) for row in zip(*columns, strict=True)]


@pytest.mark.parametrize("name", EXAMPLES)
def test_samples(name):
    table, sample = load(Source(example=name)), EXAMPLES[name]
    assert (table.title, table.rows) == (sample.title, sample.rows)
    assert table.notes == load(Source(sample.path)).notes
    assert all("codes for groups" in note for note in table.notes)
    assert list(table.roles.values()).count(Role.FEATURE) == sample.features
    assert len(table.reasons) == len(table.names) - sample.features


@pytest.mark.parametrize(("name", "group"), [("digits", "digit"), ("penguins", "species")])
def test_a_samples_group(name, group):
    assert load(Source(example=name)).group == group


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        ("anything", range(1, ROWS + 1), Role.LABEL),
        ("PatientID", MANY, Role.LABEL),
        ("sample no.", MANY, Role.LABEL),
        ("Patient study number", MANY, Role.LABEL),
        ("when", [f"2024-03-{1 + at % 28:02}" for at in range(ROWS)], Role.LABEL),
        ("seen", [20240301 + at * 3 % 28 for at in range(ROWS)], Role.EXTRA),
        ("time", 1_700_000_000 + MANY, Role.EXTRA),
        ("class", FEW, Role.GROUP),
        ("site_code", FEW, Role.GROUP),
        ("Year", 2000 + FEW, Role.GROUP),
        ("Total", MEASURED.sum(axis=1).round(1), Role.EXTRA),
        ("everything", MEASURED.sum(axis=1).round(1), Role.EXTRA),
        ("average", MEASURED[:, 1:].mean(axis=1).round(1), Role.EXTRA),
        ("total phenols", MANY / 1e4, Role.FEATURE),
        ("rating", FEW, Role.FEATURE),
        ("visits per year", FEW, Role.FEATURE),
        ("number of rooms", FEW, Role.FEATURE),
        ("rs1234", FEW - 1, Role.FEATURE),
        ("reaction time", MANY / 1e3, Role.FEATURE),
        ("area", sorted(MANY), Role.FEATURE),
        ("lipid", MANY, Role.FEATURE),
        ("dose", [0] * ROWS, Role.FEATURE),
        ("empty", [""] * ROWS, Role.FEATURE),
    ],
)
def test_a_columns_role(read, name, values, role):
    table = read([f"a,b,c,{name}", *lines(*MEASURED.T, values)])
    assert list(table.roles.values()) == [Role.FEATURE] * 3 + [role]


@pytest.mark.parametrize(
    "name",
    [
        "Cigarettes/day",
        "cups a day",
        "drinks_day",
        "Zigaretten pro Jahr",
        "visitas/año",
        "Falls last year",
        "sleep hour",
        "Overall condition",
        "roof condition",
        "HealthStatus",
        "I feel tired during the day",
        "I enjoy my class",
        "People here are kind",
        "Satisfaction with treatment",
        "Distance to site",
        "Trees/block",
        "native species",
        "Lines of code",
        "Customer satisfaction index",
    ],
)
def test_a_last_word_does_not_make_a_measurement_a_code(read, name):
    values = np.random.default_rng(2).integers(1, 6, ROWS)
    assert read([f"a,b,c,{name}", *lines(*MEASURED.T, values)]).roles[name] is Role.FEATURE


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, FEW * 2 + FEW[::-1]) for name in ("soil type", "Age group", "condition", "day")),
        *((name, FEW * 2 + FEW[::-1]) for name in ("Marital status", "sampling month")),
        ("site/block", FEW),
        ("Type de site", FEW),
        ("Type of treatment", FEW * 2 + FEW[::-1]),
        ("Vintage year", 1990 + FEW),
        ("light condition", FEW),
        ("light condition", np.arange(ROWS) % 5),
        ("fertiliser treatment", sorted(FEW * 2 + FEW[::-1])),
    ],
)
def test_a_class_may_have_a_name_of_two_words(read, name, values):
    assert read([f"a,b,c,{name}", *lines(*MEASURED.T, values)]).roles[name] is Role.GROUP


def test_without_a_header_the_ends_are_suspect(read):
    table = read(lines(MANY, *MEASURED.T, FEW))
    assert list(table.roles.values()) == [Role.LABEL, *[Role.FEATURE] * 3, Role.GROUP]
    assert "Column 1" in table.positions


def test_without_a_header_ratings_stay_in(read):
    assert set(read(lines(FEW, FEW[::-1], np.roll(FEW, 1))).roles.values()) == {Role.FEATURE}


def test_the_best_label_comes_first(read):
    names = [f"bird {at}" for at in range(ROWS)]
    table = read([",name,a,b,c", *lines(range(ROWS), names, *MEASURED.T)])
    assert next(name for name in table.names if table.roles[name] is Role.LABEL) == "name"


def test_the_group_is_the_one_named_like_a_class(read):
    assert read(["side,a,b,c,class", *lines("LR" * 20, *MEASURED.T, FEW)]).group == "class"


def test_categories_are_in_natural_order(read):
    table = read(["plot,x,y", "Plot 10,10,1.5", "plot 2,2,2.5", ",,3.1", "plot 2,2,0.2"])
    for name, levels in (("plot", ("plot 2", "Plot 10")), ("x", ("2", "10"))):
        categories = table.categories(name)
        assert (categories.levels, categories.codes.tolist()) == (levels, [1, 0, -1, 0])


def test_a_column_that_is_taken_for_class_codes_is_named_in_a_note(read, tidy):
    header, *rows = tidy.lines()
    table = read([f"{header},Condition", *(f"{row},{at % 4}" for at, row in enumerate(rows))])
    tidy.check(table)
    assert "“Condition” seem to be codes" in table.notes[0]
