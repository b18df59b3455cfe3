"""Centred log-ratios, for parts of a whole."""

from dataclasses import replace

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.model.preprocessing.detection_limit import ReplaceZeros
from pcaview.model.preprocessing.normalizations.base import Normalization
from pcaview.model.preprocessing.step import FeatureMatrix, Step


class CenteredLogRatio(Normalization):
    label = "Centred log-ratio (CLR)"
    help = "Centred log-ratios (CLR) suit parts of a whole, such as percentages."
    done = "divided by its geometric mean"
    fault = "has a value that is not positive"
    needs_non_negative = gives_negatives = True

    def steps(self) -> list[Step]:
        return [ReplaceZeros(), self, NaturalLog()]

    def shift_and_size(self, x: Matrix) -> tuple[float, Matrix]:
        return 0, np.exp(np.log(np.where(x > 0, x, np.nan)).mean(axis=1, keepdims=True))

    def python(self, training: str) -> list[str]:
        return ["X = X.div(np.exp(np.log(X).mean(axis=1)), axis=0)"]

    def r(self, training: str) -> list[str]:
        return ["x <- x / exp(rowMeans(log(x)))"]


class NaturalLog(Step):
    has_inverse = True

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        return replace(data, x=np.log(np.where(data.x > 0, data.x, np.nan)))

    def inverse_transform(self, x: Matrix, features: tuple[str, ...]) -> Matrix:
        return np.exp(x)

    def summary(self) -> str:
        return "centred log-ratios"

    def methods(self) -> str:
        return "The natural logarithms of these ratios were taken (centred log-ratios)."

    def python(self, training: str) -> list[str]:
        return ["X = np.log(X)"]

    def r(self, training: str) -> list[str]:
        return ["x <- log(x)"]
