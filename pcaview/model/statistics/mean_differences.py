"""The features in which the selected rows differ most from the others."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from pcaview.core.arrays import Mask, Matrix, block_slices
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.threads import parallel_map


@dataclass(frozen=True)
class MeanDifference:
    feature: str
    gap: float  # between the two means, in standard deviations of all the drawn rows
    inside: float  # the chosen rows' mean; a geometric one if the table is logged
    outside: float


def mean_differences(snapshot: Snapshot, chosen: Mask, most: int = 8) -> tuple[MeanDifference, ...]:
    """The largest differences first. There are none if no drawn row is chosen, or all are."""
    data, pca = snapshot.analysis.data, snapshot.analysis.pca
    counts = np.array([count := np.count_nonzero(chosen), len(chosen) - count])
    if not counts.all():
        return ()

    def work(rows: slice) -> Matrix:
        z, sides = pca.scaled(data.x[rows]), np.array([chosen[rows], ~chosen[rows]], float)
        return np.vstack([np.dot(sides, z), np.einsum("ij,ij->j", z, z)])

    parts = block_slices(len(chosen), len(data.features), least=64)
    totals = reduce(np.add, parallel_map(work, parts, "Comparing rows"))
    means, squares = totals[:2] / counts[:, None], totals[2] / len(chosen)
    variances = squares - (counts @ means / len(chosen)) ** 2
    differences = (means[0] - means[1]) / np.sqrt(np.where(variances > 0, variances, np.inf))
    inside, outside = data.inverse_transform(means * pca.scale + pca.mean)
    return tuple(
        MeanDifference(
            data.features[at], float(differences[at]), float(inside[at]), float(outside[at])
        )
        for at in np.argsort(-np.abs(differences), kind="stable")[:most]
    )
