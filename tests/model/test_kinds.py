from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaview.data.examples import EXAMPLES
from pcaview.data.source import Source
from pcaview.export.files import save_project
from pcaview.model.document.recipe import Recipe
from pcaview.model.findings import findings
from pcaview.model.kind_defaults import asking_for, evidence_for, profile_of
from pcaview.model.kinds.kind import Evidence
from pcaview.model.kinds.rating_words import scores_of
from pcaview.model.project import read_project
from pcaview.model.snapshot import resolve
from tests.model import made_kinds as made
from tests.model.made import factors, sample
from tests.model.made_kinds import opened


def kind_of(table):
    return opened(table).analysis.recipe.kind


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", made.TABLES)
def test_each_kind_is_recognised_and_named(kind, seed):
    snapshot = opened(made.TABLES[kind](seed))
    assert snapshot.analysis.recipe.kind == kind and kind in snapshot.analysis.summary()
    assert any(f"analysed as {kind}, because" in each.text for each in findings(snapshot))


def ordinary_tables():
    random = np.random.default_rng(0)
    walk = random.normal(size=(30, 50)).cumsum(axis=1)
    yield "measurements", made.named(factors(100, 40, 3), "v")
    yield "years", pd.DataFrame(walk, columns=range(1970, 2020))
    yield "days", made.named(walk, "day ")
    yield (
        "pixels",
        made.named(random.integers(0, 256, (120, 400)) * (random.random((120, 400)) < 0.3), "p"),
    )
    yield "genotypes", made.named(random.integers(0, 3, (50, 300)), "snp")
    yield "marks", made.named(random.integers(20, 101, (80, 8)), "test ")
    yield "indicators", made.named(np.eye(4)[random.integers(0, 4, 60)], "is ")
    yield (
        "units",
        made.named(random.lognormal(0, 0.4, (60, 120)) * np.geomspace(0.01, 500, 120), "d"),
    )


@pytest.mark.parametrize(("name", "table"), list(ordinary_tables()))
def test_ordinary_tables_stay_measurements(name, table):
    assert kind_of(table) == "measurements"


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_example_looks_like_another_kind(name):
    snapshot = sample(name)
    profile = profile_of(snapshot.table, snapshot.analysis.recipe)
    strong = [kind for kind, evidence in evidence_for(profile) if evidence is Evidence.STRONG]
    assert strong == ["images"] * (name == "digits")


@pytest.mark.parametrize("kind", ["counts", "intensities"])
def test_the_first_component_is_the_treatment_and_not_the_depth(kind):
    scores = opened(made.TABLES[kind]()).components.scores(1)[:, 0]
    assert abs(np.corrcoef(scores, np.arange(len(scores)) % 2)[0, 1]) > 0.97


def test_other_numbers_are_supplementary():
    assert opened(made.spectra()).analysis.data.left_out == {"fat": "not a point of the spectrum"}
    assert opened(made.ratings()).analysis.data.left_out == {"age": "not on the rating scale"}
    with_depth = made.compositions().assign(depth=np.random.default_rng(0).uniform(1, 90, 40))
    assert opened(with_depth).analysis.data.left_out == {"depth": "not a part of the whole"}


def test_compositions_with_many_zeros_take_hellinger():
    x = np.random.default_rng(0).poisson(0.8, (30, 12)) + np.eye(30, 12)
    x[:, 0] += 1
    assert (
        opened(made.named(x / x.sum(axis=1, keepdims=True), "t")).analysis.recipe.normalization
        == "hellinger"
    )


def test_words_give_the_numbers_that_they_stand_for():
    numbers = made.answers().astype(float)
    numbers.iloc[5, 2] = np.nan
    worded, plain = opened(made.ratings()), opened(numbers)
    assert_allclose(worded.analysis.data.x, plain.analysis.data.x)
    assert worded.k == plain.k == 2  # by parallel analysis


@pytest.mark.parametrize(
    "scale",
    [
        "Very dissatisfied,Somewhat dissatisfied,Neutral,Somewhat satisfied,Very satisfied",
        "Strongly disagree,Disagree,Agree,Strongly agree",
        "Never,Rarely,Sometimes,Often,Very often,Always",
        "Not at all important,Not very important,Somewhat important,Very important",
        "Poor,Fair,Good,Very good,Excellent",
        "Not at all,A little,Moderately,Quite a bit,Extremely",
        "1 - Hate it,2,3,4,5 - Love it",
        "Pas du tout d'accord,Plutôt pas d'accord,Plutôt d'accord,Tout à fait d'accord",
        "Stimme gar nicht zu,Stimme eher nicht zu,Teils/teils,Stimme eher zu,Stimme voll zu",
    ],
)
def test_scales_are_put_in_order(scale):
    words = scale.split(",")
    scores = scores_of([[*sorted(words), "No opinion"]])
    assert [scores[word.casefold()] for word in words] == list(range(1, len(words) + 1))
    assert scores["no opinion"] is None


@pytest.mark.parametrize("words", [["Yes", "No"], ["18-29", "30-44"], ["Fair", "Good", "Ideal"]])
def test_other_words_are_no_scale(words):
    assert not scores_of([words])


def test_a_code_off_the_scale_is_missing():
    table = made.answers()
    table.iloc[4, 0] = table.iloc[9, 3] = 9
    data = opened(table).analysis.data
    assert data.x.max() == 5 and len(data.rows) == len(table) - 2


def test_a_choice_overrides_the_kind():
    recipe = opened(made.counts(), log=True).analysis.recipe
    assert (recipe.normalization, recipe.log, recipe.top) == ("none", True, 500)
    recipe = opened(made.intensities(), normalization="snv").analysis.recipe
    assert (recipe.normalization, recipe.log) == ("snv", False)


def test_choosing_measurements_undoes_every_default():
    for make in (made.counts, made.spectra, made.intensities):
        snapshot = opened(make())
        plain = resolve(asking_for(snapshot.document, "measurements"), snapshot)
        assert plain.analysis.recipe == Recipe()


@pytest.mark.parametrize("kind", made.TABLES)
def test_new_rows_and_a_project_get_the_same_scores(kind, tmp_path):
    table = made.TABLES[kind]()
    snapshot = opened(table, **made.OPTIONS.get(kind, {}))
    new = Source(pasted=table.iloc[6:, ::-1].to_csv(index=False))
    snapshot = resolve(replace(snapshot.document, new_rows=new), snapshot)
    assert_allclose(snapshot.new.data.x, snapshot.analysis.data.x[snapshot.rows >= 6], atol=1e-9)
    save_project(snapshot, path := tmp_path / "p.pcaview")
    assert_allclose(resolve(read_project(path)).components.scores(2), snapshot.components.scores(2))


def test_a_failed_sample_is_left_out_and_named():
    table = made.counts()
    table.iloc[4] = 0
    analysis = opened(table).analysis
    assert analysis.pca.rows == 11 and any("left out: row 5" in note for note in analysis.notes)
