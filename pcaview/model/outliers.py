"""Hotelling's T² against Q, and the columns to blame for a row's."""

from dataclasses import dataclass

from pcaview.core.arrays import Mask, Vector
from pcaview.core.distances import q_limit, t2_and_q, t2_limit
from pcaview.model.frame import Frame

_LEVELS = (0.95, 0.99)


@dataclass(frozen=True, eq=False)
class Distance:
    values: Vector  # one a drawn row
    limit95: float
    limit99: float

    @property
    def beyond(self) -> Mask:
        # With a component for every row but one, each T² equals the limit, give or take rounding.
        return self.values > self.limit99 * (1 + 1e-6)


@dataclass(frozen=True, eq=False)
class Outliers:
    k: int
    t2: Distance
    q: Distance | None  # None if the k components leave nothing over
    flagged: Mask  # drawn rows beyond either 99% limit


@dataclass(frozen=True, eq=False)
class Blame:
    """One value a feature. `t2` sums to the row's T², and `q` to its Q."""

    t2: Vector
    residuals: Vector  # scaled; positive where the row is higher than the components predict

    @property
    def q(self) -> Vector:
        return self.residuals**2


def outliers(frame: Frame) -> Outliers:
    analysis, pca, k = frame.analysis, frame.analysis.pca, _usable(frame)
    t2, q = t2_and_q(pca, analysis.data.x, k)
    within = Distance(t2, *(t2_limit(pca, k, level) for level in _LEVELS))
    if pca.lost_variance(k) <= 1e-20 * pca.total_variance:
        return Outliers(k, within, None, within.beyond)
    off = Distance(q, *(q_limit(q[analysis.fitted], level) for level in _LEVELS))
    return Outliers(k, within, off, within.beyond | off.beyond)


def blame(frame: Frame, row: int) -> Blame:
    """For one of the drawn rows."""
    pca, k = frame.analysis.pca, _usable(frame)
    z, directions = pca.scaled(frame.analysis.data.x[row]), pca.directions[:k]
    scores = directions @ z
    return Blame(z * (scores / pca.eigenvalues[:k] @ directions), z - scores @ directions)


def _usable(frame: Frame) -> int:
    return min(frame.k, frame.analysis.pca.rank)
