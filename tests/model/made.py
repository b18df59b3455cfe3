"""Frames of made-up tables."""

import numpy as np
import pandas as pd

from pcaview.data.source import Source
from pcaview.model.document import Document
from pcaview.model.snapshot import resolve


def healthy(rows, columns, seed=0):
    """Normal rows with two well-separated components."""
    random = np.random.default_rng(seed)
    pattern = np.array([np.full(columns, 2.0), 1.2 * (-1.0) ** np.arange(columns)])
    signal = random.normal(size=(rows, 2)) @ pattern
    return signal + 0.6 * random.normal(size=(rows, columns)) + 20


def two_pairs(seed):
    """Four items that measure two unrelated things."""
    random = np.random.default_rng(seed)
    return random.normal(size=(200, 2)).repeat(2, axis=1) + 0.3 * random.normal(size=(200, 4))


def factors(rows, columns, count, seed=0):
    """Each column measures one of `count` factors, in a unit of its own."""
    random = np.random.default_rng(seed)
    x = 0.6 * random.normal(size=(rows, columns))
    if count:
        x += random.normal(size=(rows, count))[:, np.arange(columns) % count]
    return x * random.lognormal(0, 0.3, columns) + 20


def with_gaps(x, pattern="random", seed=0):
    """No column loses more than half of its cells, and no row loses all."""
    (rows, columns), random = x.shape, np.random.default_rng([seed, 1])
    holes, third = np.zeros(x.shape, bool), columns // 3
    if pattern == "random":
        holes = random.permuted(np.tile(np.arange(rows)[:, None] < 0.3 * rows, columns), axis=0)
    elif pattern == "block":
        holes[: int(0.4 * rows), : columns // 2] = True
    elif pattern == "never together":
        holes[: rows // 2, :third] = holes[rows // 2 :, third : 2 * third] = True
    elif pattern == "where another is large":
        holes[x[:, 0] > np.quantile(x[:, 0], 0.6), 1 : columns // 2] = True
    holes[holes.all(axis=1), 0] = False
    return np.where(holes, np.nan, x)


def snapshot_of(x, names=None, beside=None, keep=0.95, **recipe):
    table = pd.DataFrame(x, columns=names or [f"v{at}" for at in range(x.shape[1])])
    source = Source(pasted=table.assign(**beside or {}).to_csv(index=False))
    return resolve(Document(source).with_recipe(**recipe).with_scene(keep=keep))


def sample(name, **scene):
    return resolve(Document.of(Source(example=name)).with_options(**scene))


def changed(snapshot, **recipe):
    return resolve(snapshot.document.with_recipe(**recipe), snapshot)
