"""What the score plot shows, and what it hides."""

from collections.abc import Callable, Iterator, Sequence
from math import lgamma, log

import numpy as np

from pcaview.core.arrays import Indices, Mask, Vector
from pcaview.core.association import group_means
from pcaview.core.rotation import RotationMethod
from pcaview.model.display.point_mapping import Grouping
from pcaview.model.findings.finding import (
    Finding,
    SuggestedFix,
    plotted_components,
    rough_percent,
    sampled,
)
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.formatting import listed, percent

_CLEANLY, _MOSTLY = 0.1, 0.3  # rows on the wrong side of a cut, as a share of the smaller side
_LITTLE = 0.4
_EVEN = 0.85  # the cosine between a component and the direction of equal loadings
_OPPOSED = 0.5  # the size of a component's terms of one sign, as a share of those of the other
_SEARCHED, _MOST_GROUPS = 12, 50


def descriptions(snapshot: Snapshot) -> Iterator[Finding]:
    components = snapshot.components
    if snapshot.custom_plane is not None:
        text = "You have rotated this plot, so its axes are not principal components."
        yield Finding(text, False, SuggestedFix("Back to PCA", lambda d: d.with_scene(plane=None)))
        return
    for axis in snapshot.axes[:2]:
        name = components.name(axis)
        if axis not in plotted_components(snapshot):
            yield Finding(f"{name} has no variance. Any spread along it is rounding error.")
            continue
        separations = [_separation(snapshot, groups, axis) for groups in _examined(snapshot)]
        clauses = _meaning(snapshot, axis), ", and ".join(filter(None, separations))
        text = f"{name} explains {rough_percent(components.shares[axis])} of the variance."
        yield Finding(text + "".join(f" It {clause}." for clause in clauses if clause), False)


def low_explained_variance(snapshot: Snapshot) -> Iterator[Finding]:
    shares = snapshot.components.shares
    if (
        not plotted_components(snapshot)
        or (held := shares[list(plotted_components(snapshot))].sum()) >= _LITTLE
    ):
        return
    if shares[:2].sum() > 1.2 * held:
        fix = SuggestedFix("Show the first two components", lambda d: d.with_scene(axes=(0, 1, 2)))
    else:
        fix = SuggestedFix("Show more components", lambda d: d.with_scene(view="pairs"))
    yield Finding(
        f"The score plot shows only {rough_percent(held)} of the variance, so rows that are close "
        "together in it may still be very different.",
        fix=fix,
    )


def separation_on_later_component(snapshot: Snapshot) -> Iterator[Finding]:
    for groups in _examined(snapshot):
        yield from _later_separation(snapshot, groups)


def _examined(snapshot: Snapshot) -> list[Grouping]:
    return [groups for groups in snapshot.mapping.groupings if len(groups.present) <= _MOST_GROUPS]


def _later_separation(snapshot: Snapshot, groups: Grouping) -> Iterator[Finding]:
    pca, plotted = snapshot.analysis.pca, list(plotted_components(snapshot))
    count = min(_SEARCHED, len(snapshot.components), pca.rank)
    if not plotted:
        return
    axes = plotted + [axis for axis in range(count) if axis not in plotted]
    rows = _grouped(groups, sampled(snapshot, len(snapshot.features)))
    if len(axes) == len(plotted) or len(rows) < 6:
        return
    codes = groups.codes[rows]
    scores = pca.project(snapshot.analysis.data.x[rows], snapshot.components.weights[axes]).T
    scores -= scores.mean(axis=1, keepdims=True)
    means, counts = group_means(scores, codes, len(groups.levels))
    # Scores are uncorrelated, so their squared correlations with being in a group add up.
    fits = np.nan_to_num(means) ** 2 * counts / (len(rows) - counts).clip(1)
    fits /= scores.var(axis=1, keepdims=True).clip(1e-300)
    gains = fits[len(plotted) :] - 2 * fits[: len(plotted)].sum(axis=0)
    later, code = map(int, np.unravel_index(gains.argmax(), gains.shape))
    axis, tries = axes[len(plotted) + later], len(axes) * len(groups.present)
    overlap = _overlap(scores[len(plotted) + later], codes == code, tries)
    if gains[later, code] > 0 and overlap <= _MOSTLY:
        name, x = snapshot.components.name(axis), plotted[0]
        yield Finding(
            f"{name}, which is not in the plot, {_separates(groups, code, codes, overlap)}.",
            fix=SuggestedFix(
                f"Show {name}", lambda d: d.with_scene(axes=(x, axis, snapshot.axes[1]))
            ),
        )


