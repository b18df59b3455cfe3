"""Long work that a view asks for as it draws, and that can be stopped, fail and be run again."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pcaview.core.problem import explain
from pcaview.live.worker import Worker

T = TypeVar("T")


@dataclass(frozen=True)
class Outcome(Generic[T]):
    value: T | None = None  # while `working`, that for the settings before
    working: bool = False
    trouble: str = ""  # why there is no value, and none is coming


class Job:
    def __init__(self, worker: Worker, ended: Callable[[], None], inline: bool) -> None:
        self.worker, self._ended, self._inline = worker, ended, inline
        self._basis: object = None
        self._key: Hashable = None
        self._outcome: Outcome[Any] = Outcome()

    def ask(self, basis: object, key: Hashable, work: Callable[[], T]) -> Outcome[T]:
        if basis is not self._basis or key != self._key:
            last = self._outcome.value if basis is self._basis else None
            self._basis, self._key = basis, key
            if self._inline:
                self._outcome = Outcome(work())
            else:
                self._outcome = Outcome(last, working=True)
                self.worker.request(work, self._done, self._failed)
        return self._outcome

    def stop(self) -> None:
        """Until it is forgotten, or asked for with other settings."""
        if self._outcome.working:
            self.worker.cancel()
            self._outcome = Outcome(trouble="Stopped before it was finished.")

    def forget(self) -> None:
        self.worker.cancel()
        self._basis, self._key, self._outcome = None, None, Outcome()

    def _done(self, value: object) -> None:
        self._outcome = Outcome(value)
        self._ended()

    def _failed(self, error: Exception) -> None:
        self._outcome = Outcome(trouble=explain(error))
        self._ended()
