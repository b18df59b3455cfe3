"""Hotelling's T² and the Q residual of each row, and each feature's contribution to them."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Mask, Vector
from pcaview.core.distances import held_out_q, new_t2_limit, q_limits, t2_and_q, t2_limit
from pcaview.core.indexing import subset
from pcaview.core.pca import PCA
from pcaview.model.analysis import Analysis
from pcaview.model.snapshot import Snapshot

Limits = tuple[float, float]  # at these levels:
_LEVELS = (0.95, 0.99)
_PLENTY = 50  # rows to a feature, above which fitted rows lie no closer to the fit than new ones


@dataclass(frozen=True, eq=False)
class OutlierDistance:
    values: Vector  # one a drawn row
    fitted: Mask
    limit95: float  # for fitted rows
    limit99: float
    new_limit99: float  # for supplementary and new rows; the same as above if there are none

    @property
    def excess(self) -> Vector:
        """Each value as a multiple of the 99% limit for its row."""
        return self.values / np.where(self.fitted, self.limit99, self.new_limit99)

    @property
    def beyond(self) -> Mask:
        # With a component for every row but one, each T² equals the limit, give or take rounding.
        return self.excess > 1 + 1e-6


@dataclass(frozen=True, eq=False)
class OutlierDiagnostics:
    k: int
    t2: OutlierDistance
    q: OutlierDistance | None  # None if the k components leave nothing over
    flagged: Mask  # drawn rows beyond either 99% limit


@dataclass(frozen=True, eq=False)
class RowContributions:
    """One value a feature. `t2` sums to the row's T², and `q` to its Q."""

    t2: Vector
    residuals: Vector  # scaled; positive where the row is higher than the components predict

    @property
    def q(self) -> Vector:
        return self.residuals**2


def outliers(snapshot: Snapshot) -> OutlierDiagnostics:
    analysis, pca, k = snapshot.analysis, snapshot.analysis.pca, _usable(snapshot)
    t2, q = t2_and_q(pca, analysis.data.x, k)
    fitted = analysis.fitted
    new_t2, new_q = (None, None) if fitted.all() and not snapshot.new else new_limits(analysis, k)
    limits = t2_limit(pca, k, _LEVELS[0]), t2_limit(pca, k, _LEVELS[1])
    within = OutlierDistance(t2, fitted, *limits, (new_t2 or limits)[1])
    if pca.lost_variance(k) > 1e-20 * pca.total_variance:
        limits = _q_limits(pca, k, q[fitted], q[fitted])
    elif new_q:  # the fitted rows have no residual, but other rows can have one
        limits = new_q
    else:
        return OutlierDiagnostics(k, within, None, within.beyond)
    off = OutlierDistance(q, fitted, *limits, (new_q or limits)[1])
    return OutlierDiagnostics(k, within, off, within.beyond | off.beyond)


def new_limits(analysis: Analysis, k: int) -> tuple[Limits, Limits | None]:
    """Of T² and Q, for rows that the fit has not seen. With all components there is no Q."""
    pca = analysis.pca
    t2 = new_t2_limit(pca, k, _LEVELS[0]), new_t2_limit(pca, k, _LEVELS[1])
    if k == len(analysis.data.features):
        return t2, None

    def work() -> Limits:
        x = subset(analysis.data.x, analysis.fitted)
        q, plenty = t2_and_q(pca, x, k)[1], len(x) > _PLENTY * x.shape[1] or len(x) < 5
        return _q_limits(pca, k, q, q if plenty else held_out_q(pca.scaled(x), k))

    return t2, analysis.memoized(("limits of Q", k), work)


def row_contributions(snapshot: Snapshot, row: int, new: bool = False) -> RowContributions:
    """For one of the drawn rows, or of the `new` ones."""
    data = snapshot.new.data if new and snapshot.new else snapshot.analysis.data
    pca, k = snapshot.analysis.pca, _usable(snapshot)
    z, directions = pca.scaled(data.x[row]), pca.components[:k]
    scores = directions @ z
    return RowContributions(
        z * (scores / pca.eigenvalues[:k] @ directions), z - scores @ directions
    )


def _usable(snapshot: Snapshot) -> int:
    return min(snapshot.k, snapshot.analysis.pca.rank)


def _q_limits(pca: PCA, k: int, q: Vector, unseen: Vector) -> Limits:
    if unseen.mean() <= (rounding := 1e-20 * pca.total_variance):
        return rounding * 1e6, rounding * 1e6
    lower, upper = q_limits(pca, k, q, _LEVELS, unseen).tolist()
    return lower, upper
