"""The Lessons menu."""

from functools import partial
from typing import TYPE_CHECKING

from pcaview.lessons.catalogue import LESSONS
from pcaview.ui.menus.action import Action, Menu

if TYPE_CHECKING:
    from pcaview.ui.window import Window


def menu(window: "Window") -> Menu:
    room = window.lesson_page

    def lesson(number: int, name: str) -> Action:
        text = f"{number}  {LESSONS[name].title}\t{LESSONS[name].question}"
        return Action(
            f"lesson {name}", text, partial(room.open, name), checked=lambda: name in room.finished
        )

    return [
        *(lesson(number, name) for number, name in enumerate(LESSONS, 1)),
        None,
        Action("leave_lesson", "&Leave the lesson", room.leave, "", lambda: room.name),
        Action(
            "present", "&Present", window.present, "F5", lambda: room.name or window.workspace.ready
        ),
    ]
