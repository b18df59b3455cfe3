"""A simulated table of each kind, with the samples in rows."""

import numpy as np
import pandas as pd

from pcaview.data.source import Source
from pcaview.model.document import Document
from pcaview.model.snapshot import resolve

AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def named(x, prefix):
    return pd.DataFrame(x, columns=[f"{prefix}{at + 1}" for at in range(x.shape[1])])


def expression(rows, features, random):
    """Odd and even rows differ in a tenth of the features."""
    effect = random.normal(0, 1.2, features) * (random.random(features) < 0.1)
    return np.exp(random.normal(4, 2, features) + np.outer(np.arange(rows) % 2, effect))


def counts(seed=0, rows=12, features=900, dispersion=0.05):
    random = np.random.default_rng(seed)
    means = expression(rows, features, random) * np.geomspace(0.3, 3, rows)[:, None]
    return named(random.poisson(means * random.gamma(1 / dispersion, dispersion, means.shape)), "g")


def intensities(seed=0):
    random = np.random.default_rng(seed)
    x = 1e4 * expression(14, 150, random) * random.lognormal(0, 0.2, (14, 150))
    return named(np.where(x < 2e4, 0, x * np.geomspace(0.5, 2, 14)[:, None]).round(1), "m")


def compositions(seed=0):
    x = np.random.default_rng(seed).dirichlet([9, 5, 3, 2, 2], 40) * 100
    return pd.DataFrame(x.round(3), columns=["sand", "silt", "clay", "humus", "chalk"])


def spectra(seed=0):
    random, scale = np.random.default_rng(seed), np.arange(900, 1140, 4)
    peaks = np.exp(-(((scale - np.array([[950], [1020], [1090]])) / 25) ** 2))
    amounts = random.uniform(0.5, 1.5, (30, 3))
    x = (amounts @ peaks + random.normal(0, 0.003, (30, 60))) + random.uniform(0, 0.3, (30, 1))
    return pd.DataFrame(x.round(5), columns=scale.astype(str)).assign(fat=amounts[:, 0] * 20)


def answers(seed=0, rows=120):
    """Two factors of three items each, from 1 to 5."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, 2)).repeat(3, axis=1) + random.normal(0, 0.6, (rows, 6))
    return named((x + 3).round().clip(1, 5).astype(int), "item ")


def ratings(seed=0):
    worded = answers(seed).map(lambda answer: AGREEMENT[answer - 1])
    worded.iloc[5, 2] = "Don’t know"
    return worded.assign(age=np.random.default_rng(seed).integers(18, 80, len(worded)))


def categories(seed=0):
    names = np.array(["ash", "birch", "cedar", "elm", "fir"])
    return answers(seed).apply(lambda column: names[column - 1]).set_axis(list("uvwxyz"), axis=1)


TABLES = {
    each.__name__: each
    for each in (counts, intensities, compositions, spectra, ratings, categories)
}
OPTIONS = {"spectra": {"range": (920, 1100), "savgol": (7, 2, 1), "normalization": "msc"}}


def opened(table, **recipe):
    return resolve(Document.of(Source(pasted=table.to_csv(index=False))).with_recipe(**recipe))
