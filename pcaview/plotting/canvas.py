"""One drawing of a pyqtgraph scene: its plots, the text around them, and their handles."""

import math
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPen

from pcaview.model.document.figure_style import FigureStyle, LegendPosition
from pcaview.model.glossary import glossary, terms_in
from pcaview.plotting.annotations.layer import AnnotationLayer
from pcaview.plotting.annotations.text import LINE, text_width, wrapped
from pcaview.plotting.interaction.handle import (
    Cursor,
    Drag,
    Draggable,
    Handle,
    Pointer,
    Subject,
    around,
)
from pcaview.plotting.rendering.item_pool import ItemPool
from pcaview.plotting.theme import GAP, TIGHT, Color, TextStyle, brush, faded, pen

_SHARE = re.compile(r"(.*?)( \([\d.]+%\))?(, in units of .*)?", re.DOTALL)


class Pending(Exception):
    """Raised while drawing, if the drawing needs the result of work that is not finished."""

    def __init__(self, message: str = "", work: Callable[[], object] | None = None) -> None:
        """A `message` says why no result is coming. `work` is given if nobody has begun it."""
        super().__init__(message)
        self.work = work


@dataclass(frozen=True)
class Inset:
    """A legend for a corner of the first plot, to be drawn after all else."""

    size: QSizeF
    corner: LegendPosition
    area: QRectF  # in a corner of which it goes if no plot has a frame
    draw: Callable[[QRectF], object]

    def place(self, frame: QRectF) -> QRectF:
        room = frame.adjusted(TIGHT, TIGHT, -TIGHT, -TIGHT)
        x = room.left() if "left" in self.corner else room.right() - self.size.width()
        y = room.top() if "top" in self.corner else room.bottom() - self.size.height()
        return QRectF(QPointF(x, y), self.size)


