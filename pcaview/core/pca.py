"""Principal component analysis: the fit, and what follows from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import chain

import numpy as np

from pcaview.core import moments, solvers
from pcaview.core.arrays import Matrix, Vector, block_slices, blocks
from pcaview.core.missing.estimate import Uncertainty
from pcaview.core.moments import Moments
from pcaview.core.scaling import Convention, Scaling, divisors
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError
from pcaview.runtime.threads import parallel_map

# How many components: a count (int), or the share of the variance to reach (float).
Keep = int | float

_LARGE = 1200  # with both sides above this, a few components come sooner by iteration
_HUGE = 5000  # and above this, all of them take too long to wait for
_FIRST_TRY, _MOST = 12, 192


@dataclass(frozen=True, eq=False)
class PCA:
    """A fitted model. Scores are `((x - mean) / scale) @ components.T`."""

    mean: Vector  # (features,)
    scale: Vector  # (features,)
    variances: Vector  # (features,), after scaling
    eigenvalues: Vector  # largest first; all of them, unless both sides of the table are large
    components: Matrix  # (components, features), orthonormal; perhaps fewer than the eigenvalues
    rows: int
    divisor: int  # of the variances and eigenvalues: rows - 1, or rows
    uncertainty: Uncertainty | None = None  # of the fitted rows' estimated cells
    redundant: int = 0  # features that the others determine: one level of each categorical column

    @cached_property
    def total_variance(self) -> float:
        return float(self.variances.sum())

    @cached_property
    def explained_variance_ratio(self) -> Vector:
        return self.eigenvalues / self.total_variance

    @cached_property
    def cumulative(self) -> Vector:
        return np.cumsum(self.explained_variance_ratio)

    @property
    def possible(self) -> int:
        """How many components the table has."""
        return _possible(self.rows, len(self.mean) - self.redundant)

    @property
    def rank(self) -> int:
        """How many of the computed components are more than rounding error."""
        return int(np.count_nonzero(self.eigenvalues > 1e-20 * self.eigenvalues[0]))

    def count(self, keep: Keep) -> int:
        """The number of components that `keep` asks for, as far as they were computed."""
        return min(_count(self.cumulative, keep), len(self.components))

    def covers(self, keep: Keep) -> bool:
        """Whether a new fit could give no more of the components that `keep` asks for."""
        held = len(self.components)
        most = min(_most(self.rows, len(self.mean)), self.possible)
        return _count(self.cumulative, keep) <= held or held >= most

    def without_redundant(self, count: int) -> "PCA":
        """Without the components that are known to have no variance."""
        kept = slice(_possible(self.rows, len(self.mean) - count))
        return replace(
            self,
            eigenvalues=self.eigenvalues[kept],
            components=self.components[kept],
            redundant=count,
        )

    def scaled(self, x: Matrix) -> Matrix:
        z = x - self.mean
        z /= self.scale
        return z

    def project(self, x: Matrix, directions: Matrix, kind: type = float) -> Matrix:
        """Rows' coordinates along any `directions` of the scaled space: (rows, directions)."""
        return _project(x, self.mean, self.scale, self.variances, directions, kind)

    def transform(self, x: Matrix, k: int | None = None) -> Matrix:
        """Scores of fitted or new rows: (rows, k)."""
        return self.project(x, self.components[:k])

    def inverse_transform(self, scores: Matrix) -> Matrix:
        """The rows, in their original units, that have these scores on the first components."""
        return scores @ self.components[: scores.shape[-1]] * self.scale + self.mean

    def lost_variance(self, k: int) -> float:
        uncomputed = self.total_variance - self.eigenvalues.sum()
        complete = len(self.eigenvalues) == self.possible
        return float(self.eigenvalues[k:].sum() + (0 if complete else max(uncomputed, 0)))

    def squared_error(self, k: int) -> float:
        """Summed over every fitted cell, in scaled units, when k components rebuild them."""
        return self.lost_variance(k) * self.divisor


def fit(
    x: Matrix,
    scaling: Scaling = Scaling.STANDARD,
    convention: Convention = Convention.SKLEARN,
    keep: Keep | None = None,
    provisional: bool = False,
    uncertainty: Uncertainty | None = None,
    indicator_weights: Vector | None = None,
) -> PCA:
    """Fit finite `x`, (rows, features), with at least the components that `keep` asks for.

    Where those would take seconds, a `provisional` fit has only the first dozen. With the
    `uncertainty` of its estimated cells, the fit is an estimate of the complete table's.
    A column with an indicator weight w is divided by √(w × its frequency), as in MCA and FAMD.
    """
    rows, features = x.shape
    iterate = keep is not None and min(rows, features) > _LARGE
    keep = _FIRST_TRY if provisional and iterate and isinstance(keep, float) else keep
    tall = rows > features and not iterate

    def scale_of(columns: slice, found: Moments) -> Vector:
        deviations = found.deviations(convention.scale_divisor(rows))
        missing_mask = uncertainty.missing_mask[:, columns] if uncertainty else None
        scale = divisors(x[:, columns], deviations, scaling, missing_mask)
        if indicator_weights is None:
            return scale
        weights = indicator_weights[columns] * rows / convention.scale_divisor(rows)
        return np.sqrt(weights * found.mean, out=scale.copy(), where=weights * found.mean > 0)

    if tall:
        products, found = moments.scatter(x, uncertainty)
        scale = scale_of(slice(None), found)
    else:
        z, found, scale = _scaled(x, scale_of, uncertainty)
    if not found.squares.any():
        raise UserError("Every row is the same, so there is no variance to analyse.")
    divisor, factor = convention.variance_divisor(rows), found.unit / scale
    if not 1e-140 < (found.deviations(divisor) / scale).max() < 1e140:
        raise UserError("These numbers are too large or too small to square. Standardise them.")
    variances = (found.deviations(divisor) / scale) ** 2

    def project(v: Matrix) -> Matrix:
        if not uncertainty:
            return _project(x, found.mean, scale, np.zeros(features), v)
        parts = (
            uncertainty.restored(x, at) - found.mean for at in blocks(rows, features, "Fitting")
        )
        return np.vstack([part / scale @ v.T for part in chain(parts, [uncertainty.pseudo_rows])])

    if tall:
        # The columns' rounding errors are unrelated, so they add up as a root and not as a sum.
        cancelled = found.cancelled * factor * factor
        values, vectors = solvers.exact(
            products * factor * factor[:, None],
            project,
            float(np.sqrt(cancelled.max()) * np.sqrt(cancelled.sum())),
        )
    else:
        values, vectors = _solve(z, float(variances.sum()) * divisor, keep, iterate)
    values /= divisor
    return PCA(found.mean, scale, variances, values, signed(vectors), rows, divisor, uncertainty)


