"""Predicting one column from the components of the others."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices, Vector, subsample
from pcaview.core.learning.prediction import Predictor, Validation, cross_validate
from pcaview.data.phrases import quoted
from pcaview.data.table import Role
from pcaview.model.preprocessing.prepare import FoldPreprocessor
from pcaview.model.snapshot import Snapshot
from pcaview.model.user_columns import clusters_column
from pcaview.runtime.child_process import run_in_subprocess
from pcaview.runtime.errors import UserError

_MOST_ROWS = {Predictor.LINEAR: 20_000, Predictor.NEIGHBOURS: 5000}
_MOST_CLASSES = 100


@dataclass(frozen=True, eq=False)
class Prediction:
    target: str
    predictor: Predictor
    classes: bool  # so the scores are accuracies, and not R²
    features: int  # without the target
    rows: int
    sampled_from: int | None
    validation: Validation


def targets(snapshot: Snapshot) -> list[str]:
    """Not the clusters, which were made from every row's features."""
    roles, own = (Role.GROUP, Role.EXTRA, Role.FEATURE), clusters_column(snapshot.analysis.table)
    columns = snapshot.document.recipe.columns
    return [name for role in roles for name in columns(snapshot.table, role) if name != own]


def target(snapshot: Snapshot) -> str:
    """The one chosen, or else the one that colours the points, a group, or the last feature."""
    columns, color, data = targets(snapshot), snapshot.mapping.color, snapshot.analysis.data
    first = None if snapshot.role(columns[0]) is Role.FEATURE else columns[0]
    wanted = (snapshot.scene.predict.target, color and color.column, snapshot.table.group, first)
    return next(
        (name for name in wanted if name and name in columns), [*data.categories, *data.numeric][-1]
    )


def prediction(snapshot: Snapshot) -> Prediction:
    name, predictor = target(snapshot), snapshot.scene.predict.predictor
    key = (name, predictor, tuple(snapshot.document.groups.items()))
    return snapshot.analysis.memoized(key, lambda: _predict(snapshot, name, predictor))


def _has_classes(snapshot: Snapshot, name: str) -> bool:
    categorical = name in snapshot.table.texts or name in snapshot.analysis.data.categories
    return categorical or snapshot.role(name) is Role.GROUP


def _predict(snapshot: Snapshot, name: str, predictor: Predictor) -> Prediction:
    analysis, data, classes = (
        snapshot.analysis,
        snapshot.analysis.data,
        _has_classes(snapshot, name),
    )
    y: Vector | Indices
    if classes:
        y = snapshot.table.categories(name).codes
        known = y >= 0
    else:
        y = snapshot.table.values(name)
        known = np.isfinite(y)
    # Not the robust fit's choice of rows, in which the test rows would have had a say.
    usable = data.rows[data.fitted & known[data.rows]]
    rows = subsample(usable, _MOST_ROWS[predictor])
    if classes and (count := len(np.unique(y[rows]))) > _MOST_CLASSES:
        raise UserError(
            f"{quoted(name)} has {count:,} groups, which is too many to predict. Choose another "
            "target."
        )
    folds = FoldPreprocessor.of(analysis.table, data, rows, without=name)
    validation = run_in_subprocess(
        cross_validate, folds, y[rows], predictor, analysis.recipe.scaling
    )
    features = [feature for feature in (*data.numeric, *data.categories) if feature != name]
    sampled_from = len(usable) if len(rows) < len(usable) else None
    return Prediction(name, predictor, classes, len(features), len(rows), sampled_from, validation)
