"""Multiplicative scatter correction: each spectrum is regressed on the mean spectrum."""

from dataclasses import dataclass, replace
from typing import Self

from pcaview.core.arrays import Matrix, Vector
from pcaview.model.preprocessing.normalizations.base import Normalization
from pcaview.model.preprocessing.step import FeatureMatrix


@dataclass(frozen=True, eq=False)
class ScatterCorrection(Normalization):
    label = "Scatter correction (MSC)"
    help = "Multiplicative scatter correction (MSC) also suits spectra."
    done = "regressed on the mean observation, and corrected for the intercept and the slope (MSC)"
    fault = "does not rise and fall with the mean row"
    gives_negatives = True
    reference: Vector | None = None

    def fit(self, data: FeatureMatrix) -> Self:
        return replace(self, reference=data.training.mean(axis=0))

    def shift_and_size(self, x: Matrix) -> tuple[Matrix, Matrix]:
        assert self.reference is not None
        centred = self.reference - self.reference.mean()
        slopes = x @ centred[:, None] / (centred @ centred or 1)
        return x.mean(axis=1, keepdims=True) - slopes * self.reference.mean(), slopes

    def summary(self) -> str:
        return "scatter-corrected (MSC)"

    def python(self, training: str) -> list[str]:
        return [
            f"slopes, intercepts = np.polyfit({training}.mean(), X.T, 1)",
            "X = X.sub(intercepts, axis=0).div(slopes, axis=0)",
        ]

    def r(self, training: str) -> list[str]:
        return [
            f"lines <- qr.solve(cbind(1, colMeans({training})), t(x))",
            "x <- (x - lines[1, ]) / lines[2, ]",
        ]