@dataclass
class Canvas(AnnotationLayer):
    live: bool = False  # on screen: with grips, and in motion. Otherwise for print
    animated: bool = False
    hot: Hashable = None  # key of the handle under the pointer or the keyboard
    dragging: bool = False
    magnification: float = 1  # screen pixels to one of ours
    density: float = 1  # device pixels to one of ours
    compact: bool = False  # for print, but with no more separate markers than on screen
    explain: Callable[[str], None] | None = None  # opens the glossary at a term
    edit: Callable[[Subject, QPointF], None] | None = None  # offers to edit what is at that place
    style: FigureStyle = field(default_factory=FigureStyle)
    # Given these lists, footnotes and the legends of points are added to them instead of drawn.
    footnotes: list[str] | None = None
    legends: list[Any] | None = None

    # The rest is filled in by the drawing.
    moving: bool = False  # whether another frame is needed
    handles: list[Handle] = field(default_factory=list)
    zooms: set[str] = field(default_factory=set)  # the keys of `Scene.zoom` that the plots use
    pools: list[ItemPool] = field(default_factory=list)  # those inside the plots
    outdated: list[Any] = field(default_factory=list)  # point layers that a worker must rasterise
    frames: list[QRectF] = field(default_factory=list)  # of the plots that have one
    inset: Inset | None = None
    axis_names: list[str] = field(default_factory=list)  # keys for `FigureStyle.axis_titles`
    _scope: str = ""

    def finish(self) -> None:
        """Hide every item that this drawing did not use."""
        for pool in (self.items, *self.pools):
            pool.end()

    def add_handle(self, handle: Handle) -> bool:
        """Returns whether it is hot."""
        self.handles.append(handle)
        return self.hot == handle.key

    def editor(self, subject: Subject) -> Callable[[Pointer], None] | None:
        """For a handle's `right_click`."""
        edit = self.edit
        return (lambda pointer: edit(subject, pointer.at)) if edit else None

    def axis_title(self, usual: str) -> str:
        """The user's title, if any. It keeps the share of the variance unless it states one."""
        name, share, unit = title_parts(usual)
        self.axis_names += [name] * bool(name)
        own = self.style.axis_titles.get(name) if name else None
        return own + share * ("%" not in own) + unit if own else usual

    @contextmanager
    def without_footnotes(self) -> Iterator[None]:
        before, self.footnotes = self.footnotes, []
        try:
            yield
        finally:
            self.footnotes = before

    @contextmanager
    def scoped(self, scope: str) -> Iterator[None]:
        """For a second view in one drawing, whose handles have the same keys as the first's."""
        hot, earlier = self.hot, self.handles
        self.hot = hot[1] if isinstance(hot, tuple) and hot[:1] == (scope,) else None
        self._scope, self.handles = scope, []
        try:
            yield
        finally:
            earlier += [replace(each, key=self.scoped_key(each.key)) for each in self.handles]
            self._scope, self.hot, self.handles = "", hot, earlier

    def scoped_key(self, key: Hashable) -> Hashable:
        return (self._scope, key) if self._scope else key

    def pen(self, color: Color | None, width: float = 1, dashed: bool = False) -> QPen:
        """For pyqtgraph's items. It is cosmetic, so a zoom leaves its width alone."""
        made = pen(color, width, dashed)
        made.setWidthF(width * self.density)
        made.setCosmetic(True)
        return made

    def linked_text(
        self,
        at: QPointF,
        text: str,
        color: Color | None = None,
        type_: TextStyle = TextStyle.BODY,
        align: float = 0,
        width: float = math.inf,
    ) -> QRectF:
        """A line of text in which the terms of the glossary are links."""
        area = self.text(at, text, color, type_, align, width)
        whole = area.width() >= text_width(text, type_)
        for start, end, term in terms_in(text) if self.explain and whole else ():
            left, right = (area.left() + text_width(text[:at], type_) for at in (start, end))
            self._link(QRectF(left, area.top(), right - left, LINE), term, type_)
        return area

    def paragraph(
        self,
        area: QRectF,
        text: str,
        color: Color | None = None,
        type_: TextStyle = TextStyle.BODY,
        centred: bool = False,
    ) -> float:
        """Wrapped text. Returns its height."""
        lines = wrapped(text, area.width(), type_)
        top = area.center().y() - len(lines) * LINE / 2 if centred else area.top()
        x = area.center().x() if centred else area.left()
        for index, line in enumerate(lines):
            at = QPointF(x, top + (index + 0.5) * LINE)
            self.linked_text(at, line, color or self.theme.muted, type_, centred / 2, area.width())
        return len(lines) * LINE

    def heading(self, area: QRectF, title: str, subtitle: str = "") -> QRectF:
        """A title, with a subtitle beside it or wrapped under it. Returns the room below."""
        first, *rest = wrapped(title, area.width(), TextStyle.STRONG) or [""]
        at = QPointF(area.left(), area.top() + LINE / 2)
        if rest:
            self.linked_text(at, first, type_=TextStyle.STRONG, width=area.width())
            at, area = at + QPointF(0, LINE), area.adjusted(0, LINE, 0, 0)
        last = " ".join(rest) or first
        used = self.linked_text(at, last, type_=TextStyle.STRONG, width=area.width()).width() + GAP
        if used + text_width(subtitle, TextStyle.SMALL) > area.width():
            below = area.adjusted(0, LINE, 0, 0)
            return below.adjusted(
                0, self.paragraph(below, subtitle, None, TextStyle.SMALL) + 6, 0, 0
            )
        self.linked_text(at + QPointF(used, 0), subtitle, self.theme.muted, TextStyle.SMALL)
        return area.adjusted(0, LINE + 6, 0, 0)

    def footnote(self, area: QRectF, text: str, color: Color | None = None) -> QRectF:
        """Small, wrapped text along the bottom of `area`. Returns the room above."""
        if self.footnotes is not None:
            self.footnotes.append(text)
            return area
        height = len(wrapped(text, area.width(), TextStyle.SMALL)) * LINE
        self.paragraph(area.adjusted(0, area.height() - height, 0, 0), text, color, TextStyle.SMALL)
        return area.adjusted(0, 0, 0, -height - TIGHT * bool(text))

    def grip(
        self,
        key: Hashable,
        at: QPointF,
        drag: Callable[[Drag], None],
        tip: str,
        color: Color | None = None,
        cursor: Cursor = Cursor.OpenHandCursor,
        step: float = 6,
        radius: float = 6,
    ) -> None:
        """The round handle that marks whatever can be dragged."""
        if not self.live:
            return
        color = color or self.theme.accent
        if self.add_handle(Handle(key, around(at, 12), cursor, tip, drag, anchor=at, step=step)):
            self.circle(at, radius + 6, faded(color, 0.22))
        edge, size = self.pen(color, radius / 3), 2 * radius * self.magnification
        item, changed = self.items.take(_Grip, edge, size, self.theme)
        if changed:
            item.restyle(edge, brush(self.theme.background), size)
        item.key = self.scoped_key(key)
        item.setPos(at)

    def _link(self, word: QRectF, term: str, type_: TextStyle) -> None:
        explain = self.explain
        handle = Handle(
            ("term", term, word.left()),
            word,
            Cursor.WhatsThisCursor,
            glossary()[term].meaning,
            click=lambda _: explain(term) if explain else None,
        )
        color = self.theme.accent if self.add_handle(handle) else faded(self.theme.muted, 0.55)
        below = QPointF(0, type_.value[0] / 2 - 6.5)
        self.line(word.bottomLeft() + below, word.bottomRight() + below, color, 0.8, True)


def title_parts(title: str) -> tuple[str, ...]:
    """An axis title's name, its share of the variance and its unit. The last two may be empty."""
    found = _SHARE.fullmatch(title)
    assert found
    return found.groups("")


class _Grip(Draggable, pg.TargetItem):
    def __init__(self) -> None:
        super().__init__(symbol="o")

    def restyle(self, edge: QPen, fill: object, size: float) -> None:
        self.setPen(edge)
        self.setHoverPen(edge)
        self.setBrush(fill)
        self.setHoverBrush(fill)
        self.scale = size
        self.viewTransformChanged()  # which is how TargetItem is told that its shape is outdated


Drawing = Callable[[Canvas, QRectF], object]
