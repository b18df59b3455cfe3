"""How a step is laid out: one picture, a narrow column of figures, and two lines of caption."""

from PySide6.QtCore import QPointF, QRectF

from pcaview.lessons.lesson import Knob, SlideKind
from pcaview.lessons.player import Player
from pcaview.plotting.annotations.formula import draw_formula
from pcaview.plotting.annotations.slider import draw_slider
from pcaview.plotting.annotations.text import text_width, wrapped
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import GAP, TextStyle

_SIDE, _CAPTION_LINE, _FIGURE = 124, 19, 36


def draw_page(canvas: Canvas, area: QRectF, player: Player) -> None:
    player.advance(canvas)
    step, theme = player.step, canvas.theme
    _draw_header(canvas, area.adjusted(0, -4, 0, 0), player)
    lines = wrapped(player.caption, area.width(), TextStyle.CAPTION)
    area = area.adjusted(0, 20, 0, -max(len(lines), 2) * _CAPTION_LINE - 4)
    for at, line in enumerate(lines):
        place = area.bottomLeft() + QPointF(0, 6 + (at + 0.5) * _CAPTION_LINE)
        canvas.linked_text(place, line, None, TextStyle.CAPTION)
    if step.knob:
        _draw_knob(canvas, area.adjusted(0, area.height() - 24, 0, 0), player, step.knob)
        area.adjust(0, 0, 0, -26)
    if step.formula:
        draw_formula(canvas, area.adjusted(0, area.height() - 34, 0, 0), step.formula(canvas))
        area.adjust(0, 0, 0, -36)
    if not (player.figures or step.aside):
        step.picture(canvas, area)
        return
    step.picture(canvas, area.adjusted(0, 0, -_SIDE - GAP * 1.5, 0))
    side = area.adjusted(area.width() - _SIDE, 0, 0, 0)
    for name, value in player.figures:
        canvas.text(
            side.topLeft() + QPointF(0, 8), name, theme.muted, TextStyle.SMALL, 0, _SIDE + GAP
        )
        color = theme.contrast if name in ("Your guess", "Lost") else theme.foreground
        color = theme.accent if name in ("Answer", "Kept") else color
        canvas.text(side.topLeft() + QPointF(0, 24), value, color, TextStyle.FIGURE, 0, _SIDE + GAP)
        side.adjust(0, _FIGURE, 0, 0)
    if step.aside:
        step.aside(canvas, side.adjusted(0, 2, 0, 0))


def _draw_header(canvas: Canvas, area: QRectF, player: Player) -> None:
    theme, kind = canvas.theme, player.step.kind
    badge = QRectF(area.left(), area.top(), text_width(kind, TextStyle.STRONG) + 16, 18)
    canvas.box(badge, theme.contrast if kind is SlideKind.PREDICT else theme.accent, radius=9)
    canvas.text(badge.center(), kind, theme.background, TextStyle.STRONG, 0.5)
    y = badge.center().y()
    words = player.lesson.title if player.at else player.lesson.question
    canvas.text(
        QPointF(badge.right() + GAP, y),
        words,
        None,
        TextStyle.STRONG,
        0,
        area.right() - badge.right() - 12 * len(player.steps) - 14,
    )
    for at in range(len(player.steps)):
        centre = QPointF(area.right() - 4 - 12 * (len(player.steps) - 1 - at), y)
        canvas.circle(centre, 3.5, theme.accent if at <= player.at else None, theme.accent, 1.2)


def _draw_knob(canvas: Canvas, area: QRectF, player: Player, knob: Knob) -> None:
    theme, value, span = canvas.theme, player.lesson.values[knob.name], knob.high - knob.low
    share, y = (value - knob.low) / span, area.center().y()
    if knob.answer is None:
        color = theme.contrast if player.step.kind is SlideKind.PREDICT else theme.accent
        track = area.adjusted(GAP, 0, -_SIDE - GAP * 2, 0)

        def slide(share: float, done: bool) -> None:
            player.set(knob, knob.low + share * span)

        draw_slider(canvas, "knob", track, share, slide, span / knob.step, color)
        canvas.text(QPointF(area.right() - _SIDE, y), knob.write(value), color, TextStyle.FIGURE)
        return
    left = canvas.text(QPointF(area.left(), y), knob.write(knob.low), theme.muted, TextStyle.SMALL)
    right = canvas.text(
        QPointF(area.right(), y), knob.write(knob.high), theme.muted, TextStyle.SMALL, 1
    )
    start, end = QPointF(left.right() + 12, y), QPointF(right.left() - 12, y)
    guess, answer = (start + (end - start) * s for s in (share, (knob.answer - knob.low) / span))
    canvas.line(start, end, theme.border, 2)
    if share:
        canvas.line(guess, answer, theme.contrast, 4)
        canvas.circle(guess, 6, theme.background, theme.contrast, 2.5)
    canvas.circle(answer, 5, theme.accent)
