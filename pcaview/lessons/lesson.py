"""What a lesson is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

import numpy as np

from pcaview.lessons.text import AttributeFormatter, SlideKind, SlideText, read_text
from pcaview.live.workspace import Workspace
from pcaview.plotting.canvas import Drawing


def percentages(low: int = 0) -> list[float]:
    return (np.arange(low, 101) / 100).tolist()


@dataclass(frozen=True)
class Slider:
    """Sets an attribute of the lesson to one of `values`, and starts at the first."""

    attribute: str
    values: Sequence[float]


PROGRESS_SLIDER = Slider("progress", np.linspace(0, 1, 201).tolist())


@dataclass(frozen=True)
class Question:
    """It is asked on the slide called `key`, and answered on any other slide that is given it.

    Without `values` it is multiple choice, and `answer` is an index into the slide's choices.
    """

    key: str
    answer: float
    values: Sequence[float] = ()
    form: str = "{:.0%}"


@dataclass(frozen=True)
class Slide:
    key: str  # of its words, in the lesson's text file
    picture: Drawing
    control: Slider | Question | None = None
    # A function of the time from 0 to 1. A Try slide waits to be played; others start at once.
    animation: Callable[[float], object] | None = None
    seconds: float = 3
    enter: Callable[[], object] | None = None
    workspace: Workspace | None = None  # if the picture is one of the window's views


class Lesson:
    """All its state is in its attributes, which are replaced and never changed in place.

    A shallow copy of them is therefore enough to return to a slide. The text can name any of them.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    question: ClassVar[str]
    view: ClassVar[str]  # the one that shows the user's table

    guesses: Mapping[str, float] = {}  # by the key of the question, if one was made
    progress = 1.0  # of the slide's animation

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            cls.title, cls.question = read_text("course")[cls.name]

    def prepare(self) -> None:
        """Compute the lesson's numbers. This runs on a worker, so it must make no Qt objects."""

    def slides(self) -> list[Slide]:
        """The last is the takeaway. The slide of the user's table is put in before it."""
        raise NotImplementedError

    def animated(
        self, key: str, picture: Drawing, control: Question | None = None, seconds: float = 3
    ) -> Slide:
        """A slide whose picture is a function of `progress`."""
        return Slide(key, picture, control, partial(setattr, self, "progress"), seconds)

    def phase(self, start: float, end: float) -> float:
        """From 0 to 1, while `progress` runs from `start` to `end`."""
        return min(max((self.progress - start) / (end - start), 0), 1)

    def guess(self, key: str, value: float) -> None:
        self.guesses = {**self.guesses, key: value}

    def label(self, key: str) -> Any:
        """Words for a picture: a string, or a list of them."""
        return AttributeFormatter(self).fill(read_text(self.name)["labels"][key])

    def kind(self, key: str) -> SlideKind:
        return SlideKind(read_text(self.name)[key]["kind"])

    def field(self, key: str, name: str) -> Any:
        """One part of a slide's words, with the present numbers in it."""
        return AttributeFormatter(self).fill(read_text(self.name)[key][name])

    def text(self, key: str) -> SlideText:
        fields = {name: self.field(key, name) for name in read_text(self.name)[key]}
        return SlideText(**fields | {"kind": self.kind(key)})

    def options(self, control: Slider | Question) -> Sequence[float]:
        if isinstance(control, Question) and not control.values:
            return range(len(self.field(control.key, "choices")))
        return control.values

    def written(self, question: Question, value: float) -> str:
        """A guess, or the answer."""
        if question.values:
            return AttributeFormatter(self).format(question.form, value)
        return self.field(question.key, "choices")[int(value)]
