"""What a drawing puts into a ViewBox. Each method makes or updates one pyqtgraph item.

Coordinates are the data's own, and points are (2, n).
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.plotting.annotations.layer import AnnotationLayer
from pcaview.plotting.axes.viewport import Viewport
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Cursor, Drag, Draggable, Handle, TooltipSource
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.layer import PointLayer, PointSet
from pcaview.plotting.points.style import PointStyle
from pcaview.plotting.rendering.item_pool import ItemPool
from pcaview.plotting.theme import Color, brush

_LONG = 400  # points. Qt strokes one long line in quadratic time, and its segments in linear


class _Line(Draggable, pg.InfiniteLine):
    pass


@dataclass(frozen=True)
class Plot(Viewport):
    canvas: Canvas = field(compare=False, repr=False)
    box: Any = field(compare=False, repr=False)  # the ViewBox
    items: ItemPool = field(compare=False, repr=False)
    overlay: AnnotationLayer = field(
        compare=False, repr=False
    )  # in pixels, over the data and clipped to it
    handle: Handle = field(compare=False, repr=False)  # of the background
    title_areas: tuple[QRectF, QRectF] = field(compare=False, repr=False)  # of the x and y axes

    @property
    def viewport(self) -> Viewport:
        return Viewport(self.area, self.left, self.right, self.bottom, self.top)

    def add_gestures(self, **gestures: Any) -> None:
        """Give the background a tip or more gestures, named as the fields of a Handle."""
        handles = self.canvas.handles
        at = max(at for at, each in enumerate(handles) if each.key == self.handle.key)
        handles[at] = replace(handles[at], **gestures)

    def explain_titles(self, *tips: TooltipSource) -> None:
        """Give the titles of the x and y axes a tooltip each."""
        for which, (area, tip) in enumerate(zip(self.title_areas, tips, strict=False)):
            if not area.isEmpty():
                key = "title", self.handle.key, which
                self.canvas.add_handle(Handle(key, area, Cursor.WhatsThisCursor, tip))

    def curve(
        self,
        points: ArrayLike,
        color: Color | None,
        width: float = 1.5,
        dashed: bool = False,
        fill: Color | None = None,
        connect: str = "finite",
    ) -> None:
        """A NaN breaks the line. With `fill`, each piece is a polygon."""
        x, y = placed = self._placed(points)
        long = len(x) > _LONG and not (dashed or fill)
        pen = self.canvas.pen(color, min(width, 1.25) if long else width, dashed)
        item, changed = self.items.take(pg.PlotCurveItem, placed.tobytes(), pen, fill, connect)
        if changed:
            filling = {"brush": brush(fill), "fillLevel": fill and "enclosed"}
            item.setData(x, y, pen=pen, connect=connect, antialias=True, **filling)
            separate = (long or connect == "pairs") and self.canvas.live
            item.setSegmentedLineMode("on" if separate else "off")

    def segments(self, starts: Matrix, ends: Matrix, color: Color, width: float = 1) -> None:
        points = np.stack([starts, ends], axis=2).reshape(2, -1)
        self.curve(points, color, width, connect="pairs")

    def steps(self, edges: Vector, heights: Vector, fill: Color, edge: Color | None = None) -> None:
        """A histogram, filled down to the foot of the plot."""
        foot = min(self.bottom, float(heights.min()))
        self.curve([edges.repeat(2), np.r_[foot, heights.repeat(2), foot]], edge, 1.2, fill=fill)

    def dots(
        self,
        points: ArrayLike,
        radius: float,
        fill: Color | None,
        edge: Color | None = None,
        symbol: str = "o",
    ) -> None:
        """For the few points of a curve. `symbol` is one of pyqtgraph's."""
        x, y = placed = self._placed(points)
        size, pen = 2 * radius * self.canvas.magnification, self.canvas.pen(edge)
        item, changed = self.items.take(
            pg.ScatterPlotItem, placed.tobytes(), size, pen, fill, symbol
        )
        if changed:
            # A cached symbol is a bitmap, which has no place in a vector file.
            style = {"brush": brush(fill), "useCache": self.canvas.live, "antialias": True}
            item.setData(x=x, y=y, size=size, pen=pen, symbol=symbol, **style)

    def bars(self, starts: ArrayLike, ends: ArrayLike, color: Color) -> None:
        """Rectangles, each from one corner to the opposite one."""
        (x0, y0), (x1, y1) = corners = self._placed(starts), self._placed(ends)
        if len(x0):
            item, changed = self.items.take(_bars, np.array(corners).tobytes(), color)
            if changed:
                item.setOpts(x0=x0, y0=y0, x1=x1, y1=y1, brush=brush(color))

    def image(
        self, values: Matrix, place: QRectF, levels: tuple[float, float], colors: NDArray[np.uint8]
    ) -> None:
        """`values` is (rows, columns). `colors` is the lookup table between the two `levels`."""
        shares = (np.nan_to_num(values) - levels[0]) / (levels[1] - levels[0] or 1)
        indices = np.rint(shares.clip(0, 1) * (len(colors) - 1)).astype(np.uint8)
        state = indices.shape, indices.tobytes(), colors.tobytes(), place.getRect()
        item, changed = self.items.take(_image, *state)
        if changed:
            item.setImage(indices, autoLevels=False, levels=None, lut=colors)
            item.setRect(place)

    def line(
        self,
        through: ArrayLike,
        degrees: float,
        color: Color,
        width: float = 1.2,
        dashed: bool = False,
        key: Hashable = None,
        drag: Callable[[Drag], None] | None = None,
    ) -> None:
        """An endless line. With `drag` it is a handle, and must be vertical or horizontal."""
        if drag and self.canvas.theme.printed:
            return
        place = tuple(self._placed(through)[:, 0].tolist())
        pen = self.canvas.pen(color, width, dashed)
        item, changed = self.items.take(_Line, place, degrees, pen, key)
        if changed:
            item.key = self.canvas.scoped_key(key)
            item.setAngle(degrees)
            item.setPos(place)
            item.viewTransformChanged()  # a new angle alone would leave its ends where they were
            item.setPen(pen)
            item.setHoverPen(self.canvas.pen(color, width + 1, dashed))
            item.setMovable(bool(drag))
        if drag:
            at, area = self.pixel(*np.ravel(through)), self.area
            if degrees == 90:
                strip, cursor = (
                    QRectF(at.x() - 4, area.top(), 8, area.height()),
                    Cursor.SizeHorCursor,
                )
            else:
                strip, cursor = (
                    QRectF(area.left(), at.y() - 4, area.width(), 8),
                    Cursor.SizeVerCursor,
                )
            self.canvas.add_handle(Handle(key, strip & self.area, cursor, drag=drag))

    def points(self, points: Points, style: PointStyle, shrink: float = 1) -> None:
        """One marker for each row of the table."""
        canvas = self.canvas
        item, _ = self.items.take(PointLayer)
        item.show_points(canvas, PointSet(self.viewport, points, style, canvas.theme, shrink))

    def _placed(self, points: ArrayLike) -> Matrix:
        return np.asarray(points, float).reshape(2, -1) / self.box.unit[:, None]


def _bars() -> pg.BarGraphItem:
    return pg.BarGraphItem(x0=[], y0=[], x1=[], y1=[], pen=pg.mkPen(None))


def _image() -> pg.ImageItem:
    return pg.ImageItem(axisOrder="row-major")
