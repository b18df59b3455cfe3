"""The regions of a drawing that respond to the mouse and the keyboard."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt

Cursor = Qt.CursorShape


@dataclass(frozen=True)
class Pointer:
    at: QPointF
    shift: bool = False
    control: bool = False


@dataclass(frozen=True)
class Drag:
    press: Pointer
    path: Sequence[QPointF]
    done: bool

    @property
    def at(self) -> QPointF:
        return self.path[-1]

    @property
    def moved(self) -> QPointF:
        return self.at - self.press.at


@dataclass(frozen=True)
class Tooltip:
    title: str
    lines: Sequence[tuple[str, str]] = ()
    ring: QPointF | None = None  # a point to highlight
    paragraphs: Sequence[str] = ()  # under the title
    picture: Any = None  # an array of colours, shown under the title


TooltipSource = str | Callable[[QPointF], Tooltip | None]  # which is given the pointer's position


@dataclass(frozen=True)
class Handle:
    """A gesture goes to the last handle drawn that is under the pointer and takes that gesture.

    A drag keeps the handle it began on, so what its function captured is as it was at the press.
    """

    key: Hashable
    region: QRectF | Callable[[QPointF], bool]
    cursor: Cursor | None = None
    tip: TooltipSource | None = None
    drag: Callable[[Drag], None] | None = None
    click: Callable[[Pointer], None] | None = None
    double_click: Callable[[], None] | None = None
    wheel: Callable[[QPointF, float], None] | None = None  # in notches
    anchor: QPointF | None = None  # where the keyboard takes hold
    step: float = 6  # pixels for one press of an arrow key
    right_click: Callable[[Pointer], None] | None = None
    zoom: Callable[[float], None] | None = None  # for the + and − keys, in notches
    # Whether a drag of the mouse from here is for `drag`. If not, the ViewBox underneath pans.
    grabs: Callable[[Pointer], bool] = lambda pointer: True

    def holds(self, point: QPointF) -> bool:
        return self.region(point) if callable(self.region) else self.region.contains(point)


@dataclass(frozen=True)
class TitleSubject:
    axis: str = ""  # its key in `FigureStyle.axis_titles`; "" is the title of the figure


@dataclass(frozen=True)
class GroupSubject:
    column: str
    code: int


@dataclass(frozen=True)
class RowSubject:
    row: int | None  # of the table; None is the background of a plot of rows


Subject = TitleSubject | GroupSubject | RowSubject  # what the user has asked to edit


class Draggable:
    """For a pyqtgraph item whose place comes from the Document, and not straight from the mouse."""

    key: Hashable = None  # of its handle
    getViewWidget: Callable[[], Any]

    def mouseDragEvent(self, event: Any) -> None:
        self.getViewWidget().gestures.mouseDragEvent(event, self.key)


def around(point: QPointF, radius: float) -> QRectF:
    return QRectF(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius)
