"""How pinned views are laid out on a slide. Their words are the user's, and stay plain text."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF

from pcaview.lessons.layout import picture_and_column
from pcaview.lessons.pin_slides import Pane
from pcaview.plotting.annotations.text import wrapped
from pcaview.plotting.canvas import Canvas, Pending
from pcaview.plotting.layout import beside
from pcaview.plotting.theme import GAP, ROOM, TIGHT, Color, TextStyle
from pcaview.views.parts.styling import draw_title, styling

# The views need more room than a lesson's pictures. At 720 lines a caption is 28 pixels high.
SLIDE_ROOM = (600, 384)
_SQUARE_VIEWS = ("map", "3d", "pairs")
_LEADING = 1.3  # of the size of the type
_MOST_WORDS = 0.3  # of the height, for words above a picture
# The least room for a view with all its smaller plots. The Overview's are simple, and need less.
_WHOLE_WIDTH, _WHOLE_HEIGHT, _OVERVIEW_HEIGHT = 540, 440, 230


def draw_pins(canvas: Canvas, area: QRectF, panes: Sequence[Pane]) -> None:
    first = panes[0]
    square = first.view and first.view.name in _SQUARE_VIEWS
    if len(panes) == 1 and square and first.pin.caption and (parts := picture_and_column(area)):
        picture, column = parts
        _draw_words(canvas, column, first, _style([first], column))
        _draw_picture(canvas, picture, first)
        return
    places = beside(area, *[1] * len(panes), gap=ROOM)
    words = [each.adjusted(0, 0, 0, -area.height() * (1 - _MOST_WORDS)) for each in places]
    style = _style(panes, words[0])
    used = max(_draw_words(canvas, *each, style) for each in zip(words, panes, strict=True))
    for at, (place, pane) in enumerate(zip(places, panes, strict=True)):
        with canvas.scoped("right" * at):
            _draw_picture(canvas, place.adjusted(0, used + GAP, 0, 0), pane)


def plain_lines(text: str, width: float, style: TextStyle) -> list[str]:
    return [line for paragraph in text.split("\n") for line in wrapped(paragraph, width, style)]


def _style(panes: Sequence[Pane], area: QRectF) -> TextStyle:
    """For the captions: large, if they all fit."""

    def height(text: str, style: TextStyle) -> float:
        return len(plain_lines(text, area.width(), style)) * style.value[0] * _LEADING

    needed = (
        height(each.pin.title, TextStyle.FIGURE) + height(each.pin.caption, TextStyle.CAPTION)
        for each in panes
    )
    return TextStyle.CAPTION if max(needed) + TIGHT <= area.height() else TextStyle.BODY


def _draw_words(canvas: Canvas, area: QRectF, pane: Pane, style: TextStyle) -> float:
    """Returns their height."""
    bold = TextStyle.FIGURE if style is TextStyle.CAPTION else TextStyle.STRONG
    title = _draw_lines(canvas, area, pane.pin.title, bold, canvas.theme.accent)
    below = area.adjusted(0, title + TIGHT, 0, 0)
    caption = _draw_lines(canvas, below, pane.pin.caption, style)
    return title + TIGHT * bool(caption) + caption


def _draw_lines(
    canvas: Canvas, area: QRectF, text: str, style: TextStyle, color: Color | None = None
) -> float:
    lines, leading = plain_lines(text, area.width(), style), style.value[0] * _LEADING
    if len(lines) > (most := max(int(area.height() / leading), 1)):
        lines = [*lines[: most - 1], lines[most - 1][:-2] + "…"]
    for at, line in enumerate(lines):
        canvas.text(QPointF(area.left(), area.top() + (at + 0.5) * leading), line, color, style)
    return len(lines) * leading


def _draw_picture(canvas: Canvas, area: QRectF, pane: Pane) -> None:
    message = pane.message
    try:
        if pane.view:
            least = _OVERVIEW_HEIGHT if pane.view.name == "overview" else _WHOLE_HEIGHT
            whole = area.width() >= _WHOLE_WIDTH and area.height() >= least
            with styling(canvas, pane.view.scene.style):
                draw = pane.view.draw if whole else pane.view.draw_large
                draw(canvas, draw_title(canvas, area))
    except Pending as pending:
        if pending.work:
            raise
        message = str(pending) or "Drawing…"  # the other pane is drawn all the same
    canvas.paragraph(area.adjusted(ROOM, 0, -ROOM, 0), message, centred=True)
