"""A lesson in progress: which step it is on, and what the clicker does next."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pcaview.lessons.lesson import Figures, Knob, Lesson, Slide, SlideKind
from pcaview.live.workspace import Workspace
from pcaview.model.document import Document
from pcaview.model.document.scene import Scene
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.canvas import Canvas
from pcaview.views.catalogue import VIEWS

_DEMO_SECONDS, _SWEEP_SECONDS = 3.0, 9.0


class Player:
    def __init__(self, lesson: Lesson, own: Snapshot | None, changed: Callable[[], None]) -> None:
        """`own` is the user's table, of which the last step shows a copy."""
        self.lesson, self.steps, self._changed = lesson, lesson.steps(), changed
        self.at = 0
        if own:  # the captions speak of the first components
            usual = own.document.with_scene(axes=Scene().axes, plane=None, zoom={})
            own = replace(own, document=usual)
        self.own = Workspace(own) if own and lesson.yours else None
        if self.own and lesson.yours:
            view, caption = lesson.yours
            notes = "This is the table that is open in the window. Nothing done here changes it."
            shown = VIEWS[view](self.own)

            def demo(_: float) -> bool:
                shown.play()
                return True

            step = Slide(SlideKind.YOURS, caption, shown.draw_large, notes)
            self.steps.append(replace(step, demo=demo) if shown.plays else step)
            self.own.redraw.connect(changed)
        self._on_entering: dict[int, tuple[Document, dict[str, Any]]] = {}
        self._on_leaving: dict[int, tuple[Document, dict[str, Any]]] = {}
        self._demo: tuple[float, float, Callable[[float], object]] | None = None
        self._played = self._changing_step = False
        self._enter()
        lesson.workspace.redraw.connect(self._follow)

    @property
    def step(self) -> Slide:
        return self.steps[self.at]

    @property
    def caption(self) -> str:
        return self.step.caption if isinstance(self.step.caption, str) else self.step.caption()

    @property
    def figures(self) -> Figures:
        knob = self.step.knob
        if not knob or knob.answer is None:
            return self.step.figures()
        guess, write = self.lesson.values[knob.name], knob.write
        if guess == knob.low:  # never touched
            return [("Answer", write(knob.answer)), *self.step.figures()]
        gap = (knob.gap or write)(abs(guess - knob.answer))
        return [
            ("Answer", write(knob.answer)),
            ("Your guess", write(guess)),
            ("Off by", gap),
            *self.step.figures(),
        ]

    @property
    def is_last(self) -> bool:
        return self.at == len(self.steps) - 1

    @property
    def can_play(self) -> bool:
        return bool(self.step.demo or (self.step.knob and self.step.knob.answer is None))

    @property
    def holds_click(self) -> bool:
        untouched = not self._played and self._state() == self._on_entering[self.at]
        return bool(self._demo or self._stepped_knob() or (self.can_play and untouched))

    @property
    def upcoming(self) -> str | None:
        if self.is_last:
            return None
        step = self.steps[self.at + 1]
        return f"{step.kind}. {step.caption if isinstance(step.caption, str) else step.notes}"

    def go(self, by: int) -> None:
        """Going back finds a step as it was left."""
        if 0 <= self.at + by < len(self.steps):
            self._on_leaving[self.at], self._demo = self._state(), None
            self.at, self._changing_step = self.at + by, True
            if by > 0:
                self._enter()
            else:
                self._restore(self._on_leaving[self.at])
                self._played = True
            self._changing_step = False
            self._changed()

    def click(self, by: int) -> None:
        """From a clicker: forward first plays an untouched step, or stops it playing."""
        if by < 0 and (knob := self._few_places()) and self.lesson.values[knob.name] > knob.low:
            self._demo = None
            self.set(knob, self.lesson.values[knob.name] - knob.step)
        elif by < 0 or not self.holds_click:
            self.go(by)
        elif self._demo:
            self._demo = None
        elif knob := self._stepped_knob():
            self.set(knob, self.lesson.values[knob.name] + knob.step)
        else:
            self.play()

    def play(self) -> None:
        self.reset()
        step, self._played = self.step, True
        if step.demo:
            self._demo = time.monotonic(), _DEMO_SECONDS, step.demo
        elif knob := step.knob:
            start = self.lesson.values[knob.name]
            stops = abs(knob.high - start) / knob.step
            seconds = 2.2 * stops if self._stepped_knob() else _DEMO_SECONDS
            self._demo = (
                time.monotonic(),
                seconds,
                lambda t: self.set(knob, start + (knob.high - start) * t),
            )

    def reset(self) -> None:
        self._demo, self._played = None, False
        self._restore(self._on_entering[self.at])
        if self.own:
            self.own.step_history(-self.own.history.depth)
        self._changed()

    def close(self) -> None:
        if self.own:
            self.own.close()

    def advance(self, canvas: Canvas) -> None:
        """Move any demonstration on to the present moment."""
        if canvas.dragging:
            self._demo = None
        if self._demo:
            began, seconds, demo = self._demo
            if self.step.kind is SlideKind.PREDICT:
                # This is how a clicker guesses, so it moves even with animation off.
                share = 0.999 - abs((time.monotonic() - began) / _SWEEP_SECONDS % 2 - 1) * 0.999
            else:
                share = min((time.monotonic() - began) / seconds, 1) if canvas.animated else 1
            over = demo(share) is True or share == 1
            # The demo stands in for a hand, so pictures follow it directly.
            canvas.moving = canvas.dragging = True
            if over:
                self._demo = None

    def _few_places(self) -> Knob | None:
        """The step's knob, if the clicker takes its places one at a time."""
        knob, trying = self.step.knob, self.step.kind is SlideKind.TRY
        return knob if knob and trying and (knob.high - knob.low) / knob.step < 9 else None

    def _stepped_knob(self) -> Knob | None:
        knob = self._few_places()
        return knob if knob and self.lesson.values[knob.name] < knob.high else None

    def _follow(self) -> None:
        # Between two steps the caption would be asked about a table that is not its own.
        if not self._changing_step:
            self._changed()

    def set(self, knob: Knob, value: float) -> None:
        value = knob.low + round((value - knob.low) / knob.step) * knob.step
        if value != self.lesson.values[knob.name]:
            self.lesson.values[knob.name] = value
            if knob.changed:
                knob.changed(value)
            self._changed()

    def _enter(self) -> None:
        if (knob := self.step.knob) and knob.answer is None:
            self.lesson.values[knob.name] = knob.low
        if self.step.enter:
            self.step.enter()
        self.lesson.workspace.update(Scene, zoom={})
        self._on_entering[self.at], self._played = self._state(), False

    def _state(self) -> tuple[Document, dict[str, Any]]:
        """A zoom is no part of it, so a clicker still plays a step that was only zoomed."""
        return self.lesson.workspace.document.with_scene(zoom={}), dict(self.lesson.values)

    def _restore(self, state: tuple[Document, dict[str, Any]]) -> None:
        self.lesson.values = dict(state[1])
        self.lesson.workspace.submit(state[0])
