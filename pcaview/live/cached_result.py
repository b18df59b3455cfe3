"""Work that a plot asks for as it draws, and that is done again only for other settings."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pcaview.live.worker import Worker
from pcaview.runtime.errors import explain

T = TypeVar("T")


@dataclass(frozen=True)
class Outcome(Generic[T]):
    value: T | None = None  # while `working`, that for the settings before
    working: bool = False
    error: str = ""  # why there is no value, and none is coming


STOPPED = "Stopped before it was finished."


class CachedResult:
    """A `long` one is stopped by new settings. A short one finishes, which keeps a drag moving."""

    def __init__(self, worker: Worker, ended: Callable[["CachedResult"], None], long: bool) -> None:
        self.worker, self.long, self._ended = worker, long, ended
        # The basis, the key and their outcome.
        self._state: tuple[object, Hashable, Outcome[Any]] = None, None, Outcome()

    @property
    def error(self) -> str:
        return self._state[2].error

    @property
    def stopped(self) -> bool:
        return self.error == STOPPED

    def outcome(self, basis: object, key: Hashable) -> Outcome[Any]:
        old_basis, old_key, outcome = self._state
        if basis is old_basis and key == old_key:
            return outcome
        return Outcome(outcome.value if basis is old_basis else None, working=True)

    def ask(self, basis: object, key: Hashable, work: Callable[[], object], inline: bool) -> None:
        renewed = basis is not self._state[0]
        if renewed or key != self._state[1]:
            self._state = basis, key, Outcome(work()) if inline else self.outcome(basis, key)
            if not inline:
                self.worker.request(work, self._done, self._failed, self.long or renewed)

    def stop(self) -> None:
        """Until it is forgotten, or asked for with other settings."""
        if self.worker.busy:
            self.worker.cancel()
            self._state = *self._state[:2], Outcome(error=STOPPED)

    def forget(self) -> None:
        self.worker.cancel()
        self._state = None, None, Outcome()

    def _done(self, value: object) -> None:
        self._state = *self._state[:2], Outcome(value)
        self._ended(self)

    def _failed(self, error: Exception) -> None:
        self._state = *self._state[:2], Outcome(error=explain(error))
        self._ended(self)
