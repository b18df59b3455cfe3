"""A finding with its suggested fix, and helpers that the checks share."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices
from pcaview.model.document import Document
from pcaview.model.snapshot import Snapshot

_FEWEST_ROWS, _MOST_ROWS, _CELLS = 150, 4000, 200_000


@dataclass(frozen=True)
class SuggestedFix:
    label: str
    apply: Callable[[Document], Document]


@dataclass(frozen=True)
class Finding:
    text: str
    caution: bool = True
    fix: SuggestedFix | None = None


def sampled(snapshot: Snapshot, columns: int = 1) -> Indices:
    """Drawn rows that the fit rests on, in order: all, or fewer the more `columns` will be read."""
    fitted = snapshot.analysis.fitted
    count = int(np.clip(_CELLS // max(columns, 1), _FEWEST_ROWS, _MOST_ROWS))
    size = snapshot.analysis.pca.rows
    if size <= count:
        return np.flatnonzero(fitted)
    chosen = np.sort(np.random.default_rng(0).choice(size, count, replace=False))
    return chosen if size == len(fitted) else np.flatnonzero(fitted)[chosen]


def plotted_components(snapshot: Snapshot) -> tuple[int, ...]:
    """The components of the score plot that have variance. None if the user has rotated it."""
    axes = snapshot.axes[:2] if snapshot.custom_plane is None else ()
    return tuple(axis for axis in axes if axis < snapshot.analysis.pca.rank)


def row_title(snapshot: Snapshot, drawn: int) -> str:
    name = snapshot.row_name(int(snapshot.rows[drawn]))
    return f"{snapshot.label_column} {name}" if name.isdigit() else name


def leaving_out(snapshot: Snapshot, drawn: Indices) -> SuggestedFix:
    chosen = snapshot.row_set(np.sort(drawn))
    return SuggestedFix(
        "Leave out this row" if len(drawn) == 1 else "Leave out these rows",
        lambda d: d.with_recipe(left_out=d.recipe.left_out | chosen),
    )


def rough_percent(value: float) -> str:
    """In whole percent, unless that would claim all or nothing."""
    if 0.9995 <= value < 1 - 1e-12:
        return "over 99.9%"
    if value < 0.0005:
        return "under 0.1%"
    return f"{value:.{int(value < 0.01 or 0.99 < value < 0.9995)}%}"
