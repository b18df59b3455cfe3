"""A Document whose Frame is being computed, and the means for other work to wait for that Frame."""

from concurrent.futures import Future
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from pcaview.core.problem import Problem
from pcaview.live.worker import wait_for
from pcaview.model.document import Document, Scene
from pcaview.model.frame import Frame, work_out


class Result(NamedTuple):
    frame: Frame
    reverted: bool = False  # the change failed or was cancelled, and this is the Frame before it


@dataclass(eq=False)
class Request:
    document: Document
    # Later Documents that differ only in their Scene, and so can use the same fit.
    followers: list[Document] = field(default_factory=list)
    preview: Document | None = None  # the Document on screen, with the followers' changes
    outcome: Future[Result | None] = field(default_factory=Future)  # None if it was superseded

    def adjusted(self, document: Document, frame: Frame) -> Document:
        """This Document or a follower, with what the fit changed in it, such as the signs."""
        if document is self.document:
            return frame.document
        return with_scene_changes(frame.document, self.document.scene, document.scene)


@dataclass(frozen=True)
class FutureFrame:
    """The Frame of `document`, whatever the user does after asking for it."""

    document: Document
    shown: Frame  # on screen at that moment
    request: Request | None = None  # None if `shown` is already the Frame of `document`

    @staticmethod
    def of(frame: Frame) -> "FutureFrame":
        return FutureFrame(frame.document, frame)

    def result(self) -> Result:
        """It may have to wait or to fit, so call it on a worker."""
        if not self.request:
            return Result(self.shown)
        outcome = wait_for(self.request.outcome, "Waiting for the analysis")
        if outcome and outcome.reverted:
            return outcome
        frame = outcome.frame if outcome else self.shown
        document = self.request.adjusted(self.document, frame) if outcome else self.document
        try:
            return Result(work_out(document, frame, steady=True))
        except Problem:
            return Result(frame, reverted=True)


def differ_only_in_scene(one: Document, other: Document) -> bool:
    return one.source.opening == other.source.opening and replace(one, scene=other.scene) == other


def with_scene_changes(document: Document, before: Scene, after: Scene) -> Document:
    """`document` with the changes that lead from `before` to `after`."""
    values = {each.name: getattr(after, each.name) for each in fields(after)}
    # By identity, because to keep 1 component is not to keep a share of 1.0.
    changes = {name: value for name, value in values.items() if value is not getattr(before, name)}
    flips = document.scene.flips ^ before.flips ^ after.flips
    return document.with_scene(**changes | {"flips": flips})
