"""What `analyze` prints."""

import textwrap
from typing import Any

import numpy as np

from pcaview.core.words import counted, percent
from pcaview.model.findings import findings
from pcaview.model.frame import Frame
from pcaview.model.misfits import described, misfits

_COMPONENTS, _SHOWN_LOADINGS, _FEATURES, _LEFT_OUT = 12, 5, 20, 12


def as_object(frame: Frame) -> dict[str, Any]:
    analysis, components, k = frame.analysis, frame.components, frame.k
    notes = [*analysis.notes, *(finding.text for finding in findings(frame))]
    answer = {
        "rows": analysis.table.rows,
        "rows_used": analysis.pca.rows,
        "features": frame.features,
        "left_out": analysis.data.left_out,
        "scaling": analysis.recipe.scaling,
        "eigenvalues": analysis.pca.eigenvalues.tolist(),
        "ratios": analysis.pca.ratios.tolist(),
        "components_kept": k,
        "loadings": components.directions[:k].tolist(),
        "reconstruction_mse": analysis.mean_squared_error(k),
        "notes": notes,
    }
    if components.rotated:
        answer["rotated_variances"] = components.variances[: components.rotated].tolist()
    if frame.new:
        found, rows = misfits(frame), frame.new.data.rows
        answer["new_rows_scored"] = len(rows)
        answer["new_rows_flagged"] = (rows[found.flagged] + 1).tolist()
        notes += described(frame, found)
    return answer


def as_text(frame: Frame) -> str:
    analysis, pca, k = frame.analysis, frame.analysis.pca, frame.k
    lines = [analysis.table.title, analysis.summary(), "", f"{'':6}  Eigenvalue    Share    Total"]
    shown = min(len(pca.ratios), _COMPONENTS)
    for at in range(shown):
        figures = f"{pca.eigenvalues[at]:12.6g}{pca.ratios[at]:9.1%}{pca.cumulative[at]:9.1%}"
        lines.append(f"PC{at + 1:<4}{figures}")
    lines += _more(pca.possible - shown)
    lines += [
        "",
        f"Kept: {counted(k, 'component')}, with {percent(pca.cumulative[k - 1])} of the variance.",
    ]
    lines += [f"Mean squared error per scaled cell: {analysis.mean_squared_error(k):.4g}", ""]
    lines += _loadings(frame)
    if left_out := list(analysis.data.left_out.items()):
        lines += ["", "Left out", *(f"  {_plain(n)}: {why}" for n, why in left_out[:_LEFT_OUT])]
        lines += _more(len(left_out) - _LEFT_OUT)
    said = [("!" if each.caution else "-", each.text) for each in findings(frame)]
    said += [("-", text) for text in described(frame, misfits(frame))] if frame.new else []
    lines.append("")
    for sign, text in [*said, *(("-", note) for note in analysis.notes)]:
        lines += textwrap.wrap(_plain(text), 88, initial_indent=f"{sign} ", subsequent_indent="  ")
    return "\n".join(lines).rstrip()


def _loadings(frame: Frame) -> list[str]:
    directions = frame.components.directions[: min(max(frame.k, 2), _SHOWN_LOADINGS)]
    features = np.sort(np.argsort(-np.hypot(*directions[:2]), kind="stable")[:_FEATURES])
    names = [_plain(frame.features[at])[:40] for at in features]
    width = max(len(title := "Unit directions"), *(len(name) + 2 for name in names))
    lines = [
        title.ljust(width)
        + "".join(f"{frame.components.name(at):>8}" for at in range(len(directions)))
    ]
    for name, values in zip(names, directions.T[features], strict=True):
        lines.append(f"  {name}".ljust(width) + "".join(f"{value:z8.3f}" for value in values))
    return lines + _more(len(frame.features) - len(names), " weaker")


def _more(count: int, kind: str = "") -> list[str]:
    return [f"  … and {count:,}{kind or ' more'}"] * (count > 0)


def _plain(text: str) -> str:
    """A name from a file must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
