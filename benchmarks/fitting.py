"""Scale, fit and score ten components, beside scikit-learn's default."""

from functools import partial

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from benchmarks.common import best_times, heading, numbers, race, shape
from pcaview.core.arrays import Matrix
from pcaview.core.pca import fit

TARGETS = {
    (1797, 64): 2,
    (100_000, 100): 2.5,
    (1_000_000, 50): 3.5,
    (70_000, 784): 2,
    (500, 20_000): 5,
    (5000, 3000): 4,
}


def ours(x: Matrix) -> Matrix:
    return fit(x, keep=10).transform(x, 10)


def theirs(x: Matrix, solver: str = "auto") -> Matrix:
    return PCA(10, svd_solver=solver).fit_transform(StandardScaler().fit_transform(x))


def main() -> None:
    heading("Scale, fit and score", "pcaview", "scikit-learn", "Speed-up", "Target")
    for size, target in TARGETS.items():
        x = numbers(*size)
        repeats = 200 if x.size < 1e6 else 5
        race(
            shape(*size), *best_times(partial(ours, x), partial(theirs, x), repeats=repeats), target
        )
    # On a flat spectrum the default solver is some percent out, so the peer is one that converges.
    x = np.random.default_rng(0).normal(size=(5000, 3000))
    times = best_times(partial(ours, x), partial(theirs, x, "arpack"), repeats=2)
    race("5,000 × 3,000 of pure noise, beside ARPACK", *times, 1)


if __name__ == "__main__":
    main()