def similar_eigenvalues(snapshot: Snapshot) -> Iterator[Finding]:
    pca, plotted = snapshot.analysis.pca, plotted_components(snapshot)
    pairs = sorted({first for axis in plotted for first in (axis - 1, axis)})
    for first in pairs:
        if not snapshot.components.rotated <= first < pca.rank - 1:
            continue
        larger, smaller = pca.explained_variance_ratio[first : first + 2]
        # A direction's standard error, in radians, is √(λ₁λ₂ / n) / (λ₁ − λ₂).
        unsure = np.sqrt(larger * smaller / pca.rows) > 0.3 * (larger - smaller)
        if unsure and larger < 1.2 * smaller:
            yield Finding(
                f"PC{first + 1} and PC{first + 2} explain nearly the same variance "
                f"({percent(larger)} and {percent(smaller)}), so their directions are unstable: "
                "another sample could mix or swap them. Interpret them together.",
                fix=_together(snapshot, first),
            )
            return


def _together(snapshot: Snapshot, first: int) -> SuggestedFix | None:
    if {first, first + 1} == set(plotted_components(snapshot)):
        rotate = SuggestedFix(
            "Rotate them (varimax)", lambda d: d.with_scene(rotation=RotationMethod.VARIMAX, keep=2)
        )
        return rotate if first == 0 and len(snapshot.features) > 2 else None
    x, y = snapshot.axes[:2]
    z = first + 1 if first in (x, y) else first
    return SuggestedFix("Show both in 3D", lambda d: d.with_scene(view="3d", axes=(x, y, z)))


def _meaning(snapshot: Snapshot, axis: int) -> str:
    r, weights = snapshot.components.correlations([axis])[0], snapshot.components.loadings[axis]
    sizes = np.abs(weights).round(9)  # so that ties keep the file's order

    def named(chosen: Mask) -> str:
        largest_first = np.flatnonzero(chosen)[np.argsort(-sizes[chosen], kind="stable")]
        return listed([snapshot.features[at] for at in largest_first])

    if snapshot.analysis.recipe.kind == "spectra":
        return _peaks(snapshot.features, weights)
    if snapshot.analysis.recipe.kind == "images":  # the names of single pixels say nothing
        even = abs(weights.sum()) >= _EVEN * np.sqrt(len(weights))
        return (
            f"{'increases' if weights.sum() > 0 else 'decreases'} with the mean pixel value"
            * bool(even)
        )
    if snapshot.analysis.data.levels:
        return _contrast_of_levels(weights, named)
    strong = np.abs(r) >= max(0.3, 0.6 * np.abs(r).max())
    # A small component is a difference between features, though it may correlate with few or none.
    up, down = weights > 0, weights < 0
    terms = weights * np.sqrt(snapshot.analysis.pca.variances)
    smaller_side, larger_side = sorted(float(np.linalg.norm(terms[side])) for side in (up, down))
    if smaller_side >= _OPPOSED * larger_side and not (
        (strong & up).any() and (strong & down).any()
    ):
        plus, minus = (named(side & (sizes >= 0.5 * sizes[side].max())) for side in (up, down))
        return f"contrasts {plus} with {minus}"
    if not strong.any():
        return f"depends most on {named(sizes >= 0.5 * sizes.max())}"
    if strong.all() and len(r) > 3 and abs(np.sign(r).sum()) == len(r):
        return f"{'increases' if r[0] > 0 else 'decreases'} with all {len(r):,} features"
    sides = {"increases": named(strong & (r > 0)), "decreases": named(strong & (r < 0))}
    clauses = [f"{verb} with {names}" for verb, names in sides.items() if names]
    return (", and " if " and " in clauses[0] else " and ").join(clauses)


