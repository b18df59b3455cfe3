"""What `analyze` prints."""

import textwrap
from typing import Any

import numpy as np

from pcaview.core.inference.bootstrap import Intervals
from pcaview.model.findings import findings
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.group_tests import (
    ASSUMPTION,
    GroupTests,
    describe_tests,
    reported_tests,
)
from pcaview.model.statistics.intervals import intervals
from pcaview.model.statistics.new_row_diagnostics import describe_new_rows, diagnose_new_rows
from pcaview.runtime.formatting import counted, percent

_COMPONENTS, _SHOWN_LOADINGS, _FEATURES, _LEFT_OUT = 12, 5, 20, 12


def as_object(snapshot: Snapshot) -> dict[str, Any]:
    analysis, components, k = snapshot.analysis, snapshot.components, snapshot.k
    notes = [*analysis.notes, *(finding.text for finding in findings(snapshot))]
    answer = {
        "rows": analysis.table.rows,
        "rows_used": analysis.pca.rows,
        "features": snapshot.features,
        "left_out": analysis.data.left_out,
        "kind": analysis.recipe.kind,
        "scaling": analysis.recipe.scaling,
        "eigenvalues": analysis.pca.eigenvalues.tolist(),
        "ratios": analysis.pca.explained_variance_ratio.tolist(),
        "components_kept": k,
        "loadings": components.loadings[:k].tolist(),
        "pattern": components.pattern[:k].tolist(),
        "reconstruction_mse": analysis.mean_squared_error(k),
        "notes": notes,
    }
    if components.rotated:
        answer["rotated_variances"] = components.variances[: components.rotated].tolist()
    if components.rotation and components.is_oblique:
        answer["component_correlations"] = components.rotation.correlations.tolist()
    if isinstance(ends := intervals(snapshot), Intervals):
        answer["ratio_intervals"] = ends.ratios.T[:k].tolist()
    if isinstance(tests := reported_tests(snapshot), GroupTests):
        overall, spread = tests.overall, tests.dispersion
        figures = {"f": overall.f, "r2": overall.r2, "p": overall.p}
        answer["tests"] = {tests.column: figures | {"dispersion_p": spread and spread.p}}
    notes += _test_sentences(snapshot)
    if snapshot.new:
        found, rows = diagnose_new_rows(snapshot), snapshot.new.data.rows
        answer["new_rows_scored"] = len(rows)
        answer["new_rows_flagged"] = (rows[found.flagged] + 1).tolist()
        notes += describe_new_rows(snapshot, found)
    return answer


def as_text(snapshot: Snapshot) -> str:
    analysis, pca, k = snapshot.analysis, snapshot.analysis.pca, snapshot.k
    lines = [
        analysis.table.title,
        snapshot.summary(),
        "",
        f"{'':6}  Eigenvalue Variance  Cumulative",
    ]
    shown = min(len(pca.explained_variance_ratio), _COMPONENTS)
    for at in range(shown):
        shares = f"{pca.explained_variance_ratio[at]:9.1%}{pca.cumulative[at]:12.1%}"
        lines.append(f"PC{at + 1:<4}{pca.eigenvalues[at]:12.6g}{shares}{_interval(snapshot, at)}")
    lines += _more(pca.possible - shown)
    lines += [
        "",
        f"{counted(k, 'component')} kept: {percent(pca.cumulative[k - 1])} of the variance.",
    ]
    lines += [
        f"Mean squared reconstruction error (scaled): {analysis.mean_squared_error(k):.4g}",
        "",
    ]
    lines += _loadings(snapshot)
    if left_out := list(analysis.data.left_out.items()):
        lines += ["", "Left out", *(f"  {_plain(n)}: {why}" for n, why in left_out[:_LEFT_OUT])]
        lines += _more(len(left_out) - _LEFT_OUT)
    said = [("!" if each.caution else "-", each.text) for each in findings(snapshot)]
    said += (
        [("-", text) for text in describe_new_rows(snapshot, diagnose_new_rows(snapshot))]
        if snapshot.new
        else []
    )
    said += [("-", text) for text in _test_sentences(snapshot)]
    lines.append("")
    for sign, text in [*said, *(("-", note) for note in analysis.notes)]:
        lines += textwrap.wrap(_plain(text), 88, initial_indent=f"{sign} ", subsequent_indent="  ")
    return "\n".join(lines).rstrip()


def _interval(snapshot: Snapshot, at: int) -> str:
    found = None if snapshot.components.rotated else intervals(snapshot)
    if not isinstance(found, Intervals) or at >= found.ratios.shape[1]:
        return ""
    return "   95% interval {:.1%} to {:.1%}".format(*found.ratios[:, at])


def _test_sentences(snapshot: Snapshot) -> list[str]:
    tests = reported_tests(snapshot)
    return (
        [*describe_tests(tests), ASSUMPTION]
        if isinstance(tests, GroupTests)
        else [tests] * bool(tests)
    )


def _loadings(snapshot: Snapshot) -> list[str]:
    directions = snapshot.components.loadings[: min(max(snapshot.k, 2), _SHOWN_LOADINGS)]
    features = np.sort(np.argsort(-np.hypot(*directions[:2]), kind="stable")[:_FEATURES])
    names = [_plain(snapshot.features[at])[:40] for at in features]
    width = max(len(title := "Loadings (eigenvectors)"), *(len(name) + 2 for name in names))
    lines = [
        title.ljust(width)
        + "".join(f"{snapshot.components.name(at):>8}" for at in range(len(directions)))
    ]
    for name, values in zip(names, directions.T[features], strict=True):
        lines.append(f"  {name}".ljust(width) + "".join(f"{value:z8.3f}" for value in values))
    return lines + _more(len(snapshot.features) - len(names), " with smaller loadings")


def _more(count: int, kind: str = "") -> list[str]:
    return [f"  … and {count:,}{kind or ' more'}"] * (count > 0)


def _plain(text: str) -> str:
    """A name from a file must not control the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
