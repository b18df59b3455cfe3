"""A painter with the few strokes that pictures need. All text is plain text."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QPolygonF

from pcaview.canvas.bulk import draw_lines, polygon
from pcaview.canvas.handle import Cursor, Drag, Handle, around
from pcaview.canvas.theme import Theme, Type, faded, font, metrics
from pcaview.core.arrays import Matrix
from pcaview.model.glossary import glossary, terms_in

Color = str | QColor
LINE = 16  # pixels from one line of text to the next


@dataclass
class Canvas:
    painter: QPainter
    theme: Theme
    live: bool = False  # on screen: with grips, and in motion. Otherwise for print
    animated: bool = False
    hot: Hashable = None  # key of the handle under the pointer or the keyboard
    dragging: bool = False
    handles: list[Handle] = field(default_factory=list)
    moving: bool = False  # set by whatever needs another frame
    compact: bool = False  # for print, but with no more separate markers than on screen
    explain: Callable[[str], None] | None = None  # opens the glossary at a term

    def __post_init__(self) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    @property
    def density(self) -> float:
        """Device pixels to one of ours."""
        return self.painter.deviceTransform().m11()

    def offer(self, handle: Handle) -> bool:
        """Returns whether it is hot."""
        self.handles.append(handle)
        return self.hot == handle.key

    @contextmanager
    def clipped(self, area: QRectF) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        try:
            yield
        finally:
            self.painter.restore()

    def line(
        self, a: QPointF, b: QPointF, color: Color, width: float = 1, dashed: bool = False
    ) -> None:
        self._use(color, None, width, dashed)
        self.painter.drawLine(a, b)

    def segments(self, starts: Matrix, ends: Matrix, color: Color, width: float = 1) -> None:
        """Many lines, from (2, n) pixels to (2, n) pixels."""
        self._use(color, None, width)
        draw_lines(self.painter, np.vstack([starts, ends]).T)

    def curve(self, pixels: Matrix, color: Color, width: float = 1.5, dashed: bool = False) -> None:
        if pixels.shape[1] > 400 and not dashed:
            # Qt strokes one long thick line in quadratic time, and separate segments in linear.
            self.segments(pixels[:, :-1], pixels[:, 1:], color, min(width, 1.25))
        else:
            self._use(color, None, width, dashed)
            self.painter.drawPolyline(polygon(pixels))

    def shape(
        self,
        pixels: Matrix,
        fill: Color | None,
        edge: Color | None = None,
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        self._use(edge, fill, width, dashed)
        self.painter.drawPolygon(polygon(pixels))

    def box(
        self, area: QRectF, fill: Color | None, edge: Color | None = None, radius: float = 0
    ) -> None:
        self._use(edge, fill)
        if radius:
            self.painter.drawRoundedRect(area, radius, radius)
        else:
            self.painter.drawRect(area.normalized())

    def circle(
        self,
        centre: QPointF,
        radius: float,
        fill: Color | None,
        edge: Color | None = None,
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        self._use(edge, fill, width, dashed)
        self.painter.drawEllipse(centre, radius, radius)

    def arrow(self, start: QPointF, tip: QPointF, color: Color, width: float = 1.3) -> None:
        length = QLineF(start, tip).length()
        if length < 1:
            return
        head = (tip - start) * (min(4 + 3 * width, length) / length)
        side = QPointF(-head.y(), head.x()) * 0.38
        self.line(start, tip - head * 0.8, color, width)
        self._use(None, color)
        self.painter.drawPolygon(QPolygonF([tip, tip - head + side, tip - head - side]))

    def image(self, area: QRectF, pixels: NDArray[np.uint32]) -> None:
        """Premultiplied ARGB, (height, width), stretched over `area` without smoothing."""
        height, width = pixels.shape
        pixels = np.ascontiguousarray(pixels)
        image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
        # A file keeps the image until it is closed, which is after these pixels have gone.
        self.painter.drawImage(area, image if self.live else image.copy())

    def text(
        self,
        at: QPointF,
        text: str,
        color: Color | None = None,
        type_: Type = Type.BODY,
        align: float = 0,
        width: float = math.inf,
        upright: bool = False,
        backed: bool = False,
        terms: bool = False,
    ) -> QRectF:
        """One line, centred on `at` in height. `align` runs from 0, left, to 1, right.

        With `terms`, words that are in the glossary lead there.
        """
        text, measure = fitted(text, width, type_), metrics(type_)
        length = measure.horizontalAdvance(text)
        area = QRectF(-align * length, -LINE / 2, length, LINE)
        self.painter.save()
        self.painter.translate(at)
        if upright:
            self.painter.rotate(-90)
        if backed:
            self.box(area.adjusted(-2, 1, 2, -1), faded(self.theme.paper, 0.66), radius=3)
        self.painter.setFont(font(type_))
        self.painter.setPen(QColor(color or self.theme.ink))
        self.painter.drawText(QPointF(area.left(), measure.capHeight() / 2), text)
        self.painter.restore()
        if terms and self.explain:
            self._link_terms(area.translated(at), text, type_, self.explain)
        if upright:
            area = QRectF(-LINE / 2, -area.right(), LINE, length)
        return area.translated(at)

    def paragraph(
        self,
        area: QRectF,
        text: str,
        color: Color | None = None,
        type_: Type = Type.BODY,
        centred: bool = False,
    ) -> float:
        """Wrapped text. Returns its height."""
        lines = wrapped(text, area.width(), type_)
        top = area.center().y() - len(lines) * LINE / 2 if centred else area.top()
        x = area.center().x() if centred else area.left()
        for index, line in enumerate(lines):
            at = QPointF(x, top + (index + 0.5) * LINE)
            self.text(
                at, line, color or self.theme.muted, type_, centred / 2, area.width(), terms=True
            )
        return len(lines) * LINE

    def heading(self, area: QRectF, title: str, aside: str = "") -> QRectF:
        """Title a panel. Returns the room below."""
        at = QPointF(area.left(), area.top() + LINE / 2)
        used = self.text(at, title, type_=Type.STRONG, width=area.width(), terms=True).width() + 8
        below = used + text_width(aside, Type.SMALL) > area.width()
        at += QPointF(0, LINE) if below else QPointF(used, 0)
        self.text(at, aside, self.theme.muted, Type.SMALL, width=area.right() - at.x(), terms=True)
        return area.adjusted(0, LINE * (1 + below) + 6, 0, 0)

    def grip(
        self,
        key: Hashable,
        at: QPointF,
        drag: Callable[[Drag], None],
        tip: str,
        color: Color | None = None,
        cursor: Cursor = Cursor.OpenHandCursor,
        step: float = 6,
        radius: float = 6,
    ) -> None:
        """The round handle that marks whatever can be dragged."""
        if not self.live:
            return
        color = color or self.theme.accent
        if self.offer(Handle(key, around(at, 12), cursor, tip, drag, anchor=at, step=step)):
            self.circle(at, radius + 6, faded(color, 0.22))
        self.circle(at, radius, self.theme.paper, color, radius / 3)

    def _link_terms(
        self, area: QRectF, text: str, type_: Type, explain: Callable[[str], None]
    ) -> None:
        for start, end, term in terms_in(text):
            left, right = (area.left() + text_width(text[:at], type_) for at in (start, end))
            word = QRectF(left, area.top(), right - left, LINE)
            handle = Handle(
                ("term", term, left),
                word,
                Cursor.WhatsThisCursor,
                glossary()[term].meaning,
                click=lambda _, term=term: explain(term),  # type: ignore[misc]
            )
            color = self.theme.accent if self.offer(handle) else faded(self.theme.muted, 0.55)
            below = QPointF(0, type_.value[0] / 2 - 6.5)
            self.line(word.bottomLeft() + below, word.bottomRight() + below, color, 0.8, True)

    def _use(
        self, edge: Color | None, fill: Color | None, width: float = 1, dashed: bool = False
    ) -> None:
        self.painter.setPen(pen(edge, width, dashed))
        self.painter.setBrush(brush(fill))


Drawing = Callable[[Canvas, QRectF], object]


def pen(color: Color | None, width: float = 1, dashed: bool = False) -> QPen:
    if color is None:
        return QPen(Qt.PenStyle.NoPen)
    made = QPen(QColor(color), width)
    made.setCapStyle(Qt.PenCapStyle.FlatCap)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashed:
        made.setDashPattern([4 / width, 3 / width])
    return made


def brush(color: Color | None) -> QBrush:
    return QBrush() if color is None else QBrush(QColor(color))


def text_width(text: str, type_: Type = Type.BODY) -> float:
    return metrics(type_).horizontalAdvance(text)


def fitted(text: str, width: float, type_: Type = Type.BODY) -> str:
    """On one line, and shortened in the middle if need be: names often differ at the end."""
    text = " ".join(text[:500].split())
    if width == math.inf:
        return text
    return metrics(type_).elidedText(text, Qt.TextElideMode.ElideMiddle, width + 0.5)


def wrapped(text: str, width: float, type_: Type = Type.BODY) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", type_) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
