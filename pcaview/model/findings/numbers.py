"""Cautions about the computation itself."""

from collections.abc import Iterator

from pcaview.model.findings.finding import Finding, Remedy
from pcaview.model.frame import Frame

_FEW = 10


def corrections(frame: Frame) -> Iterator[Finding]:
    return map(Finding, frame.document.corrections)


def unfinished_rotation(frame: Frame) -> Iterator[Finding]:
    count, rotation = frame.components.rotated, frame.components.rotation
    if rotation and not rotation.converged:
        fewer = Remedy(f"Keep {_FEW} components", lambda d: d.with_scene(keep=_FEW))
        yield Finding(
            f"Varimax did not converge for {count:,} components. They still explain the same "
            "variance, but their loadings are not as simple as they could be.",
            remedy=fewer if count > _FEW else None,
        )
