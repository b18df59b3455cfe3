import numpy as np
import pytest

from pcaview.core.scaling import Scaling
from pcaview.data.examples import EXAMPLES
from pcaview.data.source import Source
from pcaview.model.document import Document
from pcaview.model.document.view_states import PointState
from pcaview.model.findings import findings
from pcaview.model.preprocessing.missing import Missing
from pcaview.model.snapshot import resolve
from pcaview.runtime.errors import UserError
from tests.model.made import changed, healthy, sample, snapshot_of

SEEDS = range(5)


def cautions(snapshot):
    return [finding.text for finding in findings(snapshot) if finding.caution]


def fixed(snapshot, words):
    """The snapshot after the fix of the caution that says `words`, which must then be gone."""
    (finding,) = [finding for finding in findings(snapshot) if words in finding.text]
    after = resolve(finding.fix.apply(snapshot.document), snapshot)
    assert finding.caution and finding.text not in cautions(after)
    return after


def test_describes_penguins():
    text = findings(sample("penguins"))[0].text
    assert text.startswith("PC1 explains 69% of the variance. It increases with flipper length")
    assert text.endswith("bill depth (mm). It separates Gentoo from the other groups.")
    assert "increases with bill depth" in findings(sample("penguins", flips=frozenset({0})))[0].text


@pytest.mark.parametrize("name", sorted(set(EXAMPLES) - {"digits", "rings"}))
def test_quiet_on_the_samples(name):
    assert cautions(sample(name)) == []


@pytest.mark.parametrize("name", sorted(EXAMPLES))
def test_no_example_seems_transposed_when_it_is_opened_as_a_file(name):
    snapshot = resolve(Document.of(Source(EXAMPLES[name].path)))
    assert not any("may be the columns" in text for text in cautions(snapshot))


@pytest.mark.parametrize("shape", [(40, 4), (60, 8), (400, 6), (60, 150)])
def test_quiet_on_healthy_tables(shape):
    for seed in range(15):
        groups = np.random.default_rng(seed).permutation(np.resize(["ash", "elm"], shape[0]))
        found = findings(snapshot_of(healthy(*shape, seed), beside={"tree": groups}))
        assert [(each.caution, "separates" in each.text) for each in found] == [(False, False)] * 2


def test_ratings_and_counts_are_no_codes():
    x = healthy(200, 6)
    assert cautions(snapshot_of((x / 3).round())) == []
    x[:, 2] = np.random.default_rng(0).poisson(2, 200)
    assert not any("code" in text for text in cautions(snapshot_of(x)))


def test_one_feature_dominates():
    raw = changed(sample("wine"), scaling=Scaling.CENTER)
    assert cautions(fixed(raw, "“proline” alone accounts for 99.8%")) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_few_rows_dominate(seed):
    x = healthy(100, 5, seed)
    x[[3, 50]] += 60
    after = fixed(snapshot_of(x), "2 rows dominate PC1")
    assert after.document.recipe.left_out.rows.tolist() == [3, 50]


def test_a_small_group_apart_is_no_fault():
    x = healthy(100, 5)
    x[:5] += 60
    assert cautions(snapshot_of(x, beside={"tree": ["ash"] * 5 + ["elm"] * 95})) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_groups_part_later(seed):
    x, side = healthy(200, 8, seed), np.arange(200) % 2
    x += np.outer(side, [1, 1, -1, -1] * 2) * 1.2
    snapshot = snapshot_of(x, beside={"tree": np.array(["ash", "elm"])[side]})
    after = fixed(snapshot, "PC3, which is not in the plot, separates")
    assert after.axes[:2] == (0, 2)


def test_the_shape_group_is_examined_too():
    x, side = healthy(200, 8), np.arange(200) % 2
    beside = {"tree": np.array(["ash", "elm"])[side], "soil": np.repeat(["clay", "sand"], 100)}
    for shift, words in ((1.2, "PC3, which is not in the plot, separates"), (20, "It separates")):
        snapshot = snapshot_of(x + np.outer(side, [1, 1, -1, -1] * 2) * shift, beside=beside)
        snapshot = resolve(
            snapshot.document.with_changes(PointState, color="soil", shape="tree"), snapshot
        )
        assert any(f"{words} tree = " in finding.text for finding in findings(snapshot))


def test_a_difference_names_both_its_sides():
    assert findings(sample("cloud"))[1].text.endswith("It contrasts y with x.")
    random = np.random.default_rng(0)
    x = random.normal(size=(300, 1)) + random.normal(size=(300, 4)) * [0.6, 0.1, 0.1, 0.1]
    assert "contrasts v0 with v" in findings(snapshot_of(x))[1].text


