"""The one point layer: antialiased markers for few points, a shaded raster for many."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPixmap

from pcaview.canvas import raster
from pcaview.canvas.axes import Viewport
from pcaview.canvas.bulk import draw_sprites
from pcaview.canvas.canvas import Canvas
from pcaview.canvas.layout import edges
from pcaview.canvas.markers import (
    INKS,
    MISSING_INK,
    PLAIN_INK,
    RAMP_INK,
    Marker,
    State,
    draw_marker,
    group_inks,
    group_shapes,
)
from pcaview.canvas.motion import Memo
from pcaview.canvas.theme import Theme
from pcaview.core.arrays import Indices, Mask, Matrix, blocks, runs
from pcaview.model.marks import STEPS, Grouping, Marks

MOST_MARKERS = 12_000
_MOST_PRINTED = 50_000  # as separate shapes in a file
_LARGEST_SHEET = 4000  # of sprites, at one device pixel to ours
_SIZES, _DEPTHS = 8, 4
_LOOKS = (INKS, 7, _SIZES + 1, len(State), 2)


def size_factor(step: float) -> float:
    """Area grows evenly along the ramp."""
    return math.sqrt(0.3 + 3.2 * step)


@dataclass(frozen=True, eq=False)
class Looks:
    """How each of a cloud's points looks. A mask that is None holds for none (`visible`: all)."""

    marks: Marks
    ghosts: Mask | None = None
    filled_in: Mask | None = None
    selected: Mask | None = None
    visible: Mask | None = None

    def __len__(self) -> int:
        return len(self.marks.precedence)

    @property
    def radius(self) -> float:
        return min(max(4.0 * (300 / len(self)) ** 0.2, 1.9), 5)

    @cached_property
    def keys(self) -> raster.Pixels:
        keys = np.empty(len(self), np.uint32)
        for rows in runs(len(self)):
            keys[rows] = raster.keys(
                self._inks(rows), self._states(rows), self.marks.precedence[rows]
            )
        return keys

    @cached_property
    def highlighted(self) -> Indices:
        """Rows to draw as markers over a raster, in which a few would be lost."""
        if self.selected is None or np.count_nonzero(self.selected) > 2000:
            return np.empty(0, np.intp)
        return np.flatnonzero(self.selected & (True if self.visible is None else self.visible))

    @cached_property
    def in_order(self) -> Indices:
        order = np.argsort(self.keys)
        return order if self.visible is None else order[self.visible[order]]

    def markers(self, rows: Indices) -> tuple[list[Marker], Indices]:
        """The distinct markers among `rows`, and which of them each row has."""
        marks, none = self.marks, np.zeros(len(rows), int)
        parts = (
            self._inks(rows),
            group_shapes(marks.shape.codes[rows]) if marks.shape else none,
            marks.size.codes[rows].clip(0) // (STEPS // _SIZES) + 1 if marks.size else none,
            self._states(rows),
            none if self.filled_in is None else self.filled_in[rows],
        )
        distinct, which = np.unique(np.ravel_multi_index(parts, _LOOKS), return_inverse=True)
        return [
            Marker(ink, shape, size_factor((size - 1) / (_SIZES - 1)) if size else 1, state, filled)
            for ink, shape, size, state, filled in np.transpose(
                np.unravel_index(distinct, _LOOKS)
            ).tolist()
        ], which

    def _inks(self, rows: Indices | slice) -> Indices:
        color = self.marks.color
        if color is None:
            return np.full_like(self.marks.precedence[rows], PLAIN_INK, np.uint8)
        return self._palette.take(color.codes[rows])

    @cached_property
    def _palette(self) -> Indices:
        """The ink for each code. The last is for -1."""
        color = self.marks.color
        if isinstance(color, Grouping):
            return group_inks(np.r_[: len(color.levels), -1]).astype(np.uint8)
        return np.r_[RAMP_INK:INKS, MISSING_INK].astype(np.uint8)

    def _states(self, rows: Indices | slice) -> Indices:
        usual = State.NORMAL if self.selected is None else State.DIMMED
        states = np.full_like(self.marks.precedence[rows], usual, np.uint8)
        for mask, state in ((self.ghosts, State.GHOST), (self.selected, State.SELECTED)):
            if mask is not None:
                np.putmask(states, mask[rows], state)
        return states


