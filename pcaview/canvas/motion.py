"""Movement as a function of the clock, so that a picture out of sight costs nothing."""

import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np

from pcaview.canvas.canvas import Canvas
from pcaview.core.arrays import Matrix

T = TypeVar("T")


class Glide:
    """Follows an array that changes in jumps, easing from wherever it was last drawn."""

    def __init__(self, seconds: float = 0.45) -> None:
        self._seconds, self._began = seconds, 0.0
        self._start: Matrix | None = None
        self._target: Matrix | None = None
        self.drawn: Matrix | None = None

    def start_from(self, start: Matrix | None) -> None:
        self.drawn, self._target = start, None

    def toward(self, canvas: Canvas, target: Matrix, jump: bool = False) -> Matrix:
        small = target.size < 64 and self._target is not None
        if target is not self._target and not (small and np.array_equal(target, self._target)):  # type: ignore[arg-type]
            self._start, self._target, self._began = self.drawn, target, time.monotonic()
        share = (time.monotonic() - self._began) / self._seconds
        start = self._start
        if (
            jump
            or not canvas.animated
            or share >= 1
            or start is None
            or start.shape != target.shape
        ):
            self._start, self.drawn = None, target
        else:
            canvas.moving = True
            self.drawn = start + (target - start) * (share * share * (3 - 2 * share))
        return self.drawn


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


class Memo(Generic[T]):
    """The last result, made again when any part of its key differs. Arrays count by identity."""

    def __init__(self) -> None:
        self._last: tuple[tuple[Any, ...], T] | None = None  # in one piece, for two threads' sake

    def get(self, make: Callable[[], T], *key: Any) -> T:
        if not (last := self._last) or not all(map(_same, key, last[0])):
            self._last = last = key, make()
        return last[1]


def _same(a: Any, b: Any) -> bool:
    return a is b or not (isinstance(a, np.ndarray) or isinstance(b, np.ndarray) or a != b)
