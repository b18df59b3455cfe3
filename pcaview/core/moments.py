"""Means and sums of squares that stay accurate with huge offsets and extreme units."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Matrix, Vector, block_slices
from pcaview.core.missing.estimate import Uncertainty
from pcaview.runtime.errors import UserError
from pcaview.runtime.threads import parallel_map

# Sums of squares inside this range have neither overflowed nor lost digits to underflow.
_SAFE = (1e-250, 1e250)


@dataclass(frozen=True, eq=False)
class Moments:
    """Each column's mean, and its squared deviations summed in multiples of a safe `unit`."""

    mean: Vector
    squares: Vector
    unit: Vector
    cancelled: Vector  # squares that were summed and then taken off, whose rounding errors remain

    @staticmethod
    def joined(parts: Iterable["Moments"]) -> "Moments":
        return Moments(*np.hstack([list(vars(part).values()) for part in parts]))

    def deviations(self, divisor: int) -> Vector:
        return np.sqrt(self.squares / divisor) * self.unit


def scatter(x: Matrix, uncertainty: Uncertainty | None = None) -> tuple[Matrix, Moments]:
    """The centred columns' cross-products, (features, features), without a copy of `x`.

    With the `uncertainty` of its estimated cells, they are estimates of the complete table's.
    """
    (shift, iqr), unit = _median_and_iqr(x), np.ones(x.shape[1])
    with np.errstate(all="ignore"):
        if np.mean((shift / iqr) ** 2) < 100:  # so near zero that shifting would gain little
            shift = np.zeros_like(shift)
        products, sums = _shifted_products(x, shift, None, uncertainty)
        if _rescale(x, shift, products.diagonal(), unit):
            products, sums = _shifted_products(x, shift, unit, uncertainty)
    rest = sums / len(x)
    products -= np.outer(sums, rest)
    if uncertainty:
        products += (extra := uncertainty.pseudo_rows / unit).T @ extra
    return products, Moments(shift + rest * unit, products.diagonal().clip(0), unit, sums * rest)


def centre(x: Matrix, z: Matrix) -> Moments:
    """Writes `x` into `z` with each column's mean taken off."""
    shift, unit = _median_and_iqr(x)[0], np.ones(x.shape[1])
    with np.errstate(over="ignore", invalid="ignore"):
        np.subtract(x, shift, out=z)
        rest = np.einsum("ij->j", z) / len(x)
        z -= rest
        squares = np.einsum("ij,ij->j", z, z)
        if _rescale(x, shift, squares, unit):
            z /= unit
            squares = np.einsum("ij,ij->j", z, z)
    return Moments(shift + rest, squares, unit, np.zeros_like(unit))


def _median_and_iqr(x: Matrix) -> tuple[Vector, Vector]:
    """The median and interquartile range of a few rows."""
    # The median is one of the column's own values, so a constant column becomes exact zeros.
    sample = np.sort(x[:: max(1, len(x) // 15)], axis=0)
    return sample[len(sample) // 2], sample[len(sample) * 3 // 4] - sample[len(sample) // 4]


def _shifted_products(
    x: Matrix, shift: Vector, unit: Vector | None, uncertainty: Uncertainty | None
) -> tuple[Matrix, Vector]:
    copied = unit is not None or shift.any()

    def work(rows: slice) -> tuple[Matrix, Vector]:
        block = uncertainty.restored(x, rows) if uncertainty else x[rows]
        block = block - shift if copied else block
        if unit is not None:
            block /= unit
        # `@` holds the GIL for a small result. `dot` never does, but copies a strided block.
        multiply = np.dot if len(shift) < 24 else np.matmul
        return multiply(block.T, block), np.einsum("ij->j", block)

    products, sums = np.zeros((len(shift), len(shift))), np.zeros(len(shift))
    for each in parallel_map(
        work, block_slices(len(x), x.shape[1], 2048 if copied else 4096), "Fitting"
    ):
        products += each[0]
        sums += each[1]
    return products, sums


def _rescale(x: Matrix, shift: Vector, squares: Vector, unit: Vector) -> bool:
    """Give columns whose squares left the safe range a `unit` that fits. True if there were any."""
    unsafe = np.flatnonzero(~((squares > _SAFE[0]) & (squares < _SAFE[1])))
    largest = np.abs(x[:, unsafe] - shift[unsafe]).max(axis=0)
    if not np.isfinite(largest).all():
        raise UserError(
            "The numbers in the table are too large to compute with. Use a larger unit."
        )
    unit[unsafe] = np.where(largest > 0, largest, 1.0)
    return bool(largest.any())
