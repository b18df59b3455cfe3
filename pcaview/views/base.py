"""What pictures and views have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from PySide6.QtCore import QRectF

from pcaview.canvas.canvas import Canvas
from pcaview.canvas.motion import Stopwatch
from pcaview.live.job import STOPPED
from pcaview.live.workspace import Step, Workspace
from pcaview.model.document import Scene
from pcaview.model.frame import Frame


class Picture:
    """Draws the workspace's Frame, and turns gestures into new Documents."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.stand_in: Frame | None = None  # drawn instead: some of the rows, or other colours

    @property
    def frame(self) -> Frame:
        return self.stand_in or self.workspace.frame

    @property
    def scene(self) -> Scene:
        return self.workspace.frame.scene

    def waiting(self, canvas: Canvas, area: QRectF, doing: str = "Working this out…") -> None:
        canvas.paragraph(area, STOPPED if self.workspace.stopped else doing, centred=True)


@dataclass(frozen=True)
class Command:
    """A button under a view."""

    label: str
    run: Callable[[], None]
    icon: str = ""
    checked: bool | None = None  # None if it is no toggle
    primary: bool = False


def run_again(workspace: Workspace) -> Command:
    return Command("Run again", workspace.rerun, "play", primary=True)


class View(Picture):
    """A picture that fills a tab."""

    name: ClassVar[str]
    title: ClassVar[str]
    options: ClassVar[tuple[str, ...]] = ()  # names in ui/options.py of those that apply
    has_points: ClassVar[bool] = False
    plays: ClassVar[bool] = False

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        raise NotImplementedError

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        """For a projector, where large type leaves room for the main picture alone."""
        self.draw(canvas, area)

    def hint(self) -> str:
        return ""

    def remarks(self) -> list[str] | None:
        """Sentences to show in place of those that describe the map."""
        return None

    def commands(self) -> list[Command]:
        if self.has_points and self.scene.zoom:
            return [Command("Reset zoom", lambda: self.workspace.show(Step.QUIET, zoom={}), "fit")]
        return []

    def play(self) -> None:
        """Start or stop the motion that a view which `plays` can make by itself."""

    def settle(self) -> None:
        """Stop any motion, leaving in the Scene what is on screen."""


class MovingView(View):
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
