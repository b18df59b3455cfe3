"""SPSS and Stata files are read as they declare their columns."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from pcaview.data.table import Role
from pcaview.runtime.errors import UserError

ROWS = 120
RANDOM = np.random.default_rng(4)
MEASURED = pd.DataFrame(RANDOM.normal(20, 3, (ROWS, 4)).round(2), columns=[*"abcd"])
TRAIT = RANDOM.normal(size=(ROWS, 1))
ITEMS = pd.DataFrame(
    (3 + TRAIT + 0.7 * RANDOM.normal(size=(ROWS, 3))).round().clip(1, 5), columns=["p", "q", "r"]
)
AGREE = ["strongly disagree", "disagree", "neutral", "agree", "strongly agree"]
FINNISH = ["ei koskaan", "harvoin", "joskus", "usein", "aina"]
SCALE = dict.fromkeys(MEASURED, "scale")
both = pytest.mark.parametrize("kind", ["sav", "dta"])


@pytest.fixture
def saved(tmp_path):
    def saved(kind, columns, labels=None, **declared):
        write = getattr(pyreadstat, f"write_{kind}")
        write(MEASURED.assign(**columns), tmp_path / "t", variable_value_labels=labels, **declared)
        return (tmp_path / "t").read_bytes()

    return saved


def features(table):
    return [name for name in table.names if table.roles[name] is Role.FEATURE]


@both
@pytest.mark.parametrize("words", [[], AGREE, FINNISH])
@pytest.mark.parametrize(
    ("code", "label"),
    [
        (-1, "Don’t know"),
        (-8, "-8. Inapplicable"),
        (0, "IAP"),
        (6, "Prefer not to say"),
        (6, "Not sure"),
        (0, "Undecided"),
        (6, "No opinion"),
        (8, "weiß nicht"),
        (9, "[9] Ne sait pas"),
        (98, "No sabe"),
        (-2, "en osaa sanoa"),
        (99, "ei vastausta"),
    ],
)
def test_a_value_labelled_as_no_answer_is_missing(read, saved, kind, words, code, label):
    marked = np.random.default_rng(0).random(ITEMS.shape) < 0.1
    labels = {name: {**dict(enumerate(words, 1)), code: label} for name in ITEMS}
    table = read(saved(kind, ITEMS.mask(marked, code), labels))
    assert features(table) == [*MEASURED, *ITEMS]
    np.testing.assert_equal(table.numbers[:, 4:], ITEMS.mask(marked).to_numpy())
    assert label in table.notes[0]


@both
@pytest.mark.parametrize(
    ("values", "labels"),
    [
        (range(-2, 3), {-2: "links", 2: "rechts"}),
        (range(-3, 4), {-3: "cold", 0: "neutral", 3: "hot"}),
        (range(1, 6), dict(enumerate([*AGREE[:2], "No opinion", *AGREE[3:]], 1))),
        (range(1, 6), dict(enumerate([*AGREE[:2], "Not sure", *AGREE[3:]], 1))),
        (range(-2, 3), {-2: "against", 0: "Don't know", 2: "for"}),
        (range(1, 6), {1: "Unsure", 5: "Very confident"}),
        ([1, 2, 4, 5, 6, 9], {1: "calm", 9: "tense"}),
        ([18, 25, 31, 40, 99], {99: "99 or older"}),
        ([0, 1, 2, 5, 8, 30], {0: "none"}),
        (range(1, 5), dict(enumerate(["<1", "2", "3", "5 or more"], 1))),
    ],
)
def test_a_labelled_value_on_the_scale_is_a_number(read, saved, kind, values, labels):
    values = np.resize(values, ROWS).astype(float)
    table = read(saved(kind, {"x": values}, {"x": labels}))
    np.testing.assert_equal(table.values("x"), values)


@both
@pytest.mark.parametrize("words", [AGREE, FINNISH, ["calm", "2", "3", "4", "tense"]])
def test_items_with_their_own_labels_are_ratings(read, saved, kind, words):
    labels = {n: dict(enumerate([f"{words[0]} {n}", *words[1:]], 1)) for n in ITEMS}
    table = read(saved(kind, ITEMS, labels))
    np.testing.assert_equal(table.numbers[:, 4:], ITEMS.to_numpy())


def test_a_rating_that_spss_calls_nominal_is_fitted(read, saved):
    labels = {"status": dict(enumerate(AGREE, 1)), "q": {1: "calm", 5: "tense"}}
    measures = SCALE | dict.fromkeys(labels, "nominal")
    data = saved("sav", {"status": ITEMS.p, "q": ITEMS.q}, labels, variable_measure=measures)
    assert features(read(data)) == [*MEASURED, "status", "q"]


@both
@pytest.mark.parametrize("codes", [(1, 2, 3), (40, 250, 826), (1, 2, 99)])
def test_unordered_labels_make_groups(read, saved, kind, codes):
    random = np.random.default_rng(1)
    columns = {name: random.choice([*codes, -1], ROWS).astype(float) for name in ITEMS}
    labels = dict(zip([*codes, -1], ["EU", "NA", "Other", "Refused"], strict=True))
    table = read(saved(kind, columns, dict.fromkeys(columns, labels)))
    assert features(table) == [*MEASURED]
    assert table.categories("q").levels == ("EU", "NA", "Other")
    assert table.reasons["q"] == "a nominal variable"


@pytest.mark.parametrize("labels", [{}, {1: "farm", 2: "shop", 3: "mine", 4: "mill"}])
def test_a_nominal_column_need_not_have_every_label(read, saved, labels):
    measures = SCALE | {"job": "nominal"}
    table = read(saved("sav", {"job": ITEMS.p}, {"job": labels}, variable_measure=measures))
    assert table.roles["job"] is Role.GROUP and len(table.categories("job").levels) == 5


@pytest.mark.parametrize(
    "words", [["low", "medium", "high"], ["No response", "Partial response", "Full response"]]
)
def test_a_lone_factor_is_a_group_with_all_its_levels(read, saved, words):
    table = read(
        saved("dta", {"x": np.resize([1.0, 2, 3], ROWS)}, {"x": dict(enumerate(words, 1))})
    )
    assert table.texts["x"][:3].tolist() == words


def test_labels_that_look_like_numbers_stay_as_written(read, saved):
    labels = {1: "<18", 2: "18", 3: "19", 4: "20", 5: "adult"}
    table = read(saved("dta", {"age": ITEMS.p}, {"age": labels}))
    assert set(table.texts["age"]) == set(labels.values())


def test_declared_missing_values(read, saved):
    values = np.resize([1.0, 2, 3, 4, 5, 7], ROWS)
    labels = {"x": {**dict(enumerate(AGREE, 1)), 7: "gone"}}
    spss = read(saved("sav", {"x": values}, labels, missing_ranges={"x": [{"lo": 6, "hi": 9}]}))
    tagged = pd.Series(values, dtype=object).mask(values == 7, "a")
    labels = {"x": {**dict(enumerate(AGREE, 1)), "a": "gone"}}
    stata = read(saved("dta", {"x": tagged}, labels, missing_user_values={"x": ["a"]}))
    for table in (spss, stata):
        np.testing.assert_equal(table.values("x"), np.where(values == 7, np.nan, values))


def test_a_labelled_code_is_missing_in_unlabelled_columns_too(read, saved):
    columns = {"x": np.resize([1.0, 2, 3, -8], ROWS), "pay": np.resize([900.0, 0, -8, 4000], ROWS)}
    table = read(saved("dta", columns, {"x": {-8: "inapplicable"}}))
    assert np.isnan(table.values("pay")).sum() == ROWS / 4


def test_a_respondent_with_no_answers_is_still_a_row(read, saved):
    columns = MEASURED.copy()
    columns.loc[5] = np.nan
    assert read(saved("dta", columns)).rows == ROWS


SPSS_DAY = (np.datetime64("2021-07-01") - np.datetime64("1582-10-14")).astype(int) * 86400


@pytest.mark.parametrize(
    ("kind", "form", "value", "text"),
    [
        *(("dta", f, 22462, "2021-07-01") for f in ("%td", "%tdDD/NN/CCYY", "%-td", "%dM_d,_CY")),
        ("dta", "%tcHH:MM", 22462 * 86_400_000 + 61_000, "2021-07-01 00:01:01"),
        ("dta", "%tm", 738, "2021-07"),
        ("dta", "%tq", 246, "2021-07"),
        ("dta", "%th", 123, "2021-07"),
        ("dta", "%tw", 3198, "2021-07-01"),
        ("dta", "%ty", 2021, "2021"),
        *(("sav", f, SPSS_DAY, "2021-07-01") for f in ("DATE11", "EDATE10", "QYR8", "MOYR8")),
        ("sav", "DATETIME20", SPSS_DAY + 61, "2021-07-01 00:01:01"),
        ("sav", "WKDAY9", 3, "3"),
        ("sav", "TIME8", 61, "61"),
    ],
)
def test_dates_are_not_fitted(read, saved, kind, form, value, text):
    values = np.array([value, np.nan, 1e300, *(value + np.arange(ROWS - 3) ** 2)])
    table = read(saved(kind, {"seen": values}, variable_format={"seen": form}))
    assert features(table) == [*MEASURED]
    assert (table.cell(0, "seen"), table.cell(1, "seen")) == (text, "")


@both
@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1251", "Омск"), ("mac_roman", "Köln"), ("cp932", "東京")]
)
def test_the_encoding_reaches_the_reader(read, saved, kind, encoding, word):
    data = saved(kind, {"x": np.resize([1.0, 2], ROWS)}, {"x": {1: "WXYZ", 2: "Ulm"}})
    table = read(data.replace(b"WXYZ", word.encode(encoding)), encoding=encoding)
    assert table.cell(0, "x") == word


def test_the_window_offers_the_encoding(app, saved, tmp_path):
    data = saved("sav", {"x": ["WXYZ", "Ulm"] * (ROWS // 2)})
    (path := tmp_path / "t.sav").write_bytes(data.replace(b"WXYZ", "Ям".encode()))
    reading = app.open(path).window.options.reading
    choice = reading.choices["encoding"]
    assert choice.isVisibleTo(reading) and not reading.choices["separator"].isVisibleTo(reading)
    assert app.choose(choice, "Cyrillic").snapshot.table.cell(0, "x") == "Ям".encode().decode(
        "cp1251"
    )


@both
def test_the_encoding_is_reported_and_checked(read, saved, kind):
    data = saved(kind, {"x": ["Köln", "Ulm"] * (ROWS // 2)})
    assert read(data).reading.encoding == "utf-8"  # the window offers only what is reported
    with pytest.raises(UserError, match="klingon"):
        read(data, encoding="klingon")
    with pytest.raises(UserError, match="Set the encoding"):
        read(data.replace("öl".encode(), b"\xf6ll"))