def signed(directions: Matrix) -> Matrix:
    """Makes each row's largest entry positive, in place: the first, where several tie."""
    for rows in blocks(len(directions), directions.shape[1], "Fitting"):
        sizes = np.abs(some := directions[rows])
        first = (sizes >= sizes.max(axis=1, keepdims=True) * (1 - 1e-9)).argmax(axis=1)
        some *= np.sign(some[np.arange(len(some)), first])[:, None]
    return directions


def _scaled(
    x: Matrix, scale_of: Callable[[slice, Moments], Vector], uncertainty: Uncertainty | None
) -> tuple[Matrix, Moments, Vector]:
    """A centred and scaled copy, made a few columns at a time while they are in the cache."""
    z, scale = np.empty_like(x, float), np.empty(x.shape[1])

    def work(columns: slice) -> Moments:
        whole = uncertainty.restored(x, columns=columns) if uncertainty else x[:, columns]
        found = moments.centre(whole, z[:, columns])
        scale[columns] = scale_of(columns, found)
        z[:, columns] *= found.unit / scale[columns]
        return found

    parts = block_slices(x.shape[1], len(x) // 4, least=256)
    return z, Moments.joined(parallel_map(work, parts, "Fitting")), scale


def _solve(z: Matrix, total: float, keep: Keep | None, iterate: bool) -> tuple[Vector, Matrix]:
    """For scaled, centred `z` that is wide, or large both ways."""
    if iterate and keep is not None and (found := _iterate(z, total, keep)):
        return found
    progress.report("Fitting")
    if len(z) > z.shape[1]:
        return solvers.exact(z.T @ z, lambda v: z @ v.T)
    # Centring made the rows sum to zero. Reflecting that direction onto the last row and
    # dropping it leaves a matrix with the same ZᵀZ and no eigenvalue that is zero by design.
    last = z[-1] / (np.sqrt(len(z)) + 1) * (len(z) > 2)
    z = z[:-1] if len(z) > 2 else z

    def gram(columns: slice) -> Matrix:
        block = z[:, columns]
        block -= last[columns]
        return block @ block.T

    products = reduce(np.add, parallel_map(gram, block_slices(z.shape[1], len(z), 2500), "Fitting"))
    values, row_vectors = solvers.exact(products, lambda v: (v @ z).T)
    wanted = None if keep is None else max(_count(np.cumsum(values) / total, keep), _FIRST_TRY)
    return values, solvers.from_row_space(z, values, row_vectors[:wanted])


def _iterate(z: Matrix, total: float, keep: Keep) -> tuple[Vector, Matrix] | None:
    huge = min(z.shape) > _HUGE
    count = max(keep, 2) if isinstance(keep, int) else _FIRST_TRY
    count = min(count, _MOST) if huge else count
    while count <= (_MOST if huge else min(z.shape) // 40) and (found := solvers.leading(z, count)):
        if _count(np.cumsum(found[0]) / total, keep) <= count or (huge and count == _MOST):
            return found
        if not huge and (keep * total - found[0].sum()) / found[0][-1] > min(z.shape) // 40:
            break  # even components as large as the last could not make up the share in time
        count *= 4
    return None


def _project(
    x: Matrix, mean: Vector, scale: Vector, variances: Vector, v: Matrix, kind: type = float
) -> Matrix:
    weights = v / scale
    scores: Matrix = np.empty((len(v), len(x)), kind)
    # Taking the mean off afterwards saves a pass, and costs digits only when it dwarfs the spread.
    afterwards = (np.abs(mean / scale) <= 1e3 * np.sqrt(variances)).all()
    offset = (weights @ mean)[:, None] if afterwards else 0
    for rows in blocks(len(x), len(v) if afterwards else x.shape[1], "Scoring", least=256):
        block = x[rows] if afterwards else x[rows] - mean
        np.subtract(weights @ block.T, offset, out=scores[:, rows])
    return scores.T


def _count(cumulative: Vector, keep: Keep) -> int:
    if isinstance(keep, int):
        return keep
    return int(np.searchsorted(cumulative, keep - 1e-12)) + 1


def _possible(rows: int, features: int) -> int:
    # Two rows span one direction, but a map needs a second.
    return min(max(rows - 1, 2), features)


def _most(rows: int, features: int) -> int:
    return _MOST if min(rows, features) > _HUGE else _possible(rows, features)
