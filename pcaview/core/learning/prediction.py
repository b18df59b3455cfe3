"""How well k components predict a target, by cross-validation.

This loads scikit-learn: call it through `run_in_subprocess`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from pcaview.core.arrays import Indices, Matrix, Vector, pooled_std
from pcaview.core.missing.estimate import Uncertainty
from pcaview.core.pca import PCA, fit
from pcaview.core.scaling import Scaling
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError

FOLDS, NEIGHBOURS = 5, 5
_EVERY_K, _MOST_K = 15, 200


class Split(NamedTuple):
    """Training and test rows, preprocessed by what was learnt from the training rows alone."""

    train: Matrix
    test: Matrix
    uncertainty: Uncertainty | None = None
    indicator_weights: Vector | None = None


Preprocessor = Callable[[Indices, Indices], Split]


class Predictor(StrEnum):
    LINEAR = "Linear"
    NEIGHBOURS = "Nearest neighbours"


@dataclass(frozen=True, eq=False)
class Curve:
    scores: Matrix  # (ks, folds): accuracy, or R²
    seconds: Vector  # (ks,): to fit the predictor once

    @property
    def mean(self) -> Vector:
        return self.scores.mean(axis=1)

    @property
    def deviation(self) -> Vector:
        return self.scores.std(axis=1, ddof=1)


@dataclass(frozen=True, eq=False)
class Validation:
    ks: Indices
    components: Curve  # the first k components
    columns: Curve  # the k columns that are best one at a time
    everything: Curve  # of one point: all the columns
    guessing: float  # the score of the commonest class, or of the mean
    pca_seconds: float
    predicted: Matrix  # (ks, rows): from the components, by the fold in which a row was a test row

    @property
    def enough(self) -> int:
        """The place in `ks` of the smallest k within one standard error of the best."""
        mean, best = self.components.mean, int(self.components.mean.argmax())
        error = self.components.deviation[best] / np.sqrt(self.components.scores.shape[1])
        return int(np.argmax(mean >= mean[best] - error - 1e-12))


@dataclass(frozen=True, eq=False)
class Fold:
    """What was fitted to the training rows, with both sets of rows scaled by it."""

    pca: PCA
    ranking: Indices  # of the columns, best first
    train: Matrix
    test: Matrix
    pca_seconds: float


def cross_validate(
    x: Matrix | Preprocessor,
    y: Vector | Indices,
    predictor: Predictor = Predictor.LINEAR,
    scaling: Scaling = Scaling.STANDARD,
    ks: Sequence[int] | None = None,
    seed: int = 0,
) -> Validation:
    """Integers in `y` are classes, and floats are a regression target."""
    from sklearn.metrics import accuracy_score, r2_score

    progress.report("Cross-validating")
    score = accuracy_score if _is_classes(y) else r2_score
    splits = _splits(y, seed)

    def matrices(train: Indices, test: Indices) -> Split:
        with progress.unreported():
            return Split(x[train], x[test]) if isinstance(x, np.ndarray) else x(train, test)

    first = matrices(*splits[0])
    most = min(first.train.shape[1], min(len(train) for train, _ in splits) - 1)
    counts = np.array([k for k in ks if k <= most] if ks else _usual_ks(most))
    trials, pca_seconds = np.empty((2, 2 * len(counts) + 1, FOLDS)), 0.0
    predicted = np.empty((len(counts), len(y)))
    for at, (train, test) in enumerate(splits):
        split = matrices(train, test) if at else first
        with progress.unreported():
            fold = fit_fold(split, y[train], scaling, int(counts.max()))
        pca_seconds += fold.pca_seconds / FOLDS
        # The first k of many components are those of a fit with k, so one fit serves every k.
        directions, ranking = fold.pca.components[: counts.max()].T, fold.ranking[: counts.max()]
        scores = fold.train @ directions, fold.test @ directions
        best = fold.train[:, ranking], fold.test[:, ranking]
        inputs = [(a[:, :k], b[:, :k]) for a, b in (scores, best) for k in counts]
        for step, (x_train, x_test) in enumerate([*inputs, (fold.train, fold.test)]):
            progress.report("Cross-validating", (at + step / (len(inputs) + 1)) / FOLDS)
            model, began = _model(predictor, y), perf_counter()
            model.fit(x_train, y[train])
            trials[1, step, at] = perf_counter() - began
            guesses = model.predict(x_test)
            trials[0, step, at] = score(y[test], guesses)
            if step < len(counts):
                predicted[step, test] = guesses
    parts = np.split(trials, [len(counts), 2 * len(counts)], axis=1)
    components, columns, everything = (Curve(a, np.median(b, axis=1)) for a, b in parts)
    guessing = np.unique(y, return_counts=True)[1].max() / len(y) if _is_classes(y) else 0
    return Validation(
        counts, components, columns, everything, float(guessing), pca_seconds, predicted
    )


def fit_fold(split: Split, y: Vector | Indices, scaling: Scaling, k: int) -> Fold:
    from sklearn.feature_selection import f_classif, r_regression

    began = perf_counter()
    train, test, uncertainty, weights = split
    pca = fit(train, scaling, keep=k, uncertainty=uncertainty, indicator_weights=weights)
    seconds, train, test = perf_counter() - began, pca.scaled(train), pca.scaled(test)
    relevance = f_classif(train, y)[0] if _is_classes(y) else np.abs(r_regression(train, y))
    ranking, unit = np.argsort(-np.nan_to_num(relevance), kind="stable"), pooled_std(train)
    return Fold(pca, ranking, train / unit, test / unit, seconds)


def _is_classes(y: Vector | Indices) -> bool:
    return np.issubdtype(y.dtype, np.integer)


def _usual_ks(most: int) -> list[int]:
    most = min(most, _MOST_K)
    sparse = (20, 25, 30, 40, 50, 75, 100, 150)
    return [k for k in (*range(1, _EVERY_K + 1), *sparse) if k < most] + [most]


def _splits(y: Vector | Indices, seed: int) -> list[tuple[Indices, Indices]]:
    from sklearn.model_selection import KFold, StratifiedKFold

    if len(y) < 2 * FOLDS:
        raise UserError(f"Cross-validation needs at least {2 * FOLDS} rows that have a target.")
    sizes = np.sort(np.unique(y, return_counts=True)[1])
    if len(sizes) < 2:
        raise UserError("The target is the same in every row, so there is nothing to predict.")
    if _is_classes(y) and (sizes[-1] < FOLDS or sizes[-2] < 2):
        raise UserError("The groups of this target have too few rows. Choose another target.")
    folds = StratifiedKFold if _is_classes(y) else KFold
    return list(folds(FOLDS, shuffle=True, random_state=seed).split(y, y))


def _model(predictor: Predictor, y: Vector | Indices) -> Any:
    from sklearn.linear_model import LogisticRegression, Ridge
    from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

    if predictor is Predictor.NEIGHBOURS:
        return (KNeighborsClassifier if _is_classes(y) else KNeighborsRegressor)(NEIGHBOURS)
    return LogisticRegression(max_iter=300) if _is_classes(y) else Ridge()
