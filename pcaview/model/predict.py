"""Predicting one column from the components of the others."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices, Vector, some_of
from pcaview.core.child import in_child
from pcaview.core.prediction import Predictor, Validation, cross_validate
from pcaview.core.problem import Problem
from pcaview.data.phrases import quoted
from pcaview.data.table import Role
from pcaview.model.frame import Frame
from pcaview.model.made_columns import clusters_column
from pcaview.model.prepare import cells
from pcaview.model.treatment import Treatment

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


def targets(frame: Frame) -> list[str]:
    """Not the clusters, which were made from every row's features."""
    roles, own = (Role.GROUP, Role.EXTRA, Role.FEATURE), clusters_column(frame.analysis.table)
    columns = frame.document.recipe.columns
    return [name for role in roles for name in columns(frame.table, role) if name != own]


def target(frame: Frame) -> str:
    """The one chosen, or else the one that colours the map, a group, or the last feature."""
    columns, color = targets(frame), frame.marks.color
    first = None if frame.role(columns[0]) is Role.FEATURE else columns[0]
    wanted = (frame.scene.target, color and color.column, frame.table.group, first)
    return next((name for name in wanted if name and name in columns), frame.features[-1])


def prediction(frame: Frame) -> Prediction:
    name, predictor = target(frame), frame.scene.predictor
    key = (name, predictor, tuple(frame.document.groups.items()))
    return frame.analysis.remembered(key, lambda: _predict(frame, name, predictor))


def _predict(frame: Frame, name: str, predictor: Predictor) -> Prediction:
    analysis, data, classes = frame.analysis, frame.analysis.data, frame.role(name) is Role.GROUP
    y: Vector | Indices
    if classes:
        y = frame.table.categories(name).codes
        known = y >= 0
    else:
        y = frame.table.values(name)
        known = np.isfinite(y)
    # Not the robust fit's choice of rows, in which the test rows would have had a say.
    usable = data.rows[data.fitted & known[data.rows]]
    rows = some_of(usable, _MOST_ROWS[predictor])
    if classes and (count := len(np.unique(y[rows]))) > _MOST_CLASSES:
        raise Problem(f"{quoted(name)} has {count:,} groups: too many to predict. Choose another.")
    features = [feature for feature in data.inputs if feature != name]
    validation = in_child(
        cross_validate,
        cells(analysis.table, rows, features),
        y[rows],
        predictor,
        analysis.recipe.scaling,
        prepare=Treatment.of(analysis.recipe, data, without=name),
    )
    sampled_from = len(usable) if len(rows) < len(usable) else None
    return Prediction(name, predictor, classes, len(features), len(rows), sampled_from, validation)
