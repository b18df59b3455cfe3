"""The picture in the Data tab: the data before and after preprocessing, side by side."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Mask, Matrix, Vector
from pcaview.live.workspace import Workspace
from pcaview.model.display.point_mapping import Grouping
from pcaview.model.display.preprocessing_preview import Boxes, Curves, PreprocessingPreview, preview
from pcaview.model.document.rows import RowSet
from pcaview.plotting.annotations.text import LINE
from pcaview.plotting.axes.axis_item import NUMBERS, Ticks, widest
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.box_plots import draw_box_plots
from pcaview.plotting.interaction.handle import Pointer, Tooltip
from pcaview.plotting.layout import beside
from pcaview.plotting.palettes import with_palette
from pcaview.plotting.points.markers import group_color
from pcaview.plotting.theme import GAP, Color, TextStyle, blend, faded
from pcaview.runtime.formatting import number
from pcaview.ui.data_tab.range_region import draw_range_region
from pcaview.views.base import Renderer
from pcaview.views.points.legend import Legend
from pcaview.views.points.scatter import select

_QUANTILE_NAMES = (
    "5th percentile",
    "Lower quartile",
    "Median",
    "Upper quartile",
    "95th percentile",
)


class PreviewPlot(Renderer):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.preview: PreprocessingPreview | None = (
            None  # the last one stays while the next is computed
        )
        self._legend = Legend(workspace)

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        canvas.theme = with_palette(canvas.theme, self.scene.style.palette)
        analysis = self.snapshot.analysis
        found = self.workspace.cached("preview", analysis, None, partial(preview, analysis)).value
        same_rows = self.preview and self.preview.analysis.table.unedited is analysis.table.unedited
        self.preview = shown = found or (self.preview if same_rows else None)
        if not shown:
            self.waiting(canvas, area)
            return
        by_column = isinstance(shown.before, Boxes) and shown.before.columns
        if self._groups and not by_column:
            area = self._legend.draw(canvas, area)
        canvas.text(
            area.bottomLeft() - QPointF(0, 6),
            _caption(shown),
            canvas.theme.muted,
            TextStyle.SMALL,
            width=area.width(),
        )
        places = beside(area.adjusted(0, 0, 0, -LINE - 2), 1, 1)
        for name, part, place in zip(
            ("Before", "After"), (shown.before, shown.after), places, strict=True
        ):
            canvas.linked_text(
                place.topLeft() + QPointF(0, LINE / 2),
                f"{name} preprocessing",
                type_=TextStyle.STRONG,
            )
            place.adjust(0, LINE + 2, 0, 0)
            if isinstance(part, Boxes):
                self._draw_boxes(canvas, place, name, shown, part)
            else:
                plot = self._draw_curves(canvas, place, name, shown, part)
                if part is shown.before:
                    draw_range_region(plot, self.workspace, part.every_position)

    @property
    def _groups(self) -> Grouping | None:
        color = self.snapshot.mapping.color
        return color if isinstance(color, Grouping) else None

    def _draw_curves(
        self, canvas: Canvas, area: QRectF, name: str, shown: PreprocessingPreview, curves: Curves
    ) -> Plot:
        x, values = curves.positions, curves.values
        bounds = (*bounds_of(x[None], 0.03), *_limits(values))
        plot = add_plot(canvas, self.zoom(f"preview {name}", y=""), area, bounds, limits=bounds)
        for chosen, color, selected in self._colored_rows(canvas, shown):
            # One item for all the curves of a colour, with a NaN after each.
            heights = np.pad(values[chosen], ((0, 0), (0, 1)), constant_values=np.nan)
            points = [np.tile(np.r_[x, x[-1]], len(heights)), heights.ravel()]
            plot.curve(points, color if selected else faded(color, 0.55), 1.25 if selected else 1)

        def nearest(at: QPointF) -> tuple[int, int]:
            position, height = plot.data(at)
            column = int(np.abs(x - position).argmin())
            return int(
                np.nan_to_num(np.abs(values[:, column] - height), nan=np.inf).argmin()
            ), column

        def tip(at: QPointF) -> Tooltip:
            curve, column = nearest(at)
            value = number(values[curve, column])
            where = "At" if len(x) == len(curves.every_position) else "Near"
            return Tooltip(self._row_name(shown, curve), [(f"{where} {x[column]:g}", value)])

        plot.add_gestures(tip=tip, click=lambda it: self._select(shown, nearest(it.at)[0], it))
        return plot

    def _draw_boxes(
        self, canvas: Canvas, area: QRectF, name: str, shown: PreprocessingPreview, boxes: Boxes
    ) -> None:
        quantiles, count = boxes.quantiles, boxes.quantiles.shape[1]
        names = boxes.columns or [self._row_name(shown, at) for at in range(count)]
        values, labels = Ticks(log=True) if boxes.log else NUMBERS, Ticks(names=names)
        if boxes.columns:  # lying down, so that there is room to read the names
            width = min(widest(names) + GAP, area.width() * 0.4)
            inner = area.adjusted(width, LINE * 0.25, -1, -LINE - 2)
            labels = Ticks(names=names[::-1])
            bounds = (*_limits(quantiles), -0.6, count - 0.4)
            plot = add_plot(canvas, name, area, bounds, x_ticks=values, y_ticks=labels, inner=inner)
            draw_box_plots(plot, np.arange(count)[::-1], quantiles, canvas.theme.accent, True)
        else:
            bounds = (-0.6, count - 0.4, *_limits(quantiles))
            plot = add_plot(canvas, name, area, bounds, x_ticks=labels, y_ticks=values)
            for chosen, color, _ in self._colored_rows(canvas, shown):
                draw_box_plots(plot, np.flatnonzero(chosen), quantiles[:, chosen], color, False)

        def nearest(at: QPointF) -> int:
            x, y = plot.data(at)
            return min(max(round(count - 1 - y if boxes.columns else x), 0), count - 1)

        def tip(at: QPointF) -> Tooltip:
            found = quantiles[:, box := nearest(at)]
            texts = map(number, 10**found if boxes.log else found)
            return Tooltip(names[box], list(zip(_QUANTILE_NAMES, texts, strict=True))[::-1])

        plot.add_gestures(tip=tip)
        if not boxes.columns:
            plot.add_gestures(click=lambda it: self._select(shown, nearest(it.at), it))

    def _colored_rows(
        self, canvas: Canvas, shown: PreprocessingPreview
    ) -> Iterator[tuple[Mask, Color, bool]]:
        """The rows of each colour, and whether they are selected. The selected come last."""
        snapshot, theme, rows = self.snapshot, canvas.theme, shown.analysis.data.rows[shown.drawn]
        groups, selection = self._groups, snapshot.scene.selection
        codes = snapshot.table.categories(groups.column).codes[rows] if groups else 0 * rows
        selected = np.isin(rows, selection.rows)
        for front in (False, True):
            for code in np.unique(codes[selected == front]).tolist():
                if groups and (groups.column, groups.name(code)) in self.scene.points.hidden:
                    continue
                chosen, color = (
                    (codes == code) & (selected == front),
                    group_color(theme, groups, code),
                )
                dimmed = selected.any() and not front
                yield (chosen, blend(theme.background, color, 0.3) if dimmed else color, front)

    def _row_name(self, shown: PreprocessingPreview, at: int) -> str:
        return self.snapshot.row_name(int(shown.analysis.data.rows[shown.drawn[at]]))

    def _select(self, shown: PreprocessingPreview, at: int, pointer: Pointer) -> None:
        rows = RowSet(shown.analysis.data.rows[shown.drawn[[at]]], shown.analysis.table)
        select(self.workspace, rows, pointer, toggle=True)


def _limits(values: Matrix) -> Vector:
    finite = values[np.isfinite(values)]
    return bounds_of(finite[None] if len(finite) else np.array([[0.0, 1.0]]))


def _caption(shown: PreprocessingPreview) -> str:
    data, before = shown.analysis.data, shown.before
    if isinstance(before, Boxes) and before.columns:
        count, total = len(before.columns), len(data.numeric)
        if count < total:
            return f"The boxes are the {count} most variable of the {total:,} features."
        return "Each box is a feature, with whiskers from 5% to 95% of its values."
    count, total = len(shown.drawn), len(data.rows)
    said = "Each curve is a row. The right plot is not yet centred or scaled."
    if isinstance(before, Boxes):
        said = (
            "Each box shows the values of one row."
            + " The left plot has a log scale and omits zeros." * before.log
        )
    return f"{count:,} of {total:,} rows are shown. " * (count < total) + said
