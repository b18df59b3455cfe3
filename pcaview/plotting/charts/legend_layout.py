"""Arranges the sections of a legend above, below or beside the plots, or in a corner of one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF

from pcaview.model.document.figure_style import LegendPosition
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.canvas import Canvas, Inset
from pcaview.plotting.theme import GAP, ROOM, TIGHT, TextStyle, faded

ENTRY_HEIGHT = 20
_PITCH = 17  # from one entry to the next, in a column
_BETWEEN, _WIDEST_TITLE = GAP * 1.5, 225
_IN_ROWS = LegendPosition.TOP, LegendPosition.BOTTOM


@dataclass(frozen=True)
class LegendEntry:
    width: float
    draw: Callable[[QRectF], object]


@dataclass(frozen=True)
class LegendSection:
    """What one column's colours, markers or sizes mean. Without a title, it is a single symbol."""

    title: str
    entries: Sequence[LegendEntry]
    meaning: object  # equal for two sections that say the same
    unlisted: int = 0  # groups that have no entry


_Placed = list[tuple[LegendEntry, QRectF]]


def widest_name(canvas: Canvas) -> float:
    """A longer one is shortened, which matters more in print, where it cannot be hovered."""
    return 250 if canvas.theme.printed and canvas.style.legend in _IN_ROWS else 150


def draw_sections(canvas: Canvas, area: QRectF, sections: Sequence[LegendSection]) -> QRectF:
    """Returns the room that is left of `area`."""
    position = canvas.style.legend
    if not sections or position is LegendPosition.NONE:
        return area
    if position in _IN_ROWS:
        placed = _in_rows(canvas, area, sections)
    else:
        placed = _in_column(canvas, area.height() * (0.6 if position.inside else 1), sections)
    width = max(place.right() for _, place in placed)
    height = max(place.bottom() for _, place in placed)

    def draw(corner: QPointF) -> None:
        for entry, place in placed:
            entry.draw(place.translated(corner))

    def draw_inset(place: QRectF) -> None:
        canvas.box(place, faded(canvas.theme.background, 0.88), canvas.theme.border, 2)
        draw(place.topLeft() + QPointF(GAP - 1, 2))

    match position:
        case LegendPosition.TOP:
            draw(area.topLeft() - QPointF(0, 2))
            return area.adjusted(0, height + TIGHT - 2, 0, 0)
        case LegendPosition.BOTTOM:
            draw(QPointF(area.center().x() - width / 2, area.bottom() - height))
            return area.adjusted(0, 0, 0, -height - TIGHT)
        case LegendPosition.RIGHT:
            draw(area.topRight() - QPointF(width, 0))
            return area.adjusted(0, 0, -width - _BETWEEN, 0)
    canvas.inset = Inset(QSizeF(width + 2 * GAP - 2, height + TIGHT), position, area, draw_inset)
    return area


def _in_rows(canvas: Canvas, area: QRectF, sections: Sequence[LegendSection]) -> _Placed:
    # On paper nothing can be hovered, so the legend may take more room.
    lines = max(2, area.height() // (220 if canvas.live else 90))
    titled = max(sum(len(each.entries) > 2 for each in sections), 1)
    room, placed, x, y = 0.85 * area.width() * lines / titled - 60, _Placed(), 0.0, 0.0
    for section in sections:
        entries = _fitted(canvas, section, room, lambda entry: entry.width + _BETWEEN)
        length = sum(entry.width + _BETWEEN for entry in entries) - _BETWEEN
        # A section that cannot be finished on this line starts its own, as it does in print.
        if x and (x + ROOM + length > area.width() or (section.title and canvas.theme.printed)):
            x, y = 0, y + _PITCH + 1
        x += ROOM * bool(x)
        for entry in entries:
            if x and x + entry.width > area.width():
                x, y = 0, y + _PITCH + 1
            placed.append((entry, QRectF(x, y, entry.width, ENTRY_HEIGHT)))
            x += entry.width + _BETWEEN
    return placed


def _in_column(canvas: Canvas, height: float, sections: Sequence[LegendSection]) -> _Placed:
    placed, y = _Placed(), 0.0
    lengths = [(len(each.entries) + bool(each.title)) * _PITCH + GAP for each in sections]
    for at, section in enumerate(sections):
        later = sum(min(length, height / len(sections)) for length in lengths[at + 1 :])
        for entry in _fitted(canvas, section, height - y - later - _PITCH, lambda _: _PITCH):
            placed.append((entry, QRectF(0, y, entry.width, _PITCH)))
            y += _PITCH
        y += GAP
    return placed


def _fitted(
    canvas: Canvas, section: LegendSection, room: float, size: Callable[[LegendEntry], float]
) -> list[LegendEntry]:
    """The title and as many entries as fit, then the number of those that do not."""
    entries = [_words(canvas, section.title, TextStyle.STRONG)] if section.title else []
    room -= sum(map(size, entries))
    left = len(section.entries) + section.unlisted
    for at, entry in enumerate(section.entries):
        if (room := room - size(entry)) < 0 and left > 1 and at:
            break
        entries.append(entry)
        left -= 1
    return entries + [_words(canvas, f"and {left:,} more", TextStyle.BODY)] * bool(left)


def _words(canvas: Canvas, text: str, type_: TextStyle) -> LegendEntry:
    width = min(text_width(text[:200], type_), max(widest_name(canvas), _WIDEST_TITLE))

    def draw(place: QRectF) -> None:
        canvas.text(QPointF(place.left(), place.center().y()), text, None, type_, width=width)

    return LegendEntry(width, draw)
