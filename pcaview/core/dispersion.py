"""How the variance of counts grows with their mean."""

import numpy as np

from pcaview.core.arrays import Matrix

_LEAST_MEAN = 5  # below it, a few rows say almost nothing about a feature's dispersion
_LEAST_DISPERSION = 1e-3
_OUTLYING = 15  # times the trend
_FEWEST_FOR_TREND = 20


def dispersion_trend(counts: Matrix) -> tuple[float, float]:
    """(a, b) such that variance = mean + (a + b / mean) × mean², for normalised `counts`.

    It is a gamma regression of the features' moment estimates, without the outlying ones.
    """
    mean, variance = counts.mean(axis=0), counts.var(axis=0, ddof=1)
    used = mean > _LEAST_MEAN
    used = used if used.sum() >= _FEWEST_FOR_TREND else mean > 0
    mean = mean[used]
    dispersion = (variance[used] - mean) / mean**2
    design, trend = np.column_stack([np.ones(len(mean)), 1 / mean]), np.array([0.1, 1.0])
    if len(mean) < _FEWEST_FOR_TREND:
        return max(float(np.median(dispersion)), _LEAST_DISPERSION), 0.0
    trend[0] = max(np.median(dispersion), _LEAST_DISPERSION)
    for _ in range(20):
        expected = design @ trend
        weights = (dispersion < _OUTLYING * expected) / expected
        trend = np.linalg.lstsq(design * weights[:, None], dispersion * weights)[0]
        trend = np.maximum(trend, [_LEAST_DISPERSION, 0])
    return float(trend[0]), float(trend[1])
