"""What both models of a table with missing cells start from, and what they give."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, Vector, block_slices
from pcaview.runtime.threads import parallel_map

DOING = "Estimating missing values"
ALL = slice(None)


@dataclass(frozen=True, eq=False)
class Uncertainty(ABC):
    """The variation that a filled table lacks. Its methods take that table."""

    model: ClassVar[str]  # in the words of a paper
    missing_mask: Mask  # (rows, features): the cells that were missing
    # (any number, features): deviations whose cross-products add to those of the table
    pseudo_rows: Matrix

    @cached_property
    def counts(self) -> Indices:
        """Of the missing cells in each row."""
        return self.missing_mask.sum(axis=1)

    @abstractmethod
    def restored(self, x: Matrix, rows: slice = ALL, columns: Indices | slice = ALL) -> Matrix:
        """A part of the table that, with `pseudo_rows`, has the estimated means and covariances."""

    @abstractmethod
    def table(self, x: Matrix) -> Matrix:
        """A table near `x` that has them by itself."""


@dataclass(frozen=True, eq=False)
class Estimate:
    filled: Matrix
    uncertainty: Uncertainty
    fill: Callable[[Matrix], Matrix]  # for other rows, which do not change the model


@dataclass(frozen=True, eq=False)
class Standardizer:
    """Of each column's observed values."""

    mean: Vector
    scale: Vector
    floor: Vector  # for estimates: a column with no negative value gets none

    @staticmethod
    def of(x: Matrix) -> tuple["Standardizer", Matrix, Mask]:
        """Also `x` in these units with zero in its missing cells, and their mask."""
        z, missing_mask = np.empty(x.shape, order="F"), np.empty(x.shape, bool, order="F")

        def work(columns: slice) -> Matrix:
            given, block = x[:, columns], z[:, columns]
            # Not with `out`: numpy 2.4 fills a strided one wrongly.
            missing_mask[:, columns] = mask = np.isnan(given)
            low, high = np.nan_to_num([np.fmin.reduce(given), np.fmax.reduce(given)])
            # Within 0 to 1, squares neither overflow nor lose digits to a large mean.
            extent = np.where(high > low, high - low, 1)
            np.subtract(given, low, out=block)
            np.fmax(block, 0, out=block)
            block /= extent
            seen = np.maximum(len(x) - np.array([*map(np.count_nonzero, mask.T)]), 1)
            block -= (mean := block.sum(axis=0) / seen)
            block *= ~mask
            scale = np.sqrt(np.einsum("ij,ij->j", block, block) / seen)
            block /= np.where(scale > 0, scale, 1)
            scale = np.where(scale > 0, scale * extent, np.inf)
            return np.array([low + mean * extent, scale, np.where(low >= 0, low / 2, -np.inf)])

        found = np.hstack(list(parallel_map(work, block_slices(x.shape[1], len(x)), DOING)))
        return Standardizer(*found), z, missing_mask

    @cached_property
    def deviation(self) -> Vector:
        """A constant column's `scale` is infinite, so that it can divide. This is 0 there."""
        return np.where(np.isinf(self.scale), 0, self.scale)

    def standardized(self, x: Matrix) -> tuple[Matrix, Mask]:
        missing_mask = np.isnan(x)
        return np.where(missing_mask, 0, (x - self.mean) / self.scale), missing_mask

    def filled(self, x: Matrix, z: Matrix, missing_mask: Mask) -> Matrix:
        """`x` with the estimates that `z` holds. It is written over `z`."""
        for columns in block_slices(x.shape[1], len(x)):
            block = z[:, columns].T
            cells = np.flatnonzero(missing_mask[:, columns].T)
            at = cells // len(x) + columns.start
            estimates = block.take(cells) * self.deviation[at] + self.mean[at]
            block[:] = x[:, columns].T
            block.put(cells, np.maximum(estimates, self.floor[at]))
        return z


def noise_range(rows: float, columns: float) -> tuple[float, float]:
    """Of the eigenvalues of independent columns of variance 1 (Marchenko and Pastur)."""
    ratio = np.sqrt(columns / rows)
    return (1 - ratio) ** 2, (1 + ratio) ** 2
