"""Runs each save, export and copy as a task on the current Document, and says how it ended."""

import os
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pcaview.data.phrases import MinorNote
from pcaview.data.source import PROJECT
from pcaview.live.request import FutureSnapshot
from pcaview.live.tasks import Task
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.errors import explain
from pcaview.runtime.progress import Cancelled

if TYPE_CHECKING:
    from pcaview.ui.window import Window

T = TypeVar("T")

_REVERTED = "Your last change was not applied, so the previous choices were used."


class Outputs:
    def __init__(self, window: "Window") -> None:
        self._window = window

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
        window, (title, success, failure) = self._window, words

        def work() -> tuple[T, bool]:
            snapshot, reverted = future.result()
            return make(snapshot), reverted

        def succeeded(result: tuple[T, bool]) -> None:
            made, reverted = result
            for banner in (window.banner, window.notice):
                banner.withdraw(failure, success)
            said = done(made)
            if remark := " ".join(filter(None, [_REVERTED * reverted, said])):
                if reverted or not isinstance(said, MinorNote):
                    window.closing.stay_open()
                window.notice.say(f"{success}. {remark}", lasting=reverted)
            else:
                window.status.flash(success)

        def failed(error: BaseException) -> None:
            window.closing.stay_open()
            if handled(error):
                return
            if isinstance(error, Cancelled):
                window.notice.say(f"{failure}, because you cancelled it.", lasting=True)
            else:
                window.error_banner.report_failure(f"{failure}.", explain(error))

        window.status.news.clear()  # an earlier “Saved” would seem to be about this task
        window.workspace.tasks.start(Task(title, target, work, succeeded, failed))
