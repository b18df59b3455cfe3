"""How the columns that are not in the fit relate to the components, over the fitted rows."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.core.association import correlations, eta_squared, group_means
from pcaview.data.table import Role
from pcaview.model.display.point_mapping import Grouping, grouping
from pcaview.model.snapshot import Snapshot
from pcaview.runtime import progress


@dataclass(frozen=True, eq=False)
class Association:
    column: str
    is_group: bool
    values: Vector  # one a component: η² for a group, r for a number; NaN if there is none
    rows: int  # that have a value
    fitted_parameters: int  # the groups, or an intercept and a slope

    @property
    def explained(self) -> Vector:
        """The share of variance in common, which can be compared between the two kinds."""
        return self.values if self.is_group else self.values**2


@dataclass(frozen=True, eq=False)
class Centroids:
    """The groups that have fitted rows. `scores` is (components, groups)."""

    codes: Indices
    scores: Matrix


def extra_columns(snapshot: Snapshot, indices: list[int]) -> tuple[Association, ...]:
    """Each extra column's correlations: its place in the correlation circle."""
    return _associations(snapshot, indices, Role.EXTRA)


def associations(snapshot: Snapshot, indices: list[int]) -> tuple[Association, ...]:
    """Of every group and extra column, the strongest first."""
    found = _associations(snapshot, indices, Role.GROUP, Role.EXTRA)
    return tuple(sorted(found, key=lambda each: -np.nan_to_num(each.explained).max()))


def centroids(snapshot: Snapshot, groups: Grouping, indices: list[int]) -> Centroids:
    analysis, pca = snapshot.analysis, snapshot.analysis.pca
    codes, levels = np.where(analysis.fitted, groups.codes, -1), len(groups.levels)
    progress.report("Averaging groups")
    means, counts = group_means(analysis.data.x.T, codes, levels)
    present = np.flatnonzero(counts)
    return Centroids(present, snapshot.components.weights[indices] @ pca.scaled(means.T[present]).T)


def _associations(snapshot: Snapshot, indices: list[int], *roles: Role) -> tuple[Association, ...]:
    analysis, table = snapshot.analysis, snapshot.table
    names = snapshot.document.recipe.columns(table, *roles)
    if not names:
        return ()
    scores = analysis.pca.project(analysis.data.x, snapshot.components.weights[indices]).T
    scores, rows = scores.compress(analysis.fitted, axis=1), snapshot.rows[analysis.fitted]
    found = []
    for done, name in enumerate(names):
        progress.report("Comparing columns", done / len(names))
        if snapshot.role(name) is Role.GROUP:
            groups = grouping(table, name, rows)
            strengths = eta_squared(scores, groups.codes, len(groups.levels))
            found.append(
                Association(
                    name,
                    True,
                    strengths,
                    int(groups.counts[:-1].sum()),
                    int(np.count_nonzero(groups.counts[:-1])),
                )
            )
        else:
            values = table.values(name)[rows]
            found.append(
                Association(
                    name, False, correlations(scores, values), int(np.isfinite(values).sum()), 2
                )
            )
    return tuple(found)
