"""A code for a missing value in one column is one in the others, unless it is a measurement."""

import numpy as np
import pandas as pd
import pytest


def coded(seed, code):
    random = np.random.default_rng(seed)
    size = abs(code)
    frame = pd.DataFrame(
        {
            "small": random.uniform(0.01, 0.05, 60) * size,
            "middle": (random.uniform(0.1, 0.6, 60) * code).round(),
            "near": (random.uniform(0.1, 0.9, 60) * code).round(),
            "fine": random.uniform(0.1, 0.97, 60) * code,
            "large": (random.uniform(0.5, 1.5, 60) * code).round(),
        }
    ).round(3)
    marked = np.zeros(frame.shape, bool)
    for column, count in enumerate([3, 1, 4, 1, 2]):
        marked[random.choice(60, count, replace=False), column] = True
    frame = frame.mask(marked, code)
    marked[:, -1] = False
    return frame, frame.mask(marked).to_numpy(copy=True)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("code", [999, 9999, -999, 888])
def test_a_code_is_missing_wherever_it_stands_apart(read, seed, code):
    frame, expected = coded(seed, code)
    np.testing.assert_allclose(read(frame.to_csv(index=False)).numbers, expected)


def test_in_a_transposed_table_a_code_is_judged_in_its_row(read):
    frame, expected = coded(0, 999)
    frame["large"] = expected[:, -1] = 40
    frame.loc[0] = expected[0] = [11, 12, 13, 14, 999]
    expected[0, -1] = np.nan
    table = read(frame.rename("s{}".format).T.to_csv(), transpose=True)
    np.testing.assert_allclose(table.numbers, expected)


def test_the_top_of_a_scale_is_no_code(read):
    frame = pd.DataFrame({"item": np.resize([1, 2, 3, 4, 5, 99], 42), "mark": range(58, 100)})
    frame.loc[:2, "mark"] = 99
    table = read(frame.to_csv(index=False))
    assert np.isnan(table.numbers).sum(axis=0).tolist() == [7, 0]
