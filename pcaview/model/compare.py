"""The PCA map and a curved one, of the same rows."""

from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from pcaview.core.arrays import Indices, Matrix, some_of
from pcaview.core.child import in_child
from pcaview.core.embedding import MOST_ROWS, Embedded, Embedding, embed, judged
from pcaview.core.pca import fit
from pcaview.core.scaling import Scaling
from pcaview.model.frame import Frame


@dataclass(frozen=True, eq=False)
class Curved:
    how: Embedding
    map: Embedded


def compared(frame: Frame) -> Frame:
    """Of just the rows that are compared: those in the fit, or a sample of them."""
    analysis, data, drawn = frame.analysis, frame.analysis.data, _drawn(frame)
    if len(drawn) == len(frame.rows):
        return frame
    data = replace(
        data,
        rows=data.rows[drawn],
        x=data.x[drawn],
        fitted=data.fitted[drawn],
        filled=data.filled[drawn],
    )
    components = frame.components.on(replace(analysis, data=data, fitted=data.fitted))
    return replace(frame, components=components, marks=frame.marks.among(drawn))


def flat(frame: Frame) -> Embedded:
    """The map on the first two of the Frame's components, timed on the rows that are compared."""
    z, components = _scaled(frame), frame.components
    # A short time is mostly the luck of the threads, so the best of a few is taken.
    tries = 3 if z.size < 1e6 else 1
    seconds = min(_time_to_fit(z) for _ in range(tries))
    return judged(z, z @ components.weights[:2].T / components.unit, seconds)


def curved(frame: Frame) -> Curved:
    how = frame.scene.embedding
    return frame.analysis.remembered(how, lambda: Curved(how, in_child(embed, _scaled(frame), how)))


def _time_to_fit(z: Matrix) -> float:
    began = perf_counter()
    fit(z, Scaling.CENTER, keep=2)
    return perf_counter() - began


def _drawn(frame: Frame) -> Indices:
    return some_of(np.flatnonzero(frame.analysis.fitted), MOST_ROWS)


def _scaled(frame: Frame) -> Matrix:
    return frame.analysis.pca.scaled(frame.analysis.data.x[_drawn(frame)])
