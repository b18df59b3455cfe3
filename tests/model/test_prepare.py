import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcaview.core.problem import Problem
from pcaview.data.table import Role, Table
from pcaview.model.document import Missing, Normalise, Recipe
from pcaview.model.prepare import prepare
from pcaview.model.query import matching
from pcaview.model.rows import RowSet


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


@pytest.mark.parametrize(
    ("gappy", "how", "rows"), [(4, Missing.DROP, 36), (5, Missing.ITERATIVE, 40)]
)
def test_rows_are_dropped_only_up_to_a_tenth(x, gappy, how, rows):
    x[:gappy, 0] = np.nan
    data = prepare(table_of(x), Recipe())
    assert (data.missing, len(data.rows), data.filled.sum()) == (how, rows, gappy + rows - 40)
    assert np.isfinite(data.x).all()


def test_a_row_with_no_numbers_is_never_made_up(x):
    x[3], x[5, 0] = np.nan, np.nan
    assert 3 not in prepare(table_of(x), Recipe(missing=Missing.MEAN)).rows


def test_left_out_rows_do_not_inform_the_filling(x):
    x[0, 0], x[1, 0] = np.nan, 1e6
    table = table_of(x)
    recipe = Recipe(left_out=RowSet(np.array([1]), table), missing=Missing.MEAN)
    assert prepare(table, recipe).x[0, 0] == pytest.approx(x[2:, 0].mean())


def test_the_log_adds_one_only_for_a_zero_and_names_a_negative_column(x):
    assert_allclose(prepare(table_of(x), Recipe(log=True)).x, np.log10(x))
    x[0, 0] = 0
    assert_allclose(prepare(table_of(x), Recipe(log=True)).x, np.log10(x + 1))
    x[0, 3] = -1
    with pytest.raises(Problem, match="“c3”"):
        prepare(table_of(x), Recipe(log=True))


def test_rows_can_be_normalised(x):
    assert_allclose(prepare(table_of(x), Recipe(normalise=Normalise.TOTAL)).x.sum(axis=1), 1)
    snv = prepare(table_of(x), Recipe(normalise=Normalise.SNV)).x
    assert_allclose([snv.mean(axis=1) + 1, snv.std(axis=1, ddof=1)], 1)
    x[6] = 0
    with pytest.raises(Problem, match="Row 7"):
        prepare(table_of(x), Recipe(normalise=Normalise.TOTAL))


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
