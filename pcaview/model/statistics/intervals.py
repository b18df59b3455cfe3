"""Bootstrap intervals for the kept components."""

import numpy as np

from pcaview.core.arrays import Matrix, Vector
from pcaview.core.indexing import subset
from pcaview.core.inference.bootstrap import Intervals, bootstrap
from pcaview.core.pca import PCA, fit
from pcaview.core.rotation import RotationMethod
from pcaview.model.components import Components, explained_variances, rotated_components
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.errors import UserError

FEWEST_ROWS, MOST_COMPONENTS = 10, 12
_FEWEST_RESAMPLES = 40
STABLE = 0.9  # an absolute cosine
_MOST_CELLS = 100_000_000  # resamples × components × features


def intervals(snapshot: Snapshot) -> Intervals | str | None:
    """None if they are not asked for, or the reason why they cannot be computed."""
    components, resamples, pca = (
        snapshot.components,
        snapshot.scene.resamples,
        snapshot.analysis.pca,
    )
    if not resamples:
        return None
    if resamples < _FEWEST_RESAMPLES:
        return f"A 95% interval needs at least {_FEWEST_RESAMPLES} bootstrap resamples."
    if pca.rows < FEWEST_ROWS:
        return f"Bootstrap intervals need at least {FEWEST_ROWS} rows, and the fit has {pca.rows}."
    # A resample holds about 63% of the rows, so it has fewer components.
    count = min(max(snapshot.k, 2), MOST_COMPONENTS, pca.rank, pca.rows // 3)
    count = max(count, components.rotated)
    if count > pca.rows // 3 or resamples * count * len(pca.mean) > _MOST_CELLS:
        return "There are too many components or features for bootstrap intervals. Keep fewer."
    key = (
        "bootstrap",
        resamples,
        count,
        components.rotated,
        snapshot.scene.rotation,
        components.flips,
    )
    return snapshot.analysis.memoized(key, lambda: _resampled(components, count, resamples))


def _resampled(components: Components, count: int, resamples: int) -> Intervals | str:
    analysis, recipe, data = (
        components.analysis,
        components.analysis.recipe,
        components.analysis.data,
    )
    x = subset(data.x, analysis.fitted)
    x = np.ascontiguousarray(analysis.pca.uncertainty.table(x) if analysis.pca.uncertainty else x)
    method = components.rotation.method if components.rotation else RotationMethod.NONE
    pattern = components.pattern[:count]

    def refit(rows: Matrix) -> tuple[PCA, Matrix, Vector]:
        pca = fit(
            rows, recipe.scaling, recipe.convention, count, indicator_weights=data.indicator_weights
        )
        _, loadings, variances, rotation = rotated_components(pca, components.rotated, method)
        shares = explained_variances(loadings, variances, rotation)[:count] / pca.total_variance
        own = loadings[:count] * np.sqrt(variances[:count, None].clip(0))
        if rotation:  # unlike eigenvalues, rotated components have no fixed order
            shares = shares[np.abs(components.loadings[:count] @ loadings[:count].T).argmax(axis=1)]
        return pca, own, shares

    try:
        found = bootstrap(x, refit, pattern, components.shares[:count], resamples)
    except (UserError, np.linalg.LinAlgError):
        return "The table has too few different rows for bootstrap intervals."
    if method.is_oblique:  # the correlations are then not the pattern's, so none are given
        found.correlations[:] = np.nan
    return found
