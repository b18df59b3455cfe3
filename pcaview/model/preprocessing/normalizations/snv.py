"""The standard normal variate: each row is standardised by itself."""

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.model.preprocessing.normalizations.base import Normalization


class StandardNormalVariate(Normalization):
    label = "Standard normal variate (SNV)"
    help = "The standard normal variate (SNV) suits spectra."
    done = "centred and divided by its standard deviation (standard normal variate)"
    fault = "has the same value in every column"
    gives_negatives = True

    def shift_and_size(self, x: Matrix) -> tuple[Matrix, Matrix]:
        varies = np.ptp(x, axis=1, keepdims=True) > 0
        return x.mean(axis=1, keepdims=True), x.std(axis=1, ddof=1, keepdims=True) * varies

    def summary(self) -> str:
        return "normalised by SNV"

    def python(self, training: str) -> list[str]:
        return ["X = X.sub(X.mean(axis=1), axis=0).div(X.std(axis=1), axis=0)"]

    def r(self, training: str) -> list[str]:
        return ["x <- (x - rowMeans(x)) / apply(x, 1, sd)"]
