"""Work on the parts of a table in parallel, one part on each core."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from functools import cache
from threading import Lock
from typing import Any, TypeVar

from pcaview.runtime import progress

Part = TypeVar("Part")
T = TypeVar("T")

CORES = min(os.cpu_count() or 1, 8)  # more would only queue for the memory, and for the GIL


def parallel_map(work: Callable[[Part], T], parts: Sequence[Part], doing: str) -> Iterator[T]:
    """The results in order, so that sums of them are the same on any number of cores.

    Reports progress, so can be cancelled.
    """
    progress.report(doing, 0)
    if len(parts) < 2:
        yield from map(work, parts)
        return
    with progress.unreported():
        context = copy_context()  # which holds numpy's errstate too
    with _ONE_BLAS_THREAD.held(), ThreadPoolExecutor(CORES) as pool:
        try:
            for done, result in enumerate(pool.map(lambda p: context.copy().run(work, p), parts)):
                yield result
                progress.report(doing, (done + 1) / len(parts))
        finally:
            pool.shutdown(cancel_futures=True)


def for_each(work: Callable[[Part], object], parts: Sequence[Part], doing: str) -> None:
    """For `work` that writes its results in place."""
    list(parallel_map(work, parts, doing))


class _OneBlasThread:
    """BLAS's own threads gain little on narrow blocks, and make its callers wait their turn.

    The limit is the whole process's, so it lasts until the last of its holders lets go.
    """

    def __init__(self) -> None:
        self._lock, self._holders, self._limit = Lock(), 0, ExitStack()

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._lock:
            if not self._holders:
                self._limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
            self._holders += 1
        try:
            yield
        finally:
            with self._lock:
                self._holders -= 1
                if not self._holders:
                    self._limit.close()


_ONE_BLAS_THREAD = _OneBlasThread()


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController  # a small table is spared the import

    return ThreadpoolController()
