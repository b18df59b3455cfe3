"""Warnings about the computation itself."""

from collections.abc import Iterator

from pcaview.model.findings.finding import Finding, SuggestedFix
from pcaview.model.snapshot import Snapshot

_FEW = 10


def corrections(snapshot: Snapshot) -> Iterator[Finding]:
    return map(Finding, snapshot.document.corrections)


def unfinished_rotation(snapshot: Snapshot) -> Iterator[Finding]:
    count, rotation = snapshot.components.rotated, snapshot.components.rotation
    if rotation and not rotation.converged:
        fewer = SuggestedFix(f"Keep {_FEW} components", lambda d: d.with_scene(keep=_FEW))
        yield Finding(
            f"Varimax did not converge for {count:,} components. They still explain the same "
            "variance, but their loadings are not as simple as they could be.",
            fix=fewer if count > _FEW else None,
        )
