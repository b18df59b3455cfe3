"""A lesson in progress: which step it is on, and how a step is laid out."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPointF, QRectF

from pcaview.canvas.canvas import Canvas, text_width, wrapped
from pcaview.canvas.formula import draw_formula
from pcaview.canvas.slider import draw_slider
from pcaview.canvas.theme import GAP, Type
from pcaview.lessons.lesson import Figures, Kind, Knob, Lesson, Step
from pcaview.live.workspace import Workspace
from pcaview.model.document import Document
from pcaview.model.frame import Frame
from pcaview.views.base import PROJECTOR
from pcaview.views.catalogue import VIEWS

_SIDE, _CAPTION_LINE, _FIGURE, _DEMO_SECONDS = 124, 19, 36, 3.0


class Player:
    def __init__(self, lesson: Lesson, own: Frame | None, changed: Callable[[], None]) -> None:
        """`own` is the user's table, of which the last step shows a copy."""
        self.lesson, self.steps, self._changed = lesson, lesson.steps(), changed
        self.at = 0
        self._own = Workspace(own) if own and lesson.yours else None
        if self._own and lesson.yours:
            view, caption = lesson.yours
            notes = "This is the table that is open in the window. Nothing done here changes it."
            self.steps.append(Step(Kind.YOURS, caption, VIEWS[view](self._own).draw_large, notes))
            self._own.redraw.connect(changed)
        self._on_entering: dict[int, tuple[Document, dict[str, Any]]] = {}
        self._on_leaving: dict[int, tuple[Document, dict[str, Any]]] = {}
        self._demo: tuple[float, float, Callable[[float], object]] | None = None
        self._played = self._changing_step = False
        self._enter()
        lesson.workspace.redraw.connect(self._follow)

    @property
    def step(self) -> Step:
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

    def room(self) -> tuple[float, float]:
        if self.step.kind is not Kind.YOURS or not self.lesson.yours:
            return PROJECTOR
        width, height = VIEWS[self.lesson.yours[0]].room
        return width, height + 40 * (width > PROJECTOR[0])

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
        if by < 0 or not self.holds_click:
            self.go(by)
        elif self._demo:
            self._demo = None
        elif knob := self._stepped_knob():
            self._set(knob, self.lesson.values[knob.name] + knob.step)
        else:
            self.play()

    def play(self) -> None:
        self.reset()
        step, self._played = self.step, True
        if step.demo:
            self._demo = time.monotonic(), _DEMO_SECONDS, step.demo
        elif knob := step.knob:
            start = self.lesson.values[knob.name]
            stops = abs(knob.aim - start) / knob.step
            seconds = 2.2 * stops if self._stepped_knob() else _DEMO_SECONDS
            self._demo = (
                time.monotonic(),
                seconds,
                lambda t: self._set(knob, start + (knob.aim - start) * t),
            )

    def reset(self) -> None:
        self._demo, self._played = None, False
        self._restore(self._on_entering[self.at])
        if self._own:
            self._own.travel(-self._own.history.depth)
        self._changed()

    def close(self) -> None:
        if self._own:
            self._own.close()

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        self._advance_demo(canvas)
        step, theme = self.step, canvas.theme
        self._draw_header(canvas, area.adjusted(0, -4, 0, 0))
        lines = wrapped(self.caption, area.width(), Type.CAPTION)
        area = area.adjusted(0, 20, 0, -max(len(lines), 2) * _CAPTION_LINE - 4)
        for at, line in enumerate(lines):
            place = area.bottomLeft() + QPointF(0, 6 + (at + 0.5) * _CAPTION_LINE)
            canvas.text(place, line, None, Type.CAPTION, terms=True)
        if step.knob:
            self._draw_knob(canvas, area.adjusted(0, area.height() - 24, 0, 0), step.knob)
            area.adjust(0, 0, 0, -26)
        if step.formula:
            draw_formula(canvas, area.adjusted(0, area.height() - 34, 0, 0), step.formula(canvas))
            area.adjust(0, 0, 0, -36)
        if not (self.figures or step.aside):
            step.picture(canvas, area)
            return
        step.picture(canvas, area.adjusted(0, 0, -_SIDE - GAP * 1.5, 0))
        side = area.adjusted(area.width() - _SIDE, 0, 0, 0)
        for name, value in self.figures:
            canvas.text(
                side.topLeft() + QPointF(0, 8), name, theme.muted, Type.SMALL, 0, _SIDE + GAP
            )
            color = theme.contrast if name in ("Your guess", "Lost") else theme.ink
            color = theme.accent if name in ("Answer", "Kept") else color
            canvas.text(side.topLeft() + QPointF(0, 24), value, color, Type.FIGURE, 0, _SIDE + GAP)
            side.adjust(0, _FIGURE, 0, 0)
        if step.aside:
            step.aside(canvas, side.adjusted(0, 2, 0, 0))

    def _draw_header(self, canvas: Canvas, area: QRectF) -> None:
        theme, kind = canvas.theme, self.step.kind
        badge = QRectF(area.left(), area.top(), text_width(kind, Type.STRONG) + 16, 18)
        canvas.box(badge, theme.contrast if kind is Kind.PREDICT else theme.accent, radius=9)
        canvas.text(badge.center(), kind, theme.paper, Type.STRONG, 0.5)
        y = badge.center().y()
        canvas.text(QPointF(badge.right() + GAP, y), self.lesson.title, type_=Type.STRONG)
        for at in range(len(self.steps)):
            centre = QPointF(area.right() - 4 - 12 * (len(self.steps) - 1 - at), y)
            canvas.circle(centre, 3.5, theme.accent if at <= self.at else None, theme.accent, 1.2)

    def _draw_knob(self, canvas: Canvas, area: QRectF, knob: Knob) -> None:
        theme, value, span = canvas.theme, self.lesson.values[knob.name], knob.high - knob.low
        share, y = (value - knob.low) / span, area.center().y()
        if knob.answer is None:
            color = theme.contrast if self.step.kind is Kind.PREDICT else theme.accent
            track = area.adjusted(GAP, 0, -_SIDE - GAP * 2, 0)

            def slide(share: float, done: bool) -> None:
                self._set(knob, knob.low + share * span)

            draw_slider(canvas, "knob", track, share, slide, span / knob.step, color)
            canvas.text(QPointF(area.right() - _SIDE, y), knob.write(value), color, Type.FIGURE)
            return
        left = canvas.text(QPointF(area.left(), y), knob.write(knob.low), theme.muted, Type.SMALL)
        right = canvas.text(
            QPointF(area.right(), y), knob.write(knob.high), theme.muted, Type.SMALL, 1
        )
        start, end = QPointF(left.right() + 12, y), QPointF(right.left() - 12, y)
        guess, answer = (
            start + (end - start) * s for s in (share, (knob.answer - knob.low) / span)
        )
        canvas.line(start, end, theme.border, 2)
        canvas.line(guess, answer, theme.contrast, 4)
        canvas.circle(guess, 6, theme.paper, theme.contrast, 2.5)
        canvas.circle(answer, 5, theme.accent)

    def _advance_demo(self, canvas: Canvas) -> None:
        if canvas.dragging:
            self._demo = None
        if self._demo:
            began, seconds, demo = self._demo
            share = (time.monotonic() - began) / seconds if canvas.animated else 1
            demo(min(share, 1))
            # The demo stands in for a hand, so pictures follow it directly.
            canvas.moving = canvas.dragging = True
            if share >= 1:
                self._demo = None

    def _stepped_knob(self) -> Knob | None:
        """One with a few places, some still to come. The clicker takes them one at a time."""
        knob = self.step.knob
        few = knob and self.step.kind is Kind.TRY and (knob.high - knob.low) / knob.step < 9
        return knob if knob and few and self.lesson.values[knob.name] < knob.aim else None

    def _follow(self) -> None:
        # Between two steps the caption would be asked about a table that is not its own.
        if not self._changing_step:
            self._changed()

    def _set(self, knob: Knob, value: float) -> None:
        value = knob.low + round((value - knob.low) / knob.step) * knob.step
        if value != self.lesson.values[knob.name]:
            self.lesson.values[knob.name] = value
            if knob.changed:
                knob.changed(value)
            self._changed()

    def _enter(self) -> None:
        if (knob := self.step.knob) and knob.answer is None:
            self.lesson.values[knob.name] = knob.start
        if self.step.enter:
            self.step.enter()
        self._on_entering[self.at], self._played = self._state(), False

    def _state(self) -> tuple[Document, dict[str, Any]]:
        return self.lesson.workspace.document, dict(self.lesson.values)

    def _restore(self, state: tuple[Document, dict[str, Any]]) -> None:
        self.lesson.values = dict(state[1])
        self.lesson.workspace.submit(state[0])
