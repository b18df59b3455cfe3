import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcaview.data.table import Role, Table
from pcaview.model.document.recipe import Recipe
from pcaview.model.document.rows import RowSet
from pcaview.model.preprocessing.log_transform import LogTransform
from pcaview.model.preprocessing.missing import Missing
from pcaview.model.preprocessing.prepare import prepare
from pcaview.model.query import matching
from pcaview.runtime.errors import UserError


def table_of(x, **texts):
    names = [f"c{at}" for at in range(x.shape[1])]
    roles = dict.fromkeys(names, Role.FEATURE) | dict.fromkeys(texts, Role.GROUP)
    texts = {name: np.array(cells, object) for name, cells in texts.items()}
    positions = {name: at for at, name in enumerate(names)}
    return Table(
        "",
        tuple(roles),
        np.asfortranarray(x),
        positions,
        texts,
        roles,
        dict.fromkeys(texts, "text"),
    )


@pytest.fixture
def x():
    return np.random.default_rng(0).uniform(1, 9, (40, 5))


def test_a_clean_table_is_not_copied(x):
    table = table_of(x)
    assert np.shares_memory(prepare(table, Recipe()).x, table.numbers)


def test_useless_columns_are_named_and_cost_no_rows(x):
    x[:, 0], x[:21, 1], x[:, 2] = np.nan, np.nan, [0.3, 0.1 + 0.2, np.nan, 0.3] * 10
    data = prepare(table_of(x), Recipe())
    assert data.left_out == {"c0": "empty", "c1": "more than half empty", "c2": "constant"}
    assert len(data.rows) == 40


@pytest.mark.parametrize(("gappy", "how", "rows"), [(4, Missing.DROP, 36), (5, Missing.EM, 40)])
def test_rows_are_dropped_only_up_to_a_tenth(x, gappy, how, rows):
    x[:gappy, 0] = np.nan
    data = prepare(table_of(x), Recipe())
    assert (data.missing, len(data.rows), data.imputed.sum()) == (how, rows, gappy + rows - 40)
    assert np.isfinite(data.x).all()


def test_a_row_with_no_numbers_is_never_made_up(x):
    x[3], x[5, 0] = np.nan, np.nan
    assert 3 not in prepare(table_of(x), Recipe(missing=Missing.MEAN)).rows


def test_left_out_rows_do_not_inform_the_filling(x):
    x[0, 0], x[1, 0] = np.nan, 1e6
    table = table_of(x)
    recipe = Recipe(left_out=RowSet(np.array([1]), table), missing=Missing.MEAN)
    assert prepare(table, recipe).x[0, 0] == pytest.approx(x[2:, 0].mean())


def test_the_log_adds_one_to_counts_with_a_zero_and_names_a_negative_column(x):
    x = x.round()
    assert_allclose(prepare(table_of(x), Recipe(log=True)).x, np.log10(x))
    x[0, 0] = 0
    assert_allclose(prepare(table_of(x), Recipe(log=True)).x, np.log10(x + 1))
    x[0, 3] = -1
    with pytest.raises(UserError, match="“c3”"):
        prepare(table_of(x), Recipe(log=True))


def with_zeros(seed=0):
    counts = np.random.default_rng(seed).poisson(np.geomspace(1, 300, 6), (40, 6)).astype(float)
    assert (counts == 0).any()
    return counts


@pytest.mark.parametrize("seed", range(5))
def test_no_change_of_units_changes_the_logged_table(seed):
    x = with_zeros(seed) * np.random.default_rng(seed).uniform(1, 1.1, (40, 6))
    units = 10.0 ** np.random.default_rng(seed).integers(-9, 9, 6)
    before, after = (prepare(table_of(each), Recipe(log=True)) for each in (x, x * units))
    assert_allclose(after.x - np.log10(units), before.x, atol=1e-12)
    assert_allclose(after.inverse_transform(after.x) / units, x, atol=1e-9)
    assert after.step(LogTransform).offset[-1] == 0


def test_proportions_share_one_offset_of_their_own_size():
    shares = (counts := with_zeros()) / counts.sum(axis=1, keepdims=True)
    for x, how in ((counts, "total"), (shares, "none")):
        data = prepare(table_of(x), Recipe(log=True, normalization=how))
        assert data.step(LogTransform).offset == pytest.approx(shares[shares > 0].min(), rel=0.005)
        assert f"log10(x + {data.step(LogTransform).offset})" in data.notes[-1]


def test_one_tiny_value_does_not_set_the_offset(x):
    x[0, 0], x[1, 0] = 0, 1e-17
    assert prepare(table_of(x), Recipe(log=True)).step(LogTransform).offset[0] > 1e-3


def test_large_whole_numbers_are_no_counts(x):
    x = (x * 1e6).round()
    x[0, 0] = 0
    assert prepare(table_of(x), Recipe(log=True)).step(LogTransform).offset[0] > 1e6
    assert_allclose(prepare(table_of(x), Recipe(log=True, log_offset=1.0)).x, np.log10(x + 1))


@pytest.mark.parametrize("gappy", [3, 4])
def test_a_group_is_not_lost_by_default_and_is_named_if_it_is(x, gappy):
    x[:gappy, 0] = np.nan
    table = table_of(x, kind=["rare"] * 4 + ["common"] * 36)
    assert len(prepare(table, Recipe()).rows) == 40
    assert f"kind = rare ({gappy} of 4)" in prepare(table, Recipe(missing=Missing.DROP)).notes[-1]


def test_a_group_with_no_numbers_at_all_is_named(x):
    x[:3] = np.nan
    data = prepare(table_of(x, kind=["rare"] * 3 + ["common"] * 37), Recipe())
    assert data.incomplete_rows.lost_groups == ("kind = rare (3 of 3)",)


def test_rows_can_be_normalised(x):
    assert_allclose(prepare(table_of(x), Recipe(normalization="total")).x.sum(axis=1), 1)
    snv = prepare(table_of(x), Recipe(normalization="snv")).x
    assert_allclose([snv.mean(axis=1) + 1, snv.std(axis=1, ddof=1)], 1)
    x[6] = -1
    with pytest.raises(UserError, match="Row 7"):
        prepare(table_of(x), Recipe(normalization="total"))


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("trinidad and tob", [0]),
        ("place = Trinidad and Tobago and c0 < 1", [0]),
        ("c0 >= 1 and place != <5", [2]),
        ("place = <5", [1]),
        ("<5", [1]),
        ("c0 != 1", [0, 2]),
        ("nowhere", []),
    ],
)
def test_queries(query, rows):
    table = table_of(
        np.array([[0.0], [1], [2], [np.nan]]), place=["Trinidad and Tobago", "<5", "Peru", ""]
    )
    assert np.flatnonzero(matching(table, query)).tolist() == rows
