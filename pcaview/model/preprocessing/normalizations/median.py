"""Median normalisation, for intensities."""

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.model.preprocessing.normalizations.base import Normalization, row_medians


class DivideByMedian(Normalization):
    label = "Divide by row median"
    help = "Dividing by the row median suits intensities."
    done = "divided by the median of its non-zero values"
    fault = "has no positive median"
    needs_complete_rows = False

    def shift_and_size(self, x: Matrix) -> tuple[float, Matrix]:
        return 0, row_medians(np.where(x == 0, np.nan, x))

    def summary(self) -> str:
        return "median-normalised"

    def python(self, training: str) -> list[str]:
        return ["X = X.div(X.where(X != 0).median(axis=1), axis=0)"]

    def r(self, training: str) -> list[str]:
        return ["x <- x / apply(x, 1, function(each) median(each[each != 0], na.rm = TRUE))"]
