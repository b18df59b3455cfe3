"""Warnings about the computation itself."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from pcaview.model.findings.finding import Finding, SuggestedFix
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.intervals import STABLE, intervals
from pcaview.runtime.formatting import fixed, listed

_FEW = 10


def corrections(snapshot: Snapshot) -> Iterator[Finding]:
    return map(Finding, snapshot.document.corrections)


def unfinished_rotation(snapshot: Snapshot) -> Iterator[Finding]:
    count, rotation = snapshot.components.rotated, snapshot.components.rotation
    if rotation and not rotation.converged:
        fewer = SuggestedFix(f"Keep {_FEW} components", lambda d: d.with_scene(keep=_FEW))
        yield Finding(
            f"{rotation.method.capitalize()} did not converge for {count:,} components. "
            "They still explain the same "
            "variance, but their loadings are not as simple as they could be.",
            fix=fewer if count > _FEW else None,
        )


def correlated_components(snapshot: Snapshot) -> Iterator[Finding]:
    components = snapshot.components
    if components.rotation and components.is_oblique:
        r = components.rotation.correlations
        pairs = sorted(combinations(range(len(r)), 2), key=lambda pair: -abs(r[pair]))
        said = [
            f"{components.name(a)} and {components.name(b)} (r = {fixed(r[a, b], 2)})"
            for a, b in pairs
        ]
        yield Finding(
            f"After this oblique rotation the components are correlated: {listed(said, 6)}.", False
        )


def unstable_components(snapshot: Snapshot) -> Iterator[Finding]:
    if isinstance(found := intervals(snapshot), str):
        yield Finding(found)
    elif found:
        names = [
            snapshot.components.name(int(at)) for at in np.flatnonzero(found.stability < STABLE)
        ]
        if names:
            yield Finding(
                f"{listed(names, 6)} {'is' if len(names) == 1 else 'are'} not stable: the loadings "
                "change much between bootstrap resamples. Do not interpret such a component alone. "
                "The error bars do not show this, because each resample is rotated to match."
            )
        if snapshot.analysis.pca.rows < 3 * len(snapshot.features):
            yield Finding(
                "With fewer than three rows for each feature, the explained variance of the first "
                "components is overestimated, and the bootstrap intervals do not allow for that."
            )
