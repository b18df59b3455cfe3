"""A lesson in progress: which slide it is on, and what the clicker does next."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pcaview.lessons.lesson import Lesson, Question, Slide, Slider
from pcaview.lessons.text import SlideKind, SlideText
from pcaview.live.workspace import Workspace
from pcaview.model.document.scene import Scene
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.canvas import Canvas
from pcaview.views.catalogue import VIEWS

# A clicker guesses by stopping a marker, which waits and then runs through the options twice.
GUESS_DELAY, _SWEEP_SECONDS, _CHOICE_SECONDS = 1.0, 9.0, 2.0
_FEW = 8  # a slider with no more values than this takes one click for each


class SlideShow:
    def __init__(self, lesson: Lesson, table: Snapshot | None, changed: Callable[[], None]) -> None:
        """`table` is the user's, of which one slide shows a copy."""
        self.lesson, self.slides, self._changed = lesson, lesson.slides(), changed
        self.index = 0
        self._start_view: Callable[[], None] | None = None
        if table:  # the captions speak of the first components
            usual = table.document.with_scene(axes=Scene().axes, plane=None, zoom={})
            view = VIEWS[lesson.view](Workspace(replace(table, document=usual)))
            self.slides.insert(-1, Slide("your-data", view.draw_large, workspace=view.workspace))
            self._start_view = view.play if view.plays else None
        for workspace in self.workspaces:
            workspace.redraw.connect(changed)
        self._on_entering: dict[int, dict[str, Any]] = {}
        self._on_leaving: dict[int, dict[str, Any]] = {}
        self._began: float | None = None  # while the slide is playing
        self._played = False
        self._enter()

    @property
    def slide(self) -> Slide:
        return self.slides[self.index]

    @property
    def kind(self) -> SlideKind:
        return self.lesson.kind(self.slide.key)

    @property
    def text(self) -> SlideText:
        return self.lesson.text(self.slide.key)

    @property
    def workspaces(self) -> list[Workspace]:
        return [slide.workspace for slide in self.slides if slide.workspace]

    @property
    def is_last(self) -> bool:
        return self.index == len(self.slides) - 1

    @property
    def playing(self) -> bool:
        return self._began is not None

    @property
    def question(self) -> Question | None:
        """The one that this slide asks."""
        control = self.slide.control
        return control if isinstance(control, Question) and control.key == self.slide.key else None

    @property
    def can_play(self) -> bool:
        if self.kind is SlideKind.YOUR_DATA:
            return bool(self._start_view)
        return bool(self.slide.animation or self.question or isinstance(self.slide.control, Slider))

    @property
    def holds_click(self) -> bool:
        """Whether the next click is for this slide, and does not go on to the next."""
        if self.playing or self._neighbouring_value(1) is not None:
            return True
        now, before = vars(self.lesson), self._on_entering[self.index]
        untouched = all(value is before.get(name) for name, value in now.items())
        return self.can_play and untouched and not self._played

    @property
    def upcoming(self) -> str | None:
        if self.is_last:
            return None
        key = self.slides[self.index + 1].key
        return f"{self.lesson.field(key, 'title')} ({self.lesson.kind(key)})"

    def go(self, by: int) -> None:
        """Going back finds a slide as it was left."""
        if 0 <= self.index + by < len(self.slides):
            self.finish()
            self._on_leaving[self.index] = dict(vars(self.lesson))
            self.index += by
            if by > 0:
                self._enter()
            else:
                self._restore(self._on_leaving[self.index])
                self._played = True
            self._changed()

    def click(self, by: int) -> None:
        """From a clicker. Forward plays a slide that is untouched, or stops one that is playing."""
        if (value := self._neighbouring_value(by)) is not None:
            self.set_value(value)
        elif by < 0 or not self.holds_click:
            self.go(by)
        elif not self.playing:
            self.play()
        elif self.question and self.question.key not in self.lesson.guesses:
            self.go(1)  # two quick clicks pass over a question
        elif self.kind in (SlideKind.PREDICT, SlideKind.TRY):
            self._began = None
        else:
            self.finish()
        self._changed()

    def play(self) -> None:
        self.reset()
        self._played = True
        if self.can_play and self.kind is SlideKind.YOUR_DATA and self._start_view:
            self._start_view()
        elif self.can_play:
            self._began = time.monotonic()

    def finish(self) -> None:
        """Jump to the end of what is playing. A marker that nobody stopped is no guess."""
        if self.playing and self.question:
            self._restore(self._on_entering[self.index])
        elif self.playing:
            self._seek(1)
        self._began = None

    def reset(self) -> None:
        self._began, self._played = None, False
        self._restore(self._on_entering[self.index])
        if workspace := self.slide.workspace:
            workspace.step_history(-workspace.history.depth)
        self._changed()

    def set_value(self, value: float) -> None:
        """Of the slide's slider, or of its guess."""
        self._began, self._played = None, True
        self._assign(value)
        self._changed()

    def close(self) -> None:
        for workspace in self.workspaces:
            workspace.close()

    def advance(self, canvas: Canvas) -> None:
        """Move whatever is playing on to the present moment."""
        if self._began is None:
            return
        elapsed, canvas.moving = time.monotonic() - self._began, True
        if question := self.question:
            # This is how a clicker guesses, so it moves even with animation off.
            options = self.lesson.options(question)
            seconds = _SWEEP_SECONDS if question.values else _CHOICE_SECONDS * len(options)
            sweeps = (elapsed - GUESS_DELAY) / seconds
            if sweeps >= 2 or canvas.dragging:
                self.finish()
            elif sweeps >= 0:
                share = 1 - abs(sweeps - 1) if question.values else sweeps % 1
                self._assign(options[min(int(share * len(options)), len(options) - 1)])
        elif canvas.dragging:
            self._began = None
        elif canvas.animated and (share := elapsed / self.slide.seconds) < 1:
            self._seek(share * share * (3 - 2 * share))
        else:
            self.finish()

    def _seek(self, share: float) -> None:
        if self.slide.animation:
            self.slide.animation(share)
        elif isinstance(slider := self.slide.control, Slider):
            self._assign(slider.values[round(share * (len(slider.values) - 1))])

    def _assign(self, value: float) -> None:
        if isinstance(slider := self.slide.control, Slider):
            setattr(self.lesson, slider.attribute, value)
        else:
            self.lesson.guess(self.slide.key, value)

    def _neighbouring_value(self, by: int) -> float | None:
        slider = self.slide.control
        if not isinstance(slider, Slider) or len(slider.values) > _FEW:
            return None
        at = slider.values.index(getattr(self.lesson, slider.attribute)) + by
        return slider.values[at] if 0 <= at < len(slider.values) else None

    def _enter(self) -> None:
        self.lesson.progress, self._played = 1.0, False
        if self.slide.enter:
            self.slide.enter()
        self._seek(0)
        self._on_entering[self.index] = dict(vars(self.lesson))
        if self.slide.animation and self.kind is not SlideKind.TRY:
            self._began, self._played = time.monotonic(), True

    def _restore(self, state: dict[str, Any]) -> None:
        vars(self.lesson).clear()
        vars(self.lesson).update(state)
