"""The card beside the pointer that describes what is under it."""

from PySide6.QtCore import QPointF, QRectF

from pcaview.plotting.annotations.layer import AnnotationLayer
from pcaview.plotting.annotations.picture import draw_picture, fitted
from pcaview.plotting.annotations.text import LINE, text_width, wrapped
from pcaview.plotting.interaction.handle import Tooltip
from pcaview.plotting.theme import GAP, ROOM, TextStyle, faded

_WIDTH, _MOST_LINES, _PICTURE = 320, 8, 128


def draw_tooltip(canvas: AnnotationLayer, area: QRectF, pointer: QPointF, tip: Tooltip) -> None:
    titled = tip.lines or tip.paragraphs or tip.picture is not None
    theme, style = canvas.theme, TextStyle.STRONG if titled else TextStyle.BODY
    if tip.ring is not None:
        canvas.circle(tip.ring, 8, None, theme.foreground, 1.5)
    prose = [(line, style) for line in wrapped(tip.title, _WIDTH, style)[:_MOST_LINES]]
    for text in tip.paragraphs:
        prose += [(line, TextStyle.BODY) for line in wrapped(text, _WIDTH)[:_MOST_LINES]]
    names = min(max((text_width(name) for name, _ in tip.lines), default=0), 220)
    values = min(max((text_width(value) for _, value in tip.lines), default=0), 160)
    widest = max((text_width(*line) for line in prose), default=0)
    frame = QRectF()
    if tip.picture is not None:
        frame = fitted(QRectF(0, 0, _PICTURE, _PICTURE), *tip.picture.shape[:2])
        frame.adjust(0, 0, 0, GAP)
    width = max(min(widest, _WIDTH), names + values + ROOM, frame.width())
    height = (len(prose) + len(tip.lines)) * LINE + frame.height() + 12
    card = QRectF(0, 0, width + 2 * GAP, height)
    x, y = pointer.x() + ROOM, pointer.y() + ROOM
    card.moveTo(
        x if x + card.width() < area.right() else max(0, pointer.x() - ROOM - card.width()),
        y if y + card.height() < area.bottom() else max(0, pointer.y() - GAP - card.height()),
    )
    canvas.box(card.adjusted(-1, 0, 1, 3), faded("black", 0.08), radius=7)
    canvas.box(card, theme.panel if theme.dark else theme.background, theme.border, radius=6)
    at = card.topLeft() + QPointF(GAP, 6 + LINE / 2)
    for line, style in prose:
        canvas.text(at, line, type_=style, width=width)
        at += QPointF(0, LINE)
    if tip.picture is not None:
        place = QRectF(at.x(), at.y() - LINE / 2 + GAP / 2, width, frame.height() - GAP)
        draw_picture(canvas, fitted(place, *tip.picture.shape[:2]), tip.picture, 2)
        at += QPointF(0, frame.height())
    for name, value in tip.lines:
        canvas.text(at, name, theme.muted, width=names)
        canvas.text(at + QPointF(width, 0), value, align=1, width=values)
        at += QPointF(0, LINE)