def test_noise_shows_little_and_has_arbitrary_directions():
    little, close = cautions(snapshot_of(np.random.default_rng(0).normal(size=(300, 20))))
    assert "shows only" in little and "PC1 and PC2 explain nearly the same" in close


def test_a_code():
    x = healthy(90, 6)
    x[:, 3] = np.repeat([2, 1, 3], 30)
    assert "v3" not in fixed(snapshot_of(x), "“v3” may be a category code").features


@pytest.mark.parametrize("seed", SEEDS)
def test_skew(seed):
    x = healthy(500, 5, seed)
    x[:, 1] = np.exp(0.7 * (x[:, 1] - 20))
    assert fixed(snapshot_of(x), "“v1” is strongly skewed").analysis.recipe.log


@pytest.mark.parametrize("missing", [Missing.DROP, Missing.AUTO])
def test_one_column_costs_many_rows(missing):
    x = healthy(100, 5)
    x[:30, 2] = x[0, 0] = np.nan
    after = fixed(snapshot_of(x, missing=missing), "29 rows (29%)")
    assert "v2" not in after.features and len(after.rows) == 99


@pytest.mark.parametrize("names", [[f"sample_{at}" for at in range(4)], list("NESW")])
def test_samples_in_columns(names):
    x = healthy(30, 4) * np.geomspace(1, 100, 30)[:, None]
    snapshot = snapshot_of(x, names, beside={"food": [f"food {at}" for at in range(30)]})
    assert len(fixed(snapshot, "samples may be the columns").rows) == 4


@pytest.mark.parametrize("names", [[f"S{at}" for at in range(14)], list("ABCDEFGHIJKLMN")])
def test_a_turned_lab_sheet(names):
    x = healthy(14, 5).T * np.array([[0.3], [1], [-1.2], [0.15], [2]])
    snapshot = snapshot_of(x, names, beside={"assay": ["pH", "Iron", "δ13C", "Lead", "Sand"]})
    assert len(fixed(snapshot, "samples may be the columns").rows) == 14


@pytest.mark.parametrize("name", ["{} nm", "v{}"])
def test_spectra_are_not_turned(name):
    curve = 2 + np.sin(np.linspace(0, 6, 80)) / 3
    x = np.outer([1, 2, 5, 9, 20], curve) + np.random.default_rng(0).normal(0, 0.01, (5, 80))
    names = [name.format(400 + at) for at in range(80)]
    snapshot = snapshot_of(x, names, beside={"oil": ["olive", "rape", "palm", "corn", "soy"]})
    assert not any("may be the columns" in text for text in cautions(snapshot))


@pytest.mark.parametrize("rows", [20, 60, 900])
@pytest.mark.parametrize("seed", SEEDS)
def test_an_extreme_value(rows, seed):
    x = healthy(rows, 6, seed)
    x[7, 2] = 213.5
    snapshot = snapshot_of(x, beside={"name": [f"jar {at}" for at in range(rows)]})
    assert not any("dominate" in text for text in cautions(snapshot))
    after = fixed(snapshot, "“v2” of jar 7 is 213.5")
    assert after.document.recipe.left_out.rows.tolist() == [7]


@pytest.mark.parametrize("rows", [15, 50, 500])
def test_a_long_tail_is_no_typing_error(rows):
    for seed in range(10):
        snapshot = snapshot_of(np.random.default_rng(seed).lognormal(0, 1.2, (rows, 6)))
        assert not any("typing error" in text for text in cautions(snapshot))


def test_names_four_features_before_counting():
    x = healthy(200, 5)
    x[:, :4] = x[:, [0]] + np.random.default_rng(1).normal(0, 0.3, (200, 4))
    x[:, 4] = np.random.default_rng(2).normal(size=200)
    text = findings(snapshot_of(x))[0].text
    assert all(f"v{at}" in text for at in range(4)) and "more" not in text


@pytest.mark.parametrize("shape", [(2, 2), (3, 2), (3, 9), (9, 3), (30, 4)])
def test_copes_with_tiny_and_tied_tables(shape):
    for seed in range(8):
        x = np.random.default_rng(seed).integers(0, 2, shape) + 0.5
        try:
            snapshot = snapshot_of(
                x, beside={"tree": np.resize(["ash", "elm"], len(x))}, robust=True
            )
        except UserError:
            continue
        assert all("nan" not in finding.text for finding in findings(snapshot))
