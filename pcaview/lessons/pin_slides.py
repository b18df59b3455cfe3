"""A slide of pinned views. It shows copies, so a drag changes no pin and none of the work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document import Pin, PinSlide
from pcaview.model.document.rows import NO_ROWS
from pcaview.model.document.scene import Scene
from pcaview.model.pins import resolve_pin
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.errors import UserError
from pcaview.views.base import View
from pcaview.views.catalogue import VIEWS


@dataclass(frozen=True)
class Pane:
    pin: Pin
    view: View | None = None
    message: str = ""  # why there is no view

    def as_question(self, number: str) -> "Pane":
        """For a handout: with a number, and without the caption."""
        return replace(self, pin=replace(self.pin, title=f"{number} {self.pin.title}", caption=""))


def resolve_slide(slide: PinSlide, current: Snapshot) -> list[Snapshot | str]:
    """Each pin's Snapshot, or why it has none. This may have to fit, so call it on a worker."""
    selection = next(filter(None, (pin.document.scene.selection for pin in slide)), NO_ROWS)
    results: list[Snapshot | str] = []
    for pin in slide:
        linked = replace(pin, document=pin.document.with_scene(selection=selection))
        try:
            results.append(resolve_pin(linked, current))
        except UserError as error:
            results.append(f"This pinned view does not fit the table any more. {error}")
    return results


class LiveSlide:
    def __init__(
        self,
        slide: PinSlide,
        results: Sequence[Snapshot | str],
        workspace_of: Callable[[Snapshot], Workspace] = Workspace,
    ) -> None:
        self.panes = [
            Pane(pin, message=result)
            if isinstance(result, str)
            else Pane(pin, VIEWS.get(result.scene.view, VIEWS["map"])(workspace_of(result)))
            for pin, result in zip(slide, results, strict=True)
        ]
        self.views = [pane.view for pane in self.panes if pane.view]
        self.workspaces = [view.workspace for view in self.views]
        self._selections = {each: each.document.scene.selection for each in self.workspaces}
        if len(self.workspaces) == 2:
            for one, other in (self.workspaces, self.workspaces[::-1]):
                one.changed.connect(partial(self._share_selection, one, other))

    def settled(self) -> list[Snapshot | str]:
        """What each pane shows now, once any motion has been stopped."""
        for view in self.views:
            view.settle()
        return [pane.view.snapshot if pane.view else pane.message for pane in self.panes]

    def close(self) -> None:
        for workspace in self.workspaces:
            workspace.close()

    def _share_selection(self, source: Workspace, target: Workspace) -> None:
        selection, known = source.document.scene.selection, self._selections[source]
        self._selections[source] = selection
        # Rows of another table are looked up on a worker, and what that finds is no new selection.
        table = source.snapshot.analysis.table.unedited
        if selection is not known and (known.table in (None, table) or not known):
            self._selections[target] = selection
            target.update(Scene, UndoStep.QUIET, selection=selection)
