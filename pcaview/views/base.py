"""The base classes of the views and of their parts."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QRectF

from pcaview.core.inference.bootstrap import Intervals
from pcaview.live.cached_result import STOPPED
from pcaview.live.workspace import Workspace
from pcaview.model.document.scene import Scene
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.intervals import intervals
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.viewport import Zoom
from pcaview.plotting.canvas import Canvas, Pending
from pcaview.plotting.charts.color_bar import ColorScale
from pcaview.plotting.interaction.handle import Cursor, Handle
from pcaview.plotting.rendering.animation import Stopwatch
from pcaview.plotting.rendering.memo import CacheKey, Memo
from pcaview.views.parts.component_tooltip import component_tooltip

T = TypeVar("T")

MOST_ROWS, _MOST_CELLS = 200_000, 20_000_000  # that a pass covers within a frame's time


class Renderer:
    """Draws the workspace's Snapshot, and turns gestures into new Documents."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.snapshot_override: Snapshot | None = (
            None  # drawn instead: some of the rows, or other colours
        )
        self._memos: dict[str, Memo[Any]] = defaultdict(Memo)

    @property
    def snapshot(self) -> Snapshot:
        return self.snapshot_override or self.workspace.snapshot

    @property
    def scene(self) -> Scene:
        return self.workspace.snapshot.scene

    def zoom(self, name: str, x: str | None = None, y: str | None = None) -> Zoom:
        """Each axis is linked to those with the same key, which is `name` unless it is given."""
        return Zoom(self.workspace, name, (name if x is None else x, name if y is None else y))

    def color_scale(self, name: str, reach: float, write: Callable[[float], str]) -> ColorScale:
        """For a heat map, from -`reach` to `reach`."""
        return ColorScale(self.workspace, name, -reach, reach, write, symmetric=True)

    def cached(self, name: str, work: Callable[[], T], *key: object, lagging: bool = False) -> T:
        """The result of `work`, which goes through every row, for this `key`.

        For a large table it runs on a worker, and this raises Pending until it is done. A renderer
        asks before it draws anything. If `lagging`, an earlier key's result will do meanwhile.
        """
        snapshot, asked = self.snapshot, CacheKey(*key)
        if len(snapshot.rows) <= MOST_ROWS and snapshot.analysis.data.x.size <= _MOST_CELLS:
            return self._memos[name].get(work, *key)
        found = self.workspace.cached(name, snapshot.analysis, asked, lambda: (asked, work())).value
        if not found or not (lagging or found[0] == asked):
            raise Pending(STOPPED * self.workspace.stopped)
        return found[1]

    def explain_axes(self, plot: Plot, axes: Sequence[int]) -> None:
        """Hovering the title of the x or y axis describes the component that `axes` puts there."""
        plot.explain_titles(*(component_tooltip(self.snapshot.components, at) for at in axes))

    def explain_component(self, canvas: Canvas, area: QRectF, index: int) -> None:
        """Hovering `area`, which names a component, describes it."""
        key = "component", index, area.left(), area.top()
        tip = component_tooltip(self.snapshot.components, index)
        canvas.add_handle(Handle(key, area, Cursor.WhatsThisCursor, tip))

    @property
    def intervals(self) -> Intervals | None:
        """From the bootstrap, once it has finished."""
        snapshot = self.snapshot
        if not snapshot.scene.resamples:
            return None
        key, work = (snapshot.scene.resamples, snapshot.k), partial(intervals, snapshot)
        found = self.workspace.cached("bootstrap", snapshot.components, key, work).value
        return None if isinstance(found, str) else found

    def waiting(self, canvas: Canvas, area: QRectF, doing: str = "Calculating…") -> None:
        canvas.paragraph(area, STOPPED if self.workspace.stopped else doing, centred=True)


@dataclass(frozen=True)
class ViewAction:
    """A button under a view."""

    label: str
    run: Callable[[], None]
    icon: str = ""
    checked: bool | None = None  # None if it is no toggle
    primary: bool = False
    tooltip: str = ""


def run_again(workspace: Workspace) -> ViewAction:
    return ViewAction("Run again", workspace.rerun, "play", primary=True)


def table_action(workspace: Workspace, name: str) -> ViewAction:
    tip = "Copy these results as a table for a word processor, or as LaTeX."
    return ViewAction("Table…", partial(workspace.table_requested.emit, name), tooltip=tip)


class View(Renderer):
    """The renderer of a whole tab."""

    name: ClassVar[str]
    title: ClassVar[str]
    options: ClassVar[tuple[str, ...]] = ()  # the keys of those that it uses
    has_points: ClassVar[bool] = False
    plays: ClassVar[bool] = False

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        raise NotImplementedError

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        """For a projector, where large type leaves room for the main plot alone."""
        self.draw(canvas, area)

    def hint(self) -> str:
        return ""

    def remarks(self) -> list[str] | None:
        """Sentences to show in place of those that describe the components."""
        return None

    def commands(self) -> list[ViewAction]:
        return []

    def play(self) -> None:
        """Start or stop the motion that a view which `plays` can make by itself."""

    def settle(self) -> None:
        """Stop any motion, leaving in the Scene what is on screen."""


class AnimatedView(View):
    """One that moves by the clock until it is settled."""

    plays = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._motion = Stopwatch()

    def play(self) -> None:
        if self._motion.running:
            self.settle()
        else:
            self._motion.start()
            self.workspace.redraw.emit()
