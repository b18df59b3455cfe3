"""The guesses that a student has made since pcaview was started."""

import re
from dataclasses import dataclass, replace

from pcaview.lessons.catalogue import LESSONS
from pcaview.lessons.lesson import Question
from pcaview.lessons.slide_show import SlideShow


@dataclass(frozen=True)
class Guess:
    lesson: str  # its title
    question: str
    guess: str
    answer: str = ""  # empty until the student has seen it


class GuessRecord:
    """A guess counts only if it was made before its answer was first shown."""

    def __init__(self) -> None:
        self._guesses: dict[tuple[str, str], Guess] = {}  # by lesson and question
        self._answered: set[tuple[str, str]] = set()

    @property
    def guesses(self) -> list[Guess]:
        """In the order of the course."""
        order = list(LESSONS)
        return [
            self._guesses[key] for key in sorted(self._guesses, key=lambda k: order.index(k[0]))
        ]

    def observe(self, show: SlideShow | None) -> None:
        """Call this whenever the slide or anything on it changes."""
        if not show or not isinstance(question := show.slide.control, Question):
            return
        lesson, key = show.lesson, (show.lesson.name, question.key)
        if key in self._answered:
            return
        if not show.question:
            self._answered.add(key)
            if made := self._guesses.get(key):
                self._guesses[key] = replace(made, answer=lesson.written(question, question.answer))
        elif question.key in lesson.guesses and not show.playing:  # a moving marker is no guess
            guess = lesson.written(question, lesson.guesses[question.key])
            self._guesses[key] = Guess(lesson.title, _asked(show), guess)


def _asked(show: SlideShow) -> str:
    """The caption's last question, or else the title."""
    sentences = re.split(r"(?<=[.?!])\s+", show.text.caption.replace("*", ""))
    return next((each for each in reversed(sentences) if each.endswith("?")), show.text.title)
