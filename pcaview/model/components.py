"""The components as they are shown: flipped, perhaps rotated, and with scores ready to draw."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcaview.core.arrays import Matrix, Vector
from pcaview.core.indexing import subset
from pcaview.core.pca import PCA
from pcaview.core.rotation import Rotation, RotationMethod, rotate
from pcaview.model.analysis import Analysis
from pcaview.runtime.formatting import percent

# Components whose scores are kept at hand: as many as fit in so many cells, within limits.
_READY_CELLS, _FEWEST_READY, _MOST_READY = 600_000, 4, 32


@dataclass(frozen=True, eq=False)
class Components:
    """Scaled rows times `weights` give scores; scores times `loadings` give the rows back.

    The two are the same matrix unless the first `rotated` components have been rotated.
    """

    analysis: Analysis
    weights: Matrix  # (components, features)
    loadings: Matrix  # (components, features), of unit length
    variances: Vector  # of the scores
    rotated: int
    flips: frozenset[int]
    unit: float  # of all that is drawn: 1, unless float32 could not hold the scores
    ready: Matrix  # (a few components, rows), float32, in `unit`s
    rotation: Rotation | None = None

    def __len__(self) -> int:
        return len(self.loadings)

    @cached_property
    def shares(self) -> Vector:
        explained = explained_variances(self.loadings, self.variances, self.rotation)
        return explained / self.analysis.pca.total_variance

    @property
    def pattern(self) -> Matrix:
        """The loadings times the standard deviation of their scores."""
        return self.loadings * np.sqrt(self.variances[:, None].clip(0))

    @property
    def is_oblique(self) -> bool:
        return bool(self.rotation and self.rotation.method.is_oblique)

    def name(self, index: int) -> str:
        return f"{'RC' if index < self.rotated else 'PC'}{index + 1}"

    def title(self, index: int) -> str:
        return f"{self.name(index)} ({percent(self.shares[index])}){self.unit_note}"

    @property
    def unit_note(self) -> str:
        return "" if self.unit == 1 else f", in units of {self.unit:.0e}"

    def scores(self, k: int) -> Matrix:
        """At full precision: (rows, k)."""
        return self.analysis.pca.project(self.analysis.data.x, self.weights[:k])

    def points(self, indices: tuple[int, ...]) -> Matrix:
        """Scores to draw: (components, rows)."""
        if max(indices) >= len(self.ready):
            return self.along(self.weights[list(indices)])
        start = indices[0]
        in_order = indices == tuple(range(start, start + len(indices)))
        return self.ready[start : start + len(indices)] if in_order else self.ready[list(indices)]

    def along(self, directions: Matrix) -> Matrix:
        """Coordinates to draw along any directions of the scaled space: (directions, rows)."""
        return _drawable(self.analysis, directions, self.unit)

    def share_along(self, loadings: Matrix, points: Matrix | None = None) -> float:
        """The share of the variance in perpendicular `loadings`, with that of missing cells.

        `points` are the coordinates `along` them, if the caller has those already.
        """
        analysis, pca = self.analysis, self.analysis.pca
        if not pca.uncertainty:
            points = self.along(loadings) if points is None else points
            squares = np.einsum("ij,ij->j", points, points).sum(where=analysis.fitted, dtype=float)
            return float(squares * self.unit**2 / pca.divisor / pca.total_variance)
        x = pca.uncertainty.restored(subset(analysis.data.x, analysis.fitted))
        squares = np.square(pca.project(x, loadings)).sum()
        squares += np.square(pca.uncertainty.pseudo_rows / pca.scale @ loadings.T).sum()
        return float(squares / pca.divisor / pca.total_variance)

    def correlations(self, indices: list[int]) -> Matrix:
        """Of each feature with these components: (components, features)."""
        deviations = np.sqrt(self.analysis.pca.variances)
        loadings = self.loadings[indices] * np.sqrt(self.variances[indices, None])
        if self.rotation and self.is_oblique:  # the structure matrix
            structure = self.rotation.correlations @ self.pattern[: self.rotated]
            loadings = np.array(
                [
                    structure[at] if at < self.rotated else own
                    for at, own in zip(indices, loadings, strict=True)
                ]
            )
        return (loadings / np.where(deviations > 0, deviations, np.inf)).clip(-1, 1)

    def on(self, analysis: Analysis) -> "Components":
        """For other rows under the same fit."""
        ready = _drawable(analysis, self.weights[: len(self.ready)], self.unit)
        return replace(self, analysis=analysis, ready=ready)

    def flipped(self, flips: frozenset[int]) -> "Components":
        if flips == self.flips:
            return self
        signs = np.where(np.isin(np.arange(len(self)), list(flips ^ self.flips)), -1, 1)[:, None]
        loadings = self.loadings * signs
        return replace(
            self,
            weights=self.weights * signs if self.rotated else loadings,
            loadings=loadings,
            ready=self.ready * signs[: len(self.ready)].astype(np.float32),
            flips=flips,
            rotation=self.rotation and self.rotation.flipped(signs[: self.rotated, 0]),
        )

    def flips_to_follow(self, before: "Components") -> frozenset[int]:
        """The flips that keep the plot the way round it was in an earlier fit of this table."""
        rows, old_rows = self.analysis.data.rows, before.analysis.data.rows
        new = np.arange(0, len(rows), max(1, len(rows) // 2000))
        old = np.searchsorted(old_rows, rows[new]).clip(max=len(old_rows) - 1)
        shared = old_rows[old] == rows[new]
        flips = set(self.flips)
        for index, (now, then) in enumerate(zip(self.ready[:6], before.ready, strict=False)):
            a, b = now[new[shared]].astype(float), then[old[shared]].astype(float)
            if a @ b < -0.1 * np.linalg.norm(a) * np.linalg.norm(b):
                flips ^= {index}
        return frozenset(flips)


def rotated_components(
    pca: PCA, count: int, method: RotationMethod
) -> tuple[Matrix, Matrix, Vector, Rotation | None]:
    """The weights, loadings and variances of all the components, with the first `count` rotated."""
    loadings, variances = pca.components, pca.eigenvalues[: len(pca.components)]
    if not count:
        return loadings, loadings, variances, None
    rotation = rotate(loadings[:count], variances[:count], method)
    return (
        np.vstack([rotation.weights, loadings[count:]]),
        np.vstack([rotation.loadings, loadings[count:]]),
        np.r_[rotation.variances, variances[count:]],
        rotation,
    )


def explained_variances(loadings: Matrix, variances: Vector, rotation: Rotation | None) -> Vector:
    """Correlated components share some variance. It is divided so that the total stays the same."""
    if not (rotation and rotation.method.is_oblique):
        return variances
    count = len(rotation.variances)
    pattern = loadings[:count] * np.sqrt(variances[:count, None])
    return np.r_[(rotation.correlations * (pattern @ pattern.T)).sum(axis=1), variances[count:]]


def components_of(analysis: Analysis, rotated: int, method: RotationMethod) -> Components:
    weights, loadings, variances, rotation = rotated_components(analysis.pca, rotated, method)
    magnitude = np.floor(np.log10(variances[0]) / 2)
    unit = 1.0 if -4 <= magnitude <= 5 else float(10**magnitude)
    count = min(max(_READY_CELLS // len(analysis.data.rows), _FEWEST_READY), _MOST_READY)
    ready = _drawable(analysis, weights[:count], unit)
    return Components(
        analysis, weights, loadings, variances, rotated, frozenset(), unit, ready, rotation
    )


def _drawable(analysis: Analysis, loadings: Matrix, unit: float) -> Matrix:
    return analysis.pca.project(analysis.data.x, loadings / unit, np.float32).T
