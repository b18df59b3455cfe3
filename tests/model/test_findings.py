import numpy as np
import pytest

from pcaview.core.problem import Problem
from pcaview.core.scaling import Scaling
from pcaview.data.samples import SAMPLES
from pcaview.model.document import Missing
from pcaview.model.findings import findings
from pcaview.model.frame import work_out
from tests.model.made import changed, frame_of, healthy, sample

SEEDS = range(5)


def cautions(frame):
    return [finding.text for finding in findings(frame) if finding.caution]


def remedied(frame, words):
    """The frame after the remedy of the caution that says `words`, which must then be gone."""
    (finding,) = [finding for finding in findings(frame) if words in finding.text]
    after = work_out(finding.remedy.apply(frame.document), frame)
    assert finding.caution and finding.text not in cautions(after)
    return after


def test_describes_penguins():
    text = findings(sample("penguins"))[0].text
    assert text.startswith("PC1, 69%, rises with flipper length")
    assert text.endswith("falls with bill depth (mm); it separates Gentoo from the rest.")
    assert "rises with bill depth" in findings(sample("penguins", flips=frozenset({0})))[0].text


@pytest.mark.parametrize("name", sorted(set(SAMPLES) - {"digits", "rings"}))
def test_quiet_on_the_samples(name):
    assert cautions(sample(name)) == []


@pytest.mark.parametrize("shape", [(40, 4), (60, 8), (400, 6), (60, 150)])
def test_quiet_on_healthy_tables(shape):
    for seed in range(15):
        groups = np.random.default_rng(seed).permutation(np.resize(["ash", "elm"], shape[0]))
        found = findings(frame_of(healthy(*shape, seed), beside={"tree": groups}))
        assert [(each.caution, "separates" in each.text) for each in found] == [(False, False)] * 2


def test_ratings_and_counts_are_no_codes():
    x = healthy(200, 6)
    assert cautions(frame_of((x / 3).round())) == []
    x[:, 2] = np.random.default_rng(0).poisson(2, 200)
    assert not any("code" in text for text in cautions(frame_of(x)))


def test_a_unit_rules():
    raw = changed(sample("wine"), scaling=Scaling.CENTER)
    assert cautions(remedied(raw, "“proline” alone holds 99.8%")) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_few_rows_steer(seed):
    x = healthy(100, 5, seed)
    x[[3, 50]] += 60
    after = remedied(frame_of(x), "2 rows steer PC1")
    assert after.document.recipe.left_out.rows.tolist() == [3, 50]


def test_a_small_group_apart_is_no_fault():
    x = healthy(100, 5)
    x[:5] += 60
    assert cautions(frame_of(x, beside={"tree": ["ash"] * 5 + ["elm"] * 95})) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_groups_part_later(seed):
    x, side = healthy(200, 8, seed), np.arange(200) % 2
    x += np.outer(side, [1, 1, -1, -1] * 2) * 1.2
    frame = frame_of(x, beside={"tree": np.array(["ash", "elm"])[side]})
    after = remedied(frame, "PC3, which is not on the map, separates")
    assert after.axes[:2] == (0, 2)


def test_the_shape_group_is_examined_too():
    x, side = healthy(200, 8), np.arange(200) % 2
    beside = {"tree": np.array(["ash", "elm"])[side], "soil": np.repeat(["clay", "sand"], 100)}
    for shift, words in ((1.2, "PC3, which is not on the map, separates"), (20, "it separates")):
        frame = frame_of(x + np.outer(side, [1, 1, -1, -1] * 2) * shift, beside=beside)
        frame = work_out(frame.document.with_scene(color="soil", shape="tree"), frame)
        assert any(f"{words} tree = " in finding.text for finding in findings(frame))


def test_a_difference_names_both_its_sides():
    assert findings(sample("cloud"))[1].text == "PC2, 5%, sets y against x."
    random = np.random.default_rng(0)
    x = random.normal(size=(300, 1)) + random.normal(size=(300, 4)) * [0.6, 0.1, 0.1, 0.1]
    assert "sets v0 against v" in findings(frame_of(x))[1].text


