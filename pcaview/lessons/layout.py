"""How a slide is laid out: the picture, with the words beside it or, on a narrow page, above it."""

from PySide6.QtCore import QPointF, QRectF

from pcaview.lessons.lesson import Question, Slider
from pcaview.lessons.slide_show import SlideShow
from pcaview.lessons.text import SlideKind, SlideText
from pcaview.lessons.typesetting import LEADING, draw_formula, draw_text, text_height
from pcaview.plotting.annotations.slider import draw_slider
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Cursor, Handle
from pcaview.plotting.theme import GAP, TIGHT, Color, TextStyle, faded

_WIDE = 490  # from this width on, the words stand beside the picture
_COLUMN, _WIDEST_COLUMN, _NARROW_COLUMN, _PANEL, _GUTTER = 212, 270, 126, 150, 14
_HEADER, _TRACK = 17, 18


def draw_slide(canvas: Canvas, area: QRectF, show: SlideShow) -> float:
    """Returns the height that the words left free, which is negative if they did not fit."""
    slide, text = show.slide, show.text
    if parts := picture_and_column(area, narrow=text.kind is SlideKind.YOUR_DATA):
        picture, panel = parts
        _take(panel, _draw_header(canvas, panel, show, show.lesson.title, TextStyle.BODY))
        _take(panel, draw_text(canvas, panel, f"*{text.title}*", canvas.theme.accent), TIGHT)
        _take(panel, draw_text(canvas, panel, text.caption))
    else:
        picture = QRectF(area)
        _take(picture, _draw_header(canvas, picture, show, text.title, TextStyle.STRONG), TIGHT)
        _take(picture, draw_text(canvas, picture, text.caption.replace("\n", " ")))
        panel = picture.adjusted(area.width() - _PANEL, TIGHT, 0, 0)
        if slide.control or text.formula or text.readouts:
            picture.setRight(panel.left() - _GUTTER)
    free = _draw_panel(canvas, panel, show, text)
    slide.picture(canvas, picture)
    return free


def picture_and_column(area: QRectF, narrow: bool = False) -> tuple[QRectF, QRectF] | None:
    """None if there is no room for the words beside the picture."""
    if area.width() < _WIDE:
        return None
    width = min(max(area.width() - area.height() - _GUTTER, _COLUMN), _WIDEST_COLUMN)
    width = _NARROW_COLUMN if narrow else width
    return area.adjusted(0, 0, -width - _GUTTER, 0), area.adjusted(area.width() - width, 0, 0, 0)


def _take(area: QRectF, height: float, gap: float = 6) -> None:
    area.setTop(area.top() + height + gap * bool(height))


def _draw_header(
    canvas: Canvas, area: QRectF, show: SlideShow, title: str, style: TextStyle
) -> float:
    theme, kind = canvas.theme, show.kind
    badge = QRectF(area.left(), area.top(), text_width(kind, TextStyle.STRONG) + 14, _HEADER)
    canvas.box(badge, theme.contrast if kind is SlideKind.PREDICT else theme.accent, radius=8)
    canvas.text(badge.center(), kind, theme.background, TextStyle.STRONG, 0.5)
    y, number = badge.center().y(), f"{show.index + 1}/{len(show.slides)}"
    room = canvas.text(QPointF(area.right(), y), number, theme.muted, align=1).left()
    if text_width(title, style) <= room - badge.right() - 12:
        color = theme.accent if style is TextStyle.STRONG else theme.muted
        canvas.text(QPointF(badge.right() + 6, y), title, color, style)
    return _HEADER


def _draw_panel(canvas: Canvas, area: QRectF, show: SlideShow, text: SlideText) -> float:
    """The formula, the readouts and the control."""
    theme, control, lesson = canvas.theme, show.slide.control, show.lesson
    # The slider is at the foot, so that it stays under the pointer while the words above change.
    if isinstance(control, Slider):
        value = getattr(lesson, control.attribute)
        _draw_slider(canvas, area, show, text.slider, value, theme.accent)
    elif (question := show.question) and question.values:
        guess = lesson.guesses.get(question.key)
        blank = "none yet" if canvas.live else "_" * 8
        label = "Your guess: " + (blank if guess is None else lesson.written(question, guess))
        _draw_slider(canvas, area, show, label, guess, theme.contrast)
    _take(area, draw_formula(canvas, area, text.formula), 2)
    code = text.code.replace(" ", "\N{NO-BREAK SPACE}")
    _take(area, draw_text(canvas, area, code and f"Python: {code}", theme.muted))
    for name, value, *color in text.readouts:
        _draw_readout(
            canvas, area, name, value, getattr(theme, color[0]) if color else theme.foreground
        )
    if show.question:
        for index, choice in enumerate(text.choices):
            _draw_choice(canvas, area, show, index, choice)
    elif isinstance(control, Question):
        _draw_answer(canvas, area, show, control, text.answer)
    return area.height() + 6


