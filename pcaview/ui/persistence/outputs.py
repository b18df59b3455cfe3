"""Runs each save, export and copy as a task on the current Document, and says how it ended."""

import os
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import TypeVar

from pcaview.data.phrases import MinorNote
from pcaview.data.source import PROJECT
from pcaview.live.request import FutureSnapshot
from pcaview.live.tasks import Task, Tasks
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.errors import explain
from pcaview.runtime.progress import Cancelled
from pcaview.ui.panels.messages import MessageArea
from pcaview.ui.persistence.close_guard import CloseGuard

T = TypeVar("T")

_REVERTED = "Your last change was not applied, so the previous options were used."


class OutputTasks:
    def __init__(self, tasks: Tasks, messages: MessageArea, close_guard: CloseGuard) -> None:
        self._tasks, self._messages, self._close_guard = tasks, messages, close_guard

    def save(
        self,
        path: Path,
        future: FutureSnapshot,
        write: Callable[[Snapshot], T],
        done: Callable[[T], str | None],
        handled: Callable[[BaseException], bool] = lambda _: False,
    ) -> None:
        """`done` may return a remark, which stops a quit unless it is an `MinorNote`.

        An error is reported unless it was `handled`.
        """
        name = path.name
        words = f"Saving {name}", f"Saved {name}", f"{name} was not saved"
        # All projects are saved in order, so that the name chosen last is the one that Save uses.
        target = PROJECT if path.suffix.lower() == PROJECT else os.path.realpath(path)
        self._start(target, words, future, write, done, handled)

    def copy(
        self,
        what: str,
        future: FutureSnapshot,
        make: Callable[[Snapshot], T],
        put: Callable[[T], None],
    ) -> None:
        words = f"Copying the {what}", f"Copied the {what}", "Nothing was copied"
        self._start("clipboard", words, future, make, put, lambda _: False)

    def _start(
        self,
        target: Hashable,
        words: tuple[str, str, str],
        future: FutureSnapshot,
        make: Callable[[Snapshot], T],
        done: Callable[[T], str | None],
        handled: Callable[[BaseException], bool],
    ) -> None:
        messages, (title, success, failure) = self._messages, words

        def work() -> tuple[T, bool]:
            snapshot, reverted = future.result()
            return make(snapshot), reverted

        def succeeded(result: tuple[T, bool]) -> None:
            made, reverted = result
            for banner in (messages.banner, messages.notice):
                banner.withdraw(failure, success)
            said = done(made)
            if remark := " ".join(filter(None, [_REVERTED * reverted, said])):
                if reverted or not isinstance(said, MinorNote):
                    self._close_guard.stay_open()
                messages.notice.show_message(f"{success}. {remark}", lasting=reverted)
            else:
                messages.status_changed.emit(success)

        def failed(error: BaseException) -> None:
            self._close_guard.stay_open()
            if handled(error):
                return
            if isinstance(error, Cancelled):
                messages.notice.show_message(f"{failure}, because you cancelled it.", lasting=True)
            else:
                messages.report_failure(f"{failure}.", explain(error))

        messages.status_changed.emit("")  # an earlier “Saved” would seem to be about this task
        self._tasks.start(Task(title, target, work, succeeded, failed))