def test_noise_shows_little_and_has_arbitrary_directions():
    little, close = cautions(frame_of(np.random.default_rng(0).normal(size=(300, 20))))
    assert "shows only" in little and "PC1 and PC2 hold nearly the same" in close


def test_a_code():
    x = healthy(90, 6)
    x[:, 3] = np.repeat([2, 1, 3], 30)
    assert "v3" not in remedied(frame_of(x), "“v3” looks like a code").features


@pytest.mark.parametrize("seed", SEEDS)
def test_skew(seed):
    x = healthy(500, 5, seed)
    x[:, 1] = np.exp(0.7 * (x[:, 1] - 20))
    assert remedied(frame_of(x), "“v1” is badly skewed").analysis.recipe.log


@pytest.mark.parametrize("missing", [Missing.DROP, Missing.AUTO])
def test_one_column_costs_many_rows(missing):
    x = healthy(100, 5)
    x[:30, 2] = x[0, 0] = np.nan
    after = remedied(frame_of(x, missing=missing), "29 rows (29%)")
    assert "v2" not in after.features and len(after.rows) == 99


@pytest.mark.parametrize("names", [[f"sample_{at}" for at in range(4)], list("NESW")])
def test_samples_in_columns(names):
    x = healthy(30, 4) * np.geomspace(1, 100, 30)[:, None]
    frame = frame_of(x, names, beside={"food": [f"food {at}" for at in range(30)]})
    assert len(remedied(frame, "samples may be the columns").rows) == 4


@pytest.mark.parametrize("names", [[f"S{at}" for at in range(14)], list("ABCDEFGHIJKLMN")])
def test_a_turned_lab_sheet(names):
    x = healthy(14, 5).T * np.array([[0.3], [1], [-1.2], [0.15], [2]])
    frame = frame_of(x, names, beside={"assay": ["pH", "Iron", "δ13C", "Lead", "Sand"]})
    assert len(remedied(frame, "samples may be the columns").rows) == 14


@pytest.mark.parametrize("name", ["{} nm", "v{}"])
def test_spectra_are_not_turned(name):
    curve = 2 + np.sin(np.linspace(0, 6, 80)) / 3
    x = np.outer([1, 2, 5, 9, 20], curve) + np.random.default_rng(0).normal(0, 0.01, (5, 80))
    names = [name.format(400 + at) for at in range(80)]
    frame = frame_of(x, names, beside={"oil": ["olive", "rape", "palm", "corn", "soy"]})
    assert not any("may be the columns" in text for text in cautions(frame))


@pytest.mark.parametrize("rows", [20, 60, 900])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_wild_cell(rows, seed):
    x = healthy(rows, 6, seed)
    x[7, 2] = 213.5
    frame = frame_of(x, beside={"name": [f"jar {at}" for at in range(rows)]})
    assert not any("steer" in text for text in cautions(frame))
    after = remedied(frame, "“v2” of jar 7 is 213.5")
    assert after.document.recipe.left_out.rows.tolist() == [7]


@pytest.mark.parametrize("rows", [15, 50, 500])
def test_a_long_tail_is_no_slip(rows):
    for seed in range(10):
        frame = frame_of(np.random.default_rng(seed).lognormal(0, 1.2, (rows, 6)))
        assert not any("slip" in text for text in cautions(frame))


def test_names_four_features_before_counting():
    x = healthy(200, 5)
    x[:, :4] = x[:, [0]] + np.random.default_rng(1).normal(0, 0.3, (200, 4))
    x[:, 4] = np.random.default_rng(2).normal(size=200)
    text = findings(frame_of(x))[0].text
    assert all(f"v{at}" in text for at in range(4)) and "more" not in text


@pytest.mark.parametrize("shape", [(2, 2), (3, 2), (3, 9), (9, 3), (30, 4)])
def test_copes_with_tiny_and_tied_tables(shape):
    for seed in range(8):
        x = np.random.default_rng(seed).integers(0, 2, shape) + 0.5
        try:
            frame = frame_of(x, beside={"tree": np.resize(["ash", "elm"], len(x))}, robust=True)
        except Problem:
            continue
        assert all("nan" not in finding.text for finding in findings(frame))
