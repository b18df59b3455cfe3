"""Unsaved work as the user meets it: an offer to go back, a list, and a question on closing."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDialog, QWidget

from pcaview.canvas.theme import ROOM
from pcaview.core.words import listed
from pcaview.ui.drafts import Draft
from pcaview.ui.widgets import Line, Part, button, column, label, row

if TYPE_CHECKING:
    from pcaview.ui.window import Window

_MOST_LISTED = 12


class Unsaved(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._keeper = window, window.keeper
        self._settled, self._failure = False, ""
        self._dialog: QDialog | None = None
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

        lines: list[Part] = []
        for opening, draft in list(self._keeper.others.items())[::-1][:_MOST_LISTED]:
            (title := Line()).say(draft.title)
            resume = self._button("Open", partial(self._resume, opening))
            drop = self._button("Discard", partial(discard, opening))
            lines.append(row(title, label(_when(draft), "muted"), resume, drop))
        self._ask(*lines, row(None, self._button("Close")))

    def may_close(self) -> bool:
        """If not, this has asked the user, and closes the window when they have answered."""
        keeper = self._keeper
        titles = [self._window.workspace.frame.table.title] if keeper.unsaved else []
        titles += [draft.title for draft in keeper.others.values()]
        if self._settled or not titles:
            return True
        save = partial(self._window.exports.save, partial(self._leave, keep=True))
        answers = [
            self._button("Discard" + " all" * (len(titles) > 1), partial(self._leave, keep=False)),
            None,
            self._button("Cancel"),
            self._button("Keep for next time", partial(self._leave, keep=True), not keeper.unsaved),
        ]
        if keeper.unsaved:
            answers.append(self._button("Save" if keeper.path else "Save…", save, True))
        about = "Work that you keep is offered back when pcaview next starts."
        self._ask(
            label(f"Your work on {listed(titles, 3)} is not saved.", "heading", wrap=True),
            label(about, "muted", wrap=True),
            row(*answers),
        )
        return False

    def _leave(self, keep: bool) -> None:
        self._failure = ""
        if not keep:
            self._keeper.discard_all()
        self._settled = not keep or self._keeper.keep_all()
        if self._settled:
            self._window.close()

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
            self._window.banner.say(f"Save your work: no safety copy could be kept. {why}")

    def _button(
        self, text: str, run: Callable[[], object] | None = None, primary: bool = False
    ) -> QWidget:
        def press() -> None:
            if self._dialog:
                self._dialog.close()
            if run:
                run()

        made = button(text, press, "primary" * primary)
        made.setAutoDefault(primary)
        made.setDefault(primary)
        return made

    def _ask(self, *parts: Part) -> None:
        if self._dialog:
            self._dialog.close()
            self._dialog.deleteLater()
        self._dialog = dialog = QDialog(self._window)
        dialog.setWindowTitle("Unsaved work")
        dialog.setWindowModality(Qt.WindowModality.WindowModal)
        dialog.setLayout(column(*parts, margin=ROOM, gap=12))
        dialog.setMinimumWidth(460)
        dialog.show()


def _when(draft: Draft) -> str:
    with suppress(OSError):
        return time.strftime("%d %b, %H:%M", time.localtime(draft.path.stat().st_mtime))
    return ""
