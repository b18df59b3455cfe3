"""What the colours, shapes and sizes mean. A group's entry hides or selects it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.model.display.point_mapping import STEPS, ColorRamp, Grouping, limits_name
from pcaview.model.document.view_states import PointState
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.color_bar import ColorScale, draw_color_bar
from pcaview.plotting.charts.legend import LegendSymbol
from pcaview.plotting.interaction.handle import Cursor, Handle
from pcaview.plotting.points.markers import (
    MISSING_COLOR,
    NEW_COLOR,
    Marker,
    MarkerState,
    draw_marker,
    group_colors,
    group_shapes,
)
from pcaview.plotting.points.style import size_factor
from pcaview.plotting.theme import GAP, ROOM, TIGHT, TextStyle
from pcaview.runtime.formatting import counted, number
from pcaview.views.base import Renderer
from pcaview.views.points.scatter import select

_ROW, _KEY, _WIDEST = 20, 16, 150
_SUPPLEMENTARY = "These rows were left out of the fit, and then projected onto its components."
_IMPUTED = "These rows had missing values, which were replaced by estimates."


@dataclass(frozen=True)
class _Entry:
    width: float
    draw: Callable[[QRectF], object]
    is_title: bool = False


class Legend(Renderer):
    def draw(self, canvas: Canvas, area: QRectF, more: Sequence[LegendSymbol] = ()) -> QRectF:
        """Along the top of `area`. Returns the room below."""
        mapping, entries = self.snapshot.mapping, []
        # On paper nothing can be hovered, so the legend may take more room.
        room = area.width() * (max(2, area.height() // 220) if canvas.live else area.height() // 90)
        own_shapes = mapping.shape is not None and mapping.shape is not mapping.color
        if isinstance(mapping.color, Grouping):
            entries += self._groups(canvas, mapping.color, room / (1 + own_shapes))
        elif mapping.color:
            entries += [
                _title(canvas, mapping.color.column),
                *self._color_bar(canvas, mapping.color),
            ]
        if mapping.shape and own_shapes:
            entries += self._groups(canvas, mapping.shape, room / 2)
        if mapping.size:
            entries.append(_title(canvas, mapping.size.column))
            for step, value in enumerate((mapping.size.low, mapping.size.high)):
                entries.append(
                    _marker_entry(
                        canvas, Marker(MISSING_COLOR, 0, size_factor(step)), number(value)
                    )
                )
        new, fitted = self.snapshot.new, self.snapshot.analysis.fitted
        unfitted = len(fitted) - np.count_nonzero(fitted)
        symbols = []
        if unfitted > (len(new.data.rows) if more and new and new.held_out else 0):
            marker = Marker(NEW_COLOR, state=MarkerState.SUPPLEMENTARY)
            symbols.append(marker_symbol(canvas, marker, "supplementary rows", _SUPPLEMENTARY))
        if self.snapshot.analysis.data.imputed.any():
            marker = Marker(MISSING_COLOR, imputed=True)
            symbols.append(marker_symbol(canvas, marker, "rows with imputed values", _IMPUTED))
        entries += [
            _Entry(each.width, partial(each.draw_entry, canvas)) for each in (*symbols, *more)
        ]
        x, y = area.left(), area.top() - 2
        for entry, following in zip_longest(entries, entries[1:]):
            # A title stays on the line of its first entry.
            needs = entry.width + (following.width + ROOM if following and entry.is_title else 0)
            if x + needs > area.right() and x > area.left():
                x, y = area.left(), y + _ROW
            entry.draw(QRectF(x, y, entry.width, _ROW))
            x += entry.width + GAP * 1.5
        return area.adjusted(0, y + _ROW + TIGHT - area.top() if entries else 0, 0, 0)

    def _color_bar(self, canvas: Canvas, ramp: ColorRamp) -> list[_Entry]:
        scale = ColorScale(self.workspace, limits_name(ramp.column), ramp.low, ramp.high, number)
        colors = canvas.theme.ramp(STEPS)
        bar = _Entry(scale.width, lambda at: draw_color_bar(canvas, at.center(), scale, colors))
        return (
            [bar, _marker_entry(canvas, Marker(MISSING_COLOR), "missing")]
            if ramp.codes.min() < 0
            else [bar]
        )

    def _groups(self, canvas: Canvas, groups: Grouping, room: float) -> list[_Entry]:
        entries, present = [_title(canvas, groups.column)], groups.present
        for count, code in enumerate(present[:400].tolist()):
            entry = self._group(canvas, groups, code)
            if sum(each.width + GAP * 1.5 for each in (*entries, entry)) > 0.85 * room - 60 and (
                len(present) - count > 1
            ):
                return [
                    *entries,
                    _title(canvas, f"and {len(present) - count:,} more", TextStyle.BODY),
                ]
            entries.append(entry)
        return entries

    def _group(self, canvas: Canvas, groups: Grouping, code: int) -> _Entry:
        snapshot, name, theme = self.snapshot, groups.name(code), canvas.theme
        key, codes = (groups.column, name), np.array(code)
        hidden = key in self.scene.points.hidden
        marker = Marker(
            int(group_colors(codes)) if groups is snapshot.mapping.color else MISSING_COLOR,
            int(group_shapes(codes)) if groups is snapshot.mapping.shape else 0,
            state=MarkerState.SUPPLEMENTARY if hidden else MarkerState.NORMAL,
        )

        def draw(place: QRectF) -> None:
            symbol = QRectF(place.left() - 2, place.top(), _KEY, _ROW)
            words = place.adjusted(_KEY - 2, 0, 3, 0)
            hide = Handle(
                ("hide", *key),
                symbol,
                Cursor.PointingHandCursor,
                f"Click to {'show' if hidden else 'hide'} {name}. This does not change the PCA.",
                click=lambda _: self.workspace.update(
                    PointState, hidden=self.scene.points.hidden ^ {key}
                ),
                anchor=symbol.center(),
            )
            pick = Handle(
                ("pick", *key),
                words,
                Cursor.PointingHandCursor,
                f"{name} has {counted(int(groups.counts[code]), 'row')}. Click to select them.",
                click=lambda pointer: select(
                    self.workspace, snapshot.row_set(groups.codes == code), pointer, toggle=True
                ),
                anchor=words.center(),
            )
            for handle, region in ((hide, symbol), (pick, words)):
                if canvas.add_handle(handle):
                    canvas.box(region, theme.grid, radius=4)
            _marker_entry(canvas, marker, name, hidden).draw(place)

        return _Entry(_marker_entry(canvas, marker, name).width, draw)


def _title(canvas: Canvas, text: str, type_: TextStyle = TextStyle.STRONG) -> _Entry:
    width = min(text_width(text[:200], type_), _WIDEST * 1.5)
    return _Entry(
        width, lambda place: canvas.text(_start(place), text, None, type_, width=width), True
    )


def _marker_entry(canvas: Canvas, marker: Marker, text: str, struck: bool = False) -> _Entry:
    width = min(text_width(text[:200]), _WIDEST)

    def draw(place: QRectF) -> None:
        draw_marker(canvas, _start(place, 6), 4.2 if marker.size == 1 else 3.8, marker)
        color = canvas.theme.muted if struck else None
        canvas.text(_start(place, _KEY), text, color, width=width)
        if color:
            canvas.line(_start(place, _KEY), _start(place, _KEY + width), color)

    return _Entry(_KEY + width, draw)


def marker_symbol(canvas: Canvas, marker: Marker, text: str, tip: str) -> LegendSymbol:
    return LegendSymbol(text, lambda at: draw_marker(canvas, at, 4, marker), tip)


def _start(place: QRectF, indent: float = 0) -> QPointF:
    return QPointF(place.left() + indent, place.center().y())
