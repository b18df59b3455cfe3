"""Rules for how many components to keep. Each is a curve to draw over the shares of variance."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Vector
from pcaview.core.parallel_analysis import LARGEST, thresholds
from pcaview.core.pca import PCA


@dataclass(frozen=True, eq=False)
class RetentionRule:
    name: str
    curve: Vector  # a share of variance for each of `pca.eigenvalues`
    k: int  # 0 if no component passes
    at_least: bool = False  # every computed component passes, and the table has more


def quick_rules(pca: PCA) -> tuple[RetentionRule, ...]:
    """Those that need no simulation. An elbow needs three components."""
    return (elbow(pca),) * (len(pca.explained_variance_ratio) > 2) + (
        kaiser(pca),
        broken_stick(pca),
    )


def elbow(pca: PCA) -> RetentionRule:
    """Those before the point that lies farthest below the chord from the first to the last."""
    chord = np.linspace(
        pca.explained_variance_ratio[0],
        pca.explained_variance_ratio[-1],
        len(pca.explained_variance_ratio),
    )
    return RetentionRule(
        "Elbow", chord, max(int(np.argmax(chord - pca.explained_variance_ratio)), 1)
    )


def kaiser(pca: PCA) -> RetentionRule:
    """Those above the mean eigenvalue."""
    return _above("Kaiser", np.full(pca.possible, 1 / pca.possible), pca)


def broken_stick(pca: PCA) -> RetentionRule:
    """Those longer than the pieces of a stick broken at random."""
    pieces = np.cumsum(1 / np.arange(pca.possible, 0, -1))[::-1] / pca.possible
    return _above("Broken stick", pieces, pca)


def parallel_analysis(pca: PCA) -> RetentionRule | str:
    """Those above 95% of tables of unrelated columns; or the reason why it cannot be run."""
    if pca.redundant:
        return "Parallel analysis does not apply to categorical features."
    missing_mask = (
        pca.uncertainty.missing_mask if pca.uncertainty and pca.uncertainty.counts.any() else None
    )
    curve = thresholds(pca.rows, pca.variances, missing_mask)
    if curve is None:
        return (
            f"With more than {LARGEST:,} rows and features, parallel analysis needs standardised "
            "data."
        )
    return _above("Parallel analysis", np.pad(curve, (0, pca.possible - len(curve))), pca)


def _above(name: str, curve: Vector, pca: PCA) -> RetentionRule:
    curve = curve[: len(pca.explained_variance_ratio)]
    k = min(int(np.cumprod(pca.explained_variance_ratio > curve * (1 + 1e-9)).sum()), pca.rank)
    return RetentionRule(name, curve, k, k == len(curve) < pca.possible)
