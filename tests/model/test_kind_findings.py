import numpy as np

from pcaview.model.findings import findings
from pcaview.model.snapshot import resolve
from tests.model import made_kinds as made
from tests.model.made import factors, healthy, snapshot_of


def finding(snapshot, words):
    return next((each for each in findings(snapshot) if words in each.text), None)


def fixed(snapshot, words):
    return resolve(finding(snapshot, words).fix.apply(snapshot.document), snapshot)


def test_weak_evidence_offers_the_kind():
    noisy = made.compositions() * np.random.default_rng(0).uniform(0.975, 1.02, (40, 1))
    snapshot = made.opened(noisy)
    assert snapshot.analysis.recipe.kind == "measurements"
    assert fixed(snapshot, "may hold compositions").analysis.recipe.normalization == "clr"


def test_a_component_that_follows_the_row_totals():
    snapshot = snapshot_of(made.counts().to_numpy())
    assert not finding(fixed(snapshot, "PC1 follows the row totals"), "follows the row totals")
    assert not finding(made.opened(made.counts()), "follows the row totals")


def test_a_batch_effect_is_named_and_removed_unless_it_is_confounded():
    batches = np.repeat(["a", "b", "c", "d"], 15)
    x = factors(60, 8, 2) + 4 * (batches == "b")[:, None]
    crossed = snapshot_of(x, beside={"Plate": batches, "diet": ["low", "high"] * 30})
    assert not finding(fixed(crossed, "batch effect"), "batch effect")
    nested = snapshot_of(x, beside={"Plate": batches, "diet": np.repeat(["low", "high"], 30)})
    assert finding(nested, "cannot be told apart from the effect of “diet”").fix is None


def test_swapped_columns_are_named_with_their_rows():
    x = healthy(80, 5) + np.array([0, 40, 0, 90, 0])
    assert not finding(snapshot_of(x), "swapped")
    x[30:38, [1, 3]] = x[30:38, [3, 1]]
    assert finding(snapshot_of(x), "In rows 31 to 38, “v1” and “v3” look swapped")


def test_hundreds_of_rows_are_never_to_be_left_out():
    x = np.exp(2 * healthy(6000, 4) / 3 - 12)
    assert finding(snapshot_of(x), "extreme rows").fix.label == "Log transform"
    assert not finding(snapshot_of(x), "rows dominate")


def test_components_of_categories_are_described_by_their_levels():
    assert " = ash" in finding(made.opened(made.categories()), "PC1 explains").text
