"""What the colours, shapes and sizes mean. A group's entry hides, selects or edits it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.model.display.point_mapping import STEPS, ColorRamp, Grouping, limits_name
from pcaview.model.document.figure_style import USUAL_OPACITY
from pcaview.model.document.view_states import PointState
from pcaview.plotting.annotations.layer import AnnotationLayer
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.color_bar import ColorScale, draw_color_bar
from pcaview.plotting.charts.legend import LegendSymbol
from pcaview.plotting.charts.legend_layout import (
    ENTRY_HEIGHT,
    LegendEntry,
    LegendSection,
    draw_sections,
    widest_name,
)
from pcaview.plotting.interaction.handle import Cursor, GroupSubject, Handle
from pcaview.plotting.points.markers import (
    MISSING_COLOR,
    NEW_COLOR,
    Marker,
    MarkerState,
    draw_marker,
    marker_color,
)
from pcaview.plotting.points.style import size_factor
from pcaview.plotting.theme import Theme
from pcaview.runtime.formatting import counted, number
from pcaview.views.base import Renderer
from pcaview.views.points.scatter import select

_KEY, _MOST_LISTED = 16, 120
_SUPPLEMENTARY = "These rows were left out of the fit, and then projected onto its components."
_IMPUTED = "These rows had missing values, which were replaced by estimates."


class Legend(Renderer):
    def draw(self, canvas: Canvas, area: QRectF, more: Sequence[LegendSymbol] = ()) -> QRectF:
        """Where the canvas's style wants it. Returns the room that is left of `area`."""
        if canvas.legends is not None:
            canvas.legends.append(partial(self.sections, more=more))
            return area
        return draw_sections(canvas, area, self.sections(canvas, more))

    def sections(self, canvas: Canvas, more: Sequence[LegendSymbol] = ()) -> list[LegendSection]:
        mapping, sections = self.snapshot.mapping, []
        if isinstance(mapping.color, Grouping):
            sections.append(self._groups(canvas, mapping.color))
        elif ramp := mapping.color:
            key = "ramp", ramp.column, ramp.low, ramp.high, self.scene.color_limits
            sections.append(LegendSection(ramp.column, self._color_bar(canvas, ramp), key))
        if mapping.shape and mapping.shape is not mapping.color:
            sections.append(self._groups(canvas, mapping.shape))
        if size := mapping.size:
            entries = [
                _marker_entry(canvas, Marker(MISSING_COLOR, 0, size_factor(step)), number(value))
                for step, value in enumerate((size.low, size.high))
            ]
            sections.append(LegendSection(size.column, entries, (size.column, size.low, size.high)))
        new, fitted = self.snapshot.new, self.snapshot.analysis.fitted
        unfitted = len(fitted) - np.count_nonzero(fitted)
        symbols = []
        if unfitted > (len(new.data.rows) if more and new and new.held_out else 0):
            marker = Marker(NEW_COLOR, state=MarkerState.SUPPLEMENTARY)
            symbols.append(marker_symbol(canvas, marker, "supplementary rows", _SUPPLEMENTARY))
        if self.snapshot.analysis.data.imputed.any():
            marker = Marker(MISSING_COLOR, imputed=True)
            symbols.append(marker_symbol(canvas, marker, "rows with imputed values", _IMPUTED))
        return sections + [
            LegendSection(
                "", [LegendEntry(each.width, partial(each.draw_entry, canvas))], each.text
            )
            for each in (*symbols, *more)
        ]

    def _color_bar(self, canvas: Canvas, ramp: ColorRamp) -> list[LegendEntry]:
        scale = ColorScale(self.workspace, limits_name(ramp.column), ramp.low, ramp.high, number)
        colors = canvas.theme.ramp(STEPS)
        bar = LegendEntry(
            scale.width, lambda at: draw_color_bar(canvas, at.center(), scale, colors)
        )
        return (
            [bar, _marker_entry(canvas, Marker(MISSING_COLOR), "missing")]
            if ramp.codes.min() < 0
            else [bar]
        )

    def _groups(self, canvas: Canvas, groups: Grouping) -> LegendSection:
        present, hidden = groups.present, self.scene.points.hidden
        listed = present[:_MOST_LISTED].tolist()
        unlisted = len(present) - len(listed)
        if canvas.theme.printed:
            listed = [code for code in listed if (groups.column, groups.name(code)) not in hidden]
        key = groups.column, [(groups.name(at), self._marker(groups, at)) for at in listed]
        entries = [self._group(canvas, groups, code) for code in listed]
        return LegendSection(groups.column, entries, key, unlisted)

    def _marker(self, groups: Grouping, code: int) -> Marker:
        mapping = self.snapshot.mapping
        return Marker(
            groups.color(code) if groups is mapping.color else MISSING_COLOR,
            groups.marker(code) if groups is mapping.shape else 0,
        )

    def _group(self, canvas: Canvas, groups: Grouping, code: int) -> LegendEntry:
        snapshot, name, theme = self.snapshot, groups.name(code), canvas.theme
        key, marker = (groups.column, name), self._marker(groups, code)
        if hidden := key in self.scene.points.hidden:
            marker = marker._replace(state=MarkerState.SUPPLEMENTARY)
        # While another column has the markers, a circle here would look like one of its groups.
        swatch = snapshot.mapping.shape not in (None, groups)
        entry = _marker_entry(canvas, marker, name, hidden, swatch)
        edit = None if self.snapshot_override else canvas.editor(GroupSubject(groups.column, code))
        editing = " Right-click to change its colour, marker, name or order." * bool(edit)

        def draw(place: QRectF) -> None:
            symbol = QRectF(place.left() - 2, place.top(), _KEY, ENTRY_HEIGHT)
            words = place.adjusted(_KEY - 2, 0, 3, 0)
            hide = Handle(
                ("hide", *key),
                symbol,
                Cursor.PointingHandCursor,
                f"Click to {'show' if hidden else 'hide'} {name}. This does not change the PCA."
                + editing,
                click=lambda _: self.workspace.update(
                    PointState, hidden=self.scene.points.hidden ^ {key}
                ),
                anchor=symbol.center(),
                right_click=edit,
            )
            pick = Handle(
                ("pick", *key),
                words,
                Cursor.PointingHandCursor,
                f"{name} has {counted(int(groups.counts[code]), 'row')}. Click to select them."
                + editing,
                click=lambda pointer: select(
                    self.workspace, snapshot.row_set(groups.codes == code), pointer, toggle=True
                ),
                anchor=words.center(),
                right_click=edit,
            )
            for handle, region in ((hide, symbol), (pick, words)):
                if canvas.add_handle(handle):
                    canvas.box(region, theme.grid, radius=4)
            entry.draw(place)

        return LegendEntry(entry.width, draw)


