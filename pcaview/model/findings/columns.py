"""Warnings about a column."""

from collections.abc import Iterator

import numpy as np

from pcaview.core.arrays import Matrix, Vector
from pcaview.core.scaling import Scaling
from pcaview.data.table import Role
from pcaview.model.findings.finding import Finding, SuggestedFix, rough_percent, sampled
from pcaview.model.kinds import MEASUREMENTS
from pcaview.model.preprocessing.missing import Missing
from pcaview.model.preprocessing.prepare import filtered
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.formatting import counted, listed, number

_FEWEST_ROWS, _MOST_LEVELS = 20, 12


def dominant_feature(snapshot: Snapshot) -> Iterator[Finding]:
    pca = snapshot.analysis.pca
    recipe = snapshot.analysis.recipe
    if recipe.scaling not in (Scaling.CENTER, Scaling.PARETO) or recipe.kind != MEASUREMENTS:
        return
    top = int(pca.variances.argmax())
    held = pca.variances[top] / pca.total_variance
    if held >= 0.5 and pca.variances[top] > 25 * np.median(np.delete(pca.variances, top)):
        yield Finding(
            f"“{snapshot.features[top]}” alone accounts for {rough_percent(held)} of the "
            "variance, because its values vary much more than those of the other features. If it "
            "has a different unit, the result depends on that unit.",
            fix=SuggestedFix("Standardise", lambda d: d.with_recipe(scaling=Scaling.STANDARD)),
        )


def coded_categories(snapshot: Snapshot) -> Iterator[Finding]:
    """A few whole values among measurements, which sort the table or share it out evenly."""
    table = snapshot.table
    features = [name for name in snapshot.features if name in table.positions]
    rows = snapshot.rows[sampled(snapshot, len(features))]
    if len(rows) < _FEWEST_ROWS or len(features) < 3:
        return
    positions = np.array([table.positions[name] for name in features])
    sample = np.sort(table.numbers[np.ix_(rows[:: -(-len(rows) // 60)], positions)], axis=0)
    whole = ~(np.abs(sample - np.rint(sample)) > 0).any(axis=0)
    few = np.flatnonzero(whole & ((np.diff(sample, axis=0) > 0).sum(axis=0) < _MOST_LEVELS))
    if len(few) > min(len(features) / 3, 5):
        return  # ratings or counts are what this table is made of
    for name in (features[at] for at in few):
        if sign := _sign_of_code(table.values(name)[rows]):
            yield Finding(
                f"“{name}” may be a category code. It has only a few whole-number values, and "
                f"{sign}. The PCA treats them as measurements.",
                fix=_given_role("Use it as a group", name, Role.GROUP),
            )
            return


def skewed(snapshot: Snapshot) -> Iterator[Finding]:
    analysis, data = snapshot.analysis, snapshot.analysis.data
    rows = sampled(snapshot, len(snapshot.features))
    if len(rows) < _FEWEST_ROWS or analysis.recipe.kind != MEASUREMENTS:
        return
    z = analysis.pca.scaled(data.x.T[:, rows].T)
    skews = _skews(z)
    suspects = np.flatnonzero(np.abs(skews[: len(data.numeric)]) > 2.5)
    # One outlier makes a high skewness too, and so does a column that is mostly zero.
    low, middle, high = np.quantile(z[:, suspects], [0.05, 0.5, 0.95], axis=0)
    short, long = np.sort([middle - low, high - middle], axis=0)
    bad = suspects[(short > 0) & (long > 7 * short)]
    # Among many columns and few rows, some look skewed by chance.
    if len(bad) <= 0.02 * len(skews) * (len(rows) < 1000):
        return
    bad = bad[np.argsort(-np.abs(skews[bad]))]
    names, right = [f"“{snapshot.features[at]}”" for at in bad], skews[bad[0]] > 0
    column = np.where(analysis.fitted, data.x[:, bad[0]], np.nan)
    middle = np.nanargmin(np.abs(column - np.nanmedian(column)))
    extreme = np.nanargmax(column) if right else np.nanargmin(column)
    median, reach = data.inverse_transform(data.x[[middle, extreme]])[:, bad[0]]
    loggable = right and not analysis.recipe.log and data.x.min() >= 0
    yield Finding(
        f"{listed(names)} {'is' if len(bad) == 1 else 'are'} strongly skewed, so a few extreme "
        f"values have a large effect. {'It' if len(bad) == 1 else 'The first'} has a median of "
        f"{number(median, 3)} but reaches "
        f"{number(reach, 3)}.",
        fix=SuggestedFix("Log transform", lambda d: d.with_recipe(log=True)) if loggable else None,
    )


def often_missing_column(snapshot: Snapshot) -> Iterator[Finding]:
    """One whose missing values alone cause many rows to be dropped or imputed."""
    table, data = snapshot.analysis.table, snapshot.analysis.data
    dropping, total = data.missing is Missing.DROP, len(data.rows) + data.incomplete_rows.dropped
    affected = data.incomplete_rows.dropped if dropping else int(np.count_nonzero(data.imputed))
    least = max(5, total * (0.05 if dropping else 0.1), affected / 2)
    if affected < least or len(data.inputs) < 3:
        return
    if dropping:
        rows = np.setdiff1d(filtered(table, snapshot.analysis.recipe.filter), data.rows, True)
    else:
        rows = data.rows[data.imputed]
    missing = np.isnan(data.read(table, rows).x.T)
    alone = np.count_nonzero(missing & (missing.sum(axis=0, dtype=np.int32) == 1), axis=1)
    if (count := int(alone.max())) >= least:
        name = data.inputs[alone.argmax()]
        outcome = "were dropped" if dropping else "have an imputed value"
        yield Finding(
            f"{counted(count, 'row')} ({rough_percent(count / total)}) {outcome} only because "
            f"“{name}” is missing in them.",
            fix=_given_role("Leave out this column", name, Role.EXTRA),
        )


def _given_role(label: str, name: str, role: Role) -> SuggestedFix:
    return SuggestedFix(label, lambda d: d.with_roles({name: role}))


def _sign_of_code(values: Vector) -> str:
    values = values[~np.isnan(values)]
    levels, counts = np.unique(values, return_counts=True)
    if not 2 <= len(levels) <= min(_MOST_LEVELS, len(values) / 5) or (levels % 1).any():
        return ""
    if np.count_nonzero(np.diff(values)) < len(levels) and counts.min() >= 3:
        return "the rows are sorted by them"
    even = len(levels) > 2 and counts.min() >= max(0.7 * counts.max(), 20)
    return "they are about equally common" if even else ""


def _skews(z: Matrix) -> Vector:
    z = z - z.mean(axis=0)
    deviations = np.sqrt(np.einsum("ij,ij->j", z, z) / len(z))
    z /= np.where(deviations > 0, deviations, 1)
    return np.einsum("ij,ij,ij->j", z, z, z) / len(z)
