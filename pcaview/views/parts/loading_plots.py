"""The loadings as bars, a heat map, curves or images."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Indices, Matrix
from pcaview.model.display.feature_layout import ImageFeatures, OrderedFeatures, layout
from pcaview.model.document.view_states import ScorePlotState
from pcaview.plotting.annotations.text import LINE
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.bars import draw_bars, room_for
from pcaview.plotting.charts.heat_map import draw_heat_map
from pcaview.plotting.charts.images import add_gallery, draw_image
from pcaview.plotting.charts.profiles import FeatureProfile, draw_profile_legend, draw_profiles
from pcaview.plotting.layout import grid, stacked
from pcaview.plotting.theme import GAP, TextStyle
from pcaview.runtime.formatting import fixed, number
from pcaview.views.base import Renderer

_IN_GREY = "Light is positive, dark is negative, and middle grey is zero."
_IN_COLOUR = "A high score adds these colours. Middle grey is zero."


class FeatureLayoutRenderer(Renderer):
    """A renderer that knows whether the columns are pixels, or lie along a scale."""

    @property
    def layout(self) -> OrderedFeatures | ImageFeatures | None:
        return layout(self.snapshot)


class LoadingPlots(FeatureLayoutRenderer):
    @property
    def meaning(self) -> str:
        if self.scene.loadings.correlations:
            return "correlations"
        return "unit vectors" if self.snapshot.components.rotated else "eigenvectors"

    def values(self, indices: list[int]) -> Matrix:
        components = self.snapshot.components
        return (
            components.correlations(indices)
            if self.scene.loadings.correlations
            else components.loadings[indices]
        )

    def leading(self, most: int) -> list[int]:
        """The kept components, but at least those in the score plot."""
        indices = range(min(max(self.snapshot.k, 2), most))
        return sorted({*indices, *self.snapshot.axes[:2]})

    def draw_small(self, canvas: Canvas, area: QRectF, alone: bool = False) -> None:
        """For the two components in the score plot."""
        indices, count = list(self.snapshot.axes[:2]), len(self.snapshot.features)
        partial_list = self.layout is None and count > room_for(area.adjusted(0, LINE + 6, 0, 0))
        which = f" (largest of {count:,})" * partial_list
        area = canvas.heading(area, "Loadings", f"as {self.meaning}{which}")
        room = room_for(area)
        if isinstance(self.layout, ImageFeatures):
            self.draw_images(canvas, area, indices)
        elif isinstance(self.layout, OrderedFeatures) and count > room:
            profiles = self._profiles(canvas, indices)
            self._draw_profiles(canvas, draw_profile_legend(canvas, area, profiles), profiles)
        else:
            values = self.values(indices)
            order = _largest(values, room, False)
            self._draw_bars(canvas, area, indices, values, order, values, alone)

    def draw_bars(self, canvas: Canvas, area: QRectF) -> None:
        count, axes = len(self.snapshot.features), self.snapshot.axes
        across = 3 if area.width() > 1000 else 2
        down = min(max(int(area.height() // (count * 22 + 48)), 1), 3)
        indices = [*dict.fromkeys([*axes[:2], *range(min(len(self.snapshot.components), 9))])]
        indices = indices[: across * down]
        across = 2 if len(indices) == 4 else across
        every = self.values(indices)
        for index, values, cell in zip(
            indices, every, grid(area, len(indices), across), strict=False
        ):
            room = room_for(cell.adjusted(0, LINE * 2, 0, 0))
            aside = f"the {room} largest of {count:,}" * (room < count)
            part = canvas.heading(cell, self.snapshot.components.title(index), aside)
            self.explain_component(canvas, _top_line(cell), index)
            self._draw_bars(
                canvas, part, [index], values[None], _largest(values[None], room, True), every
            )

    def draw_heat_map(self, canvas: Canvas, area: QRectF) -> None:
        indices = self.leading(12)
        values, names = self.values(indices), list(map(self.snapshot.components.name, indices))
        reach = 1 if self.scene.loadings.correlations else float(np.abs(values).max())
        scale = self.color_scale("loadings", reach, _write(values))
        draw_heat_map(canvas, area, self.snapshot.features, names, values.T, scale)

    def draw_curves(self, canvas: Canvas, area: QRectF) -> None:
        indices = self.leading(4)[:5]
        parts = stacked(area, *[1] * len(indices), gap=4)
        for index, profile, part in zip(
            indices, self._profiles(canvas, indices), parts, strict=True
        ):
            self._draw_profiles(canvas, canvas.heading(part, profile.name), [profile])
            self.explain_component(canvas, _top_line(part), index)

    def draw_images(self, canvas: Canvas, area: QRectF, indices: list[int] | None = None) -> None:
        pixels, indices = self.layout, indices or self.leading(24)
        assert isinstance(pixels, ImageFeatures)
        values, theme = self.values(indices), canvas.theme
        if pixels.bright:
            area = canvas.footnote(area, _IN_COLOUR if pixels.channels > 1 else _IN_GREY)
        else:
            key = QPointF(area.center().x(), area.bottom() - LINE / 2)
            canvas.text(key - QPointF(GAP, 0), "■ positive", theme.accent, TextStyle.SMALL, 1)
            canvas.text(key + QPointF(GAP, 0), "■ negative", theme.contrast, TextStyle.SMALL)
            area = area.adjusted(0, 0, 0, -LINE - 4)
        aspect = pixels.height / pixels.width
        across = max(
            range(1, len(indices) + 1),
            key=lambda n: min(
                aspect * area.width() / n, area.height() / math.ceil(len(indices) / n) - LINE
            ),
        )
        cells, gallery = grid(area, len(indices), across, GAP), add_gallery(canvas, area)
        for index, loadings, cell in zip(indices, values, cells, strict=False):
            image = pixels.image(loadings / (np.abs(loadings).max() or 1), 0)
            place = draw_image(gallery, cell.adjusted(0, LINE, 0, 0), image, True, pixels.bright)
            at = QPointF(place.center().x(), place.top() - 9)
            title = self.snapshot.components.title(index)
            written = canvas.text(at, title, None, TextStyle.SMALL, 0.5, cell.width())
            self.explain_component(canvas, written, index)

    def _profiles(self, canvas: Canvas, indices: list[int]) -> list[FeatureProfile]:
        colors, title = (canvas.theme.accent, canvas.theme.contrast), self.snapshot.components.title
        several = len(indices) == 2
        return [
            FeatureProfile(title(index), values, values, colors[at * several], bool(at * several))
            for at, (index, values) in enumerate(zip(indices, self.values(indices), strict=True))
        ]

    def _draw_profiles(self, canvas: Canvas, area: QRectF, profiles: list[FeatureProfile]) -> None:
        assert isinstance(self.layout, OrderedFeatures)
        span = np.zeros(len(self.snapshot.features))
        zoom = self.zoom("curves", y="")
        draw_profiles(
            canvas,
            zoom,
            area,
            self.snapshot.features,
            self.layout,
            profiles,
            number,
            span,
            1,
            len(profiles) == 1,
        )

    def _ends(self, indices: list[int], features: Indices) -> Matrix | None:
        """Of the bootstrap intervals: (2, indices, features), with NaN for later components."""
        if not (found := self.intervals):
            return None
        ends = (found.correlations if self.scene.loadings.correlations else found.loadings)[
            ..., features
        ]
        padded = np.pad(ends, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
        return padded[:, np.minimum(indices, ends.shape[1])]

    def _draw_bars(
        self,
        canvas: Canvas,
        area: QRectF,
        indices: list[int],
        values: Matrix,
        order: Indices,
        among: Matrix,
        alone: bool = False,
    ) -> None:
        """On the one scale that suits all of `among`."""
        names = [self.snapshot.features[feature] for feature in order]
        titles = list(map(self.snapshot.components.name, indices)) if len(indices) > 1 else [""]

        def pin(row: int) -> None:
            self.workspace.update(
                ScorePlotState, pinned=self.scene.score_plot.pinned ^ {names[row]}
            )

        ends = self._ends(indices, order)
        advice = "Click to pin its arrow in the biplot"
        draw_bars(
            canvas,
            area,
            names,
            titles,
            values[:, order],
            _write(among),
            [-np.nanmax(np.abs(np.r_[among.ravel(), [] if ends is None else ends.ravel()]))]
            * len(indices),
            pin,
            advice,
            ends,
            alone,
        )


def _top_line(area: QRectF) -> QRectF:
    return QRectF(area.left(), area.top(), area.width(), LINE)


def _largest(values: Matrix, count: int, ordered: bool) -> Indices:
    """By their value on the first component, unless all fit and need not be `ordered`."""
    if values.shape[1] <= count and not ordered:
        return np.arange(values.shape[1])
    count = min(count, values.shape[1])
    chosen = np.sort(np.argpartition(-np.linalg.norm(values, axis=0), count - 1)[:count])
    return chosen[np.argsort(-values[0, chosen], kind="stable")]


def _write(values: Matrix) -> Callable[[float], str]:
    return partial(fixed, decimals=2 if np.abs(values).max() > 0.1 else 3)
