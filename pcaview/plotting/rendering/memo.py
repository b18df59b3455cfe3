"""Results that are kept from one drawing to the next."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np

T = TypeVar("T")


class CacheKey:
    """All that a result depends on. Arrays are compared by identity."""

    def __init__(self, *parts: Any) -> None:
        self._parts = parts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CacheKey) and all(map(_same, self._parts, other._parts))

    def __hash__(self) -> int:
        return len(self._parts)


class Memo(Generic[T]):
    """The last result, made again when any part of its key differs."""

    def __init__(self) -> None:
        self._last: tuple[CacheKey, T] | None = None

    def get(self, make: Callable[[], T], *key: Any) -> T:
        if not self._last or self._last[0] != CacheKey(*key):
            self._last = CacheKey(*key), make()
        return self._last[1]


def _same(a: Any, b: Any) -> bool:
    return a is b or not (isinstance(a, np.ndarray) or isinstance(b, np.ndarray) or a != b)