def _peaks(names: Sequence[str], weights: Vector) -> str:
    """A curve is read by its peaks: the largest loading of each stretch of large ones."""
    large = np.sign(weights) * (np.abs(weights) >= 0.5 * np.abs(weights).max())
    stretches = np.split(np.arange(len(weights)), np.flatnonzero(np.diff(large)) + 1)
    peaks = [int(at[np.abs(weights[at]).argmax()]) for at in stretches if large[at[0]]]
    peaks.sort(key=lambda at: -abs(weights[at]))
    sides = {
        word: [names[at] for at in peaks if large[at] == sign]
        for word, sign in (("positive", 1), ("negative", -1))
    }
    return "has " + ", and ".join(
        f"large {word} loadings around {listed(found, 3)}" for word, found in sides.items() if found
    )


def _contrast_of_levels(weights: Vector, named: Callable[[Mask], str]) -> str:
    """By their contributions, which is how MCA and FAMD are read."""
    large = np.square(weights) >= max(1 / len(weights), 0.25 * np.square(weights).max()) - 1e-12
    high, low = (named(large & side) for side in (weights > 0, weights < 0))
    return ", and ".join([f"is high for {high}"] * bool(high) + [f"is low for {low}"] * bool(low))


def _separation(snapshot: Snapshot, groups: Grouping, axis: int) -> str:
    rows = _grouped(groups, sampled(snapshot))
    scores, codes = snapshot.components.points((axis,))[0][rows], groups.codes[rows]
    present = np.unique(codes)
    if len(present) < 2:
        return ""
    # Only a group at either end can be cut off from all the others.
    means = group_means(scores[None], codes, len(groups.levels))[0][0]
    ends = int(np.nanargmax(means)), int(np.nanargmin(means))
    overlaps = {code: _overlap(scores, codes == code, len(present)) for code in ends}
    code = min(overlaps, key=overlaps.__getitem__)
    return _separates(groups, code, codes, overlaps[code]) if overlaps[code] <= _MOSTLY else ""


def _grouped(groups: Grouping, rows: Indices) -> Indices:
    return rows[groups.codes[rows] >= 0]


def _separates(groups: Grouping, code: int, codes: Indices, overlap: float) -> str:
    def named(code: int) -> str:
        name = groups.name(code)
        is_word = sum(map(str.isalpha, name)) > 3
        return name if is_word else f"{groups.column} = {name}"

    others = np.setdiff1d(codes, code).tolist()
    rest = named(others[0]) if len(others) == 1 else "the other groups"
    return f"{'mostly ' * (overlap > _CLEANLY)}separates {named(code)} from {rest}"


def _overlap(scores: Vector, inside: Mask, tries: int) -> float:
    """Rows on the wrong side of the best cut, as a share of the smaller side.

    Infinite if chance could do as well in that many `tries`.
    """
    n, size = len(scores), int(inside.sum())
    smaller = min(size, n - size)
    if smaller < 3:
        return np.inf
    order = np.argsort(scores)
    below = np.arange(1, n + 1) - 2 * np.cumsum(inside[order]) + size
    below = below[np.diff(scores[order], append=np.inf) > 0]  # no cut can separate equal scores
    wrong = int(min(below.min(), n - below.max()))
    chance = _log_choices(n, wrong) - _log_choices(n, size) + log(2 * tries)
    # A clean cut is plain to see even among ten rows; one with exceptions needs better odds.
    return wrong / smaller if chance < log(0.0005 if wrong else 0.02) else np.inf


def _log_choices(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
