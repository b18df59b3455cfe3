"""Frames of made-up tables."""

import numpy as np
import pandas as pd

from pcaview.data.source import Source
from pcaview.model.document import Document
from pcaview.model.frame import work_out


def healthy(rows, columns, seed=0):
    """Normal rows with two well-separated components."""
    random = np.random.default_rng(seed)
    pattern = np.array([np.full(columns, 2.0), 1.2 * (-1.0) ** np.arange(columns)])
    signal = random.normal(size=(rows, 2)) @ pattern
    return signal + 0.6 * random.normal(size=(rows, columns)) + 20


def frame_of(x, names=None, beside=None, keep=0.95, **recipe):
    table = pd.DataFrame(x, columns=names or [f"v{at}" for at in range(x.shape[1])])
    source = Source(pasted=table.assign(**beside or {}).to_csv(index=False))
    return work_out(Document(source).with_recipe(**recipe).with_scene(keep=keep))


def sample(name, **scene):
    return work_out(Document.of(Source(sample=name)).with_scene(**scene))


def changed(frame, **recipe):
    return work_out(frame.document.with_recipe(**recipe), frame)
