"""Unsaved work as the user meets it: an offer to go back, a list, and a question on closing."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from pcaview.data.phrases import named
from pcaview.live.tasks import Task
from pcaview.live.worker import wait_for
from pcaview.runtime.formatting import listed
from pcaview.ui.dialogs.question import Question
from pcaview.ui.persistence.drafts import Draft
from pcaview.ui.widgets import Line, label, row

if TYPE_CHECKING:
    from pcaview.ui.window import Window

_MOST_LISTED = 12
_TITLE = "Unsaved work"


class Unsaved(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._keeper = window, window.autosave
        self._answered, self._failure = False, ""
        self._keeper.reverted.connect(self._say_reverted)
        self._keeper.set_aside.connect(self._offer_back)
        self._keeper.drafts.failed.connect(self._warn)

    def offer_recovered(self) -> None:
        self._keeper.drafts.adopt()
        self._keeper.changed.emit()
        if others := self._keeper.others:
            titles = listed([draft.title for draft in others.values()], 2)
            fix = ("Show it…", self.show_list) if len(others) > 1 else self._resumer(*others)
            self._window.notice.say(f"There is unsaved work on {titles} from last time.", fix, True)

    def show_list(self) -> None:
        def discard(opening: str) -> None:
            self._keeper.discard(opening)
            self._window.notice.hide()
            if self._keeper.others:
                self.show_list()

        question, lines = Question(self._window, _TITLE), []
        for opening, draft in list(self._keeper.others.items())[::-1][:_MOST_LISTED]:
            (title := Line()).say(draft.title)
            resume = question.answer("Open", partial(self._resume, opening))
            drop = question.answer("Discard", partial(discard, opening))
            lines.append(row(title, label(_when(draft), "muted"), resume, drop))
        question.ask(
            "This work is not saved in a project.",
            "pcaview keeps a copy of it until you save it or discard it.",
            *lines,
            row(None, question.answer("Close", primary=True)),
        )

    def may_close(self) -> bool:
        """If not, this has asked the user, and closes the window when they have answered."""
        window, autosave = self._window, self._keeper
        titles = [window.workspace.snapshot.table.title] if autosave.unsaved else []
        titles += [draft.title for draft in autosave.others.values()]
        if self._answered or not titles:
            return True
        question = Question(window, _TITLE)
        answers = [
            question.answer("Discard" + " all" * (len(titles) > 1), self._discard_and_close),
            None,
            question.answer("Cancel"),
            question.answer("Keep for next time", self._keep_and_close, not autosave.unsaved),
        ]
        if autosave.unsaved:
            save = partial(window.saving.save, partial(window.closing.wait, self._keep_and_close))
            answers.append(question.answer("Save" if autosave.path else "Save…", save, True))
        question.ask(
            f"Your work on {named(titles, 3)} is not saved.",
            "Work that you keep is offered back when pcaview next starts.",
            row(*answers),
        )
        return False

    def _discard_and_close(self) -> None:
        self._keeper.discard_all()
        self._close()

    def _keep_and_close(self) -> None:
        window, self._failure = self._window, ""
        if not (self._keeper.unsaved or self._keeper.others):
            self._close()
            return

        def ended(outcome: object) -> None:
            if outcome is not True:
                window.closing.stay_open()

        work = partial(wait_for, self._keeper.keep_all(), "Saving")
        window.workspace.tasks.start(Task("Keeping your unsaved work", self, work, ended, ended))
        window.closing.wait(self._close)

    def _close(self) -> None:
        self._answered = True
        self._answered = self._window.close()

    def _offer_back(self, opening: str) -> None:
        title = self._keeper.others[opening].title
        message = f"Your unsaved work on {title} is kept, under File ▸ Unsaved work."
        self._window.notice.say(message, self._resumer(opening))

    def _resumer(self, opening: str) -> tuple[str, Callable[[], None]]:
        return "Go back to it", partial(self._resume, opening)

    def _resume(self, opening: str) -> None:
        self._window.notice.hide()
        self._keeper.resume(opening)

    def _warn(self, why: str) -> None:
        if why != self._failure:
            self._failure = why
            message = f"Save your work: no safety copy could be kept. {why}"
            self._window.banner.say(message, lasting=True)

    def _say_reverted(self, why: str) -> None:
        message = f"Your work was opened without its last change, which failed. {why}"
        self._window.notice.say(message, lasting=True)


def _when(draft: Draft) -> str:
    with suppress(OSError):
        return time.strftime("%d %b, %H:%M", time.localtime(draft.path.stat().st_mtime))
    return ""
