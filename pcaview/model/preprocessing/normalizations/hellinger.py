"""The Hellinger transformation: the square root of each row's shares."""

from dataclasses import replace

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.model.preprocessing.normalizations.total import DivideByTotal
from pcaview.model.preprocessing.step import FeatureMatrix, Step


class Hellinger(DivideByTotal):
    label = "Hellinger"
    help = "The Hellinger transformation suits abundances with many zeros."
    needs_non_negative = True

    def steps(self) -> list[Step]:
        return [self, SquareRoot()]

    def summary(self) -> str:
        return ""


class SquareRoot(Step):
    has_inverse = True

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        return replace(data, x=np.sqrt(np.where(data.x >= 0, data.x, np.nan)))

    def inverse_transform(self, x: Matrix, features: tuple[str, ...]) -> Matrix:
        return np.square(x.clip(0))

    def summary(self) -> str:
        return "Hellinger-transformed"

    def methods(self) -> str:
        return "The square roots of these shares were taken (the Hellinger transformation)."

    def python(self, training: str) -> list[str]:
        return ["X = np.sqrt(X)"]

    def r(self, training: str) -> list[str]:
        return ["x <- sqrt(x)"]
