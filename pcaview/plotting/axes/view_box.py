"""A ViewBox with its two axes, laid out in a rectangle. The ViewBox pans and zooms."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QGraphicsWidget

from pcaview.core.arrays import Vector
from pcaview.plotting.annotations.layer import AnnotationLayer
from pcaview.plotting.annotations.text import LINE, elided, text_width
from pcaview.plotting.axes.axis_item import NUMBERS, ThemedAxisItem, Ticks, spaced, widest
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.viewport import Zoom
from pcaview.plotting.canvas import Canvas, title_parts
from pcaview.plotting.interaction.handle import Drag, Handle, TitleSubject
from pcaview.plotting.rendering.item_pool import ItemPool
from pcaview.plotting.theme import GAP, TIGHT, TextStyle

Bounds = Sequence[float] | Vector  # left, right, bottom, top

_NOTCH = 1.2  # how much one notch of the wheel magnifies
_FEWEST = 3
_NO_CONTENTS = QGraphicsItem.GraphicsItemFlag.ItemHasNoContents


class ViewBox(pg.ViewBox):
    def __init__(self, parent: QGraphicsItem) -> None:
        super().__init__(parent, enableMenu=False, defaultPadding=0)
        self.zoom: Zoom | None = None
        self.whole: Vector = np.ones(4)
        self.unit: Vector = np.ones(2)
        self.centred = False  # whether the wheel zooms about the centre, and not about the pointer
        self.state["wheelScaleFactor"] = -math.log(_NOTCH, 1.02) / 120
        self.disableAutoRange()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIsFocusable, False)
        self.setFlag(_NO_CONTENTS)
        self.borderRect.hide()
        self.sigRangeChangedManually.connect(self._store)

    @property
    def seen(self) -> Vector:
        return np.ravel(self.viewRange()) * self.unit.repeat(2)

    def wheelEvent(self, event: Any, axis: int | None = None) -> None:
        # An axis passes its event on in its own coordinates.
        event.setPos(self.rect().center() if self.centred else self.mapFromScene(event.scenePos()))
        super().wheelEvent(event, axis)

    def pan(self, drag: Drag) -> None:
        shift = self.mapToView(QPointF()) - self.mapToView(drag.moved)
        self._move(self.translateBy, shift.x(), shift.y())

    def magnify(self, notches: float) -> None:
        self._move(self.scaleBy, _NOTCH**-notches, _NOTCH**-notches)

    def _move(self, how: Any, x: float, y: float) -> None:
        across, up = self.mouseEnabled()
        self.setRange(self.viewRect(), padding=0)
        how(x=x if across else None, y=y if up else None)
        self._store()

    def _store(self) -> None:
        if self.zoom:
            self.zoom.store(self.whole, self.seen)


class _Axes(QGraphicsWidget):
    def __init__(self) -> None:
        super().__init__()
        self.box = box = ViewBox(self)
        self.contents = ItemPool(lambda item: box.addItem(item, ignoreBounds=True))
        self.front = front = QGraphicsRectItem(box)
        self.overlay = ItemPool(lambda item: item.setParentItem(front))
        self.axes: dict[str, ThemedAxisItem] = {}
        self.settings: object = None
        for item in (self, front):
            item.setFlag(_NO_CONTENTS)
        front.setZValue(1)
        self.visibleChanged.connect(self._release)

    def axis(self, side: str) -> ThemedAxisItem:
        if side not in self.axes:
            self.axes[side] = axis = ThemedAxisItem(side, self.box)
            axis.setParentItem(self)
            axis.setZValue(self.box.zValue() - 1)
            axis.linkedViewChanged(self.box)
        return self.axes[side]

    def _release(self) -> None:
        if not self.isVisible():
            self.box.zoom = None


def add_plot(
    canvas: Canvas,
    name: str | Zoom,
    area: QRectF,
    bounds: Bounds,
    titles: tuple[str, str] = ("", ""),
    *,
    equal: bool = False,
    x_ticks: Ticks | None = NUMBERS,
    y_ticks: Ticks | None = NUMBERS,
    limits: Bounds | None = None,
    inner: QRectF | None = None,
    border: bool = True,
    matrix: bool = False,
) -> Plot:
    """A plot that shows `bounds`, with its ticks and titles around the edge of `area`.

    Given a Zoom for its name it can be zoomed, though not beyond any `limits`. `equal` gives both
    axes one scale. `inner` is the ViewBox's place, if the labels are not to decide that. In a
    `matrix` the y axis runs downwards, the x axis is on top, and there is no grid.
    """
    zoom, key = (None, name) if isinstance(name, str) else (name, name.name)
    usual_titles, titles = titles, (canvas.axis_title(titles[0]), canvas.axis_title(titles[1]))
    item, _ = canvas.items.take(_Axes, name=key)
    box, usual = item.box, _widened(bounds, equal)
    whole = usual if limits is None else _widened(limits, equal)
    seen = zoom.seen(whole, usual) if zoom else usual
    tight = inner is not None
    if inner is None:
        foot = LINE * (x_ticks.lines if x_ticks else 0) + (LINE + TIGHT) * bool(titles[0]) + 2
        inner = area.adjusted((LINE + TIGHT) * bool(titles[1]), TIGHT, -1, -foot)
        if y_ticks:
            height = max(inner.height(), 1)
            labels = item.axis("left").labels_for(y_ticks, seen[2], seen[3], height)
            # In steps, so that the plot does not jitter as the labels change under a zoom.
            width = math.ceil(widest([text for _, text in labels]) / GAP) * GAP
            snug = canvas.theme.printed and y_ticks.width <= NUMBERS.width
            inner.adjust(
                (width + 2 if snug else max(width, y_ticks.width, 32 * equal)) + 6, 0, 0, 0
            )
    inner = QRectF(inner.toRect())
    inner.setSize(inner.size().expandedTo(QRectF(0, 0, 1, 1).size()))

    # Qt takes a transform that scales by under 1e-12 for singular, so far-out data gets a unit.
    spans = np.diff(whole)[::2]
    powers = np.trunc(np.log10(np.full(2, spans.max()) if equal else spans) / 8) * 8
    box.zoom, box.whole, box.unit, box.centred = zoom, whole, 10**powers, False
    moves = [bool(each) for each in zoom.keys] if zoom else [False, False]
    ends = [None] * 4 if limits is None else (whole / box.unit.repeat(2)).tolist()
    # An axis that counts keeps a few of its numbers or names in sight.
    counting = [bool(each and (each.whole or each.names)) for each in (x_ticks, y_ticks)]
    least = [
        min(_FEWEST, span) if count else None for span, count in zip(spans, counting, strict=True)
    ]
    if (settings := (inner, equal, matrix, moves, ends, least)) != item.settings:
        item.settings = settings
        box.setAspectLocked(equal)  # never together with limits, which would collapse the view
        box.setLimits(**dict(zip(("xMin", "xMax", "yMin", "yMax"), ends, strict=True)))
        box.setLimits(minXRange=least[0], minYRange=least[1])
        box.invertY(matrix)
        box.setMouseEnabled(*moves)
        box.setGeometry(inner)
        item.front.setPos(-inner.topLeft())
    if (wanted := (seen.reshape(2, 2) / box.unit[:, None]).tolist()) != box.targetRange():
        box.setRange(xRange=wanted[0], yRange=wanted[1], padding=0)

    left, right, low, high = box.seen.tolist()
    overlay = AnnotationLayer(item.overlay.begin(), canvas.theme)
    canvas.pools += [item.contents.begin(), item.overlay]
    handle = Handle(key, inner)
    if zoom:
        canvas.zooms |= set(zoom.keys)
        handle = Handle(
            key,
            inner,
            drag=box.pan,
            double_click=zoom.reset,
            anchor=inner.center(),
            step=16,
            zoom=box.magnify,
            grabs=lambda _: False,
        )
    canvas.add_handle(handle)
    ranges = (left, right, high, low) if matrix else (left, right, low, high)
    places = _title_areas(area, inner, titles)
    for usual_title, place in zip(usual_titles, places, strict=True):
        if usual_title and (edit := canvas.editor(TitleSubject(title_parts(usual_title)[0]))):
            canvas.add_handle(Handle(("edit title", key, usual_title), place, right_click=edit))
    plot = Plot(inner, *ranges, canvas, box, item.contents, overlay, handle, places)
    _show_axes(plot, item, area, titles, (x_ticks, y_ticks), matrix, tight)
    if border:
        canvas.frames.append(inner)
        canvas.box(
            inner.translated(0.5, 0.5).adjusted(-matrix, -matrix, 0, 0), None, canvas.theme.frame
        )
    return plot


def add_bare_plot(
    canvas: Canvas,
    name: str | Zoom,
    area: QRectF,
    bounds: Bounds,
    *,
    equal: bool = False,
    matrix: bool = False,
) -> Plot:
    """A ViewBox that fills `area`, without axes or a border."""
    return add_plot(
        canvas,
        name,
        area,
        bounds,
        equal=equal,
        x_ticks=None,
        y_ticks=None,
        inner=area,
        border=False,
        matrix=matrix,
    )


def _title_areas(area: QRectF, inner: QRectF, titles: tuple[str, str]) -> tuple[QRectF, QRectF]:
    x, y = (QRectF(0, 0, (text_width(each) + 2 * GAP) * bool(each), LINE + 2) for each in titles)
    y = y.transposed()
    x.moveCenter(QPointF(inner.center().x(), area.bottom() - LINE / 2))
    y.moveCenter(QPointF(area.left() + LINE / 2, inner.center().y()))
    return x, y


def _show_axes(
    plot: Plot,
    item: _Axes,
    area: QRectF,
    titles: tuple[str, str],
    ticks: tuple[Ticks | None, Ticks | None],
    matrix: bool,
    tight: bool,
) -> None:
    """A `tight` plot has neighbours, over which its labels must not hang."""
    inner = plot.area
    top, bottom = (area.top(), inner.top()) if matrix else (inner.bottom(), area.bottom())
    places = {
        "top" if matrix else "bottom": QRectF(
            inner.left(), top, inner.width(), max(bottom - top, 0)
        ),
        "left": QRectF(
            area.left(), inner.top(), max(inner.left() - area.left(), 0), inner.height()
        ),
    }
    shown = set()
    for which, ((side, place), title, each) in enumerate(
        zip(places.items(), titles, ticks, strict=True)
    ):
        if not (each or title):
            continue
        shown.add(axis := item.axis(side))
        length, room = (place.size().transposed() if which else place.size()).toTuple()
        low, high = item.box.seen[2 * which :][:2].tolist()
        labels = axis.labels_for(each, low, high, length) if each else []
        upright = bool(each and each.upright)
        if room < GAP:  # only the grid: a neighbour has the labels
            labels = [(value, "") for value, _ in labels]
        elif each and each.names and (which or upright):
            labels = [
                (value, elided(text, room - GAP + 1, TextStyle.SMALL)) for value, text in labels
            ]
        elif not which:
            labels = spaced(labels, low, length / (high - low), length if tight else math.inf)
        if plot.canvas.theme.printed and room >= GAP and not matrix:
            _draw_tick_marks(plot, which, [value for value, _ in labels])
        labels = [(value / item.box.unit[which], text) for value, text in labels]
        axis.setVisible(True)  # first, because pyqtgraph gives a hidden axis no room
        axis.show_ticks(plot.canvas, place, labels, title, not matrix, upright)
    for axis in item.axes.values():
        axis.setVisible(axis in shown)


def _draw_tick_marks(plot: Plot, which: int, values: list[float]) -> None:
    path = QPainterPath()
    for value in values:
        at = plot.pixel(plot.left, value) if which else plot.pixel(value, plot.bottom)
        path.moveTo(at := at + QPointF(0.5, 0.5))
        path.lineTo(at + (QPointF(-3.5, 0) if which else QPointF(0, 3.5)))
    plot.canvas.path(path, None, plot.canvas.theme.frame)


def _widened(bounds: Bounds, equal: bool) -> Vector:
    """So that neither range is empty."""
    low, high = np.array(bounds, float).reshape(2, 2).T
    middle, spans = (low + high) / 2, high - low
    least = np.maximum(np.abs(middle) * 1e-9, 1e-3 * spans.max() * equal)
    if (spans > least).all():
        return np.array(bounds, float)
    spans = np.maximum(spans, least)
    return (middle[:, None] + np.outer(np.where(spans > 0, spans, 1), [-0.5, 0.5])).ravel()
