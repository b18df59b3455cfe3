"""A code for a missing value in one column is one in the others, unless it is a measurement."""

import numpy as np
import pandas as pd
import pytest


def coded(seed, code):
    random = np.random.default_rng(seed)
    size = abs(code)
    dataframe = pd.DataFrame(
        {
            "small": random.uniform(0.01, 0.05, 60) * size,
            "middle": (random.uniform(0.1, 0.6, 60) * code).round(),
            "near": (random.uniform(0.1, 0.9, 60) * code).round(),
            "fine": random.uniform(0.1, 0.97, 60) * code,
            "large": (random.uniform(0.5, 1.5, 60) * code).round(),
        }
    ).round(3)
    marked = np.zeros(dataframe.shape, bool)
    for column, count in enumerate([3, 1, 4, 1, 2]):
        marked[random.choice(60, count, replace=False), column] = True
    dataframe = dataframe.mask(marked, code)
    marked[:, -1] = False
    return dataframe, dataframe.mask(marked).to_numpy(copy=True)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("code", [999, 9999, -999, 888])
def test_a_code_is_missing_wherever_it_stands_apart(read, seed, code):
    dataframe, expected = coded(seed, code)
    np.testing.assert_allclose(read(dataframe.to_csv(index=False)).numbers, expected)


def test_in_a_transposed_table_a_code_is_judged_in_its_row(read):
    dataframe, expected = coded(0, 999)
    dataframe["large"] = expected[:, -1] = 40
    dataframe.loc[0] = expected[0] = [11, 12, 13, 14, 999]
    expected[0, -1] = np.nan
    table = read(dataframe.rename("s{}".format).T.to_csv(), transpose=True)
    np.testing.assert_allclose(table.numbers, expected)


def test_the_top_of_a_scale_is_no_code(read):
    dataframe = pd.DataFrame({"item": np.resize([1, 2, 3, 4, 5, 99], 42), "mark": range(58, 100)})
    dataframe.loc[:2, "mark"] = 99
    table = read(dataframe.to_csv(index=False))
    assert np.isnan(table.numbers).sum(axis=0).tolist() == [7, 0]


def ratings(random, rows=80, items=6, low=1, high=5):
    trait = random.normal(size=(rows, 1)) + random.normal(size=(rows, items))
    values = ((low + high) / 2 + trait * (high - low) / 5).round().clip(low, high)
    return pd.DataFrame(values).add_prefix("q")


def with_codes(random, dataframe, codes):
    """The frame with each code in a few cells, and its numbers with those cells missing."""
    for code in codes:
        dataframe = dataframe.mask(random.random(dataframe.shape) < 0.04, code)
    return dataframe, dataframe.mask(dataframe.isin(codes)).to_numpy()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("high", [5, 7])
@pytest.mark.parametrize(
    "codes",
    [
        *([9], [-1], [-9], [98], [77], [9, 99], [-1, -2], [-7, -8, -9]),
        *([99, 98], [-99, -98], [99, 88], [77, 88, 99], [997, 998, 999], [-9, 99]),
    ],
    ids=str,
)
def test_codes_beside_a_scale_are_missing(read, seed, high, codes):
    random = np.random.default_rng(seed)
    dataframe, expected = with_codes(random, ratings(random, high=high), codes)
    dataframe["age"] = age = random.integers(18, 90, len(dataframe))
    np.testing.assert_equal(read(dataframe.to_csv(index=False)).numbers, np.c_[expected, age])


@pytest.mark.parametrize(("low", "high", "codes"), [(1, 5, [7, 8, 9]), (-3, 3, [-9]), (0, 1, [9])])
@pytest.mark.parametrize("transpose", [False, True])
def test_codes_beside_other_scales(read, low, high, codes, transpose):
    random = np.random.default_rng(0)
    dataframe, expected = with_codes(random, ratings(random, low=low, high=high), codes)
    dataframe = dataframe.rename("s{}".format)
    table = read((dataframe.T if transpose else dataframe).to_csv(), transpose=transpose)
    np.testing.assert_equal(table.numbers, expected)


@pytest.mark.parametrize("code", [-9, -1])
def test_a_repeated_negative_number_among_positive_measurements_is_missing(read, code):
    random = np.random.default_rng(0)
    dataframe = pd.DataFrame(
        random.normal([50, 120, 5], [9, 15, 1], (60, 3)).round(1), columns=[*"abc"]
    )
    dataframe, expected = with_codes(random, dataframe, [code])
    np.testing.assert_equal(read(dataframe.to_csv(index=False)).numbers, expected)


@pytest.mark.parametrize(
    "dataframe",
    [
        {"item": np.resize([1, 2, 3, 4, 5, 99], 60), "x": [*range(31, 89), 99, 99]},
        {"item": np.resize([1, 2, 3, 4, 5], 60), "x": np.resize([0, 1, 2, 3, 4, 5, 9], 60)},
        {"item": np.resize([1, 2, 3, 4, 5], 60), "x": [*np.resize(range(20, 50), 59), -9]},
    ],
)
def test_a_value_that_may_be_a_code_is_kept_with_a_caution(read, dataframe):
    table = read(pd.DataFrame(dataframe).to_csv(index=False))
    np.testing.assert_equal(table.values("x"), dataframe["x"])
    assert any("were kept" in note and "“x”" in note for note in table.notes)


CLEAN = {
    "counts": lambda random, size: random.poisson(random.uniform(0.5, 6, size[1]), size),
    "skewed counts": lambda random, size: random.negative_binomial(1, 0.4, size),
    "temperatures": lambda random, size: random.normal(random.uniform(0, 15), 5, size).round(),
    "marks": lambda random, size: random.normal(70, 12, size).round().clip(0, 100),
    "nine points": lambda random, size: ratings(random, *size, high=9),
    "bipolar": lambda random, size: ratings(random, *size, low=-3, high=3),
    "no midpoint": lambda random, size: random.choice([-2, -1, 1, 2], size),
    "odd steps": lambda random, size: random.choice([1, 3, 5, 7, 9], size),
    "weights": lambda random, size: random.choice([0, 1, 3, 9], size),
    "doses": lambda random, size: random.choice([1, 2, 4, 8], size),
    "signs": lambda random, size: random.choice([-1, 1], size),
}


@pytest.mark.parametrize("kind", CLEAN)
def test_a_clean_table_loses_no_value(read, kind):
    for seed in range(30):
        random = np.random.default_rng(seed)
        size = random.choice([15, 40, 200]), random.choice([3, 8, 40])
        values = np.asarray(CLEAN[kind](random, size), float)
        table = read(pd.DataFrame(values).add_prefix("v").to_csv(index=False))
        np.testing.assert_equal(table.numbers, values)
