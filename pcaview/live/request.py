"""A Document whose Snapshot is being computed, and a way for other work to wait for it."""

from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pcaview.live.worker import wait_for
from pcaview.model.document import OPTIONS, Document
from pcaview.model.snapshot import Snapshot, resolve
from pcaview.runtime.errors import UserError


class Result(NamedTuple):
    snapshot: Snapshot
    reverted: bool = False  # the change failed or was cancelled, and this is the Snapshot before it


@dataclass(eq=False)
class Request:
    document: Document
    # Later Documents that differ only in their Scene, and so can use the same fit.
    followers: list[Document] = field(default_factory=list)
    preview: Document | None = None  # the Document on screen, with the followers' changes
    outcome: Future[Result | None] = field(default_factory=Future)  # None if it was superseded

    def adjusted(self, document: Document, snapshot: Snapshot) -> Document:
        """This Document or a follower, with what the fit changed in it, such as the signs."""
        if document is self.document:
            return snapshot.document
        return with_scene_changes(snapshot.document, self.document, document)


@dataclass(frozen=True)
class FutureSnapshot:
    """The Snapshot of `document`, whatever the user does after asking for it."""

    document: Document
    shown: Snapshot  # on screen at that moment
    request: Request | None = None  # None if `shown` is already the Snapshot of `document`

    @staticmethod
    def of(snapshot: Snapshot) -> "FutureSnapshot":
        return FutureSnapshot(snapshot.document, snapshot)

    def result(self) -> Result:
        """It may have to wait or to fit, so call it on a worker."""
        if not self.request:
            return Result(self.shown)
        outcome = wait_for(self.request.outcome, "Waiting for the analysis")
        if outcome and outcome.reverted:
            return outcome
        snapshot = outcome.snapshot if outcome else self.shown
        document = self.request.adjusted(self.document, snapshot) if outcome else self.document
        try:
            return Result(resolve(document, snapshot, keep_signs=True))
        except UserError:
            return Result(snapshot, reverted=True)


def differ_only_in_scene(one: Document, other: Document) -> bool:
    """Or in their pins, which leave the fit as it is too."""
    same = replace(one, scene=other.scene, pins=other.pins) == other
    return same and one.source.opening == other.source.opening


def with_scene_changes(document: Document, before: Document, after: Document) -> Document:
    """`document` with the changes of Scene and of pins that lead from `before` to `after`."""
    if after.pins is not before.pins:
        document = replace(document, pins=after.pins)
    old, new = (replace(document, scene=each.scene) for each in (before, after))
    # By identity, because to keep 1 component is not to keep a share of 1.0.
    changes = {
        key: new.value(each)
        for key, each in OPTIONS.items()
        if new.value(each) is not old.value(each)
    }
    flips = document.scene.flips ^ before.scene.flips ^ after.scene.flips
    return document.with_options(**changes | {"flips": flips})
