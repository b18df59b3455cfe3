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
    frame = measured(seed).reset_index(drop=True) if numbered else measured(seed)
    table = read(pd.concat([frame, frame.describe(percentiles).round(2)]).to_csv())
    np.testing.assert_allclose(table.numbers[:, -4:], frame)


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
    frame = measured(0)
    values = np.quantile(frame, [0, 0.25, 0.5, 0.75, 1], axis=0, method=method).round(2)
    foot = pd.DataFrame(values, labels, frame.columns)
    table = read(pd.concat([frame, foot[foot.index.notna()]]).to_csv())
    np.testing.assert_allclose(table.numbers, frame)


def test_an_unknown_label_among_statistics(read):
    frame = measured(0)
    foot = frame.describe().round(2).rename({"mean": "keskiarvo", "std": "hajonta"})
    np.testing.assert_allclose(read(pd.concat([frame, foot]).to_csv()).numbers, frame)


@pytest.mark.parametrize("statistics", [["mean", "std"], ["sem", "mean", "min", "max"]])
@pytest.mark.parametrize(("labelled", "gap"), [(False, "\n"), (True, "\n"), (True, "")])
def test_statistics_without_labels(read, statistics, labelled, gap):
    frame = measured(0)
    foot = frame.agg(statistics).round(2).rename(lambda _: "")
    text = frame.to_csv(index=labelled) + gap + foot.to_csv(index=labelled, header=False)
    np.testing.assert_allclose(read(text).numbers, frame)


@pytest.mark.parametrize(
    "labels", [["Q1", "Q2", "Q3"], ["25%", "50%", "75%"], ["P10", "P11", "P12"]]
)
@pytest.mark.parametrize("kind", ["measured", "ratings", "steady"])
def test_samples_after_a_gap_or_named_like_quantiles_stay(read, labels, kind):
    for seed in range(25):
        frame = measured(seed)
        if kind == "ratings":
            frame[:] = np.random.default_rng(seed).integers(1, 6, frame.shape)
        elif kind == "steady":
            frame = (1000 + frame / 10).round(3)
        foot = frame[-3:].set_axis(labels).to_csv(header=False)
        assert read(frame[:-3].to_csv() + "\n" + foot).rows == len(frame)
