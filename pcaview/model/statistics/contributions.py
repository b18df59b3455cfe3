"""The contributions of rows and features to the components, and their cos²."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.core.distances import squared_distances
from pcaview.model.components import Components


@dataclass(frozen=True, eq=False)
class Contributions:
    """Both are (components, rows or features), as shares."""

    shares: Matrix  # of a component's variance; NaN for a row that the fit does not rest on
    cos2: Matrix  # of the row's or column's own squared length


def of_columns(components: Components, indices: list[int]) -> Contributions:
    return Contributions(components.loadings[indices] ** 2, components.correlations(indices) ** 2)


def of_rows(components: Components, indices: list[int]) -> Contributions:
    analysis = components.analysis
    pca, x = analysis.pca, analysis.data.x
    squares = pca.project(x, components.weights[indices]).T ** 2
    totals = squares.sum(axis=1, where=analysis.fitted, keepdims=True)
    shares = np.where(analysis.fitted, squares / np.where(totals > 0, totals, np.inf), np.nan)
    distances = squared_distances(pca, x)
    if components.rotated:
        # Rotated directions are not at right angles, so a score's square is no part of a length.
        directions = components.loadings[indices]
        squares = pca.project(x, directions).T ** 2
    return Contributions(shares, squares / np.where(distances > 0, distances, np.inf))
