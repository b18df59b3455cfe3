"""Each row as shares of its total."""

from pcaview.core.arrays import Matrix
from pcaview.model.preprocessing.normalizations.base import Normalization


class DivideByTotal(Normalization):
    label = "Divide by row total"
    help = "Dividing by the row total suits counts."
    done = "divided by its total"
    fault = "has no positive total"

    def shift_and_size(self, x: Matrix) -> tuple[float, Matrix]:
        return 0, x.sum(axis=1, keepdims=True)

    def summary(self) -> str:
        return "divided by row totals"

    def python(self, training: str) -> list[str]:
        return ["X = X.div(X.sum(axis=1), axis=0)"]

    def r(self, training: str) -> list[str]:
        return ["x <- x / rowSums(x)"]
