"""Places for labels where they cover no other label, and as few points as can be."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Matrix
from pcaview.plotting.layout import edges

HEIGHT = 14
_TURNS = np.radians([0, 45, -45, 90, -90, 135, -135, 180])
_DISTANCES = np.array([7, 20, 38, 60])


class LabelPlacer:
    """First come, first served."""

    def __init__(self, area: QRectF, points: Matrix | None = None) -> None:
        """`points`, (2, n) in pixels, are covered only if there is no better place."""
        self._area = area
        self._taken, self._lines = np.empty((0, 4)), np.empty((2, 0))
        self._points = points if points is not None and points.shape[1] <= 600 else np.empty((2, 0))

    def take(self, place: QRectF) -> None:
        self._taken = np.vstack([self._taken, edges(place)])

    def avoid(self, start: QPointF, end: QPointF) -> None:
        """A line, which is worse to cover than a point."""
        line = np.linspace([start.x(), start.y()], [end.x(), end.y()], 24)[:-1]
        self._lines = np.hstack([self._lines, line.T])

    def place_at(self, centre: QPointF, width: float) -> QRectF:
        """There, or as near as the area allows. It may be smaller than when that was chosen."""
        west, north, east, south = edges(self._area.adjusted(2, 2, -2, -2))
        left = max(min(centre.x() - width / 2, east - width), west)
        top = max(min(centre.y() - HEIGHT / 2, south - HEIGHT), north)
        place = QRectF(left, top, width, HEIGHT)
        if (place.center() - centre).manhattanLength() > 0.5:
            # Labels that are brought in to the same edge must not land on one another.
            a, b, c, d = self._taken.T
            step = HEIGHT if top < self._area.center().y() else -HEIGHT
            while ((left < c) & (a < left + width) & (top < d) & (b < top + HEIGHT)).any():
                top += step
            place.moveTop(top if north <= top <= south - HEIGHT else place.top())
        self.take(place)
        return place

    def place(
        self,
        anchor: QPointF,
        width: float,
        towards: float = 0,
        reach: int = 2,
        clear: float = 0,
        turns: int = len(_TURNS),
    ) -> QRectF | None:
        """The best free place near `anchor`, starting at the angle `towards`; None if none is.

        It tries as many distances as `reach` and as many directions as `turns`.
        `clear` is the radius of a marker at the anchor. Its label keeps off all others, and
        gives way to them unless it is far enough out to have a line to its own.
        """
        angles = np.tile(towards + _TURNS[:turns], reach)
        distances = np.repeat(_DISTANCES[:reach], turns) + max(clear - 4, 0)
        cos, sin = np.cos(angles), np.sin(angles)
        left = anchor.x() + distances * cos + width / 2 * ((2 * cos).clip(-1, 1) - 1)
        top = anchor.y() + distances * sin + HEIGHT / 2 * ((1.5 * sin).clip(-1, 1) - 1)
        x0, y0, x1, y1 = (each[:, None] for each in (left, top, left + width, top + HEIGHT))

        a, b, c, d = self._taken.T
        blocked = ((x0 < c + 3) & (a - 3 < x1) & (y0 < d) & (b < y1)).any(axis=1)
        west, north, east, south = edges(self._area.adjusted(2, 2, -2, -2))
        blocked |= ((x0 < west) | (east < x1) | (y0 < north) | (south < y1))[:, 0]
        points, lines = (
            ((x0 - 3 < x) & (x < x1 + 3) & (y0 - 2 < y) & (y < y1 + 2)).sum(axis=1)
            for x, y in (self._points, self._lines)
        )
        if clear:
            x, y = self._points[:, np.hypot(*(self._points - [[anchor.x()], [anchor.y()]])) > 0.5]
            gap = np.where(distances < 13, clear + 3, clear - 2)[:, None]
            blocked |= (
                (x0 - gap < x) & (x < x1 + gap) & (y0 - gap + 3 < y) & (y < y1 + gap - 3)
            ).any(axis=1)
        if blocked.all():
            return None
        cost = np.minimum(points, 4) + (points > 0) * 16 + (lines > 0) * 16 + distances / 3
        cost += np.tile(np.abs(_TURNS[:turns]), reach) * (2 if reach <= 2 or clear else 7)
        best = np.where(blocked, np.inf, cost).argmin()
        place = QRectF(left[best], top[best], width, HEIGHT)
        self.take(place)
        return place
