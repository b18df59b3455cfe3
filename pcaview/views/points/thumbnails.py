"""Small pictures in the place of some of the points, when the rows are images."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Indices, Matrix
from pcaview.model.display.feature_layout import ImageFeatures
from pcaview.model.display.point_mapping import Grouping
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.annotations.picture import Picture, draw_picture, fitted
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.charts.images import as_picture
from pcaview.plotting.interaction.handle import Handle, around
from pcaview.plotting.layout import edges
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.markers import group_color
from pcaview.plotting.theme import Theme
from pcaview.views.parts.loading_plots import FeatureLayoutRenderer
from pcaview.views.points.scatter import row_tooltip, select

_CANDIDATES, _CACHED = 3000, 400
_FEW = 60  # rows, which all get a thumbnail if there is room
_SIDES = (26, 72)  # pixels
_APART, _TOUCHING = 1.6, 1.05  # the least distance between two centres, in thumbnails


class Thumbnails(FeatureLayoutRenderer):
    @property
    def shown(self) -> bool:
        wanted = self.scene.score_plot.thumbnails and self.snapshot.analysis.recipe.kind == "images"
        return wanted and isinstance(self.layout, ImageFeatures)

    def draw(self, plot: Plot, points: Points) -> list[QRectF]:
        """Returns their places. If rows are selected, only those have thumbnails."""
        snapshot, pixels, canvas = self.snapshot, self.layout, plot.canvas
        if not (self.shown and isinstance(pixels, ImageFeatures)):
            return []
        key = snapshot.mapping, self.scene.selection, self.scene.points.hidden
        rows = self.cached("thumbnails", self._candidates, *key, lagging=True)
        few = len(snapshot.rows) <= _FEW
        side = np.clip(
            np.sqrt(plot.area.width() * plot.area.height()) / (11 if few else 16), *_SIDES
        )
        size = fitted(QRectF(0, 0, side, side), pixels.height, pixels.width).size()
        half, centres = np.array(size.toTuple())[:, None] / 2, plot.pixels(points[rows])
        low, high = np.reshape(edges(plot.area), (2, 2, 1))
        inside = np.flatnonzero(((low < centres) & (centres < high)).all(axis=0))
        # One at the edge is moved in, so that it is whole. It still covers its point.
        placed = np.minimum(np.maximum(centres, low + half + 2), high - half - 2)
        spacing = (2 * half + 4) * (_TOUCHING if len(inside) <= _FEW else _APART)
        pictures = partial(_pictures, snapshot, pixels, canvas.theme)
        picture = self._memos["pictures"].get(pictures, pixels, canvas.theme)
        chosen, places = inside[_apart(placed[:, inside] / spacing)], []
        for at in chosen:
            drawn, corner = int(rows[at]), (placed[:, [at]] - half).round()
            places.append(place := QRectF(QPointF(*corner.flat), size))
            frame = place.adjusted(-1.5, -1.5, 1.5, 1.5)
            plot.overlay.box(frame, self._color(plot, drawn), radius=2)
            draw_picture(
                plot.overlay, place, picture(drawn), canvas.density if canvas.live else None
            )
            self._add_handle(plot, "thumbnail", drawn, place)
        # Thumbnails that touch would hide most of a few points, so those are drawn again on top.
        for at in np.setdiff1d(inside, chosen) if len(inside) <= _FEW else ():
            drawn, centre = int(rows[at]), QPointF(*centres[:, at])
            if any(place.contains(centre) for place in places):
                plot.overlay.circle(centre, 3.5, self._color(plot, drawn), canvas.theme.background)
                self._add_handle(plot, "covered point", drawn, around(centre, 5))
        return places

    def _add_handle(self, plot: Plot, name: str, drawn: int, place: QRectF) -> None:
        snapshot, theme = self.snapshot, plot.canvas.theme
        handle = Handle(
            (name, drawn),
            place,
            tip=lambda _: row_tooltip(snapshot, drawn, theme),
            click=lambda pointer: select(self.workspace, snapshot.row_set([drawn]), pointer, True),
        )
        plot.canvas.add_handle(handle)

    def _candidates(self) -> Indices:
        """In an order that never changes, so that the same rows keep their thumbnails."""
        snapshot = self.snapshot
        rows = np.random.default_rng(0).permutation(len(snapshot.rows))
        for mask in (snapshot.visible, snapshot.selected):
            rows = rows if mask is None else rows[mask[rows]]
        return rows[:_CANDIDATES]

    def _color(self, plot: Plot, drawn: int) -> str:
        groups, theme = self.snapshot.mapping.color, plot.canvas.theme
        if isinstance(groups, Grouping):
            return group_color(theme, groups, int(groups.codes[drawn]))
        return theme.muted if groups else theme.groups[0]


def _pictures(snapshot: Snapshot, pixels: ImageFeatures, theme: Theme) -> Callable[[int], Picture]:
    """A row's values lie far apart in the table, so reading them for every frame is slow."""

    @lru_cache(_CACHED)
    def picture(drawn: int) -> Picture:
        return as_picture(pixels.of_row(snapshot.table, snapshot.rows[drawn]), theme, pixels.bright)

    return picture


def _apart(points: Matrix) -> list[int]:
    """Each of the points in turn, unless it is within 1 of a chosen one in both directions."""
    chosen, left = [], np.arange(points.shape[1])
    while len(left):
        chosen.append(int(left[0]))
        left = left[(np.abs(points[:, left] - points[:, left[:1]]) >= 1).any(axis=0)]
    return chosen