def _draw_readout(canvas: Canvas, area: QRectF, name: str, value: str, color: Color) -> None:
    # A short value gets the room of a usual one, so that its name does not keep wrapping anew.
    room = max(text_width(value, TextStyle.STRONG), text_width("00%", TextStyle.STRONG)) + TIGHT
    canvas.line(area.topLeft(), area.topRight(), canvas.theme.grid)
    place = area.adjusted(0, 2, -room, 0)
    height = draw_text(canvas, place, name, canvas.theme.muted)
    canvas.text(
        QPointF(area.right(), place.top() + height - LEADING / 2), value, color, TextStyle.STRONG, 1
    )
    _take(area, height, 3)


def _draw_answer(
    canvas: Canvas, area: QRectF, show: SlideShow, question: Question, name: str
) -> None:
    lesson, theme = show.lesson, canvas.theme
    guess, answer = lesson.guesses.get(question.key), lesson.written(question, question.answer)
    if question.values:
        _draw_readout(canvas, area, name, answer, theme.accent)
        if guess is not None:
            _draw_readout(
                canvas, area, "Your guess", lesson.written(question, guess), theme.contrast
            )
        return
    _take(area, TIGHT, 0)
    _take(area, draw_text(canvas, area, f"*Answer:* {answer}", theme.accent), 3)
    if guess == question.answer:
        _take(area, draw_text(canvas, area, "*Your guess was right.*", theme.accent))
    elif guess is not None:
        words = f"*Your guess:* {lesson.written(question, guess)}"
        _take(area, draw_text(canvas, area, words, theme.contrast))


def _draw_choice(canvas: Canvas, area: QRectF, show: SlideShow, index: int, choice: str) -> None:
    theme, chosen = canvas.theme, show.lesson.guesses.get(show.slide.key) == index
    words = area.adjusted(22, 3, -TIGHT, 0)
    button = QRectF(area.left(), area.top(), area.width(), text_height(choice, words.width()) + 6)
    handle = Handle(
        ("choice", index),
        button,
        Cursor.PointingHandCursor,
        click=lambda _: show.set_value(index),
        anchor=button.center(),
    )
    hot, color = canvas.add_handle(handle), theme.contrast if chosen else theme.muted
    canvas.box(button, faded(color, 0.08) if hot or chosen else None, color, 5)
    bullet = QPointF(area.left() + 11, button.center().y())
    canvas.circle(bullet, 4.5, color if chosen else None, color, 1.3)
    canvas.explain, explain = None, canvas.explain  # a link would take the button's click
    draw_text(canvas, words, choice)
    canvas.explain = explain
    _take(area, button.height(), TIGHT)


def _draw_slider(
    canvas: Canvas, area: QRectF, show: SlideShow, label: str, value: float | None, color: Color
) -> None:
    """Takes its room from the foot of `area`."""
    assert show.slide.control
    values = show.slide.control.values
    last = len(values) - 1
    at = 0 if value is None else min(range(last + 1), key=lambda each: abs(values[each] - value))
    track = QRectF(area.left() + GAP, area.bottom() - _TRACK, area.width() - 2 * GAP, _TRACK)
    area.setBottom(track.top() - text_height(f"*{label}*", area.width()))
    draw_text(
        canvas, QRectF(area.bottomLeft(), track.topRight() + QPointF(GAP, 0)), f"*{label}*", color
    )
    area.setBottom(area.bottom() - TIGHT)

    def slide(share: float, done: bool) -> None:
        show.set_value(values[round(share * last)])

    if canvas.live:
        draw_slider(canvas, "slider", track, at / last, slide, last, color, "Drag the slider")
