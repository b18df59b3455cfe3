"""From a source to a table."""

import io

import numpy as np
import pandas as pd

from pcaview.data.roles import with_roles
from pcaview.data.samples import SAMPLES
from pcaview.data.source import Source
from pcaview.data.table import Table


def load(source: Source) -> Table:
    path = SAMPLES[source.sample].path if source.sample else source.path
    title = SAMPLES[source.sample].title if source.sample else path.name if path else "Pasted cells"
    frame = pd.read_csv(path or io.StringIO(source.pasted))
    numbers = frame.select_dtypes("number")
    texts = {name: frame[name].fillna("").to_numpy(object) for name in frame if name not in numbers}
    positions = {name: at for at, name in enumerate(numbers)}
    matrix = np.asfortranarray(numbers.to_numpy(float))
    return with_roles(Table(title, tuple(frame), matrix, positions, texts, {}, {}), True, {})
