"""The Lessons menu."""

from collections.abc import Callable
from functools import partial

from pcaview.lessons.catalogue import LESSONS
from pcaview.live.workspace import Workspace
from pcaview.ui.menus.action import Action, Menu
from pcaview.ui.persistence.teaching_exports import TeachingExporter
from pcaview.ui.presenter.lesson_page import LessonPage


def menu(
    workspace: Workspace,
    page: LessonPage,
    teaching: TeachingExporter,
    present: Callable[[], None],
    present_views: Callable[[], None],
) -> Menu:
    def lesson(number: int, name: str) -> Action:
        text = f"{number}  {LESSONS[name].title}\t{LESSONS[name].question}"
        return Action(
            f"lesson {name}", text, partial(page.open, name), checked=lambda: name in page.finished
        )

    return [
        *(lesson(number, name) for number, name in enumerate(LESSONS, 1)),
        None,
        Action(
            "export_slide",
            "Export this &slide as a figure…",
            teaching.slide,
            "",
            lambda: workspace.ready and teaching.has_slide(),
        ),
        Action(
            "export_lesson",
            "Export this lesson as a &handout…",
            teaching.lesson_handout,
            "",
            lambda: workspace.ready and page.name,
        ),
        Action(
            "export_guesses",
            "Save my &guesses and the answers…",
            teaching.guess_sheet,
            "",
            lambda: workspace.ready and teaching.record.guesses,
        ),
        None,
        Action("leave_lesson", "&Leave the lesson", page.leave, "", lambda: page.name),
        Action(
            "present",
            "&Present in full screen",
            present,
            "F5",
            lambda: page.name or workspace.ready,
        ),
        Action(
            "present_views",
            "Present the &views instead of the pins",
            present_views,
            "Shift+F5",
            lambda: not page.name and workspace.has_table() and workspace.document.pins,
        ),
    ]
