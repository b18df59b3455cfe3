"""The range that a plot shows: as numbers for any thread, and as it is kept in the Scene."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.scene import Scene

MARGIN = 0.06  # of the points' range, on each side
_CLOSEST, _FARTHEST, _LOST = 1e-4, 12, 1e5  # in multiples of a plot's whole range


@dataclass(frozen=True)
class Viewport:
    """A ViewBox's place and range at one moment."""

    area: QRectF
    left: float
    right: float
    bottom: float
    top: float

    @property
    def scale(self) -> Vector:
        """Pixels to a unit of x and of y. The second is negative where y rises upwards."""
        width, height = self.right - self.left, self.bottom - self.top
        return np.array([self.area.width() / width, self.area.height() / height])

    @property
    def origin(self) -> Vector:
        return np.array([self.area.left(), self.area.top()]) - self.scale * (self.left, self.top)

    def pixel(self, x: float, y: float) -> QPointF:
        return QPointF(
            self.area.left() + (x - self.left) / (self.right - self.left) * self.area.width(),
            self.area.top() + (y - self.top) / (self.bottom - self.top) * self.area.height(),
        )

    def pixels(self, points: Matrix) -> Matrix:
        """(2, n) to (2, n)."""
        scale, origin = (each.astype(points.dtype)[:, None] for each in (self.scale, self.origin))
        return points * scale + origin

    def data(self, pixel: QPointF) -> Vector:
        return (np.array([pixel.x(), pixel.y()]) - self.origin) / self.scale


@dataclass(frozen=True)
class Zoom:
    """Keeps a plot's range in `Scene.zoom`. Ranges are left, right, bottom and top.

    Axes that have the same key are linked. An axis whose key is "" cannot be zoomed.
    """

    workspace: Workspace
    name: str
    keys: tuple[str, str]

    @property
    def zoomed(self) -> bool:
        return any(key in self.workspace.snapshot.scene.zoom for key in self.keys)

    def seen(self, whole: Vector, usual: Vector) -> Vector:
        zoom, seen = self.workspace.snapshot.scene.zoom, usual.copy()
        for key, ends in zip(self.keys, (slice(0, 2), slice(2, 4)), strict=True):
            if key in zoom:
                low, high = whole[ends]
                seen[ends] = low + (high - low) * np.array(zoom[key][ends])
        return seen

    def seen_across(self, whole: Sequence[float], usual: Sequence[float]) -> tuple[float, float]:
        """The range of x alone, for a plot that fits its y axis to what is in sight."""
        left, right, *_ = self.seen(np.r_[whole, 0, 1], np.r_[usual, 0.0, 1]).tolist()
        return left, right

    def store(self, whole: Vector, seen: Vector) -> None:
        shares = (seen - whole[::2].repeat(2)) / np.diff(whole)[::2].repeat(2)
        self._keep({key: shares for key in self.keys if key})

    def reset(self) -> None:
        reset_zoom(self.workspace, self.keys)

    def _keep(self, ranges: dict[str, Vector]) -> None:
        """A range that is out of bounds is dropped, and the next drawing puts the plot back."""
        if all(
            _CLOSEST < np.diff(shares)[::2].min() < _FARTHEST and np.abs(shares).max() < _LOST
            for shares in ranges.values()
        ):
            kept = {key: tuple(shares.tolist()) for key, shares in ranges.items()}
            self.workspace.update(
                Scene, UndoStep.QUIET, zoom={**self.workspace.snapshot.scene.zoom, **kept}
            )


def reset_zoom(workspace: Workspace, keys: Collection[str]) -> None:
    zoom = workspace.snapshot.scene.zoom
    workspace.update(
        Scene, UndoStep.QUIET, zoom={key: zoom[key] for key in zoom if key not in keys}
    )


def bounds_of(points: Matrix, margin: float = MARGIN) -> Vector:
    low, high = points.min(axis=1).astype(float), points.max(axis=1).astype(float)
    return np.column_stack([low - (high - low) * margin, high + (high - low) * margin]).ravel()


def circle(radius: float) -> Matrix:
    angles = np.linspace(0, 2 * np.pi, 181)
    return radius * np.array([np.cos(angles), np.sin(angles)])
