"""What the colours, shapes and sizes mean. A group's entry hides it or picks it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.model.display.point_mapping import STEPS, ColorRamp, Grouping, limits_name
from pcaview.model.document.view_states import PointState
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.color_bar import ColorScale, draw_color_bar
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


@dataclass(frozen=True)
class _Entry:
    width: float
    draw: Callable[[QRectF], object]
    is_title: bool = False


@dataclass(frozen=True)
class LegendSymbol:
    """An entry for something that a picture draws beside the table's rows."""

    text: str
    draw: Callable[[QPointF], object]


class Legend(Renderer):
    def draw(self, canvas: Canvas, area: QRectF, more: Sequence[LegendSymbol] = ()) -> QRectF:
        """Along the top of `area`. Returns the room below."""
        marks, entries = self.snapshot.mapping, []
        # On paper nothing can be hovered, so the legend may take more room.
        room = area.width() * (max(2, area.height() // 220) if canvas.live else area.height() // 90)
        own_shapes = marks.shape is not None and marks.shape is not marks.color
        if isinstance(marks.color, Grouping):
            entries += self._groups(canvas, marks.color, room / (1 + own_shapes))
        elif marks.color:
            entries += [_title(canvas, marks.color.column), *self._color_bar(canvas, marks.color)]
        if marks.shape and own_shapes:
            entries += self._groups(canvas, marks.shape, room / 2)
        if marks.size:
            entries.append(_title(canvas, marks.size.column))
            for step, value in enumerate((marks.size.low, marks.size.high)):
                entries.append(
                    _key(canvas, Marker(MISSING_COLOR, 0, size_factor(step)), number(value))
                )
        new, fitted = self.snapshot.new, self.snapshot.analysis.fitted
        unfitted = len(fitted) - np.count_nonzero(fitted)
        if unfitted > (len(new.data.rows) if more and new and new.held_out else 0):
            entries.append(
                _key(canvas, Marker(NEW_COLOR, state=MarkerState.SUPPLEMENTARY), "not in the fit")
            )
        if self.snapshot.analysis.data.imputed.any():
            entries.append(_key(canvas, Marker(MISSING_COLOR, imputed=True), "has filled cells"))
        entries += [_other(canvas, key) for key in more]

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
            [bar, _key(canvas, Marker(MISSING_COLOR), "missing")] if ramp.codes.min() < 0 else [bar]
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
                f"Click to {'show' if hidden else 'hide'} {name}. The fit stays the same.",
                click=lambda _: self.workspace.update(
                    PointState, hidden=self.scene.points.hidden ^ {key}
                ),
                anchor=symbol.center(),
            )
            pick = Handle(
                ("pick", *key),
                words,
                Cursor.PointingHandCursor,
                f"{name}: {counted(int(groups.counts[code]), 'row')}. Click to select them.",
                click=lambda pointer: select(
                    self.workspace, snapshot.row_set(groups.codes == code), pointer, toggle=True
                ),
                anchor=words.center(),
            )
            for handle, region in ((hide, symbol), (pick, words)):
                if canvas.add_handle(handle):
                    canvas.box(region, theme.grid, radius=4)
            _key(canvas, marker, name, hidden).draw(place)

        return _Entry(_key(canvas, marker, name).width, draw)


def _title(canvas: Canvas, text: str, type_: TextStyle = TextStyle.STRONG) -> _Entry:
    width = min(text_width(text[:200], type_), _WIDEST * 1.5)
    return _Entry(
        width, lambda place: canvas.text(_start(place), text, None, type_, width=width), True
    )


def _key(canvas: Canvas, marker: Marker, text: str, struck: bool = False) -> _Entry:
    width = min(text_width(text[:200]), _WIDEST)

    def draw(place: QRectF) -> None:
        draw_marker(canvas, _start(place, 6), 4.2 if marker.size == 1 else 3.8, marker)
        color = canvas.theme.muted if struck else None
        canvas.text(_start(place, _KEY), text, color, width=width)
        if color:
            canvas.line(_start(place, _KEY), _start(place, _KEY + width), color)

    return _Entry(_KEY + width, draw)


def _other(canvas: Canvas, key: LegendSymbol) -> _Entry:
    def draw(place: QRectF) -> None:
        key.draw(_start(place, GAP))
        canvas.text(_start(place, _KEY + TIGHT), key.text)

    return _Entry(_KEY + TIGHT + text_width(key.text), draw)


def _start(place: QRectF, indent: float = 0) -> QPointF:
    return QPointF(place.left() + indent, place.center().y())