def _marker_entry(
    canvas: Canvas, marker: Marker, text: str, struck: bool = False, swatch: bool = False
) -> LegendEntry:
    width = min(text_width(text[:200]), widest_name(canvas))

    def draw(place: QRectF) -> None:
        if swatch:
            fill, patch = marker_color(canvas.theme, marker.color), QRectF(0, 0, 13, 7)
            patch.moveCenter(_start(place, 6))
            canvas.box(patch, None if struck else fill, fill, 1)
        else:
            opaque = AnnotationLayer(canvas.items, _opaque(canvas.theme))
            draw_marker(opaque, _start(place, 6), 4.2 if marker.size == 1 else 3.8, marker)
        color = canvas.theme.muted if struck else None
        canvas.text(_start(place, _KEY), text, color, width=width)
        if color:
            canvas.line(_start(place, _KEY), _start(place, _KEY + width), color)

    return LegendEntry(_KEY + width, draw)


def marker_symbol(canvas: Canvas, marker: Marker, text: str, tip: str) -> LegendSymbol:
    return LegendSymbol(text, lambda at: draw_marker(canvas, at, 4, marker), tip)


@cache
def _opaque(theme: Theme) -> Theme:
    """A faint marker would be hard to match with its group."""
    return replace(theme, opacity=max(theme.opacity, USUAL_OPACITY / 100))


def _start(place: QRectF, indent: float = 0) -> QPointF:
    return QPointF(place.left() + indent, place.center().y())
