"""Movement as a function of the clock, so that a drawing out of sight costs nothing."""

import time

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.points.coordinates import Points

_MOST_MIXED = 600_000  # coordinates. More would take too long to mix on the GUI thread


class Tween:
    """Follows an array that changes in jumps, easing from wherever it was last drawn."""

    def __init__(self, seconds: float = 0.45) -> None:
        self._seconds, self._began = seconds, 0.0
        self._last: Points | None = None

    @property
    def drawn(self) -> Matrix | None:
        if (last := self._last) is None:
            return None
        if last.start is None or last.array.size > _MOST_MIXED:
            return last.array
        return last.start + (last.array - last.start) * last.share

    def start_from(self, start: Matrix) -> None:
        self._last = Points(start)

    def toward(self, canvas: Canvas, target: Matrix, jump: bool = False) -> Matrix:
        self.points(canvas, target, jump)
        drawn = self.drawn
        assert drawn is not None
        return drawn

    def points(self, canvas: Canvas, target: Matrix, jump: bool = False) -> Points:
        """As `toward`, but the coordinates are computed only when they are painted."""
        last = self._last
        start = None if last is None else last.start
        if last is not None and not (
            target is last.array or (target.size < 64 and np.array_equal(target, last.array))
        ):
            start, self._began = self.drawn, time.monotonic()
        share = (time.monotonic() - self._began) / self._seconds
        if (
            start is None
            or start.shape != target.shape
            or jump
            or not canvas.animated
            or share >= 1
        ):
            start, share = None, 1
        canvas.moving |= start is not None
        self._last = Points(target, np.eye(len(target)), 0, start, share * share * (3 - 2 * share))
        return self._last


class Stopwatch:
    """Seconds since it was started, for a spin or a tour."""

    def __init__(self) -> None:
        self._began: float | None = None
        self._seconds = 0.0

    @property
    def seconds(self) -> float:
        """As last drawn."""
        return self._seconds * self.running

    @property
    def running(self) -> bool:
        return self._began is not None

    def start(self) -> None:
        self._began, self._seconds = time.monotonic(), 0.0

    def stop(self) -> None:
        self._began = None

    def read(self, canvas: Canvas) -> float:
        if (began := self._began) is not None:
            canvas.moving = True
            self._seconds = time.monotonic() - began
        return self.seconds
