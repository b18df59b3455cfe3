"""The covariance and correlation matrices, with KMO and Bartlett's test."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.model.analysis import Analysis
from pcaview.model.snapshot import Snapshot

_MOST_TESTED = 2000


@dataclass(frozen=True, eq=False)
class Covariances:
    """Over the fitted rows, before scaling."""

    features: Indices  # in file order
    correlation: Matrix
    deviations: Vector
    note: str  # says which features these are, if they are not all

    @property
    def covariance(self) -> Matrix:
        with np.errstate(over="ignore", invalid="ignore"):
            return self.correlation * np.outer(self.deviations, self.deviations)


@dataclass(frozen=True, eq=False)
class SamplingAdequacy:
    """Kaiser, Meyer and Olkin's measure, and Bartlett's test that nothing is correlated."""

    kmo: float
    kmo_by_feature: Vector
    chi_squared: float
    degrees_of_freedom: int
    p_value: float


def covariances(snapshot: Snapshot, most: int = 64) -> Covariances:
    components, count = snapshot.components, len(snapshot.features)
    features, note = np.arange(count), ""
    if count > most:
        shown = list(snapshot.axes[:2])
        weight = components.variances[shown] @ components.loadings[shown] ** 2
        features = np.sort(np.argsort(-weight, kind="stable")[:most])
        names = " and ".join(map(components.name, shown))
        note = f"Only the {most} of {count:,} features that contribute most to {names} are shown"
    return Covariances(features, *_correlation(snapshot.analysis, features), note)


def adequacy(analysis: Analysis) -> SamplingAdequacy | str:
    """Or the reason why it cannot be computed."""
    from scipy.special import chdtrc

    n, p = analysis.pca.rows, len(analysis.data.features)
    if analysis.data.levels:
        return "KMO and Bartlett's test do not apply to categorical features."
    if n <= p:
        return "KMO and Bartlett's test need more rows than features."
    if p > _MOST_TESTED:
        return f"KMO and Bartlett's test are computed for up to {_MOST_TESTED:,} features."
    correlation, _ = _correlation(analysis, np.arange(p))
    values, vectors = np.linalg.eigh(correlation)
    if values[0] < 1e-12 * values[-1]:
        return (
            "KMO and Bartlett's test are undefined, because one feature is an exact linear "
            "combination of the others."
        )
    inverse = vectors / values @ vectors.T
    partial = inverse / np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))
    plain, partials = (((each - np.eye(p)) ** 2).sum(axis=0) for each in (correlation, partial))
    # As correlations fade, the partial ones come to equal them, and the measure tends to a half.
    plain, partials = plain + 1e-24, partials + 1e-24
    if uncertainty := analysis.pca.uncertainty:  # estimated cells are no evidence
        n -= int(uncertainty.missing_mask.sum(axis=0).max())
    chi_squared = max(-(n - 1 - (2 * p + 5) / 6) * float(np.log(values).sum()), 0.0)
    freedom = p * (p - 1) // 2
    return SamplingAdequacy(
        float(plain.sum() / (plain + partials).sum()),
        plain / (plain + partials),
        chi_squared,
        freedom,
        float(chdtrc(freedom, chi_squared)),
    )


def _correlation(analysis: Analysis, features: Indices) -> tuple[Matrix, Vector]:
    products, moments = analysis.scatter(features)
    lengths = np.where(moments.squares > 0, np.sqrt(moments.squares), np.inf)
    correlation = (products / lengths / lengths[:, None]).clip(-1, 1)
    return correlation, moments.deviations(analysis.pca.divisor)
