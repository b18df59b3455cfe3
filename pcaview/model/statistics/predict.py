"""Predicting one column from the components of the others."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcaview.core.arrays import Indices, Vector, subsample
from pcaview.core.learning.prediction import (
    FOLDS,
    NEIGHBOURS,
    Predictor,
    Validation,
    cross_validate,
)
from pcaview.data.phrases import quoted
from pcaview.data.table import Role
from pcaview.model.preprocessing.prepare import FoldPreprocessor
from pcaview.model.snapshot import Snapshot
from pcaview.model.user_columns import clusters_column
from pcaview.runtime.child_process import run_in_subprocess
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted, fixed, number, percent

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
    used: Indices  # the table's rows

    @property
    def model(self) -> str:
        if self.predictor is Predictor.NEIGHBOURS:
            return f"{NEIGHBOURS} nearest neighbours"
        return "logistic regression" if self.classes else "ridge regression"


@dataclass(frozen=True, eq=False)
class OutOfFold:
    """Each row's target, as predicted from k components by a model that had not seen the row."""

    prediction: Prediction
    k: int
    measured: Vector
    predicted: Vector

    @cached_property
    def rmse(self) -> float:
        return float(np.sqrt(np.mean((self.predicted - self.measured) ** 2)))

    @cached_property
    def r2(self) -> float:
        return float(1 - self.rmse**2 / self.measured.var())

    @property
    def errors(self) -> str:
        return f"RMSECV = {number(self.rmse, 3)}, R² = {fixed(self.r2, 3)}"

    def describe(self) -> str:
        found, kept = self.prediction, counted(self.k, "component")
        if found.classes:
            accuracy = percent(float(np.mean(self.predicted == self.measured)))
            return f"With {kept}, the cross-validated accuracy for {found.target} is {accuracy}."
        return (
            f"With {kept}, the root mean squared error of cross-validation (RMSECV) is "
            f"{number(self.rmse, 3)}, in the units of {found.target}. The predictions of all the "
            f"folds together have an R² of {fixed(self.r2, 3)}."
        )

    def methods(self) -> str:
        found = self.prediction
        return (
            f"{quoted(found.target)} was predicted from {counted(self.k, 'component')} by "
            f"{found.model}, in {FOLDS}-fold cross-validation on "
            f"{counted(found.rows, 'observation')}. The preprocessing and the components were "
            "fitted to the training observations of each fold."
        )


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


def prediction(snapshot: Snapshot, k: int | None = None) -> Prediction:
    """For the usual numbers of components, or for `k` alone."""
    name, predictor = target(snapshot), snapshot.scene.predict.predictor
    key = (name, predictor, k, tuple(snapshot.document.groups.items()))
    return snapshot.analysis.memoized(key, lambda: _predict(snapshot, name, predictor, k))


def out_of_fold(snapshot: Snapshot) -> OutOfFold:
    """With the kept components, or with as many as were tried if that is fewer."""
    found = prediction(snapshot)
    if (k := min(snapshot.k, int(found.validation.ks[-1]))) not in found.validation.ks:
        found = prediction(snapshot, k)
    predicted = found.validation.predicted[found.validation.ks.tolist().index(k)]
    measured = _values(snapshot, found.target)[found.used].astype(float)
    return OutOfFold(found, k, measured, predicted)


def reported_prediction(snapshot: Snapshot) -> OutOfFold | str:
    """Or why there is none. Empty unless the user has chosen a target, or is looking at Predict."""
    if snapshot.scene.predict.target is None and snapshot.scene.view != "predict":
        return ""
    try:
        return out_of_fold(snapshot)
    except UserError as error:
        return str(error)


def has_classes(snapshot: Snapshot, name: str) -> bool:
    categorical = name in snapshot.table.texts or name in snapshot.analysis.data.categories
    return categorical or snapshot.role(name) is Role.GROUP


def _values(snapshot: Snapshot, name: str) -> Vector | Indices:
    """The codes of classes, or else numbers."""
    table = snapshot.table
    return table.categories(name).codes if has_classes(snapshot, name) else table.values(name)


def _predict(snapshot: Snapshot, name: str, predictor: Predictor, k: int | None) -> Prediction:
    analysis, data = snapshot.analysis, snapshot.analysis.data
    y, classes = _values(snapshot, name), has_classes(snapshot, name)
    known = y >= 0 if classes else np.isfinite(y)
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
        cross_validate, folds, y[rows], predictor, analysis.recipe.scaling, [k] if k else None
    )
    features = [
        it for it in (*data.numeric, *(level.column for level in data.levels)) if it != name
    ]
    sampled_from = len(usable) if len(rows) < len(usable) else None
    return Prediction(
        name, predictor, classes, len(features), len(rows), sampled_from, validation, rows
    )
