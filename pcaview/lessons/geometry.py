"""Directions, rotations, and the way from one picture to another. Angles are in degrees."""

from typing import Any

import numpy as np

from pcaview.core.arrays import Matrix, Vector


def mix(start: Any, end: Any, share: float) -> Any:
    """Linear interpolation, of numbers or of arrays."""
    return start + (end - start) * share


def direction(angle: float) -> Vector:
    return np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])


def angle_of(vector: Vector) -> float:
    return float(np.degrees(np.arctan2(vector[1], vector[0])))


def angle_between(start: float, end: float) -> float:
    """The shortest signed rotation from one line to another."""
    return (end - start + 90) % 180 - 90


def rotation(angle: float) -> Matrix:
    """Anticlockwise."""
    return np.array([direction(angle), direction(angle + 90)]).T


def projected(points: Matrix, angle: float) -> Matrix:
    """Onto the line through the origin."""
    return np.outer(direction(angle), direction(angle) @ points)


def rotated_plane(start: Matrix, end: Matrix, share: float) -> Matrix:
    """A plane on the way between two others, so that every frame is a true projection."""
    left, _, right = np.linalg.svd(mix(start, end, share), full_matrices=False)
    return left @ right


def facing(points: Matrix, target: Matrix) -> Matrix:
    """With each axis flipped if that makes it more like the target's. Its sign is arbitrary."""
    return points * np.where(np.vecdot(points, target) < 0, -1, 1)[:, None]


def normalized(points: Matrix) -> Matrix:
    """Moved and resized to fit between −1 and 1, with the shape unchanged."""
    low, high = points.min(axis=1, keepdims=True), points.max(axis=1, keepdims=True)
    return (2 * points - low - high) / (high - low).max()
