"""The rows in three dimensions, and the plane of the first two components among them."""

import math
from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Mask, Matrix, Vector
from pcaview.model.snapshot import Snapshot

UPRIGHT = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])  # the third column points up


@dataclass(frozen=True, eq=False)
class Points3D:
    """Its coordinates are right, up and towards the eye, before the camera turns."""

    points: Matrix  # (3, drawn rows)
    features: Matrix  # (3, features): where a step along each feature leads
    components: Matrix  # (3, 3), a direction in each row. The last is the plane's normal
    box: Matrix  # (3, 2): the least and greatest of each coordinate
    plane: Matrix  # (2, 2): the same along the first two components
    radius: float  # the distance of the farthest point
    in_front: Mask  # the rows on the side of the plane that the normal points to

    @staticmethod
    def of(snapshot: Snapshot, original: bool) -> "Points3D":
        """On the three columns of the table if `original`, and otherwise on three components."""
        shown, fitted = snapshot.components, snapshot.analysis.fitted
        if original:
            points, features = shown.along(UPRIGHT), UPRIGHT
            axes = snapshot.analysis.pca.components @ UPRIGHT.T
        else:
            points, features = shown.points(snapshot.axes), shown.loadings[list(snapshot.axes)]
            axes = np.eye(3)
        scores = axes.astype(np.float32) @ points if original else points
        # A row that was left out for being far away does not make all the others small.
        squares = np.einsum("ij,ij->j", points, points)
        near = squares <= 3 * squares.max(where=fitted, initial=0)
        radius = math.sqrt(squares.max(where=near, initial=0))
        box, plane = (_ranges(each, near) for each in (points, scores[:2]))
        return Points3D(points, features, axes, box, plane, radius, scores[2] >= 0)

    @property
    def size(self) -> float:
        return float(np.ptp(self.box, axis=1).max())

    @property
    def corners(self) -> Matrix:
        """Of the part of the plane that holds the rows' projections: (3, 4)."""
        (left, right), (bottom, top) = self.plane + np.array([-0.03, 0.03]) * self.size
        return self.components[:2].T @ [[left, right, right, left], [bottom, bottom, top, top]]

    def flattening(self, share: float) -> Matrix:
        """The matrix that takes the points this share of the way to the plane."""
        normal: Vector = self.components[2]
        return np.eye(3) - share * np.outer(normal, normal)


def _ranges(points: Matrix, among: Mask) -> Matrix:
    low, high = (pick(points, axis=1, where=among, initial=0) for pick in (np.min, np.max))
    return np.column_stack([low, high]).astype(float)
