"""The item that draws a table's rows: antialiased markers for few, a shaded raster for many."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QPixmap, QTransform

from pcaview.core.arrays import Indices, blocks
from pcaview.plotting.axes.viewport import Viewport
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.layout import edges
from pcaview.plotting.points import raster
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.markers import Marker, paint_marker
from pcaview.plotting.points.qt_arrays import draw_sprites
from pcaview.plotting.points.style import PointStyle
from pcaview.plotting.rendering.memo import CacheKey
from pcaview.plotting.rendering.recording import Recorder
from pcaview.plotting.theme import Theme

MOST_MARKERS = 12_000
_MOST_PRINTED = 50_000  # as separate shapes in a file
_LARGEST_SHEET = 4000  # of sprites, at one device pixel to ours
_DEPTHS = 4
_FINEST, _PRINTED = 2, 3  # pixels of a raster to one of ours. Finer shows nothing more


@dataclass(frozen=True, eq=False)
class Raster:
    pixels: raster.Pixels
    view: Viewport  # that it was made for
    key: CacheKey  # all else that it depends on

    def paint(self, painter: QPainter, view: Viewport) -> None:
        """In the place that it has in `view`, which may have moved since."""
        made, (height, width) = self.view, self.pixels.shape
        place = QRectF(view.pixel(made.left, made.top), view.pixel(made.right, made.bottom))
        image = QImage(self.pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
        # A file keeps the image until it is closed, which is after these pixels have gone.
        kept = painter.paintEngine().type() is not QPaintEngine.Type.Raster
        painter.drawImage(made.area if view == made else place, image.copy() if kept else image)


@dataclass(frozen=True, eq=False)
class PointSet:
    """All that is needed to paint the points, on any thread."""

    view: Viewport
    points: Points
    style: PointStyle
    theme: Theme
    shrink: float = 1

    def key(self, fine: float) -> CacheKey:
        return CacheKey(*self.points.key, self.style, self.theme, fine)

    def rasterise(self, fine: float) -> Raster:
        view, style, area = self.view, self.style, self.view.area
        corner = view.origin - (area.left(), area.top())
        pixels = self.points.scaled(view.scale * fine, corner * fine)
        size = round(area.width() * fine), round(area.height() * fine)
        dimming = 0.42 if style.selected is None else 0.78  # behind the plane, or not selected
        image = raster.rasterise(
            pixels, style.keys, style.visible, dimming, size, fine, self.theme, style.own_colors
        )
        return Raster(image, view, self.key(fine))

    def paint_for_print(self, painter: QPainter, compact: bool) -> None:
        dense = len(self.points) > (MOST_MARKERS if compact else _MOST_PRINTED)
        if dense:
            self.rasterise(_PRINTED).paint(painter, self.view)
        self.paint_markers(painter, dense)

    def paint_markers(self, painter: QPainter, dense: bool, live: bool = False) -> None:
        """Those of every row; or, over a `dense` raster, those that must stand out from it."""
        view, style, theme = self.view, self.style, self.theme
        rows = style.highlighted if dense else style.in_order
        if not len(rows):
            return
        # In tenths, so that the markers are not drawn anew at every step of a resize.
        side = math.sqrt(view.area.width() * view.area.height())
        roomy = round(min(max((side / 420) ** 0.6, 0.6), 1.2), 1)
        radius = (3.0 if dense else style.radius * roomy * self.shrink) * theme.marker_scale
        points = self.points[rows]
        order, far, depths = np.arange(len(rows)), np.zeros(len(rows), int), 1
        if len(points) == 3 and not dense:
            spread, depths = 4 * self.points[:][2].std() or 1, _DEPTHS
            order = np.argsort(points[2])
            far = ((0.4 - points[2] / spread) * depths).clip(0, depths - 1).astype(int)
        pixels = view.pixels(points[:2])
        left, top, right, bottom = edges(view.area.adjusted(-12, -12, 12, 12))
        x, y = pixels[:, order]
        order = order[(left < x) & (x < right) & (top < y) & (y < bottom)]

        markers, which = style.markers_over_raster if dense else style.markers_in_order
        device = painter.deviceTransform()
        density, bitmap = (device.m11(), painter.paintEngine().type() is QPaintEngine.Type.Raster)
        if not (live or (bitmap and len(markers) * depths * density**2 <= _LARGEST_SHEET)):
            for some in blocks(len(order), 64, "Drawing"):
                each = (part[order[some]].tolist() for part in (pixels.T, which, far / depths))
                for place, marker, depth in zip(*each, strict=True):
                    paint_marker(painter, theme, QPointF(*place), radius, markers[marker], depth)
            return
        sheet, cell = _sheet(markers, radius, depths, density, theme)
        sprites: Indices = (which * depths + far)[order]
        cells = np.array(divmod(sprites, sheet.width() // cell))[::-1] * cell
        # In whole device pixels, where Qt copies sprites and does not resample them.
        places = np.rint(pixels[:, order] * density + [[device.dx()], [device.dy()]])
        painter.setTransform(device.inverted()[0], combine=True)
        draw_sprites(painter, sheet, cell, cells, places)


class PointLayer(pg.GraphicsObject):
    """A large table is rasterised on a worker. Until that is done, the last image is moved."""

    def __init__(self) -> None:
        super().__init__()
        self.raster: Raster | None = None
        self.shown: PointSet | None = None
        self._magnification = self._fine = 1.0
        self._compact = False
        self.visibleChanged.connect(self._release)

    def show_points(self, canvas: Canvas, points: PointSet) -> None:
        self.shown, self._compact = points, canvas.compact
        self._magnification, self._fine = canvas.magnification, min(canvas.density, _FINEST)
        if not canvas.live or len(points.points) <= MOST_MARKERS:
            self.raster = None
        elif not (self.movable and self.raster and self.raster.view == points.view):
            canvas.outdated.append(self)

    @property
    def count(self) -> int:
        return len(self.shown.points) if self.shown else 0

    @property
    def movable(self) -> bool:
        """Whether the last raster is right but for a pan or a zoom."""
        shown, raster = self.shown, self.raster
        return not shown or bool(raster and raster.key == shown.key(self._fine))

    def job(self) -> Callable[[], Raster]:
        assert self.shown
        return partial(self.shown.rasterise, self._fine)

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def paint(self, painter: QPainter, *_: Any) -> None:
        if not (shown := self.shown):
            return
        painter.setWorldTransform(QTransform.fromScale(self._magnification, self._magnification))
        if isinstance(engine := painter.paintEngine(), Recorder):
            engine.defer(partial(shown.paint_for_print, compact=self._compact))
            return
        if self.raster:
            self.raster.paint(painter, shown.view)
        shown.paint_markers(painter, len(shown.points) > MOST_MARKERS, live=True)

    def _release(self) -> None:
        if not self.isVisible():
            self.shown = self.raster = None


@lru_cache(16)
def _sheet(
    markers: tuple[Marker, ...], radius: float, depths: int, density: float, theme: Theme
) -> tuple[QPixmap, int]:
    """Each marker at each depth, and the side of their cells."""
    cell = 2 * math.ceil(max(marker.reach(radius) for marker in markers) * density)
    across = math.ceil(math.sqrt(len(markers) * depths))
    sheet = QPixmap(across * cell, across * cell)
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(density, density)
        for sprite in range(len(markers) * depths):
            at = QPointF(sprite % across + 0.5, sprite // across + 0.5) * (cell / density)
            marker, far = markers[sprite // depths], sprite % depths / depths
            paint_marker(painter, theme, at, radius, marker, far)
    return sheet, cell
