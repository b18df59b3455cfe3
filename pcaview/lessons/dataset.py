"""The tables that lessons use, with their PCA."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, Vector
from pcaview.core.learning.embedding import nearest_neighbors
from pcaview.core.pca import PCA, fit
from pcaview.core.scaling import Convention, Scaling
from pcaview.data.source import Source
from pcaview.data.table import Role
from pcaview.model.display.point_mapping import Grouping, PointMapping
from pcaview.model.document import Document
from pcaview.model.snapshot import Snapshot, resolve
from pcaview.plotting.points.style import PointStyle

NEIGHBORS = 5
_GREY = 8  # among the colours of the groups


@dataclass(frozen=True, eq=False)
class Dataset:
    """Variances are divided by n − 1 throughout, so a standardised feature's is exactly 1."""

    x: Matrix  # (rows, features)
    scaling: Scaling = Scaling.CENTER
    names: Sequence[str] = ()  # of the features
    labels: Indices | None = None  # each row's group
    levels: Sequence[str] = ()  # the names of the groups

    @property
    def rows(self) -> int:
        return len(self.x)

    @property
    def features(self) -> int:
        return self.x.shape[1]

    @property
    def groups(self) -> Indices:
        return np.zeros(self.rows, np.intp) if self.labels is None else self.labels

    @cached_property
    def pca(self) -> PCA:
        return fit(self.x, self.scaling, Convention.R)

    @cached_property
    def z(self) -> Matrix:
        """Centred and scaled, as the plots take it: (features, rows)."""
        return self.pca.scaled(self.x).T

    @cached_property
    def all_scores(self) -> Matrix:
        """(rows, components)."""
        return self.pca.transform(self.x)

    @cached_property
    def scores(self) -> Matrix:
        """On PC1 and PC2: (2, rows)."""
        return self.pca.components[:2] @ self.z

    @property
    def shares(self) -> Vector:
        return self.pca.explained_variance_ratio

    @property
    def angle(self) -> float:
        """Of PC1 among two features, in degrees from 0 to 180."""
        return float(np.degrees(np.arctan2(*self.pca.components[0, ::-1])) % 180)

    @cached_property
    def correlations(self) -> Matrix:
        return np.asarray(np.corrcoef(self.z))

    @cached_property
    def style(self) -> PointStyle:
        groups = Grouping("", self.groups, tuple(self.levels), np.r_[np.bincount(self.groups), 0])
        return PointStyle(
            PointMapping(groups, groups, None, np.random.default_rng(0).random(self.rows))
        )

    def share_along(self, directions: Matrix) -> float:
        """Of the variance, on a line or a plane that is given by orthonormal rows."""
        return float(((directions @ self.z) ** 2).sum() / (self.z**2).sum())

    def take(self, rows: Indices | Mask | slice) -> "Dataset":
        return replace(self, x=self.x[rows], labels=self.groups[rows])

    def reconstruct(self, k: int, rows: Sequence[int] | slice = slice(None)) -> Matrix:
        return self.pca.inverse_transform(self.all_scores[rows, :k])

    def neighbor_accuracy(self, points: Matrix) -> float:
        """The share of `points`, (dimensions, rows), that their neighbours classify correctly."""
        votes = self.groups[nearest_neighbors(points.T, NEIGHBORS), None] == np.arange(
            len(self.levels)
        )
        return float(np.mean(votes.sum(axis=1).argmax(axis=1) == self.groups))


def grey_style(rows: int) -> PointStyle:
    """Grey circles, for more points than `Plot.dots` draws quickly."""
    grey = Grouping("", np.full(rows, _GREY), ("",) * (_GREY + 1), np.zeros(0, np.intp))
    return PointStyle(PointMapping(grey, None, None, np.zeros(rows)))


def example_snapshot(name: str) -> Snapshot:
    return resolve(Document.of(Source(example=name)))


def example(name: str, scaling: Scaling = Scaling.STANDARD) -> Dataset:
    """With every feature as it is in the file, even a pixel that never varies."""
    snapshot = example_snapshot(name)
    table, groups = snapshot.table, snapshot.mapping.groups
    names = [each for each in table.names if table.roles[each] is Role.FEATURE]
    x = np.column_stack([table.values(each)[snapshot.rows] for each in names])
    if not groups:
        return Dataset(x, scaling, names)
    return Dataset(x, scaling, names, groups.codes.astype(np.intp), groups.levels)


def simulated(covariance: Sequence[Sequence[float]], rows: int, seed: int) -> Dataset:
    """Normal rows with a mean of exactly zero, and exactly this covariance matrix."""
    noise = np.random.default_rng(seed).normal(size=(rows, len(covariance)))
    noise -= noise.mean(axis=0)
    white = np.linalg.solve(np.linalg.cholesky(np.cov(noise.T)), noise.T)
    return Dataset((np.linalg.cholesky(covariance) @ white).T)
