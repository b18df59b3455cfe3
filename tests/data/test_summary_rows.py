"""Rows of statistics under a table are left out, and samples with the same names are not."""

import numpy as np
import pandas as pd
import pytest


def measured(seed, rows=30):
    values = np.random.default_rng(seed).normal([20, 50, 90, 7], [4, 9, 20, 1], (rows, 4))
    return pd.DataFrame(values.round(2), columns=[*"abcd"]).rename("s{}".format)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("percentiles", [None, [0.025, 0.1, 0.9]])
@pytest.mark.parametrize("numbered", [False, True])
def test_the_rows_of_describe(read, seed, percentiles, numbered):
    dataframe = measured(seed).reset_index(drop=True) if numbered else measured(seed)
    table = read(pd.concat([dataframe, dataframe.describe(percentiles).round(2)]).to_csv())
    np.testing.assert_allclose(table.numbers[:, -4:], dataframe)


@pytest.mark.parametrize("method", ["linear", "weibull"])
@pytest.mark.parametrize(
    "labels",
    [
        ["Min", "Q1", "Median", "Q3", "Max"],
        ["Min.", "1st Qu.", "Median", "3rd Qu.", "Max."],
        [None, "Lower quartile", None, "Upper quartile", None],
        [None, "P25", "P50", "75th percentile", None],
    ],
)
def test_quartiles(read, method, labels):
    dataframe = measured(0)
    values = np.quantile(dataframe, [0, 0.25, 0.5, 0.75, 1], axis=0, method=method).round(2)
    foot = pd.DataFrame(values, labels, dataframe.columns)
    table = read(pd.concat([dataframe, foot[foot.index.notna()]]).to_csv())
    np.testing.assert_allclose(table.numbers, dataframe)


def test_an_unknown_label_among_statistics(read):
    dataframe = measured(0)
    foot = dataframe.describe().round(2).rename({"mean": "keskiarvo", "std": "hajonta"})
    np.testing.assert_allclose(read(pd.concat([dataframe, foot]).to_csv()).numbers, dataframe)


@pytest.mark.parametrize("statistics", [["mean", "std"], ["sem", "mean", "min", "max"]])
@pytest.mark.parametrize(("labelled", "gap"), [(False, "\n"), (True, "\n"), (True, "")])
def test_statistics_without_labels(read, statistics, labelled, gap):
    dataframe = measured(0)
    foot = dataframe.agg(statistics).round(2).rename(lambda _: "")
    text = dataframe.to_csv(index=labelled) + gap + foot.to_csv(index=labelled, header=False)
    np.testing.assert_allclose(read(text).numbers, dataframe)


@pytest.mark.parametrize(
    "labels", [["Q1", "Q2", "Q3"], ["25%", "50%", "75%"], ["P10", "P11", "P12"]]
)
@pytest.mark.parametrize("kind", ["measured", "ratings", "steady"])
def test_samples_after_a_gap_or_named_like_quantiles_stay(read, labels, kind):
    for seed in range(25):
        dataframe = measured(seed)
        if kind == "ratings":
            dataframe[:] = np.random.default_rng(seed).integers(1, 6, dataframe.shape)
        elif kind == "steady":
            dataframe = (1000 + dataframe / 10).round(3)
        foot = dataframe[-3:].set_axis(labels).to_csv(header=False)
        assert read(dataframe[:-3].to_csv() + "\n" + foot).rows == len(dataframe)
