"""Two features and their own PCA, for the Axis view."""

import math
from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Mask, Matrix, Vector
from pcaview.core.indexing import subset
from pcaview.core.pca import signed
from pcaview.model.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class FeaturePair:
    """Two scaled columns, with any points that were moved, added or removed, and their own PCA."""

    points: Matrix  # (2, drawn rows)
    present: Mask | None  # the drawn rows that were not removed, if any were
    added: dict[int, Vector]  # by their place in `Scene.added`
    fitted: Matrix  # (2, fitted points), centred
    mean: Vector
    radius: float  # the distance from it to the farthest fitted point
    covariance: Matrix
    variances: Vector
    directions: Matrix

    @staticmethod
    def of(snapshot: Snapshot, unmoved: Matrix) -> "FeaturePair":
        scene, pca = snapshot.scene, snapshot.analysis.pca
        names = [snapshot.features[at] for at in snapshot.pair]
        points, (origin, unit) = (
            unmoved.copy() if scene.axis.moved_cells else unmoved,
            units(snapshot),
        )
        for (row, name), value in scene.axis.moved_cells.items():
            if name in names:
                axis = names.index(name)
                points[axis, snapshot.rows == row] = (value - origin[axis]) / unit[axis]
        added = {
            at: (np.array([point[name] for name in names]) - origin) / unit
            for at, point in enumerate(scene.axis.added)
            if point.keys() >= set(names)
        }
        present = ~np.isin(snapshot.rows, list(scene.axis.removed)) if scene.axis.removed else None
        used = snapshot.analysis.fitted if present is None else snapshot.analysis.fitted & present
        fitted = np.column_stack([subset(points.T, used).T, *added.values()]).astype(float)
        mean = fitted.sum(axis=1) / max(count := fitted.shape[1], 1)
        fitted -= mean[:, None]
        covariance = fitted @ fitted.T / max(pca.divisor + count - pca.rows, 1)
        if pca.uncertainty:  # the points of estimated cells vary less than the real values would
            features = np.array(snapshot.pair)
            products, moments = snapshot.analysis.scatter(features)
            factor = moments.unit / pca.scale[features] / snapshot.components.unit
            drawn = np.cov(
                subset(unmoved.T, snapshot.analysis.fitted).T, ddof=pca.rows - pca.divisor
            )
            covariance += products * np.outer(factor, factor) / pca.divisor - drawn
        variances, vectors = np.linalg.eigh(covariance)
        variances, directions = variances[::-1].clip(0), signed(vectors.T[::-1])
        radius = math.sqrt(np.einsum("ij,ij->j", fitted, fitted).max(initial=0))
        return FeaturePair(
            points, present, added, fitted, mean, radius, covariance, variances, directions
        )

    @property
    def added_points(self) -> Matrix:
        return np.reshape([*self.added.values()], (-1, 2)).T

    @property
    def best_angle(self) -> float:
        return math.atan2(self.directions[0, 1], self.directions[0, 0]) % math.pi

    def share(self, angles: float | Vector) -> Vector:
        """Of the variance, kept by a line at each angle."""
        along = np.array([np.cos(angles), np.sin(angles)])
        total = np.trace(self.covariance) or 1
        return np.einsum("i...,ij,j...", along, self.covariance, along) / total


def units(snapshot: Snapshot) -> tuple[Vector, Vector]:
    """For the two columns: the value that is drawn at 0, and how much more is drawn at 1."""
    pca, features = snapshot.analysis.pca, list(snapshot.pair)
    return pca.mean[features], pca.scale[features] * snapshot.components.unit