class Cloud:
    def __init__(self) -> None:
        self._image: Memo[raster.Pixels] = Memo()
        self._sheet: Memo[tuple[QPixmap, int, Indices]] = Memo()

    def draw(
        self,
        canvas: Canvas,
        view: Viewport,
        points: Matrix,
        looks: Looks,
        camera: Matrix | None = None,
        shrink: float = 1,
    ) -> None:
        """`points` is (2, n); or (3, n) with a `camera` whose rows are right, up and towards us."""
        with canvas.clipped(view.area):
            if len(looks) > (MOST_MARKERS if canvas.live or canvas.compact else _MOST_PRINTED):
                self._draw_raster(canvas, view, points, looks, camera)
                rows, radius = looks.highlighted, 3.0
            else:
                # In tenths, so that the markers are not drawn anew at every step of a resize.
                side = math.sqrt(view.area.width() * view.area.height())
                roomy = round(min(max((side / 420) ** 0.6, 0.6), 1.2), 1)
                rows, radius = looks.in_order, looks.radius * roomy * shrink
            if len(rows):
                self._draw_markers(canvas, view, points[:, rows], looks, rows, radius, camera)

    def _draw_raster(
        self, canvas: Canvas, view: Viewport, points: Matrix, looks: Looks, camera: Matrix | None
    ) -> None:
        # Finer than two device pixels to ours costs much and shows nothing more.
        area, fine = QRectF(view.area.toAlignedRect()), min(canvas.density, 2) if canvas.live else 3
        matrix = view.scale[:, None] * (np.eye(2) if camera is None else camera[:2]) * fine
        offset = (view.origin - (area.left(), area.top())) * fine
        size = round(area.width() * fine), round(area.height() * fine)
        dot = min(round((3 if len(looks) < 40_000 else 2) * fine), 4)
        keys, visible, theme = looks.keys, looks.visible, canvas.theme
        image = self._image.get(
            lambda: raster.rasterise(points, matrix, offset, keys, visible, size, dot, theme),
            *(points, looks, view, fine, matrix.tobytes(), theme),
        )
        canvas.image(area, image)

    def _draw_markers(
        self,
        canvas: Canvas,
        view: Viewport,
        points: Matrix,
        looks: Looks,
        rows: Indices,
        radius: float,
        camera: Matrix | None,
    ) -> None:
        order, far, depths = np.arange(len(rows)), np.zeros(len(rows), int), 1
        if camera is not None:
            points, depths = camera @ points, _DEPTHS
            order, spread = np.argsort(points[2]), 4 * points[2].std() or 1
            far = ((0.4 - points[2] / spread) * depths).clip(0, depths - 1).astype(int)
        pixels = view.pixels(points[:2])
        left, top, right, bottom = edges(view.area.adjusted(-12, -12, 12, 12))
        x, y = pixels[:, order]
        order = order[(left < x) & (x < right) & (top < y) & (y < bottom)]

        if not canvas.live:
            markers, which = looks.markers(rows)
            bitmap = canvas.painter.paintEngine().type() is QPaintEngine.Type.Raster
            if not bitmap or len(markers) * depths * canvas.density**2 > _LARGEST_SHEET:
                for some in blocks(len(order), 64, "Drawing"):
                    each = (part[order[some]].tolist() for part in (pixels.T, which, far / depths))
                    for place, marker, depth in zip(*each, strict=True):
                        draw_marker(canvas, QPointF(*place), radius, markers[marker], depth)
                return
        key = (radius, depths, canvas.density, canvas.theme)
        sheet, cell, which = self._sheet.get(lambda: _sheet(looks, rows, *key), looks, *key)
        sprites, across = (which * depths + far)[order], sheet.width() // cell
        # In whole device pixels, where Qt copies sprites and does not resample them.
        device = canvas.painter.deviceTransform()
        places = np.rint(pixels[:, order] * canvas.density + [[device.dx()], [device.dy()]])
        canvas.painter.save()
        canvas.painter.setTransform(device.inverted()[0], combine=True)
        draw_sprites(
            canvas.painter, sheet, cell, np.array(divmod(sprites, across))[::-1] * cell, places
        )
        canvas.painter.restore()


def _sheet(
    looks: Looks, rows: Indices, radius: float, depths: int, density: float, theme: Theme
) -> tuple[QPixmap, int, Indices]:
    """Each distinct marker at each depth, the side of their cells, and each row's marker."""
    markers, which = looks.markers(rows)
    cell = 2 * math.ceil((radius * 1.7 * max(marker.size for marker in markers) + 1) * density)
    across = math.ceil(math.sqrt(len(markers) * depths))
    sheet = QPixmap(across * cell, across * cell)
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        painter.scale(density, density)
        canvas = Canvas(painter, theme)
        for sprite in range(len(markers) * depths):
            at = QPointF(sprite % across + 0.5, sprite // across + 0.5) * (cell / density)
            draw_marker(canvas, at, radius, markers[sprite // depths], sprite % depths / depths)
    return sheet, cell, which
