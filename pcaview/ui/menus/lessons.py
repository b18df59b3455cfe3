"""The Lessons menu."""

from collections.abc import Callable
from functools import partial

from pcaview.lessons.catalogue import LESSONS
from pcaview.live.workspace import Workspace
from pcaview.ui.menus.action import Action, Menu
from pcaview.ui.presenter.lesson_page import LessonPage


def menu(workspace: Workspace, page: LessonPage, present: Callable[[], None]) -> Menu:
    def lesson(number: int, name: str) -> Action:
        text = f"{number}  {LESSONS[name].title}\t{LESSONS[name].question}"
        return Action(
            f"lesson {name}", text, partial(page.open, name), checked=lambda: name in page.finished
        )

    return [
        *(lesson(number, name) for number, name in enumerate(LESSONS, 1)),
        None,
        Action("leave_lesson", "&Leave the lesson", page.leave, "", lambda: page.name),
        Action(
            "present",
            "&Present in full screen",
            present,
            "F5",
            lambda: page.name or workspace.ready,
        ),
    ]
