"""How columns are put on one footing, and whose conventions the numbers follow."""

from enum import StrEnum

import numpy as np

from pcaview.core.arrays import Mask, Matrix, Vector, blocks


class Scaling(StrEnum):
    STANDARD = "standard"
    CENTER = "center"
    PARETO = "pareto"
    ROBUST = "robust"


class Convention(StrEnum):
    SKLEARN = "sklearn"
    R = "r"
    FACTOMINER = "factominer"

    def scale_divisor(self, rows: int) -> int:
        return rows - 1 if self is Convention.R else rows

    def variance_divisor(self, rows: int) -> int:
        return rows if self is Convention.FACTOMINER else rows - 1


def divisors(
    x: Matrix, deviations: Vector, scaling: Scaling, missing_mask: Mask | None = None
) -> Vector:
    """What each centred column is divided by, given its standard deviation. 1 if it is constant."""
    match scaling:
        case Scaling.STANDARD:
            scale = deviations
        case Scaling.CENTER:
            scale = np.ones_like(deviations)
        case Scaling.PARETO:
            scale = np.sqrt(deviations)
        case Scaling.ROBUST:
            spread = (
                _interquartile_ranges(x)
                if missing_mask is None
                else _estimated_ranges(x, missing_mask, deviations)
            )
            # A column that is mostly one value has no such range, yet its unit must not matter.
            scale = np.where(spread > 0, spread, deviations)
    return np.where(scale > 0, scale, 1.0)


def _interquartile_ranges(x: Matrix) -> Vector:
    quartiles = [
        np.quantile(x.T[columns], [0.25, 0.75], axis=1)
        for columns in blocks(x.shape[1], len(x), "Finding quartiles")
    ]
    return np.diff(np.hstack(quartiles), axis=0)[0]


def _estimated_ranges(x: Matrix, missing_mask: Mask, deviations: Vector) -> Vector:
    """Those of the observed cells, times the estimated over the observed standard deviation.

    Estimated cells lie near the middle, so they would make the range too small.
    """
    ranges = np.empty(x.shape[1])
    for columns in blocks(x.shape[1], len(x), "Finding quartiles"):
        # `nanquantile` would take the columns one by one.
        ordered = np.sort(np.where(missing_mask.T[columns], np.nan, x.T[columns]))
        places = np.outer((~missing_mask.T[columns]).sum(axis=1) - 1, [0.25, 0.75])
        low, high = (
            np.take_along_axis(ordered, near(places).astype(int), 1) for near in (np.floor, np.ceil)
        )
        observed = np.diff(low + (high - low) * (places % 1))
        if (incomplete := np.isnan(ordered[:, -1]) & (observed[:, 0] > 0)).any():
            spreads = np.nanstd(ordered[incomplete] / observed[incomplete], axis=1)
            observed[incomplete, 0] = deviations[columns][incomplete] / spreads
        ranges[columns] = observed[:, 0]
    return ranges
