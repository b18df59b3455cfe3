"""The PCA scores and a nonlinear embedding of the same rows."""

from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from pcaview.core.arrays import Indices, Matrix, subsample
from pcaview.core.learning.embedding import (
    MOST_ROWS,
    Embedded,
    Embedding,
    embed,
    evaluate_embedding,
)
from pcaview.core.pca import fit
from pcaview.core.scaling import Scaling
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.child_process import run_in_subprocess


@dataclass(frozen=True, eq=False)
class NonlinearEmbedding:
    how: Embedding
    embedded: Embedded


def compared_rows(snapshot: Snapshot) -> Snapshot:
    """Of just the rows that are compared: those in the fit, or a sample of them."""
    analysis, data, drawn = snapshot.analysis, snapshot.analysis.data, _drawn(snapshot)
    if len(drawn) == len(snapshot.rows):
        return snapshot
    data = data.with_rows(drawn)
    components = snapshot.components.on(replace(analysis, data=data, fitted=data.fitted))
    return replace(snapshot, components=components, mapping=snapshot.mapping.among(drawn))


def pca_embedding(snapshot: Snapshot) -> Embedded:
    """The scores on the first two components, timed on the rows that are compared."""
    z, components = _scaled(snapshot), snapshot.components
    # A short time is mostly the luck of the threads, so the best of a few is taken.
    tries = 3 if z.size < 1e6 else 1
    seconds = min(_time_to_fit(z) for _ in range(tries))
    return evaluate_embedding(z, z @ components.weights[:2].T / components.unit, seconds)


def nonlinear_embedding(snapshot: Snapshot) -> NonlinearEmbedding:
    how = snapshot.scene.compare.embedding
    return snapshot.analysis.memoized(
        how, lambda: NonlinearEmbedding(how, run_in_subprocess(embed, _scaled(snapshot), how))
    )


def _time_to_fit(z: Matrix) -> float:
    began = perf_counter()
    fit(z, Scaling.CENTER, keep=2)
    return perf_counter() - began


def _drawn(snapshot: Snapshot) -> Indices:
    return subsample(np.flatnonzero(snapshot.analysis.fitted), MOST_ROWS)


def _scaled(snapshot: Snapshot) -> Matrix:
    return snapshot.analysis.pca.scaled(snapshot.analysis.data.x[_drawn(snapshot)])
