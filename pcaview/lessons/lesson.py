"""What a lesson is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar

from PySide6.QtCore import QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.live.workspace import Workspace
from pcaview.model.document import Document
from pcaview.plotting.annotations.formula import FormulaPart
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas, Drawing
from pcaview.plotting.rendering.animation import Tween
from pcaview.views.base import Renderer
from pcaview.views.points.legend import Legend
from pcaview.views.points.scatter import ScatterPlot

Figures = Sequence[tuple[str, str]]


class SlideKind(StrEnum):
    PREDICT = "Predict"
    TRY = "Try"
    REVEAL = "Reveal"
    YOURS = "Your data"


@dataclass(frozen=True)
class Knob:
    """A slider under the picture. Its value, the lesson's `values[name]`, starts at `low`."""

    name: str
    low: float
    high: float
    step: float
    write: Callable[[float], str]
    changed: Callable[[float], object] | None = None
    answer: float | None = None  # if given, the knob is a guess, now locked beside this
    gap: Callable[[float], str] | None = None  # how to write a difference, if not as a value

    def beside(self, answer: float) -> "Knob":
        return replace(self, answer=answer)


def percent_guess(low: float = 0) -> Knob:
    def points(gap: float) -> str:
        return f"{gap * 100:.1f} points"

    return Knob("guess", low, 1, 0.01, "{:.1%}".format, gap=points)


@dataclass(frozen=True)
class Slide:
    kind: SlideKind
    caption: str | Callable[[], str]  # two lines of some fifty letters
    picture: Drawing
    notes: str  # for the teacher's screen
    figures: Callable[[], Figures] = tuple
    aside: Drawing | None = None  # under the figures
    knob: Knob | None = None
    formula: Callable[[Canvas], Sequence[FormulaPart]] | None = None
    enter: Callable[[], object] | None = None
    # What the hand would do, as a function of progress from 0 to 1. A knob needs none.
    # For a guess it runs to and fro until it is stopped. One that returns True is over at once.
    demo: Callable[[float], object] | None = None


class Lesson(Renderer):
    """It has a Workspace of its own, so it can do nothing to the user's."""

    name: ClassVar[str]
    title: ClassVar[str]
    question: ClassVar[str]
    yours: ClassVar[tuple[str, str] | None] = None  # a view for the open table, and its caption

    def __init__(self) -> None:
        super().__init__(Workspace(inline=True))
        self.values: dict[str, Any] = {}  # all that the user has set, outside the Document
        self._scatter, self._legend = ScatterPlot(self.workspace), Legend(self.workspace)
        self._points, self._bounds = Tween(0.9), Tween(0.9)

    def prepare(self) -> None:
        """Work out the lesson's numbers. This runs on a worker: it must not use the workspace."""

    def steps(self) -> list[Slide]:
        raise NotImplementedError

    def use(self, document: Document, **options: Any) -> None:
        self.workspace.submit(document.with_options(**{"arrows": 0, **options}))

    def plot(
        self,
        canvas: Canvas,
        area: QRectF,
        points: Matrix,
        titles: Sequence[str],
        bounds: Vector | None = None,
    ) -> Plot:
        """The rows of the table in use, gliding to other coordinates: (2, rows)."""
        bounds = bounds_of(points) if bounds is None else bounds
        shown = self._bounds.toward(canvas, bounds)
        area, zoom = self._legend.draw(canvas, area), self.zoom("lesson")
        view = add_plot(canvas, zoom, area, shown, (titles[0], titles[1]), equal=True)
        self._scatter.draw(view, self._points.points(canvas, points))
        return view
