"""Drawing a view in the user's figure style."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF

from pcaview.model.document.figure_style import FigureStyle
from pcaview.plotting.annotations.text import LINE, wrapped
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Handle, TitleSubject
from pcaview.plotting.palettes import for_print, styled
from pcaview.plotting.theme import TIGHT, TextStyle, typeface

_TITLE_LINES = 3


@contextmanager
def styling(canvas: Canvas, style: FigureStyle, printed: bool = False) -> Iterator[None]:
    """Whatever is drawn meanwhile has this style."""
    before = canvas.theme, canvas.style
    theme = for_print(canvas.theme, style.palette) if printed else canvas.theme
    canvas.theme, canvas.style, canvas.frames = styled(theme, style), style, []
    try:
        with typeface(style.font):
            yield
            if inset := canvas.inset:
                inset.draw(inset.place(next(iter(canvas.frames), inset.area)))
    finally:
        (canvas.theme, canvas.style), canvas.inset = before, None


def draw_title(canvas: Canvas, area: QRectF) -> QRectF:
    """The figure's title, if it has one. Returns the room below."""
    lines = wrapped(canvas.style.title[:500], area.width(), TextStyle.TITLE)
    lines[_TITLE_LINES - 1 :] = [" ".join(lines[_TITLE_LINES - 1 :])] * (len(lines) >= _TITLE_LINES)
    for at, line in enumerate(lines):
        start = area.topLeft() + QPointF(0, (at + 0.5) * (LINE + 2))
        place = canvas.text(start, line, None, TextStyle.TITLE, width=area.width())
        edit = canvas.editor(TitleSubject())
        tip = "Right-click to change the title." if edit else None
        canvas.add_handle(Handle(("figure title", at), place, tip=tip, right_click=edit))
    return area.adjusted(0, len(lines) * (LINE + 2) + TIGHT * bool(lines), 0, 0)
