"""The columns that most set some rows apart from the rest."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Mask, blocks
from pcaview.model.frame import Frame


@dataclass(frozen=True)
class Contrast:
    feature: str
    gap: float  # between the two means, in standard deviations of all the drawn rows
    inside: float  # the chosen rows' mean; a geometric one if the table is logged
    outside: float


def contrasts(frame: Frame, chosen: Mask, most: int = 8) -> tuple[Contrast, ...]:
    """The widest gaps first. There are none if no drawn row is chosen, or all are."""
    data, pca = frame.analysis.data, frame.analysis.pca
    sides = np.array([chosen, ~chosen])
    counts = sides.sum(axis=1)
    if not counts.all():
        return ()
    sums, squares = np.zeros((2, len(data.features))), np.zeros(len(data.features))
    for rows in blocks(len(data.x), data.x.shape[1], "Comparing rows", least=64):
        z = pca.scaled(data.x[rows])
        sums += sides[:, rows].astype(float) @ z
        squares += np.einsum("ij,ij->j", z, z)
    means = sums / counts[:, None]
    variances = squares / len(chosen) - (sums.sum(axis=0) / len(chosen)) ** 2
    gaps = (means[0] - means[1]) / np.sqrt(np.where(variances > 0, variances, np.inf))
    inside, outside = data.unlogged(means * pca.scale + pca.mean)
    return tuple(
        Contrast(data.features[at], float(gaps[at]), float(inside[at]), float(outside[at]))
        for at in np.argsort(-np.abs(gaps), kind="stable")[:most]
    )
