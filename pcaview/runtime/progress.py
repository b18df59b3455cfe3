"""Progress and cancelling, without a parameter on every function."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float | None], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


class Cancelled(BaseException):
    """Raised by a listener to stop the work. No `except Exception` on the way may catch it."""


def report(doing: str, fraction: float | None = None) -> None:
    """Say what this thread is doing ("Reading") and, if known, how far it has got."""
    if listener := _listener.get():
        listener(doing, fraction)


@contextmanager
def watched_by(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def unreported() -> AbstractContextManager[None]:
    """For an inner step, whose progress would hide that of the loop around it."""
    return watched_by(lambda doing, fraction: None)
