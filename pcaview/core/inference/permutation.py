"""Permutation tests of groups, on Euclidean distances. Codes count from 0, and none is unused."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.runtime.threads import parallel_map

PERMUTATIONS = 999
_CELLS = 1 << 18  # of one block of permutations


@dataclass(frozen=True)
class PermutationTest:
    f: float
    r2: float
    p: float
    degrees_of_freedom: tuple[int, int]


def permanova(x: Matrix, codes: Indices, batches: Indices | None = None) -> PermutationTest:
    """Anderson's test. On Euclidean distances it needs only the sum of each group.

    If the means of `batches` have been subtracted, the rows are permuted only within them.
    """
    if batches is not None:
        order = np.argsort(batches, kind="stable")
        x, codes, batches = x[order], codes[order], batches[order]
    x = x - x.mean(axis=0)
    if x.shape[1] > len(x):  # the same distances in fewer columns
        x = np.transpose(np.linalg.qr(x.T, mode="r"))
    x /= np.abs(x).max() or 1
    sizes, total = np.bincount(codes), float(np.square(x).sum())
    ends, groups = np.cumsum(sizes), len(sizes)
    between = float((np.square(_group_sums(x, codes)).sum(axis=1) / sizes).sum())
    between *= between > 1e-12 * total  # or it is rounding error
    ordered, single = np.repeat(np.arange(groups, dtype=np.uint8), sizes), x.astype(np.float32)

    def exceeding(block: slice) -> int:
        random, count = np.random.default_rng(block.start), block.stop - block.start
        if batches is None:
            labels = random.permuted(np.tile(ordered, (count, 1)), axis=1)
        else:
            labels = codes[np.argsort(batches + random.random((count, len(codes))))]
        sums = np.stack([(labels == at).astype(np.float32) @ single for at in range(groups - 1)])
        # The rows are centred, so the last group's sum is the negative of the others'.
        squares = np.square(np.concatenate([sums, sums.sum(axis=0)[None]])).sum(axis=2)
        return int(((1 / sizes) @ squares >= between * (1 - 1e-5)).sum())

    step = max(_CELLS // ends[-1], 1)
    blocks = [slice(at, min(at + step, PERMUTATIONS)) for at in range(0, PERMUTATIONS, step)]
    p = (sum(parallel_map(exceeding, blocks, "Permuting the groups")) + 1) / (PERMUTATIONS + 1)
    subtracted = 0 if batches is None else len(np.unique(batches)) - 1
    freedom = groups - 1, max(len(x) - groups - subtracted, 1)
    within = max(total - between, 1e-15 * total, 1e-300)
    return PermutationTest(
        between / freedom[0] / (within / freedom[1]), between / (total or 1), p, freedom
    )


def dispersion_test(x: Matrix, codes: Indices) -> PermutationTest:
    """PERMDISP: whether the mean distance from its own centroid differs between the groups."""
    centroids = _group_sums(x, codes) / np.bincount(codes)[:, None]
    return permanova(np.linalg.norm(x - centroids[codes], axis=1, keepdims=True), codes)


def holm(p: Vector) -> Vector:
    """P-values adjusted for the number of tests. NaN stands for a test that was not made."""
    order, count = np.argsort(p), np.count_nonzero(~np.isnan(p))
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * (count - np.arange(len(p)))).clip(max=1)
    return adjusted


def _group_sums(x: Matrix, codes: Indices) -> Matrix:
    return (codes == np.arange(codes.max() + 1)[:, None]) @ x
