"""Findings about the kind of table, and about technical effects that a component follows."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from pcaview.core.arrays import Indices
from pcaview.core.association import correlations, eta_squared
from pcaview.data import vocabulary
from pcaview.data.table import Role
from pcaview.model.document import Document
from pcaview.model.findings.finding import (
    Finding,
    SuggestedFix,
    plotted_components,
    rough_percent,
    sampled,
)
from pcaview.model.kind_defaults import asking_for, evidence_for, profile_of
from pcaview.model.kinds import KINDS, MEASUREMENTS
from pcaview.model.kinds.categories import MOST_CODES
from pcaview.model.snapshot import Snapshot

_FEWEST_ROWS, _FEWEST_FEATURES = 6, 40
_FOLLOWS_TOTALS = 0.92  # a correlation
_UNEVEN, _VERY_UNEVEN = 1.3, 2  # the largest total over the smallest
_MOST_NEGATIVE = 0.1  # of the columns, which may be supplementary
_FOLLOWS_BATCH = 0.5  # of a component's variance, beyond what chance gives
_NORMALIZATION_FOR = {"spectra": ("snv", "Normalise by SNV"), "counts": ("vst", "Use size factors")}


def inferred_kind(snapshot: Snapshot) -> Iterator[Finding]:
    recipe = snapshot.analysis.recipe
    evident = snapshot.table.reading.picture_size
    if recipe.kind_inferred and recipe.kind != MEASUREMENTS and not evident:
        kind = KINDS[recipe.kind]
        yield Finding(
            f"The table was analysed as {recipe.kind}, because {kind.because}. "
            f"{kind.label} are usually {kind.treatment}.",
            False,
        )


def other_kind(snapshot: Snapshot) -> Iterator[Finding]:
    recipe = snapshot.analysis.recipe
    if recipe.kind != MEASUREMENTS or not recipe.kind_inferred:
        return
    if recipe.normalization != "none" or recipe.log:
        return
    evidence = evidence_for(profile_of(snapshot.analysis.table, recipe))
    if name := next((name for name, strength in evidence if strength), None):
        yield Finding(
            f"This table may hold {name}, which are usually {KINDS[name].treatment}. It was "
            "analysed as ordinary measurements, because the evidence is weak.",
            fix=SuggestedFix(f"Analyse as {name}", lambda d: asking_for(d, name)),
        )


def unused_measurement(snapshot: Snapshot) -> Iterator[Finding]:
    recipe, table = snapshot.analysis.recipe, snapshot.analysis.table
    if recipe.kind != "categories" or not recipe.kind_inferred:
        return
    for name in profile_of(table, recipe).numbers:
        if (
            snapshot.role(name) is not Role.FEATURE
            and len(table.categories(name).levels) > MOST_CODES
        ):
            yield Finding(
                f"“{name}” is the only column of measurements, and it is not in the fit. If each "
                "row holds one value of a sample (long format), the table must first be pivoted to "
                "one row for each sample, but its layout was not recognised.",
                fix=SuggestedFix(
                    "Add it to the fit", partial(Document.with_roles, roles={name: Role.FEATURE})
                ),
            )


def follows_row_totals(snapshot: Snapshot) -> Iterator[Finding]:
    analysis, data, recipe = snapshot.analysis, snapshot.analysis.data, snapshot.analysis.recipe
    few = analysis.pca.rows < _FEWEST_ROWS or len(data.inputs) < _FEWEST_FEATURES
    if few or recipe.kind in ("ratings", "categories", "images"):
        return
    if (analysis.table.numbers[0] < 0).mean() > _MOST_NEGATIVE:  # a glance spares reading the rest
        return
    rows = sampled(snapshot, len(data.inputs))
    raw = data.read(analysis.table, snapshot.rows[rows]).x
    totals = np.nansum(raw, axis=1)
    uneven = _VERY_UNEVEN if recipe.kind == MEASUREMENTS else _UNEVEN
    if (raw < 0).any() or not 0 < uneven * totals.min() < totals.max() < np.inf:
        return
    for axis in plotted_components(snapshot):
        scores = snapshot.components.points((axis,))[:, rows]
        r = max(abs(correlations(scores, each)[0]) for each in (totals, np.log(totals)))
        if r >= _FOLLOWS_TOTALS:
            name, label = _NORMALIZATION_FOR.get(recipe.kind, ("total", "Divide by row totals"))
            fix = SuggestedFix(label, partial(Document.with_options, normalise=name))
            yield Finding(
                f"{snapshot.components.name(axis)} follows the row totals (r = {r:.2f}). If the "
                "totals differ for a technical reason, such as sequencing depth or the amount of "
                "sample, this component shows that and not the samples themselves.",
                fix=fix if recipe.normalization == "none" and not recipe.log else None,
            )
            return


def follows_batch(snapshot: Snapshot) -> Iterator[Finding]:
    recipe, table, rows = snapshot.analysis.recipe, snapshot.analysis.table, sampled(snapshot)
    names = recipe.columns(table, Role.GROUP)
    is_batch = vocabulary.pattern("batches", "names", r"(?<![a-z]){}(?![a-z])").search

    def codes(name: str) -> Indices:
        return np.unique(table.categories(name).codes[snapshot.rows[rows]], return_inverse=True)[1]

    for name in (name for name in names if is_batch(name) and name != recipe.batch):
        batches = codes(name)
        if not 1 < (count := int(batches.max()) + 1) <= len(rows) / 2:
            continue
        for axis in plotted_components(snapshot):
            share = float(
                eta_squared(snapshot.components.points((axis,))[:, rows], batches, count)[0]
            )
            if 1 - (1 - share) * (len(rows) - 1) / (len(rows) - count) < _FOLLOWS_BATCH:
                continue
            text = (
                f"“{name}” accounts for {rough_percent(share)} of the variance of "
                f"{snapshot.components.name(axis)}, so this may be a batch effect."
            )
            others = (other for other in names if not is_batch(other))
            if same := next((it for it in others if _is_confounded(codes(it), batches)), None):
                yield Finding(f"{text} It cannot be told apart from the effect of “{same}”.")
            else:
                fix = SuggestedFix(
                    "Remove the batch effect", partial(Document.with_options, batch=name)
                )
                yield Finding(text, fix=fix)
            return


def _is_confounded(groups: Indices, batches: Indices) -> bool:
    """Whether there are several groups, and every batch holds only one."""
    pairs = np.unique([groups, batches], axis=1).shape[1]
    return bool(groups.any() and pairs == batches.max() + 1)
