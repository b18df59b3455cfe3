"""Unsaved work as the user meets it: an offer to go back, a list, and a question on closing."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from pcaview.data.phrases import named
from pcaview.live.tasks import Task, Tasks
from pcaview.live.worker import wait_for
from pcaview.runtime.formatting import listed
from pcaview.ui.dialogs.message_dialog import MessageDialog
from pcaview.ui.panels.messages import MessageArea
from pcaview.ui.persistence.autosave import Autosave
from pcaview.ui.persistence.close_guard import CloseGuard
from pcaview.ui.persistence.drafts import Draft
from pcaview.ui.persistence.saving import ProjectSaver
from pcaview.ui.widgets import ElidedLabel, label, row

_MOST_LISTED = 12
_TITLE = "Unsaved work"


class UnsavedWorkPrompts(QObject):
    def __init__(
        self,
        window: QWidget,
        tasks: Tasks,
        autosave: Autosave,
        saver: ProjectSaver,
        close_guard: CloseGuard,
        messages: MessageArea,
    ) -> None:
        super().__init__(window)
        self._window, self._tasks, self._autosave = window, tasks, autosave
        self._saver, self._close_guard, self._messages = saver, close_guard, messages
        self._answered, self._failure = False, ""
        self._autosave.reverted.connect(self._say_reverted)
        self._autosave.set_aside.connect(self._offer_back)
        self._autosave.drafts.failed.connect(self._warn)

    def offer_recovered(self) -> None:
        self._autosave.drafts.adopt()
        self._autosave.changed.emit()
        if others := self._autosave.others:
            titles = listed([draft.title for draft in others.values()], 2)
            fix = ("Show it…", self.show_list) if len(others) > 1 else self._resumer(*others)
            self._messages.notice.show_message(
                f"There is unsaved work on {titles} from last time.", fix, True
            )

    def has_drafts(self) -> bool:
        return bool(self._autosave.others)

    def show_list(self) -> None:
        def discard(opening: str) -> None:
            self._autosave.discard(opening)
            self._messages.notice.hide()
            if self._autosave.others:
                self.show_list()

        question, lines = MessageDialog(self._window, _TITLE), []
        for opening, draft in list(self._autosave.others.items())[::-1][:_MOST_LISTED]:
            (title := ElidedLabel()).set_text(draft.title)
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
        window, autosave = self._window, self._autosave
        titles = (
            [autosave.current.shown.table.title] if autosave.current and autosave.unsaved else []
        )
        titles += [draft.title for draft in autosave.others.values()]
        if self._answered or not titles:
            return True
        question = MessageDialog(window, _TITLE)
        answers = [
            question.answer("Discard" + " all" * (len(titles) > 1), self._discard_and_close),
            None,
            question.answer("Cancel"),
            question.answer("Keep for next time", self._keep_and_close, not autosave.unsaved),
        ]
        if autosave.unsaved:
            save = partial(self._saver.save, partial(self._close_guard.wait, self._keep_and_close))
            answers.append(question.answer("Save" if autosave.path else "Save…", save, True))
        question.ask(
            f"Your work on {named(titles, 3)} is not saved.",
            "If you keep it, you can go back to it the next time you start pcaview.",
            row(*answers),
        )
        return False

    def _discard_and_close(self) -> None:
        self._autosave.discard_all()
        self._close()

    def _keep_and_close(self) -> None:
        self._failure = ""
        if not (self._autosave.unsaved or self._autosave.others):
            self._close()
            return

        def ended(outcome: object) -> None:
            if outcome is not True:
                self._close_guard.stay_open()

        work = partial(wait_for, self._autosave.keep_all(), "Saving")
        self._tasks.start(Task("Keeping your unsaved work", self, work, ended, ended))
        self._close_guard.wait(self._close)

    def _close(self) -> None:
        self._answered = True
        self._answered = self._window.close()

    def _offer_back(self, opening: str) -> None:
        title = self._autosave.others[opening].title
        message = (
            f"Your unsaved work on {title} is kept. You can find it under File ▸ Unsaved work."
        )
        self._messages.notice.show_message(message, self._resumer(opening))

    def _resumer(self, opening: str) -> tuple[str, Callable[[], None]]:
        return "Go back to it", partial(self._resume, opening)

    def _resume(self, opening: str) -> None:
        self._messages.notice.hide()
        self._autosave.resume(opening)

    def _warn(self, why: str) -> None:
        if why != self._failure:
            self._failure = why
            message = f"Please save your work, because no safety copy could be written. {why}"
            self._messages.banner.show_message(message, lasting=True)

    def _say_reverted(self, why: str) -> None:
        message = f"Your work was opened without its last change, which failed. {why}"
        self._messages.notice.show_message(message, lasting=True)


def _when(draft: Draft) -> str:
    with suppress(OSError):
        return time.strftime("%d %b, %H:%M", time.localtime(draft.path.stat().st_mtime))
    return ""
