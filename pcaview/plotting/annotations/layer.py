"""Text and simple shapes, as Qt's own graphics items. All text is plain text."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF
from PySide6.QtWidgets import QGraphicsPathItem, QGraphicsSimpleTextItem

from pcaview.plotting.annotations.text import LINE, elided, text_width
from pcaview.plotting.rendering.item_pool import ItemPool
from pcaview.plotting.theme import Color, TextStyle, Theme, brush, faded, font, metrics, pen


@dataclass
class AnnotationLayer:
    items: ItemPool
    theme: Theme

    def path(
        self,
        path: QPainterPath,
        fill: Color | None,
        edge: Color | None = None,
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        item, restyled = self.items.take(QGraphicsPathItem, fill, edge, width, dashed)
        item.setPath(path)
        if restyled:
            item.setPen(pen(edge, width, dashed))
            item.setBrush(brush(fill))

    def line(
        self, a: QPointF, b: QPointF, color: Color, width: float = 1, dashed: bool = False
    ) -> None:
        self.path(polyline(a, b), None, color, width, dashed)

    def box(
        self, area: QRectF, fill: Color | None, edge: Color | None = None, radius: float = 0
    ) -> None:
        self.path(_made(QPainterPath.addRoundedRect, area.normalized(), radius, radius), fill, edge)

    def circle(
        self,
        centre: QPointF,
        radius: float,
        fill: Color | None,
        edge: Color | None = None,
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        self.path(_made(QPainterPath.addEllipse, centre, radius, radius), fill, edge, width, dashed)

    def arrow(self, start: QPointF, tip: QPointF, color: Color, width: float = 1.3) -> None:
        length = QLineF(start, tip).length()
        if length < 1:
            return
        head = (tip - start) * (min(4 + 3 * width, length) / length)
        side = QPointF(-head.y(), head.x()) * 0.38
        self.line(start, tip - head * 0.8, color, width)
        self.path(polyline(tip, tip - head + side, tip - head - side, tip), color)

    def text(
        self,
        at: QPointF,
        text: str,
        color: Color | None = None,
        type_: TextStyle = TextStyle.BODY,
        align: float = 0,
        width: float = math.inf,
        upright: bool = False,
        backed: bool = False,
    ) -> QRectF:
        """One line, centred on `at` in height. `align` runs from 0, left, to 1, right."""
        text, color = elided(text, width, type_), self.theme.text_color(color)
        length = text_width(text, type_)
        start, top = -align * length, metrics(type_).capHeight() / 2 - metrics(type_).ascent()
        if upright:
            area = QRectF(at.x() - LINE / 2, at.y() - start - length, LINE, length)
        else:
            area = QRectF(at.x() + start, at.y() - LINE / 2, length, LINE)
        if not text:
            return area
        if backed:
            self.box(area.adjusted(-2, 1, 2, -1), faded(self.theme.background, 0.8), radius=3)
        item, changed = self.items.take(QGraphicsSimpleTextItem, text, color, font(type_), upright)
        if changed:
            item.setFont(font(type_))
            item.setText(text)
            item.setBrush(brush(color))
            item.setRotation(-90 * upright)
        item.setPos(at + (QPointF(top, -start) if upright else QPointF(start, top)))
        return area


def polyline(*points: QPointF) -> QPainterPath:
    return _made(QPainterPath.addPolygon, QPolygonF(points))


def _made(add: Callable[..., None], *shape: object) -> QPainterPath:
    add(path := QPainterPath(), *shape)
    return path
