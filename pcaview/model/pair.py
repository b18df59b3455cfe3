"""Two columns on their own, where a principal component can be seen whole."""

import math
from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Matrix, Vector
from pcaview.core.gathering import subset
from pcaview.core.pca import signed
from pcaview.model.frame import Frame


@dataclass(frozen=True, eq=False)
class Pair:
    """Two scaled columns, with any points that were dragged, and their own PCA."""

    points: Matrix  # (2, drawn rows)
    fitted: Matrix  # (2, fitted rows), centred
    mean: Vector
    covariance: Matrix
    variances: Vector
    directions: Matrix

    @staticmethod
    def of(frame: Frame, unmoved: Matrix) -> "Pair":
        points, pca = unmoved.copy() if frame.scene.nudged else unmoved, frame.analysis.pca
        for axis, feature in enumerate(frame.pair):
            for (row, name), value in frame.scene.nudged.items():
                if name == frame.features[feature] and len(at := np.flatnonzero(frame.rows == row)):
                    scaled = (value - pca.mean[feature]) / pca.scale[feature]
                    points[axis, at] = scaled / frame.components.unit
        fitted = subset(points.T, frame.analysis.fitted).T.astype(float)
        mean = fitted.mean(axis=1)
        fitted -= mean[:, None]
        covariance = fitted @ fitted.T / pca.divisor
        if pca.uncertainty:  # the points of estimated cells vary less than the real values would
            features = np.array(frame.pair)
            products, moments = frame.analysis.scatter(features)
            factor = moments.unit / pca.scale[features] / frame.components.unit
            drawn = np.cov(subset(unmoved.T, frame.analysis.fitted).T, ddof=pca.rows - pca.divisor)
            covariance += products * np.outer(factor, factor) / pca.divisor - drawn
        variances, vectors = np.linalg.eigh(covariance)
        directions = signed(vectors.T[::-1])
        return Pair(points, fitted, mean, covariance, variances[::-1].clip(0), directions)

    @property
    def best_angle(self) -> float:
        return math.atan2(self.directions[0, 1], self.directions[0, 0]) % math.pi

    def share(self, angles: float | Vector) -> Vector:
        """Of the variance, kept by a line at each angle."""
        along = np.array([np.cos(angles), np.sin(angles)])
        total = np.trace(self.covariance) or 1
        return np.einsum("i...,ij,j...", along, self.covariance, along) / total
